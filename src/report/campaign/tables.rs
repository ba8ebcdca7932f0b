//! A campaign's tables.

use super::{Results, span};
use crate::analysis::percent;
use crate::campaign::{Outcome, PartyState, Played, Spread, Stage};
use crate::fight::Party;
use crate::game::{Champion, Game};
use crate::report::Table;
use crate::report::fight::hands;

pub const OUTFIT_HEADINGS: [&str; 8] = ["member", "row", "level", "hp", "hands", "body", "shield", "gloves"];
/// The most rows in a table of a fit's errors, and the length of its longest bar.
const MOST_ERRORS: usize = 30;
const LONGEST_BAR: f64 = 40.0;

/// A range of win rates, as `12–48%`.
pub(super) fn range(spread: &Spread) -> String {
    let [low, high] = [spread.low, spread.high].map(|rate| format!("{:.0}", 100.0 * rate));
    if low == high { format!("{low}%") } else { format!("{low}–{high}%") }
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".to_owned())
}

fn levels<'a>(states: impl Iterator<Item = &'a PartyState> + Clone) -> String {
    span(states.flat_map(|state| &state.party.members).map(|(_, champion)| champion.level))
}

/// How many monsters there are, and their levels.
fn monsters<'a>(stages: impl Iterator<Item = &'a Stage> + Clone) -> [String; 2] {
    let foes = stages.flat_map(Stage::monsters);
    [foes.clone().count().to_string(), span(foes.map(|foe| foe.creature.level))]
}

/// The win rate, the damage dealt and the damage taken.
fn figures(outcome: &Outcome) -> [String; 3] {
    let Some(win_rate) = outcome.total().win_rate() else { return ["-"; 3].map(str::to_owned) };
    [
        percent(win_rate),
        format!("{:.1}", outcome.damage.dealt().to_f64()),
        format!("{:.1}", outcome.damage.taken().to_f64()),
    ]
}

fn title(played: &Played<'_>, stage: &Stage) -> String {
    played.course.game().edition().towers()[stage.tower].title.to_owned()
}

impl Results<'_> {
    /// One row for each tower of each copy.
    pub(in crate::report) fn towers(&self) -> Table {
        let has_two = self.played.len() > 1;
        let mut headings = vec!["\ntower".to_owned()];
        headings.extend(has_two.then(|| "\ncopy".to_owned()));
        headings.extend(["\nmonsters", "their\nlevels", "party\nlevels"].map(str::to_owned));
        for (_, law) in self.laws() {
            headings.push(format!("{}\nwon", law.name));
            headings.extend(["\nrange", "\ndealt", "\ntaken"].map(str::to_owned));
        }
        let mut rows = Vec::new();
        for (tower, name) in self.all_towers() {
            for played in self.played.iter().filter(|played| played.itinerary().towers.contains(&tower)) {
                let mut row = vec![name.title.to_owned()];
                row.extend(has_two.then(|| played.course.name.clone()));
                row.extend(monsters(played.itinerary().stages_in(tower).map(|(_, stage)| stage)));
                row.push(levels(played.states_in(tower)));
                for (law, _) in self.laws() {
                    let [won, dealt, taken] = figures(&played.in_tower(tower, law));
                    row.extend([won, or_dash(played.parties[law].spread(tower).as_ref().map(range)), dealt, taken]);
                }
                rows.push(row);
            }
        }
        Table::new(&headings, rows)
    }

    pub(super) fn stages(&self, played: &Played<'_>) -> Table {
        let mut headings =
            Vec::from(["\nstage", "\ntower", "\nmonsters", "their\nlevels", "party\nlevels"].map(str::to_owned));
        for (_, law) in self.laws() {
            headings.extend([format!("{}\nwon", law.name), "\ndealt".to_owned(), "\ntaken".to_owned()]);
        }
        let row = |(number, stage): (usize, &Stage)| {
            let mut row = vec![stage.number.to_string(), title(played, stage)];
            row.extend(monsters([stage].into_iter()));
            row.push(levels([&played.states[number]].into_iter()));
            row.extend(self.laws().flat_map(|(law, _)| figures(&played.outcomes[law][number].outcome)));
            row
        };
        Table::new(
            &headings,
            played.itinerary().stages.iter().enumerate().filter(|(_, stage)| !stage.groups.is_empty()).map(row),
        )
    }

    pub(super) fn groups(&self, played: &Played<'_>) -> Table {
        let mut headings = vec!["tower", "stage", "slots", "levels", "casts"];
        headings.extend(self.laws().map(|(_, law)| &*law.name));
        let mut rows = Vec::new();
        for (number, stage) in played.itinerary().stages.iter().enumerate() {
            for (place, group) in stage.groups.iter().enumerate() {
                let slots = Vec::from_iter(group.slots().iter().map(usize::to_string));
                let levels = Vec::from_iter(group.foes.iter().map(|foe| foe.creature.level.to_string()));
                let casts = if group.has_caster() { "yes" } else { "no" };
                let mut row = vec![
                    title(played, stage),
                    stage.number.to_string(),
                    slots.join(" "),
                    levels.join(" "),
                    casts.to_owned(),
                ];
                let tallies = self.laws().map(|(law, _)| played.outcomes[law][number].outcome.tallies[place]);
                row.extend(tallies.map(|tally| or_dash(tally.win_rate().map(percent))));
                rows.push(row);
            }
        }
        Table::new(&headings, rows)
    }

    /// One row for each setting of the grid and each law, with a column for each tower.
    pub(super) fn points(&self, played: &Played<'_>) -> Table {
        let headings =
            Vec::from_iter(self.grid.names().chain(["law"]).chain(played.towers().map(|(_, name)| name.title)));
        let mut rows = Vec::new();
        for point in played.grid {
            for (number, law) in self.laws() {
                let mut row = Vec::from_iter(self.grid.names().map(|axis| point.setting.value_of(axis)));
                row.push(law.name.to_string());
                row.extend(played.towers().map(|(tower, _)| point.laws[number][tower]).map(|summary| {
                    let of_parties = summary.spread.filter(|_| self.grid.parties.is_some());
                    let in_words =
                        of_parties.map(|spread| format!("{:.0}% ({})", 100.0 * spread.median, range(&spread)));
                    or_dash(in_words.or(summary.mean.map(percent)))
                }));
                rows.push(row);
            }
        }
        Table::new(&headings, rows)
    }

    /// For each fitted parameter, its name and a table of the least error at each value. A long one is thinned out.
    pub(super) fn error_curves(&self) -> Vec<(&str, Table)> {
        let Some(fit) = &self.chosen.parameter_fit else { return Vec::new() };
        let table = |(name, best)| {
            let curve = fit.curve(name);
            let worst = curve.iter().map(|(_, error)| *error).fold(f64::MIN_POSITIVE, f64::max);
            let step = curve.len().div_ceil(MOST_ERRORS);
            let listed = curve.iter().enumerate().filter(|(place, (value, _))| place % step == 0 || *value == best);
            let rows = listed.map(|(_, (value, error))| {
                let bar = "█".repeat((LONGEST_BAR * error / worst).round() as usize);
                [value.to_string(), format!("{error:.3}"), if *value == best { bar + " best" } else { bar }]
            });
            (name, Table::new(&[name, "error", ""], rows))
        };
        fit.best.iter().map(table).collect()
    }
}

pub(in crate::report) fn outfits_caption(by_stage: bool) -> String {
    format!(
        "The party's outfits under classic, {}:",
        if by_stage { "in each stage" } else { "at its first fight in each tower" }
    )
}

/// One row for each member in each tower, or in each stage with a fight.
pub(in crate::report) fn outfits(played: &Played<'_>, by_stage: bool) -> Table {
    let itinerary = played.itinerary();
    let stages: Vec<(usize, &Stage)> = if by_stage {
        itinerary.stages.iter().enumerate().filter(|(_, stage)| !stage.groups.is_empty()).collect()
    } else {
        played.towers().filter_map(|(tower, _)| itinerary.stages_in(tower).next()).collect()
    };
    let mut rows = Vec::new();
    for (number, stage) in stages {
        let party = &played.states[number].party;
        let place =
            Vec::from_iter(by_stage.then(|| stage.number.to_string()).into_iter().chain([title(played, stage)]));
        rows.extend(
            party
                .members
                .iter()
                .map(|member| [place.clone(), outfit_cells(played.course.game(), party, member)].concat()),
        );
    }
    Table::new(&Vec::from_iter(by_stage.then_some("stage").into_iter().chain(["tower"]).chain(OUTFIT_HEADINGS)), rows)
}

/// A member's cells under [`OUTFIT_HEADINGS`].
pub fn outfit_cells(game: &Game, party: &Party, (id, champion): &(u8, Champion)) -> Vec<String> {
    let name = |code: u8| or_dash((code != 0).then(|| game.names().object_label(code)));
    let mut row =
        vec![game.names().champion((*id).into()), if party.is_in_front(*id) { "front" } else { "back" }.to_owned()];
    row.extend([champion.level.to_string(), champion.hp.to_string(), hands(game, champion)]);
    row.extend([champion.pockets.body, champion.pockets.shield, champion.gloves].map(name));
    row
}
