//! The game's one-byte random generator.

/// An 8-bit shift register. See `docs/quirks.md#short-generator`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Generator(u8);

impl Generator {
    /// The generator's state at start-up. The game never reseeds it.
    pub const START: Self = Self(0xFF);

    /// Every state that the game passes through, in order.
    pub const CYCLE: [Self; 217] = {
        let mut cycle = [Self::START; 217];
        let mut index = 1;
        while index < cycle.len() {
            cycle[index] = cycle[index - 1];
            cycle[index].step();
            index += 1;
        }
        cycle
    };

    /// A generator in any state, on the game's cycle or off it.
    pub const fn new(state: u8) -> Self {
        Self(state)
    }

    /// The generator's current state.
    pub const fn state(self) -> u8 {
        self.0
    }

    /// Steps, and returns the new state: the byte from which a draw is scaled.
    pub const fn step(&mut self) -> u8 {
        self.0 = (self.0 >> 1) | ((self.0 ^ (self.0 >> 3)) << 7);
        self.0
    }
}

/// Scales a random byte to a number below `bound`.
#[inline]
pub(crate) const fn scale(byte: u8, bound: u8) -> u8 {
    ((byte as u16 * bound as u16) >> 8) as u8
}
