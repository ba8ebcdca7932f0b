//! Whole outputs on the demo: all that a command prints, its exit status, and the hash of each file that it writes.

use std::fmt::Write;

use crate::inputs::sandbox_with_inputs;
use crate::sandbox::Sandbox;
use crate::support::{demo_replacing, project, sha256};

/// Each is run twice: for its text, and with `--json`.
const COMMANDS: [(&str, &str); 41] = [
    ("identify", "identify demo"),
    ("extract", "extract demo"),
    ("show_champions", "show demo"),
    ("show_champion", "show demo orla"),
    ("show_hex", "show demo orla --hex"),
    ("show_objects", "show demo objects"),
    ("show_weapons", "show demo weapons"),
    ("show_shields", "show demo shields"),
    ("show_monsters", "show demo monsters"),
    ("show_towers", "show demo towers"),
    ("show_items", "show demo items --tower serp"),
    ("show_map", "show demo map --floor 0"),
    ("show_party", "show demo-save party"),
    ("route", "route demo"),
    ("armour", "armour demo"),
    ("armour_cpu", "armour demo orla isaude --engine cpu"),
    ("attack", "attack demo quill:level=9 tamsin --backstab --rng 42"),
    ("attack_miss", "attack demo monster:level=0 gudrun --guard"),
    ("attack_trace", "attack demo monster monster --trace"),
    ("compare", "compare demo"),
    (
        "compare_pair",
        "compare demo orla monster:level=2 --armour-scale fit --blows 4 --rules fixtures/rules/damage-types.toml",
    ),
    ("compare_large_weights", "compare demo orla monster:level=1 --dice ideal --laws classic --blows 6"),
    ("sweep", "sweep demo monster orla --vary attacker.level=3,9 --vary body=none,0x1D --laws classic,door"),
    ("report", "report demo -o report.html"),
    ("verify", "verify demo --cases 1000"),
    ("verify_mismatch", "verify recoded --cases 1000"),
    ("elf", "elf demo -o demo.elf"),
    ("patch", "patch demo --set pellam:strength=250,body=plate-mail --set dirk:range=9 -o modded --bps mod.bps"),
    ("patch_refused", "patch demo --set pellam:shield=0x29 -o modded"),
    ("check", "check demo --set sefa:left=0x37,coins=100"),
    ("diff", "diff demo modded"),
    ("diff_toml", "diff demo modded --toml"),
    ("attack_shot", "attack demo quill:level=9,left=0x5E,right=4,elf_arrows=5 tamsin --shoot"),
    ("attack_spell", "attack demo pellam:level=8 monster:level=3 --cast fireball --die 7"),
    ("fight", "fight demo --party orla pellam quill:left=0x5C,right=3,arrows=2 --foe monster:level=5,type=1 monster"),
    ("fight_runs", "fight demo --foe monster:level=6 --runs 500 --law all"),
    (
        "campaign",
        "campaign demo-save --game demo --laws classic,hybrid --runs 20 --groups --stages --outfits --assumptions",
    ),
    ("advise", "advise demo-save --game demo --tower drag"),
    ("skirmish", "skirmish demo fixtures/skirmish/rearguard.toml"),
    ("skirmish_preview", "skirmish demo fixtures/skirmish/ambush.toml --preview"),
    ("skirmish_runs", "skirmish demo fixtures/skirmish/ambush.toml --runs 500 --law all"),
];

fn transcript(sandbox: &Sandbox, arguments: &str) -> String {
    let before = sandbox.contents(".");
    let run = sandbox.run(arguments);
    let mut text = format!("$ wych {arguments}\n");
    for line in run.stderr.lines() {
        writeln!(text, "2> {line}").unwrap();
    }
    text += &run.stdout;
    for (name, bytes) in sandbox.contents(".").iter().filter(|file| !before.contains(file)) {
        writeln!(text, "[wrote {name}: {}]", sha256(bytes)).unwrap();
    }
    text + &format!("[exit {}]\n", run.status)
}

pub fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn each_command_as_text_and_as_json() {
    let sandbox = Sandbox::new();
    sandbox.write("recoded", demo_replacing(&[0x72, 55], &[0x72, 56]));
    for (name, arguments) in COMMANDS {
        assert_snapshot(name, &transcript(&sandbox, arguments));
        assert_snapshot(&format!("{name}_json"), &transcript(&sandbox, &format!("{arguments} --json")));
    }
}

/// Runs the lines of `transcripts/NAME.txt` in order, in one folder.
fn assert_transcript(name: &str) {
    let sandbox = sandbox_with_inputs();
    let commands = std::fs::read_to_string(project(&format!("tests/command/transcripts/{name}.txt"))).unwrap();
    let transcripts: Vec<String> = commands.lines().map(|arguments| transcript(&sandbox, arguments)).collect();
    assert_snapshot(&format!("transcript_{name}"), &transcripts.join("\n"));
}

#[test]
fn opening_and_showing_copies() {
    assert_transcript("copies");
}

#[test]
fn studying_blows() {
    assert_transcript("blows");
}

#[test]
fn editing() {
    assert_transcript("edits");
}

#[test]
fn fighting() {
    assert_transcript("fights");
}

#[test]
fn each_help() {
    assert_transcript("help");
}
