//! Why a declaration is refused.

use serde::Serialize;
use serde::ser::SerializeStruct;

/// A reason to refuse, in the order of the checks (rules 18 and 19).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Reason {
    #[error("each living member who can act must declare exactly once, and nobody else may")]
    RosterMismatch,
    #[error("only an attack can be a back-stab")]
    BackStabNotAttack,
    #[error("only a Cutpurse can back-stab")]
    BackStabNoAbility,
    #[error("a back-stab is only possible in the round in which the monsters are surprised")]
    BackStabTargetAware,
    #[error("a caster cannot move")]
    CastCannotMove,
    #[error("this action cannot be combined with that move")]
    MoveNotCombinable,
    #[error("the declaration does not say how to move: close, withdraw or retreat")]
    MissingMove,
    #[error("the declaration names no group that is still in the fight")]
    UnknownGroup,
    #[error("the group has no living, visible monster")]
    NoTarget,
    #[error("the member does not wield that weapon")]
    WeaponNotWielded,
    #[error("the member cannot move")]
    CannotMove,
    #[error("a missile cannot back-stab")]
    BackStabNotMelee,
    #[error("the group is {0} feet away, out of reach")]
    OutOfReach(i32),
    #[error("the member is not in the front rank")]
    NotInFrontRank,
    #[error(
        "to trade places, a member must fall back alone, not in formation; the partner must be able to act, must not \
         be falling back, and must not be in another trade"
    )]
    ReplacementUnavailable,
}

impl Reason {
    /// The reason's stable, machine-readable code.
    pub fn code(self) -> &'static str {
        match self {
            Self::RosterMismatch => "battle.declaration.roster_mismatch",
            Self::BackStabNotAttack => "battle.declaration.back_stab_not_attack",
            Self::BackStabNoAbility => "battle.declaration.back_stab_no_ability",
            Self::BackStabTargetAware => "battle.declaration.back_stab_target_aware",
            Self::CastCannotMove => "battle.declaration.cast_cannot_move",
            Self::MoveNotCombinable => "battle.declaration.move_not_combinable",
            Self::MissingMove => "battle.declaration.missing_move",
            Self::UnknownGroup => "battle.declaration.unknown_group",
            Self::NoTarget => "battle.declaration.no_target",
            Self::WeaponNotWielded => "battle.declaration.weapon_not_wielded",
            Self::CannotMove => "battle.declaration.cannot_move",
            Self::BackStabNotMelee => "battle.declaration.back_stab_not_melee",
            Self::OutOfReach(_) => "combat.attack.out_of_reach",
            Self::NotInFrontRank => "battle.declaration.not_in_front_rank",
            Self::ReplacementUnavailable => "battle.declaration.replacement_unavailable",
        }
    }
}

impl Serialize for Reason {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Reason", 3)?;
        object.serialize_field("code", self.code())?;
        object.serialize_field("text", &self.to_string())?;
        if let Self::OutOfReach(distance) = self {
            object.serialize_field("distance", distance)?;
        }
        object.end()
    }
}

/// One refused declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Refusal {
    /// The member whose declaration was refused. For a roster mismatch, the first with an extra or missing declaration.
    pub member: usize,
    /// Why the declaration was refused.
    pub reason: Reason,
}

/// A round that was not played, and cost nothing (rule 20).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("round {round} is refused")]
#[non_exhaustive]
pub struct Refused {
    /// The round.
    pub round: u16,
    /// Every refusal in it.
    pub refusals: Vec<Refusal>,
}
