//! The games: builds of one edition share their record layout and their rules.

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
    /// The game's name, for messages.
    pub fn title(self) -> &'static str {
        match self {
            Self::Retail => "retail Bloodwych",
            Self::Extended => "the Extended Levels",
            Self::StDemo => "the Atari ST demo",
        }
    }

    /// Whether a record has 64 bytes and holds its own pockets.
    pub fn has_long_records(self) -> bool {
        self == Self::Extended
    }

    /// The size of one champion's record.
    pub fn record_bytes(self) -> usize {
        if self.has_long_records() { 0x40 } else { 0x20 }
    }

    /// Where a save holds the words that tell the games apart.
    pub(super) fn save_marker_offset(self) -> Option<usize> {
        match self {
            Self::Retail => Some(0x362),
            Self::Extended => Some(0x462),
            Self::StDemo => None,
        }
    }
}
