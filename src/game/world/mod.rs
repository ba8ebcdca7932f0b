//! The towers, with their maps, objects and monsters, and a save's party.
//!
//! A [`World`] is decoded from a copy, may be changed, and then [writes](World::write) what differs.

mod bytes;
mod cell;
mod cell_kind;
mod creature;
mod items;
mod map;
mod monsters;
mod party;
mod read;
pub(crate) mod teams;
mod tower;
mod write;

pub(crate) use cell::{Cell, Direction, Partition, Terrain};
pub(crate) use cell_kind::CellKind;
pub(crate) use creature::{
    BEHAVIOURS, Creature, ENTROPY, FIRST_MISSILE, LAST_TYPE, SUMMONED, TRADERS, TRAP, ZENDIK, fixed_drop,
};
pub(crate) use items::{CORNERS, Item, LIST_CAPACITY, LIST_SOFT_LIMIT, in_pile_order, list_bytes};
pub(crate) use map::{CELL_BYTES, FLOORS, Floor, Map, Position};
pub(crate) use monsters::{NONE, PACKED_COLUMNS, TowerMonster, live, packed_byte};
pub(crate) use party::{Member, Party, Player, record as player_record};

pub(crate) use read::list_offset;
pub(crate) use tower::{StandingChampion, Tower, World};
