//! Which edit last changed each field, so that an edit that overrides another can say so.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::apply::{Intent, Intents};
use super::row_ids::State;
use crate::binary_patch::differing_runs;
use crate::diagnostic::{Code, Wording};
use crate::diff::{WORD_TABLES, rules};
use crate::game::world::{Cell, Map, Position, Tower};
use crate::game::{CHAMPION_TABLE, Column, ColumnKind, Game, OBJECT_TABLE, RENAME, Row, RowKind, TABLES, Table};
use crate::release::{CHAMPIONS, LIST_OFFSET, Resource};
use crate::text::{Mistake, plural};

/// The source of an edit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EditSource {
    pub name: String,
    /// The folder whose files are one mod, and so must not disagree.
    pub folder: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    /// A table's name, the tower, the row's id, and the column. Without a column, it is the row as a whole.
    Field(&'static str, Option<usize>, usize, Option<&'static str>),
    Rule(&'static str),
    Cell(usize, Position),
    /// The file offset of a byte that is in no field.
    Byte(usize),
}

#[derive(Clone, Debug)]
struct Written {
    source: Arc<EditSource>,
    /// The value before any edit. Not kept for bytes and whole rows.
    first_value: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct LastWriters {
    pub wording: Wording,
    places: HashMap<Place, Written>,
}

/// How an edit overrides one earlier edit.
#[derive(Debug)]
pub struct Override {
    loser: Arc<EditSource>,
    /// The first value that is overridden, in words.
    first: String,
    /// Whether that value is back to what it was before any edit.
    is_undone: bool,
    others: usize,
}

struct Recorder<'a> {
    places: &'a mut HashMap<Place, Written>,
    source: &'a Arc<EditSource>,
    overrides: IndexMap<Arc<EditSource>, Override>,
}

impl LastWriters {
    pub fn new(wording: Wording) -> Self {
        Self { wording, places: HashMap::new() }
    }

    /// The edit that last changed or removed the row with this id.
    pub fn of_row(&self, table: &Table, tower: usize, id: usize) -> Option<&str> {
        Some(&self.places.get(&Place::Field(table.name, Some(tower), id, None))?.source.name)
    }

    /// Records that `source` turned one state into another, and returns the earlier edits that it overrode.
    pub fn record(&mut self, source: &Arc<EditSource>, [old, new]: [State<'_>; 2], intents: &Intents) -> Vec<Override> {
        let mut recorder = Recorder { places: &mut self.places, source, overrides: IndexMap::new() };
        // A cell is recorded as a whole, since its fields share their bits.
        let tables = TABLES.iter().filter(|table| table.rows != RowKind::Cells);
        for table in tables.filter(|table| table.is_in(old.game) && table.is_in(new.game)) {
            for tower in table.groups(old.game) {
                recorder.rows(table, tower.map(|tower| tower.number), [old, new], intents);
            }
        }
        for change in rules::between(&old.game.installed().rules, &new.game.installed().rules) {
            recorder.value(Place::Rule(change.rule), change.rule, [change.from, change.to], false);
        }
        recorder.bytes(old.game, new.game);
        recorder.overrides.into_values().collect()
    }
}

impl EditSource {
    fn is_in_the_folder_of(&self, other: &Self) -> bool {
        self.folder.is_some() && self.folder == other.folder
    }
}

impl Override {
    /// The warning that says who won, or an error if the loser is in the `winner`'s own folder.
    pub fn report(&self, winner: &EditSource) -> Result<String, Mistake> {
        let Self { loser, first, is_undone, others } = self;
        let what =
            if *others == 0 { first.clone() } else { format!("{first} (and {})", plural(*others, "other change")) };
        if loser.is_in_the_folder_of(winner) {
            let cause = format!("this disagrees with {}: here, {what}", loser.name);
            return Err(Mistake::of(Code::Conflict, cause, "make each change in only one of the folder's files"));
        }
        Ok(match is_undone {
            true => format!("this undoes an earlier edit: {what}, so it wins over {}", loser.name),
            false => format!("this wins over {}: {what}", loser.name),
        })
    }
}

impl Recorder<'_> {
    fn rows(&mut self, table: &'static Table, tower: Option<usize>, [old, new]: [State<'_>; 2], intents: &Intents) {
        let by_id = |state: State<'_>, row: &Row<'_>| state.ids.id(table, tower, row.number);
        let present = table.rows_in(new.game, tower);
        let mut after: HashMap<usize, Row<'_>> = present.iter().map(|row| (by_id(new, row), *row)).collect();
        let has_names = *table == CHAMPION_TABLE || *table == OBJECT_TABLE;
        for before in table.rows_in(old.game, tower) {
            let place = |column| Place::Field(table.name, tower, by_id(old, &before), column);
            let Some(row) = after.remove(&by_id(old, &before)) else {
                self.overwrite(place(None), || {
                    format!("{} ({}) is removed", table.row_title(&before), before.in_words())
                });
                continue;
            };
            let names = table.key_columns().iter().filter(|column| has_names && column.name == RENAME);
            let intent = |column: &Column| intents.get(&(table.name, tower, before.number, column.name)).copied();
            let fields =
                table.stored_columns(row.game.edition()).filter(|_| row.record != before.record || !intents.is_empty());
            for column in names.chain(fields) {
                if is_changed(column, &before, &row) {
                    let name = if column.name == RENAME { "the name" } else { column.name };
                    let (field, values) = (
                        format!("{name} of {}", table.row_title(&before)),
                        [&before, &row].map(|row| in_words(column, row)),
                    );
                    self.value(place(Some(column.name)), &field, values, intent(column) == Some(Intent::Add));
                    self.write(place(None), None);
                } else if intent(column) == Some(Intent::Set) && !self.places.contains_key(&place(Some(column.name))) {
                    self.write(place(Some(column.name)), Some(in_words(column, &row)));
                }
            }
        }
        // The rows that are left in `after` were added.
        for row in present.iter().filter(|row| after.contains_key(&by_id(new, row))) {
            let place = |row: &Row<'_>| Place::Field(table.name, tower, by_id(new, row), None);
            // Two mods may each add the same row, but two files of one mod that do so are one change made twice.
            let writer = |twin: &Row<'_>| Some(Arc::clone(&self.places.get(&place(twin))?.source));
            let mut writers = present.iter().filter(|twin| twin.record == row.record).filter_map(writer);
            if let Some(sibling) =
                writers.find(|other| other.is_in_the_folder_of(self.source) && !Arc::ptr_eq(other, self.source))
            {
                self.overrule(sibling, false, || format!("{} is added a second time", row.in_words()));
            }
            self.write(place(row), None);
        }
    }

    fn value(&mut self, place: Place, field: &str, [from, to]: [String; 2], builds_on_it: bool) {
        let first_value =
            self.places.get(&place).and_then(|earlier| earlier.first_value.clone()).unwrap_or_else(|| from.clone());
        let is_undone = first_value == to;
        if let Some(loser) = self.write(place, Some(first_value)).filter(|_| !builds_on_it) {
            self.overrule(loser, is_undone, || {
                if is_undone { format!("{field} is {to} again") } else { format!("{field} is {to}, not {from}") }
            });
        }
    }

    /// Records a change to a place that has no one value: a whole row, a cell or a byte.
    fn overwrite(&mut self, place: Place, words: impl FnOnce() -> String) {
        if let Some(loser) = self.write(place, None) {
            self.overrule(loser, false, words);
        }
    }

    /// Records the bytes that are in no field: maps, pictures, and whatever wych does not know.
    fn bytes(&mut self, old: &Game, new: &Game) {
        let in_fields = bytes_in_fields(old, new);
        for offset in differing_runs(old.bytes(), new.bytes()).flatten() {
            if let Some((tower, position)) = cell_at(new, offset) {
                // The marks for who and what is in a cell follow from the monsters and the items.
                let bare = |tower: &Tower| tower.map.cell(position).map(Cell::without_contents);
                if old.world().towers.get(tower.number).and_then(bare) != bare(tower) {
                    let words = || format!("the cell {position} of {} is changed again", tower.name);
                    self.overwrite(Place::Cell(tower.number, position), words);
                }
            } else if !in_fields.iter().any(|place| place.contains(&offset)) {
                self.overwrite(Place::Byte(offset), || format!("{} is changed again", byte_in_words(new, offset)));
            }
        }
    }

    /// Makes this source the last to have written a place, and returns the one before if that is another.
    fn write(&mut self, place: Place, first_value: Option<String>) -> Option<Arc<EditSource>> {
        let earlier = self.places.insert(place, Written { source: Arc::clone(self.source), first_value })?;
        (!Arc::ptr_eq(&earlier.source, self.source)).then_some(earlier.source)
    }

    fn overrule(&mut self, loser: Arc<EditSource>, is_undone: bool, words: impl FnOnce() -> String) {
        let entry = self.overrides.entry(Arc::clone(&loser)).and_modify(|earlier| earlier.others += 1);
        entry.or_insert_with(|| Override { loser, first: words(), is_undone, others: 0 });
    }
}

/// Leaves out what only follows from another change: the words of a new name, and a team's new number.
fn is_changed(column: &Column, old: &Row<'_>, new: &Row<'_>) -> bool {
    let place_in_team =
        |row: &Row<'_>| row.record.monster().map(|monster| monster.team_number().map(|_| monster.place_in_team()));
    match column.kind {
        ColumnKind::Name => column.cell(old) != column.cell(new),
        ColumnKind::Word => false,
        ColumnKind::Team => place_in_team(old) != place_in_team(new),
        _ => column.why_fixed(new).is_none() && column.number(old) != column.number(new),
    }
}

fn in_words(column: &Column, row: &Row<'_>) -> String {
    if column.is_in_record() {
        column.in_words(row.game, column.number(row))
    } else {
        column.cell(row).text().unwrap_or_default()
    }
}

/// The bytes that rows, names and rules account for.
fn bytes_in_fields(old: &Game, new: &Game) -> Vec<Range<usize>> {
    let layout = new.layout();
    let is_of_fields = |resource: Resource| {
        resource.has_columns()
            || resource.is_of_the_quest()
            || WORD_TABLES.contains(&resource)
            || resource.is_world_state() && resource != Resource::Towers
    };
    let tables = layout.tables().filter(|(resource, _)| is_of_fields(*resource)).map(|(_, place)| place);
    let towers = (0..new.edition().towers().len()).filter_map(|tower| layout.tower_table(Resource::Towers, tower));
    let rules = [old, new].into_iter().flat_map(|game| game.installed().parts.iter().map(|part| part.place()));
    tables.chain(towers.map(|place| place.start + LIST_OFFSET..place.end)).chain(rules).collect()
}

fn cell_at(game: &Game, offset: usize) -> Option<(&Tower, Position)> {
    game.world().towers.iter().filter(|tower| tower.has_own_map()).find_map(|tower| {
        let start = game.layout().tower_table(Resource::Towers, tower.number)?.start + Map::HEADER_BYTES;
        Some((tower, tower.map.position(offset.checked_sub(start)? & !1)?))
    })
}

fn byte_in_words(game: &Game, offset: usize) -> String {
    match (0..CHAMPIONS).find(|champion| game.portrait_offsets(*champion).contains(&offset)) {
        Some(champion) => format!("the portrait of {}", game.names().champion(champion)),
        None => format!("the byte at offset {offset:#X}"),
    }
}
