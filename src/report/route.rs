//! A route's verdict, its stages, and what it never reaches.

use super::{Block, Document, Table};
use crate::game::{Game, objects};
use crate::route::{Route, Stage, Verdict};
use crate::text::{list_with, plural};

/// A longer route is summed up, one line for each visit to a tower.
const MOST_LISTED_STAGES: usize = 30;
/// How many of the monsters and items that are never reached are named.
const MOST_NAMED: usize = 8;

/// The verdict in a few sentences.
pub fn verdict(game: &Game, route: &Route) -> String {
    let players = if route.start.has_two_players { ", for two players" } else { "" };
    let from = format!("from {}{players}", route.start.title);
    let mut text = match (route.verdict, route.end) {
        (Verdict::Finishable, Some(end)) => {
            format!("Finishable: {from}, a route reaches the end {}.", at_stage(route, end))
        }
        (Verdict::Unknown, Some(end)) => {
            format!("Unknown: {from}, a route would reach the end {}.", at_stage(route, end))
        }
        (Verdict::Unfinishable, _) => format!("Unfinishable: {from}, no route reaches the end."),
        _ => format!("Unknown: {from}, no route to the end was found."),
    };
    for clause in route.obstacles(game) {
        let (first, rest) = clause.split_at(clause.chars().next().map_or(0, char::len_utf8));
        text += &format!(" {}{rest}.", first.to_uppercase());
    }
    if route.verdict == Verdict::Finishable && route.other_orders > 0 {
        let tries = plural(route.other_orders, "other order");
        text +=
            &format!(" Opening each door as it comes does not get there: this route was found after trying {tries}.");
    }
    text
}

fn at_stage(route: &Route, end: usize) -> String {
    let doors = route.stages[..=end].iter().filter(|stage| stage.door.is_some()).count();
    format!("at stage {end}, through {}", plural(doors, "coloured door"))
}

pub fn is_long(route: &Route) -> bool {
    route.stages.len() > MOST_LISTED_STAGES
}

/// The whole report. It lists each stage if `lists_stages`, and only those of `tower` if one is given.
pub fn report(game: &Game, route: &Route, tower: Option<usize>, lists_stages: bool) -> Document {
    let mut document = Document::default();
    document.add(Block::Prose(verdict(game, route)));
    let numbered = Vec::from_iter(route.stages.iter().enumerate());
    if tower.is_some() || lists_stages || !is_long(route) {
        let rows = Vec::from_iter(numbered.iter().filter(|(_, stage)| tower.is_none_or(|tower| tower == stage.tower)));
        if !rows.is_empty() {
            let headings = ["stage", "tower", "door", "cells", "monsters", "keys and equipment"];
            document
                .add(Table::new(&headings, rows.into_iter().map(|(number, stage)| stage_row(game, *number, stage))));
        }
    } else {
        let visits = numbered.chunk_by(|(_, one), (_, next)| one.tower == next.tower);
        let headings = ["stages", "tower", "doors", "cells", "monsters", "crystals and gems"];
        document.add(Table::new(&headings, visits.map(|stages| visit_row(game, stages))));
    }
    if route.end.is_some() {
        document.add(Block::Prose(never_reached(game, route)));
        document.add(Block::Prose(ASSUMPTIONS.to_owned()));
    }
    document
}

const ASSUMPTIONS: &str = "The route assumes that the party wins every fight, has Magelock, Levitate and Dispel, and can \
                           always walk back. A one-way passage can still shut a party in.";

fn tower_title(game: &Game, tower: usize) -> String {
    game.edition().towers()[tower].title.to_owned()
}

fn objects_in_words<'a>(game: &Game, objects: impl Iterator<Item = &'a (u8, u32)>) -> String {
    let in_words = |(code, count): &(u8, u32)| {
        let name = game.names().quest_label(*code);
        if *count == 1 { name } else { format!("{count} × {name}") }
    };
    Vec::from_iter(objects.map(in_words)).join(", ")
}

fn is_crystal_or_gem(code: u8) -> bool {
    objects::CRYSTALS_AND_GEMS.contains(&code)
}

fn stage_row(game: &Game, number: usize, stage: &Stage) -> [String; 6] {
    let door = stage.door.map(|door| format!("{}, {}", door.spot.position, game.names().quest_label(door.object)));
    let is_notable =
        |code: u8| objects::is_equipment(code) || objects::COLOURED_KEYS.contains(&code) || is_crystal_or_gem(code);
    [
        number.to_string(),
        tower_title(game, stage.tower),
        door.unwrap_or("-".to_owned()),
        stage.cells.len().to_string(),
        stage.monsters.len().to_string(),
        objects_in_words(game, stage.objects.iter().filter(|(code, _)| is_notable(*code))),
    ]
}

fn visit_row(game: &Game, stages: &[(usize, &Stage)]) -> [String; 6] {
    let ((first, stage), (last, _)) = (stages[0], stages[stages.len() - 1]);
    let total = |count: fn(&Stage) -> usize| stages.iter().map(|(_, stage)| count(stage)).sum::<usize>().to_string();
    let found = stages.iter().flat_map(|(_, stage)| &stage.objects);
    [
        if first == last { first.to_string() } else { format!("{first}–{last}") },
        tower_title(game, stage.tower),
        total(|stage| stage.door.iter().count()),
        total(|stage| stage.cells.len()),
        total(|stage| stage.monsters.len()),
        objects_in_words(game, found.filter(|(code, _)| is_crystal_or_gem(*code))),
    ]
}

fn never_reached(game: &Game, route: &Route) -> String {
    let monsters =
        Vec::from_iter(route.unmet_monsters(game).iter().map(|(tower, slot)| tower.row_title("monster", *slot)));
    let items = route.unreached_items(game).into_iter();
    let items = Vec::from_iter(items.map(|(tower, _, item)| format!("{} in {}", item.in_words(game), tower.name)));
    let part = |names: Vec<String>, noun: &str| match names.len() {
        0 => None,
        count @ ..=MOST_NAMED => Some(format!("{} ({})", plural(count, noun), names.join("; "))),
        count => Some(plural(count, noun)),
    };
    let doors = Vec::from_iter(route.locked.iter().map(|door| door.spot.in_words(game)));
    let parts = Vec::from_iter([part(monsters, "monster"), part(items, "item")].into_iter().flatten());
    let mut text = match &parts[..] {
        [] => "The route reaches every monster and every item.".to_owned(),
        parts => format!("The route never reaches {}.", list_with("and", parts)),
    };
    text.extend(part(doors, "coloured door").map(|doors| format!(" It has no key left for {doors}.")));
    text.extend(route.traps.first().map(|first| {
        format!(
            " No way leads to the end from {}, starting at {}.",
            plural(route.traps.len(), "cell"),
            first.in_words(game)
        )
    }));
    text
}
