//! Saves on save disks, which must work as WHDLoad saves do.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::support::track_files::{FORMATS, Format, PATCHABLE};
use crate::support::tracks::{DATA_CELL, SECTOR_CELLS, TRACK_BYTES, game_disk, save_disk};
use crate::support::volumes::{System, floppy};
use crate::support::{fixture, sample, save, sha256};

fn demo_save() -> Vec<u8> {
    fixture("demo/demo.save")
}

fn paths(rows: &Value) -> Vec<&str> {
    rows.as_array().unwrap().iter().map(|row| row["inside"].as_str().unwrap()).collect()
}

#[test]
fn what_the_games_own_routine_wrote_in_fs_uae_is_read_and_patched() {
    let sandbox = Sandbox::new();
    sandbox.write("save.sdf", sample("save.sdf"));
    assert_eq!(sandbox.expect(0, "patch save.sdf --unwrap -o bloodsave0").stderr, "");
    // The hash of `fixtures/demo/demo.save` at 3a9c7d7.
    assert_eq!(sha256(&sandbox.read("bloodsave0")), "077ff90281eee1e6bf74d4ef215a643dde98feb035692932dca3a3ededb92dfa");

    for copy in ["save.sdf", "bloodsave0"] {
        let run = sandbox.expect(0, &format!("patch {copy} --game demo --revive quill --in-place"));
        assert!(!run.stderr.contains("warning"), "{run:?}");
    }
    sandbox.expect(0, "diff save.sdf bloodsave0");
    assert_eq!(sandbox.read("save.sdf").len(), sample("save.sdf").len());
}

#[test]
fn every_job_gives_the_same_answer_on_a_save_disk_of_any_format() {
    let sandbox = Sandbox::new();
    sandbox.write("save", demo_save());
    let jobs = ["show {} party", "show {} monsters", "check {}", "advise {}"];
    let answers = |copy: &str| {
        jobs.map(|job| sandbox.expect(0, &job.replace("{}", copy)).stdout.replace(&format!("{copy}:"), ""))
    };
    let expected = answers("save");
    let edits = "--repair --revive quill --set orla:level=9";
    sandbox.expect(0, &format!("patch save {edits} -o patched"));
    for format in FORMATS {
        sandbox.write("disk", format.file(&save_disk(&[(120, &demo_save())])));
        assert_eq!(answers("disk"), expected, "{format:?}");
        let run = sandbox.expect(0, &format!("patch disk {edits} -o out --overwrite"));
        if PATCHABLE.contains(&format) {
            assert!(sandbox.read("out") == format.file(&save_disk(&[(120, &sandbox.read("patched"))])), "{format:?}");
        } else {
            assert!(run.stderr.contains("UAE drops whatever the game saves"), "{run:?}");
            assert!(sandbox.expect(0, "diff out patched").stderr.contains("UAE drops whatever the game saves"));
        }
    }
}

#[test]
fn the_slots_are_listed_and_a_patch_changes_only_the_chosen_one() {
    let sandbox = Sandbox::new();
    let [one, two, extended] = [demo_save(), save(false), save(true)];
    let disk =
        |two: &[u8]| Format::Hfe3.file(&save_disk(&[(140, &one), (120, two), (141, &extended), (121, &extended)]));
    sandbox.write("saves.hfe", disk(&two)).write("two", &two);
    let names =
        ["bloodwych/one-player", "bloodwych/two-players", "extended-levels/one-player", "extended-levels/two-players"];
    let rows = sandbox.json("identify saves.hfe");
    assert_eq!((paths(&rows), &rows[0]["disk"]["saves"]), (names.to_vec(), &json!(names)));
    sandbox.refuses("show saves.hfe", &["more than one save", "saves.hfe::bloodwych/two-players"]);

    for copy in ["saves.hfe::bloodwych/two-players", "two"] {
        sandbox.expect(0, &format!("patch {copy} --set 0:level=9 --in-place"));
    }
    assert!(sandbox.read("saves.hfe") == disk(&sandbox.read("two")));
}

#[test]
fn a_slot_with_a_bad_sector_is_named_and_the_others_are_read() {
    let sandbox = Sandbox::new();
    // Sector 1 of the first track has the save's mark.
    for (track, sector) in [(146, 4), (140, 1)] {
        let mut disk = save_disk(&[(140, &demo_save())]);
        disk[track][sector * SECTOR_CELLS + DATA_CELL + 1] ^= true;
        sandbox.write("one", Format::ExtendedAdf.file(&disk));
        let words = format!("sector {sector} of track {track} is bad");
        sandbox.refuses("show one", &["bloodwych/one-player", &words]);

        disk[120..140].clone_from_slice(&save_disk(&[(120, &save(false))])[120..140]);
        sandbox.write("two", Format::ExtendedAdf.file(&disk));
        assert!(sandbox.expect(0, "show two").stderr.contains(&words));
    }
    sandbox.write("blank.adf", vec![0; 160 * TRACK_BYTES]).refuses("show blank.adf", &["no saved game", ".sdf"]);
}

#[test]
fn a_save_is_found_on_a_formatted_disk_but_a_file_is_not_taken_for_a_slot() {
    let sandbox = Sandbox::new();
    let mut formatted = game_disk(&floppy(System::Ofs, &[("notes", b"a formatted disk")]));
    for (track, cells) in
        save_disk(&[(140, &demo_save())]).into_iter().enumerate().filter(|(_, cells)| !cells.is_empty())
    {
        formatted[track] = cells;
    }
    sandbox.write("formatted.scp", Format::Scp.file(&formatted)).expect(0, "patch formatted.scp -o formatted.adf");
    assert_eq!(paths(&sandbox.json("identify formatted.scp formatted.adf")), ["bloodwych/one-player"; 2]);

    // Some size of the first file puts the start of the WHDLoad save on track 120.
    let disks =
        (420..440).map(|blocks| floppy(System::Ffs, &[("filler", &vec![1; blocks * 512]), ("save", &demo_save())]));
    let disk = disks.into_iter().find(|disk| disk[120 * TRACK_BYTES..].starts_with(&demo_save()[..1_024])).unwrap();
    assert_eq!(paths(&sandbox.write("files.adf", disk).json("identify files.adf")), ["save"]);
}

#[test]
fn a_plain_adf_does_not_pass_off_a_damaged_slot_as_sound() {
    let sandbox = Sandbox::new();
    for is_whole_track in [false, true] {
        let mut disk = save_disk(&[(140, &demo_save()), (120, &save(false))]);
        disk[122][4 * SECTOR_CELLS + DATA_CELL + 1] ^= true;
        disk[122].retain(|_| !is_whole_track);
        let run = sandbox.write("two.scp", Format::Scp.file(&disk)).expect(0, "patch two.scp -o two.adf --overwrite");
        assert!(run.stderr.contains("lacks track 122 of the SCP"), "{run:?}");
        assert_eq!(paths(&sandbox.json("identify two.adf")), ["bloodwych/one-player"]);
        assert!(sandbox.expect(0, "show two.adf").stderr.contains("bloodwych/two-players: skipped"));

        let row = &sandbox.json("show two.scp tracks")[122];
        let expected = if is_whole_track { json!(["empty", 0]) } else { json!(["bad", 10]) };
        assert_eq!((json!([row["state"], row["sectors"]]), &row["save"]), (expected, &json!("bloodwych/two-players")));
    }
}

#[test]
fn two_slots_are_two_saves_even_if_they_are_alike() {
    let sandbox = Sandbox::new();
    sandbox.write("same.sdf", Format::ExtendedAdf.file(&save_disk(&[(140, &demo_save()), (120, &demo_save())])));
    sandbox.refuses("patch same.sdf --set 0:level=9 -o out", &["more than one save"]);
}
