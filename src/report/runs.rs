//! Many fights on the range track, under one law or several.

use super::laws::{formulas, mapping_sentences};
use super::narration::refusals;
use super::skirmish::{CAVEAT, title};
use super::{Block, Document, Table};
use crate::analysis::percent;
use crate::classic::Generator;
use crate::diagnostic::{Term, Wording};
use crate::law::{DiceKind, Law, Mapping};
use crate::skirmish::{RefusedRun, Scenario, Tally};
use crate::text::plural;

const EVERY_RUN: &str = "A script must be valid in every run, since skipping runs would bias the figures. \
    End the script before the first round that depends on luck, and the default policies play the rest.";

/// The settings of a batch of fights.
pub struct Sample<'a> {
    pub scenario: &'a Scenario,
    pub laws: &'a [Law],
    pub mapping: &'a Mapping,
    pub seed: u64,
    pub runs: u64,
    pub wording: Wording,
}

impl Sample<'_> {
    /// What a reader must know to trust the figures.
    pub fn caveats(&self) -> Vec<String> {
        let compare = self.wording.term(&Term::Compare);
        let mut caveats =
            vec![format!("These figures are sampled, unlike those of {compare}. The interval is a Wilson interval.")];
        if self.laws.iter().any(|law| law.dice(self.mapping) == DiceKind::Lfsr) {
            caveats.push(format!(
                "The game's generator allows only {} sequences of rolls, however many fights are played; {} removes that limit.",
                Generator::CYCLE.len(),
                self.wording.term(&Term::IdealDice),
            ));
        }
        caveats.push(CAVEAT.to_owned());
        caveats
    }

    /// The report on the win rates. `tallies` has one entry per law.
    pub fn rates(&self, tallies: &[Tally]) -> Document {
        let row = |(law, tally): (&Law, &Tally)| {
            let share = |count| percent(tally.per_run(count));
            let mean = |sum| format!("{:.2}", tally.per_run(sum));
            [
                law.name.to_string(),
                share(tally.victories),
                tally.win_interval().map(percent).join("–"),
                share(tally.defeats),
                share(tally.retreats),
                share(tally.draws),
                mean(tally.total_rounds),
                mean(tally.total_survivors),
            ]
        };
        let headings = ["law", "won", "95% interval", "lost", "retreated", "drawn", "rounds", "survivors"];
        let fights = plural(self.runs as usize, "fight");
        let mut document =
            Document::from(format!("{}: {fights} under each law, from seed {}.", title(self.scenario), self.seed));
        document.add(Table::new(&headings, self.laws.iter().zip(tallies).map(row)));
        document.add(Block::Prose(formulas(self.laws).join("\n")));
        document.add(Block::Prose(format!("{}\n{}", mapping_sentences(self.mapping, None), self.caveats().join("\n"))));
        document
    }

    pub fn refusal(&self, law: &Law, refused: &RefusedRun) -> Document {
        let that_run = self.wording.term(&Term::Run(refused.run));
        let mut document = Document::from(format!(
            "Under the law {}, the script's {refused}. Use {that_run} to see that run.",
            law.name
        ));
        document.add_below(refusals(self.scenario, &refused.refused.refusals));
        document.add(Block::Prose(EVERY_RUN.to_owned()));
        document
    }
}
