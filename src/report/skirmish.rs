//! One fight on the range track, reported round by round.

use super::laws::{formulas, mapping_sentences};
use super::narration::{member_name, picture, refusals, sentence};
use super::{Block, Document, Table};
use crate::law::{Law, Mapping};
use crate::skirmish::{Ending, Event, Fight, Preview, Refused, Scenario, Who};
use crate::text::plural;

/// The caveat that must accompany any result from the track.
pub const CAVEAT: &str =
    "The range track is a study model from tabletop rules, not how Bloodwych moves. Only the blows are the game's.";

/// The heading, who takes part, and where they stand.
pub fn opening(scenario: &Scenario, fight: &Fight<'_>, law: &Law, mapping: &Mapping) -> Document {
    let (seed, run) = fight.seed_and_run();
    let run = if run == 0 { String::new() } else { format!(", run {run}") };
    let law = formulas([law]).pop().unwrap_or_else(|| law.name.to_string());
    let heading = format!("{}: seed {seed}{run}, law {law}.", title(scenario));
    let mut document =
        Document::from(Block::Prose(format!("{heading}\n{}\n{CAVEAT}", mapping_sentences(mapping, None))));
    document.add(roster(scenario, fight));
    document.add(picture(fight.track()));
    document
}

/// The round that `fight` has just played.
pub fn round(scenario: &Scenario, fight: &Fight<'_>, events: &[Event]) -> Document {
    let mut lines = vec![format!("Round {}", fight.rounds())];
    lines.extend(events.iter().map(|event| format!("  {}", sentence(scenario, event))));
    lines.push(picture(fight.track()));
    lines.join("\n").into()
}

/// The text after the last round played: any refusal or preview, and the outcome.
pub fn closing(
    scenario: &Scenario,
    fight: &Fight<'_>,
    refused: Option<&Refused>,
    preview: Option<&Preview>,
) -> Document {
    let mut document = Document::default();
    if let Some(refused) = refused {
        document.add(format!("Round {} is refused.", refused.round));
        document.add_below(refusals(scenario, &refused.refusals));
    }
    if let Some(preview) = preview {
        add_preview(&mut document, scenario, fight, preview);
    }
    document.add(Block::Prose(outcome(scenario, fight)));
    document
}

fn add_preview(document: &mut Document, scenario: &Scenario, fight: &Fight<'_>, preview: &Preview) {
    let advance = |(member, advance): (usize, &i32)| [member_name(scenario, member), advance.to_string()];
    let front_rank = |(group, rank): (usize, &Vec<usize>)| {
        let names = list_or_nobody(rank.iter().map(|member| member_name(scenario, *member)));
        [scenario.group_name(group).to_owned(), preview.distances[group].to_string(), names]
    };
    document.add(format!("Preview of round {}, without the monsters' turn:", fight.track().round));
    document.add(Table::new(&["member", "advance"], preview.advances.iter().enumerate().map(advance)));
    document
        .add(Table::new(&["group", "distance", "front rank"], preview.front_ranks.iter().enumerate().map(front_rank)));
    if preview.refusals.is_empty() {
        document.add("It would be accepted.");
    } else {
        document.add("It would be refused.");
        document.add_below(refusals(scenario, &preview.refusals));
    }
}

fn outcome(scenario: &Scenario, fight: &Fight<'_>) -> String {
    let result = match fight.ending() {
        None => "Stopped".to_owned(),
        Some(Ending::Victory) => "Victory".to_owned(),
        Some(Ending::Defeat) => "Defeat".to_owned(),
        Some(Ending::Escaped) => "The party escapes".to_owned(),
        Some(Ending::Pursued(gap)) => format!("The party retreats with a head start of {gap} ft, and is pursued,"),
        Some(Ending::Draw) => "A draw at the round limit,".to_owned(),
    };
    let living = (0..fight.track().members().len()).filter(|member| fight.is_alive(Who::Member { member: *member }));
    let with_hp = |member| format!("{} with {} hp", scenario.member_name(member), fight.hp(Who::Member { member }));
    let alive = list_or_nobody(living.map(with_hp));
    format!("{result} after {}. Alive: {alive}.", plural(fight.rounds().into(), "round"))
}

pub(super) fn title(scenario: &Scenario) -> &str {
    scenario.title().unwrap_or("Skirmish")
}

fn roster(scenario: &Scenario, fight: &Fight<'_>) -> Table {
    let hp = |who| if fight.is_alive(who) { fight.hp(who).to_string() } else { "dead".to_owned() };
    let members = fight.track().members().iter().enumerate().map(|(member, state)| {
        let name = scenario.member_name(member).to_owned();
        [Scenario::letter(member).to_string(), name, state.rate.to_string(), hp(Who::Member { member })]
    });
    let groups = fight.track().groups().iter().enumerate().map(|(group, state)| {
        let hp: Vec<String> = scenario.monsters(group).map(hp).collect();
        [format!("[{}]", group + 1), scenario.group_name(group).to_owned(), state.rate.to_string(), hp.join(", ")]
    });
    Table::new(&["", "name", "rate", "hp"], members.chain(groups))
}

fn list_or_nobody(names: impl Iterator<Item = String>) -> String {
    let names: Vec<String> = names.collect();
    if names.is_empty() { "nobody".to_owned() } else { names.join(", ") }
}
