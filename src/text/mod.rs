//! Text as people write it: loosely matched names, numbers, encodings, and mistakes with their positions.

mod document;
mod encoding;
mod mistake;
mod names;

pub(crate) use document::{Node, TomlTable, parse_edits, parse_toml};
pub(crate) use encoding::{MAX_TEXT_BYTES, decode, require_decoded};
pub use mistake::Mistake;
pub(crate) use mistake::{Mistakes, Placed};
pub(crate) use names::{choose, fold, has_undecoded_punctuation, nearest, unknown};

use std::borrow::Borrow;
use std::ops::{Range, RangeInclusive};

use indexmap::IndexSet;
use nom::Offset;
use textwrap::WordSplitter;

use crate::diagnostic::{About, Code, Fallible, Message, Term, message};

/// The `format` that stored files carry.
pub(crate) const FORMAT: u32 = 1;
/// The newest `format` of a file of edits, which is the one that a diff writes.
pub(crate) const EDITS_FORMAT: u32 = 2;

/// Reads a decimal, `0x1D` or `$1D` number. Overflow saturates, so that a range check reports it.
pub(crate) fn number(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let hexadecimal = ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix));
    let (digits, radix) = match hexadecimal {
        Some(digits) => (digits, 16),
        // pandas saves a column that has gaps as 5.0.
        None => (text.strip_suffix(".0").unwrap_or(text), 10),
    };
    let is_number = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    is_number.then(|| sign * i64::from_str_radix(digits, radix).unwrap_or(i64::MAX))
}

/// Reads a decimal, `0x1D` or `$1D` number that must lie in `range`; `what` names it in the mistake.
#[doc(hidden)]
pub fn number_in(text: &str, range: RangeInclusive<i64>, what: impl Into<Message>) -> Result<i64, Mistake> {
    match number(text) {
        Some(value) if range.contains(&value) => Ok(value),
        Some(_) => Err(bad_number(Code::OutOfRange, text, range, what)),
        None => Err(bad_number(Code::Syntax, text, range, what)),
    }
}

/// Reads a list of numbers and ranges, such as `1,4..8,10..50:5`, without repeats. It may hold `most` numbers.
pub(crate) fn numbers_in(text: &str, range: RangeInclusive<i64>, most: usize) -> Result<Vec<i64>, Mistake> {
    let mut numbers = IndexSet::new();
    for item in text.split(',') {
        let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
        let (from, to) = ends.split_once("..").unwrap_or((ends, ends));
        let [from, to] =
            [from, to].map(|end| number_in(end.trim().trim_start_matches('+'), range.clone(), "the value"));
        let (from, to, step) = (from?, to?, number_in(step, 1..=i32::MAX.into(), "the step")?);
        if from > to {
            let cause = format!("the range {} runs backwards", quote(item));
            return Err(Mistake::of(Code::OutOfRange, cause, "put the smaller end first"));
        }
        numbers.extend((from..=to).step_by(step as usize).take(most + 1));
        if numbers.len() > most {
            let help = "give a shorter range, or a step, as in 0..100:5";
            return Err(Mistake::of(Code::PastLimit, format!("the list has more than {most} values"), help));
        }
    }
    Ok(numbers.into_iter().collect())
}

fn within(value: i64, range: RangeInclusive<i64>, what: &str) -> Result<i64, Mistake> {
    if range.contains(&value) { Ok(value) } else { Err(bad_number(Code::OutOfRange, &value.to_string(), range, what)) }
}

fn bad_number(code: Code, text: &str, range: RangeInclusive<i64>, what: impl Into<Message>) -> Mistake {
    let fault = if code == Code::Syntax { "is not a whole number" } else { "is out of range" };
    let help = format!("give a whole number from {} to {}", range.start(), range.end());
    Mistake::of(code, message![what.into(), format!(" {} {fault}", quote(text))], help)
}

/// Like [`number_in`], but also applies `+=2` or `-=2` to `present`.
pub(crate) fn new_number(text: &str, present: i64, range: RangeInclusive<i64>, what: &str) -> Result<i64, Mistake> {
    amount(text)?.map_or_else(|| number_in(text, range.clone(), what), |by| within(present + by, range.clone(), what))
}

/// The span of `part`, which must be a slice of `text`.
pub(crate) fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = text.offset(part);
    start..start + part.len()
}

/// The sign and the amount of `+=2` or `-=2`.
pub(crate) fn relative(text: &str) -> Option<(i64, &str)> {
    let text = text.trim();
    let (sign, rest) =
        text.strip_prefix('+').map(|rest| (1, rest)).or(text.strip_prefix('-').map(|rest| (-1, rest)))?;
    Some((sign, rest.trim_start().strip_prefix('=')?))
}

/// What `+=2` or `-=2` adds. `None` for any other text.
pub(crate) fn amount(text: &str) -> Result<Option<i64>, Mistake> {
    let most = i64::from(u32::MAX);
    relative(text).map(|(sign, amount)| Ok(sign * number_in(amount, -most..=most, "the amount")?)).transpose()
}

/// Escapes control and direction characters, so that text from a file cannot drive a terminal.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            safe += &format!("\\x{:02x}", u32::from(character));
        } else if matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(character.escape_unicode());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Escapes text for HTML and SVG.
pub(crate) fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

/// Bytes in the Amiga's character set, as printable text.
pub(crate) fn latin1(bytes: &[u8]) -> String {
    printable(&encoding_rs::mem::decode_latin1(bytes))
}

/// Quotes user input for a message: printable, shortened and in backticks.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = text.trim();
    let shown: String = text.chars().take(LONGEST).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(&shown))
}

/// Whether spreadsheets, pandas and R all leave a name as it is: not a formula, date, number, flag or gap.
pub(crate) fn is_plain_words(text: &str) -> bool {
    const KEYWORDS: [&str; 10] = ["true", "false", "t", "f", "na", "nan", "null", "none", "inf", "infinity"];
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|letter| letter.is_ascii_alphabetic() || " '-.".contains(letter))
        && !KEYWORDS.contains(&fold(text).as_str())
}

/// One CSV line, without a newline. A cell that a spreadsheet would run as a formula is prefixed with an apostrophe.
pub(crate) fn csv_line(cells: impl Iterator<Item = String>) -> String {
    let inert =
        |cell: String| if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.map(inert)).expect("writing to memory cannot fail");
    let line = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8_lossy(&line).trim_end_matches('\n').to_owned()
}

/// Lower-case hexadecimal without separators.
pub(crate) fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

/// Breaks text at spaces into lines of at most `width` characters. A longer word gets a line of its own.
pub(crate) fn wrap(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

/// Truncates text to at most `most` characters, ending in an ellipsis if it was cut.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// Breaks text at spaces into lines of at most `width` characters. A longer word is cut short.
pub(crate) fn lines_of(text: &str, width: usize) -> Vec<String> {
    wrap(text, width).lines().map(|line| shorten(line, width)).collect()
}

/// Text as one argument for a shell, in quotes if it needs them.
///
/// Double quotes mean the same in cmd.exe, PowerShell and sh, so a report's commands run on any computer. The few texts
/// that the three would read differently, such as one with a `$`, are quoted for this computer's shell.
#[doc(hidden)]
pub fn shell_word(text: &str) -> String {
    let is_plain = |mark: char| mark.is_alphanumeric() || "_-./:,=+".contains(mark);
    let is_special_to_sh = text.contains(['"', '$', '`', '!']) || text.contains(r"\\") || text.ends_with('\\');
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else if is_special_to_sh && !cfg!(windows) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        // Windows reads a backslash before the closing quote as an escape, unless it is doubled.
        let backslashes = &text[text.trim_end_matches('\\').len()..];
        format!("\"{}{backslashes}\"", text.replace('"', "\"\""))
    }
}

/// Joins items as `a, b or c`, with `word` before the last.
pub(crate) fn list_with(word: &str, items: &[impl Borrow<str>]) -> String {
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {word} {}", others.join(", "), last.borrow()),
        _ => items.concat(),
    }
}

/// Ascending numbers, with each run given by its ends: `1, 20–22`.
pub(crate) fn number_runs(numbers: impl IntoIterator<Item = usize>) -> String {
    let numbers = Vec::from_iter(numbers);
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(numbers.chunk_by(|one, next| one + 1 == *next).map(run)).join(", ")
}

/// A count with its noun: `1 byte`, `2 bytes`.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Refuses a request whose `option` is outside its limits.
pub(crate) fn require_within(option: Term, value: u64, limits: RangeInclusive<i64>) -> Fallible<()> {
    within(value.try_into().unwrap_or(i64::MAX), limits, "the value").about(option).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_in_three_spellings() {
        for text in ["29", "0x1D", "0X1d", "$1D", " 29.0 "] {
            assert_eq!(number(text), Some(29), "{text}");
        }
        for text in ["", "-", "0x", "1.5", "1e3", "+-1", "0x-1"] {
            assert_eq!(number(text), None, "{text}");
        }
        assert_eq!(number("99999999999999999999999"), Some(i64::MAX));
    }

    #[test]
    fn only_words_are_plain() {
        assert!(["PLATE MAIL", "D'ARCY", "MR. FLAY"].into_iter().all(is_plain_words));
        assert!(
            !["=A", "+A", "-A", "@A", "\tA", "MAR 1", "1E5", "TRUE", "NaN", "A,=B", ""].into_iter().any(is_plain_words)
        );
    }

    #[test]
    fn escape_sequences_become_text() {
        assert_eq!(printable("a\x1b[2J\u{202e}é"), "a\\x1b[2J\\u{202e}é");
    }
}
