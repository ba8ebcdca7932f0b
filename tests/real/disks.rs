//! The real game and a real save on track images, and what changed between the real releases.

use serde_json::{Value, json};

use crate::support::track_files::{FORMATS, PATCHABLE};
use crate::support::tracks::{game_disk, rotated, save_disk};
use crate::support::volumes::{System, floppy};
use crate::{reference, sandbox};

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_game_and_a_save_read_back_from_every_format_and_are_patched_in_place() {
    let sandbox = sandbox();
    let on_a_game_disk: fn(&[u8]) -> _ = |game| game_disk(&floppy(System::Ofs, &[("BLOODWYCH", game)]));
    let on_a_save_disk: fn(&[u8]) -> _ = |save| save_disk(&[(140, save)]);
    let cases = [
        ("sps439", on_a_game_disk, "--law hybrid --set 0:level=9"),
        ("bloodsave6", on_a_save_disk, "--game sps439 --repair"),
    ];
    for (name, disk_of, edits) in cases {
        sandbox.expect(0, &format!("patch {name} {edits} -o patched --overwrite"));
        let [before, after] = [name, "patched"].map(|name| rotated(disk_of(&sandbox.read(name)), 31_416));
        for format in FORMATS {
            sandbox.write("image", format.file(&before)).expect(0, "patch image --unwrap -o out --overwrite");
            assert!(sandbox.read("out") == sandbox.read(name), "{name} in {format:?}");
            if PATCHABLE.contains(&format) {
                sandbox.expect(0, &format!("patch image {edits} -o out --overwrite"));
                assert!(sandbox.read("out") == format.file(&after), "{name} in {format:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_releases_differ_where_their_listings_do() {
    let sandbox = sandbox();
    sandbox.write("rebuilt", reference("_archive/code/BW_008"));
    let builds = |other: &str| {
        serde_json::from_str::<Value>(&sandbox.expect(1, &format!("diff sps439 {other} --json")).stdout).unwrap()["builds"].take()
    };
    let in_state = |builds: &Value, state: &str| {
        let parts = builds["parts"].as_array().unwrap().iter().filter(|part| part["state"] == state);
        Vec::from_iter(parts.map(|part| part["name"].as_str().unwrap().to_owned()))
    };

    let sps102 = builds("sps102");
    assert_eq!(in_state(&sps102, "moved").len(), sps102["parts"].as_array().unwrap().len());
    // Between the loader and the file's end, 102 lacks a check at $1DFA, and changes how food is eaten at $69E4.
    let is_inside = |range: &&Value| (0x400..0x5_9000).contains(&range["addresses"][0].as_u64().unwrap());
    let ranges = sps102["ranges"].as_array().unwrap().iter().filter(is_inside);
    let ranges = Value::from_iter(ranges.map(|range| json!([range["addresses"][0], range["lengths"]])));
    assert_eq!(ranges, json!([[0x1DFA, [14, 0]], [0x69E4, [6, 20]]]));

    assert_eq!(in_state(&builds("sps1927"), "identical").len(), sps102["parts"].as_array().unwrap().len());
    // The same source, from an optimising assembler.
    assert_eq!(in_state(&builds("rebuilt"), "different"), [""; 0]);
    let extended = in_state(&builds("sps43"), "different");
    assert!(["weapon table", "Resolve_PhysicalAttack"].iter().all(|name| extended.iter().any(|part| part == name)));
    assert!(!extended.iter().any(|part| part == "RandomGen"));
}
