//! A campaign's spread over the parties, its grid and its CSV.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::sandbox::Sandbox;

type Row = BTreeMap<String, String>;

fn rows(sandbox: &Sandbox, arguments: &str) -> Vec<Row> {
    let text = sandbox.expect(0, &format!("campaign {arguments} --csv")).stdout;
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// Each party's win rate in one tower under one law, in the order of the parties' names.
fn rates(rows: &[Row], tower: &str, law: &str) -> Vec<f64> {
    let mut parties = BTreeMap::<&str, [f64; 2]>::new();
    for row in rows.iter().filter(|row| row["tower"] == tower && row["law"] == law) {
        let [wins, fights] = parties.entry(&row["party"]).or_default();
        (*wins, *fights) = (*wins + number(row, "wins"), *fights + number(row, "fights"));
    }
    parties.values().map(|[wins, fights]| wins / fights).collect()
}

/// Of 21 values, the second, the eleventh and the twentieth are the three percentiles.
fn assert_spread(spread: &Value, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    for (key, place) in [("low", 1), ("median", 10), ("high", 19)] {
        assert!((spread[key].as_f64().unwrap() - values[place]).abs() < 1e-9, "{spread} of {values:?}");
    }
}

#[test]
fn the_spread_and_the_sentences_follow_from_the_parties_rows() {
    let sandbox = Sandbox::new();
    let arguments = "demo --laws classic,hybrid --armour-scale 9 --levels 8 --runs 30 --vary party=21";
    let (rows, result) = (rows(&sandbox, arguments), sandbox.json(&format!("campaign {arguments}")));
    let sentence = result["findings"][1].as_str().unwrap();
    let (claims, _) = sentence.split_once(", and the gap is widest").unwrap();
    let mut kinds = BTreeSet::new();
    for tower in result["towers"].as_array().unwrap() {
        let [classic, hybrid] = ["classic", "hybrid"].map(|law| rates(&rows, tower["id"].as_str().unwrap(), law));
        let mut differences = Vec::from_iter(hybrid.iter().zip(&classic).map(|(hybrid, classic)| hybrid - classic));
        assert_spread(&tower["laws"]["classic"]["spread"], classic);
        assert_spread(&tower["laws"]["hybrid"]["difference"], differences.clone());
        differences.sort_by(f64::total_cmp);
        let holds = differences[1] >= 0.01 || differences[19] <= -0.01;
        assert_eq!(claims.contains(tower["name"].as_str().unwrap()), holds, "{sentence}");
        kinds.insert(holds);
    }
    assert_eq!(kinds.len(), 2, "the demo has towers of both kinds");
    let few = sandbox.json("campaign demo --runs 5 --vary party=3")["findings"].to_string();
    assert!(few.contains("With only 3 parties, no difference can be said to hold"), "{few}");
    let few = sandbox.json("campaign demo --runs 9")["findings"].to_string();
    assert!(
        few.contains("With only 9 fights against each group, no difference") && !few.contains("matters most"),
        "{few}"
    );
}

#[test]
fn all_parties_play_and_the_quick_start_among_them_fares_as_it_does_alone() {
    let sandbox = Sandbox::new();
    let all = rows(&sandbox, "demo --laws classic --runs 1 --vary party=all");
    assert_eq!(BTreeSet::from_iter(all.iter().map(|row| BTreeSet::from_iter(row["party"].split(" + ")))).len(), 1820);
    let alone = rows(&sandbox, "demo --laws classic --runs 1");
    let members = |row: &Row| BTreeSet::from_iter(row["party"].split(" + ").map(str::to_owned));
    let among_all = Vec::from_iter(all.iter().filter(|row| members(row) == members(&alone[0])));
    assert_eq!((among_all, all.len()), (Vec::from_iter(&alone), 1820 * alone.len()));
}

#[test]
fn each_point_of_a_grid_is_the_campaign_with_its_values_on_any_threads() {
    let sandbox = Sandbox::new();
    let law = "demo --runs 260 --define 'share = raw * 100 / (100 + k * armour)' --laws hybrid,share";
    let axes = "--vary k=2,9 --vary armour_scale=0.5..1:0.5 --vary level=-1..0";
    let [grid, again] = [1, 3].map(|threads| rows(&sandbox, &format!("{law} {axes} --threads {threads}")));
    assert_eq!(grid, again);
    let one = rows(&sandbox, &format!("{law} --param k=9 --armour-scale 0.5"));
    let is_that_point = |row: &&Row| [&row["k"], &row["armour_scale"], &row["level"]] == ["9", "0.5", "0"];
    assert_eq!((Vec::from_iter(grid.iter().filter(is_that_point)), grid.len()), (Vec::from_iter(&one), 8 * one.len()));
    assert!(one.iter().all(|row| number(row, "fights") % 260.0 == 0.0));

    let mean_level = |level: &str| {
        grid.iter().filter(|row| row["level"] == level).map(|row| number(row, "party_level")).sum::<f64>()
    };
    assert_eq!(mean_level("0") - mean_level("-1"), grid.len() as f64 / 2.0);
}

#[test]
fn a_spell_is_worn_at_the_mean_power_of_its_casts() {
    let sandbox = Sandbox::new();
    let worn = |spell: &str| {
        let result =
            sandbox.json(&format!("campaign demo --party orla pellam --levels 9 --runs 1 --vary spell={spell}"));
        let fighters =
            result["stages"][0]["party"].as_array().unwrap().iter().map(|member| member["fighter"].as_str().unwrap());
        Vec::from_iter(fighters.map(|fighter| {
            let value = fighter.split(',').find_map(|field| field.strip_prefix("worn_spell="));
            (fighter.to_owned(), value.map_or(0, |value| value.parse::<u32>().unwrap()))
        }))
    };
    let [(_, orla), (pellam, antimage)] = &worn("antimage")[..] else { panic!("there are two members") };
    assert_eq!([*orla, antimage % 8], [0, 6], "only the Wizard wears it");
    assert!(worn("warpower").iter().all(|(_, spell)| spell % 8 == 2));

    // Every 13th state of the die gives the mean to within half a point.
    let cast = |die: u32| {
        let fight = sandbox
            .json(&format!("fight demo --party {pellam},spell_to_cast=antimage --foe monster --die {die} --ticks 1"));
        let log = fight["log"].to_string();
        let (_, power) = log.split_once("at power ").unwrap();
        // A spell is worn at half the power of its cast.
        (power.split(|mark: char| !mark.is_ascii_digit()).next().unwrap().parse::<f64>().unwrap() / 2.0).floor()
    };
    let mean = (0..1296).step_by(13).map(cast).sum::<f64>() / 100.0;
    assert!((mean - f64::from(antimage / 8)).abs() < 1.0, "{mean} and {antimage}");
}

#[test]
fn a_bad_grid_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[&str]); 13] = [
        ("--vary party", &["has no values", "AXIS=VALUES"]),
        ("--vary party=1821", &["1 to 1820", "`all`"]),
        ("--vary party=2 --vary party=3", &["given twice"]),
        ("--vary spell=antimag", &["antimage"]),
        ("--vary level=2..-2", &["runs backwards"]),
        ("--vary levl=1", &["levl", "level"]),
        ("--vary armour_scale=0..1:0", &["never reaches its end"]),
        ("--vary armour_scale=0..1000:0.000001", &["at most 1000 points"]),
        ("--vary level=-50..50 --vary armour_scale=1..20", &["at most 1000 points"]),
        ("--armour-scale fit --vary armour_scale=1,2", &["cannot both fit"]),
        ("--vary armour_scale=0.25..1", &["pass over the end", "give a step"]),
        ("--define 'a = raw / k' --vary k=1,0", &["with k = 0", "divides by zero"]),
        ("--define 'a = raw / wins' --param wins=2 --csv", &["`wins`", "another column"]),
    ];
    for (arguments, words) in cases {
        sandbox.refuses(&format!("campaign demo {arguments}"), words);
    }
}

#[test]
fn a_lists_csv_has_the_values_of_its_json() {
    let sandbox = Sandbox::new();
    let read = |arguments: &str| -> Vec<Row> {
        let text = sandbox.expect(0, &format!("show {arguments} --csv")).stdout;
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    };
    let as_cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(Value::to_string)).join(" "),
        _ => value.to_string(),
    };
    for list in ["weapons", "monsters", "items --tower serp", "switches", "towers", "objects"] {
        let json = sandbox.json(&format!("show demo {list}"));
        let expected = json.as_array().unwrap().iter().map(|row| {
            Row::from_iter(row.as_object().unwrap().iter().map(|(key, value)| (key.clone(), as_cell(value))))
        });
        assert_eq!(read(&format!("demo {list}")), Vec::from_iter(expected), "{list}");
    }
    let champions = read("demo");
    assert_eq!(
        (champions.len(), &*champions[0]["left_name"], &read("demo orla")[..]),
        (16, "BROAD BLADE", &champions[..1])
    );
    assert_eq!(
        Vec::from_iter(read("demo-save party").iter().map(|row| row["alive"] == "true")),
        [true, true, true, false]
    );
    sandbox.refuses("show demo map --csv", &["--csv", "does not apply"]);
    sandbox.refuses("show demo --hex --csv", &["leave out --hex"]);
}
