//! A formula with a name: a law that a user wrote.

use super::{Domain, Formula};
use crate::diagnostic::Code;
use crate::text::{Mistake, Mistakes, Placed, TomlTable, fold, quote};

const LONGEST_NAME: usize = 32;
/// The names that a user's law cannot have: the built-in laws, and the keywords `own` and `all`.
const RESERVED: [&str; 6] = ["classic", "wiki", "hybrid", "door", "own", "all"];
const MOST_DEFINITIONS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    pub formula: Formula,
}

impl Definition {
    /// The law `hybrid`, in the form in which it is installed.
    pub fn hybrid() -> Self {
        let formula = Formula::of_law("raw - max(armour, raw * armour / (armour + 10))");
        Self { name: "hybrid".to_owned(), formula: formula.expect("it follows the grammar") }
    }
}

/// Writes `NAME = FORMULA`, as a user would give it.
impl std::fmt::Display for Definition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} = {}", self.name, self.formula)
    }
}

/// Checks a law's name, which must be safe in CSV, JSON and TOML without quoting or escapes.
pub fn check_name(name: &str) -> Result<(), Mistake> {
    let starts_with_letter = name.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if !starts_with_letter || !is_word || name.len() > LONGEST_NAME {
        let help = format!("start with a letter, and use at most {LONGEST_NAME} letters, digits, `-` and `_`");
        return Err(Mistake::of(Code::Syntax, format!("{} is not a valid name for a law", quote(name)), help));
    }
    if RESERVED.contains(&fold(name).as_str()) {
        return Err(Mistake::of(Code::Duplicate, format!("{} is a built-in name", quote(name)), "choose another"));
    }
    Ok(())
}

/// A user's laws, in the order given. If the caller gives a [`Domain`] of inputs, each formula is checked on it.
#[derive(Clone, Debug, Default)]
pub struct Definitions(Vec<Definition>);

impl Definitions {
    pub fn iter(&self) -> impl Iterator<Item = &Definition> {
        self.0.iter()
    }

    /// Reads `NAME = FORMULA`.
    pub fn read(&mut self, text: &str, domain: &Domain) -> Result<(), Mistake> {
        let Some((name, written)) = text.split_once('=') else {
            let mistake = Mistake::of(Code::Syntax, "the law has no name", "write NAME = FORMULA");
            return Err(mistake.at(&(0..text.len())));
        };
        let formula = formula(written, Some(domain)).map_err(|mistake| mistake.moved_by(text.len() - written.len()))?;
        self.add(name.trim(), formula).at(&(0..name.trim_end().len()))
    }

    /// Reads the table `[laws]` of a file.
    pub fn read_table(&mut self, root: &TomlTable, domain: Option<&Domain>) -> Result<(), Mistake> {
        let entries = root.entries("laws")?.iter().map(|node| {
            let formula = node.parse_within(|written| formula(written, domain))?;
            self.add(&node.key, formula).at(&node.key_span)
        });
        Mistakes::all(entries).map(drop)
    }

    /// Adds a law. Repeating an identical definition is not an error.
    fn add(&mut self, name: &str, formula: Formula) -> Result<(), Mistake> {
        check_name(name)?;
        match self.0.iter().find(|earlier| fold(&earlier.name) == fold(name)) {
            Some(earlier) if earlier.name == name && earlier.formula == formula => {}
            Some(earlier) => {
                let cause = format!("the law {} is already defined, as `{}`", quote(&earlier.name), earlier.formula);
                return Err(Mistake::of(Code::Duplicate, cause, "keep one of them, or rename one"));
            }
            None if self.0.len() == MOST_DEFINITIONS => {
                let cause = format!("too many laws: the limit is {MOST_DEFINITIONS}");
                return Err(Mistake::of(Code::PastLimit, cause, "define fewer laws"));
            }
            None => self.0.push(Definition { name: name.to_owned(), formula }),
        }
        Ok(())
    }
}

fn formula(written: &str, domain: Option<&Domain>) -> Result<Formula, Mistake> {
    let formula = Formula::of_law(written)?;
    if let Some(domain) = domain {
        domain.validate(&formula)?;
    }
    Ok(formula)
}
