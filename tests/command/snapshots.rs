//! Every command's text and JSON on the demo.

use serde_json::Value;

use crate::desk::Desk;
use crate::support::demo_replacing;

const COMMANDS: [(&str, &str); 29] = [
    ("identify", "identify demo"),
    ("extract", "extract demo"),
    ("show_champions", "show demo"),
    ("show_champion", "show demo orla"),
    ("show_hex", "show demo orla --hex"),
    ("show_objects", "show demo objects"),
    ("show_weapons", "show demo weapons"),
    ("show_shields", "show demo shields"),
    ("show_monsters", "show demo monsters"),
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
    ("skirmish", "skirmish demo fixtures/skirmish/rearguard.toml"),
    ("skirmish_preview", "skirmish demo fixtures/skirmish/ambush.toml --preview"),
    ("skirmish_runs", "skirmish demo fixtures/skirmish/ambush.toml --runs 500 --law all"),
];

/// Long lists keep their first three items, so that a snapshot can be read; the text's snapshot has the rest.
fn abridge(value: &mut Value) {
    match value {
        Value::Array(items) => {
            if items.len() > 4 {
                let rest = format!("and {} more", items.len() - 3);
                items.splice(3.., [rest.into()]);
            }
            items.iter_mut().for_each(abridge);
        }
        Value::Object(members) => members.values_mut().for_each(abridge),
        _ => {}
    }
}

#[test]
fn text_and_json() {
    let desk = Desk::new();
    desk.write("recoded", demo_replacing(&[0x72, 55], &[0x72, 56]));
    for (name, arguments) in COMMANDS {
        let (text, json) = (desk.run(arguments), desk.run(&format!("{arguments} --json")));
        let mut value: Value = serde_json::from_str(&json.stdout).unwrap();
        abridge(&mut value);
        assert_eq!(text.status, json.status);
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            let transcript = format!("$ wych {arguments}\n{}{}[exit {}]", text.stderr, text.stdout, text.status);
            insta::assert_snapshot!(name, transcript);
            insta::assert_snapshot!(format!("{name}_json"), format!("{value:#}"));
        });
    }
}
