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

/// The six towers' figures at one point of a campaign's grid.
fn at_point<'a>(result: &'a Value, spell: &str, scale: f64, level: i64) -> &'a [Value] {
    let is_it = |point: &&Value| point["spell"] == spell && point["armour_scale"] == scale && point["level"] == level;
    result["grid"].as_array().unwrap().iter().find(is_it).unwrap()["towers"].as_array().unwrap()
}

/// A table's row with a cell for each tower: the 5th to the 95th percentile of a law's `spread` or `difference`.
fn row(title: &str, towers: &[Value], law: &str, figure: &str) -> String {
    let cell = |tower: &Value| {
        let [low, high] = ["low", "high"].map(|end| (100.0 * number(&tower["laws"][law][figure][end])).round() as i64);
        let signed = |points: i64| if points == 0 { "0".to_owned() } else { format!("{points:+}").replace('-', "−") };
        let change = &tower["laws"][law][figure];
        let bold = if number(&change["low"]) >= 0.01 || number(&change["high"]) <= -0.01 { "**" } else { "" };
        if figure == "spread" {
            format!("{low}–{high}%")
        } else {
            format!("{bold}{} to {}{bold}", signed(low), signed(high))
        }
    };
    format!("| {title} | {} |", Vec::from_iter(towers.iter().map(cell)).join(" | "))
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_hybrid_law_makes_the_last_tower_easier() {
    let section = Section::run("The hybrid law makes the last tower easier");
    let result = &section.results[0];
    for (title, spell) in
        [("No spell", "none"), ("Armour", "armour"), ("Warpower", "warpower"), ("Antimage", "antimage")]
    {
        let towers = at_point(result, spell, 1.0, 0);
        section.says(&row(title, towers, "hybrid", "difference"));
        assert!(number(&towers[5]["laws"]["hybrid"]["difference"]["low"]) > 0.05, "{spell}");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_party_matters_more_than_the_law() {
    let section = Section::run("The choice of champions matters less under the hybrid law");
    for (title, law, spell) in [
        ("`classic`", "classic", "none"),
        ("`hybrid`", "hybrid", "none"),
        ("`classic`, with Antimage", "classic", "antimage"),
        ("`hybrid`, with Antimage", "hybrid", "antimage"),
    ] {
        section.says(&row(title, at_point(&section.results[0], spell, 1.0, 0), law, "spread"));
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_answer_turns_on_the_armour_scale() {
    let section = Section::run("Whether the hybrid law is easier at all depends on the armour scale");
    let [grid, fit] = &section.results[..] else { panic!("the section has two commands") };
    for scale in [0.25, 0.5, 1.0] {
        section.says(&row(&format!("Scale {scale}"), at_point(grid, "none", scale, 0), "hybrid", "difference"));
        for spell in ["none", "armour", "warpower", "antimage"].into_iter().filter(|_| scale < 1.0) {
            let chaos = &at_point(grid, spell, scale, 0)[4];
            assert!(number(&chaos["laws"]["hybrid"]["difference"]["high"]) <= -0.01, "{spell} at scale {scale}");
        }
    }
    let fit = &fit["mapping"]["fit"];
    section.says(&format!(
        "at scale {}, where the error falls from {:.1} to {:.1}",
        fit["scale"],
        number(&fit["error_unscaled"]),
        number(&fit["error"])
    ));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_party_that_is_behind_gains_most() {
    let section = Section::run("A party that is behind in levels gains most");
    for (title, level) in [("Two levels lower", -2), ("Two levels higher", 2)] {
        section.says(&row(title, at_point(&section.results[0], "none", 1.0, level), "hybrid", "difference"));
    }
}
