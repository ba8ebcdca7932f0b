//! The editions of the game. Builds of one edition share their record layout and their rules.

/// A record layout and a rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edition {
    /// Bloodwych as it was sold.
    Retail,
    /// The Extended Levels, with 64-byte records and larger numbers.
    Extended,
    /// The Atari ST demo: retail records and armour, and an earlier attack.
    StDemo,
}

impl Edition {
    /// The edition's id, as it is serialised in files.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Retail => "retail",
            Self::Extended => "extended",
            Self::StDemo => "st-demo",
        }
    }

    /// The game's name, for messages.
    pub fn title(self) -> &'static str {
        match self {
            Self::Retail => "retail Bloodwych",
            Self::Extended => "the Extended Levels",
            Self::StDemo => "the Atari ST demo",
        }
    }

    /// Whether a champion's record has 64 bytes, and not 32.
    pub fn has_long_records(self) -> bool {
        self == Self::Extended
    }

    /// The size of one champion's record.
    pub fn record_bytes(self) -> usize {
        if self.has_long_records() { 0x40 } else { 0x20 }
    }

    /// Whether the pockets are a separate table. Otherwise each champion's record ends with that champion's pockets.
    pub(crate) fn has_pocket_table(self) -> bool {
        self != Self::Extended
    }

    /// Whether a champion's hit points are a word, and not a byte.
    pub(crate) fn has_word_hit_points(self) -> bool {
        self == Self::Extended
    }

    /// Whether a champion's form decides the profession. Otherwise the champion's index does.
    pub(crate) fn has_professions_by_form(self) -> bool {
        self == Self::Extended
    }

    /// Whether a champion has a boost that adds to an Armour spell.
    pub(crate) fn has_spell_boost(self) -> bool {
        self == Self::Extended
    }

    /// Whether a blow has a flag that doubles its damage.
    pub(crate) fn has_double_damage(self) -> bool {
        self == Self::Extended
    }

    /// Whether the game is known to forbid Wizards and Cutpurses a large shield.
    pub(crate) fn has_large_shield_rule(self) -> bool {
        self != Self::Extended
    }

    /// Whether the edition's attack rules are known.
    pub(crate) fn has_known_attack(self) -> bool {
        self != Self::StDemo
    }

    /// Whether any monster can carry an object. Otherwise only two forms drop one, chosen by the game's code.
    pub(crate) fn has_carried_objects(self) -> bool {
        self == Self::Extended
    }

    /// Whether the object text repeats each champion's first name, to name the remains. Otherwise those names come from
    /// the word list.
    pub(crate) fn has_named_remains(self) -> bool {
        self != Self::Extended
    }

    /// Whether blasts, Disrupt and the power of a projectile spell follow the Extended Levels' rules.
    pub(crate) fn has_stronger_spells(self) -> bool {
        self == Self::Extended
    }

    /// Whether a champion's level and stats stop growing.
    pub(crate) fn has_level_limits(self) -> bool {
        self != Self::Extended
    }

    /// Whether each tower leads to the next and to the one before. Otherwise all are entered from the Keep.
    pub(crate) fn has_towers_in_a_row(self) -> bool {
        self == Self::Extended
    }

    /// How many levels, from 0, take their hit points from a table.
    pub(crate) fn levels_in_hit_point_table(self) -> usize {
        if self == Self::Extended { 24 } else { 16 }
    }
}
