//! The laws side by side, on one pair of fighters or on every champion.

use super::{Block, Document, Table};
use crate::analysis::{Comparison, Finding, Fit, Fraction, QUANTILES, Survey, percent};
use crate::classic::ArmourRules;
use crate::classic::harm::{Effect, form};
use crate::game::Game;
use crate::law::{HYBRID, Law, Mapping, RangedAttack, RangedKind};
use crate::text::wrap;

/// A longer fraction would make the table too wide.
const LONGEST_EXACT_MEAN: usize = 24;
const WIDEST_DESCRIPTION: usize = 124;
const MOST_KILL_COLUMNS: usize = 10;

/// The chance to kill a defender.
pub struct Kills {
    pub hp: u16,
    /// For each law, the chance within 1, 2, … blows.
    pub chances: Vec<Vec<Fraction>>,
}

/// The report on one pair of fighters. `kills` holds the chances to kill, or why there are none. `distances` has one
/// entry for each of the comparison's pairs.
pub fn pair(title: &str, comparison: &Comparison, kills: Result<&Kills, &String>, distances: &[Fraction]) -> Document {
    let mut document = Document::from(format!("{title}: the exact damage of one blow."));
    document.add(comparison_table(comparison));
    for sentence in comparison.findings.iter().filter_map(auto_resolve) {
        document.add(Block::Prose(sentence));
    }
    match kills {
        Ok(kills) => add_kills(&mut document, comparison, kills),
        Err(why) => _ = document.add(Block::Prose(format!("No chance to kill is given: {why}."))),
    }
    if !distances.is_empty() {
        let rows = comparison.pairs().zip(distances).map(|((first, second), distance)| {
            [format!("{}, {}", first.name(), second.name()), percent(distance.to_f64())]
        });
        document.add("Total variation distance: the largest difference between two laws in the chance of any outcome.");
        document.add_below(Table::new(&["laws", "distance"], rows));
    }
    document
}

pub fn survey(title: &str, game: &Game, rules: &ArmourRules, survey: &Survey) -> Document {
    let heading = format!("{title}: the exact mean damage of one blow, and the chance of none.");
    let mut document = Document::from(Block::Prose(heading));
    document.add(survey_table(game, rules, survey));
    document.add(survey.disagreements(game).join("\n"));
    document
}

/// States the laws and the mapping, as every comparison must.
pub fn add_key(document: &mut Document, laws: &[Law], mapping: &Mapping, fit: Option<&Fit>) {
    document.add(Table::facts(laws.iter().map(|law| (&law.name, wrap(&law.describe(mapping), WIDEST_DESCRIPTION)))));
    document.add(Block::Prose(mapping_sentences(mapping, fit)));
}

/// Explains what "one blow" means for a shot or a spell.
pub fn ranged_attack_note(ranged: &RangedAttack) -> String {
    const STATES: &str =
        "A blow here is one attempt to cast, failures included, over all 217 × 1,296 states of the two generators.";
    match ranged.kind {
        RangedKind::Bow => "A blow here is one shot. The arrow hits like a monster of the arrow's level.".to_owned(),
        RangedKind::Spell(spell) if spell.effect() == Effect::Thrown(form::MISSILE) => {
            format!("{STATES} A Missile hits like a monster of the Missile's level, unless the defender deflects it.")
        }
        RangedKind::Spell(spell) => {
            format!("{STATES} {} ignores armour, so every law gives the same result.", spell.name())
        }
    }
}

/// One line for each user-defined or installed law, for results that have no space to describe every law.
pub fn formulas<L: AsRef<Law>>(laws: impl IntoIterator<Item = L>) -> Vec<String> {
    let line = |law: &Law| match law.definition() {
        Some(definition) => Some(definition.to_string()),
        None => law.is_installed().then(|| format!("{}: {}", law.name, law.describe(&Mapping::default()))),
    };
    laws.into_iter().filter_map(|law| line(law.as_ref())).collect()
}

/// Chooses the law that a heat map compares with `classic`: the user-defined law if there is exactly one, else the
/// installed law, else `hybrid`.
pub fn heat_map_law(laws: &[Law]) -> Option<&Law> {
    let defined: Vec<&Law> = laws.iter().filter(|law| law.definition().is_some()).collect();
    match defined[..] {
        [only] => Some(only),
        _ => laws.iter().find(|law| law.is_installed()).or_else(|| laws.iter().find(|law| **law == HYBRID)),
    }
}

pub(super) fn mapping_sentences(mapping: &Mapping, fit: Option<&Fit>) -> String {
    match fit {
        Some(fit) => format!("Mapping: {mapping}.\n{fit}"),
        None => format!("Mapping: {mapping}."),
    }
}

/// One row for each law.
pub(super) fn comparison_table(comparison: &Comparison) -> Table {
    let row = |finding: &Finding| {
        let summary = &finding.summary;
        let exact = summary.exact_mean.to_string();
        let mut cells = vec![
            finding.name().to_owned(),
            finding.armour.to_string(),
            format!("{:.3}", summary.mean),
            if exact.len() <= LONGEST_EXACT_MEAN { exact } else { "-".to_owned() },
            format!("{:.2}", summary.sd),
            percent(summary.no_damage),
            format!("{}–{}", summary.min, summary.max),
        ];
        cells.extend(QUANTILES.map(|share| finding.distribution.quantile(share).to_string()));
        cells
    };
    let mut headings = ["law", "armour", "mean", "exactly", "sd", "no damage", "range"].map(str::to_owned).to_vec();
    headings.extend(QUANTILES.map(|share| format!("p{share}")));
    Table::new(&headings, comparison.findings.iter().map(row))
}

/// One row for each champion, with each law's mean and chance of no damage.
pub(super) fn survey_table(game: &Game, rules: &ArmourRules, survey: &Survey) -> Table {
    let mut headings = vec!["\nchampion".to_owned(), "\narmour".to_owned()];
    if let Some((_, comparison)) = survey.rows.first() {
        for finding in &comparison.findings {
            headings.extend([format!("{}\nmean", finding.name()), "\nnone".to_owned()]);
        }
    }
    let rows = survey.rows.iter().map(|(fighter, comparison)| {
        let mut cells = vec![game.fighter_name(fighter), rules.total(fighter).to_string()];
        for Finding { summary, .. } in &comparison.findings {
            cells.extend([format!("{:.2}", summary.mean), percent(summary.no_damage)]);
        }
        cells
    });
    Table::new(&headings, rows)
}

/// The blow counts that get a column, starting at 1. If not all fit, the columns end at the first count from which
/// every law stays over 99.9% or at 0%.
fn blows_shown(chances: &[Vec<Fraction>]) -> Vec<usize> {
    let most = chances.first().map_or(1, Vec::len);
    let is_settled = |blows: &usize| {
        let is_sure = |law: &Vec<Fraction>| law[blows - 1].to_f64() > 0.999;
        chances.iter().any(is_sure) && chances.iter().all(|law| is_sure(law) || law[most - 1].to_f64() == 0.0)
    };
    let last = if most > MOST_KILL_COLUMNS { (1..=most).find(|blows| is_settled(blows)).unwrap_or(most) } else { most };
    let mut shown: Vec<usize> =
        (0..MOST_KILL_COLUMNS).map(|column| 1 + (last - 1) * column / (MOST_KILL_COLUMNS - 1)).collect();
    shown.dedup();
    shown
}

fn add_kills(document: &mut Document, comparison: &Comparison, kills: &Kills) {
    let shown = blows_shown(&kills.chances);
    let mut headings = vec!["blows".to_owned()];
    headings.extend(shown.iter().map(usize::to_string));
    let rows = comparison.findings.iter().zip(&kills.chances).map(|(finding, chances)| {
        let mut cells = vec![finding.name().to_owned()];
        cells.extend(shown.iter().map(|blows| percent(chances[blows - 1].to_f64())));
        cells
    });
    let hp = kills.hp;
    document.add(format!(
        "The chance to kill from {hp} hit points, by each law's own death rule, taking blows as independent."
    ));
    document.add_below(Table::new(&headings, rows));
}

fn auto_resolve(finding: &Finding) -> Option<String> {
    let estimate = finding.auto_resolve.as_ref()?;
    Some(format!(
        "Under {} the strike is {}, {:?}. The auto-resolve estimates {:.3} per blow, but the exact mean is {:.3}: \
         the estimate ignores the armour threshold and worn pieces ({:+.3}) and crits ({:+.3}).",
        finding.name(),
        estimate.strike,
        estimate.damage_type,
        estimate.credited,
        finding.summary.mean,
        estimate.mean_without_crits - estimate.credited,
        finding.summary.mean - estimate.mean_without_crits,
    ))
}
