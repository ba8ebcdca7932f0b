//! The emulated processor's memory: bounds-checked, and restored after every call.

use std::ops::Range;

/// The Amiga's custom chip registers. The attack's sound code writes to them, but never reads them.
const CUSTOM_CHIPS: Range<u32> = 0xDF_F000..0xDF_F200;

#[derive(Clone, Debug)]
pub struct Bus {
    ram: Vec<u8>,
    /// Each byte written since the last [`undo`](Self::undo), with what it held before.
    journal: Vec<(u32, u8)>,
    /// The number of journal entries that [`newly_written`](Self::newly_written) has already returned.
    given: usize,
    /// The first access outside memory: its address, and whether it was a write.
    pub stray: Option<(u32, bool)>,
}

impl Bus {
    pub fn new(ram: Vec<u8>) -> Self {
        Self { ram, journal: Vec::new(), given: 0, stray: None }
    }

    pub fn ram(&self) -> &[u8] {
        &self.ram
    }

    #[inline]
    pub fn load<const N: usize>(&mut self, address: u32) -> [u8; N] {
        self.ram.get(address as usize..).and_then(<[u8]>::first_chunk).copied().unwrap_or_else(|| {
            self.stray.get_or_insert((address, false));
            [0; N]
        })
    }

    #[inline]
    pub fn store(&mut self, address: u32, bytes: &[u8]) {
        match self.ram.get_mut(address as usize..).and_then(|rest| rest.get_mut(..bytes.len())) {
            Some(place) => {
                self.journal.extend((address..).zip(place.iter().copied()));
                place.copy_from_slice(bytes);
            }
            None if CUSTOM_CHIPS.contains(&address) => {}
            None => _ = self.stray.get_or_insert((address, true)),
        }
    }

    /// The address of each byte written since the last [`undo`](Self::undo), repeated for each write.
    pub fn written(&self) -> impl Iterator<Item = u32> {
        self.journal.iter().map(|(address, _)| *address)
    }

    /// The written addresses that earlier calls of this method have not returned.
    pub fn newly_written(&mut self) -> impl Iterator<Item = u32> {
        let from = std::mem::replace(&mut self.given, self.journal.len());
        self.journal[from..].iter().map(|(address, _)| *address)
    }

    /// Commits the writes so far: [`undo`](Self::undo) will return to the current state.
    pub fn keep(&mut self) {
        self.journal.clear();
        self.undo();
    }

    /// How often a byte was written since the last [`undo`](Self::undo).
    pub fn writes_to(&self, address: u32) -> usize {
        self.written().filter(|written| *written == address).count()
    }

    /// Restores every byte, so that no call can affect the next.
    pub fn undo(&mut self) {
        for (address, byte) in self.journal.drain(..).rev() {
            self.ram[address as usize] = byte;
        }
        self.given = 0;
        self.stray = None;
    }
}

impl m68k::AddressBus for Bus {
    fn read_byte(&mut self, address: u32) -> u8 {
        u8::from_be_bytes(self.load(address))
    }

    fn read_word(&mut self, address: u32) -> u16 {
        u16::from_be_bytes(self.load(address))
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from_be_bytes(self.load(address))
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        self.store(address, &[value]);
    }

    fn write_word(&mut self, address: u32, value: u16) {
        self.store(address, &value.to_be_bytes());
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.store(address, &value.to_be_bytes());
    }
}
