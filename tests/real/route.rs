//! The route on the real games, against figures that were measured by walking them on their own routines.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use wych::api::{GameCopy, route};

use crate::sandbox::Sandbox;
use crate::support::editing::{Editing, copy_of};
use crate::support::{read, sha256};
use crate::{EXTENDED_SAVES, REBUILT, RETAIL, reference, sandbox};

const TOWERS: [&str; 6] = ["mod0", "serp", "moon", "drag", "chaos", "zendik"];
const STAGES: &str = "741b0586de4b8dbb9817332d057d90365a353f12a13c6535b43f3826c09bf0c1";

fn rows(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn hash_of_stages(route: &Value) -> String {
    let line = |stage: &Value| {
        let tower = TOWERS.iter().position(|id| stage["tower"] == *id).unwrap();
        format!("{tower} {} {}\n", stage["cells"], rows(&stage["monsters"]).count())
    };
    sha256(String::from_iter(rows(&route["stages"]).map(line)).as_bytes())
}

fn place(tower: &Value, cell: &Value) -> String {
    format!("{} {}:{},{}", tower.as_str().unwrap(), cell["floor"], cell["x"], cell["y"])
}

fn doors_of(route: &Value) -> Vec<String> {
    rows(&route["stages"])
        .filter(|stage| !stage["door"].is_null())
        .map(|stage| place(&stage["tower"], &stage["door"]))
        .collect()
}

/// The doors that need a key in the game, and no longer do in the save.
fn opened_doors(sandbox: &Sandbox, game: &str, save: &str) -> BTreeSet<String> {
    let [before, after] = [game.to_owned(), format!("{save} --game {game}")].map(|copy| {
        let doors = sandbox.json(&format!("show {copy} cells --where kind=door"));
        BTreeSet::from_iter(rows(&doors).filter(|door| door["key"] != "none").map(|door| place(&door["tower"], door)))
    });
    before.difference(&after).cloned().collect()
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_stock_stages_are_those_that_were_walked() {
    let sandbox = sandbox();
    for path in &REBUILT[1..] {
        assert_eq!(hash_of_stages(&sandbox.write("build", reference(path)).json("route build")), STAGES, "{path}");
    }
    for copy in RETAIL.into_iter().chain(["sps439 --release none", "sps102 --release none"]) {
        let route = sandbox.json(&format!("route {copy}"));
        assert_eq!(hash_of_stages(&route), STAGES, "{copy}");
        let unreached = json!({"monsters": [{"tower": "drag", "slot": 44}], "objects": []});
        assert_eq!(json!([route["end_stage"], route["traps"], route["unreached"]]), json!([126, 0, unreached]));
        assert_eq!(sandbox.json(&format!("check {copy}"))["problems"], json!([]));
    }
    let crystals = sandbox.json("show sps439 items --where code=0x60..0x63");
    assert_eq!(Vec::from_iter(rows(&crystals).map(|item| item["stage"].clone())), [34, 61, 84, 106]);
    for start in
        (0..16).map(|champion| format!("--start {champion}")).chain(["--start quick".into(), "--players 2".into()])
    {
        sandbox.expect(0, &format!("route sps439 {start}"));
    }
}

fn route_without(edit: &str) -> route::Routed {
    let mut editing = Editing::new(&read(reference("binaries/BLOODWYCH439")));
    editing.set(edit).unwrap();
    GameCopy::route(&copy_of(editing.game()), &route::Request::default()).unwrap().result
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn removing_a_key_or_a_crystal_gives_the_known_verdicts() {
    use route::Verdict::{Finishable, Unfinishable};
    let sandbox = sandbox();
    let (mut hopeless, mut in_doubt, mut found, mut spare) = (0, 0, 0, Vec::new());
    for key in rows(&sandbox.json("show sps439 items --where code=0x50..0x56")) {
        let edit = if key["count"] == 1 { "remove=true" } else { "count-=1" };
        let route =
            route_without(&format!("item:tower={},slot={},{edit}", key["tower"].as_str().unwrap(), key["slot"]));
        match (route.verdict, route.other_orders) {
            (Unfinishable, _) => hopeless += key["count"].as_u64().unwrap(),
            (Finishable, 0) => spare.push((place(&key["tower"], key), route.traps)),
            // Where the orderly route fails, the search may find another.
            (verdict, _) => {
                in_doubt += key["count"].as_u64().unwrap();
                found += key["count"].as_u64().unwrap() * u64::from(verdict == Finishable);
            }
        }
    }
    spare.sort();
    let expected =
        [("serp 1:19,11", 0), ("serp 1:20,20", 0), ("serp 6:10,0", 11)].map(|(key, traps)| (key.to_owned(), traps));
    assert_eq!((hopeless, in_doubt, spare), (14, 99, expected.into()));
    assert_eq!(found, 96, "docs/reference/checks.md gives this count");

    let verdict = |code: u8| route_without(&format!("cells where kind=socket,object={code}: empty=yes")).verdict;
    assert_eq!([0x60, 0x61, 0x62, 0x63].map(verdict), [Finishable, Finishable, Unfinishable, Unfinishable]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn real_players_opened_the_routes_first_doors_and_can_finish() {
    let sandbox = sandbox();
    let doors = doors_of(&sandbox.json("route sps439"));
    for (save, count) in [("bloodsave7", 59), ("bloodsave6", 66)] {
        assert!(sandbox.expect(1, &format!("route {save} --game sps439")).stderr.contains("--repair"));
        sandbox.expect(0, &format!("patch {save} --game sps439 --repair -o repaired --overwrite"));
        assert_eq!(opened_doors(&sandbox, "sps439", "repaired"), doors[..count].iter().cloned().collect());
        assert_eq!(doors_of(&sandbox.json("route repaired --game sps439")).len(), doors.len() - count);
    }
    sandbox.expect(0, "route bloodsave0 --game sps439");
    sandbox.refuses("route bloodsave0", &["--game"]);
    sandbox.refuses("show bloodsave0 items --where stage=1", &["--game"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_extended_levels_explain_what_their_saves_have_done() {
    let sandbox = sandbox();
    sandbox.expect(0, "route sps43");
    let for_two = sandbox.json("route sps43 --players 2");
    assert_eq!(for_two, sandbox.json("route sps43 --players 2 --release none"));
    assert_eq!(for_two["unreached"]["objects"], json!([]));
    // This door starts open, so the route needs no key for it. In play, a pad shuts it first.
    let doors = BTreeSet::from_iter(doors_of(&for_two).into_iter().chain(["drag 5:5,7".to_owned()]));
    let opened = EXTENDED_SAVES.map(|save| {
        sandbox.expect(0, &format!("route {save} --game sps43"));
        let opened = opened_doors(&sandbox, "sps43", save);
        assert!(opened.is_subset(&doors), "{save}");
        opened.len()
    });
    assert_eq!((doors.len(), opened[0]), (107, 106));
    // The verdict does not depend on finding that door open.
    sandbox.expect(0, "patch sps43 --set cell:tower=drag,floor=5,x=5,y=7,shut=yes -o shut");
    for players in [1, 2] {
        assert_eq!(sandbox.json(&format!("route shut --players {players}"))["verdict"], "finishable");
    }
    assert_eq!(sandbox.run("check sps43").stdout.matches("warning:").count(), 0);
}
