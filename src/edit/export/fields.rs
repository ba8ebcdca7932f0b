//! The exported entries for champions, objects and the quest: their fields, names and portraits.

use crate::diff::{are_alike, changed_columns, follows_its_champion};
use crate::extract::export::{Objects, assignment, entry, key_lines, line, whole_entry};
use crate::game::{
    CHAMPION_TABLE, Column, ColumnKind, DIVIDER, Game, Names, OBJECT_TABLE, PORTRAIT, PortraitSource, RENAME, Row,
    Table, objects, suits_an_object,
};
use crate::release::CHAMPIONS;

/// An entry for each changed row of a table that has the same rows in every copy.
pub fn of_table(table: &Table, old: &Game, new: &Game, names: &Names) -> String {
    // Within one game, an object's words are part of its name.
    entries(table, [old, new], names, |column, _| column.kind != ColumnKind::Word || !are_alike(old, new))
}

/// An entry for each changed champion, which matches only a champion whose changed fields are as in the first copy.
pub fn of_champions_as_they_were(old: &Game, new: &Game, names: &Names) -> String {
    let of_row = |(before, row): (Row<'_>, Row<'_>)| {
        let columns = changed_columns(&CHAMPION_TABLE, &before, &row);
        let values = |row: &Row<'_>| {
            Vec::from_iter(columns.iter().map(|column| assignment(column, row, Objects::ByNameAndCode(names))))
        };
        let condition = format!("where = {{ index = {}, {} }}", row.number, values(&before).join(", "));
        (!columns.is_empty()).then(|| entry(CHAMPION_TABLE.row_name, [vec![condition], values(&row)].concat()))
    };
    CHAMPION_TABLE.all_rows(old).into_iter().zip(CHAMPION_TABLE.all_rows(new)).filter_map(of_row).collect()
}

/// Each changed row, whole. A switch's values only make sense together, so two mods must not each give some of them.
pub fn whole_rows(table: &Table, old: &Game, new: &Game) -> String {
    let rows = table.all_rows(old).into_iter().zip(table.all_rows(new));
    let changed = rows.filter(|(before, row)| !changed_columns(table, before, row).is_empty());
    changed.map(|(_, row)| whole_entry(table, &row)).collect()
}

fn entries(
    table: &Table,
    [old, new]: [&Game; 2],
    names: &Names,
    is_wanted: impl Fn(&Column, &Row<'_>) -> bool,
) -> String {
    let of_row = |(before, row): (Row<'_>, Row<'_>)| {
        let columns = changed_columns(table, &before, &row).into_iter().filter(|column| is_wanted(column, &row));
        let values = Vec::from_iter(columns.map(|column| assignment(column, &row, Objects::ByNameAndCode(names))));
        (!values.is_empty()).then(|| entry(table.row_name, [key_lines(table, &row, names), values].concat()))
    };
    table.all_rows(old).into_iter().zip(table.all_rows(new)).filter_map(of_row).collect()
}

/// The ways to write the new names. Which words a name gets depends on the order in which the objects were renamed.
pub fn names(old: &Game, new: &Game) -> Vec<String> {
    let (before, after) = (old.names(), new.names());
    let champions = String::from_iter((0..CHAMPIONS).filter_map(|index| champion_name(index, before, after)));
    let has_new_name = |code: &u8| before.object(*code).is_some() && before.object(*code) != after.object(*code);
    let is_renamed = |code: &u8| {
        has_new_name(code)
            && after.object(*code).is_some_and(suits_an_object)
            && !follows_its_champion(*code, before, after)
    };
    let renames = |codes: &[u8]| {
        let rename = |code: &u8| {
            [line("name", before.object_and_code(*code)), line(RENAME, after.object(*code).unwrap_or_default())]
        };
        String::from_iter(codes.iter().map(|code| entry(OBJECT_TABLE.row_name, rename(code))))
    };
    let words = |of_renamed: bool| {
        let follows = |code: u8| is_renamed(&code) || has_new_name(&code) && follows_its_champion(code, before, after);
        entries(&OBJECT_TABLE, [old, new], before, |column, row| {
            column.kind == ColumnKind::Word && (of_renamed || !follows(row.number as u8))
        })
    };

    let by_code = Vec::from_iter(objects::ALL.filter(is_renamed));
    let definitions = new.objects().unwrap_or_default();
    let newest_word =
        |code: &u8| definitions[usize::from(*code)].words.into_iter().filter(|word| *word != u8::MAX).max();
    let mut by_word = by_code.clone();
    by_word.sort_by_key(newest_word);
    let backwards = Vec::from_iter(by_code.iter().rev().copied());
    let mut ways = Vec::from(
        [&by_code, &by_word, &backwards].map(|codes| [champions.clone(), renames(codes), words(false)].concat()),
    );
    ways.extend([[champions, renames(&by_code), words(true)].concat(), words(true)]);
    ways
}

fn champion_name(index: usize, old: &Names, new: &Names) -> Option<String> {
    let (before, after @ [first, last]) = (old.first_and_last(index)?, new.first_and_last(index)?);
    // If either name contains a space, only a divider makes sure that the two are split the same way again.
    let is_plain = !first.contains(' ') && !last.contains(' ');
    let name = if is_plain { new.whole(index) } else { format!("{first}{DIVIDER}{}", last.trim()) };
    (before != after).then(|| entry(CHAMPION_TABLE.row_name, [line("index", index as i64), line(RENAME, name)]))
}

/// Each portrait whose digits give exactly the second copy's bytes. In the Extended Levels, others are recoloured.
pub fn portraits(old: &Game, new: &Game) -> String {
    let of_champion = |index: usize| {
        let picture = new.portrait(index)?;
        let bytes = old.import_portrait(index, &PortraitSource::Inks(picture.clone())).ok()?.bytes;
        let is_exact = !bytes.is_empty()
            && bytes
                .iter()
                .map(|(_, byte)| *byte)
                .eq(new.portrait_offsets(index).into_iter().map(|offset| new.bytes()[offset]));
        let has_same_form = old.champions()[index].form == new.champions()[index].form;
        let digits = format!("{PORTRAIT} = \"\"\"\n{}\n\"\"\"", picture.to_digits().join("\n"));
        let keys = key_lines(&CHAMPION_TABLE, &old.champion_row(index), old.names());
        (is_exact && has_same_form).then(|| entry(CHAMPION_TABLE.row_name, keys.into_iter().chain([digits])))
    };
    (0..CHAMPIONS).filter_map(of_champion).collect()
}
