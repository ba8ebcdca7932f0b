//! Seeded properties of the file that a diff exports.

use proptest::prelude::*;
use wych::game::Game;
use wych::release::DEMO;

use crate::support::damage::extended_save;
use crate::support::mods::{mods_commute, patched, random_bytes, round_trip, touches, with_bytes};
use crate::support::world::{Step, demo_save, edits_read_back, steps};
use crate::support::{fixture, read, seeded};

fn copies() -> [Game; 3] {
    [Game::demo(), demo_save(), read(extended_save())]
}

#[test]
fn a_file_may_grow_or_shrink() {
    let save = demo_save();
    let padded = read([save.bytes(), &[7; 100]].concat());
    let earlier_demo = read(fixture("stored/format-1/demo.hunk"));
    for (old, new) in [(&save, &padded), (&earlier_demo, &Game::demo())] {
        round_trip(old, new);
        round_trip(new, old);
    }
}

#[test]
fn a_file_with_every_byte_of_its_tables_changed_is_still_exact() {
    let mut bytes = DEMO.to_vec();
    for offset in Game::demo().layout().tables().flat_map(|(_, table)| table) {
        bytes[offset] = crc32fast::hash(&offset.to_le_bytes()) as u8;
    }
    round_trip(&Game::demo(), &read(bytes.clone()));
    round_trip(&read(bytes), &Game::demo());
}

#[test]
fn a_new_list_is_written_whole_and_is_refused_over_another_mod() {
    let demo = Game::demo();
    let monster = |x| format!("{{ floor = 0, x = {}, y = {}, level = {x}, form = 'crab' }}", x % 11, x / 11);
    let crabs = format!("[[monster]]\ntower = 'serp'\nall = [{}]", Vec::from_iter((0..30).map(monster)).join(","));
    let edits = round_trip(&demo, &patched(&demo, &[&crabs]));
    assert!(edits.contains("  { floor = 0, x = 7, y = 2, level = 29, form = 104 },\n]"), "{edits}");
    assert_eq!(edits.lines().count(), 4 + 5 + 30);

    let other = patched(&demo, &["[[monster]]\ntower = 'serp'\nslot = 1\nlevel = 9"]);
    let refusal = crate::support::editing::Editing::new(&other).apply_file(edits).unwrap_err();
    assert!(refusal.to_string().contains("replaces all the monsters of the Serpent Tower"), "{refusal}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn edits_of_rows_are_exported_as_rows_alone(mut steps in steps(), more in steps()) {
        steps.extend(more);
        steps.retain(|step| !matches!(step, Step::RenameChampion { .. } | Step::RenameObject { .. }));
        let (first, second) = steps.split_at(steps.len() / 2);
        let (old, _) = edits_read_back(&Game::demo(), first);
        let (new, _) = edits_read_back(&old, second);
        let edits = round_trip(&old, &new);
        // A removed follower's stale y, or the zeros after a shortened list, would show here.
        prop_assert!(!edits.contains("[[bytes]]"), "{}", edits);
    }

    #[test]
    fn any_bytes_round_trip(steps in steps(), first in random_bytes(), second in random_bytes()) {
        for original in copies() {
            let (edited, _) = edits_read_back(&original, &steps);
            let [Some(one), Some(other)] = [with_bytes(&edited, &first), with_bytes(&original, &second)] else { continue };
            round_trip(&original, &one);
            round_trip(&one, &other);
        }
    }

    #[test]
    fn mods_that_touch_different_rows_commute(steps in steps(), touches in touches()) {
        let team = "[[monster]]\ntower = 'keep'\njoins = 3\nlevel = 2\nform = 23\n".repeat(2);
        let (game, _) = edits_read_back(&patched(&Game::demo(), &[&team]), &steps);
        prop_assume!(mods_commute(&game, "mod0", &touches));
    }
}
