//! Guesses what a file is for when the user has not said.

use serde::Serialize;

use super::folder::Folder;
use crate::binary_patch::is_patch;
use crate::container::Wrapping;
use crate::game::is_picture;
use crate::law::DoorRules;
use crate::open::{File, GameCopy, is_copy};
use crate::text::{decode, fold, parse_toml};

/// The job that can best read a file, or say what is wrong with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// To be [opened](crate::api::open).
    Copy,
    /// To be applied as an [`Edit::File`](crate::api::Edit::File).
    Edits,
    /// To be a [mapping's](crate::api::MappingRequest) rules file.
    Rules,
}

impl File {
    /// Guesses what the file is for. A raw block is recognised by its name, and only if a copy is `open`.
    pub fn purpose(&self, open: Option<&GameCopy>) -> Purpose {
        if open.is_some_and(|copy| copy.may_be_block(&self.name)) {
            return Purpose::Edits;
        }
        if self.bytes.is_empty() || is_copy(&self.bytes) {
            return Purpose::Copy;
        }
        if is_patch(&self.bytes) || is_picture(&self.bytes) || Folder::is_archive_of_a_mod(self, open) {
            return Purpose::Edits;
        }
        if Wrapping::of(&self.bytes).is_some() || self.is_binary() {
            return Purpose::Copy;
        }
        if self.has_only_rules() { Purpose::Rules } else { Purpose::Edits }
    }

    fn has_only_rules(&self) -> bool {
        let Some(root) = decode(&self.bytes).ok().and_then(|text| parse_toml(&text).ok()) else { return false };
        let sections = Vec::from_iter(root.nodes.iter().map(|node| fold(&node.key)).filter(|key| key != "format"));
        let is_of_rules = |key: &String| key == "laws" || DoorRules::SECTIONS.contains(&key.as_str());
        !sections.is_empty() && sections.iter().all(is_of_rules)
    }
}
