//! A user's formula goes wherever a law does.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const HYBRID: &str = "--define 'mine = raw - max(armour, raw * armour / (armour + 10))'";
const AMBUSH: &str = "fixtures/skirmish/ambush.toml";

#[test]
fn the_formula_of_hybrid_has_its_weights() {
    let sandbox = Sandbox::new();
    for flags in ["", "--dice ideal", "--armour-scale 0.37 --backstab", "--armour-scale fit", "--armour-scale 1000"] {
        for attacker in ["monster:level=9", "quill:level=200"] {
            let survey = sandbox.json(&format!("compare demo --attacker {attacker} {HYBRID} {flags}"));
            for champion in survey["champions"].as_array().unwrap() {
                assert_eq!(champion["laws"]["mine"]["weights"], champion["laws"]["hybrid"]["weights"], "{flags}");
            }
        }
    }
}

#[test]
fn it_sweeps_plots_reports_and_fights_as_hybrid_does() {
    let sandbox = Sandbox::new();
    let sweep = |law| {
        let axes = "--vary attacker.level=all --vary body=all";
        sandbox.expect(0, &format!("sweep demo monster orla {axes} {HYBRID} --laws {law}")).stdout
    };
    assert_eq!(sweep("mine").replace("mine", "hybrid"), sweep("hybrid"));
    let runs = sandbox.json(&format!("skirmish demo {AMBUSH} --runs 300 {HYBRID} --law mine,hybrid,classic"));
    assert!(runs["laws"]["mine"] == runs["laws"]["hybrid"] && runs["laws"]["mine"] != runs["laws"]["classic"]);

    let formula = "raw - max(armour, raw * armour / (armour + 10))";
    assert_eq!(runs["mapping"]["formulas"], json!({"mine": formula}));
    let pictures = [
        "compare demo orla monster --plot out",
        "compare demo orla monster --plot-kind armour --plot out",
        "sweep demo monster orla --vary attacker.level=1..3 --vary body=all --plot out",
        "report demo -o out",
    ];
    for command in pictures {
        sandbox.expect(0, &format!("{command} {HYBRID}"));
        assert!(String::from_utf8(sandbox.read("out")).unwrap().contains(&format!("mine = {formula}")), "{command}");
    }
}

#[test]
fn arithmetic_is_signed_and_rounds_down() {
    let sandbox = Sandbox::new();
    let cases = [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("20 - 5 - 3", 12),
        ("100 / 7 / 2", 7),
        ("10 + -7 / 2", 6),
        ("10 + 7 / -2", 6),
        ("-7 / -2", 3),
        ("3 - 5", 0),
        ("MIN(9, 0x10, $0A) + Max(1, 2, 3)", 12),
        ("46340 * 46340 / 1000000", 2147),
        ("armour", 9),
    ];
    for (formula, left) in cases {
        // So weak a blow always has the worst quality, which multiplies by 1.
        let compared = sandbox.json(&format!("compare demo monster:level=0 orla:level=9 --define 'a = {formula}'"));
        assert_eq!(compared["laws"]["a"]["max"], left, "{formula}");
    }
}

#[test]
fn a_mistake_is_shown_at_its_column() {
    let sandbox = Sandbox::new();
    let deep = format!("{}1{}", "(".repeat(17), ")".repeat(17));
    let long = "1+".repeat(100) + "1";
    let mistakes = [
        ("raw - armor", 7, "did you mean `armour`"),
        ("raw - level", 7, "unknown name `level`"),
        ("raw * 0.5", 7, "not a whole number"),
        ("raw * (1 + armour", 7, "never closed"),
        ("raw + 1)", 8, "has no matching `(`"),
        ("raw armour", 5, "expected an operator"),
        ("raw × 2", 5, "expected an operator"),
        ("raw +", 6, "expected a value"),
        (" ", 2, "expected a value"),
        ("raw / (raw - raw + 1) + armour + quality", 1, "takes too long to check"),
        ("1 + min(raw)", 5, "two or more"),
        ("min(raw, )", 10, "expected a value"),
        ("2147483648", 1, "too large"),
        (&deep, 17, "the limit is 16"),
        (&long, 201, "200 characters"),
        ("1 + raw / (armour - 77)", 5, "divides by zero at raw = 0, armour = 77"),
        ("9 / (raw + 1000 * armour + 1000000 * quality - 64255852)", 1, "raw = 852, armour = 255, quality = 64"),
        ("raw * raw", 1, "gives 16384, which is too large, at raw = 128"),
        ("min(1, raw * 3000000)", 8, "evaluates to 2148000000, which is too large, at raw = 716"),
    ];
    for (formula, column, cause) in mistakes {
        sandbox
            .refuses(&format!("compare demo --define 'a={formula}'"), &[&format!("--define:1:{}:", column + 2), cause]);
        sandbox.write("rules.toml", format!("[laws]\na = \"{formula}\"\n"));
        sandbox.refuses("compare demo --rules rules.toml", &[&format!("rules.toml:2:{}:", column + 5), cause]);
    }
}

#[test]
fn the_trial_goes_by_the_scale_and_by_a_missiles_dice() {
    let sandbox = Sandbox::new();
    let odd = "compare demo --define 'a = raw / (armour - 1)'";
    sandbox.refuses(odd, &["armour = 1"]);
    sandbox.expect(0, &format!("{odd} --armour-scale 2"));

    let scenario =
        "member = [{ fighter = 0, rate = 5, missile = '255d16' }]\ngroup = [{ level = 1, distance = 50, rate = 5 }]";
    sandbox.write("bows.toml", scenario).expect(0, "compare demo --define 'a = raw * 5'");
    sandbox.refuses("skirmish demo bows.toml --define 'a = raw * 5'", &["too large, at raw = 3277"]);
    sandbox.expect(0, "patch demo --define 'a = raw * 5' --law a --fix low-byte-of-damage -o mod");
    sandbox.refuses("skirmish mod bows.toml --law own", &["too large, at raw = 3277"]);
    assert!(sandbox.expect(0, "skirmish mod bows.toml --runs 1").stderr.contains("`own` is left out"));

    // Bounds clear nothing here, so every raw damage is tried with every armour, and that is within the limit.
    sandbox.expect(0, "skirmish demo bows.toml --define 'a = armour / (raw - raw + 1)'");
}

#[test]
fn a_likely_slip_gets_a_warning() {
    let sandbox = Sandbox::new();
    let warnings = |arguments: &str| sandbox.expect(0, arguments).stderr;
    for formula in ["raw * (3 / 4)", "raw * (1 - armour / 100)", "100 / (100 + armour) * raw"] {
        assert!(warnings(&format!("compare demo --define 'a = {formula}'")).contains("divide last"), "{formula}");
    }
    assert!(warnings("patch demo --define a=raw*(3/4) --law a --dry-run").contains("`(3/4)` is rounded down"));
    assert_eq!(warnings("compare demo --define 'a = raw * 3 / 4 - armour / 100 + 2 * (armour / 3)'"), "");
    assert!(
        warnings("compare demo --define a=raw --armour-scale fit")
            .contains("fitted for a, and may not suit the law hybrid")
    );
}

#[test]
fn names_are_words_that_mean_one_law() {
    let sandbox = Sandbox::new();
    sandbox.refuses("compare demo --define raw", &["has no name"]);
    sandbox.refuses("compare demo --define '2x = raw'", &["is not a valid name for a law"]);
    for name in wych::law::LAWS.iter().map(|law| &*law.name).chain(["Own", "all"]) {
        sandbox.refuses(&format!("compare demo --define '{name} = raw'"), &["built-in name"]);
    }
    sandbox.refuses("compare demo --define a=raw --define A=1", &["already defined, as `raw`"]);
    sandbox.refuses("compare demo --define a-b=raw --define ab=raw", &["already defined"]);
    sandbox.refuses("compare demo --define soft=raw --laws sofft", &["did you mean `soft`"]);
    assert!(
        sandbox.expect(0, "compare demo --define a=raw --laws classic").stderr.contains("not among the chosen laws")
    );
}

#[test]
fn a_saved_fight_carries_its_law() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", "[laws]\nsoft = 'raw - armour / 3'\nother = 'raw'");
    let fight = format!("skirmish demo {AMBUSH}");
    let whole = sandbox.json(&format!("{fight} --rules rules.toml --law soft"));
    let first = sandbox.json(&format!("{fight} --rules rules.toml --law soft --stop-after 2 --save fight.json"));
    let rest = sandbox.json(&format!("{fight} --resume fight.json"));
    let events = |part: &Value| part["events"].as_array().unwrap().clone();
    assert!(!events(&rest).is_empty());
    assert_eq!([events(&first), events(&rest)].concat(), events(&whole));
    sandbox.expect(0, &format!("{fight} --resume fight.json --rules rules.toml"));
    sandbox.refuses(&format!("{fight} --resume fight.json --define soft=raw"), &["already defined"]);
}
