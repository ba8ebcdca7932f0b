//! The figures of `docs/findings.md`. Each section's commands are run, and what they give must stand in its text.

use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::support::project;

/// A section's text on one line, and the JSON of each of its commands on SPS 439.
struct Section {
    text: String,
    results: Vec<Value>,
}

impl Section {
    fn run(heading: &str) -> Self {
        let page = std::fs::read_to_string(project("docs/findings.md")).unwrap();
        let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
        let sandbox = Sandbox::new();
        sandbox.write("BLOODWYCH", crate::reference("binaries/BLOODWYCH439"));
        let commands = section.lines().filter_map(|line| line.strip_prefix("wych "));
        Self { text: section.replace('\n', " "), results: commands.map(|command| sandbox.json(command)).collect() }
    }

    #[track_caller]
    fn says(&self, words: &str) {
        assert!(self.text.contains(words), "findings.md does not say `{words}`");
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_wiki_page_gives_the_wrong_armour() {
    let section = Section::run("The wiki page gives ten of the sixteen champions the wrong armour");
    let [survey, pair] = &section.results[..] else { panic!("the section has two commands") };
    let armours = |law: &str| -> Vec<f64> {
        survey["champions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|champion| number(&champion["laws"][law]["armour"]))
            .collect()
    };
    let real = armours("classic");
    assert_eq!(real.iter().zip(armours("wiki")).filter(|(real, page)| *real != page).count(), 10);
    assert!(real[1..].iter().all(|other| *other < real[0]), "Blodwyn has the most");

    let mean = |law: &str| number(&pair["laws"][law]["mean"]);
    let kills = |law: &str| 100.0 * number(&pair["laws"][law]["kill_within"][0]["chance"]);
    section.says(&format!("a mean of {:.2}, where the page gives {:.2},", mean("classic"), mean("wiki")));
    section.says(&format!("one blow {:.1}% of the time, not {:.1}%", kills("classic"), kills("wiki")));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_generator_is_not_a_fair_die() {
    let section = Section::run("The generator is not a fair die");
    let [own, ideal] = [0, 1].map(|command| &section.results[command]["laws"]["classic"]);
    for dice in [own, ideal] {
        section.says(&format!("{} = {:.2}.", dice["exact_mean"].as_str().unwrap(), number(&dice["mean"])));
    }
    assert_eq!(number(&own["no_damage"]), 0.0);
    section.says(&format!("deal more than {};", own["max"]));
    section.says(&format!(
        "no damage {:.1}% of the time, and up to {}.",
        100.0 * number(&ideal["no_damage"]),
        ideal["max"]
    ));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_hybrid_point_is_worth_two_classic_ones() {
    let section = Section::run("A hybrid point is worth two classic ones");
    let fit = &section.results[0]["mapping"]["fit"];
    section.says(&format!("at scale {}.", fit["scale"]));
    section.says(&format!("falls from {:.3} to {:.3}.", number(&fit["error_unscaled"]), number(&fit["error"])));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn classic_armour_fades_against_heavy_blows() {
    let section = Section::run("Classic armour fades against heavy blows");
    let rows = section.results[0].as_array().unwrap();
    assert_eq!(rows.len(), 8);
    // For each level: both laws without armour, then both with it.
    for level in rows.chunks(4) {
        let bare = number(&level[0]["mean"]);
        let [classic, hybrid] = [2, 3].map(|row| 100.0 * (1.0 - number(&level[row]["mean"]) / bare));
        section.says(&format!(
            "| Level {} monster | {bare:.2} | {classic:.0}% | {hybrid:.0}% |",
            level[0]["attacker_level"]
        ));
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_law_decides_fights() {
    let section = Section::run("The law decides fights");
    let laws = &section.results[0]["laws"];
    let [classic, wiki, hybrid, door] =
        ["classic", "wiki", "hybrid", "door"].map(|law| 100.0 * number(&laws[law]["win_rate"]));
    section.says(&format!(
        "{classic:.0}% of the time under `classic`, {wiki:.0}% under `wiki`, {hybrid:.0}% under `hybrid` and {door:.0}% under `door`"
    ));
    for law in laws.as_object().unwrap().values() {
        let half_width = (number(&law["win_interval"][1]) - number(&law["win_interval"][0])) / 2.0;
        assert!(half_width < 0.01, "each rate is good to within one point");
    }
}
