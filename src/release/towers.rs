//! The towers of each game, and the size of what is stored for each.

use super::Edition;
use crate::diagnostic::Code;
use crate::text::{Mistake, choose, fold};

/// The size of one tower's data: its map, then the length of its object list, then that list.
pub const TOWER_BYTES: usize = 0x1402;
pub const LIST_OFFSET: usize = 0x1000;

/// What a tower is called.
#[derive(Debug, PartialEq, Eq)]
pub struct TowerName {
    /// The tower's id, used in files and tables.
    pub id: &'static str,
    pub title: &'static str,
    /// The tower's informal name, which is also accepted as input.
    word: &'static str,
}

const KEEP: TowerName = TowerName { id: "mod0", title: "Keep", word: "the keep" };
const SERPENT: TowerName = TowerName { id: "serp", title: "Serpent Tower", word: "serpent" };
const MOON: TowerName = TowerName { id: "moon", title: "Moon Tower", word: "moon" };
const DRAGON: TowerName = TowerName { id: "drag", title: "Dragon Tower", word: "dragon" };
const CHAOS: TowerName = TowerName { id: "chaos", title: "Chaos Tower", word: "chaos" };
const ZENDIK: TowerName = TowerName { id: "zendik", title: "Zendik's Tower", word: "zendik's" };

/// The tower's name in a sentence: `the Keep`, or `Zendik's Tower`.
impl std::fmt::Display for TowerName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}", if *self == ZENDIK { "" } else { "the " }, self.title)
    }
}

impl Edition {
    /// The edition's towers, in the order in which they are stored.
    pub(crate) fn towers(self) -> &'static [TowerName] {
        match self {
            Self::Retail => &[KEEP, SERPENT, MOON, DRAGON, CHAOS, ZENDIK],
            Self::Extended => &[SERPENT, CHAOS, MOON, DRAGON],
            Self::StDemo => &[],
        }
    }

    /// The number of the tower with this id or name.
    pub(crate) fn find_tower(self, written: &str) -> Result<usize, Mistake> {
        let towers = self.towers();
        if towers.is_empty() {
            let cause = format!("wych does not know where the towers are in {}", self.title());
            return Err(Mistake::of(Code::NotInCopy, cause, "use an Amiga copy for that"));
        }
        let is_named = |tower: &TowerName| [tower.title, tower.word].map(fold).contains(&fold(written));
        match towers.iter().position(is_named) {
            Some(tower) => Ok(tower),
            None => choose("tower", written, towers.iter().map(|tower| tower.id).zip(0..)).map_err(|unknown| {
                let names = Vec::from_iter(towers.iter().map(|tower| format!("{} ({})", tower.title, tower.id)));
                unknown.or_help(|_| format!("choose one of {}", names.join(", ")).into())
            }),
        }
    }
}
