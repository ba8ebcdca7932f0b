//! Seeded properties of the towers, saves and names.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use wych::game::Game;
use wych::release::{DEMO, Resource};

use crate::support::damage::{DEMO_SAVE, extended_save, use_in_every_way};
use crate::support::world::{Step, TOWER_BYTES, demo_save, edits_read_back, steps};
use crate::support::{demo_offset, read, seeded};

/// The places where one byte decides most: each tower's header and list, and whatever else is at `tables`.
fn weak_spots(towers: usize, tables: &[(usize, usize)]) -> Vec<usize> {
    let of_tower =
        |tower: usize| (0..0x20).chain(0x1000..0x1010).map(move |offset| towers + tower * TOWER_BYTES + offset);
    (0..4).flat_map(of_tower).chain(tables.iter().flat_map(|(start, length)| *start..start + length)).collect()
}

fn damage() -> impl Strategy<Value = Vec<(Index, u8)>> {
    prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0xFF), Just(0x7F), 0..8_u8]), 1..30)
}

fn damaged(sound: &[u8], spots: &[usize], damage: &[(Index, u8)]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for (spot, byte) in damage {
        bytes[*spot.get(spots)] = *byte;
    }
    bytes
}

#[test]
fn the_model_is_held_against_edits_that_are_accepted() {
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let mut sample = || steps().new_tree(&mut runner).unwrap().current();
    let steps: Vec<Step> = (0..12).flat_map(|_| sample()).collect();
    let (_, accepted) = edits_read_back(&Game::demo(), &steps);
    assert!(accepted * 2 > steps.len(), "{accepted} of {}", steps.len());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn edits_of_an_executable_read_back_and_change_nothing_else(steps in steps()) {
        edits_read_back(&Game::demo(), &steps);
    }

    #[test]
    fn edits_of_a_save_read_back_and_change_nothing_else(steps in steps()) {
        edits_read_back(&demo_save(), &steps);
        edits_read_back(&read(extended_save()), &steps);
    }

    #[test]
    fn no_damage_to_a_save_panics(damage in damage(), has_game: bool) {
        let spots = weak_spots(0x416, &[(0x304, 4), (0x36A, 18), (0x3AA, 2), (0x8052, 70), (0x8864, 10), (0x8A4E, 30)]);
        use_in_every_way(DEMO_SAVE, damaged(DEMO_SAVE, &spots, &damage), has_game);
        let spots = weak_spots(0x516, &[(0x404, 4), (0x595E, 70), (0x6170, 10), (0x63DA, 8), (0x66E2, 24), (0x6FE2, 12)]);
        use_in_every_way(&extended_save(), damaged(&extended_save(), &spots, &damage), false);
    }

    #[test]
    fn no_damage_to_an_executables_towers_panics(damage in damage()) {
        let [towers, counts, monsters] = [Resource::Towers, Resource::MonsterCounts, Resource::Monsters].map(demo_offset);
        let spots = weak_spots(towers, &[(counts, 12), (monsters, 30), (monsters + 0x300, 24)]);
        use_in_every_way(DEMO, damaged(DEMO, &spots, &damage), false);
    }
}
