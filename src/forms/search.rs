//! Where the objects, the creatures and the champions are.

use serde::Serialize;

use super::Place;
use crate::edit::draft::Draft;
use crate::game::world::{Position, Tower};
use crate::game::{Game, objects};
use crate::text::fold;

/// Where something is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sighting {
    /// A description of the place.
    pub words: String,
    /// The champion or cell to show.
    pub place: Place,
}

impl Sighting {
    fn in_tower(tower: &Tower, position: Position) -> Self {
        let words = format!("{}, floor {} ({}, {})", tower.name.title, position.floor, position.x, position.y);
        Self { words, place: Place::in_tower(tower, position) }
    }

    fn of(self, what: &str) -> Self {
        Self { words: format!("{what}: {}", self.words), ..self }
    }
}

impl Draft {
    /// Every creature, champion and object whose name holds `text`, and every door that such a key opens.
    pub fn search(&self, text: &str) -> Vec<Sighting> {
        let (game, wanted) = (self.copy().game(), fold(text));
        let is_wanted = |name: &str| !wanted.is_empty() && fold(name).contains(&wanted);
        let (towers, names) = (&game.world().towers, game.names());
        let mut found = Vec::new();
        for (tower, (_, monster)) in towers.iter().flat_map(|tower| tower.creatures().map(move |one| (tower, one))) {
            let what = format!("level {} {}", monster.level, monster.creature_name(game.edition()));
            let place = tower.standing_place(monster).filter(|_| is_wanted(&what));
            found.extend(place.map(|position| Sighting::in_tower(tower, position).of(&what)));
        }
        for champion in game.world().champions.iter().filter(|champion| is_wanted(&names.whole(champion.index))) {
            let place = towers.get(champion.tower).map(|tower| Sighting::in_tower(tower, champion.position));
            found.extend(place.map(|place| place.of(&names.champion(champion.index))));
        }
        for code in objects::ALL.filter(|code| *code != 0 && is_wanted(&names.plain_label(*code))) {
            let name = names.plain_label(code);
            found.extend(sightings(game, code).into_iter().map(|sighting| sighting.of(&name)));
            for tower in towers.iter().filter(|_| objects::KEYS.contains(&code)) {
                let doors = tower.map.cells().filter(|(_, cell)| cell.key() == Some(code));
                found.extend(
                    doors.map(|(position, _)| Sighting::in_tower(tower, position).of(&format!("door for {name}"))),
                );
            }
        }
        found
    }
}

/// Each place where an object lies, is left by a monster, or is held by a champion.
pub(super) fn sightings(game: &Game, code: u8) -> Vec<Sighting> {
    let mut found = Vec::new();
    for tower in &game.world().towers {
        let lying = tower.items.iter().copied().chain(tower.socketed()).filter(|item| item.code == code);
        found.extend(lying.filter_map(|item| Some(Sighting::in_tower(tower, item.position?))));
        for (_, monster) in tower.creatures().filter(|(_, monster)| monster.carries(game.edition()) == Some(code)) {
            found.extend(tower.standing_place(monster).map(|position| {
                let Sighting { words, place } = Sighting::in_tower(tower, position);
                Sighting { words: format!("{words}, left by {}", monster.creature_name(game.edition())), place }
            }));
        }
    }
    for index in game.holders_of(code) {
        found.push(Sighting { words: game.names().champion(index), place: Place::Champion(index as u8) });
    }
    found
}
