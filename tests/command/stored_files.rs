//! Files that users have stored keep opening. Nothing in `fixtures/stored` is ever made again.

use wych::release::DEMO;

use crate::desk::Desk;
use crate::support::fixture;

fn desk_with(names: &[&str]) -> Desk {
    let desk = Desk::new();
    names.iter().for_each(|name| _ = desk.write(name, fixture(&format!("stored/format-1/{name}"))));
    desk
}

#[test]
fn edits_of_format_1_apply_whole() {
    let desk = desk_with(&["champions.toml", "champions.csv", "tables.toml"]);
    let mut blank = DEMO.to_vec();
    blank[0x420..0x727].fill(0);
    blank[0x728..0x768].fill(0);
    for champions in ["champions.toml", "champions.csv"] {
        desk.write("blank", &blank).expect(0, &format!("patch blank {champions} tables.toml -o out"));
        assert!(desk.read("out") == DEMO, "{champions}");
    }
}

#[test]
fn a_manifest_of_format_1_is_read() {
    assert_eq!(wych::edit::recorded_hashes(&fixture("stored/format-1/manifest.json")).unwrap().len(), 26);
}

#[test]
fn a_fight_of_format_1_resumes_as_it_would_have_gone_on() {
    let desk = desk_with(&["scenario.toml", "rules.toml", "fight.json"]);
    let outcome =
        |flags| desk.json(&format!("skirmish demo scenario.toml --rules rules.toml {flags}"))["outcome"].clone();
    assert_eq!(outcome("--resume fight.json"), outcome("--seed 5 --law door"));
}
