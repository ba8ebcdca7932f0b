//! What a front end draws, with no rule of its own. The expected values are those of `fixtures/demo`.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::{Value, json};
use wych::api::draft::Draft;
use wych::api::{Job, forms};

use crate::{demo, edited, request};

const TOWER_SHIELD: u8 = 0x28;
const RAPIER: u8 = 0x32;
const PLATE_MAIL: u8 = 0x1D;

fn data(value: impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

/// The member of a list whose `key` has this value.
fn with<'a>(list: &'a Value, key: &str, value: impl Serialize) -> &'a Value {
    let value = data(value);
    let found = list.as_array().unwrap().iter().find(|member| member[key] == value);
    found.unwrap_or_else(|| panic!("no {key} is {value} in {list}"))
}

/// The draft after one input of a form is set.
fn set(draft: &Draft, form: &Value, key: &str, value: &str) -> Draft {
    let mut row = form["row"].clone();
    row["keys"][key] = json!(value);
    edited(draft, json!([{"row": row}])).draft
}

fn value_of<'a>(form: &'a Value, key: &str) -> &'a Value {
    &with(&form["inputs"], "key", key)["value"]
}

fn cell(draft: &Draft, tower: &str, floor: u8, x: u8, y: u8) -> Value {
    data(draft.cell(&request(json!({"tower": tower, "floor": floor, "x": x, "y": y}))).unwrap())
}

fn first_monster(draft: &Draft) -> Value {
    cell(draft, "serp", 0, 4, 9)["occupants"][0]["form"].clone()
}

#[test]
fn an_input_of_a_form_edits_what_the_text_of_an_edit_does() {
    let stock = demo().draft();
    let sheet = data(stock.sheet("pellam").unwrap());
    assert_eq!(with(&sheet["form"]["inputs"], "key", "strength")["value"], "14");

    let by_form = set(&stock, &sheet["form"], "strength", "50");
    let by_text = edited(&stock, json!([{"set": "pellam:strength=50"}])).draft;
    assert!(by_form.copy().game().bytes() == by_text.copy().game().bytes());
}

#[test]
fn every_input_takes_back_its_own_value_with_no_change() {
    let stock = demo().draft();
    let mut forms = vec![data(stock.sheet("orla").unwrap().form), first_monster(&stock)];
    forms.extend(stock.equipment().iter().map(|table| data(&table.rows[0].form)));
    let mut count = 0;
    for form in &forms {
        for input in form["inputs"].as_array().unwrap().iter().filter(|input| input["why_fixed"].is_null()) {
            let draft = set(&stock, form, input["key"].as_str().unwrap(), input["value"].as_str().unwrap());
            assert!(draft.copy().game().bytes() == stock.copy().game().bytes(), "{input}");
            count += 1;
        }
    }
    assert!(count > 40, "{count}");
}

#[test]
fn a_monster_is_edited_through_its_cell() {
    let stock = demo().draft();
    let level = |draft: &Draft| with(&first_monster(draft)["inputs"], "key", "level")["value"].clone();
    let harder = set(&stock, &first_monster(&stock), "level", "7");
    assert_eq!([level(&stock), level(&harder)], ["3", "7"]);
}

#[test]
fn a_candidate_shows_the_standing_that_choosing_it_gives() {
    let stock = demo().draft();
    let candidates = data(stock.candidates("pellam", "body").unwrap());
    let chosen = edited(&stock, json!([{"set": "pellam:body=Plate Mail"}])).draft;
    let standing = |draft: &Draft| data(draft.sheet("pellam").unwrap().standing);

    assert_eq!(with(&candidates, "code", PLATE_MAIL)["standing"], standing(&chosen));
    assert_ne!(standing(&stock)["armour"], standing(&chosen)["armour"]);
}

#[test]
fn a_candidate_is_marked_only_for_a_profession_that_cannot_use_it() {
    let problems = |champion: &str| {
        let candidates = data(demo().draft().candidates(champion, "shield").unwrap());
        with(&candidates, "code", TOWER_SHIELD)["problems"].clone()
    };
    assert!(problems("pellam").to_string().contains("large shield"));
    assert_eq!(problems("orla"), json!([]));
}

#[test]
fn a_second_weapon_says_why_it_changes_nothing() {
    let note =
        |slot: &str| with(&data(demo().draft().candidates("orla", slot).unwrap()), "code", RAPIER)["note"].clone();
    assert_eq!(note("right"), "with a weapon in each hand, only the left one counts");
    assert_eq!([note("left"), note("pocket_3")], [Value::Null, Value::Null]);
}

#[test]
fn a_problem_stands_beside_its_input_and_in_the_review() {
    let stock = demo().draft();
    let wrong = edited(&stock, json!([{"set": "pellam:shield=Tower Shield"}])).draft;
    let inputs = data(wrong.sheet("pellam").unwrap().form.inputs);

    assert!(with(&inputs, "key", "shield")["problems"].to_string().contains("large shield"));
    assert_eq!(with(&inputs, "key", "body")["problems"], json!([]));
    assert_eq!([stock.review().result.errors, wrong.review().result.errors], [0, 1]);
    assert_eq!(data(wrong.review().result)["findings"][0]["place"], json!({"champion": 1}));
}

#[test]
fn equipment_says_where_it_is_found() {
    let tables = data(demo().draft().equipment());
    let mut rows = tables.as_array().unwrap().iter().flat_map(|table| table["rows"].as_array().unwrap());
    let found = &rows.find(|row| row["code"] == PLATE_MAIL).unwrap()["found"];
    with(found, "place", json!({"champion": 0}));
    with(found, "place", json!({"cell": {"tower": "serp", "floor": 0, "x": 4, "y": 4}}));
}

#[test]
fn a_comparison_gives_the_exact_mean_at_each_armour() {
    let blow = json!({"attacker": "monster:level=5", "defender": "orla", "by_armour": true});
    let answer: Value = serde_json::from_str(&demo().compare(&request(blow)).unwrap().to_json()).unwrap();
    // ORLA's armour is 9.
    let mean = |law: &str| answer["laws"][law]["by_armour"][9]["exact"].clone();
    assert_eq!([mean("classic"), mean("hybrid")], ["2913/217", "1219/217"]);
}

#[test]
fn a_pad_has_a_form_for_its_cell_and_one_for_its_trigger() {
    let at = |draft: &Draft, x: u8| cell(draft, "keep", 3, x, 9);
    let stock = demo().draft();
    let pad = at(&stock, 3);
    assert_eq!(value_of(&pad["mechanism"]["form"], "action"), "spin about");
    let turned = at(&set(&stock, &pad["mechanism"]["form"], "action", "spin right"), 3);
    assert_eq!(value_of(&turned["mechanism"]["form"], "action"), "spin right");
    let pillar = at(&set(&stock, &pad["form"], "kind", "pillar"), 3);
    assert_eq!(json!([value_of(&pillar["form"], "kind"), pillar["mechanism"]]), json!(["pillar", null]));
    assert_eq!(at(&stock, 11)["form"], Value::Null);
}

#[test]
fn a_search_finds_creatures_and_objects_by_part_of_their_names() {
    let stock = demo().draft();
    with(&data(stock.search("plate m")), "place", json!({"cell": {"tower": "serp", "floor": 0, "x": 4, "y": 4}}));
    with(&data(stock.search("HUMANOID")), "place", json!({"cell": {"tower": "serp", "floor": 0, "x": 4, "y": 9}}));
    assert!(stock.search("").is_empty() && stock.search("no such thing").is_empty());
}

#[test]
fn a_fighter_is_changed_without_the_game_and_lists_what_it_can_do() {
    let stock = demo().draft();
    let stronger = stock.fighter("orla", Some(["strength", "77"])).unwrap();
    assert_eq!(stronger.fighter, "0:strength=77");
    assert!(stock.fighter("monster:level=5", Some(["level", ""])).is_err());

    let abilities = |fighter| {
        let sheet = stock.fighter(fighter, None).unwrap();
        [sheet.can_backstab, sheet.can_guard]
    };
    // QUILL is the Cutpurse.
    assert_eq!(["quill", "orla", "monster:level=5"].map(abilities), [[true, true], [false, true], [false, false]]);
}

#[test]
fn eight_laws_have_eight_colours() {
    let define = ["a = raw", "b = raw", "c = raw", "d = raw"];
    let laws = demo().draft().laws(&request(json!({"define": define}))).unwrap().result;
    let colours = HashSet::<_>::from_iter(laws.iter().map(|law| law.style.colour));
    assert_eq!([laws.len(), colours.len()], [8, 8]);
}

#[test]
fn a_parameter_without_a_value_gets_the_default_and_a_bad_value_is_refused() {
    let used = |param: &str| {
        let mapping = json!({"define": ["mine = raw * n / (k + armor)"], "param": [param, "unused=1"]});
        forms::parameters(&request(mapping), 10)
    };
    // `armor` is a slip for `armour`, and no parameter.
    assert_eq!(data(used("k=3").unwrap()), json!([["n", 10], ["k", 3]]));
    assert!(used("k=").is_err());
}

#[test]
fn a_mod_file_and_a_snapshot_give_the_draft_again_despite_its_errors() {
    let stock = demo().draft();
    let edits = json!([{"set": "pellam:shield=Tower Shield"}, {"rules": {"law": "hybrid"}}]);
    let draft = edited(&stock, edits).draft;
    assert_eq!(draft.review().result.errors, 1);

    let mod_file = draft.mod_file("mine").unwrap().files;
    assert_eq!(mod_file[0].name, "mine.toml");
    for files in [mod_file, draft.snapshot().unwrap()] {
        let files = Vec::from_iter(files.iter().map(|file| json!({"name": file.name, "bytes": file.bytes})));
        let again = edited(&stock, json!([{"files": files}])).draft;
        assert!(again.copy().game().bytes() == draft.copy().game().bytes());
    }
}

#[test]
fn a_blocked_route_is_traced_to_the_wall_that_blocks_it_and_not_to_an_earlier_harmless_one() {
    let wall = |floor: u8, x: u8, y: u8| json!({"set": format!("cell:tower=keep,floor={floor},x={x},y={y},kind=wall")});
    let harmless = edited(&demo().draft(), json!([wall(0, 6, 6)])).draft;
    assert_eq!(data(harmless.outlook())["headline"], "Can be finished");

    // The only way to the first stairs leads along the top row.
    let blocked = data(edited(&harmless, json!([wall(0, 2, 0)])).draft.outlook());
    assert_eq!(json!([blocked["headline"], blocked["errors"]]), json!(["Cannot be finished", 1]));
    assert_eq!(blocked["obstacles"][0]["place"], json!({"cell": {"tower": "mod0", "floor": 0, "x": 2, "y": 0}}));
}

#[test]
fn a_new_switch_or_pad_is_offered_a_record_that_nothing_uses() {
    let free = |x| cell(&demo().draft(), "keep", 3, x, 9)["free_records"].clone();
    // The Keep uses switches 1 and 2 and triggers 0 and 1, and (3, 9) is a pad already.
    assert_eq!(json!([free(0)["switch"], free(0)["pad"]]), json!([["switch", 3], ["trigger", 2]]));
    assert_eq!(free(3)["pad"], Value::Null);
}

#[test]
fn a_campaign_compares_two_copies_as_each_one_plays() {
    let stock = demo();
    let define = ["weak = 0"];
    let modded = edited(&stock.draft(), json!([{"rules": {"law": "weak", "define": define}}])).draft;
    let wanted = json!({"laws": ["classic", "weak", "own"], "mapping": {"define": define}});
    let job = modded.copy().campaign(Some(&stock), &request(wanted)).unwrap();
    let summary = job.complete().unwrap().result.summary;
    let (of_the_law, of_the_copy) = summary[0].split_once("; ").unwrap();
    let towers = of_the_law.strip_prefix("weak is harder than classic").unwrap();
    assert_eq!(of_the_copy, format!("demo (edited) is harder than demo{towers}."));
}
