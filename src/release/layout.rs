//! The locations of the tables, routines and variables in one file.

use std::collections::BTreeMap;
use std::ops::Range;

use super::resource::TOWER_PARTS;
use super::{CHAMPIONS, Edition, HarmSymbol, POCKET_BYTES, QuestSymbol, Resource, Symbol};

/// The locations of a file's tables, routines and variables. Every table lies inside the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) edition: Edition,
    /// The run-time address minus the file offset, modulo 2³²; `None` for a save.
    pub(super) bias: Option<u32>,
    pub(super) section: Range<usize>,
    pub(super) tables: BTreeMap<Resource, Range<usize>>,
    pub(super) symbols: BTreeMap<Symbol, u32>,
    pub(super) harm: BTreeMap<HarmSymbol, u32>,
    pub(super) quest: BTreeMap<QuestSymbol, u32>,
}

/// One file of an extraction, and the bytes that it is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The block's path in the extraction.
    pub name: String,
    /// File offsets: one range, or one for each champion where records hold their own pockets.
    pub ranges: Vec<Range<usize>>,
}

impl Block {
    fn whole(name: String, range: Range<usize>) -> Self {
        Self { name, ranges: vec![range] }
    }

    /// Reads the block's bytes from `file`, which must be the file that the layout describes.
    pub fn read(&self, file: &[u8]) -> Vec<u8> {
        self.offsets().map(|offset| file[offset]).collect()
    }

    pub(crate) fn is_world_state(&self, layout: &Layout) -> bool {
        layout.tables().any(|(resource, table)| resource.is_world_state() && table.contains(&self.ranges[0].start))
    }

    /// The file offset of each of the block's bytes.
    pub fn offsets(&self) -> impl Iterator<Item = usize> {
        self.ranges.iter().cloned().flatten()
    }
}

impl Layout {
    /// The record layout and rule set.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// The run-time address of a file offset; `None` in a save.
    pub fn address(&self, offset: usize) -> Option<u32> {
        self.bias.map(|bias| bias.wrapping_add(offset as u32))
    }

    /// The file offset of a run-time address, if the file holds it.
    pub fn offset(&self, address: u32) -> Option<usize> {
        let offset = address.wrapping_sub(self.bias?) as usize;
        self.section.contains(&offset).then_some(offset)
    }

    /// The run-time address after the file's last loaded byte; `None` in a save.
    pub(crate) fn end(&self) -> Option<u32> {
        self.address(self.section.end)
    }

    /// A table's file offsets.
    pub fn table(&self, resource: Resource) -> Option<Range<usize>> {
        self.tables.get(&resource).cloned()
    }

    /// Every table, with its file offsets.
    pub fn tables(&self) -> impl Iterator<Item = (Resource, Range<usize>)> {
        self.tables.iter().map(|(resource, table)| (*resource, table.clone()))
    }

    /// One tower's part of a table that is divided equally among the towers.
    pub(crate) fn tower_table(&self, resource: Resource, tower: usize) -> Option<Range<usize>> {
        self.table(resource).map(|table| self.share(table, tower))
    }

    fn share(&self, table: Range<usize>, tower: usize) -> Range<usize> {
        let size = table.len() / self.edition.towers().len();
        table.start + tower * size..table.start + (tower + 1) * size
    }

    /// The file offset at which the game starts to read the object text, which a rename may have moved.
    pub(crate) fn object_text_start(&self, file: &[u8]) -> Option<usize> {
        let operand = self.table(Resource::ObjectTextAddress).and_then(|operand| file[operand].try_into().ok());
        let named = operand.and_then(|address| self.offset(u32::from_be_bytes(address)));
        named.or(self.table(Resource::ObjectText).map(|table| table.start))
    }

    /// A routine's or variable's address.
    pub fn symbol(&self, symbol: Symbol) -> Option<u32> {
        self.symbols.get(&symbol).copied()
    }

    /// The address of a routine, variable or table for turns, wounds, arrows, spells or levels.
    pub(crate) fn harm(&self, symbol: HarmSymbol) -> Option<u32> {
        self.harm.get(&symbol).copied()
    }

    /// The address of a routine that moves a party, or works what it finds.
    pub(crate) fn quest(&self, symbol: QuestSymbol) -> Option<u32> {
        self.quest.get(&symbol).copied()
    }

    /// Whether any address for turns, wounds, arrows, spells or levels is known.
    pub(crate) fn has_harm(&self) -> bool {
        !self.harm.is_empty()
    }

    /// Every routine and variable, with its address.
    pub fn symbols(&self) -> impl Iterator<Item = (Symbol, u32)> {
        self.symbols.iter().map(|(symbol, address)| (*symbol, *address))
    }

    /// The part of the file that is loaded at address zero and above: its start address, and its file offsets.
    pub(crate) fn image(&self) -> Option<(u32, Range<usize>)> {
        let start = self.offset(0).unwrap_or(self.section.start);
        Some((self.address(start)?, start..self.section.end))
    }

    /// The file offsets of a champion's record, without its pockets, and of those pockets.
    pub fn champion(&self, index: usize) -> [Range<usize>; 2] {
        let index = index % CHAMPIONS;
        let size = self.edition.record_bytes();
        let start = self.tables[&Resource::Stats].start + index * size;
        let end = start + size;
        match self.tables.get(&Resource::Pockets) {
            Some(table) => {
                let pockets = table.start + index * POCKET_BYTES;
                [start..end, pockets..pockets + POCKET_BYTES]
            }
            None => [start..end - POCKET_BYTES, end - POCKET_BYTES..end],
        }
    }

    /// The files of an extraction.
    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (resource, table) in self.tables().filter(|(resource, _)| !resource.file_name().is_empty()) {
            let pattern = resource.file_name();
            if !pattern.contains('*') {
                blocks.push(Block::whole(pattern.to_owned(), table));
                continue;
            }
            for (number, tower) in self.edition.towers().iter().enumerate() {
                let share = self.share(table.clone(), number);
                let whole = [(pattern, 0, share.len())];
                let parts: &[_] = if resource == Resource::Towers { &TOWER_PARTS } else { &whole };
                for (pattern, start, end) in parts {
                    blocks.push(Block::whole(pattern.replace('*', tower.id), share.start + start..share.start + end));
                }
            }
        }
        if !self.edition.has_pocket_table() {
            let ranges = (0..CHAMPIONS).map(|index| self.champion(index)[1].clone()).collect();
            blocks.insert(1, Block { name: Resource::Pockets.file_name().to_owned(), ranges });
        }
        blocks
    }
}
