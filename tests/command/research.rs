//! `sweep`, `report` and `skirmish`.

use serde_json::Value;

use crate::sandbox::Sandbox;

const AMBUSH: &str = "skirmish demo fixtures/skirmish/ambush.toml";

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let sandbox = Sandbox::new();
    let sweep = "sweep demo monster 0 --vary defender=all --vary body=all --vary a.level=all --laws classic";
    for command in [
        sweep,
        &format!("{sweep} --json"),
        &format!("{AMBUSH} --runs 3000 --law all"),
        "verify demo --cases 9000 --json",
    ] {
        let [one, several] = [1, 5].map(|threads| sandbox.expect(0, &format!("{command} --threads {threads}")).stdout);
        assert!(one == several, "{command}");
    }
}

#[test]
fn a_sweeps_rows_are_what_compare_gives() {
    let sandbox = Sandbox::new();
    let mapping = "--dice ideal --armour-scale 0.4 --guard";
    let sweep = format!("sweep demo 0 monster --vary attacker=quill,gudrun --vary defender.level=0..8:4 {mapping}");
    sandbox.expect(0, &format!("{sweep} -o rows.csv"));
    let rows = sandbox.json(&sweep);
    let sheet = sandbox.read("rows.csv");
    let sheet: Vec<csv::StringRecord> = csv::Reader::from_reader(&sheet[..]).records().map(Result::unwrap).collect();
    assert_eq!([rows.as_array().unwrap().len(), sheet.len()], [2 * 3 * 4; 2]);
    for (row, record) in rows.as_array().unwrap().iter().zip(sheet) {
        let compared = sandbox.json(&format!(
            "compare demo {} monster:level={} {mapping} --blows 1",
            row["attacker"], row["defender_level"]
        ));
        for key in ["armour", "mean", "sd", "no_damage", "min", "max"] {
            assert_eq!(
                row[key].as_f64(),
                compared["laws"][row["law"].as_str().unwrap()][key].as_f64(),
                "{key} of {row}"
            );
        }
        let cell = |text: &str| text.parse().unwrap_or_else(|_| Value::from(text));
        let values: Vec<Value> = row.as_object().unwrap().values().cloned().collect();
        assert_eq!(values, record.iter().map(cell).collect::<Vec<_>>());
    }
}

#[test]
fn the_reports_commands_remake_its_figures() {
    let sandbox = Sandbox::new();
    sandbox
        .expect(0, "report demo -o page.html --armour-scale fit --dice ideal --rules fixtures/rules/damage-types.toml");
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    let blocks = page.split("<pre>").skip(1).map(|rest| rest.split_once("</pre>").unwrap().0);
    for command in blocks.flat_map(str::lines) {
        sandbox.expect(0, command.strip_prefix("wych ").unwrap());
    }
    for plot in ["blow.svg", "armour.svg", "heat.svg"] {
        assert!(page.contains(str::from_utf8(&sandbox.read(plot)).unwrap()), "{plot}");
    }
}

#[test]
fn a_fight_that_is_stopped_and_resumed_is_the_same_fight() {
    let sandbox = Sandbox::new();
    let flags = "--seed 9 --law hybrid --dice ideal --armour-scale 0.5";
    let whole = sandbox.json(&format!("{AMBUSH} {flags}"));
    let parts = [
        sandbox.json(&format!("{AMBUSH} {flags} --stop-after 2 --save fight.json")),
        sandbox.json(&format!("{AMBUSH} --resume fight.json --stop-after 4 --save fight.json")),
        sandbox.json(&format!("{AMBUSH} --resume fight.json")),
    ];
    let events: Value = parts.iter().flat_map(|part| part["events"].as_array().unwrap().clone()).collect();
    assert_eq!(
        (&events, &parts[2]["outcome"], &parts[0]["outcome"]["result"]),
        (&whole["events"], &whole["outcome"], &"stopped".into())
    );
    sandbox.refuses(&format!("{AMBUSH} --resume fight.json --law door"), &["saved with another law"]);
}

#[test]
fn a_refused_round_names_each_member_the_code_and_the_reason() {
    let sandbox = Sandbox::new();
    let scenario = String::from_utf8(sandbox.read("fixtures/skirmish/ambush.toml")).unwrap();
    sandbox.write("far.toml", scenario.replace("distance = 25", "distance = 45"));
    for flags in ["", "--preview", "--runs 10"] {
        let text = sandbox.expect(1, &format!("skirmish demo far.toml {flags}")).stdout;
        assert!(
            text.contains("A ORLA: combat.attack.out_of_reach: the group is 25 feet away")
                && text.contains("C QUILL: combat.attack.out_of_reach"),
            "{text}"
        );
    }
}

#[test]
fn the_table_of_kill_chances_starts_at_the_first_blow_and_ends_at_certainty() {
    let sandbox = Sandbox::new();
    let blows = |fighters: &str| {
        let text = sandbox.expect(0, &format!("compare demo {fighters} --laws classic")).stdout;
        let heading = text.lines().find(|line| line.starts_with("blows ")).unwrap();
        Vec::from_iter(heading.split_whitespace().skip(1).map(|blow| blow.parse::<u32>().unwrap()))
    };
    // The least that this blow deals is 10, and the monster has 45 hit points.
    assert_eq!(blows("orla monster:level=1 --blows 12"), [1, 2, 3, 4, 5]);
    let long = blows("orla monster:level=9 --blows 100");
    assert!(long[0] == 1 && long.len() <= 12, "{long:?}");
}
