//! A sheet's cell `was`, such as `form=22 floor=3 x=5 y=8 (type=0 level=4)`.

use super::reader::Written;
use crate::diagnostic::Code;
use crate::edit::changes::Was;
use crate::game::{Condition, Game, Table};
use crate::text::{Mistake, Placed, quote};

/// The first values describe the row. Those in brackets are the rest of what the row held.
pub fn read_was(table: &Table, game: &Game, cell: &Written<'_>) -> Result<Was, Mistake> {
    let in_brackets = cell.text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let (first, rest) = in_brackets.filter(|(_, rest)| rest.contains('=')).unwrap_or((cell.text, ""));
    let read = |text: &str| {
        let pairs = pairs(text).ok_or_else(|| {
            let help = "leave the cell as it was extracted, or write it as `form=22 floor=3 x=5 y=8`";
            Mistake::of(Code::Syntax, format!("{} does not describe a row", quote(cell.text)), help)
        });
        let condition =
            |(key, value)| Condition::parse(table, game, (key, cell.span.clone()), (value, cell.span.clone()));
        pairs.at(&cell.span)?.into_iter().map(condition).collect::<Result<Vec<_>, _>>()
    };
    let other_values = if rest.is_empty() { Vec::new() } else { read(rest)? };
    Ok(Was { description: read(first)?, other_values, unedited: Vec::new(), span: cell.span.clone() })
}

/// Splits `key=value key=value`. A value may be a name of several words, so each key is the last word before a `=`.
fn pairs(text: &str) -> Option<Vec<(&str, &str)>> {
    let bare = |part| str::trim_matches(part, [' ', ',', ';', '{', '}', '"']);
    let parts = Vec::from_iter(text.split('=').map(bare));
    let [first, middle @ .., last] = &parts[..] else { return None };
    let mut words = vec![*first];
    for part in middle {
        let (value, key) = part.rsplit_once([' ', ',', ';'])?;
        words.extend([bare(value), key]);
    }
    words.push(last);
    words.iter().all(|word| !word.is_empty()).then(|| words.chunks(2).map(|pair| (pair[0], pair[1])).collect())
}
