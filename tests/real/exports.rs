//! The file that a diff exports, between real copies and real saves.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::sandbox::Sandbox;
use crate::support::mods::{mods_commute, random_bytes, round_trip, touches, with_bytes};
use crate::support::{read, seeded};
use crate::{EXECUTABLES, EXTENDED_SAVES, RETAIL_SAVES, sandbox};

/// Checks that the exported file gives `new`, whether or not either command is told of the save's `game`.
fn exported(sandbox: &Sandbox, old: &str, new: &str, game: &str) -> String {
    let options = [String::new(), format!("--game {game}")];
    for of_diff in &options {
        sandbox.expect(1, &format!("diff {old} {new} --toml edits.toml --overwrite {of_diff}"));
        for of_patch in &options {
            sandbox.expect(0, &format!("patch {old} edits.toml --force -o out --overwrite {of_patch}"));
            assert!(sandbox.read("out") == sandbox.read(new), "{old} to {new}");
        }
    }
    String::from_utf8(sandbox.read("edits.toml")).unwrap()
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn any_save_turns_into_any_other_of_its_game() {
    let sandbox = sandbox();
    sandbox.expect(0, "patch bloodsave6 --game sps439 --repair -o repaired");
    sandbox.expect(0, "patch bextsave0 --game sps43 --revive 0 -o revived");
    for (saves, edited, game) in [(&RETAIL_SAVES[..], "repaired", "sps439"), (&EXTENDED_SAVES, "revived", "sps43")] {
        let saves = [saves, &[edited]].concat();
        for (old, new) in
            saves.iter().flat_map(|old| saves.iter().map(move |new| (old, new))).filter(|(old, new)| old != new)
        {
            exported(&sandbox, old, new, game);
        }
    }
    assert!(exported(&sandbox, "bloodsave6", "bloodsave7", "sps439").contains("[[monster]]"));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn random_bytes_round_trip_and_mods_commute() {
    let sandbox = sandbox();
    let mut runner = TestRunner::new(seeded(1));
    let (mut round_trips, mut pairs) = (0, 0);
    for name in EXECUTABLES.map(|(id, _)| id).into_iter().chain(["bloodsave6", "bextsave0"]) {
        let game = read(sandbox.read(name));
        for _ in 0..12 {
            let changed = with_bytes(&game, &random_bytes().new_tree(&mut runner).unwrap().current());
            round_trips += changed.map(|changed| round_trip(&game, &changed)).iter().count();
        }
        for tower in ["serp", "moon", "drag"].repeat(4).into_iter().filter(|_| ["sps439", "sps43"].contains(&name)) {
            pairs += usize::from(mods_commute(&game, tower, &touches().new_tree(&mut runner).unwrap().current()));
        }
    }
    assert!(round_trips > 70 && pairs > 15, "{round_trips} and {pairs}");
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn only_raw_bytes_outside_the_blocks_are_tied_to_a_release() {
    let sandbox = sandbox();
    sandbox.expect(0, "extract sps439 -o x");
    let mut map = sandbox.read("x/maps/serp.map");
    map[0x21] += 1;
    map[0x100] ^= 1;
    sandbox.write("serp.map", map);
    let edits = "serp.map --set 3:portrait=x/pictures/portrait-08.png --set '0:rename=Bob Smith' \
                 --set monster:tower=zendik,slot=5,remove=true --law hybrid --force";
    for release in ["sps439", "sps102"] {
        sandbox.expect(0, &format!("patch {release} {edits} -o {release}-modded"));
    }
    exported(&sandbox, "sps439", "sps439-modded", "sps439");
    sandbox.expect(0, "patch sps102 edits.toml --force -o ported");
    assert!(sandbox.read("ported") == sandbox.read("sps102-modded"));

    let mut game = sandbox.read("sps439");
    game[0x20000] ^= 1;
    exported(sandbox.write("game", game), "sps439", "game", "sps439");
    sandbox.refuses("patch sps102 edits.toml --force -o other", &["raw bytes at offset 0x20000", "SPS 439", "SPS 102"]);
}
