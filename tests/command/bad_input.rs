//! Each refusal names the file, the cause and the fix, and leaves nothing behind.

use std::process::Stdio;

use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::containers::{gzip, zip};
use crate::support::{demo_offset, demo_replacing, demo_with, fixture, save};

#[test]
fn a_file_that_is_not_the_game() {
    let sandbox = Sandbox::new();
    let cases: [(&[u8], &str); 11] = [
        (b"", "is empty"),
        (&DEMO[..5000], "ends at offset 0x1388"),
        (&demo_with(28, &[0, 0x10, 0, 0]), "claims 4194304 bytes"),
        (b"MZ\x90\0\x03\0\0\0\x04\0\0\0\xff\xff\0\0", "only the Amiga version"),
        (&[&DEMO[..32], &vec![0; DEMO.len() - 36], &DEMO[DEMO.len() - 4..]].concat(), "not Bloodwych"),
        (&zip(&[("disk.ipf", b"CAPS\0\0\0\x0c")]), "the IPF cannot be read"),
        (&gzip(&vec![0; 901_120]), "no file system"),
        (&gzip(&[&[b'x'; 257][..], b"ustar"].concat()), "a tar archive"),
        (&gzip(DEMO)[..900], "cut short"),
        (&zip(&[("game", DEMO)])[..900], "cut short"),
        (&fixture("containers/demo.lha")[..900], "this damaged LHA"),
    ];
    for (bytes, cause) in cases {
        for command in ["identify bad", "extract bad", "armour bad", "patch bad -o out"] {
            sandbox.write("bad", bytes).refuses(command, &["bad", cause, "help: "]);
        }
    }
    sandbox.refuses("show missing", &["missing: there is no such file"]);
    sandbox.refuses("show fixtures", &["fixtures: this is a folder"]);
}

#[test]
fn a_file_over_the_limit() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(sandbox.expect(2, "identify huge").stderr.contains("over the limit of 64 MiB"));
}

#[test]
fn a_mistake_in_an_argument() {
    let sandbox = Sandbox::new();
    let cases = [
        ("armour demo olra", "did you mean `ORLA`?"),
        ("show demo wepons", "did you mean `weapons`?"),
        ("attack demo orla:agilty=3 monster", "did you mean `agility`?"),
        ("attack demo orla monster --rng 256", "from 0 to 255"),
        ("attack demo orla monster --double-damage", "only the Extended Levels"),
        ("compare demo orla monster:level=256", "from 0 to 255"),
        ("compare demo --laws clasic", "did you mean `classic`?"),
        ("compare demo --armour-scale -1", "a decimal from 0 to 1000"),
        ("compare demo --release sps440", "did you mean"),
        ("compare demo --release sps439", "past the end of this file"),
        ("compare demo --plot nowhere/plot.svg", "its folder does not exist"),
        ("compare demo gudrun monster:hp=60000 --dice ideal --blows 1000", "ask for fewer"),
        ("sweep demo orla monster --vary level=1..3", "write `attacker.level` or `defender.level`"),
        ("sweep demo orla monster --vary a.level=9..1", "runs backwards"),
        ("sweep demo 0 0 --vary a.x=1 --vary a.y=1 --vary a.hp=1 --plot p.svg -o p.csv", "one or two varied fields"),
        ("skirmish demo fixtures/skirmish/ambush.toml --law classic,door", "add --runs"),
        ("patch demo --set orla:level=1", "--output"),
        ("patch demo --set orla:level=1 --in-place", "give -o FILE"),
    ];
    for (arguments, words) in cases {
        sandbox.refuses(arguments, &[words]);
    }
}

#[test]
fn a_mistake_in_a_file_is_shown_on_its_line() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mod.csv", "\u{feff}name;body\r\n\r\norla;plate mial\r\n")
        .write("rules.toml", "[strike]\nluck = 'much'\n");
    sandbox.refuses(
        "patch demo mod.csv -o out",
        &["mod.csv:3:6", "3 | orla;plate mial", "     ^^^^^^^^^^", "did you mean `PLATE MAIL`?"],
    );
    sandbox.refuses("compare demo --rules rules.toml", &["rules.toml:2:8"]);
    sandbox.write("blank.toml", "\r\n").refuses("compare demo --rules blank.toml", &["blank.toml: the file is empty"]);
    sandbox.refuses("skirmish demo rules.toml", &["rules.toml:1:2", "unknown key `strike`"]);
    sandbox.refuses(
        "skirmish demo fixtures/skirmish/ambush.toml --resume rules.toml",
        &["rules.toml:1:", "not a saved fight"],
    );
}

#[test]
fn a_save_needs_its_own_game() {
    let sandbox = Sandbox::new();
    sandbox.write("retail", save(false)).write("extended", save(true));
    sandbox.refuses("armour retail", &["retail", "--game"]);
    sandbox.refuses("show extended --game demo", &["needs the executable of the Extended Levels"]);
    assert_eq!(sandbox.armours("retail --game demo"), sandbox.armours("demo"));
}

#[test]
fn text_from_a_file_cannot_drive_the_terminal() {
    let sandbox = Sandbox::new();
    let mut game = demo_replacing(b"\x05PLATE", b"\x05\x1b[2J\x07");
    game[demo_offset(Resource::Words) + 1..][..4].copy_from_slice(b"\x1b[2J");
    sandbox.write("game", zip(&[("\x1b[2J", &game)])).write("mod.csv", "name,level\n\x1b[2J,1");
    let commands = [
        "identify game",
        "show game",
        "show game 0 --hex",
        "armour game",
        "compare game",
        "diff demo game",
        "check game mod.csv",
        "skirmish game fixtures/skirmish/ambush.toml",
    ];
    for run in commands.map(|command| sandbox.run(command)) {
        let text = run.stdout + &run.stderr;
        assert!(text.contains("\\x1b[2J") && !text.contains(['\x1b', '\x07']), "{text}");
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let sandbox = Sandbox::new();
    let endless = "sweep demo monster 0 --vary a.level=all --vary d.x=all --vary d.y=all --vary d.food=all";
    let mut child = sandbox.command(endless).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_run_conflicts_with_many_runs_and_with_resuming_even_if_it_is_the_first() {
    let sandbox = Sandbox::new();
    let fight = "skirmish demo fixtures/skirmish/ambush.toml";
    sandbox.refuses(&format!("{fight} --runs 5 --run 0"), &["--run", "for a single fight"]);
    sandbox.expect(0, &format!("{fight} --run 3 --stop-after 1 --save fight.json"));
    sandbox.refuses(&format!("{fight} --resume fight.json --run 0"), &["its own seed and run number"]);
}
