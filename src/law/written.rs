//! A law that is written as a formula.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{ArmourStep, Mapping};
use crate::formula::{Formula, Inputs, Variable};

/// The cache has 2¹⁶ entries (512 KiB), enough for the results that a large sweep reuses.
const CACHE_INDEX_BITS: u32 = 16;

/// An armour step that evaluates a formula. Results are cached, since a sweep asks for the same few millions of times
/// and a lookup is faster than evaluation.
pub struct FormulaStep {
    formula: Formula,
    uses_quality: bool,
    /// Each entry packs the inputs and their result into one word, so that threads can share the cache without a lock.
    remembered: Vec<AtomicU64>,
}

impl FormulaStep {
    pub fn new(formula: Formula) -> Self {
        Self {
            uses_quality: formula.expression().uses(Variable::Quality),
            formula,
            remembered: (0..1 << CACHE_INDEX_BITS).map(|_| AtomicU64::new(0)).collect(),
        }
    }
}

impl ArmourStep for FormulaStep {
    fn damage_left(&self, raw: u16, armour: u32, quality: u8) -> u16 {
        /// 2⁶⁴ over the golden ratio, whose multiples spread keys evenly.
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let quality = if self.uses_quality { quality } else { 0 };
        // No armour reaches 2²³ at any scale, and bit 47 distinguishes a key from an empty slot.
        let key = 1 << 47 | u64::from(armour) << 24 | u64::from(quality) << 16 | u64::from(raw);
        let slot = &self.remembered[(key.wrapping_mul(SPREAD) >> (64 - CACHE_INDEX_BITS)) as usize];
        let entry = slot.load(Relaxed);
        if entry >> 16 == key {
            return entry as u16;
        }
        let left =
            self.formula.result(Inputs { raw: raw.into(), armour: armour as i32, quality: quality.into(), level: 0 });
        slot.store(key << 16 | u64::from(left), Relaxed);
        left
    }

    fn describe(&self, mapping: &Mapping) -> String {
        format!("classic, with {} as its armour step, and armour × {}", self.formula, mapping.armour_scale)
    }
}

impl std::fmt::Debug for FormulaStep {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "FormulaStep({})", self.formula)
    }
}
