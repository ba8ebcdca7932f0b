//! Where a build keeps its combat code other than the melee blow: turns, wounds, arrows, spells and levels.

use std::ops::Range;

use HarmSymbol::*;

/// A routine, variable or table for turns, wounds, arrows, spells or levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum HarmSymbol {
    // Routines.
    RollDie,
    RandomByte,
    Spawn,
    Pick,
    MonsterBlow,
    MemberAction,
    Tick,
    Wound,
    Shoot,
    Impact,
    Cost,
    Quality,
    Cast,
    MonsterCast,
    LevelUp,
    DropObject,
    /// The instruction that locates a champion's spell practice. Its operand changes when a build is reassembled.
    FindPractice,
    /// One of the graphics-only routines that the fight code calls.
    Drawing(u8),

    // Variables.
    Die,
    /// The flag that marks a wound as caused by a spell, so that it hits every member of a team.
    WholeTeam,
    /// The current tower's number, followed by the rest of what a save stores as the party.
    Party,

    // Tables.
    Need,
    GainDice,
    Loot,
    BowShifts,
    BowBonuses,
    Affinities,
    Difficulties,
    BaseCosts,
    BoostCosts,
    MonsterSpells,
}

/// Each table, with the number of bytes that belong to it in every release.
const TABLES: [(HarmSymbol, u32); 10] = [
    (Need, 14),
    (GainDice, 16),
    (Loot, 16),
    (BowShifts, 3),
    (BowBonuses, 3),
    (Affinities, 4),
    (Difficulties, 32),
    (BaseCosts, 32),
    (BoostCosts, 14),
    (MonsterSpells, 16),
];

impl HarmSymbol {
    /// The symbol's description, for messages.
    pub fn title(self) -> &'static str {
        match self {
            RollDie => "routine that rolls a die",
            RandomByte => "routine that gives a random byte",
            Spawn => "routine that unpacks the monsters",
            Pick => "routine that picks a victim",
            MonsterBlow => "monster attack routine",
            MemberAction => "party member action routine",
            Tick => "tick routine",
            Wound => "wound routine",
            Shoot => "routine that shoots",
            Impact => "projectile hit routine",
            Cost => "spell cost routine",
            Quality => "spell quality routine",
            Cast => "routine that casts",
            MonsterCast => "monster spell routine",
            LevelUp => "level-up routine",
            DropObject => "routine that drops an object",
            FindPractice => "champions' practice",
            Drawing(_) => "routines that draw a fight",
            Die => "die's state",
            WholeTeam => "whole-team flag",
            Party => "party's variables",
            Need => "experience table",
            GainDice => "level-up dice table",
            Loot => "loot table",
            BowShifts => "table of bows' shifts",
            BowBonuses => "table of bows' bonuses",
            Affinities => "table of spell affinities",
            Difficulties => "table of spell difficulties",
            BaseCosts => "table of spell costs",
            BoostCosts => "table of boost costs",
            MonsterSpells => "list of monsters' spells",
        }
    }

    /// Whether the symbol is the start of a routine. This relies on the order of the variants.
    pub fn is_routine(self) -> bool {
        self < Die && self != FindPractice
    }

    /// The number of bytes that belong to a table in every release; `None` for a routine or a variable.
    pub fn table_size(self) -> Option<u32> {
        TABLES.iter().find(|(table, _)| *table == self).map(|(_, size)| *size)
    }

    /// Every symbol that the Amiga releases have.
    pub fn all() -> impl Iterator<Item = Self> {
        ADDRESSES.iter().map(|(symbol, _)| *symbol)
    }
}

/// Where one release keeps the code for turns, wounds, arrows, spells and levels.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct HarmRow {
    /// The release's column in [`ADDRESSES`].
    column: usize,
    /// The address ranges that hold the routines, as start and exclusive end.
    code: &'static [(u32, u32)],
    /// The CRC-32 of the `code` ranges, excluding the tables inside them.
    code_crc32: u32,
}

impl HarmRow {
    pub fn symbols(&self) -> impl Iterator<Item = (HarmSymbol, u32)> {
        let in_column = |(symbol, addresses): &(HarmSymbol, [u32; 4])| (*symbol, addresses[self.column]);
        ADDRESSES.iter().map(in_column).filter(|(_, address)| *address != ABSENT)
    }

    /// Whether the routines in `file` are unmodified. `bias` is the run-time address minus the file offset.
    pub fn has_stock_code(&self, file: &[u8], bias: u32) -> bool {
        self.measure_code(file, bias) == self.code_crc32
    }

    pub(super) fn measure_code(&self, file: &[u8], bias: u32) -> u32 {
        let table = |(symbol, address): (HarmSymbol, u32)| symbol.table_size().map(|size| address..address + size);
        let tables: Vec<Range<u32>> = self.symbols().filter_map(table).collect();
        let addresses = self.code.iter().flat_map(|(start, end)| *start..*end);
        let outside_tables = addresses.filter(|address| !tables.iter().any(|table| table.contains(address)));
        let code: Vec<u8> = outside_tables.filter_map(|address| file.get((address - bias) as usize).copied()).collect();
        crc32fast::hash(&code)
    }
}

pub(super) const SPS_439: HarmRow = HarmRow {
    column: 0,
    code: &[(0x9F6, 0xB22), (0x1286, 0x2BCE), (0x4B28, 0x4C00), (0x4EA0, 0x55B8), (0x6018, 0x6096), (0x6778, 0x6914)],
    code_crc32: 0x4366_742A,
};

pub(super) const SPS_102: HarmRow = HarmRow {
    column: 1,
    code: &[(0xA16, 0xB42), (0x12A8, 0x2BF4), (0x4B6C, 0x4C46), (0x4EE8, 0x5608), (0x606A, 0x60E8), (0x67D6, 0x6972)],
    code_crc32: 0xB1C1_2B24,
};

pub(super) const SPS_43: HarmRow = HarmRow {
    column: 2,
    code: &[(0xD42, 0xE86), (0x15F8, 0x30F4), (0x54C0, 0x55B8), (0x585E, 0x61EC), (0x6C58, 0x6CD6), (0x7416, 0x75F0)],
    code_crc32: 0x75BE_C6E1,
};

pub(super) const DEMO: HarmRow = HarmRow { column: 3, code: &[(0x1_6400, 0x1_66C8)], code_crc32: 0x83BA_9AEB };

const ABSENT: u32 = 0;

/// Run-time addresses in SPS 439 and 1927, in SPS 102, in SPS 43, and in the demo.
#[rustfmt::skip]
const ADDRESSES: [(HarmSymbol, [u32; 4]); 43] = [
    (RollDie,        [0x5556, 0x55A6, 0x618A, 0x1_6400]),
    (RandomByte,     [0x55AC, 0x55FC, 0x61E0, 0x1_643C]),
    (Spawn,          [0x09F6, 0x0A16, 0x0D42, ABSENT]),
    (Pick,           [0x6018, 0x606A, 0x6C58, 0x1_645E]),
    (MonsterBlow,    [0x185C, 0x1882, 0x1C74, ABSENT]),
    (MemberAction,   [0x299A, 0x29C0, 0x2EA8, ABSENT]),
    (Tick,           [0x1286, 0x12A8, 0x15F8, ABSENT]),
    (Wound,          [0x2298, 0x22BA, 0x278A, ABSENT]),
    (Shoot,          [0x2B26, 0x2B4C, 0x3056, ABSENT]),
    (Impact,         [0x1D58, 0x1D82, 0x21C0, ABSENT]),
    (Cost,           [0x688C, 0x68EA, 0x755A, 0x1_651C]),
    (Quality,        [0x6778, 0x67D6, 0x7416, 0x1_6574]),
    (Cast,           [0x4EA0, 0x4EE8, 0x585E, ABSENT]),
    (MonsterCast,    [0x15E0, 0x1606, 0x1962, ABSENT]),
    (LevelUp,        [0x4B28, 0x4B6C, 0x54C0, 0x1_662C]),
    (DropObject,     [0x5E88, 0x5EDA, 0x6AAA, ABSENT]),
    (FindPractice,   [0x67AC, 0x680A, 0x742A, 0x1_65BE]),
    (Drawing(0),     [0x81CE, 0x8266, 0x8F3E, ABSENT]),
    (Drawing(1),     [0x5FC4, 0x6016, 0x6BE6, ABSENT]),
    (Drawing(2),     [0x60CA, 0x611C, 0x6D14, ABSENT]),
    (Drawing(3),     [0x7EF0, 0x7F88, 0x8C4A, ABSENT]),
    (Drawing(4),     [0x7ED2, 0x7F6A, 0x8C2C, ABSENT]),
    (Drawing(5),     [0x8246, 0x82E0, 0x8FCA, ABSENT]),
    (Drawing(6),     [0x270E, 0x2732, 0x2C14, ABSENT]),
    (Drawing(7),     [0x8278, 0x8312, 0x8FFC, ABSENT]),
    (Drawing(8),     [0x7EC0, 0x7F58, 0x8C1A, ABSENT]),
    (Drawing(9),     [0x2662, 0x2686, 0x2B62, ABSENT]),
    (Drawing(10),    [0x80CA, 0x8162, 0x8E24, ABSENT]),
    (Drawing(11),    [0xCCD8, 0xCD78, 0xD66A, ABSENT]),
    (Drawing(12),    [0xCFB8, 0xD058, 0xD9D6, ABSENT]),
    (Die,            [0x55AA, 0x55FA, 0x61DE, 0x1_6A00]),
    (WholeTeam,      [0x230A, 0x232C, 0x2802, ABSENT]),
    (Party,          [0xEE2E, 0xEED4, 0xF98A, 0x1_6A10]),
    (Need,           [0x4B1A, 0x4B5E, 0x54A0, 0x1_68FA]),
    (GainDice,       [0x4C00, 0x4C46, 0x55BC, 0x1_6800]),
    (Loot,           [0x2404, 0x2428, 0x28FE, 0x1_6810]),
    (BowShifts,      [0x2B80, 0x2BA6, 0x30A6, 0x1_6820]),
    (BowBonuses,     [0x2B83, 0x2BA9, 0x30A9, 0x1_6823]),
    (Affinities,     [0x67E6, 0x6844, 0x7486, 0x1_6826]),
    (Difficulties,   [0x683E, 0x689C, 0x74FC, 0x1_682A]),
    (BaseCosts,      [0x685E, 0x68BC, 0x7524, 0x1_684A]),
    (BoostCosts,     [0x687E, 0x68DC, 0x754C, 0x1_687A]),
    (MonsterSpells,  [0x15C6, 0x15EC, 0x1948, 0x1_686A]),
];
