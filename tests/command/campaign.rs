//! The whole game under each law.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn towers(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    each(&sandbox.json(&format!("campaign {arguments}"))["towers"]).cloned().collect()
}

#[test]
fn damage_is_the_mean_of_what_compare_gives_for_each_pair() {
    let sandbox = Sandbox::new();
    let serp = &towers(&sandbox, "demo --runs 1")[1];
    let mean =
        |pair: String| number(&sandbox.json(&format!("compare demo {pair} --laws hybrid"))["laws"]["hybrid"]["mean"]);
    let mut dealt = Vec::new();
    let mut taken = Vec::new();
    // Of the tower's four, the second and the third have the traders' forms.
    for monster in ["monster:tower=serp,slot=0", "monster:tower=serp,slot=3"] {
        for member in each(&serp["party"]) {
            let fighter = member["fighter"].as_str().unwrap();
            if member["in_front"] == true {
                dealt.push(mean(format!("{fighter} {monster}")));
                taken.push(mean(format!("{monster} {fighter}")));
            } else if !member["outfit"]["right"].is_null() {
                dealt.push(mean(format!("{fighter} {monster} --shoot")));
            }
        }
    }
    assert_eq!([dealt.len(), taken.len()], [6, 4]);
    for (key, means) in [("dealt", dealt), ("taken", taken)] {
        let expected = means.iter().sum::<f64>() / means.len() as f64;
        assert!((number(&serp["laws"]["hybrid"][key]) - expected).abs() < 1e-9, "{key}");
    }
}

#[test]
fn a_groups_win_rate_is_that_of_the_same_fight() {
    let sandbox = Sandbox::new();
    let drag = &towers(&sandbox, "demo --runs 4000 --laws classic")[3];
    let party = Vec::from_iter(each(&drag["party"]).map(|member| member["fighter"].as_str().unwrap())).join(" ");
    let fight = sandbox.json(&format!("fight demo --party {party} --foe monster:tower=drag,slot=0 --runs 4000"));
    let [campaign, fight] =
        [&drag["laws"]["classic"]["groups"][0], &fight["laws"]["classic"]].map(|rates| number(&rates["win_rate"]));
    assert!((0.05..0.99).contains(&fight) && (campaign - fight).abs() < 0.03, "{campaign} and {fight}");
}

#[test]
fn every_piece_has_been_found_and_is_worn_once_and_legally() {
    let sandbox = Sandbox::new();
    let items = sandbox.json("show demo items");
    let towers = towers(&sandbox, "demo --runs 1 --party orla pellam");
    let outfit = |tower: &Value| -> Vec<String> {
        let pieces = each(&tower["party"]).flat_map(|member| member["outfit"].as_object().unwrap().values());
        pieces.filter_map(Value::as_str).map(str::to_owned).collect()
    };
    let mut found = HashMap::<String, usize>::new();
    for piece in outfit(&towers[0]) {
        *found.entry(piece).or_default() += 1;
    }
    for tower in &towers {
        let worn = outfit(tower);
        for piece in &worn {
            assert!(worn.iter().filter(|other| *other == piece).count() <= found[piece], "{piece} in {}", tower["id"]);
        }
        for member in each(&tower["party"]) {
            sandbox.expect(0, &format!("check demo --set {}", member["fighter"].as_str().unwrap()));
        }
        for item in each(&items).filter(|item| item["tower"] == tower["id"]) {
            *found.entry(item["name"].as_str().unwrap().to_owned()).or_default() += 1;
        }
    }
    assert_ne!(outfit(&towers[0]), outfit(&towers[5]));
}

#[test]
fn levels_come_from_experience_unless_they_are_given() {
    let sandbox = Sandbox::new();
    let alone = towers(&sandbox, "demo --party orla:level=1 --runs 1 --laws classic");
    let levels = Vec::from_iter(alone.iter().map(|tower| number(&tower["party"][0]["level"])));
    assert!(levels[0] == 1.0 && levels[1] > 1.0 && levels.is_sorted(), "{levels:?}");
    assert_eq!(alone[0]["party"][0]["level_after"], alone[1]["party"][0]["level"]);

    // A Warrior gains 9 to 24 hit points at each level.
    let given = towers(&sandbox, "demo --party orla:level=1,max_hp=30 --levels 1,2,3,5,9,11 --runs 1 --laws classic");
    for (tower, level) in given.iter().zip([1.0, 2.0, 3.0, 5.0, 9.0, 11.0]) {
        let member = &tower["party"][0];
        assert!(
            number(&member["level"]) == level && (number(&member["hp"]) - 30.0 - 16.5 * (level - 1.0)).abs() < 2.0,
            "{member}"
        );
    }
    sandbox.refuses("campaign demo --levels 1,2", &["6 towers", "one level for all"]);
    sandbox.refuses("campaign demo --levels 15", &["--levels", "14"]);
}

#[test]
fn it_names_the_monsters_that_cannot_be_hurt_and_where_a_law_parts() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("campaign demo --laws classic,hybrid --armour-scale 3");
    let cannot_hurt = |law: &str| &result["towers"][5]["laws"][law]["cannot_hurt"];
    assert_eq!([cannot_hurt("classic"), cannot_hurt("hybrid")], [&json!([]), &json!([0])]);
    let findings = result["findings"].to_string();
    assert!(findings.contains("Under hybrid, some fights end with no winner"), "{findings}");
    assert!(
        findings.contains("hybrid first differs from classic in")
            && findings.contains("1 of 1 in Zendik's Tower (level 18)"),
        "{findings}"
    );
}

#[test]
fn a_mod_stands_beside_its_stock_game() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monsters:tower=serp,level+=9 --set '0:rename=Brenna Ironhand' -o harder");
    let both = sandbox.json("campaign harder --against demo --party brenna quill --plot both.svg");
    assert_eq!(both["against"]["towers"], json!(towers(&sandbox, "demo --party orla quill")));
    assert_eq!(both["towers"][0]["laws"], both["against"]["towers"][0]["laws"]);
    assert!(
        both["findings"].to_string().contains("Under classic, harder first differs from demo in the Serpent Tower"),
        "{}",
        both["findings"]
    );
    assert!(String::from_utf8(sandbox.read("both.svg")).unwrap().contains("Dashed: demo"));
}

#[test]
fn a_mod_of_the_rules_shows_on_either_side_and_a_save_is_played_with_both_games() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --law hybrid --armour-scale 3 -o harder");
    let own = |towers: &Value| Vec::from_iter(each(towers).map(|tower| tower["laws"]["own"].clone()));
    for copy in ["demo", "demo-save"] {
        let stock = sandbox.json(&format!("campaign {copy} --laws classic,hybrid --armour-scale 3 --runs 5"));
        let under = |law: &str| Vec::from_iter(each(&stock["towers"]).map(|tower| tower["laws"][law].clone()));
        let both = sandbox.json(&format!("campaign {copy} --against harder --runs 5"));
        assert_eq!([own(&both["towers"]), own(&both["against"]["towers"])], [under("classic"), under("hybrid")]);
    }
    sandbox.refuses("campaign demo --against demo-save", &["their parties would differ"]);
}

#[test]
fn a_named_level_brings_its_gains_and_a_saves_worn_spell_has_faded() {
    let sandbox = Sandbox::new();
    let first = |arguments: &str| towers(&sandbox, &format!("{arguments} --runs 1"))[0]["party"][0]["fighter"].clone();
    assert_eq!(first("demo --party orla:level=9"), first("demo --party orla --levels 9"));
    assert!(first("demo --party orla:level=9,strength=7").as_str().unwrap().contains("strength=7,"));

    sandbox.expect(0, "patch demo-save --set orla:worn_spell=warpower-31 -o strong");
    assert_eq!(
        towers(&sandbox, "strong --game demo --runs 5")[0]["laws"],
        towers(&sandbox, "demo-save --runs 5")[0]["laws"]
    );
    assert!(first("demo --party orla:worn_spell=0xFA").as_str().unwrap().contains("worn_spell=250"));
}

#[test]
fn an_archer_takes_many_arrows_before_a_few_that_are_no_better() {
    let sandbox = Sandbox::new();
    let arrows = |counts: &str| {
        let party = format!("orla tamsin quill:left=0x5C,{counts}");
        let fighter = &towers(&sandbox, &format!("demo --runs 1 --party {party}"))[0]["party"][2]["fighter"];
        let fields = fighter.as_str().unwrap().split(',');
        fields.filter_map(|field| field.strip_prefix("right=")).collect::<String>()
    };
    assert_eq!([arrows("arrows=40,elf_arrows=2"), arrows("arrows=2,elf_arrows=40")], ["3", "4"]);
}

#[test]
fn a_fit_is_over_the_pairs_of_both_directions() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("campaign demo --party orla tamsin --armour-scale fit --runs 1");
    let fit = &result["mapping"]["fit"];
    let monsters: f64 = each(&result["towers"]).map(|tower| number(&tower["monsters"])).sum();
    assert_eq!(number(&fit["matchups"]), 4.0 * monsters);
    assert!(
        number(&fit["error"]) < number(&fit["error_unscaled"]) && result["mapping"]["armour_scale"] == fit["scale"]
    );
}

#[test]
fn a_save_starts_where_it_is_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    let [one, three] =
        [1, 3].map(|threads| towers(&sandbox, &format!("demo-save --game demo --runs 70 --threads {threads}")));
    assert_eq!(one, three);
    assert_eq!(Vec::from_iter(one.iter().map(|tower| &tower["id"])), ["serp", "moon", "drag", "chaos", "zendik"]);
    sandbox.refuses("campaign demo --laws door", &["replaces the game's whole blow"]);
}

#[test]
fn the_report_opens_with_it() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "report demo -o page.html");
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    assert!(page.split("<h2>").nth(1).unwrap().starts_with("The whole game"));
    for finding in each(&sandbox.json("campaign demo")["findings"]) {
        assert!(page.contains(&finding.as_str().unwrap().replace('\'', "&#39;")), "{finding}");
    }
}

#[test]
fn hit_points_that_resting_undoes_get_a_note() {
    let sandbox = Sandbox::new();
    let notes = |fields: &str| sandbox.expect(0, &format!("campaign demo --party 0:{fields} --runs 1")).stderr;
    assert!(notes("hp=5").contains("set `max_hp`"));
    assert_eq!(notes("hp=5,max_hp=5"), "");
}
