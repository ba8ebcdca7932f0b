//! What the vectors leave out: the generator's cycles, hit points, and the copy's own tables.

use std::collections::BTreeSet;

use wych::classic::{Armour, ArmourRules, Generator, Rules, Stance};
use wych::game::{Fighter, Game};
use wych::release::Resource;

use crate::support::{demo_offset, demo_with, read};

#[test]
fn the_generator_has_cycles_of_217_31_7_and_1() {
    let length = |start: u8| {
        let mut generator = Generator::new(start);
        (1..).find(|_| generator.step() == start).unwrap()
    };
    assert_eq!((0..=255).map(length).collect::<BTreeSet<u32>>(), [1, 7, 31, 217].into());
    assert_eq!(
        Generator::CYCLE
            .iter()
            .map(|generator| generator.state())
            .filter(|state| length(*state) == 217)
            .collect::<BTreeSet<_>>()
            .len(),
        217
    );
}

#[test]
fn monsters_hit_points_step_at_16_and_25_and_wrap() {
    let table = [10; 16];
    let hit_points = [0, 15, 16, 24, 25, 164]
        .map(|level| wych::game::numbers::hit_points(level, &table, wych::release::Edition::Retail));
    assert_eq!(hit_points, [25, 175, 4025, 6025, 10_025, 89]);
}

#[test]
fn the_inventory_shows_a_signed_byte() {
    assert_eq!([0, 5, 11, 138, 139].map(Armour::displayed), [10, 5, -1, -128, 127]);
}

#[test]
fn the_tables_come_from_the_copy() {
    let armour = |game: &Game| ArmourRules::of(game).unwrap().total(&game.fighter("sefa:shield=0x25").unwrap());
    assert_eq!(armour(&read(demo_with(demo_offset(Resource::Shields) + 1, &[40]))), 40);

    let damage = |game: &Game| {
        let attacker = game.fighter("sefa:left=0x31").unwrap();
        let matchup = Rules::of(game).unwrap().matchup(&attacker, &Fighter::monster(0), Stance::default());
        matchup.strike(&mut Generator::new(255)).hit.unwrap().raw
    };
    let with_fixed = |fixed| read(demo_with(demo_offset(Resource::Weapons) + 5, &[fixed]));
    assert_eq!(damage(&with_fixed(50)), damage(&with_fixed(0)) + 50);
}
