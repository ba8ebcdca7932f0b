//! Families of laws: parameters in a formula, and their fit.

use serde_json::json;

use crate::sandbox::Sandbox;

const FAMILY: &str = "--define 'mine = raw * 100 / (100 + K * armour) + k2'";
const MEMBER: &str = "--define 'mine = raw * 100 / (100 + 4 * armour) + (-1)'";

#[test]
fn a_law_with_its_parameters_given_is_the_formula_with_those_numbers() {
    let sandbox = Sandbox::new();
    let given = format!("{FAMILY} --param k=4 --param K2=-1");
    let [family, member] =
        [&given, MEMBER].map(|law| sandbox.json(&format!("compare demo monster:level=9 orla {law}")));
    assert_eq!([&family["laws"], &family["mapping"]["parameters"]], [&member["laws"], &json!({"k": 4, "k2": -1})]);

    sandbox.write("mod.toml", "[laws]\nmine = 'raw * 100 / (100 + k * armour) + k2'\n[rules]\nlaw = 'mine'\n");
    sandbox.expect(0, &format!("patch demo {given} --law mine -o family"));
    sandbox.expect(0, "patch demo mod.toml --param k=4,k2=-1 -o from-file");
    sandbox.expect(0, &format!("patch demo {MEMBER} --law mine -o member"));
    assert!(sandbox.read("family") == sandbox.read("member") && sandbox.read("from-file") == sandbox.read("member"));
    sandbox.expect(0, "verify family --cases 200");
}

#[test]
fn a_fit_recovers_the_values_that_a_family_was_built_around() {
    let sandbox = Sandbox::new();
    // This is classic's step, with its rounding, exactly where k and n have their true values.
    let rounds_up = "min(1, max(0, quality - quality / 16 * 16 - 7) + max(0, 1 - quality + quality / 16 * 16))";
    for (k, n) in [(7, 0), (12, -2), (23, 3)] {
        let law = format!("--define 'mine = raw - (armour * k / {k} + {rounds_up}) / 2 + n - ({n})'");
        let result =
            sandbox.json(&format!("campaign demo --runs 2 --laws classic,mine {law} --fit k=1..30 --fit n=-3..3"));
        let fit = &result["fit"];
        assert_eq!([&fit["best"], &fit["error"]], [&json!({"k": k, "n": n}), &json!(0.0)]);
        assert_eq!(fit["points"].as_array().unwrap().iter().filter(|point| point["error"] != 0.0).count(), 30 * 7 - 1);
        let laws = &result["towers"][5]["laws"];
        assert_eq!(laws["mine"]["taken"], laws["classic"]["taken"], "the campaign is played with the best values");
    }
}

#[test]
fn a_fit_shows_the_curve_of_its_error_and_warns_at_the_end_of_a_range() {
    let sandbox = Sandbox::new();
    let fit = |range: &str| {
        sandbox.expect(
            0,
            &format!("campaign demo --runs 1 --define 'mine = raw - armour / k' --fit k={range} --plot {range}.svg"),
        )
    };
    let run = fit("1..9");
    assert!(
        run.stdout.starts_with("mine comes closest to classic at k = 2.")
            && run.stdout.contains("The error at each value of k")
    );
    assert!(String::from_utf8(sandbox.read("1..9.svg")).unwrap().contains("k: closest to classic at 2"));
    assert!(
        !run.stderr.contains("end of its range") && fit("3..9").stderr.contains("k = 3 is at the end of its range")
    );
}

#[test]
fn the_scale_is_fitted_for_the_law_that_is_asked_for() {
    let sandbox = Sandbox::new();
    let fit = |laws: &str| {
        sandbox.json(&format!("compare demo --armour-scale fit --define 'eighth = raw - armour / 8' {laws}"))["mapping"]
            ["fit"]
            .clone()
    };
    // An eighth of four times the armour is classic's half, but for the rounding.
    for laws in ["", "--laws classic,eighth", "--laws eighth,hybrid"] {
        let fit = fit(laws);
        assert!(fit["law"] == "eighth" && (4.0..4.6).contains(&fit["scale"].as_f64().unwrap()), "{fit}");
    }
    let of_hybrid = sandbox.json("compare demo --armour-scale fit")["mapping"]["fit"].clone();
    assert!(fit("--laws hybrid,eighth") == of_hybrid && of_hybrid["law"] == "hybrid");
}

#[test]
fn a_mistake_in_a_parameter_is_named() {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[&str]); 9] = [
        ("", &["`k`", "--param"]),
        ("--param k", &["has no `=`", "k=10"]),
        ("--param k=1.5", &["not a whole number"]),
        ("--param k=1 --param k=2", &["given twice"]),
        ("--param raw=1", &["already has a meaning"]),
        ("--fit k=0..3", &["with k = 0", "divides by zero"]),
        ("--fit k=1..3 --param k=2", &["also given a value"]),
        ("--fit j=1..3 --param k=2", &["no chosen law", "`j`"]),
        ("--fit k=1..2000000000", &["more than 2500"]),
    ];
    for (arguments, words) in cases {
        sandbox.refuses(&format!("campaign demo --define 'mine = raw / k' {arguments}"), words);
    }
    assert!(sandbox.expect(0, "compare demo --param k=1").stderr.contains("no formula uses the parameter `k`"));
}
