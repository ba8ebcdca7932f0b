//! Modding: extraction, edits from any source, checks, differences, and IPS and BPS patches.
//!
//! ```
//! use wych::edit::{Diff, Workbench, check};
//! use wych::game::Game;
//!
//! let stock = Game::demo();
//! let mut bench = Workbench::new(stock.clone());
//! bench.set("pellam:strength=50,body=plate-mail")?;
//! let modded = bench.game()?;
//! assert_eq!(Diff::between(&stock, modded).changes.len(), 2);
//! assert!(check(modded, Some(&stock)).iter().all(|problem| !problem.is_new));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bps;
mod cell;
mod check;
mod diff;
mod disk_diff;
mod edits;
mod export;
mod extraction;
pub mod ips;
pub(crate) mod ips_release;
mod json;
mod layer;
mod manifest;
mod party;
mod patch_error;
mod play_state;
mod read_csv;
mod read_toml;
mod renames;
mod row;
pub(crate) mod rule_changes;
mod rule_edits;
mod sheet;
mod workbench;
mod world;

pub(crate) use check::check_champion;
pub use check::{Problem, Severity, check};
pub use diff::{Change, Diff, Stretch};
pub use disk_diff::DiskDiff;
pub(crate) use edits::{PORTRAIT, RENAME};
pub use extraction::extract;
pub(crate) use extraction::{extract_from, is_editable, portrait_in};
pub use json::{ChampionRecord, champion_json, game_json};
pub use layer::Layer;
pub(crate) use layer::{is_proved_for_disk, layer_of_ips, require_game_patch, unknown_changes};
pub(crate) use manifest::Manifest;
pub(crate) use manifest::Provenance;
pub use manifest::recorded_hashes;
pub use party::{FallenRecord, MemberRecord, PartyRecord, PlayerRecord};
pub use patch_error::PatchError;
pub(crate) use renames::written_name;
pub use row::RowEdit;
pub use rule_changes::{InstalledRules, PieceArmour, RuleChange};
pub(crate) use rule_edits::{FixEdits, choose_law, monster_formula_in};
pub use workbench::Workbench;
