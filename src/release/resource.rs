//! The tables that wych knows, with their sizes and file names.

use super::{CHAMPIONS, Edition, MONSTER_BYTES, MONSTER_SLOTS, OBJECTS, POCKET_BYTES, words};

/// The towers, in the order of their monster tables.
pub const TOWERS: [&str; 6] = ["mod0", "serp", "moon", "drag", "chaos", "zendik"];

/// A table in the executable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Resource {
    /// The champions' records.
    Stats,
    /// The champions' pockets.
    Pockets,
    /// Each shield's armour.
    Shields,
    /// Each weapon's range, fixed damage, attack and defence.
    Weapons,
    /// How worn armour is drawn; it never affects combat.
    RenderOverrides,
    /// The colours of worn armour; they never affect combat.
    Palette,
    /// The words that objects' names are made of.
    ObjectText,
    /// Each object's icon, colour and words.
    ObjectDefinitions,
    /// How many monsters each tower has.
    MonsterCounts,
    /// Each tower's monsters.
    Monsters,
    /// The word list that holds the champions' names.
    Words,
    /// Monsters' hit points per level.
    HitPoints,
    /// The Extended Levels' first profession table, indexed by form.
    Forms,
    /// The Extended Levels' second profession table, indexed by the first.
    Professions,
}

struct Row {
    title: &'static str,
    file_name: &'static str,
    /// 0 where it depends on the edition or on the contents.
    size: usize,
}

impl Resource {
    /// What it is, for messages.
    pub fn title(self) -> &'static str {
        self.row().title
    }

    /// Its name in an extraction, where `*` stands for each tower.
    ///
    /// Names under `data/` and `maps/` are the Bloodwych-68k project's; it has none for those under `extra/`.
    pub(crate) fn file_name(self) -> &'static str {
        self.row().file_name
    }

    /// Its name as a symbol.
    pub(crate) fn symbol_name(self) -> String {
        self.title().replace([' ', '-'], "_")
    }

    fn row(self) -> Row {
        let (title, file_name, size) = match self {
            Self::Stats => ("champion records", "data/champions.stats", 0),
            Self::Pockets => ("champion pockets", "data/champions.pockets", CHAMPIONS * POCKET_BYTES),
            Self::Shields => ("shield table", "data/Shield_ArmourBonuses.lookup", 8),
            Self::Weapons => ("weapon table", "data/Weapon_CombatModifiers.lookup", 16 * 4),
            Self::RenderOverrides => ("armour render overrides", "data/Character_WornArmour_RenderOverrides.lookup", 9),
            Self::Palette => ("armour palette", "data/characters-armour-material.palette", 4),
            Self::ObjectText => ("object text", "data/objecttext.block", 0),
            Self::ObjectDefinitions => ("object definitions", "data/objectdefinitions.block", usize::from(OBJECTS) * 4),
            Self::MonsterCounts => ("monster counts", "maps/*.monstercount", TOWERS.len() * 2),
            Self::Monsters => ("monster records", "maps/*.monsters", TOWERS.len() * MONSTER_SLOTS * MONSTER_BYTES),
            Self::Words => ("word list", "extra/words.block", 0),
            Self::HitPoints => ("monster hit-point table", "extra/monster-hit-points.lookup", 16),
            Self::Forms => ("form table", "extra/forms.lookup", 256),
            Self::Professions => ("profession table", "extra/professions.lookup", 256),
        };
        Row { title, file_name, size }
    }

    /// The size of this table if it starts `bytes`, or `None` if they end too soon.
    pub(super) fn measure(self, edition: Edition, bytes: &[u8]) -> Option<usize> {
        let size = match self {
            Self::Stats => CHAMPIONS * edition.record_bytes(),
            Self::Words => words::size(bytes, words::NAME_WORDS)?,
            Self::ObjectText => words::size(bytes, words::OBJECT_WORDS)?,
            _ => self.row().size,
        };
        (size <= bytes.len()).then_some(size)
    }
}
