//! The game's records. Each keeps every byte, known or not.

use std::io::Cursor;

use binrw::{BinRead, BinResult, BinWrite, binrw};
use serde::Serialize;

use super::objects;
use super::world::{Direction, Position};
use crate::release::{Edition, MONSTER_BYTES};

/// A champion's record, followed by its pockets. Edits and fighters reach every byte by name.
#[binrw]
#[brw(big, import(long: bool))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Champion {
    /// The stored level. Most professions use only a fraction of it in combat.
    pub level: u8,
    /// In the Extended Levels, the body that decides the profession; 16 and up is a recruited monster.
    #[brw(if(long))]
    pub form: u8,
    /// Adds to the attack score and to damage.
    pub strength: u8,
    /// Adds to the attack and defence scores.
    pub agility: u8,
    pub(crate) intelligence: u8,
    pub(crate) charisma: u8,
    /// Hit points: a byte in retail records, and a word in the Extended Levels.
    #[br(parse_with = read_points, args(long))]
    #[bw(write_with = write_points, args(long))]
    pub hp: u16,
    #[br(parse_with = read_points, args(long))]
    #[bw(write_with = write_points, args(long))]
    pub(crate) max_hp: u16,
    /// Vitality, which drops with every blow given or taken.
    pub vitality: u8,
    pub(crate) max_vitality: u8,
    pub(crate) spell_points: u8,
    pub(crate) max_spell_points: u8,
    /// Armour without any equipment.
    pub stored_armour: u8,
    #[brw(if(long))]
    pub(crate) unknown_0f: u8,
    pub(crate) spell_book: u32,
    pub(crate) food: u8,
    /// The spell's type in bits 0–2, and its power above.
    pub worn_spell: u8,
    /// The object code of the worn gloves, or 0.
    pub gloves: u8,
    pub(crate) spell_to_cast: u8,
    /// The power that the player adds to a spell, as a signed byte.
    pub(crate) cast_power: u8,
    pub(crate) spell_cooldown: u8,
    /// The map column. `$80` or more means that the champion has no position of its own.
    pub(crate) x: u8,
    pub(crate) y: u8,
    pub(crate) facing: u8,
    pub(crate) speed: u8,
    pub(crate) floor: u8,
    /// The pose. Despite its name, it delays nothing.
    pub(crate) attack_cooldown: u8,
    /// The experience that the next level still needs, as a word.
    pub(crate) progress: [u8; 2],
    pub(crate) spells_owed: u8,
    pub(crate) tower: u8,
    #[brw(if(long))]
    pub(crate) unknown_24: u8,
    /// In the Extended Levels, adds to an Armour spell's power.
    #[brw(if(long))]
    pub spell_boost: u8,
    #[brw(if(long))]
    pub(crate) unknown_26: [u8; 5],
    #[brw(if(long))]
    pub(crate) unknown_2b: [u8; 5],
    /// What the champion holds and wears.
    pub pockets: Pockets,
}

#[binrw::parser(reader, endian)]
fn read_points(long: bool) -> BinResult<u16> {
    if long { u16::read_options(reader, endian, ()) } else { u8::read(reader).map(u16::from) }
}

#[binrw::writer(writer, endian)]
fn write_points(points: &u16, long: bool) -> BinResult<()> {
    if long { points.write_options(writer, endian, ()) } else { (*points as u8).write(writer) }
}

impl Champion {
    /// The weapon that the champion strikes with: the left hand's, or else the right hand's.
    #[inline]
    pub(crate) fn weapon_code(&self) -> Option<u8> {
        [self.pockets.left, self.pockets.right].into_iter().find(|code| objects::WEAPONS.contains(code))
    }

    /// Whether both hands hold a weapon, which leaves the right one unused.
    pub(crate) fn has_two_weapons(&self) -> bool {
        [self.pockets.left, self.pockets.right].iter().all(|code| objects::WEAPONS.contains(code))
    }

    /// Whether the champion strikes with the Ace of Swords without the Chaos Gloves that it needs.
    #[inline]
    pub(crate) fn has_weak_ace(&self) -> bool {
        self.weapon_code() == Some(objects::ACE_OF_SWORDS) && self.gloves != objects::CHAOS_GLOVES
    }

    /// The tower and cell where the champion stands alone. `None` for party members and the dead.
    pub(crate) fn standing_place(&self) -> Option<(usize, Position)> {
        let Self { floor, x, y, .. } = *self;
        (x < 0x80).then_some((self.tower.into(), Position { floor, x, y }))
    }

    pub(crate) fn stand_at(&mut self, tower: usize, position: Position, facing: Direction) {
        self.x = position.x;
        self.y = position.y;
        self.floor = position.floor;
        self.facing = facing as u8;
        self.tower = tower as u8;
    }

    /// The experience that the next level still needs.
    pub(crate) fn progress(&self) -> u16 {
        u16::from_be_bytes(self.progress)
    }

    pub(crate) fn set_progress(&mut self, progress: u16) {
        self.progress = progress.to_be_bytes();
    }

    /// Clears the last spell's power, as selecting a spell does. In SPS 439 that code is just before `$C2D4`.
    pub(crate) fn clear_cast_power(&mut self) {
        self.cast_power = 0;
    }

    /// Whether either hand holds this object.
    pub(crate) fn wields(&self, code: u8) -> bool {
        self.pockets.left == code || self.pockets.right == code
    }

    /// Reads a record and its pockets: 48 bytes, or 64 in the Extended Levels. `None` if there are fewer.
    pub fn from_bytes(bytes: &[u8], edition: Edition) -> Option<Self> {
        Self::read_args(&mut Cursor::new(bytes), (edition.has_long_records(),)).ok()
    }

    /// The record and its pockets.
    pub fn to_bytes(&self, edition: Edition) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::with_capacity(64));
        self.write_args(&mut bytes, (edition.has_long_records(),)).expect("writing to memory cannot fail");
        bytes.into_inner()
    }
}

/// A champion's inventory, as object codes.
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pockets {
    /// The left hand, whose weapon is used first.
    pub left: u8,
    /// The right hand.
    pub right: u8,
    /// Body armour.
    pub body: u8,
    /// The shield.
    pub shield: u8,
    /// The eight pockets.
    pub carried: [u8; 8],
    /// How many of objects 1 to 4 are carried: coins, common keys, arrows and elf arrows.
    pub counts: [u8; 4],
}

impl Pockets {
    /// The hands and the pockets, which take any object.
    pub(crate) fn slots_mut(&mut self) -> impl Iterator<Item = &mut u8> {
        [&mut self.left, &mut self.right].into_iter().chain(&mut self.carried)
    }

    /// Whether a hand or a pocket holds this object.
    pub(crate) fn holds(&self, code: u8) -> bool {
        [self.left, self.right].contains(&code) || self.carried.contains(&code)
    }
}

/// One entry of the weapon table.
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Weapon {
    /// The damage die.
    pub range: u8,
    /// Added to the damage.
    pub fixed: u8,
    /// Added to the attack score.
    pub attack: u8,
    /// Added to the defence score.
    pub defence: u8,
}

impl Weapon {
    /// A weapon from its columns.
    pub const fn new([range, fixed, attack, defence]: [u8; 4]) -> Self {
        Self { range, fixed, attack, defence }
    }
}

/// How an object looks, and what it is called.
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ObjectDefinition {
    /// The object's icon.
    pub icon: u8,
    /// The icon's colour.
    pub colour: u8,
    /// Indexes into the object text; `$FF` is no word.
    pub words: [u8; 2],
}

/// A monster as a tower's map places it.
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Monster {
    /// `(type << 4 | floor) + 1`.
    pub type_and_floor: u8,
    /// The monster's map column.
    pub x: u8,
    /// The monster's map row.
    pub y: u8,
    /// The monster's level, from which all its combat values are derived.
    pub level: u8,
    /// The monster's body, which decides how it looks.
    pub form: u8,
    /// The team that the monster moves with.
    pub team: u8,
}

impl Monster {
    pub(super) fn type_and_floor(kind: u8, floor: u8) -> u8 {
        (kind << 4 | floor & 0x0F).wrapping_add(1)
    }

    pub(crate) fn to_bytes(self) -> [u8; MONSTER_BYTES] {
        let mut bytes = Cursor::new([0; MONSTER_BYTES]);
        self.write_be(&mut bytes).expect("that is its size");
        bytes.into_inner()
    }

    /// The monster's behaviour type.
    pub fn kind(&self) -> u8 {
        self.type_and_floor.wrapping_sub(1) >> 4
    }

    /// The floor that the monster stands on.
    pub fn floor(&self) -> u8 {
        self.type_and_floor.wrapping_sub(1) & 0x0F
    }
}

/// Every whole record in `bytes`.
pub(super) fn read_all<T: for<'a> BinRead<Args<'a> = ()>>(bytes: &[u8]) -> Vec<T> {
    let mut cursor = Cursor::new(bytes);
    std::iter::from_fn(|| T::read_be(&mut cursor).ok()).collect()
}

/// A champion's character class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Profession {
    /// Fights with the whole level.
    Warrior,
    /// Fights with a quarter of the level.
    Wizard,
    /// Fights with three quarters of the level.
    Adventurer,
    /// Fights with a quarter of the level, and backstabs.
    Cutpurse,
}

impl Profession {
    /// The profession that the low two bits of `code` select.
    pub fn from_code(code: u8) -> Self {
        [Self::Warrior, Self::Wizard, Self::Adventurer, Self::Cutpurse][usize::from(code & 3)]
    }

    pub(crate) fn of(index: u8, champion: &Champion, by_form: Option<&[Self; 256]>) -> Self {
        by_form.map_or(Self::from_code(index), |professions| professions[usize::from(champion.form)])
    }
}

impl std::fmt::Display for Profession {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, formatter)
    }
}
