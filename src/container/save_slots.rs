//! Where the game puts its saves on a save disk. Each takes every second track, on one head of nine cylinders.

use super::tracks::SECTORS;

/// Two words of the first player's record that the game reads and never writes. Every save has them.
pub const SAVE_MARK: [u8; 4] = [0, 7, 0, 8];
/// The mark's offset in a save of Bloodwych, and in one of the Extended Levels.
pub const MARK_OFFSETS: [usize; 2] = [0x362, 0x462];

const TRACKS_IN_A_SLOT: usize = 9;

/// The place of one save.
pub struct Slot {
    /// The slot's path, as if it were a file.
    pub name: &'static str,
    first_track: usize,
}

pub const SLOTS: [Slot; 4] = [
    Slot { name: "bloodwych/one-player", first_track: 140 },
    Slot { name: "bloodwych/two-players", first_track: 120 },
    Slot { name: "extended-levels/one-player", first_track: 141 },
    Slot { name: "extended-levels/two-players", first_track: 121 },
];

impl Slot {
    pub fn tracks(&self) -> impl Iterator<Item = usize> + use<> {
        (self.first_track..).step_by(2).take(TRACKS_IN_A_SLOT)
    }

    /// The slot's blocks in order, numbered as on a plain ADF.
    pub fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        self.tracks().flat_map(|track| track * SECTORS..(track + 1) * SECTORS)
    }

    /// The wrong track number that the game gives the sectors of one of the slot's tracks.
    pub fn number_written_on(&self, track: usize) -> usize {
        self.first_track / 2 + (track - self.first_track)
    }
}

pub fn is_save_track(track: usize) -> bool {
    SLOTS.iter().flat_map(Slot::tracks).any(|other| other == track)
}
