//! The campaign and the advice on real copies, and beside real players' saves.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{EXECUTABLES, EXTENDED_SAVES, RETAIL_SAVES, sandbox};

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn of_members(party: &Value, key: &str) -> Vec<u64> {
    each(party).map(|member| member[key].as_u64().unwrap()).collect()
}

fn saves() -> impl Iterator<Item = (&'static str, &'static str)> {
    RETAIL_SAVES.map(|save| (save, "sps439")).into_iter().chain(EXTENDED_SAVES.map(|save| (save, "sps43")))
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_campaign_comes_to_the_levels_and_armour_of_the_real_players() {
    let sandbox = sandbox();
    let predicted = sandbox.json("campaign sps439 --party 8 2 1 11 --runs 1");
    // The saves list their members in other orders.
    let in_order = |party: &Value| {
        Value::from_iter([8, 2, 1, 11].map(|id| each(party).find(|member| member["index"] == id).unwrap().clone()))
    };
    for (save, number, expected) in [
        ("bloodsave7", 64, [[8, 8, 8, 8], [8, 8, 8, 8], [22, 22, 20, 20], [22, 22, 20, 20]]),
        ("bloodsave6", 71, [[9, 9, 9, 9], [9, 8, 8, 8], [22, 22, 22, 22], [22, 22, 22, 22]]),
    ] {
        let stage = &each(&predicted["stages"]).find(|stage| stage["stage"] == number).unwrap()["party"];
        let saved = in_order(&sandbox.json(&format!("advise {save} --game sps439"))["now"]["party"]);
        let found = [(stage, "level"), (&saved, "level"), (stage, "armour"), (&saved, "armour")]
            .map(|(party, key)| of_members(party, key));
        assert_eq!(found, expected, "{save}");
    }
    // Of the Dragon Tower's 68 creatures, one is a trap.
    let saved = sandbox.json("campaign bloodsave6 --game sps439 --runs 1");
    assert_eq!([&predicted["towers"][3]["monsters"], &saved["towers"][0]["monsters"]], [67, 30]);
    assert!(
        saved["findings"]
            .to_string()
            .contains("floor by floor, because its route is unknown: the map of the Chaos Tower is ruined")
    );
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn nothing_is_worn_before_it_is_reached_or_twice_and_the_last_stage_has_the_ace() {
    let sandbox = sandbox();
    let (route, champions) = (sandbox.json("route sps439 --start quick"), sandbox.json("show sps439"));
    let campaign = sandbox.json("campaign sps439 --runs 1");
    let slots = ["left", "right", "body", "shield", "gloves"];
    let mut owned = HashMap::<u64, u64>::new();
    for id in [0, 14, 5, 3] {
        let fields = champions[id]["fields"].as_object().unwrap().iter();
        for (_, code) in fields.filter(|(field, _)| slots.contains(&field.as_str()) || field.starts_with("pocket_")) {
            *owned.entry(code.as_u64().unwrap()).or_default() += 1;
        }
    }
    for stage in each(&campaign["stages"]) {
        for law in stage["laws"].as_object().unwrap().values() {
            let mut left = owned.clone();
            let reached = each(&route["stages"]).take(stage["stage"].as_u64().unwrap() as usize + 1);
            for object in reached.flat_map(|stage| each(&stage["objects"])) {
                *left.entry(object["code"].as_u64().unwrap()).or_default() += object["count"].as_u64().unwrap();
            }
            for fighter in each(&law["fighters"]).map(|fighter| fighter.as_str().unwrap()) {
                let (id, changed) = fighter.split_once(':').unwrap();
                let changed: HashMap<&str, &str> =
                    changed.split(',').filter_map(|field| field.split_once('=')).collect();
                let stock = |slot: &str| champions[id.parse::<usize>().unwrap()]["fields"][slot].as_u64().unwrap();
                for code in
                    slots.map(|slot| changed.get(slot).map_or_else(|| stock(slot), |code| code.parse().unwrap()))
                {
                    let count = left.entry(code).or_default();
                    assert!(code == 0 || *count > 0, "stage {}: object {code}", stage["stage"]);
                    *count = count.saturating_sub(1);
                }
            }
        }
    }
    let has_the_ace = |stage: &&Value| {
        each(&stage["party"])
            .any(|member| [&member["outfit"]["left"], &member["outfit"]["gloves"]] == ["ACE OF SWORDS", "CHAOS GLOVES"])
    };
    let with_the_ace = Vec::from_iter(each(&campaign["stages"]).filter(has_the_ace));
    assert_eq!(with_the_ace, [each(&campaign["stages"]).last().unwrap()]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_party_picks_up_the_swords_at_its_feet() {
    let first = sandbox().json("campaign bextsave7 --game sps43 --runs 1")["stages"][0].clone();
    let in_front = each(&first["party"]).filter(|member| member["in_front"] == true);
    assert_eq!(
        json!([first["stage"], Vec::from_iter(in_front.map(|member| member["outfit"]["left"].is_string()))]),
        json!([0, [true, true]])
    );
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn every_save_and_release_has_a_campaign() {
    let sandbox = sandbox();
    for (copy, game) in saves().chain(EXECUTABLES[..4].iter().map(|(id, _)| (*id, *id))) {
        let towers = sandbox.json(&format!("campaign {copy} --game {game} --runs 2"))["towers"].clone();
        assert!(each(&towers).any(|tower| tower["laws"]["classic"]["dealt"].as_f64() > Some(1.0)), "{copy}");
    }
    sandbox.refuses("campaign st-demo", &["earlier attack"]);
    sandbox.refuses("campaign sps439 --against sps43", &["the same game"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn every_saves_advice_applies_and_gives_its_win_rate() {
    let sandbox = sandbox();
    for (save, game) in saves() {
        let advice = sandbox.json(&format!("advise {save} --game {game} --edits {save}.toml"));
        assert!(advice["advised"]["win_rate"].as_f64() >= advice["now"]["win_rate"].as_f64(), "{save}");
        sandbox.expect(0, &format!("patch {save} --game {game} {save}.toml -o {save}.advised"));
        let after = sandbox.json(&format!("advise {save}.advised --game {game}"));
        assert_eq!(after["now"]["win_rate"], advice["advised"]["win_rate"], "{save}");
    }
}
