//! Refuses an edit of many rows whose keys could be meant either to select or to set.

use crate::diagnostic::Code;
use crate::edit::changes::{Assignment, Source, TableEdit};
use crate::game::Game;
use crate::text::{Mistake, list_with, printable, quote, relative};

/// `format` is the one that the entry's file states.
pub fn require_one_meaning(edit: &TableEdit, game: &Game, format: Option<u32>) -> Result<(), Mistake> {
    if !edit.is_for_all() {
        return Ok(());
    }
    if edit.has_where {
        let help = "add a field to set, or `remove`";
        return if edit.assignments.is_empty() {
            Err(Mistake::of(Code::Missing, "this sets nothing", help))
        } else {
            Ok(())
        };
    }
    let is_doubtful =
        |each: &&Assignment| !each.is_relative() && (each.column.says_what_or_where || !each.column.is_editable());
    let (doubtful, others): (Vec<_>, Vec<_>) = edit.assignments.iter().partition(is_doubtful);
    // Format 1 has no `where`, and a stored entry that sets nothing else can only have meant to set these.
    if doubtful.is_empty() || others.is_empty() && format == Some(1) {
        return Ok(());
    }
    let can_be_set = doubtful.iter().all(|each| each.column.is_editable());
    let is_phrase = matches!(edit.source, Source::Phrase { .. });
    let pair = |key: &str, value: &str| match is_phrase {
        true if relative(value).is_some() => printable(&format!("{key}{value}")),
        true => printable(&format!("{key}={value}")),
        false if value.parse::<i64>().is_ok() => format!("{key} = {value}"),
        false => printable(&format!("{key} = \"{value}\"")),
    };
    let pairs = |some: &[&Assignment]| Vec::from_iter(some.iter().map(|each| pair(each.column.name, &each.written)));
    let tower = Vec::from_iter(edit.tower.map(|tower| pair("tower", game.edition().towers()[tower].id)));
    let selecting = [tower.clone(), pairs(&doubtful)].concat();
    let name = edit.table.name;
    let (to_select, to_set) = if is_phrase {
        let or =
            |pairs: Vec<String>, otherwise: &str| if pairs.is_empty() { otherwise.to_owned() } else { pairs.join(",") };
        let every_pair = pairs(&Vec::from_iter(&edit.assignments)).join(",");
        (
            format!("write `{name} where {}: {}`", selecting.join(","), or(pairs(&others), "FIELD=VALUE")),
            format!("write `{name} where {}: {every_pair}`", or(tower, "all")),
        )
    } else {
        let only_toml = if edit.is_from_a_sheet() { " in a TOML file" } else { "" };
        (format!("write `where = {{ {} }}`{only_toml}", pairs(&doubtful).join(", ")), "add `where = {}`".to_owned())
    };
    let keys = list_with("and", &Vec::from_iter(doubtful.iter().map(|each| quote(each.column.name))));
    let (cause, help) = match can_be_set {
        true => (
            format!("this is ambiguous: {keys} could select some {name}, or be set on all of them"),
            format!("to select, {to_select}; to set, {to_set}"),
        ),
        false => (format!("without `where`, {keys} does not select {name}"), to_select),
    };
    Err(Mistake::of(Code::Ambiguous, cause, help).at(&doubtful[0].key_span))
}
