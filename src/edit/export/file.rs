//! Puts the parts of an exported file together, keeping only those that work.

use std::collections::BTreeMap;

use super::bytes::Comparable;
use super::rows::Writer;
use super::{cells, fields, floors, items, monsters};
use crate::command_line::EDITS_FROM_DIFF;
use crate::diff::{are_alike, have_one_layout};
use crate::edit::apply::apply;
use crate::edit::changes::Mod;
use crate::edit::locate::{LocateContext, locate};
use crate::edit::overrides::LastWriters;
use crate::edit::read::{Pictures, Reader};
use crate::edit::row_ids::{RowIds, State};
use crate::extract::export::{MOD, TOWERS_OF, line, rules_toml};
use crate::formula::Definitions;
use crate::game::{Game, ITEMS, MONSTERS, Names, RowKind, tables_in_file_order};
use crate::text::EDITS_FORMAT;

/// The parts of the file, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Fields(usize),
    Names,
    Portraits,
    Rules,
    Floors(usize),
    Quest(usize),
    Monsters(usize),
    Items(usize),
    Bytes,
}

struct Export<'a> {
    /// Both copies without a lent game, so that the file applies to a save whether or not its game is named.
    old: &'a Game,
    new: &'a Game,
    names: &'a Names,
    comparable: Comparable,
    parts: BTreeMap<Part, String>,
    /// The first copy with the parts so far.
    result: Game,
}

/// Whether the edits between two copies can hold every byte: the copies are of one release, or saves of one game.
pub fn is_complete(old: &Game, new: &Game) -> bool {
    let release = |game: &Game| game.identity().release.map(|release| release.id);
    are_alike(old, new) && (have_one_layout(old, new) || release(old).is_some() && release(old) == release(new))
}

/// The edits as TOML, under this `[mod]`.
pub fn edits_between(old: &Game, new: &Game, mod_info: Option<Mod>) -> String {
    let [bare_old, bare_new] = [old, new].map(Game::without_game);
    let mut export = Export::new([old, new], [&bare_old, &bare_new]);
    export.add_fields();
    if are_alike(old, new) {
        export.add_towers();
    }
    export.add_bytes();
    // With its game, a save can turn out to have a ruined tower, in which no row can be placed.
    if is_complete(old, new) && applied(old, &export.text(None)).as_deref() != Some(new.bytes()) {
        (export.parts, export.result) = (BTreeMap::new(), bare_old.clone());
        export.add_bytes();
    }
    export.text(mod_info)
}

/// The edits that move objects and places within a save's party. A save in which any of those has since moved refuses
/// them.
pub fn swaps_between(old: &Game, new: &Game) -> String {
    let [bare_old, bare_new] = [old, new].map(Game::without_game);
    let mut export = Export::new([old, new], [&bare_old, &bare_new]);
    export.add(Part::Fields(0), fields::of_champions_as_they_were(&bare_old, &bare_new, export.names));
    export.add_bytes();
    export.text(None)
}

impl<'a> Export<'a> {
    fn new([old, new]: [&'a Game; 2], [bare_old, bare_new]: [&'a Game; 2]) -> Self {
        // The edits are read by the first copy's names. Between two games, names are how an object is carried over.
        let names = if are_alike(old, new) { old.names() } else { new.names() };
        let comparable = Comparable::of(old, new, is_complete(old, new));
        Self { old: bare_old, new: bare_new, names, comparable, parts: BTreeMap::new(), result: bare_old.clone() }
    }

    fn add_fields(&mut self) {
        let (old, new) = (self.old, self.new);
        for (index, table) in tables_in_file_order().into_iter().enumerate() {
            if !table.belongs_to_one_edition() && table.is_in(old) && table.is_in(new) {
                self.add(Part::Fields(index), fields::of_table(table, old, new, self.names));
            }
        }
        if are_alike(old, new) && !new.is_save() {
            self.add_best(Part::Names, fields::names(old, new));
            self.add(Part::Portraits, fields::portraits(old, new));
        }
        if old.identity().has_known_code() && new.identity().has_known_code() {
            self.add(Part::Rules, rules_toml(old.rule_mod(), new.rule_mod()));
        }
    }

    fn add_towers(&mut self) {
        let (old, new) = (self.old, self.new);
        // If a save's floors were overwritten in play, its positions depend on whether its game is named.
        let towers = old.world().towers.iter().filter(|tower| !old.is_save() || tower.map.is_tidy());
        let towers = Vec::from_iter(towers.map(|tower| tower.number));
        for &tower in &towers {
            let in_words =
                cells::entries(old, new, tower).filter(|text| self.with(Part::Floors(tower), text).is_some());
            self.add(Part::Floors(tower), in_words.unwrap_or_else(|| floors::entries(old, new, tower, None)));
        }
        for (index, table) in tables_in_file_order().into_iter().enumerate() {
            if matches!(table.rows, RowKind::Numbered(_)) && table.is_in(old) && table.is_in(new) {
                self.add(Part::Quest(index), fields::whole_rows(table, old, new));
            }
        }
        let writer = |table, tower| Writer { table, old, new, tower, names: self.names };
        let writers =
            Vec::from_iter(towers.iter().map(|tower| (*tower, writer(&MONSTERS, *tower), writer(&ITEMS, *tower))));
        // All the towers share the room for carried objects, so one tower may fit only after another has made room.
        for _ in 0..2 {
            for (tower, of_monsters, of_items) in &writers {
                if !self.parts.contains_key(&Part::Monsters(*tower)) {
                    self.add_best(Part::Monsters(*tower), monsters::candidates(of_monsters));
                }
                if !self.parts.contains_key(&Part::Items(*tower)) {
                    self.add_best(
                        Part::Items(*tower),
                        items::candidates(of_items, &self.result.world().towers[*tower]),
                    );
                }
            }
        }
        for &tower in towers.iter().filter(|_| old.is_save()) {
            self.add_best(Part::Floors(tower), vec![floors::entries(old, new, tower, Some(&self.result))]);
        }
    }

    fn add_bytes(&mut self) {
        let text = self.comparable.entries(&self.result, self.new);
        self.parts.extend((!text.is_empty()).then_some((Part::Bytes, text)));
    }

    /// Adds a part if it applies.
    fn add(&mut self, part: Part, text: String) {
        if let Some(result) = self.with(part, &text) {
            self.parts.insert(part, text);
            self.result = result;
        }
    }

    /// Adds the way of writing a part that leaves the fewest bytes over, unless none of them helps. An earlier way wins
    /// a tie.
    fn add_best(&mut self, part: Part, mut ways: Vec<String>) {
        ways.dedup();
        let left_over = |game: &Game| self.comparable.count_differing(game, self.new);
        let tried = ways.into_iter().filter_map(|text| Some((self.with(part, &text)?, text)));
        let best = tried.min_by_key(|(result, _)| left_over(result));
        if let Some((result, text)) = best.filter(|(result, _)| left_over(result) < left_over(&self.result)) {
            self.parts.insert(part, text);
            self.result = result;
        }
    }

    /// The first copy with the parts so far and this one. `None` if the part is empty or does not apply.
    fn with(&self, part: Part, text: &str) -> Option<Game> {
        if text.is_empty() {
            return None;
        }
        let others = self.parts.iter().filter(|(other, _)| **other != part).map(|(_, text)| text.as_str());
        let whole = String::from_iter(others.chain([text]));
        self.old.reread(applied(self.old, &whole)?).ok()
    }

    fn text(&self, mod_info: Option<Mod>) -> String {
        let mut text = format!("# {EDITS_FROM_DIFF}\nformat = {EDITS_FORMAT}\n");
        if self.parts.keys().any(|part| *part > Part::Rules) {
            text += &(line(TOWERS_OF, self.new.edition().id()) + "\n");
        }
        text.extend(mod_info.map(mod_section));
        self.parts.values().fold(text, |text, part| text + part)
    }
}

/// The section `[mod]` of a file of edits.
pub fn mod_section(Mod { name, version, author }: Mod) -> String {
    let keys = [("name", Some(name)), ("version", version), ("author", author)];
    let lines = keys.into_iter().filter_map(|(key, value)| Some(line(key, value?) + "\n"));
    format!("\n[{MOD}]\n{}", String::from_iter(lines))
}

/// The bytes that a file of edits gives. `None` if the file is refused.
fn applied(game: &Game, text: &str) -> Option<Vec<u8>> {
    let mut changes = Reader::new([game; 2], &Pictures::new(), &mut Definitions::default()).toml_file(text);
    let now = State { game, ids: &RowIds::default() };
    let writers = &LastWriters::default();
    locate(&mut changes, &LocateContext { known: &|_, _| now, now, writers, manifest: None, extracted: None });
    apply(game, changes).ok().map(|applied| applied.bytes)
}
