//! The tables that the terminal and the page both show.

use crate::analysis::{Comparison, Survey, percent};
use crate::classic::{Armour, ArmourRules};
use crate::game::{Fighter, Game};

/// Rows of text under headings. A heading may have two lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Table {
    /// One for each column.
    pub headings: Vec<String>,
    /// Each has one cell for each column.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table from anything that reads as text.
    pub fn new<R: IntoIterator<Item = String>>(headings: &[impl ToString], rows: impl IntoIterator<Item = R>) -> Self {
        Self {
            headings: headings.iter().map(ToString::to_string).collect(),
            rows: rows.into_iter().map(|row| row.into_iter().collect()).collect(),
        }
    }

    /// Whether a column holds only figures, and so is set flush right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &String| cell.chars().all(|mark| mark.is_ascii_digit() || "-–+<>.%/".contains(mark));
        self.rows.iter().filter_map(|row| row.get(column)).all(is_figure)
    }

    /// Each fighter's armour, term by term, with each term's source.
    pub fn armour(game: &Game, rules: &ArmourRules, fighters: &[Fighter]) -> Self {
        let row = |fighter: &Fighter| {
            let (name, total) = (game.fighter_name(fighter), rules.total(fighter));
            let Fighter::Champion { index, champion } = fighter else {
                let terms = ["-", "-", "-", "-", "-"].map(str::to_owned);
                return [&["-".to_owned(), name, total.to_string(), "-".to_owned()], &terms[..]].concat();
            };
            let terms = rules.terms(champion);
            let piece = |value: Option<u8>, sign, code| {
                value.map_or("-".to_owned(), |value| format!("{sign}{value} {}", game.names().object_label(code)))
            };
            vec![
                index.to_string(),
                name,
                if terms.wraps() { format!("{total} (wrapped)") } else { total.to_string() },
                Armour::displayed(total).to_string(),
                terms.stored.to_string(),
                terms.spell.map_or("-".to_owned(), |power| power.to_string()),
                piece(terms.body, "", champion.pockets.body),
                piece(terms.gloves, "+", champion.gloves),
                piece(terms.shield, "+", champion.pockets.shield),
            ]
        };
        Self::new(
            &["#", "name", "armour", "shown", "stored", "spell", "body", "gloves", "shield"],
            fighters.iter().map(row),
        )
    }

    /// How [`armour`](Self::armour)'s columns make up the total.
    pub const ARMOUR_KEY: &str = "Armour is the best of stored, spell and body, plus gloves and shield; \
        a monster's is 3/2 of its level. The inventory screen shows 10 less the armour.";

    /// One row for each law.
    pub fn comparison(comparison: &Comparison) -> Self {
        let rows = comparison.findings.iter().map(|finding| {
            let summary = &finding.summary;
            let exact = Some(summary.exact_mean.to_string()).filter(|exact| exact.len() <= 24);
            let figures =
                [format!("{:.3}", summary.mean), exact.unwrap_or("-".to_owned()), format!("{:.2}", summary.sd)];
            let quantiles = Comparison::QUANTILES.map(|share| finding.distribution.quantile(share).to_string());
            let shape = [percent(summary.no_damage), format!("{}–{}", summary.min, summary.max)];
            [finding.law.name.to_owned(), finding.armour.to_string()]
                .into_iter()
                .chain(figures)
                .chain(shape)
                .chain(quantiles)
        });
        Self::new(
            &["law", "armour", "mean", "exactly", "sd", "no damage", "range", "p5", "p25", "p50", "p75", "p95"],
            rows,
        )
    }

    /// One row for each champion, with each law's mean and chance of no damage.
    pub fn survey(game: &Game, rules: &ArmourRules, survey: &Survey) -> Self {
        let laws = survey.rows.iter().take(1).flat_map(|(_, comparison)| &comparison.findings);
        let per_law = laws.flat_map(|finding| [format!("{}\nmean", finding.law.name), "\nnone".to_owned()]);
        let headings: Vec<String> = ["\nchampion", "\narmour"].map(str::to_owned).into_iter().chain(per_law).collect();
        let rows = survey.rows.iter().map(|(fighter, comparison)| {
            let summaries = comparison.findings.iter().map(|finding| &finding.summary);
            let figures = summaries.flat_map(|summary| [format!("{:.2}", summary.mean), percent(summary.no_damage)]);
            [game.fighter_name(fighter), rules.total(fighter).to_string()].into_iter().chain(figures)
        });
        Self::new(&headings, rows)
    }
}
