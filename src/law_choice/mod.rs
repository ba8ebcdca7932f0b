//! Resolves a request's choice of laws, mapping, and attack: a blow, a shot or a spell.

mod family;
mod laws;
mod mapping;
mod own;
mod ranged;
pub(crate) mod rulebook;

pub(crate) use family::ParameterValues;
pub use family::{FitPoint, ParameterFit};
pub(crate) use laws::{ByDefault, Chosen, Wanted};
pub use mapping::{DEFAULT_ATTACKER, MappingRequest, MappingUsed};
pub(crate) use mapping::{asks_for_fit, cannot_fit, read_parameters, unused_parameter_warning};
pub(crate) use own::own_unusable_error;
pub use ranged::ThrowRequest;
pub(crate) use ranged::{failure_note, note_unmodelled_effects, partial_spell_note, require_damage};
