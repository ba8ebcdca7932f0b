//! Edits of the towers' monsters and objects, from a phrase, an entry in TOML or a row of a sheet.
//!
//! Only `tower` and `slot` select. A slot means the same row all through one phrase or file, whatever that removes.

mod entry;
mod items;
mod monsters;
pub mod repair;
pub mod revive;

pub use entry::{Entry, Kind};

use std::collections::HashMap;
use std::ops::Range;

use crate::diagnostic::{Code, Diagnose};
use crate::game::world::{Item, TowerMonster, World};
use crate::game::{Game, TOWERS, WorldTable};
use crate::text::{Mistake, Placed};

/// The world under edit.
#[derive(Debug)]
pub struct WorldEdits<'a> {
    game: &'a Game,
    /// As it was before these edits.
    world: World,
    /// By tower. A row that is removed leaves a gap.
    monsters: Vec<Vec<Option<TowerMonster>>>,
    items: Vec<Vec<Option<Item>>>,
    /// What the edits make of slots that are not in use, by tower and slot.
    unused_slots: HashMap<(usize, usize), TowerMonster>,
    given: entry::Given,
    pub notes: Vec<String>,
    /// The place of the last entry, for a mistake that all of them make together.
    span: Range<usize>,
}

impl<'a> WorldEdits<'a> {
    pub fn new(game: &'a Game) -> Self {
        let world = World::of(game);
        Self {
            game,
            monsters: world.towers.iter().map(|tower| tower.monsters.iter().copied().map(Some).collect()).collect(),
            items: world.towers.iter().map(|tower| tower.items.iter().copied().map(Some).collect()).collect(),
            world,
            unused_slots: HashMap::new(),
            given: entry::Given::default(),
            notes: Vec::new(),
            span: 0..0,
        }
    }

    pub fn apply(&mut self, kind: Kind, entry: Entry<'_>) -> Result<(), Mistake> {
        self.span = entry.span.clone();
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
        let tower = &self.world.towers[self.game.edition().find_tower(id.text).at(&id.span)?];
        let mut target = entry::Target { game: self.game, table: &TOWERS, tower, slot: 0, notes: &mut self.notes };
        target.assign(&mut tower.clone(), &entry.pairs, |_| None)
    }

    fn require<R>(&self, table: &WorldTable<R>) -> Result<(), Mistake> {
        if self.game.layout().table(table.resource).is_some() {
            return Ok(());
        }
        let why = World::holding(self.game, table.resource).err().map(|why| why.diagnostic().sentence());
        Err(Mistake::of(
            Code::NotInCopy,
            format!("this file does not hold the {}", table.name),
            why.unwrap_or_default(),
        ))
    }

    /// Writes what has changed.
    pub fn finish(mut self, bytes: &mut [u8]) -> Result<(), Mistake> {
        for number in 0..self.world.towers.len() {
            let monsters = self.finished_monsters(number);
            let items = self.finished_items(number);
            let tower = &mut self.world.towers[number];
            for (place, monster) in tower.unused_slots.iter_mut().enumerate() {
                *monster = *self.unused_slots.get(&(number, tower.monsters.len() + place)).unwrap_or(monster);
            }
            tower.monsters = monsters;
            tower.items = items;
        }
        self.world.write(self.game, bytes).at(&self.span)
    }
}
