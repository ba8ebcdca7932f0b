//! One row of a table.

use crate::game::world::{CORNERS, Item, Position, Tower, TowerMonster};
use crate::game::{Champion, Game};

/// The most bytes in a row of a table that is stored as plain bytes.
pub const MOST_ROW_BYTES: usize = 8;

/// What a row stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    Champion(Champion),
    /// The row's bytes, padded with zeros.
    Bytes([u8; MOST_ROW_BYTES]),
    Monster(TowerMonster),
    Item(Item),
}

/// A record, with the context needed to derive its cells.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub game: &'a Game,
    /// `None` in a table that is not divided by tower.
    pub tower: Option<&'a Tower>,
    /// The champion's index, the object's code, or the slot in the tower.
    pub number: usize,
    pub record: Record,
}

impl Record {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::Bytes(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)))
    }

    pub fn monster(self) -> Option<TowerMonster> {
        if let Self::Monster(monster) = self { Some(monster) } else { None }
    }

    pub fn item(self) -> Option<Item> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }
}

impl<'a> Row<'a> {
    /// This row with another record.
    pub fn with(self, record: Record) -> Self {
        Self { record, ..self }
    }

    /// Describes a monster or an item in words.
    pub fn in_words(&self) -> String {
        match self.record {
            Record::Monster(monster) => {
                let place = self.tower.and_then(|tower| tower.standing_place(&monster));
                let place = place.map(|position| format!(" at {position}")).unwrap_or_default();
                format!("level {} {}{place}", monster.level, monster.creature_name(self.game.edition()))
            }
            Record::Item(item) => item.in_words(self.game),
            Record::Champion(_) | Record::Bytes(_) => String::new(),
        }
    }

    /// The corner of its cell, or the board of a shelf, that an item lies on.
    pub fn spot(&self) -> Option<&'static str> {
        let item = self.record.item()?;
        let boards = item.position.and_then(|position| self.tower?.map.cell(position)?.shelf_corners());
        Some(match boards {
            Some([upper, _]) if item.corner == upper => "upper shelf",
            Some([_, lower]) if item.corner == lower => "lower shelf",
            _ => CORNERS[usize::from(item.corner)],
        })
    }

    /// The tower and the cell that the row's champion, monster or item is in, if it has a cell of its own.
    pub fn place(&self) -> Option<(&'a Tower, Position)> {
        match self.record {
            Record::Champion(champion) => {
                let (tower, position) = champion.standing_place()?;
                Some((self.game.world().towers.get(tower)?, position))
            }
            Record::Monster(monster) => self.tower.zip(monster.position()),
            Record::Item(item) => self.tower.zip(item.position),
            Record::Bytes(_) => None,
        }
    }
}
