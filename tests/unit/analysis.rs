//! The laws, and each fast distribution against plain enumeration.

use std::collections::BTreeMap;

use proptest::prelude::*;
use wych::analysis::{Cache, Comparison, Curves, Distribution, Fitting, Sweep, kill_chances};
use wych::classic::{Blow, Generator, Rules, Stance};
use wych::game::{Champion, Fighter, Game};
use wych::law::{Bout, CLASSIC, DOOR, DiceKind, DoorRules, HYBRID, LAWS, Mapping, WIKI};
use wych::modern::mitigate;
use wych::release::Edition;

use super::vectors::stock_rules;
use crate::support::{fixture_text, seeded};

type Weights = BTreeMap<u32, u64>;

fn weights(distribution: &Distribution) -> Weights {
    distribution.weights().iter().map(|(damage, weight)| (*damage, weight.try_into().unwrap())).collect()
}

fn count(damages: impl IntoIterator<Item = u32>) -> Weights {
    let mut weights = Weights::new();
    for damage in damages {
        *weights.entry(damage).or_default() += 1;
    }
    weights
}

fn mapping(dice: DiceKind, scale: &str, rules: &str) -> Mapping {
    let door = DoorRules::parse(rules, &Game::demo()).unwrap();
    Mapping { dice, armour_scale: scale.parse().unwrap(), door }
}

fn on_demo<T>(attacker: &str, defender: &str, stance: Stance, study: impl FnOnce(&Bout<'_>) -> T) -> T {
    let game = Game::demo();
    study(&Bout::new(
        &Rules::of(&game).unwrap(),
        &game.fighter(attacker).unwrap(),
        &game.fighter(defender).unwrap(),
        stance,
    ))
}

/// Champions as play has them, champions of any bytes, and monsters.
fn fighter() -> impl Strategy<Value = Fighter> {
    let modded = |(index, bytes): (u8, Vec<u8>)| Fighter::Champion {
        index,
        champion: Champion::from_bytes(&bytes, Edition::Retail).unwrap(),
    };
    prop_oneof![
        prop::sample::select(Game::demo().fighters()),
        (0..16_u8, prop::collection::vec(any::<u8>(), 48)).prop_map(modded),
        prop_oneof![0..12_u8, any::<u8>()].prop_map(Fighter::monster),
    ]
}

fn stance() -> impl Strategy<Value = Stance> {
    any::<[bool; 2]>().prop_map(|[backstab, guard]| Stance { backstab, guard, double_damage: false })
}

/// Classic, wiki and hybrid at scale 0.7, as `docs/reference/laws.md` words them.
fn three_laws(bout: &Bout<'_>) -> impl Fn(&Blow) -> [u32; 3] + use<> {
    let armour = bout.matchup().defender.armour;
    let on_the_page = match *bout.defender {
        Fighter::Champion { mut champion, .. } => {
            let power = if champion.worn_spell & 7 == 0 { champion.worn_spell >> 3 } else { 0 };
            champion.stored_armour = champion.stored_armour.min(power);
            champion.worn_spell = 0xFF;
            bout.rules.armour().terms(&champion).total()
        }
        Fighter::Monster { .. } => armour,
    };
    move |blow| {
        let Some(hit) = blow.hit else { return [0; 3] };
        let cut = u16::from(on_the_page / 2) + u16::from(on_the_page % 2 == 1 && hit.quality & 15 >= 8);
        let mitigated = mitigate(hit.raw.into(), i32::from(armour) * 7 / 10) as u16;
        [blow.damage, hit.raw.saturating_sub(cut) * hit.multiplier, mitigated * hit.multiplier].map(u32::from)
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_generators_distribution_is_217_blows(attacker in fighter(), defender in fighter(), stance in stance()) {
        let rules = stock_rules(Edition::Retail);
        let bout = Bout::new(&rules, &attacker, &defender, stance);
        let damages = Generator::CYCLE.map(|mut generator| three_laws(&bout)(&bout.matchup().strike(&mut generator)));
        for (index, law) in [&CLASSIC, &WIKI, &HYBRID].into_iter().enumerate() {
            let fast = Distribution::of(law, &bout, &mapping(DiceKind::Lfsr, "0.7", ""));
            prop_assert_eq!(weights(&fast), count(damages.map(|damage| damage[index])), "{}", law.name);
        }
    }

    #[test]
    fn a_cache_gives_each_bout_its_own_distribution(bouts in prop::collection::vec((fighter(), fighter(), stance()), 8)) {
        let rules = stock_rules(Edition::Retail);
        let mapping = mapping(DiceKind::Ideal, "0.7", "");
        for law in LAWS {
            let mut cache = Cache::new(law, &mapping, 6);
            for (attacker, defender, stance) in bouts.iter().flat_map(|(a, d, stance)| [(a, d, *stance), (a, d, Stance { guard: true, ..*stance })]) {
                let bout = Bout::new(&rules, attacker, defender, stance);
                prop_assert_eq!(cache.get(&bout, |_, distribution| distribution), &Distribution::of(law, &bout, &mapping));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_ideal_distribution_is_all_three_bytes(attacker in fighter(), defender in fighter(), stance in stance()) {
        let rules = stock_rules(Edition::Retail);
        let bout = Bout::new(&rules, &attacker, &defender, stance);
        let matchup = bout.matchup();
        let laws = three_laws(&bout);
        let mut counts = [(); 3].map(|()| vec![0_u64; 4096]);
        for bytes in 0..1_u32 << 24 {
            let mut bytes = bytes.to_le_bytes().into_iter();
            let damages = laws(&matchup.strike_with(|| bytes.next().unwrap()));
            for (counts, damage) in counts.iter_mut().zip(damages) {
                counts[damage as usize] += 1;
            }
        }
        for (law, counts) in [&CLASSIC, &WIKI, &HYBRID].into_iter().zip(counts) {
            let plain: Weights = (0..).zip(counts).filter(|(_, count)| *count > 0).collect();
            prop_assert_eq!(weights(&Distribution::of(law, &bout, &mapping(DiceKind::Ideal, "0.7", ""))), plain, "{}", law.name);
        }
    }
}

fn door(attacker: &str, defender: &str, stance: Stance, rules: &str) -> Weights {
    on_demo(attacker, defender, stance, |bout| {
        weights(&Distribution::of(&DOOR, bout, &mapping(DiceKind::Lfsr, "1", rules)))
    })
}

#[test]
fn the_door_is_fed_with_the_combatants_values() {
    // Level 3, a dirk of range 4 and fixed damage 1, and strength 28 with its bonus: 1d4 + 5, through armour 3.
    let backstab = Stance { backstab: true, guard: true, double_damage: false };
    assert_eq!(
        door("quill", "monster:level=2", backstab, ""),
        count((1..=4).map(|die| mitigate((die + 5) * 3, 3) as u32))
    );
    // Bare hands roll 1d2, and a Wizard of level 1 adds nothing.
    assert_eq!(door("sefa", "monster:level=0", Stance::default(), ""), count([1, 2]));
}

#[test]
fn the_doors_dice_and_crits_are_every_roll() {
    let rolls = (0..216).map(|roll| 3 + roll % 6 + roll / 6 % 6 + roll / 36);
    let damages = rolls.flat_map(|total| {
        (0..1000).map(move |draw| mitigate((total + 2) * 150 / 100, if draw < 35 { 0 } else { 9 }) as u32)
    });
    let rules = "strike = { dice = '3d6', fixed = 2, percent = 150, luck = 7 }";
    assert_eq!(door("sefa", "orla", Stance::default(), rules), count(damages));
}

#[test]
fn under_the_example_rules_a_weapons_type_matters() {
    let mapping = mapping(DiceKind::Lfsr, "1", &fixture_text("rules/damage-types.toml"));
    let armour = |weapon| {
        on_demo(&format!("orla:left={weapon}"), "sefa:body=0x1D", Stance::default(), |bout| DOOR.armour(bout, &mapping))
    };
    assert_eq!(["0x33", "0x30", "0x3D"].map(armour), [12, 8, 2]);
}

#[test]
fn a_mistake_in_the_rules_has_its_line() {
    let cases = [
        "[strike]\nlukc = 1",
        "[strike]\ndice = '2x6'",
        "[weapons]\n'PLATE MAIL' = {}",
        "[armour.0x1D]\nslash = 256",
        "\nformat = 2",
    ];
    for text in cases {
        assert_eq!(DoorRules::parse(text, &Game::demo()).unwrap_err().position(text).unwrap().0, 2, "{text}");
    }
}

#[test]
fn the_figures_of_two_dice() {
    let of = |rules| {
        on_demo("sefa", "sefa", Stance::default(), |bout| {
            Distribution::of(&DOOR, bout, &mapping(DiceKind::Lfsr, "1", rules))
        })
    };
    let two_dice = of("strike.dice = '2d6'");
    let one_die = of("strike.dice = '1d12'");
    assert_eq!(
        [two_dice.mean(), two_dice.variance(), two_dice.chance(7), two_dice.distance(&one_die)].map(|f| f.to_string()),
        ["7", "35/6", "1/6", "1/4"]
    );
    assert_eq!([0, 5, 25, 50, 75, 100].map(|share| two_dice.quantile(share)), [2, 3, 5, 7, 9, 12]);
    assert_eq!(one_die.quantile(50), 6);
    assert_eq!(of("strike.dice = '100d10'").total().to_string(), format!("1{}", "0".repeat(100)));
}

#[test]
fn the_auto_resolve_misses_the_threshold_and_crits() {
    // 1d12 has a mean of 6.5, and the estimate lets armour 10 halve that. In truth only 11 and 12 get through,
    // as 1 and 2, unless the blow is one of the four in ten that crit.
    let mapping = mapping(DiceKind::Lfsr, "1", "strike = { dice = '1d12', luck = 80 }");
    let comparison =
        on_demo("sefa", "sefa:stored_armour=10", Stance::default(), |bout| Comparison::new(&[&DOOR], bout, &mapping));
    let finding = &comparison.findings[0];
    let estimate = finding.auto_resolve.as_ref().unwrap();
    assert_eq!(estimate.credited, 3.25);
    assert_eq!(estimate.mean_without_crits, 0.25);
    assert_eq!(finding.summary.exact_mean.to_string(), "11/4", "0.6 × 0.25 + 0.4 × 6.5");
}

#[test]
fn the_chance_to_kill_is_every_sequence_under_the_laws_own_death() {
    let whole = u32::MAX;
    let low_byte = 0xFF;
    let cases = [
        (&CLASSIC, "orla", "monster:level=3", 30, whole, 31),
        (&DOOR, "orla", "monster:level=3", 30, whole, 30),
        (&CLASSIC, "monster:level=60", "sefa", 200, low_byte, 201),
        (&DOOR, "monster:level=60", "sefa", 200, whole, 200),
    ];
    for (law, attacker, defender, hp, taken, lethal) in cases {
        on_demo(attacker, defender, Stance::default(), |bout| {
            let damage = Distribution::of(law, bout, &Mapping::default());
            let mut sums = vec![(0, 1_u64)];
            for chance in kill_chances(law, bout, &Mapping::default(), hp, 3).unwrap() {
                sums = sums
                    .iter()
                    .flat_map(|(sum, ways)| {
                        weights(&damage).into_iter().map(move |(more, weight)| (sum + (more & taken), ways * weight))
                    })
                    .collect();
                let dead: u64 = sums.iter().filter(|(sum, _)| *sum >= lethal).map(|(_, ways)| ways).sum();
                assert_eq!(
                    (chance.numerator().clone(), chance.denominator().clone()),
                    (dead.into(), sums.iter().map(|(_, ways)| ways).sum::<u64>().into())
                );
            }
        });
    }
}

#[test]
fn no_scale_beats_the_fitted_one() {
    let game = Game::demo();
    let rules = Rules::of(&game).unwrap();
    let monster = Fighter::monster(5);
    let defenders = game.fighters();
    let bouts = || defenders.iter().map(|defender| Bout::new(&rules, &monster, defender, Stance::default()));
    let error = |scale: &str| {
        let mean =
            |law, bout: &Bout<'_>| Distribution::of(law, bout, &mapping(DiceKind::Lfsr, scale, "")).mean().to_f64();
        (bouts().map(|bout| (mean(&HYBRID, &bout) - mean(&CLASSIC, &bout)).powi(2)).sum::<f64>() / 16.0).sqrt()
    };
    let mut fitting = Fitting::new(DiceKind::Lfsr);
    for bout in bouts() {
        fitting.add(&bout).unwrap();
    }
    let fit = fitting.best_scale(&HYBRID);
    assert!((fit.error - error(&fit.scale.to_string())).abs() < 1e-9 && (fit.error_unscaled - error("1")).abs() < 1e-9);
    assert!((0..200).all(|step| error(&format!("{:.2}", f64::from(step) / 100.0)) >= fit.error - 1e-9));
}

#[test]
fn a_crossover_is_the_first_point_on_the_other_side() {
    let mapping = mapping(DiceKind::Lfsr, "0.3", "");
    let curves = on_demo("monster:level=5", "orla", Stance::default(), |bout| {
        Curves::against_armour(&[&CLASSIC, &DOOR], bout, &mapping)
    });
    let is_above = |point: &usize| curves.means[1].1[*point] > curves.means[0].1[*point];
    assert!(!is_above(&0));
    assert_eq!(
        curves.crossovers().iter().map(|crossover| crossover.point).collect::<Vec<_>>(),
        [(0..).find(is_above).unwrap()]
    );
}

#[test]
fn a_sweep_visits_every_combination_with_the_last_axis_fastest() {
    let game = Game::demo();
    let mut sweep = Sweep::new(&game, "monster", "0:level=9").unwrap();
    for axis in ["defender.body=none,plate mail", "defender=quill..4", "attacker.level=1..9:8"] {
        sweep.vary(axis).unwrap();
    }
    let mut visited = Vec::new();
    for stretch in [0..3, 3..99] {
        sweep.walk(&Rules::of(&game).unwrap(), Stance::default(), stretch, |point| {
            visited.push((*point.bout.attacker, *point.bout.defender))
        });
    }
    let expected = (0..8).map(|n| {
        (
            Fighter::monster(1 + 8 * (n & 1)),
            game.fighter(&format!("{}:level=9,body={}", 3 + (n >> 1 & 1), 0x1D * (n >> 2))).unwrap(),
        )
    });
    assert_eq!(visited, expected.collect::<Vec<_>>());

    let mut outfits = Sweep::new(&game, "monster", "0").unwrap();
    for axis in ["body=all", "shield=all", "gloves=all"] {
        outfits.vary(axis).unwrap();
    }
    assert_eq!(outfits.points(), 480);
}

#[test]
fn a_range_runs_through_what_its_ends_mean() {
    let labels = |axis| {
        let mut sweep = Sweep::new(&Game::demo(), "monster", "0").unwrap();
        sweep.vary(axis).unwrap();
        sweep.axes()[0].labels().to_vec()
    };
    assert_eq!(labels("cast_power=-2..2:2"), ["-2", "0", "2"]);
    assert_eq!(labels("worn_spell=armour-1..armour-5:2"), ["Armour 1", "Armour 3", "Armour 5"]);
    assert_eq!(labels("worn_spell=8..16").len(), 9);
}
