//! The rules that are in a copy, and the bytes that hold them.

use std::ops::Range;

use super::RuleMod;
use crate::release::Site;

/// The rules in a copy, and the bytes that hold them.
#[derive(Clone, Debug, Default)]
pub struct Installed {
    pub rules: RuleMod,
    /// The parts in the spare range are in address order, and each routine comes after the jump to it.
    pub parts: Vec<Part>,
}

/// A run of bytes written when rules are installed.
#[derive(Clone, Debug)]
pub struct Part {
    pub title: &'static str,
    pub kind: PartKind,
    pub offset: usize,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Data,
    Routine,
    /// A jump that overwrites stock code.
    Jump(&'static Site),
}

impl Part {
    pub fn place(&self) -> Range<usize> {
        self.offset..self.offset + self.bytes.len()
    }

    pub(super) fn stock_bytes(&self) -> Vec<u8> {
        match self.kind {
            PartKind::Jump(site) => {
                site.signature.iter().flat_map(|word| word.to_be_bytes()).take(Site::JUMP_BYTES).collect()
            }
            PartKind::Data | PartKind::Routine => vec![0; self.bytes.len()],
        }
    }
}
