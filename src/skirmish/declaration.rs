//! What each side says that it will do.

use serde::Serialize;

/// What a member does. Spells, items and turning are declared and refused like the rest, and have no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Does nothing.
    Hold,
    /// Only moves.
    Move,
    /// Strikes or shoots, perhaps after closing in.
    Attack,
    /// Casts a spell.
    Cast,
    /// Uses an item.
    UseItem,
    /// Turns the undead.
    Turn,
}

/// How a member moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// Toward a group.
    Close,
    /// Back, at half the rate.
    Withdraw,
    /// Back, at the full rate.
    Retreat,
}

/// A weapon that an attack names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weapon {
    /// A melee weapon, by its object code.
    Object(u8),
    /// The member's missile.
    Missile,
}

/// What one member declares for a round.
///
/// ```
/// use wych::skirmish::{Action, Declaration, Move};
///
/// let charge = Declaration::new(2, Action::Attack).moving(Move::Close).at(0);
/// assert_eq!((charge.group, charge.back_stab), (Some(0), false));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Declaration {
    /// The number of the declaring member.
    pub member: usize,
    /// What the member does.
    pub action: Action,
    /// How the member moves.
    #[serde(rename = "move")]
    pub movement: Option<Move>,
    /// The group that the member closes on or attacks.
    pub group: Option<usize>,
    /// The weapon. With `None`, the member strikes if within reach, and otherwise shoots if able.
    pub weapon: Option<Weapon>,
    /// Whether the attack is a back-stab.
    pub back_stab: bool,
    /// The member to change places with, after falling back.
    pub trade: Option<usize>,
}

impl Declaration {
    /// An action with no move, group or other detail.
    pub fn new(member: usize, action: Action) -> Self {
        Self { member, action, movement: None, group: None, weapon: None, back_stab: false, trade: None }
    }

    /// Sets the move.
    pub fn moving(self, movement: Move) -> Self {
        Self { movement: Some(movement), ..self }
    }

    /// Sets the target group.
    pub fn at(self, group: usize) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Sets the weapon.
    pub fn wielding(self, weapon: Weapon) -> Self {
        Self { weapon: Some(weapon), ..self }
    }

    /// Makes the attack a back-stab.
    pub fn back_stabbing(self) -> Self {
        Self { back_stab: true, ..self }
    }

    /// Sets the member to change places with.
    pub fn trading(self, partner: usize) -> Self {
        Self { trade: Some(partner), ..self }
    }

    pub(super) fn fall_back(&self) -> Option<Move> {
        self.movement.filter(|movement| *movement != Move::Close)
    }
}

/// What a group does in its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Closes and strikes. Archers who have a target stay and shoot.
    #[default]
    Attack,
    /// Closes, archers too, and strikes what is then in reach.
    Close,
    /// Stays, and strikes or shoots.
    Hold,
    /// Starts to flee.
    Flee,
}

/// Both sides' declarations and orders for one round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// One declaration for each member who must declare.
    pub declarations: Vec<Declaration>,
    /// The orders, indexed by group number. A group without an entry attacks.
    pub orders: Vec<Order>,
}

impl Plan {
    /// A plan with these declarations, in which every group attacks.
    pub fn new(declarations: Vec<Declaration>) -> Self {
        Self { declarations, orders: Vec::new() }
    }
}
