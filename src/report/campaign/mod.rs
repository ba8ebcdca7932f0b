//! The campaign report: a few sentences and one table, with the rest on request.

mod assumptions;
mod csv;
mod findings;
mod tables;

pub use csv::Csv;
pub(super) use tables::{OUTFIT_HEADINGS, outfit_cells, outfits, outfits_caption};

use indexmap::IndexMap;

use super::laws::formulas;
use super::{Block, Document};
use crate::campaign::{Grid, Played, Setting};
use crate::diagnostic::{Term, Wording};
use crate::law::Law;
use crate::law_choice::Chosen;
use crate::release::TowerName;
use crate::text::list_with;

pub struct Results<'a> {
    /// The copy's own campaign, then the campaign of the copy that it is compared with, if any.
    pub played: Vec<Played<'a>>,
    pub(crate) chosen: &'a Chosen,
    /// The indexes of the laws that the text and the plot show.
    pub shown: Vec<usize>,
    /// The index of the law that the others are compared with.
    pub baseline: usize,
    pub grid: &'a Grid,
    /// The setting of every figure outside the grid.
    pub setting: &'a Setting,
    pub runs: u64,
    pub runs_of_other_parties: u64,
    pub seed: u64,
    pub has_set_levels: bool,
    pub has_named_party: bool,
}

/// What the text has besides the answer.
#[derive(Clone, Copy)]
pub struct Details {
    pub stages: bool,
    pub groups: bool,
    pub outfits: bool,
    pub assumptions: bool,
}

/// Formats the range of some values, as `4` or `4–7`.
fn span(values: impl Iterator<Item = u8> + Clone) -> String {
    match (values.clone().min(), values.max()) {
        (Some(least), Some(most)) if least < most => format!("{least}–{most}"),
        (least, _) => least.map_or("-".to_owned(), |only| only.to_string()),
    }
}

impl Results<'_> {
    /// The laws that are shown, each with its index.
    pub(super) fn laws(&self) -> impl DoubleEndedIterator<Item = (usize, &Law)> + Clone {
        self.shown.iter().map(|law| (*law, &self.chosen.laws[*law]))
    }

    /// The towers that either copy reports, each with its number.
    pub(super) fn all_towers(&self) -> IndexMap<usize, &'static TowerName> {
        self.played
            .iter()
            .rev()
            .max_by_key(|played| played.towers().count())
            .into_iter()
            .chain(&self.played)
            .flat_map(Played::towers)
            .collect()
    }

    /// The number of parties that the spread is over.
    pub fn parties(&self) -> usize {
        self.played[0].parties[0].0.len()
    }

    pub(super) fn parties_in_words(&self) -> String {
        let count = self.parties();
        if count == 1 { "1 party".to_owned() } else { format!("{count} parties") }
    }

    /// What the main table's columns mean.
    pub(super) fn key(&self) -> String {
        format!(
            "Won is the share of fights that the party wins. The range beside it is that of {} (5th to 95th percentile). \
             Dealt and taken are the mean damage of one attack, by a member and at a front member, without spells.",
            self.parties_in_words()
        )
    }

    /// The words `NAME: ` when two copies are compared; otherwise empty.
    fn whose(&self, played: &Played<'_>) -> String {
        if self.played.len() > 1 { format!("{}: ", played.course.name) } else { String::new() }
    }

    pub fn document(&self, details: Details, wording: Wording) -> Document {
        let mut document =
            Document::from(Block::Prose([self.chosen.fits_in_words(), self.findings()].concat().join("\n")));
        document.add(self.towers());
        document.add(Block::Prose(self.key()));
        for (name, curve) in self.error_curves() {
            document.add(format!("The error at each value of {name}:")).add_below(curve);
        }
        for played in &self.played {
            let whose = self.whose(played);
            if self.grid.names().next().is_some() {
                let what = if self.grid.parties.is_some() {
                    "The parties' median win rate, and its range,"
                } else {
                    "The party's win rate"
                };
                document.add(format!("{whose}{what} at each point of the grid:")).add_below(self.points(played));
            }
            if details.stages {
                document.add(format!("{whose}Each stage with a fight:")).add_below(self.stages(played));
            }
            if details.outfits {
                document.add(format!("{whose}{}", tables::outfits_caption(details.stages)));
                document.add_below(tables::outfits(played, details.stages));
            }
            if details.groups {
                document.add(format!("{whose}Win rate against each monster or team:")).add_below(self.groups(played));
            }
        }
        if details.assumptions {
            document.add(Block::Prose(format!("Assumptions:\n- {}", self.assumptions().join("\n- "))));
        }
        let others = [
            (details.stages, Term::Stages),
            (details.groups, Term::Groups),
            (details.outfits, Term::Outfits),
            (details.assumptions, Term::Assumptions),
        ];
        let mut others =
            Vec::from_iter(others.iter().filter(|(is_shown, _)| !is_shown).map(|(_, term)| wording.term(term)));
        others.dedup();
        let more = (!others.is_empty()).then(|| format!("For more, add {}.", list_with("or", &others)));
        let laws = self.laws().map(|(_, law)| law);
        let scale =
            laws.clone().any(Law::is_scaled).then(|| format!("The armour scale is {}.", self.setting.armour_scale));
        document.add(Block::Prose(Vec::from_iter(formulas(laws).into_iter().chain(scale).chain(more)).join("\n")));
        document
    }
}
