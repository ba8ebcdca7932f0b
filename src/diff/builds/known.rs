//! The tables and routines that wych knows in a build, and which bytes belong to each.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde::Serialize;

use crate::game::Game;
use crate::release::meaning::{Control, Place, read};
use crate::release::{HarmSymbol, QuestSymbol, Resource};

/// What a known part of a build is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PartKind {
    /// Data, which is compared byte for byte.
    Table,
    /// The instructions that can be reached from a routine's start without a call or a jump through a table.
    Routine,
}

pub struct Known {
    pub name: &'static str,
    pub kind: PartKind,
    /// The file offset of a table, or of a routine's entry.
    pub start: usize,
    /// The part's bytes, in order and with no two ranges touching.
    pub places: Vec<Range<usize>>,
    /// Whether the part is a table that is no operand of an instruction.
    pub is_data: bool,
}

impl Known {
    /// Whether a range overlaps the part. An empty range must lie inside it.
    pub fn meets(&self, range: &Range<usize>) -> bool {
        let next = self.places.partition_point(|place| place.end <= range.start);
        self.places.get(next).is_some_and(|place| place.start < range.end)
    }
}

pub fn known_parts(game: &Game) -> Vec<Known> {
    let layout = game.layout();
    let whole = |name, kind, place: Range<usize>, is_data| Known {
        name,
        kind,
        start: place.start,
        places: vec![place],
        is_data,
    };
    let mut parts = Vec::new();
    for (resource, place) in layout.tables().filter(|(resource, _)| *resource != Resource::ObjectTextAddress) {
        let kind = if resource == Resource::Start { PartKind::Routine } else { PartKind::Table };
        parts.push(whole(resource.title(), kind, place, !resource.is_in_code()));
    }
    parts.extend(HarmSymbol::all().filter_map(|symbol| {
        let (start, size) = (layout.offset(layout.harm(symbol)?)?, symbol.table_size()? as usize);
        (start + size <= game.bytes().len()).then(|| whole(symbol.title(), PartKind::Table, start..start + size, true))
    }));

    let entries = entries(game);
    let starts: HashSet<usize> = entries.iter().filter_map(|(name, start)| name.and(Some(*start))).collect();
    for (name, start) in entries.into_iter().filter_map(|(name, start)| Some((name?, start))) {
        let instructions = reachable(game, [start], false, |offset| offset != start && starts.contains(&offset));
        let mut places: Vec<Range<usize>> = Vec::new();
        for (offset, next) in instructions {
            match places.last_mut() {
                Some(last) if last.end >= offset => last.end = last.end.max(next),
                _ => places.push(offset..next),
            }
        }
        parts.push(Known { name, kind: PartKind::Routine, start, places, is_data: false });
    }
    parts
}

/// The file offset of each known routine, with its name. The routines that only draw have none.
fn entries(game: &Game) -> Vec<(Option<&'static str>, usize)> {
    let layout = game.layout();
    let blow = layout.symbols().filter(|(symbol, _)| symbol.is_routine());
    let harm = HarmSymbol::all().filter(|symbol| symbol.is_routine()).filter_map(|symbol| {
        Some(((!matches!(symbol, HarmSymbol::Drawing(_))).then(|| symbol.title()), layout.harm(symbol)?))
    });
    let quest = QuestSymbol::all().filter_map(|symbol| {
        Some(((!matches!(symbol, QuestSymbol::Drawing(_))).then(|| symbol.title()), layout.quest(symbol)?))
    });
    let all = blow.map(|(symbol, address)| (Some(symbol.name()), address)).chain(harm).chain(quest);
    all.filter_map(|(name, address)| Some((name, layout.offset(address)?))).collect()
}

/// The start and end of every instruction that the known routines can reach.
pub fn known_code(game: &Game) -> BTreeMap<usize, usize> {
    let start = game.layout().table(Resource::Start).map(|code| code.start);
    reachable(game, entries(game).into_iter().map(|(_, start)| start).chain(start), true, |_| false)
}

/// The start and end of each instruction that control can reach from `starts`, without passing one that `is_outside`.
fn reachable(
    game: &Game,
    starts: impl IntoIterator<Item = usize>,
    follows_calls: bool,
    is_outside: impl Fn(usize) -> bool,
) -> BTreeMap<usize, usize> {
    let file = game.bytes();
    let mut found = BTreeMap::new();
    let mut waiting = Vec::from_iter(starts);
    while let Some(offset) = waiting.pop() {
        if offset % 2 == 1 || offset >= file.len() || found.contains_key(&offset) || is_outside(offset) {
            continue;
        }
        let instruction = read(file, offset);
        found.insert(offset, instruction.next.min(file.len()));
        let target = instruction.place.and_then(|place| match place {
            Place::Offset(offset) => Some(offset),
            Place::Address(address) => game.layout().offset(address),
        });
        let onward = Some(instruction.next);
        let next = match instruction.control() {
            Control::Onward => [onward, None],
            Control::Branch => [onward, target],
            Control::Call => [onward, target.filter(|_| follows_calls)],
            Control::Jump => [None, target],
            Control::Stop => [None, None],
        };
        waiting.extend(next.into_iter().flatten());
    }
    found
}
