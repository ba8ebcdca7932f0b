//! A tower's monsters, from their packed records or from a save's live ones.

use super::bytes::word;
use super::creature::{FIRST_MISSILE, fixed_drop};
use super::{Creature, Position};
use crate::game::Monster;
use crate::release::{Edition, LIVE_MONSTER_BYTES, MONSTER_BYTES, TEAM_PLACES};

/// The name of each byte of a packed record.
pub(crate) const PACKED_COLUMNS: [&str; MONSTER_BYTES] = ["type_and_floor", "x", "y", "level", "form", "team"];
/// The byte that means no team, no object, or no position.
pub const NONE: u8 = 0xFF;
/// In the Extended Levels, this bit of the type says that the monster carries an object.
pub(super) const CARRIES: u8 = 8;
/// The game leaves a monster off the map while its x has this bit.
const OFF_THE_MAP: u8 = 0x80;
/// The size of the carried objects' header: one word per tower, giving its list's offset from the header's end.
pub const CARRIED_HEAD_BYTES: usize = 8;

/// The field offsets in a live monster's record.
pub mod live {
    pub const X: usize = 0x0;
    pub const Y: usize = 0x1;
    pub const FACING: usize = 0x2;
    pub const TIMER: usize = 0x3;
    pub const FLOOR: usize = 0x4;
    pub const STATE: usize = 0x5;
    pub const LEVEL: usize = 0x6;
    pub const CASTING_LEVEL: usize = 0x7;
    pub const HP: usize = 0x8;
    pub const TYPE: usize = 0xA;
    pub const FORM: usize = 0xB;
    pub const HELD: usize = 0xC;
    pub const TEAM: usize = 0xD;
}

/// A monster of a tower, or an arrow or spell that is stored as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TowerMonster {
    /// The monster's behaviour type.
    pub kind: u8,
    pub floor: u8,
    pub x: u8,
    pub y: u8,
    pub level: u8,
    pub form: u8,
    /// `4 · team + place`, or [`NONE`].
    pub team: u8,
    /// The object that the monster carries. Only in the Extended Levels.
    pub carried: Option<u8>,
    /// The current hit points, which only a live monster stores.
    pub hp: Option<u16>,
    /// A live monster's record as it was read, with its timers.
    pub(super) record: Option<[u8; LIVE_MONSTER_BYTES]>,
}

impl TowerMonster {
    /// A blank monster with no position or team.
    pub fn nowhere() -> Self {
        Self { kind: 0, floor: 0, x: NONE, y: 0, level: 0, form: 0, team: NONE, carried: None, hp: None, record: None }
    }

    pub(super) fn unpacked(packed: Monster) -> Self {
        let Monster { x, y, level, form, team, .. } = packed;
        Self { kind: packed.kind(), floor: packed.floor(), x, y, level, form, team, ..Self::nowhere() }
    }

    /// This monster without a team.
    pub fn alone(self) -> Self {
        Self { team: NONE, ..self }
    }

    pub fn packed(&self) -> Monster {
        let Self { x, y, level, form, team, .. } = *self;
        Monster { type_and_floor: Monster::type_and_floor(self.stored_kind(), self.floor), x, y, level, form, team }
    }

    /// The monster's type, including the bit that says whether it carries an object.
    pub(super) fn stored_kind(&self) -> u8 {
        if self.carried.is_some() { self.kind | CARRIES } else { self.kind }
    }

    /// Clears the carrying bit from the type, and returns whether it was set.
    pub fn take_carrying_bit(&mut self, edition: Edition) -> bool {
        let is_set = edition.has_carried_objects() && self.kind & CARRIES != 0;
        if is_set {
            self.kind &= !CARRIES;
        }
        is_set
    }

    pub fn is_creature(&self) -> bool {
        self.form < FIRST_MISSILE
    }

    pub fn creature_name(&self, edition: Edition) -> &'static str {
        Creature::of(self.form, edition).map_or("monster", |creature| creature.name)
    }

    /// Whether the monster has no position of its own, like every team member except the leader.
    pub fn is_follower(&self) -> bool {
        self.x == NONE
    }

    /// Whether the monster waits for a trigger to put it on the map, as Entropy does.
    pub fn is_hidden(&self) -> bool {
        self.x & OFF_THE_MAP != 0 && !self.is_follower()
    }

    /// The monster's own position. `None` for a follower.
    pub fn position(&self) -> Option<Position> {
        (!self.is_follower()).then_some(Position { floor: self.floor, x: self.x & !OFF_THE_MAP, y: self.y })
    }

    pub fn team_number(&self) -> Option<usize> {
        (self.team != NONE).then_some(usize::from(self.team) / TEAM_PLACES)
    }

    pub fn place_in_team(&self) -> usize {
        usize::from(self.team) % TEAM_PLACES
    }

    /// The object that the monster always drops when it dies.
    pub fn carries(&self, edition: Edition) -> Option<u8> {
        if edition.has_carried_objects() { self.carried } else { fixed_drop(self.form) }
    }
}

/// Reads a count, which is stored minus one, so `$FFFF` means none.
pub fn count_at(bytes: &[u8], offset: usize) -> usize {
    word(bytes, offset).wrapping_add(1).into()
}

pub fn from_live(record: &[u8; LIVE_MONSTER_BYTES], edition: Edition) -> TowerMonster {
    let mut monster = TowerMonster {
        kind: record[live::TYPE],
        floor: record[live::FLOOR],
        x: record[live::X],
        y: record[live::Y],
        level: record[live::LEVEL],
        form: record[live::FORM],
        hp: Some(word(record, live::HP)),
        record: Some(*record),
        ..TowerMonster::nowhere()
    };
    if monster.take_carrying_bit(edition) {
        monster.carried = Some(record[live::HELD]);
    }
    monster
}

/// Which byte of a packed record has this name.
pub fn packed_byte(column: &str) -> Option<usize> {
    PACKED_COLUMNS.iter().position(|name| *name == column)
}
