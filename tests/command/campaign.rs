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

fn stages(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    each(&sandbox.json(&format!("campaign {arguments}"))["stages"]).cloned().collect()
}

fn worn(stage: &Value) -> Vec<&str> {
    let pieces = each(&stage["party"]).flat_map(|member| member["outfit"].as_object().unwrap().values());
    pieces.filter_map(Value::as_str).collect()
}

#[test]
fn damage_is_the_mean_of_what_compare_gives_for_each_pair() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set 'monsters where tower=moon: form=32,type=0' -o busy");
    let result = sandbox.json("campaign busy --runs 1");
    let mean =
        |pair: String| number(&sandbox.json(&format!("compare demo {pair} --laws hybrid"))["laws"]["hybrid"]["mean"]);
    let mut dealt = Vec::new();
    let mut taken = Vec::new();
    // The Moon Tower has two stages.
    for stage in each(&result["stages"]).filter(|stage| stage["tower"] == "moon") {
        for level in each(&stage["laws"]["hybrid"]["groups"]).flat_map(|group| each(&group["levels"])) {
            for (member, fighter) in each(&stage["party"]).zip(each(&stage["laws"]["hybrid"]["fighters"])) {
                let fighter = fighter.as_str().unwrap();
                if member["in_front"] == true {
                    dealt.push(mean(format!("{fighter} monster:level={level}")));
                    taken.push(mean(format!("monster:level={level} {fighter}")));
                } else if fighter.contains("left=92") {
                    dealt.push(mean(format!("{fighter} monster:level={level} --shoot")));
                }
            }
        }
    }
    assert_eq!([dealt.len(), taken.len()], [9, 6]);
    for (key, means) in [("dealt", dealt), ("taken", taken)] {
        let expected = means.iter().sum::<f64>() / means.len() as f64;
        assert!((number(&result["towers"][2]["laws"]["hybrid"][key]) - expected).abs() < 1e-9, "{key}");
    }
}

#[test]
fn a_groups_win_rate_is_that_of_the_same_fight() {
    let sandbox = Sandbox::new();
    let stages = stages(&sandbox, "demo --runs 4000 --laws classic --vary party=1");
    let is_open = |group: &&Value| (0.05..0.95).contains(&number(&group["win_rate"])) && group["slots"][1].is_null();
    let mut open =
        stages.iter().filter_map(|stage| Some((stage, each(&stage["laws"]["classic"]["groups"]).find(is_open)?)));
    let (stage, group) = open.next().unwrap();
    let party = Vec::from_iter(each(&stage["party"]).map(|member| member["fighter"].as_str().unwrap())).join(" ");
    let foe = format!("monster:tower={},slot={}", stage["tower"].as_str().unwrap(), group["slots"][0]);
    let fight = sandbox.json(&format!("fight demo --party {party} --foe {foe} --runs 4000"));
    assert!((number(&group["win_rate"]) - number(&fight["laws"]["classic"]["win_rate"])).abs() < 0.03, "{group}");
}

#[test]
fn the_stages_are_those_of_the_route_and_a_tower_sums_them_up() {
    let sandbox = Sandbox::new();
    for (copy, start) in [("demo", "--start quick"), ("demo-save", "")] {
        let (result, route) =
            (sandbox.json(&format!("campaign {copy} --runs 7")), sandbox.json(&format!("route {copy} {start}")));
        assert_eq!(result["follows_route"], true);
        for stage in each(&result["stages"]) {
            let of_route = &route["stages"][number(&stage["stage"]) as usize];
            let mut slots = each(&stage["laws"]["classic"]["groups"]).flat_map(|group| each(&group["slots"]));
            assert!(
                stage["tower"] == of_route["tower"]
                    && slots.all(|slot| each(&of_route["monsters"]).any(|met| met == slot))
            );
        }
        for tower in each(&result["towers"]) {
            let own = Vec::from_iter(each(&result["stages"]).filter(|stage| stage["tower"] == tower["id"]));
            let groups = Vec::from_iter(own.iter().flat_map(|stage| each(&stage["laws"]["hybrid"]["groups"])));
            let mean = groups.iter().map(|group| number(&group["win_rate"])).sum::<f64>() / groups.len() as f64;
            assert!((number(&tower["laws"]["hybrid"]["win_rate"]) - mean).abs() < 1e-9);
            assert_eq!(tower["party"][0]["fighter"], own[0]["party"][0]["fighter"]);
        }
    }
}

#[test]
fn every_piece_has_been_reached_and_is_worn_once_and_legally() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "patch demo --set 0:left=0,body=0,shield=0,gloves=0 --set 1:left=0,body=0,shield=0,gloves=0 -o bare",
    );
    let route = sandbox.json("route bare --start quick");
    let stages = stages(&sandbox, "bare --runs 1 --party orla pellam");
    for stage in &stages {
        let reached = each(&route["stages"]).take(number(&stage["stage"]) as usize + 1);
        let mut found = HashMap::<&str, f64>::new();
        for object in reached.flat_map(|stage| each(&stage["objects"])) {
            *found.entry(object["name"].as_str().unwrap()).or_default() += number(&object["count"]);
        }
        let worn = worn(stage);
        for piece in &worn {
            assert!(
                worn.iter().filter(|other| *other == piece).count() as f64 <= found[piece],
                "{piece} in {}",
                stage["stage"]
            );
        }
        for member in each(&stage["party"]) {
            sandbox.expect(0, &format!("check bare --set {}", member["fighter"].as_str().unwrap()));
        }
    }
    assert!(worn(&stages[0]).contains(&"RING MAIL"), "what lies in a stage is worn in that stage");
}

#[test]
fn a_monsters_drop_is_worn_from_the_next_stage_with_its_gloves() {
    let sandbox = Sandbox::new();
    // Zendik's form drops the Ace, which the demo calls STORM BLADE.
    sandbox.expect(0, "patch demo --set monster:tower=moon,slot=0,form=64 --set 0:pocket_8=0x2B -o early");
    let stages = stages(&sandbox, "early --runs 1 --laws classic");
    let meets_him = |stage: &Value| {
        stage["tower"] == "moon"
            && each(&stage["laws"]["classic"]["groups"]).any(|group| each(&group["slots"]).any(|slot| slot == 0))
    };
    let met = stages.iter().position(meets_him).unwrap();
    assert!(stages[..=met].iter().all(|stage| !worn(stage).contains(&"STORM BLADE")));
    let holder = each(&stages[met + 1]["party"]).find(|member| member["outfit"]["left"] == "STORM BLADE").unwrap();
    assert!(holder["outfit"]["gloves"] == "STORM GLOVES" && holder["in_front"] == true);
}

#[test]
fn a_weapon_that_deals_a_little_more_and_defends_far_worse_is_left() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set 0x30:range=9,fixed=2,attack=5,defence=0 --set 0x33:range=8,fixed=1,attack=5,defence=60 -o two");
    let stage = &stages(&sandbox, "two --runs 1 --party orla:level=1,pocket_1=0x30")[0];
    assert_eq!(stage["party"][0]["outfit"]["left"], "BROAD BLADE");
}

#[test]
fn each_law_chooses_its_own_outfits() {
    let sandbox = Sandbox::new();
    // Under this law every blow that lands deals the same, so only attack and defence count.
    sandbox.expect(0, "patch demo --set 0x30:range=60,fixed=60,attack=0,defence=0 -o heavy");
    let stage = &stages(&sandbox, "heavy --runs 1 --party orla:level=1,pocket_1=0x30 --define flat=3")[0];
    let holds_it = |law: &str| stage["laws"][law]["fighters"][0].as_str().unwrap().contains("left=48");
    assert!(holds_it("classic") && !holds_it("flat") && stage["party"][0]["outfit"]["left"] == "DIRK");
}

#[test]
fn a_copy_without_a_route_is_played_floor_by_floor() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set 'items where object=0x50: object=1' --force -o locked");
    let result = sandbox.json("campaign locked --runs 1");
    assert_eq!(result["follows_route"], false);
    assert!(
        result["findings"].to_string().contains("locked is played floor by floor, because no route reaches its end")
    );
    let rows = sandbox.expect(0, "campaign locked --runs 1 --csv --plot locked.svg");
    assert!(
        rows.stderr.contains("floor by floor")
            && String::from_utf8(sandbox.read("locked.svg")).unwrap().contains("floor by floor")
    );
    let monsters = |result: &Value| Vec::from_iter(each(&result["towers"]).map(|tower| tower["monsters"].clone()));
    assert_eq!(monsters(&result), monsters(&sandbox.json("campaign demo --runs 1")));
}

#[test]
fn the_text_leads_with_the_answer_and_the_plot_has_bands_and_a_title() {
    let sandbox = Sandbox::new();
    let text = sandbox.expect(0, "campaign demo --runs 10 --plot plain.svg").stdout;
    assert!(text.starts_with("Under classic, the party wins") && text.lines().count() < 30, "{text}");
    assert!(!text.contains("wiki") && !text.contains("Assumptions") && !text.contains("gloves"));
    sandbox.expect(0, "campaign demo --runs 10 --laws wiki --title 'A <b> & c' --plot named.svg");
    let [plain, named] = ["plain.svg", "named.svg"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    assert!(!plain.contains("wiki") && plain.contains("Zendik") && plain.matches("opacity=\"0.18\"").count() == 2);
    assert!(named.contains("wiki") && named.contains("A &lt;b&gt; &amp; c") && !named.contains("<b>"));
    sandbox.refuses("campaign demo --title words", &["--title", "--plot"]);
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
fn it_names_the_monsters_that_cannot_be_hurt() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("campaign demo --laws classic,hybrid --armour-scale 3");
    let cannot_hurt = |law: &str| &result["towers"][5]["laws"][law]["cannot_hurt"];
    assert_eq!([cannot_hurt("classic"), cannot_hurt("hybrid")], [&json!([]), &json!([0])]);
    let findings = result["findings"].to_string();
    assert!(findings.contains("Under hybrid, some fights end with no winner"), "{findings}");
    assert!(findings.contains("1 of 1 in Zendik's Tower (level 18)"), "{findings}");
}

#[test]
fn a_mod_stands_beside_its_stock_game() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monsters:tower=serp,level+=19 --set '0:rename=Brenna Ironhand' -o harder");
    let both = sandbox.json("campaign harder --against demo --party brenna quill --plot both.svg");
    assert_eq!(both["against"]["towers"], json!(towers(&sandbox, "demo --party orla quill")));
    assert_eq!(both["towers"][0]["laws"], both["against"]["towers"][0]["laws"]);
    assert!(
        both["findings"].to_string().contains("Under classic, harder is harder than demo in the Serpent Tower"),
        "{}",
        both["findings"]
    );
    assert!(String::from_utf8(sandbox.read("both.svg")).unwrap().contains("Dashed: demo"));
}

#[test]
fn a_mod_of_the_rules_shows_on_either_side_and_a_save_is_played_with_both_games() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --law hybrid --armour-scale 3 -o harder");
    let figures = |law: &Value| ["exact_dealt", "exact_taken", "groups", "spread"].map(|key| law[key].clone());
    let own = |towers: &Value| Vec::from_iter(each(towers).map(|tower| figures(&tower["laws"]["own"])));
    for copy in ["demo", "demo-save"] {
        let stock = sandbox.json(&format!("campaign {copy} --laws classic,hybrid --armour-scale 3 --runs 5"));
        let under = |law: &str| Vec::from_iter(each(&stock["towers"]).map(|tower| figures(&tower["laws"][law])));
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
