//! Input that could pass for something else is read as it was meant, or refused.

use crate::sandbox::Sandbox;

const SCENARIO: &str = "[[member]]\nfighter = 0\nrate = 20\n\
    [[group]]\nlevel = 1\ndistance = 0\nrate = 20\n[[group]]\nlevel = 2\ndistance = 0\nrate = 20\n";

fn first_column(csv: &str) -> Vec<&str> {
    csv.lines().skip(1).map(|line| line.split(',').next().unwrap()).collect()
}

#[test]
fn a_signed_range_runs_as_it_is_written() {
    let sandbox = Sandbox::new();
    let sweep = |range: &str| format!("sweep demo orla quill --laws classic --vary attacker.cast_power={range}");
    for range in ["2..-2", "0xFF..0xFE", "-1..0xFE"] {
        sandbox.refuses(&sweep(range), &["runs backwards"]);
    }
    sandbox.refuses(&sweep("-1..255"), &["255 is -1", "127 or less"]);
    assert_eq!(first_column(&sandbox.expect(0, &sweep("-2..0xFF")).stdout), ["-2", "-1"]);
    for range in ["-1..1", "0xFF..1", "-1,0,1"] {
        assert_eq!(first_column(&sandbox.expect(0, &sweep(range)).stdout), ["-1", "0", "1"], "{range}");
    }
    assert_eq!(first_column(&sandbox.expect(0, &sweep("0..255")).stdout).len(), 256);
    assert_eq!(sandbox.json(&sweep("-1..1"))[0]["attacker_cast_power"], -1);
}

#[test]
fn a_negative_group_is_no_group() {
    let sandbox = Sandbox::new();
    let scenario =
        |group| format!("{SCENARIO}[[round]]\ndeclare = [{{ member = 'A', action = 'attack', group = {group} }}]");
    sandbox.write("fight.toml", scenario("2")).expect(0, "skirmish demo fight.toml");
    for group in ["-2", "'.2'"] {
        sandbox.write("fight.toml", scenario(group)).refuses("skirmish demo fight.toml", &["unknown group", "choose"]);
    }
}

#[test]
fn a_monsters_type_and_floor_are_edited_as_they_are_listed() {
    let sandbox = Sandbox::new();
    let edit = |keys: &str| sandbox.write("m.toml", format!("[[monster]]\ntower = 'mod0'\nslot = 0\n{keys}"));
    edit("type = 2\nfloor = 15").expect(0, "patch demo m.toml --force -o mod");
    let monster = &sandbox.json("show mod monsters")[0];
    assert_eq!([&monster["type"], &monster["floor"], &monster["type_and_floor"]], [2, 15, 0x30]);
    edit("floor = 16").refuses("check demo m.toml", &["from 0 to 15"]);
    edit("floor = 1\ntype_and_floor = 9").refuses("check demo m.toml", &["two values"]);
}

#[test]
fn the_list_of_choices_is_whole() {
    Sandbox::new().refuses("check demo --set orla:zzz=1", &["left", "body", "shield", "pocket_8"]);
}

#[test]
fn all_of_a_files_mistakes_are_shown_with_their_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "name,level\npelam,1\norla,256\n").refuses("check demo a.csv", &["a.csv:2:1", "a.csv:3:6"]);
}

#[test]
fn work_past_the_limit_is_refused_before_it_starts() {
    let sandbox = Sandbox::new();
    sandbox.write("big.toml", "[strike]\ndice = '255d16'\nluck = 77\n");
    let blows = "compare demo 0 monster:level=5,hp=1 --rules big.toml --laws door --blows";
    sandbox.refuses(&format!("{blows} 1000"), &["would take too long"]);
    sandbox.expect(0, &format!("{blows} 3"));
    let axes = "--vary attacker.level=0..255 --vary defender.stored_armour=0..255";
    let heat_map = format!("sweep demo 0 1 --rules big.toml --laws classic,door {axes} --plot heat.svg");
    sandbox.refuses(&heat_map, &["would take too long"]);
}

#[test]
fn a_name_past_its_limit_is_refused() {
    let sandbox = Sandbox::new();
    let named = |length| sandbox.write("fight.toml", format!("{SCENARIO}name = '{}'", "x".repeat(length)));
    named(100).expect(0, "skirmish demo fight.toml");
    named(101).refuses("skirmish demo fight.toml", &["limit of 100 characters"]);
}
