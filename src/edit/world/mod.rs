//! Edits of the towers' monsters and objects, from a phrase, an entry in TOML or a row of a sheet.
//!
//! Only `tower` and `slot` select. A slot means the same row all through one phrase or file, whatever that removes.

mod entry;
mod items;
mod monsters;
pub mod repair;
pub mod revive;
mod target;

pub use entry::{Entry, Kind, Source};

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use target::{Given, Target};

use crate::diagnostic::{Code, Diagnose};
use crate::game::world::{Item, Tower, TowerMonster};
use crate::game::{Game, TOWERS, WorldTable};
use crate::text::{Mistake, Mistakes, Placed, list_with, plural, quote, relative};

/// The world under edit.
#[derive(Debug)]
pub struct WorldEdits<'a> {
    game: &'a Game,
    /// As they were before these edits.
    towers: &'a [Tower],
    /// By tower. A row that is removed leaves a gap.
    monsters: Vec<Vec<Option<TowerMonster>>>,
    items: Vec<Vec<Option<Item>>>,
    /// What the edits make of slots that are not in use, by tower and slot.
    unused_slots: HashMap<(usize, usize), TowerMonster>,
    /// The monsters that were given a floor, and have not joined a team since, by tower and slot.
    with_given_floor: HashSet<(usize, usize)>,
    given: Given,
    notes: Vec<String>,
    /// The place of the last entry, for a mistake that all of them make together.
    span: Range<usize>,
}

impl<'a> WorldEdits<'a> {
    pub fn new(game: &'a Game) -> Self {
        let towers = &game.world().towers;
        Self {
            game,
            towers,
            monsters: towers.iter().map(|tower| tower.monsters.iter().copied().map(Some).collect()).collect(),
            items: towers.iter().map(|tower| tower.items.iter().copied().map(Some).collect()).collect(),
            unused_slots: HashMap::new(),
            with_given_floor: HashSet::new(),
            given: Given::new(),
            notes: Vec::new(),
            span: 0..0,
        }
    }

    pub fn apply(&mut self, kind: Kind, entry: Entry<'_>) -> Result<(), Mistake> {
        self.span = entry.span.clone();
        Mistakes::all(entry.pairs.iter().map(|(key, _)| kind.key_called(key.text).at(&key.span)))?;
        let outcome = match kind {
            Kind::Monsters => self.edit_monsters(entry),
            Kind::Items => self.edit_items(entry),
            Kind::Towers => self.confirm_tower(entry),
        };
        outcome.at(&self.span)
    }

    /// Nothing of a tower's own row can be edited, but an extraction's sheet of them is taken as it is.
    fn confirm_tower(&mut self, mut entry: Entry<'_>) -> Result<(), Mistake> {
        self.require(&TOWERS)?;
        let id = entry.take("id").ok_or_else(|| Mistake::of(Code::Missing, "this names no tower", "give its `id`"))?;
        let number = self.game.edition().find_tower(id.text).at(&id.span)?;
        let mut tower = self.towers[number].clone();
        self.one_of_many(&TOWERS, number, 0).assign(&mut tower, &entry.pairs)
    }

    fn require<R>(&self, table: &WorldTable<R>) -> Result<(), Mistake> {
        self.game.world_holding(table.resource).map(drop).map_err(|why| {
            Mistake::of(
                Code::NotInCopy,
                format!("this file does not hold the {}", table.name),
                why.diagnostic().sentence(),
            )
        })
    }

    /// A row that an entry names by its slot, or adds.
    fn named<R>(&mut self, table: &'static WorldTable<R>, tower: usize, slot: usize) -> Target<'_, R> {
        let given = Some(&mut self.given);
        Target { game: self.game, table, tower: &self.towers[tower], slot, notes: &mut self.notes, given }
    }

    fn one_of_many<R>(&mut self, table: &'static WorldTable<R>, tower: usize, slot: usize) -> Target<'_, R> {
        Target { given: None, ..self.named(table, tower, slot) }
    }

    fn note_once(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// A key that sets the same value in many rows may have been meant to choose among them.
    fn note_many<R>(&mut self, table: &WorldTable<R>, entry: &Entry<'_>, count: usize) {
        let absolute = entry.pairs.iter().filter(|(_, value)| relative(value.text).is_none());
        let keys: Vec<String> = absolute.map(|(key, _)| quote(key.text)).collect();
        if !keys.is_empty() {
            let rows = plural(count, table.row_name);
            self.notes.push(format!("this sets {} on {rows}; only `tower` and `slot` select", list_with("and", &keys)));
        }
    }

    /// A row of a sheet that changes both what is in a slot and where was likely written for another row.
    fn note_stale_sheet<R>(&mut self, table: &WorldTable<R>, tower: usize) {
        let id = self.towers[tower].name.id;
        self.note_once(format!(
            "it replaces {} of {id} by others elsewhere; if the copy has gained or lost any since the sheet was made, its \
             slots have moved, so extract it again",
            table.name
        ));
    }

    /// Writes what has changed, and returns what the user may not expect.
    pub fn finish(self, bytes: &mut [u8]) -> Result<Vec<String>, Mistake> {
        let mut world = self.game.world().clone();
        for tower in &mut world.towers {
            for (slot, monster) in (tower.monsters.len()..).zip(&mut tower.unused_slots) {
                *monster = *self.unused_slots.get(&(tower.number, slot)).unwrap_or(monster);
            }
            tower.monsters = self.finished_monsters(tower.number);
            tower.items = self.finished_items(tower.number);
        }
        world.write(self.game, bytes).at(&self.span)?;
        Ok(self.notes)
    }
}
