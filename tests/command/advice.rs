//! Advice for a save.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::support::seeded;

fn rate(standing: &Value) -> f64 {
    standing["win_rate"].as_f64().unwrap()
}

/// How many of each object all the champions have. An arrow counts, and the slot that stands for it does not.
fn possessions(sandbox: &Sandbox, save: &str) -> BTreeMap<i64, i64> {
    let mut counts = BTreeMap::new();
    for champion in sandbox.json(&format!("show {save} --game demo")).as_array().unwrap() {
        for (field, value) in champion["fields"].as_object().unwrap() {
            let value = value.as_i64().unwrap();
            let is_slot =
                ["left", "right", "body", "shield", "gloves"].contains(&&**field) || field.starts_with("pocket_");
            match ["coins", "common_keys", "arrows", "elf_arrows"].iter().position(|count| count == field) {
                Some(kind) => *counts.entry(kind as i64 + 1).or_default() += value,
                None if is_slot && value > 4 => *counts.entry(value).or_default() += 1,
                None => {}
            }
        }
    }
    counts
}

/// Any hands and pockets, which may all be full, with the counts that go with them.
fn any_inventory() -> impl Strategy<Value = String> {
    let object = prop_oneof![4 => 0x1B..=0x3F_u8, 2 => 0x5C..=0x5E_u8, 2 => 1..=4_u8, 1 => 5..=0x16_u8, 2 => Just(0)];
    (proptest::array::uniform10(object), 1..=99_u8).prop_map(|(mut codes, count)| {
        for slot in 0..codes.len() {
            if codes[slot] <= 4 && codes[..slot].contains(&codes[slot]) {
                codes[slot] = 0;
            }
        }
        let slots =
            ["left".to_owned(), "right".to_owned()].into_iter().chain((1..=8).map(|pocket| format!("pocket_{pocket}")));
        let counts = ["coins", "common_keys", "arrows", "elf_arrows"].into_iter().zip(1..);
        let counts = counts.map(|(name, code)| format!("{name}={}", if codes.contains(&code) { count } else { 0 }));
        Vec::from_iter(slots.zip(codes).map(|(slot, code)| format!("{slot}={code}")).chain(counts)).join(",")
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn advice_never_lowers_the_win_rate_moves_only_what_is_owned_and_passes_check(
        inventories in proptest::array::uniform4(any_inventory()),
        tower in proptest::sample::select(&["serp", "moon", "drag", "chaos"][..]),
        is_revived: bool,
    ) {
        let sandbox = Sandbox::new();
        let sets = Vec::from_iter(inventories.iter().enumerate().map(|(id, fields)| format!("--set {id}:{fields}"))).join(" ");
        sandbox.expect(0, &format!("patch demo-save {sets} {} -o save", if is_revived { "--revive 3" } else { "" }));
        let advice = sandbox.json(&format!("advise save --game demo --tower {tower} --edits advice.toml"));
        prop_assert!(rate(&advice["advised"]) >= rate(&advice["now"]));

        sandbox.expect(0, "check save advice.toml --game demo");
        sandbox.expect(0, "patch save advice.toml --game demo -o advised");
        prop_assert_eq!(possessions(&sandbox, "advised"), possessions(&sandbox, "save"));
        let problems = sandbox.json("check advised --game demo").to_string();
        prop_assert!(!problems.contains("count_without_object"), "{}", problems);
        let after = sandbox.json(&format!("advise advised --game demo --tower {tower}"));
        prop_assert_eq!(rate(&after["now"]), rate(&advice["advised"]));
    }
}

#[test]
fn a_wizard_in_front_of_a_warrior_is_sent_back_and_hands_over_the_best_gear() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mixed.toml",
        "[[bytes]]\nblock = 'extra/party.block'\noffset = 0x74\nwas = '00 02 01 FF'\nnow = '00 01 02 FF'\n",
    );
    sandbox.expect(0, "patch demo-save --set pellam:pocket_1=0x3F,pocket_2=0x23 --set orla:level=7,max_hp=150 --set tamsin:level=7,max_hp=120 mixed.toml -o save");
    let advice = sandbox.json("advise save --game demo --tower drag");
    let in_front = |standing: &str| {
        Vec::from_iter(advice[standing]["party"].as_array().unwrap().iter().map(|member| member["in_front"] == true))
    };
    assert_eq!([in_front("now"), in_front("advised")], [[true, false, true], [true, true, false]]);
    let orla = &advice["advised"]["party"][0]["outfit"];
    assert_eq!([&orla["left"], &orla["body"]], ["STAR ROD", "STAR PLATE"]);
    assert!(rate(&advice["advised"]) > rate(&advice["now"]) + 0.1);
    assert!(
        advice["swaps"].to_string().contains("TAMSIN moves to the front, and PELLAM to the back."),
        "{}",
        advice["swaps"]
    );
}

#[test]
fn spells_are_those_that_members_know_and_threats_say_why() {
    let sandbox = Sandbox::new();
    let books = "--set orla:spell_book=none --set tamsin:spell_book=none --set 'pellam:spell_book=Antimage+Warpower+Fireball,max_spell_points=60'";
    sandbox.expect(0, &format!("patch demo-save {books} --set monster:tower=serp,slot=3,level=9,type=1 -o save"));
    let advice = sandbox.json("advise save --game demo");
    let spells = advice["spells"].as_array().unwrap();
    let mut names = Vec::from_iter(spells.iter().map(|spell| format!("{} {}", spell["caster"], spell["spell"])));
    names.sort();
    assert_eq!(names, [r#""PELLAM" "Antimage""#, r#""PELLAM" "Warpower""#]);
    assert!(rate(&spells[0]) >= rate(&spells[1]));
    let worst = &advice["threats"][0];
    assert_eq!([&advice["tower"], &worst["slots"]], [&json!("serp"), &json!([3])]);
    assert!(worst["reasons"][0].as_str().unwrap().contains("which armour does not stop"), "{worst}");
}

#[test]
fn the_edits_are_refused_by_a_save_in_which_the_objects_have_moved() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "advise demo-save --tower moon --edits advice.toml");
    sandbox.expect(0, "patch demo-save --set orla:hp=5 -o wounded");
    sandbox.expect(0, "patch wounded advice.toml --game demo -o advised");
    sandbox.expect(0, "patch demo-save --set pellam:left=0x3F -o later");
    for save in ["later", "advised"] {
        sandbox.refuses(&format!("patch {save} advice.toml --game demo -o wrong"), &["no champion matches"]);
    }
}

#[test]
fn full_pockets_do_not_keep_a_weapon_from_a_member_who_holds_arrows() {
    let sandbox = Sandbox::new();
    let full = Vec::from_iter((2..=8).map(|pocket| format!("pocket_{pocket}=7"))).join(",");
    let orla = format!("orla:left=1,right=3,coins=5,arrows=5,pocket_1=7,{full}");
    sandbox.expect(0, &format!("patch demo-save --set {orla} --set pellam:right=7,pocket_1=0x3F,{full} --set tamsin:right=7,pocket_1=7,{full} -o save"));
    let advice = sandbox.json("advise save --game demo --tower moon");
    let held = &advice["advised"]["party"][0]["outfit"];
    assert!(held["left"].as_str().unwrap().contains("ROD") || held["left"] == "RAPIER", "{}", advice["swaps"]);
}

#[test]
fn of_monsters_that_are_never_beaten_the_strongest_comes_first() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "patch demo-save --set 'monsters where tower=serp: level=12' --set monster:tower=serp,slot=3,level=16 -o save",
    );
    let threats = sandbox.json("advise save --game demo")["threats"].clone();
    assert_eq!(
        [0, 1].map(|place| (threats[place]["levels"][0].as_u64(), rate(&threats[place]))),
        [(Some(16), 0.0), (Some(12), 0.0)]
    );
}

#[test]
fn a_game_with_a_law_installed_is_advised_under_that_law() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --define 'nothing = 0' --law nothing -o peaceful");
    let advice = sandbox.json("advise demo-save --game peaceful");
    assert_eq!(
        [&advice["law"], &advice["now"]["win_rate"], &advice["swaps"]],
        [&json!("own"), &json!(0.0), &json!([])]
    );
}

#[test]
fn what_cannot_be_advised_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("advise demo", &["no party to advise", "give a save"]);
    sandbox.refuses("advise demo-save --tower keep", &["no more monsters to meet in the Keep"]);
    sandbox.refuses("advise demo-save --tower mon", &["--tower", "moon"]);
}
