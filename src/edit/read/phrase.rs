//! Edits from one phrase: `CHAMPION:field=value,…`, `OBJECT:column=value,…`, `monsters:…`, `items:…`,
//! `TABLE where CONDITIONS:…`, or `monster:armour=FORMULA`.

use super::reader::{Entry, Reader, Written};
use super::target::Target;
use super::toml::tables_with_headings;
use crate::diagnostic::Code;
use crate::edit::changes::{Action, Changes, Rows, Source};
use crate::game::{
    CHAMPION_TABLE, Condition, PORTRAIT, Phrase, RENAME, RowKind, TABLES, Table, split_where, tables_in_file_order,
};
use crate::release::CHAMPIONS;
use crate::text::{Mistake, Placed, choose, fold, number, quote};

/// The formula in `monster:armour=FORMULA`. A formula may hold commas, so it cannot be read as a list of fields.
pub fn monster_formula_in(phrase: &str) -> Option<&str> {
    let (subject, rest) = phrase.split_once(':')?;
    let (key, formula) = rest.split_once('=')?;
    (matches!(fold(subject).as_str(), "monster" | "monsters") && matches!(fold(key).as_str(), "armour" | "armor"))
        .then_some(formula)
}

/// The picture files that a phrase names.
pub fn pictures_in_phrase(phrase: &str) -> Vec<String> {
    let assignments = Phrase::parse(phrase).map(|phrase| phrase.assignments).unwrap_or_default();
    assignments.into_iter().filter(|(key, _)| fold(key) == PORTRAIT).map(|(_, name)| name.to_owned()).collect()
}

impl Reader<'_> {
    pub fn phrase(mut self, text: &str) -> Changes {
        let outcome = match monster_formula_in(text) {
            Some(formula) => {
                let rules = self.rules_at(0..text.len());
                rules.set_monster_armour(formula).map_err(|mistake| mistake.moved_by(text.len() - formula.len()))
            }
            None => self.fields_of_a_phrase(text),
        };
        self.finish(outcome)
    }

    fn fields_of_a_phrase(&mut self, text: &str) -> Result<(), Mistake> {
        let phrase = Phrase::parse(text)?;
        let written = |text| Written { text, span: phrase.span(text) };
        let pairs: Vec<_> = phrase.assignments.iter().map(|(key, value)| (written(key), written(value))).collect();
        let Some((first_key, _)) = pairs.iter().find(|(key, _)| fold(key.text) != RENAME).or(pairs.first()) else {
            let mistake = Mistake::of(Code::Missing, format!("{} sets nothing", quote(text)), "write NAME:field=value");
            return Err(mistake.at(&(0..text.len())));
        };
        let (subject, first_key) = (written(phrase.subject), fold(first_key.text));
        let named = fold(subject.text);
        let plural = TABLES.iter().find(|table| fold(table.name) == named);
        let mut entry = Entry::new(Source::Phrase { is_plural: plural.is_some() }, 0..text.len(), pairs);

        if let Some((name, conditions)) = split_where(subject.text).filter(|_| !self.is_a_name(subject.text)) {
            let names =
                tables_with_headings().into_iter().flat_map(|table| [(table.name, table), (table.row_name, table)]);
            let table = choose("table", name, names).at(&phrase.span(name))?;
            let start = phrase.span(conditions).start;
            entry.conditions =
                Some(Condition::parse_list(table, self.game, conditions).map_err(|all| all.moved_by(start))?);
            entry.source = Source::Phrase { is_plural: true };
            self.entry(table, entry);
        } else if let Some(table) = TABLES.iter().find(|table| self.names_its_own_rows(table, subject.text)) {
            self.entry(table, entry);
        } else if let Some(table) = plural.filter(|table| self.is_whole_table(table, subject.text)) {
            self.add_edit(table, Some(Target::change(Rows::All)), entry);
        } else if let Some(table) = self.table_of_object(&subject, &first_key)? {
            let target = self.object(table, &subject)?;
            self.add_edit(table, Some(target), entry);
        } else {
            let target = self.champion(None, Some(&subject))?;
            self.warn_of_a_code_that_is_an_index(&subject, &first_key, &target);
            self.add_edit(&CHAMPION_TABLE, Some(target), entry);
        }
        Ok(())
    }

    /// Whether `subject` is a table whose phrases say with keys which row they are for.
    fn names_its_own_rows(&self, table: &Table, subject: &str) -> bool {
        let is_keyed = matches!(table.rows, RowKind::Cells | RowKind::Numbered(_)) && !self.is_a_name(subject);
        (table.has_slots() || is_keyed) && [table.name, table.row_name].map(fold).contains(&fold(subject))
    }

    /// Whether a table's name selects all its rows. An object of the same name takes precedence.
    fn is_whole_table(&self, table: &Table, name: &str) -> bool {
        table.rows == RowKind::Champions || !table.is_in_towers() && !self.is_a_name(name)
    }

    /// Whether a champion or an object has this name.
    fn is_a_name(&self, text: &str) -> bool {
        let names = self.game.names();
        !names.objects_called(text).is_empty() || !names.champions_called(text).is_empty()
    }

    fn warn_of_a_code_that_is_an_index(&mut self, subject: &Written<'_>, first_key: &str, target: &Target) {
        let is_hexadecimal = subject.text.contains(['x', 'X', '$']) && number(subject.text).is_some();
        if let (Action::Change(Rows::One(index, _)), true) = (&target.action, is_hexadecimal && first_key == RENAME) {
            let object = self.game.names().object_and_code(*index as u8);
            let warning = format!("this renames champion {index}; to rename the object instead, write `{object}`");
            self.changes.notes.warnings.push(warning);
        }
    }

    /// The table in which `subject` is an object's row; `None` if it is a champion. `first_key` is folded.
    ///
    /// Prefers the table with both the key and the object, then the one with the key, then the smallest with the
    /// object, so that a misspelt key is compared with the right columns.
    pub(super) fn table_of_object(
        &self,
        subject: &Written<'_>,
        first_key: &str,
    ) -> Result<Option<&'static Table>, Mistake> {
        let names = self.game.names();
        if !names.champions_called(subject.text).is_empty() {
            return Ok(None);
        }
        let tables = tables_in_file_order();
        let size = |table: &Table| if let RowKind::Objects(codes) = &table.rows { codes.len() } else { 0 };
        let candidates = || tables.iter().copied().filter(|table| size(table) > 0);
        // A bare number may be a champion's index, so it is an object's code only where the key says so.
        let named = names.objects_called(subject.text).first().copied();
        let object = names.choose_object(subject.text).ok().map(|object| object.code).or(named);
        let is_index = number(subject.text).is_some_and(|number| number < CHAMPIONS as i64);
        let is_renamed_object = first_key == RENAME && !is_index && object.is_some();
        let has_key = |table: &Table| {
            is_renamed_object || table.stored_columns(self.game.edition()).any(|column| fold(column.name) == first_key)
        };
        let has = |table: &Table, object: Option<u8>| object.is_some_and(|code| table.has_object(code));
        let by_both = candidates().find(|table| has_key(table) && has(table, object));
        let by_key = candidates().find(|table| has_key(table));
        let by_object = candidates().filter(|table| has(table, named)).min_by_key(|table| size(table));
        if let (None, Some(code), "armour") = (by_both, object, first_key) {
            let cause = format!("{} is not body armour, a shield or gloves", names.object_label(code));
            return Err(Mistake::of(
                Code::OutOfRange,
                cause,
                "only body armour, shields and gloves have an armour value",
            )
            .at(&subject.span));
        }
        Ok(by_both.or(by_key).or(by_object))
    }
}
