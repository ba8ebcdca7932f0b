//! A campaign as CSV: one row for each point of the grid, stage and law.

use std::fmt::Write;

use crate::campaign::{Course, Setting, StageOutcome};
use crate::diagnostic::{Code, Diagnostic, Fallible, Term};
use crate::law::Law;
use crate::text::csv_line;

/// The columns that follow the axes.
const FIGURES: &str = "stage,tower,law,monsters,party_level,fights,wins,win_rate,dealt,taken";

/// The rows that have not been taken yet.
#[derive(Debug)]
pub struct Csv {
    text: String,
    has_two_copies: bool,
}

impl Csv {
    /// Starts with the heading. Each of the setting's parameters has a column.
    pub fn new(has_two_copies: bool, setting: &Setting) -> Fallible<Self> {
        let mut text = format!("{}party,spell,level,armour_scale,", if has_two_copies { "copy," } else { "" });
        for (name, _) in setting.parameters.iter() {
            if FIGURES.split(',').chain(["copy"]).any(|column| column == name) {
                let cause = format!("the parameter `{name}` has the name of another column");
                return Err(Diagnostic::error(Code::Duplicate, cause, "rename the parameter").about(Term::Csv));
            }
            text += &format!("{name},");
        }
        Ok(Self { text: format!("{text}{FIGURES}\n"), has_two_copies })
    }

    /// Adds one party's way through one copy, under one law. `is_own` is false for the copy that is compared with.
    pub fn add(&mut self, course: &Course, is_own: bool, setting: &Setting, law: &Law, outcomes: &[StageOutcome]) {
        let game = course.game();
        let members = outcomes.iter().take(1).flat_map(|stage| &stage.state.party.members);
        let party = Vec::from_iter(members.map(|(id, _)| game.names().champion((*id).into()))).join(" + ");
        let copy = self.has_two_copies.then(|| if is_own { "own" } else { "against" }.to_owned());
        let mut point = csv_line(copy.into_iter().chain([party]));
        _ = write!(point, ",{},{},{}", setting.spell.name(), setting.level, setting.armour_scale);
        setting.parameters.iter().for_each(|(_, value)| _ = write!(point, ",{value}"));
        for (stage, StageOutcome { state, outcome }) in course.itinerary.stages.iter().zip(outcomes) {
            let total = outcome.total();
            let Some(win_rate) = total.win_rate() else { continue };
            let levels = state.party.members.iter().map(|(_, champion)| f64::from(champion.level));
            let level = levels.sum::<f64>() / state.party.members.len() as f64;
            let (tower, monsters) = (game.edition().towers()[stage.tower].id, stage.monsters().count());
            let [dealt, taken] = [outcome.damage.dealt(), outcome.damage.taken()].map(|mean| mean.to_f64());
            let (number, law, fights, wins) = (stage.number, &law.name, total.runs, total.victories);
            // Every float has a point, so that a reader that goes by the first rows takes the column for floats.
            _ = writeln!(
                self.text,
                "{point},{number},{tower},{law},{monsters},{level:?},{fights},{wins},{win_rate:?},{dealt:?},{taken:?}"
            );
        }
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}
