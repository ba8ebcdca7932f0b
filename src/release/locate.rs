//! Reads the layout of an unknown build from its own code, and checks what it finds.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clues::{CLUES, Clue, Item, Operand, STUB_DESTINATION, STUB_SOURCE, WORLD_CLUES};
use super::harm_clues::HARM_CLUES;
use super::meaning::{Place, Read};
use super::quest_clues::QUEST_CLUES;
use super::signature::{Hit, Signature, first_hits};
use super::{Edition, IdentifyError, Layout, OBJECTS, POCKET_BYTES, Resource, Symbol, words};
use crate::container::{Platform, Program};

/// A layout, and the items that could not be located.
pub type Located = (Layout, Vec<Item>);

/// The 68000 has 24 address lines.
const ADDRESS_SPACE: u32 = 1 << 24;

/// Locates everything by signature. Returns `None` if there are no champion records, so the file is not the game.
pub fn locate(file: &[u8], program: &Program) -> Result<Option<Located>, IdentifyError> {
    let scan = Scan { file, section: program.main_section() };
    let Some(edition) = scan.edition(program.platform)? else { return Ok(None) };
    let clues = || CLUES.iter().chain(optional_clues()).filter(move |clue| clue.editions.contains(&edition));
    let mut places = Vec::new();
    for (clue, hit) in scan.only_hits(clues().collect())? {
        places.extend(clue.gives.iter().filter_map(|(item, operand)| Some((*item, place(&hit, *operand)?))));
    }
    // A bias is an address minus its file offset. The right one lets the most tables pass their checks.
    let layouts = scan.biases(&places).into_iter().rev().filter_map(|bias| scan.layout(edition, bias, &places));
    Ok(layouts.max_by_key(|layout| layout.tables.len()).map(|layout| {
        let is_missing = |item: &Item| match *item {
            Item::Table(resource) => layout.table(resource).is_none(),
            Item::Label(symbol) => layout.symbol(symbol).is_none(),
            Item::Harm(symbol) => layout.harm(symbol).is_none(),
            Item::Quest(symbol) => layout.quest(symbol).is_none(),
        };
        // A build with a PC-relative reference to its object text has no address field, so that is not reported
        // missing.
        let wanted =
            clues().flat_map(|clue| clue.gives).filter(|(_, operand)| !matches!(operand, Operand::AddressIn(_)));
        let missing = wanted.map(|(item, _)| *item).filter(is_missing).collect();
        (layout, missing)
    }))
}

/// The signatures without which a build is still read.
fn optional_clues() -> impl Iterator<Item = &'static Clue> {
    WORLD_CLUES.iter().chain(HARM_CLUES).chain(QUEST_CLUES)
}

fn place(hit: &Hit, operand: Operand) -> Option<Place> {
    match operand {
        Operand::At(instruction) => Some(Place::Offset(hit[instruction].offset)),
        Operand::NamedBy(instruction) => hit[instruction].place,
        Operand::After(instruction, bytes) => Some(match hit[instruction].place? {
            Place::Offset(offset) => Place::Offset(offset + bytes as usize),
            Place::Address(address) => Place::Address(address.wrapping_add(bytes)),
        }),
        Operand::AddressIn(instruction) | Operand::NumberIn(instruction) => {
            let Read { offset, next, .. } = hit[instruction];
            (next - offset == 6).then_some(Place::Offset(offset + 2))
        }
    }
}

fn ambiguous(item: Item, first: &Hit, second: &Hit) -> IdentifyError {
    IdentifyError::Ambiguous { what: item.title(), first: first[0].offset, second: second[0].offset }
}

struct Scan<'a> {
    file: &'a [u8],
    section: Range<usize>,
}

impl Scan<'_> {
    /// The clues that match, each with its single match.
    fn only_hits(&self, clues: Vec<&'static Clue>) -> Result<Vec<(&'static Clue, Hit)>, IdentifyError> {
        let signatures: Vec<Signature> = clues.iter().map(|clue| Signature::new(clue.pattern)).collect();
        let mut found = Vec::new();
        for (clue, mut hits) in clues.into_iter().zip(first_hits(&signatures, self.file, self.section.clone())) {
            if let [first, second] = &hits[..] {
                if optional_clues().any(|other| other.pattern == clue.pattern) {
                    continue;
                }
                let (item, _) = clue.gives[0];
                return Err(ambiguous(item, first, second));
            }
            found.extend(hits.pop().map(|hit| (clue, hit)));
        }
        Ok(found)
    }

    /// Detects the edition from the record size, which is the multiplier in the code that looks up a record.
    fn edition(&self, platform: Platform) -> Result<Option<Edition>, IdentifyError> {
        let candidates: &[Edition] = match platform {
            Platform::Amiga => &[Edition::Retail, Edition::Extended],
            Platform::AtariSt => &[Edition::StDemo],
        };
        let edition_of = |clue: &Clue| candidates.iter().copied().find(|edition| clue.editions.contains(edition));
        let records = Item::Table(Resource::Stats);
        let finds_records =
            |clue: &&Clue| edition_of(clue).is_some() && clue.gives.iter().any(|(item, _)| *item == records);
        match &self.only_hits(CLUES.iter().filter(finds_records).collect())?[..] {
            [] => Ok(None),
            [(clue, _)] => Ok(edition_of(clue)),
            [(_, first), (_, second), ..] => Err(ambiguous(records, first, second)),
        }
    }

    /// Candidates for the bias (address minus file offset), the likeliest first.
    fn biases(&self, places: &[(Item, Place)]) -> Vec<u32> {
        let first = |pattern, from: usize| Signature::new(pattern).find(self.file, from..self.section.end);
        let difference = |address: Option<Place>, offset: Option<Place>| match (address?, offset?) {
            (Place::Address(address), Place::Offset(offset)) => Some(address.wrapping_sub(offset as u32)),
            _ => None,
        };
        let stub = |pattern| place(&first(pattern, self.section.start)?, Operand::NamedBy(0));
        let by_stub = difference(stub(STUB_DESTINATION), stub(STUB_SOURCE));

        // Without a loader: the weapon table follows the `rts` of the routine that names its address.
        let place_of = |wanted| places.iter().find(|(item, _)| *item == wanted).map(|(_, place)| *place);
        let after_routine = match place_of(Item::Label(Symbol::Weapon)) {
            Some(Place::Offset(routine)) => first("4e75", routine).map(|rts| Place::Offset(rts[0].next)),
            _ => None,
        };
        let by_weapons = difference(place_of(Item::Table(Resource::Weapons)), after_routine);
        let relocatable = (self.section.start as u32).wrapping_neg();
        [by_stub, by_weapons, Some(relocatable)].into_iter().flatten().filter(|bias| bias % 2 == 0).collect()
    }

    fn layout(&self, edition: Edition, bias: u32, places: &[(Item, Place)]) -> Option<Layout> {
        let mut layout = Layout {
            edition,
            bias: Some(bias),
            section: self.section.clone(),
            tables: BTreeMap::new(),
            symbols: BTreeMap::new(),
            harm: BTreeMap::new(),
            quest: BTreeMap::new(),
        };
        for (item, place) in places {
            let address = match *place {
                Place::Address(address) => address,
                Place::Offset(offset) => layout.address(offset)?,
            };
            match (*item, layout.offset(address)) {
                (Item::Table(resource), Some(offset)) => self.add_table(&mut layout, resource, offset),
                (Item::Label(symbol), offset)
                    if address < ADDRESS_SPACE && (offset.is_some() || !symbol.is_routine()) =>
                {
                    layout.symbols.insert(symbol, address);
                }
                (Item::Harm(symbol), Some(_)) => _ = layout.harm.insert(symbol, address),
                (Item::Quest(symbol), Some(_)) => _ = layout.quest.insert(symbol, address),
                _ => {}
            }
        }
        let records = layout.table(Resource::Stats)?;
        if edition.has_pocket_table() && layout.table(Resource::Pockets).is_none() {
            // A save is one block of memory, so in any build that loads saves the pockets directly follow the records.
            self.add_table(&mut layout, Resource::Pockets, records.end);
            layout.table(Resource::Pockets)?;
        }
        self.add_other_words(&mut layout);
        Some(layout)
    }

    /// Adds the dialogue words. They follow the names, and include any marked free space before the object text.
    fn add_other_words(&self, layout: &mut Layout) {
        let Some(names) = layout.table(Resource::Words).filter(|_| !layout.edition.towers().is_empty()) else { return };
        let rest = &self.file[names.end..self.section.end];
        if let Some(size) = Resource::OtherWords.measure(layout.edition, rest) {
            layout.tables.insert(Resource::OtherWords, names.end..names.end + size);
        }
    }

    fn add_table(&self, layout: &mut Layout, resource: Resource, offset: usize) {
        let rest = &self.file[offset..self.section.end];
        if let Some(size) = resource.measure(layout.edition, rest)
            && is_plausible(resource, layout.edition, &rest[..size])
        {
            layout.tables.insert(resource, offset..offset + size);
        }
    }
}

/// Whether `bytes` could be this table. The checks are loose enough for a heavy mod, and tight enough to reject code,
/// graphics and empty space.
fn is_plausible(resource: Resource, edition: Edition, bytes: &[u8]) -> bool {
    fn mostly<T>(items: impl Iterator<Item = T>, is_sound: impl Fn(T) -> bool) -> bool {
        items.map(|item| if is_sound(item) { 1 } else { -1 }).sum::<i32>() > 0
    }
    let is_object = |code: &u8| *code < OBJECTS;
    match resource {
        Resource::Stats => mostly(bytes.chunks(edition.record_bytes()), |record| {
            // The offset is repeated here because the field table belongs to a higher layer.
            let gloves_offset = if edition.has_long_records() { 0x16 } else { 0x12 };
            let gloves = record[gloves_offset];
            record[2..5].iter().all(|ability| *ability > 0) && matches!(gloves, 0 | 0x2B..=0x2F)
        }),
        Resource::Pockets => mostly(bytes.chunks(POCKET_BYTES), |pockets| pockets.iter().all(is_object)),
        Resource::Weapons => mostly(bytes.chunks(4), |weapon| weapon[0] > 0),
        Resource::Words | Resource::ObjectText => mostly(words::split(bytes), |word| {
            (1..=24).contains(&word.len()) && word.iter().all(|letter| (b' '..=b'~').contains(letter))
        }),
        Resource::ObjectDefinitions => mostly(bytes.chunks(4), |object| usize::from(object[2]) < words::OBJECT_WORDS),
        Resource::MonsterCounts => mostly(bytes.chunks(2), |count| count[0] == 0 && count[1] < 0x80),
        Resource::ScreenPalette => mostly(bytes.chunks(2), |colour| colour[0] < 0x10),
        _ => true,
    }
}
