//! Why a route does not reach the end, in words.

use super::outcome::{Doubt, Lock, Route, Spot, Verdict};
use super::search::MOST_ORDERS;
use crate::game::Game;
use crate::game::quest::Quest;
use crate::game::world::{CellKind, Tower};
use crate::text::{list_with, plural};

/// How many doors, sockets or places a sentence names before it counts the rest.
const MOST_NAMED: usize = 3;

impl Spot {
    pub fn in_words(self, game: &Game) -> String {
        format!("{} of {}", self.position, game.edition().towers()[self.tower])
    }
}

impl Route {
    /// Clauses that say where the route stops, what it lacks, and what is in doubt. Empty for a finishable game.
    pub fn obstacles(&self, game: &Game) -> Vec<String> {
        let doubt = self.doubt.map(|doubt| self.doubt_in_words(game, doubt));
        let Some(last) = self.stages.last().filter(|_| self.end.is_none()) else {
            let is_wiped_out = self.verdict == Verdict::Unfinishable;
            return doubt.or(is_wiped_out.then(|| "the party is wiped out".to_owned())).into_iter().collect();
        };
        let doors = self.stages.iter().filter(|stage| stage.door.is_some()).count();
        let after = if doors == 0 { String::new() } else { format!(", after {}", plural(doors, "coloured door")) };
        let mut clauses = vec![format!("the route stops in {}{after}", game.edition().towers()[last.tower])];
        clauses.extend(self.lacks(game, &self.locked, "door"));
        clauses.extend(self.lacks(game, &self.empty_sockets, "socket"));
        if clauses.len() == 1 {
            clauses.push(self.why_nothing_leads_on(game));
        }
        clauses.extend(doubt);
        clauses
    }

    /// A clause for each object that some of `locks` need.
    fn lacks(&self, game: &Game, locks: &[Lock], noun: &str) -> Vec<String> {
        let mut objects = Vec::from_iter(locks.iter().map(|lock| lock.object));
        objects.sort_unstable();
        objects.dedup();
        let clause = |object: u8| {
            let spots = Vec::from_iter(locks.iter().filter(|lock| lock.object == object).map(|lock| lock.spot));
            let (nouns, verb) =
                if spots.len() == 1 { (noun.to_owned(), "needs") } else { (format!("{noun}s"), "need") };
            let name = game.names().quest_label(object);
            format!("the {nouns} at {} {verb} {name}, {}", some_of(game, &spots), self.whereabouts(game, object))
        };
        objects.into_iter().map(clause).collect()
    }

    /// Where the objects of one kind are that the route has not reached.
    fn whereabouts(&self, game: &Game, object: u8) -> String {
        let lying = self.unreached_items(game).into_iter().filter(|(.., item)| item.code == object);
        let unmet = self.unmet_monsters(game).into_iter().map(|(tower, slot)| (tower, &tower.monsters[slot]));
        let carriers = unmet.filter(|(_, monster)| monster.carries(game.edition()) == Some(object));
        let places = lying
            .map(|(tower, _, item)| (tower, item.position))
            .chain(carriers.map(|(tower, monster)| (tower, tower.standing_place(monster))));
        match &Vec::from_iter(places.filter_map(|(tower, cell)| Some(Spot { tower: tower.number, position: cell? })))[..]
        {
            [] => "and none is left in the towers".to_owned(),
            [only] => format!("and the only one left is out of reach, at {}", only.in_words(game)),
            several => format!("and the {} that are left are out of reach", several.len()),
        }
    }

    fn why_nothing_leads_on(&self, game: &Game) -> String {
        let ends_in = |tower: &Tower| {
            let position = Quest::of(game).ok()?.ends_in(tower).next()?;
            Some(Spot { tower: tower.number, position })
        };
        let players = if self.start.has_two_players { "two players" } else { "a lone player" };
        match game.world().towers.iter().find_map(ends_in) {
            Some(end) => format!("no door, switch or pad leads {players} on to the end, at {}", end.in_words(game)),
            None => format!("no door, switch or pad leads {players} on, and no pad ends the game"),
        }
    }

    fn doubt_in_words(&self, game: &Game, doubt: Doubt) -> String {
        match doubt {
            Doubt::Ruined(tower) => format!("the map of {} is ruined", game.edition().towers()[tower]),
            Doubt::OtherGame(tower) => {
                format!("the save is of another game, since the floors of {} differ", game.edition().towers()[tower])
            }
            Doubt::NoStart => "the party does not start on the map".to_owned(),
            Doubt::UnknownCell(spot) => {
                let cell = game.world().towers[spot.tower].map.cell(spot.position);
                match cell.map(|cell| cell.kind()) {
                    None => format!("an entrance leads off the map, to {}", spot.in_words(game)),
                    Some(CellKind::Stairs) => format!("the stairs at {} lead off the map", spot.in_words(game)),
                    Some(kind) => format!(
                        "the {} at {} leads off the map, or has an action that wych does not model",
                        kind.name(),
                        spot.in_words(game)
                    ),
                }
            }
            Doubt::TooManyStates => "the switches and pads give the cells too many states to follow".to_owned(),
            Doubt::Trap(spot) => {
                format!(
                    "the route needs something from {}, and no way leads from there to the end",
                    spot.in_words(game)
                )
            }
            Doubt::OtherOrder => format!(
                "spending the keys otherwise might do, but none of {} did (the limit is {MOST_ORDERS})",
                plural(self.other_orders, "other order")
            ),
        }
    }
}

fn some_of(game: &Game, spots: &[Spot]) -> String {
    let named = spots.iter().take(MOST_NAMED).map(|spot| spot.in_words(game));
    let rest = spots.len().checked_sub(MOST_NAMED).filter(|rest| *rest > 0).map(|rest| plural(rest, "other place"));
    list_with("and", &Vec::from_iter(named.chain(rest)))
}
