//! One row of a table.

use crate::game::quest::cell_in_words;
use crate::game::world::{CORNERS, Cell, Item, Position, Tower, TowerMonster};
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
    Cell(Position, Cell),
}

/// A record, with the context needed to derive its cells.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub game: &'a Game,
    /// `None` in a table that is not divided by tower.
    pub tower: Option<&'a Tower>,
    /// The champion's index, the object's code, the slot in the tower, or half of a cell's map index.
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

    pub fn cell(self) -> Option<(Position, Cell)> {
        if let Self::Cell(position, cell) = self { Some((position, cell)) } else { None }
    }
}

impl<'a> Row<'a> {
    /// This row with another record.
    pub fn with(self, record: Record) -> Self {
        Self { record, ..self }
    }

    /// Describes a monster, an item or a cell in words.
    pub fn in_words(&self) -> String {
        match self.record {
            Record::Monster(monster) => {
                let place = self.tower.and_then(|tower| tower.standing_place(&monster));
                let place = place.map(|position| format!(" at {position}")).unwrap_or_default();
                format!("level {} {}{place}", monster.level, monster.creature_name(self.game.edition()))
            }
            Record::Item(item) => item.in_words(self.game),
            Record::Cell(_, cell) => cell_in_words(self.game, cell),
            Record::Champion(_) | Record::Bytes(_) => String::new(),
        }
    }

    /// Whether the row is anything but a cell of bare floor or wall.
    pub fn is_notable(&self) -> bool {
        self.record.cell().is_none_or(|(_, cell)| cell.is_notable())
    }

    /// Whether the row is a crystal or a gem in a socket. Lists show those after a tower's items.
    pub fn is_in_a_socket(&self) -> bool {
        let is_listed_later = |tower: &Tower| self.number >= tower.items.len();
        let is_in =
            |item: Item, tower: &Tower| tower.map.cell_at(item.index).and_then(Cell::socketed) == Some(item.code);
        self.record.item().zip(self.tower).is_some_and(|(item, tower)| is_listed_later(tower) && is_in(item, tower))
    }

    /// The corner of its cell, the board of a shelf, or the socket, that an item lies in.
    pub fn spot(&self) -> Option<&'static str> {
        let item = self.record.item()?;
        let boards = item.position.and_then(|position| self.tower?.map.cell(position)?.shelf_corners());
        Some(match boards {
            _ if self.is_in_a_socket() => "socket",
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
            Record::Cell(position, _) => self.tower.zip(Some(position)),
            Record::Bytes(_) => None,
        }
    }
}
