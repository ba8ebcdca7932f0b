//! The equipment that a party has.

use crate::fight::Party;
use crate::game::{Champion, objects};

pub const ARROW_KINDS: [u8; 2] = [objects::ELF_ARROWS, objects::ARROWS];

/// How many there are of each piece of equipment, and of each kind of arrow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory([u16; *objects::ALL.end() as usize + 1]);

impl Inventory {
    pub const NOTHING: Self = Self([0; _]);

    /// What the party wears and carries.
    pub fn of(party: &Party) -> Self {
        let mut inventory = Self::NOTHING;
        for (_, Champion { gloves, pockets, .. }) in &party.members {
            for code in
                [pockets.left, pockets.right, pockets.body, pockets.shield, *gloves].into_iter().chain(pockets.carried)
            {
                inventory.add(code, 0);
            }
            for kind in ARROW_KINDS {
                inventory.add(kind, pockets.counts[objects::count_index(kind)]);
            }
        }
        inventory
    }

    /// Adds one piece of equipment, or `arrows` arrows. Any other object is left out.
    pub fn add(&mut self, code: u8, arrows: u8) {
        let count = if ARROW_KINDS.contains(&code) { arrows } else { objects::is_equipment(code).into() };
        if let Some(total) = self.0.get_mut(usize::from(code)) {
            *total = total.saturating_add(count.into());
        }
    }

    pub fn with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|code| self.0[code].saturating_add(other.0[code])))
    }

    pub fn count(&self, code: u8) -> u16 {
        self.0[usize::from(code)]
    }

    /// Whether two members can have these two pieces. Code 0 is nothing.
    pub fn has_both(&self, [first, second]: [u8; 2]) -> bool {
        [first, second].into_iter().all(|code| code == 0 || self.count(code) > u16::from(first == second))
    }

    pub fn take(&mut self, code: u8) {
        self.0[usize::from(code)] = self.count(code).saturating_sub(1);
    }
}
