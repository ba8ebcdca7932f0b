//! Which of a folder's raw blocks are part of its mod, and so must be applied.
//!
//! An extraction has every block, and most of them are not the author's work. Applied blindly, they would undo other
//! mods.

use std::ops::Range;

use super::folder::{FolderBlock, Sorted};
use crate::diff::WORD_TABLES;
use crate::extract::Manifest;
use crate::game::Game;
use crate::release::{Block, Resource};

pub struct ChosenBlocks {
    /// The blocks that are as they were extracted, and those that are not.
    pub unedited: Vec<(Block, Vec<u8>)>,
    pub edited: Vec<(Block, Vec<u8>)>,
    /// Whether blocks are left out that hold changes which the extracted game already had.
    pub omits_changes: bool,
}

/// Blocks that make sense only together, as a tower's monsters do with their count.
#[derive(PartialEq)]
enum Family {
    Names,
    /// A tower's map, with its items, its switches and its triggers.
    Map(usize),
    /// A tower's monsters; `None` for a block that is about any tower's.
    Monsters(Option<usize>),
    /// A block whose bytes each stand alone.
    Plain,
}

impl Sorted {
    /// `opened` is the copy as it was opened, and `now` is that copy after the earlier edits.
    pub fn choose_blocks(&self, opened: &Game, now: &Game) -> ChosenBlocks {
        let differs = |each: &&FolderBlock| {
            !each.block.offsets().map(|at| opened.bytes().get(at)).eq(each.bytes.iter().map(Some))
        };
        // A stock copy has nothing to lose, and an unedited extraction can only be meant to be restored.
        let takes_all = !self.is_edited() || !opened.is_save() && !opened.identity().modified;
        let (wanted, omitted): (Vec<_>, Vec<_>) =
            self.blocks.iter().filter(differs).partition(|each| takes_all || !each.is_unedited);
        let families = Vec::from_iter(wanted.iter().map(|each| family(&each.block, opened)));
        let is_needed = |each: &&FolderBlock| {
            let own = family(&each.block, opened);
            wanted.iter().any(|other| other.block == each.block) || families.iter().any(|other| own.goes_with(other))
        };
        let [unedited, edited] = [true, false].map(|is_unedited| {
            let blocks = self.blocks.iter().filter(is_needed).filter(|each| each.is_unedited == is_unedited);
            blocks.map(|each| (each.block.clone(), merged(each, opened, now))).collect()
        });
        ChosenBlocks { unedited, edited, omits_changes: !self.is_of_a_stock_game() && !omitted.iter().all(is_needed) }
    }

    fn is_of_a_stock_game(&self) -> bool {
        self.manifest.as_ref().is_some_and(Manifest::is_of_a_stock_executable)
    }

    /// The game that the folder was extracted from. A missing or edited block is taken from `opened`.
    pub fn extracted_game(&self, opened: &Game) -> Game {
        let mut bytes = if self.is_of_a_stock_game() {
            opened.installed().removed_from(opened.bytes())
        } else {
            opened.bytes().to_vec()
        };
        for each in
            self.blocks.iter().filter(|each| each.is_unedited && each.block.offsets().count() == each.bytes.len())
        {
            let offsets = each.block.offsets().take_while(|at| *at < opened.bytes().len());
            offsets.zip(&each.bytes).for_each(|(at, byte)| bytes[at] = *byte);
        }
        opened.reread(bytes).unwrap_or_else(|_| opened.clone())
    }
}

/// A block's bytes. In a plain block, a byte that the opened copy already had leaves an earlier edit's byte alone.
fn merged(FolderBlock { block, bytes, .. }: &FolderBlock, opened: &Game, now: &Game) -> Vec<u8> {
    if family(block, opened) != Family::Plain || block.offsets().count() != bytes.len() {
        return bytes.clone();
    }
    let byte = |(at, byte): (usize, &u8)| if opened.bytes().get(at) == Some(byte) { now.bytes()[at] } else { *byte };
    block.offsets().zip(bytes).map(byte).collect()
}

fn family(block: &Block, game: &Game) -> Family {
    let layout = game.layout();
    let holds_it = |place: &Range<usize>| block.ranges.iter().all(|range| place.contains(&range.start));
    let Some((resource, _)) = layout.tables().find(|(_, table)| holds_it(table)) else { return Family::Plain };
    let mut towers = 0..game.edition().towers().len();
    let mut tower = || towers.find(|tower| layout.tower_table(resource, *tower).as_ref().is_some_and(holds_it));
    match resource {
        Resource::Towers | Resource::Switches | Resource::Triggers => tower().map_or(Family::Plain, Family::Map),
        Resource::Monsters | Resource::MonsterCounts => Family::Monsters(tower()),
        Resource::CarriedObjects | Resource::LiveMonsters | Resource::LiveTeams => Family::Monsters(None),
        _ if WORD_TABLES.contains(&resource) || resource == Resource::ObjectDefinitions => Family::Names,
        _ => Family::Plain,
    }
}

impl Family {
    fn goes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Monsters(one), Self::Monsters(other)) => one.zip(*other).is_none_or(|(one, other)| one == other),
            _ => self == other && *self != Self::Plain,
        }
    }
}
