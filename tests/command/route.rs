//! `route`, and the checks that use it. The expected values follow from `fixtures/demo/towers.toml` and `quest.toml`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::support::damage::DEMO_SAVE;

const NO_KEYS: &str = "--set 'items where object=0x50: remove=true'";
const NO_LAST_KEY: &str = "--set 'items where tower=zendik,object=0x50: remove=true'";

fn route_after(edits: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &format!("patch demo {edits} --force -o mod"));
    serde_json::from_str(&sandbox.run("route mod --json").stdout).unwrap()
}

fn doors(route: &Value) -> Vec<String> {
    let stages = route["stages"].as_array().unwrap().iter().filter(|stage| !stage["door"].is_null());
    let cell = |door: &Value| format!("{}:{},{}", door["floor"], door["x"], door["y"]);
    stages.map(|stage| format!("{} {}", stage["tower"].as_str().unwrap(), cell(&stage["door"]))).collect()
}

#[test]
fn the_demo_is_finished_through_each_towers_door_and_its_vault_opens_last() {
    let route = Sandbox::new().json("route demo");
    assert_eq!(json!([route["verdict"], route["other_orders"], route["traps"]]), json!(["finishable", 0, 0]));
    assert_eq!(doors(&route), ["mod0 4:5,3", "serp 3:4,2", "moon 2:9,3", "drag 2:10,2", "chaos 2:5,7", "zendik 1:9,6"]);
    assert_eq!(route["stages"][1]["door"], json!({"floor": 4, "x": 5, "y": 3, "key": "Bronze Key", "code": 0x50}));
    let vault = json!({"tower": "mod0", "door": null, "cells": 7, "monsters": [], "objects": [{"code": 0x27, "name": "KITE SHIELD", "count": 1}]});
    assert_eq!(route["stages"][12], vault);
    assert_eq!(json!([route["locked"], route["unreached"]]), json!([[], {"monsters": [], "objects": []}]));
}

#[test]
fn lists_give_the_stage_and_select_by_it() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("show demo items --object 'kite shield'")[0]["stage"], 12);
    let monsters = sandbox.json("show demo monsters --where stage=11");
    assert_eq!(json!([monsters[0]["tower"], monsters[0]["slot"], monsters[1]]), json!(["zendik", 1, null]));
    sandbox.expect(0, "patch demo --set 'monsters where stage=11: level=3' -o out");
    assert_eq!(sandbox.json("show out monsters --tower zendik")[1]["level"], 3);
    let gem = &sandbox.json("show demo items --object 0x64")[0];
    assert_eq!(json!([gem["slot"], gem["lies"], gem["x"], gem["y"], gem["stage"]]), json!([null, "socket", 4, 6, 10]));
}

#[test]
fn without_keys_the_route_says_where_it_stops_and_patch_refuses() {
    let route = route_after(NO_KEYS);
    assert_eq!(json!([route["verdict"], route["end_stage"]]), json!(["unfinishable", null]));
    assert_eq!(
        route["locked"][0],
        json!({"tower": "mod0", "floor": 4, "x": 5, "y": 3, "key": "Bronze Key", "code": 0x50})
    );
    let sandbox = Sandbox::new();
    let refusal = sandbox.expect(1, &format!("patch demo {NO_KEYS} -o out"));
    let said = (refusal.stdout + &refusal.stderr).replace('\n', " ");
    assert!(
        said.contains("cannot be finished") && said.contains("need Bronze Key") && !sandbox.path("out").exists(),
        "{said}"
    );
    sandbox.expect(0, &format!("patch demo {NO_KEYS} -o out --force"));
    sandbox.expect(1, "route out");
    sandbox.expect(1, "check out");
    // A game that is broken already is not broken by the next edit.
    sandbox.expect(0, "patch out --set 0:level=9 -o next");
}

#[test]
fn the_search_saves_a_key_for_the_last_door() {
    let route = route_after(NO_LAST_KEY);
    assert!(route["verdict"] == "finishable" && route["other_orders"].as_u64() > Some(0), "{}", route["summary"]);
    assert_eq!((doors(&route).len(), doors(&route).contains(&"zendik 1:9,6".to_owned())), (5, true));
    Sandbox::new().expect(0, &format!("patch demo {NO_LAST_KEY} -o out"));
}

#[test]
fn one_key_for_two_doors_in_a_row_is_unknown_and_still_an_error() {
    let edits = "--set 'items where tower=serp|moon|drag|chaos|zendik,object=0x50: remove=true' \
                 --set cell:tower=zendik,floor=1,x=4,y=8,kind=door,key=0x50";
    assert_eq!(route_after(edits)["verdict"], "unknown");
    let checked: Value =
        serde_json::from_str(&Sandbox::new().expect(1, &format!("check demo {edits} --json")).stdout).unwrap();
    let problem = &checked["problems"][0];
    assert_eq!(
        json!([problem["rule"], problem["severity"], problem["is_new"]]),
        json!(["route_unknown", "error", true])
    );
}

#[test]
fn a_missing_crystal_and_a_new_wall_are_named() {
    let behind_the_crystal =
        "--set cell:tower=zendik,floor=1,x=2,y=8,kind=floor --set cell:tower=zendik,floor=1,x=1,y=6,kind=pad";
    assert_eq!(route_after(behind_the_crystal)["verdict"], "finishable");
    let route = route_after(&format!("{behind_the_crystal} --set 'items where object=0x60: remove=true'"));
    assert_eq!(route["empty_sockets"][0]["key"], "Serpent Crystal");
    assert!(
        route["summary"].as_str().unwrap().contains("needs Serpent Crystal, and none is left"),
        "{}",
        route["summary"]
    );

    let walled = Sandbox::new().expect(1, "check demo --set cell:tower=keep,floor=4,x=9,y=1,kind=wall").stdout;
    assert!(walled.contains("the way on is cut at (9, 1) on floor 4 of the Keep"), "{walled}");
}

#[test]
fn a_key_in_a_place_with_no_way_out_does_not_count() {
    // The only keys are put where only a one-way teleport leads.
    let edits = format!(
        "{NO_KEYS} --set cell:tower=keep,floor=0,x=10,y=0,kind=wall --set cell:tower=keep,floor=0,x=8,y=0,kind=floor \
         --set cell:tower=keep,floor=0,x=8,y=1,kind=wall --set cell:tower=keep,floor=0,x=9,y=1,kind=wall \
         --set cell:tower=keep,floor=0,x=9,y=0,kind=wall --set cell:tower=keep,floor=0,x=10,y=1,kind=pad,trigger=5 \
         --set trigger:tower=keep,slot=5,action=teleport,x=8,y=0 --set item:tower=keep,floor=0,x=8,y=0,object=0x50,count=6"
    );
    let route = route_after(&edits);
    assert!(
        route["verdict"] == "unknown" && route["summary"].as_str().unwrap().contains("(8, 0) on floor 0"),
        "{}",
        route["summary"]
    );
}

#[test]
fn lost_equipment_and_bad_targets_are_warnings_and_an_unknown_action_is_an_error() {
    let sandbox = Sandbox::new();
    let new_problems = |status: i32, edit: &str| {
        let checked: Value =
            serde_json::from_str(&sandbox.expect(status, &format!("check demo --set {edit} --json")).stdout).unwrap();
        let problems = checked["problems"].as_array().unwrap().iter().filter(|problem| problem["is_new"] == true);
        Vec::from_iter(problems.map(|problem| format!("{} {}", problem["rule"], problem["champion"]).replace('"', "")))
    };
    assert_eq!(new_problems(0, "trigger:tower=zendik,slot=2,action=nothing"), ["unreachable Keep item 18"]);
    assert_eq!(new_problems(0, "switch:tower=keep,slot=2,x=11"), ["target_off_the_map Keep switch 2"]);
    assert_eq!(new_problems(1, "switch:tower=keep,slot=2,action=0x21"), ["unknown_action Keep switch 2"]);
}

#[test]
fn a_save_starts_from_its_party_with_what_it_has() {
    let sandbox = Sandbox::new();
    let route = sandbox.json("route demo-save --game demo");
    assert_eq!(json!([route["verdict"], route["stages"][0]["tower"]]), json!(["finishable", "serp"]));
    sandbox.refuses("route demo-save --game demo --start orla", &["--start", "its party"]);
    sandbox.refuses("route demo-save --game demo --players 2", &["--players"]);

    sandbox.expect(1, &format!("patch demo-save --game demo {NO_KEYS} -o out"));
    sandbox.expect(0, &format!("patch demo-save --game demo {NO_KEYS} --set orla:pocket_3=0x50 -o out"));
    assert_eq!(doors(&sandbox.json("route out --game demo")), ["zendik 1:9,6"]);
}

#[test]
fn a_ruined_tower_points_to_the_repair() {
    let sandbox = Sandbox::new();
    let mut save = DEMO_SAVE.to_vec();
    save[0x416 + 3 * 0x1402..][..4].fill(0xEE);
    let run = sandbox.write("save", save).expect(1, "route save --game demo");
    assert!(run.stdout.starts_with("Unknown") && run.stderr.contains("--repair"), "{}{}", run.stdout, run.stderr);
    sandbox.expect(0, "patch save --game demo --repair -o repaired");
    sandbox.expect(0, "route repaired --game demo");
    let run = sandbox.expect(1, &format!("patch save --game demo --repair {NO_KEYS} -o keyless"));
    assert!(run.stderr.contains("it cannot be finished"), "{}", run.stderr);
}

#[test]
fn a_save_of_another_game_gets_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox
        .write("wider.toml", "[[floor]]\ntower = 'keep'\nfloor = 0\nwidth = 12")
        .expect(0, "patch demo wider.toml -o wider");
    let route: Value = serde_json::from_str(&sandbox.expect(1, "route demo-save --game wider --json").stdout).unwrap();
    assert_eq!(route["verdict"], "unknown");
    assert!(route["summary"].as_str().unwrap().contains("is of another game"), "{route}");
}

#[test]
fn two_players_need_pads_for_two() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "route demo --players 2");
    let together = "--set 'trigger:tower=keep,slot=1,action=enter tower together,parameter=10,x=0,y=0'";
    sandbox.expect(0, &format!("patch demo {together} -o out"));
    assert_eq!(sandbox.json("route out --players 2 --start quick")["stages"][2]["tower"], "zendik");
    sandbox.expect(0, "route out --players 2");
    let run = sandbox.expect(1, "patch out --set trigger:tower=keep,slot=1,action=nothing -o alone");
    assert!(run.stderr.contains("for two players, it cannot be finished"), "{}", run.stderr);
}

#[test]
fn a_plot_colours_each_reached_cell_and_keeps_names_as_text() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set '0x50:rename=A<B>&C' -o mod");
    let route = sandbox.json("route mod --plot keep.svg");
    let svg = String::from_utf8(sandbox.read("keep.svg")).unwrap();
    for stage in [0, 1, 12] {
        assert_eq!(svg.matches(&format!(": stage {stage}<")).count() as u64, route["stages"][stage]["cells"]);
    }
    assert!(!svg.contains("<B>"));
}
