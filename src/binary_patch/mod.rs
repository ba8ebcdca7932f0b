//! IPS and BPS patches: making them, applying them, and finding out which release and layer one was made for.

pub mod bps;
mod error;
pub mod ips;
pub(crate) mod ips_release;
mod layer;
mod runs;

pub use error::PatchError;
pub(crate) use ips_release::MadeFor;
pub use layer::Layer;
pub(crate) use layer::{is_patch, is_proved_for_disk, layer_of_ips, require_game_patch, unknown_changes};
pub(crate) use runs::differing_runs;
