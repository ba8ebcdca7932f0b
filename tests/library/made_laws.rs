//! A law that a program makes, with data of its own, goes wherever a built-in one does.

use wych::analysis::{Comparison, Curves, Distribution};
use wych::classic::{Generator, Rules, Stance};
use wych::game::{Fighter, Game};
use wych::law::{ArmourStep, Bout, CLASSIC, HYBRID, Law, Mapping, Mark, Style};
use wych::report::plot_curves;
use wych::skirmish::{Arena, Scenario, Tally};

use crate::support::fixture_text;

const GREEN: Style = Style { colour: [0, 158, 115], mark: Mark::Square };

/// Armour stops the larger of itself and its share `armour / (armour + half_way)`.
#[derive(Debug)]
struct Share {
    half_way: u32,
}

impl ArmourStep for Share {
    fn damage_left(&self, raw: u16, armour: u32, _: u8) -> u16 {
        let raw = u32::from(raw);
        raw.saturating_sub(armour.max(raw * armour / (armour + self.half_way))) as u16
    }

    fn describe(&self, _: &Mapping) -> String {
        format!("armour {} stops half", self.half_way)
    }
}

fn share(half_way: u32) -> Law {
    Law::with_step(&format!("share-{half_way}"), GREEN, Share { half_way }).unwrap()
}

#[test]
fn its_data_decides_its_distribution() {
    let game = Game::demo();
    let rules = Rules::of(&game).unwrap();
    let monster = Fighter::monster(9);
    let orla = game.fighter("orla").unwrap();
    let bout = Bout::new(&rules, &monster, &orla, Stance::default());
    let mapping = Mapping::default();
    let comparison = Comparison::new(&[share(10), share(3)], &bout, &mapping);
    assert_eq!(comparison.findings[0].distribution, Distribution::of(&HYBRID, &bout, &mapping));

    // Orla's armour is 9, so at `half_way` 3 it stops three quarters.
    let hits = Generator::CYCLE.into_iter().filter_map(|mut generator| bout.matchup().strike(&mut generator).hit);
    let total: u16 = hits.map(|hit| hit.raw.saturating_sub(9.max(hit.raw * 3 / 4)) * hit.multiplier).sum();
    assert_eq!(comparison.findings[1].summary.exact_mean.numerator(), &total.into());
    assert_ne!(comparison.findings[0].distribution, comparison.findings[1].distribution);

    let plot = plot_curves(&Curves::against_armour(&[&CLASSIC, &share(3)], &bout, &mapping), "", &mapping);
    let is_green_square = |line: &str| line.starts_with("<rect") && line.contains("#009E73");
    assert!(plot.contains("share-3") && plot.lines().any(is_green_square));
}

#[test]
fn it_fights() {
    let game = Game::demo();
    let scenario = Scenario::parse(&fixture_text("skirmish/ambush.toml"), &game).unwrap();
    let tally =
        |law: &Law| Tally::of(&Arena::new(&game, &scenario, law, &Mapping::default()).unwrap(), 1, 0..200).unwrap();
    assert_eq!(tally(&share(10)), tally(&HYBRID));
    assert_ne!(tally(&share(1)), tally(&HYBRID));
}

#[test]
fn its_name_is_a_word_that_no_built_in_law_has() {
    for name in ["", "2x", "a,b", "a\"b", "=SUM", "Classic", &"x".repeat(33)] {
        assert!(Law::with_step(name, GREEN, Share { half_way: 1 }).is_err(), "{name}");
    }
}
