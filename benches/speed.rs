//! `cargo bench`. Each module's benchmarks do the same work, so their ratio is the figure of `docs/speed.md`.
//!
//! They run on the demo, or on the executable that `WYCH_BENCH_COPY` names.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use wych::analysis::{Cache, Distribution, Sweep};
use wych::classic::{Generator, Rules, Stance};
use wych::cpu::{Attack, Engine};
use wych::game::{Fighter, Game};
use wych::law::{Bout, CLASSIC, DiceKind, Mapping};
use wych::release::Recognition;
use wych::skirmish::{Arena, Scenario, Tally};

const FULL_SWEEP: [&str; 5] = ["defender=all", "body=all", "shield=all", "gloves=all", "attacker.level=all"];

fn main() {
    divan::main();
}

fn game() -> (Game, Rules) {
    let read = |path| Game::read(std::fs::read(path).unwrap(), Recognition::ByContent).unwrap();
    let game = std::env::var_os("WYCH_BENCH_COPY").map_or_else(Game::demo, read);
    let rules = Rules::of(&game).unwrap();
    (game, rules)
}

#[divan::bench]
fn one_armour_call(bencher: Bencher) {
    let (game, rules) = game();
    bencher.bench(|| black_box(&rules).armour().terms(black_box(&game.champions()[0])).total());
}

#[divan::bench]
fn one_attack(bencher: Bencher) {
    let (game, rules) = game();
    let attack =
        Attack { attacker: game.fighters()[0], defender: Fighter::monster(1), stance: Stance::default(), rng: 255 };
    bencher.bench(|| black_box(&attack).resolve(black_box(&rules)));
}

#[divan::bench]
fn one_ideal_distribution(bencher: Bencher) {
    let (game, rules) = game();
    let monster = Fighter::monster(1);
    let mut mapping = Mapping::default();
    let champion = game.fighters()[0];
    mapping.dice = DiceKind::Ideal;
    bencher.bench(|| {
        Distribution::of(&CLASSIC, black_box(&Bout::new(&rules, &champion, &monster, Stance::default())), &mapping)
    });
}

#[divan::bench(sample_count = 20)]
fn ambush_fights(bencher: Bencher) {
    const FIGHTS: u64 = 2000;
    let (game, _) = game();
    let scenario = Scenario::parse(include_str!("../fixtures/skirmish/ambush.toml"), &game).unwrap();
    let arena = Arena::new(&game, &scenario, &CLASSIC, &Mapping::default()).unwrap();
    bencher.counter(ItemsCount::new(FIGHTS)).bench(|| Tally::of(&arena, black_box(1), 0..FIGHTS).unwrap());
}

/// Every champion and four monsters, each against each.
mod same_attacks {
    use super::*;

    fn attacks(game: &Game) -> Vec<Attack> {
        let fighters = [game.fighters(), [1, 4, 9, 20].map(Fighter::monster).into()].concat();
        let pairs = fighters.iter().flat_map(|attacker| fighters.iter().map(|defender| (*attacker, *defender)));
        let attack = |((attacker, defender), generator): (_, &Generator)| Attack {
            attacker,
            defender,
            stance: Stance::default(),
            rng: generator.state(),
        };
        pairs.zip(Generator::CYCLE.iter().cycle()).map(attack).collect()
    }

    #[divan::bench]
    fn native(bencher: Bencher) {
        let (game, rules) = game();
        let attacks = attacks(&game);
        bencher.counter(attacks.len()).bench(|| {
            for attack in &attacks {
                black_box(black_box(attack).resolve(&rules));
            }
        });
    }

    #[divan::bench]
    fn cpu(bencher: Bencher) {
        let (game, _) = game();
        let attacks = attacks(&game);
        let mut engine = Engine::load(&game).unwrap();
        bencher.counter(attacks.len()).bench_local(|| {
            for attack in &attacks {
                _ = black_box(engine.attack(black_box(attack)));
            }
        });
    }
}

/// The same fights of the game's own: two in front and two archers, against a team. The demo has no tick routine.
#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod same_fights {
    use wych::api::{self, EngineKind, File, Job, OpenRequest, fight};

    use super::*;

    const FIGHTS: u64 = 200;
    const PARTY: [&str; 4] = [
        "0:level=8,hp=150,max_hp=150,body=0x20",
        "14:level=8,hp=140,max_hp=140,body=0x20",
        "5:level=8,left=0x5C,right=3,arrows=99",
        "3:level=8,left=0x5D,right=3,arrows=99",
    ];

    #[divan::bench(args = [EngineKind::Native, EngineKind::Cpu])]
    fn engine(bencher: Bencher, engine: &EngineKind) {
        let mut opening = OpenRequest::default();
        opening.file = File::new("copy", game().0.bytes());
        let mut request = fight::Request::default();
        request.party = PARTY.map(str::to_owned).into();
        request.foe = vec!["monster:level=5".to_owned(); 2];
        request.engine = *engine;
        request.runs = Some(FIGHTS);
        let Ok(job) = api::open(opening).unwrap().result.fight(&request) else { return };
        bencher
            .counter(ItemsCount::new(FIGHTS))
            .bench_local(|| (0..job.batches()).map(|batch| job.run(batch)).collect::<Vec<_>>());
    }
}

/// 16 champions × 480 outfits × 128 monster levels, on one thread. Both sum the same means.
#[divan::bench_group(sample_count = 3, sample_size = 1)]
mod full_sweep {
    use super::*;

    fn sweep(game: &Game) -> Sweep {
        let mut sweep = Sweep::new(game, "monster", "0").unwrap();
        for axis in FULL_SWEEP {
            sweep.vary(axis).unwrap();
        }
        sweep
    }

    fn total(bencher: Bencher, mean: impl Fn(&mut Cache<f64>, &Bout<'_>) -> f64) {
        let (game, rules) = game();
        let mapping = Mapping::default();
        let sweep = sweep(&game);
        bencher.counter(sweep.points()).bench_local(|| {
            let mut cache = Cache::new(&CLASSIC, &mapping, 8192);
            let mut sum = 0.0;
            sweep.walk(&rules, Stance::default(), 0..sweep.points(), |point| sum += mean(&mut cache, &point.bout));
            sum
        });
    }

    #[divan::bench]
    fn shared(bencher: Bencher) {
        total(bencher, |cache, bout| *cache.get(bout, |_, distribution| black_box(distribution.summary()).mean));
    }

    #[divan::bench]
    fn by_217_attacks_each(bencher: Bencher) {
        total(bencher, |_, bout| {
            let attack = |generator: Generator| Attack {
                attacker: *bout.attacker,
                defender: *bout.defender,
                stance: bout.stance,
                rng: generator.state(),
            };
            Generator::CYCLE
                .into_iter()
                .map(|generator| f64::from(black_box(&attack(generator)).resolve(bout.rules).damage))
                .sum::<f64>()
                / 217.0
        });
    }

    /// The same blows with each match-up loaded and scored only once: the best that plain enumeration can do.
    #[divan::bench]
    fn by_217_strikes_each(bencher: Bencher) {
        total(bencher, |_, bout| {
            let matchup = bout.matchup();
            Generator::CYCLE
                .into_iter()
                .map(|mut generator| f64::from(matchup.strike(&mut generator).damage))
                .sum::<f64>()
                / 217.0
        });
    }
}

/// The same sweep through the `api`, under `hybrid` and under formulas.
#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod full_sweep_by_law {
    use wych::api::{self, File, OpenRequest, sweep};

    use super::*;

    const FORMULAS: [&str; 3] = [
        "as-hybrid = raw - max(armour, raw * armour / (armour + 10))",
        "percent = raw * 100 / (100 + 4 * armour)",
        "with-quality = raw - armour * quality / 64",
    ];

    #[divan::bench(args = ["hybrid", "as-hybrid", "percent", "with-quality"])]
    fn law(bencher: Bencher, name: &str) {
        let mut opening = OpenRequest::default();
        opening.file = File::new("copy", game().0.bytes());
        let copy = api::open(opening).unwrap().result;
        let mut request = sweep::Request::default();
        request.attacker = "monster".to_owned();
        request.defender = "0".to_owned();
        request.vary = FULL_SWEEP.map(str::to_owned).into();
        request.laws = vec![name.to_owned()];
        request.mapping.define = FORMULAS.map(str::to_owned).into();
        bencher.bench_local(|| {
            let rows = copy.sweep(&request).unwrap().result;
            let mut reader = rows.reader();
            for start in (0..rows.points()).step_by(rows.points_at_a_time() as usize) {
                divan::black_box(reader.read(start..start + rows.points_at_a_time()));
            }
        });
    }
}

/// A file of this many `[[monster]]` entries, each of which is for every monster of the game.
#[divan::bench(args = [1_000, 10_000], sample_count = 5, sample_size = 1)]
fn whole_game_entries(bencher: Bencher, entries: usize) {
    use wych::api::{self, Edit, File, OpenRequest, patch};

    let mut opening = OpenRequest::default();
    opening.file = File::new("copy", game().0.bytes());
    let copy = api::open(opening).unwrap().result;
    let up_and_down = "[[monster]]\nlevel = '+=1'\n[[monster]]\nlevel = '-=1'\n";
    let mut request = patch::Request::default();
    request.edits.push(Edit::File(File::new("many.toml", up_and_down.repeat(entries / 2))));
    bencher.bench_local(|| copy.patch(&request).unwrap());
}
