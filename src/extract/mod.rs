//! A copy as files: raw blocks, pictures, JSON, the TOML and CSV that are read back as edits, and a manifest.

pub(crate) mod export;
mod files;
mod json;
mod manifest;
mod party;

pub(crate) use files::{extract, is_editable, portrait_in};
pub use json::ChampionRecord;
pub(crate) use manifest::{Manifest, Provenance};
pub use party::{FallenRecord, MemberRecord, PartyRecord, PlayerRecord};
