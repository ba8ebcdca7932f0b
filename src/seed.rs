//! Seeded randomness for test cases and fights. It is defined here, so that a seed means the same in every version.

use serde::{Deserialize, Serialize};

/// Steele, Lea and Flood's SplitMix64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SplitMix(u64);

impl SplitMix {
    /// A generator whose state is a hash of `parts`, so that neighbouring seeds do not start alike.
    pub fn derive(parts: &[u64]) -> Self {
        parts.iter().fold(Self(0), |mut generator, part| Self(generator.draw() ^ part))
    }

    #[inline]
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn byte(&mut self) -> u8 {
        self.draw() as u8
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.draw()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: std::ops::RangeInclusive<u8>) -> u8 {
        range.start() + self.below(range.len()) as u8
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }
}

/// Wilson's 95% interval for a sampled rate, which stays valid at rates near 0 and 1.
pub fn wilson_interval(successes: u64, samples: u64) -> [f64; 2] {
    /// The normal quantile of a two-sided 95% interval.
    const Z_95: f64 = 1.959_963_984_540_054;
    let count = samples.max(1) as f64;
    let rate = successes as f64 / count;
    let centre = rate + Z_95.powi(2) / (2.0 * count);
    let spread = Z_95 * (rate * (1.0 - rate) / count + (Z_95 / (2.0 * count)).powi(2)).sqrt();
    let [low, high] = [centre - spread, centre + spread].map(|end| end / (1.0 + Z_95.powi(2) / count));
    [if successes == 0 { 0.0 } else { low }, if successes == samples { 1.0 } else { high }]
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_matches_the_reference_implementation() {
        let mut generator = super::SplitMix(1_234_567);
        assert_eq!([generator.draw(), generator.draw()], [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    }
}
