//! The party's visit to one tower.

use crate::fight::{Foe, Group, Party};
use crate::release::TowerName;

/// One tower, with the party that enters it.
#[derive(Clone, Debug)]
pub struct Visit {
    pub name: &'static TowerName,
    pub party: Party,
    /// The members' levels on leaving the tower, in slot order.
    pub levels_after: Vec<u8>,
    pub groups: Vec<Group>,
}

impl Visit {
    pub fn monsters(&self) -> impl Iterator<Item = &Foe> + Clone {
        self.groups.iter().flat_map(|group| &group.foes)
    }
}
