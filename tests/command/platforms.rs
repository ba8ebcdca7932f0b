//! What differs between Windows, macOS and Linux: devices, locks, separators, colours and quotes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use wych::release::{DEMO, Resource};
use wych::text::shell_word;

use crate::sandbox::Sandbox;
use crate::support::{at_level, demo_offset};

#[test]
fn the_null_device_takes_any_number_of_outputs_and_leaves_no_file() {
    let names: &[&str] = if cfg!(windows) { &["NUL", "nul", r"fixtures\NUL", r"\\.\NUL"] } else { &["/dev/null"] };
    let sandbox = Sandbox::new();
    let before = sandbox.contents(".");
    for name in names {
        sandbox.expect(0, &format!("patch demo --set orla:level=7 -o '{name}' --bps '{name}'"));
        sandbox.expect(0, &format!("sweep demo 0 1 --vary a.level=1..3 -o '{name}'"));
        sandbox.expect(2, &format!("extract demo -o '{name}'"));
        assert!(sandbox.contents(".") == before, "{name}");
    }
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn an_input_is_protected_under_another_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write("game", DEMO);
    let spellings: &[&str] = if cfg!(windows) { &["GAME", "game.", r".\game", r"fixtures\..\game"] } else { &["GAME"] };
    for name in spellings {
        sandbox.refuses(&format!("patch game --set orla:level=7 -o '{name}'"), &["one of the inputs"]);
    }
}

#[test]
fn outputs_that_differ_only_in_case_never_replace_each_other() {
    for flags in ["-o Mod --bps mod", "--in-place --bps GAME.BAK"] {
        let sandbox = Sandbox::new();
        let ignores_case = sandbox.write("game", DEMO).path("GAME").exists();
        let arguments = format!("patch game --set orla:level=7 {flags} --overwrite");
        if ignores_case {
            sandbox.refuses(&arguments, &["two outputs"]);
        } else {
            sandbox.expect(0, &arguments);
        }
    }
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_has_open_is_refused_with_that_cause() {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READING_AND_WRITING: u32 = 3;
    let sandbox = Sandbox::new();
    let path = sandbox.write("game", DEMO).path("game");
    let _held = File::options().read(true).share_mode(SHARE_READING_AND_WRITING).open(path).unwrap();
    for arguments in ["patch game --set orla:level=7 --in-place", "sweep demo 0 1 --vary a.level=1 -o game"] {
        sandbox.refuses(arguments, &["game: another program has this file open"]);
    }
}

#[cfg(windows)]
#[test]
fn what_windows_shells_do_to_a_path_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.refuses("identify *.adf", &["name their folder"]);
    sandbox.refuses(r#"patch demo 'my mod"' --dry-run"#, &["leave out the backslash"]);
}

#[test]
fn an_edit_in_a_folder_is_known_by_its_file_name() {
    let sandbox = Sandbox::new();
    sandbox.write("game", at_level(7)).expect(0, "extract game -o mine");
    let paths = ["mine/data/champions.stats", "./mine/pictures/portrait-04.png"];
    let [block, portrait] = paths.map(|path| path.replace('/', std::path::MAIN_SEPARATOR_STR));
    let run = sandbox.expect(0, &format!("patch demo '{block}' '{portrait}' -o out"));
    assert!(sandbox.read("out") == at_level(7) && !run.stderr.contains('\\'), "{run:?}");
}

#[test]
fn an_input_is_not_written_to_through_standard_output() {
    let sandbox = Sandbox::new();
    sandbox.write("game", DEMO);
    assert_eq!(sandbox.shell("wych patch game --set orla:level=7 -o - >> game").status.code(), Some(2));
    assert!(sandbox.read("game") == DEMO);
}

#[test]
fn a_killed_run_leaves_the_old_file_and_no_empty_backup() {
    let sandbox = Sandbox::new();
    let endless = "sweep demo 0 1 --vary a.level=all --vary a.strength=all --vary a.agility=all --vary d.level=all";
    let mut child = sandbox.write("rows.csv", "mine").command(&format!("{endless} -o rows.csv")).spawn().unwrap();
    while fs::read_dir(sandbox.path("")).unwrap().count() == 2 {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(sandbox.read("rows.csv") == b"mine" && !sandbox.path("rows.csv.bak").exists());
}

#[test]
fn of_runs_in_place_that_overlap_each_is_applied_or_refused() {
    const RECORD_BYTES: usize = 32;
    for _ in 0..10 {
        let sandbox = Sandbox::new();
        sandbox.write("game", DEMO);
        let runs = [0, 1, 2, 3].map(|champion| {
            let mut command = sandbox.command(&format!("patch game --set {champion}:level=50 --in-place"));
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        });
        let succeeded = runs.map(|mut run| run.wait().unwrap().success());
        let game = sandbox.read("game");
        let applied = [0, 1, 2, 3].map(|champion| game[demo_offset(Resource::Stats) + champion * RECORD_BYTES] == 50);
        assert!(succeeded == applied && succeeded.contains(&true), "{succeeded:?} {applied:?}");
    }
}

/// Holds the lock that a run in place takes on the sandbox.
#[cfg(unix)]
fn lock(sandbox: &Sandbox) -> File {
    let folder = File::open(sandbox.path("")).unwrap();
    folder.lock().unwrap();
    folder
}

#[cfg(windows)]
fn lock(sandbox: &Sandbox) -> File {
    File::create(sandbox.path(".wych-lock")).unwrap()
}

#[test]
fn a_run_in_place_waits_for_the_lock_and_leaves_none_behind() {
    let sandbox = Sandbox::new();
    let held = lock(sandbox.write("game", DEMO));
    let mut command = sandbox.command("patch game --set orla:level=7 --in-place");
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.any(|note| note.contains("waiting for another program")));
    assert!(sandbox.read("game") == DEMO);

    drop(held);
    assert!(run.wait().unwrap().success());
    assert!(sandbox.read("game") == at_level(7) && !sandbox.path(".wych-lock").exists());
}

#[test]
fn a_folder_of_pictures_is_named_once() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o mod");
    for name in ["manifest.json", "pictures/portrait-00.png"] {
        fs::remove_file(sandbox.path(&format!("mod/{name}"))).unwrap();
    }
    let notes = sandbox.expect(0, "patch demo mod --dry-run").stderr;
    assert!(notes.contains("pictures/") && !notes.contains(".png") && !notes.contains('\\'), "{notes}");
}

#[test]
fn a_picture_may_be_named_with_either_slash() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o mod");
    let [forward, back] = ["/", r"\"].map(|slash| {
        sandbox.write("mod/face.toml", format!("[[champion]]\nindex = 0\nportrait = 'pictures{slash}portrait-05.png'"));
        sandbox.expect(0, "patch demo mod/face.toml -o out --overwrite");
        sandbox.read("out")
    });
    assert!(forward == back && forward != DEMO);
}

#[test]
fn colours_are_written_only_where_they_are_wanted() {
    let sandbox = Sandbox::new();
    for arguments in ["show demo orla --hex", "show demo nobody"] {
        for is_forced in [false, true] {
            let mut command = sandbox.command(arguments);
            let run =
                command.env_remove("NO_COLOR").envs(is_forced.then_some(("CLICOLOR_FORCE", "1"))).output().unwrap();
            assert_eq!([run.stdout, run.stderr].concat().contains(&0x1B), is_forced, "{arguments}");
        }
    }
}

#[test]
fn a_printed_argument_has_the_same_quotes_on_every_platform() {
    let quoted = ["demo", "orla:level=9,body=plate-mail", "a = raw * 2", "Tom's disk.adf", r"C:\games\bw", "@home", ""];
    let expected = r#"demo orla:level=9,body=plate-mail "a = raw * 2" "Tom's disk.adf" "C:\games\bw" "@home" """#;
    assert_eq!(quoted.map(shell_word).join(" "), expected);
}

#[test]
fn this_platforms_shell_reads_a_printed_argument_back() {
    let sandbox = Sandbox::new();
    for name in
        ["Tom's disk (1989) [!].adf", "a & b ^ c", "$HOME `id`", r"back\slash\", r"two\\", "say \"a & b\"", "ü;~#"]
    {
        let run = sandbox.shell(&format!("wych completions {}", shell_word(name)));
        assert!(String::from_utf8_lossy(&run.stderr).contains(&format!("invalid value '{name}'")), "{name}: {run:?}");
    }
}
