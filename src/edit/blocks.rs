//! Raw blocks, as edits.

use std::collections::BTreeMap;

use super::apply::keep_play_state;
use super::block_names::why_without_effect;
use super::run_state::Run;
use crate::check::Problem;
use crate::diagnostic::{About, Code, Fallible};
use crate::game::{Game, follow_object_text};
use crate::release::{Block, demo};
use crate::text::{Mistake, plural};

impl Run<'_> {
    /// Applies some of the copy's [blocks](crate::release::Layout::blocks), which came from the file or folder `source`.
    pub fn apply_blocks(&mut self, blocks: &[(Block, Vec<u8>)], source: &str) -> Fallible<()> {
        let before = self.draft.editable_game().about(source)?;
        let mut changed = changed_bytes(&before, blocks).about(source)?;
        self.notes.warnings.extend(keep_play_state(&before, &mut changed));
        let mut bytes = before.bytes().to_vec();
        for (offset, byte) in changed {
            bytes[offset] = byte;
        }
        let mut bytes = demo::keeping_the_quest(before.bytes(), bytes);
        if bytes != before.bytes() {
            before.follow_champions(&mut bytes);
            let warnings = settle(&before, &mut bytes);
            self.replace(bytes);
            self.notes.warnings.extend(warnings);
        }
        if let Some(why) = why_without_effect(&before, self.draft.bytes()) {
            self.leave_block_out(source, &why);
        }
        Ok(())
    }

    pub fn leave_block_out(&mut self, files: &str, why: &Mistake) {
        let wording = self.draft.original().wording;
        self.draft.left_out.push(Problem::left_out("block_not_applied", files, "block", why, wording));
    }
}

fn changed_bytes(game: &Game, blocks: &[(Block, Vec<u8>)]) -> Result<BTreeMap<usize, u8>, Mistake> {
    let mut changed = BTreeMap::new();
    for (block, bytes) in blocks {
        let size = block.offsets().take_while(|offset| *offset < game.bytes().len()).count();
        if bytes.len() != size {
            let cause = format!("{} has {}, but this copy's has {size}", block.name, plural(bytes.len(), "byte"));
            return Err(Mistake::of(
                Code::WrongSource,
                cause,
                "extract it from a copy of the same game, and keep its size",
            ));
        }
        // In the Extended Levels the pockets lie inside the champion records, so one block must not undo the other.
        changed
            .extend(block.offsets().zip(bytes.iter().copied()).filter(|(offset, byte)| game.bytes()[*offset] != *byte));
    }
    Ok(changed)
}

/// Updates bytes that depend on raw blocks but lie outside them. Returns any warnings.
fn settle(before: &Game, bytes: &mut [u8]) -> Vec<String> {
    let Ok(game) = before.reread(bytes.to_vec()) else { return Vec::new() };
    follow_object_text(before, bytes);
    let mut warnings = Vec::new();
    for (tower, earlier) in game.world().towers.iter().zip(&before.world().towers) {
        if game.is_save() && tower != earlier {
            let name = tower.name;
            warnings
                .push(format!("raw blocks replace the progress made in {name}, such as open doors and dead monsters"));
            // Blocks from an executable have none of the cell bits that a save needs.
            game.world().mark_cells(tower.number, &game, bytes);
        }
    }
    warnings
}
