//! Writing files: none is lost, and a run that fails leaves no trace.

use std::fs;

use wych::edit::{bps, ips};
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::volumes::{System, floppy};
use crate::support::{at_level, demo_offset, demo_replacing, demo_with, disk, hunk, noise, save};

#[test]
fn the_input_changes_only_in_place_and_every_backup_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("game", DEMO).write("mod.csv", "name,level\norla,5");
    sandbox.refuses("patch game mod.csv -o ./game", &["--in-place"]);
    sandbox.refuses("patch game mod.csv --ips mod.csv", &["one of the inputs"]);
    sandbox.refuses("elf game -o game", &["one of the inputs"]);
    for level in [5, 6, 6] {
        sandbox.expect(0, &format!("patch game --set orla:level={level} --in-place"));
    }
    assert!(
        ["game.bak", "game.bak2", "game"].map(|name| sandbox.read(name)) == [DEMO.to_vec(), at_level(5), at_level(6)]
    );
    assert!(!sandbox.path("game.bak3").exists());
}

#[test]
fn a_run_that_fails_or_is_dry_leaves_every_output_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "earlier").write("game", DEMO).write("junk.bps", bps::create(DEMO, &demo_with(0, b"junk")));
    sandbox.refuses("patch demo --set orla:level=5 -o out --bps nowhere/mod.bps", &["nowhere/mod.bps"]);
    sandbox.refuses("patch game --set orla:level=5 --in-place --ips fixtures", &["this is a folder"]);
    sandbox.refuses("patch demo --set orla:level=5 -o out --ips out", &["two outputs"]);
    let before = sandbox.contents(".");
    sandbox.expect(0, "patch game --set orla:level=5 --in-place --ips mod.ips --dry-run");
    sandbox.expect(1, "patch demo --set sefa:shield=0x2A -o out");
    assert!(sandbox.expect(1, "patch demo junk.bps -o out").stderr.contains("no longer be read as the game"));
    assert!(sandbox.contents(".") == before);
}

#[test]
fn an_original_of_another_kind_is_kept_and_a_misleading_name_is_pointed_out() {
    let sandbox = Sandbox::new();
    let cases = [
        (disk("ofs"), "patch demo -o", "ADF"),
        (save(false), "compare demo --plot", "save"),
        (at_level(5), "sweep demo 0 1 --vary a.level=1 -o", "executable"),
    ];
    for (original, command, kind) in cases {
        let run = sandbox.write(kind, &original).expect(0, &format!("{command} {kind}"));
        assert!(run.stderr.contains(&format!("the {kind} that was here is kept as {kind}.bak")), "{run:?}");
        sandbox.expect(0, &format!("{command} {kind}"));
        assert!(sandbox.read(&format!("{kind}.bak")) == original && !sandbox.path(&format!("{kind}.bak2")).exists());
    }
    assert!(sandbox.expect(0, "patch demo -o new.ADF").stderr.contains("the file holds the executable"));
    assert_eq!(sandbox.expect(0, "patch demo --ips new.IPS").stderr, "");
}

#[test]
fn a_file_of_any_kind_is_kept() {
    let mut further_on = save(false);
    further_on[0x3000] ^= 1;
    let other_disk = floppy(System::Ofs, &[("BLOODWYCH", &at_level(5)), ("letter", b"mine")]);
    let records = demo_offset(Resource::Stats);
    let whole_mod = demo_with(records, &[[DEMO[records] + 1; 32]; 3].concat());
    let code_mod = demo_replacing(&[0x72, 55], &[0x72, 56]);
    let to_executable = "patch demo --set orla:level=7 -o";
    let cases: [(&[u8], &str); 23] = [
        (b"CAPS\0\0\0\x0C", to_executable),
        (b"UAE-1ADF\0\0", to_executable),
        (&hunk(&noise(5000)), to_executable),
        (DEMO, to_executable),
        (&code_mod, to_executable),
        (&whole_mod, to_executable),
        (&ips::create(DEMO, &code_mod).unwrap(), "patch demo --set orla:level=7 --ips"),
        (&bps::create(DEMO, &whole_mod), "patch demo --set orla:level=7 --bps"),
        (&bps::create(&at_level(5), &at_level(6)), "patch demo --set orla:level=7 --bps"),
        (&save(false), "patch save --set 0:level=7 -o"),
        (&save(false), to_executable),
        (&save(true), "patch save --set 0:level=7 -o"),
        (&further_on, "patch save --set 0:level=7 -o"),
        (&other_disk, "patch disk --set orla:level=7 -o"),
        (&disk("ofs"), "patch disk --set orla:level=7 -o"),
        (b"PATCH\0\0\x10\0\0\0\x08\xFFEOF", "patch demo --ips"),
        (b"name,level\norla,5\n", "sweep demo 0 1 --vary a.level=1 -o"),
        (b"[\n{\"mine\":1}\n]\n", "sweep demo 0 1 --vary a.level=1 --json -o"),
        (b"<svg width=\"100\"></svg>", "compare demo --plot"),
        (b"<!DOCTYPE html>\n<p>My notes", "report demo -o"),
        (b"\x7FELF\x02\x01\x01", "elf demo -o"),
        (b"# Edits for `wych patch`.\n# My own reasons\n", "diff demo demo --toml"),
        (b"{\"format\": 1}", "skirmish demo fixtures/skirmish/ambush.toml --save"),
    ];
    for (case, (original, command)) in cases.into_iter().enumerate() {
        let sandbox = Sandbox::new();
        sandbox.write("save", save(false)).write("disk", disk("ofs")).write("out", original);
        let run = sandbox.expect(0, &format!("{command} out"));
        assert!(run.stderr.contains("is kept as out.bak"), "{case}: {run:?}");
        assert!(sandbox.read("out.bak") == original && sandbox.read("out") != original, "{case}");
    }
}

/// Runs a command with 5 and then with 6 for `N`, and returns what it first wrote to `out`.
fn run_twice(sandbox: &Sandbox, command: &str) -> Vec<u8> {
    sandbox.write("disk", disk("ofs")).write("level5", at_level(5)).write("level6", at_level(6));
    let [first, second] = ["5", "6"].map(|number| {
        assert_ne!(sandbox.run(&command.replace('N', number)).status, 2, "{command}");
        sandbox.read("out")
    });
    assert!(first != second, "{command}");
    first
}

#[test]
fn an_earlier_output_is_kept_unless_the_user_says_to_overwrite_it() {
    let commands = [
        "patch demo --set orla:level=N -o out",
        "patch demo --define a=raw-N --law a -o out",
        "patch disk --set orla:level=N -o out",
        "patch demo --set orla:level=N --ips out",
        "patch demo --set orla:level=N --bps out",
        "sweep demo 0 1 --vary a.level=N -o out",
        "sweep demo 0 1 --vary a.level=N --json -o out",
        "diff demo levelN --bps out",
        "elf levelN -o out",
        "diff demo levelN --toml out",
        "skirmish demo fixtures/skirmish/ambush.toml --seed N --save out",
    ];
    for command in commands {
        let sandbox = Sandbox::new();
        let first = run_twice(&sandbox, command);
        assert!(sandbox.read("out.bak") == first, "{command}");
        sandbox.run(&command.replace('N', "6"));
        assert!(!sandbox.path("out.bak2").exists(), "the same bytes need no backup: {command}");

        let sandbox = Sandbox::new();
        run_twice(&sandbox, &format!("{command} --overwrite"));
        assert!(!sandbox.path("out.bak").exists(), "{command}");
    }
}

#[test]
fn an_input_is_kept_even_if_the_user_says_to_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.write("game", DEMO).write("mod.csv", "name,level\norla,5");
    sandbox.refuses("patch game mod.csv --ips mod.csv --overwrite", &["one of the inputs"]);
    sandbox.expect(0, "patch game mod.csv --in-place --overwrite");
    assert!(sandbox.read("game.bak") == DEMO);

    let play = "skirmish demo fixtures/skirmish/ambush.toml --save fight.json --overwrite";
    sandbox.expect(0, &format!("{play} --stop-after 1"));
    let early = sandbox.read("fight.json");
    sandbox.expect(0, &format!("{play} --resume fight.json"));
    assert!(sandbox.read("fight.json.bak") == early);
}

#[test]
fn a_report_or_plot_is_replaced_only_while_it_matches_its_own_checksum() {
    let commands = [
        "compare demo --attacker monster:level=N --plot out",
        "report demo --attacker monster:level=N -o out",
        "sweep demo 0 1 --vary a.level=1..N --plot out",
    ];
    for command in commands {
        let sandbox = Sandbox::new();
        let first = String::from_utf8(run_twice(&sandbox, command)).unwrap();
        assert!(!sandbox.path("out.bak").exists(), "{command}");
        let edits = [first.replacen("<text", "<text ", 1), format!("{first}<!-- mine -->"), format!(" {first}")];
        for (edited, backup) in edits.iter().zip(["out.bak", "out.bak2", "out.bak3"]) {
            sandbox.write("out", edited).expect(0, &command.replace('N', "6"));
            assert!(sandbox.read(backup) == edited.as_bytes(), "{command}");
        }
    }
}

#[test]
fn an_extraction_replaces_only_the_files_that_its_manifest_proves_untouched() {
    let sandbox = Sandbox::new();
    sandbox.write("game", at_level(5)).expect(0, "extract demo -o x");
    let edited = [&sandbox.read("x/champions.toml")[..], b"# mine\n"].concat();
    sandbox.write("x/champions.toml", &edited);
    assert_eq!(sandbox.json("extract game -o x")["backups"], serde_json::json!(["x/champions.toml.bak"]));
    assert!(sandbox.read("x/champions.toml.bak") == edited);

    let manifest = String::from_utf8(sandbox.read("x/manifest.json")).unwrap();
    sandbox.write("x/manifest.json", manifest.replacen(r#""inside": null"#, r#""inside": "my attic""#, 1));
    assert_eq!(sandbox.json("extract demo -o x")["backups"], serde_json::json!(["x/manifest.json.bak"]));

    sandbox.write("x/champions.toml", &edited);
    assert_eq!(sandbox.json("extract demo -o x --overwrite")["backups"], serde_json::json!([]));
}

#[test]
fn a_read_only_file_and_the_game_of_a_save_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("game", at_level(5)).write("save", save(false));
    sandbox.refuses("patch save --game game --set 0:level=7 -o game", &["one of the inputs"]);
    sandbox.refuses("patch demo --game game -o game", &["one of the inputs"]);

    let mut permissions = fs::metadata(sandbox.path("game")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("game"), permissions).unwrap();
    sandbox.refuses("patch demo --set orla:level=7 -o game", &["game: it is read-only"]);
    sandbox.refuses("patch game --set orla:level=7 --in-place", &["error: game: it is read-only"]);
}

#[test]
fn a_dash_is_standard_output_and_the_summary_makes_way() {
    let sandbox = Sandbox::new();
    for flags in ["", "--json"] {
        let output = sandbox.command(&format!("patch demo --set orla:level=7 -o - {flags}")).output().unwrap();
        assert!(output.stdout == at_level(7) && String::from_utf8_lossy(&output.stderr).contains("standard output"));
    }
    let plot = sandbox.expect(0, "compare demo --plot -");
    assert!(
        plot.stdout.starts_with("<svg") && plot.stdout.trim_end().ends_with("</svg>") && plot.stderr.contains("ORLA")
    );
    assert!(!sandbox.path("-").exists());

    sandbox.refuses("patch demo -o - --ips -", &["standard output: two outputs"]);
    sandbox.refuses("patch demo -o - --ips nowhere/mod.ips", &["nowhere/mod.ips"]);
    sandbox.refuses("sweep demo 0 1 --vary a.level=1..3 --plot - --json", &["two outputs"]);
    sandbox.refuses("extract demo -o -", &["name a folder"]);
}

#[test]
fn an_extraction_that_fails_leaves_no_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("out/manifest.json/in-the-way", "");
    sandbox.refuses("extract demo -o out", &["this is a folder"]);
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);

    // Wine reports a name that is too long as a missing folder.
    let cause = if cfg!(windows) { "new/deeper" } else { "cannot be written" };
    sandbox.refuses(&format!("extract demo -o new/deeper/{}", "x".repeat(300)), &[cause]);
    assert!(!sandbox.path("new").exists());
}
