//! A formula with a name: a law that a user wrote.

use super::{Domain, Formula, Parameters};
use crate::diagnostic::{Code, message};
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
pub struct Definitions {
    /// Each law, with the parameters that it was written with. The law's own formula has their values instead.
    laws: Vec<(Definition, Parameters)>,
    parameters: Parameters,
}

impl Definitions {
    /// No laws yet. The formulas that are read may use these parameters.
    pub fn new(parameters: Parameters) -> Self {
        Self { laws: Vec::new(), parameters }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Definition> {
        self.laws.iter().map(|(definition, _)| definition)
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.iter().find(|definition| definition.name == name)
    }

    /// Whether the formula of the law with this name uses a parameter.
    pub fn uses(&self, law: &str, parameter: &str) -> bool {
        self.laws.iter().any(|(definition, used)| definition.name == law && used.get(parameter).is_some())
    }

    /// The parameters that no formula uses.
    pub fn unused_parameters(&self) -> impl Iterator<Item = &str> {
        let names = self.parameters.iter().map(|(name, _)| name);
        names.filter(|name| self.laws.iter().all(|(_, used)| used.get(name).is_none()))
    }

    /// Reads `NAME = FORMULA`.
    pub fn read(&mut self, text: &str, domain: Option<&Domain>) -> Result<(), Mistake> {
        let Some((name, written)) = text.split_once('=') else {
            let mistake = Mistake::of(Code::Syntax, "the law has no name", "write NAME = FORMULA");
            return Err(mistake.at(&(0..text.len())));
        };
        let formula = self.formula(written, domain).map_err(|mistake| mistake.moved_by(text.len() - written.len()))?;
        self.add(name.trim(), formula).at(&(0..name.trim_end().len()))
    }

    /// Reads the table `[laws]` of a file.
    pub fn read_table(&mut self, root: &TomlTable, domain: Option<&Domain>) -> Result<(), Mistake> {
        let entries = root.entries("laws")?.iter().map(|node| {
            let formula = node.parse_within(|written| self.formula(written, domain))?;
            self.add(&node.key, formula).at(&node.key_span)
        });
        Mistakes::all(entries).map(drop)
    }

    /// Adds a law. Repeating an identical definition is not an error.
    fn add(&mut self, name: &str, (formula, used): (Formula, Parameters)) -> Result<(), Mistake> {
        check_name(name)?;
        let earlier = self.iter().find(|earlier| fold(&earlier.name) == fold(name));
        match earlier {
            Some(earlier) if earlier.name == name && earlier.formula == formula => {}
            Some(earlier) => {
                let cause = format!("the law {} is already defined, as `{}`", quote(&earlier.name), earlier.formula);
                return Err(Mistake::of(Code::Duplicate, cause, "keep one of them, or rename one"));
            }
            None if self.laws.len() == MOST_DEFINITIONS => {
                let cause = format!("too many laws: the limit is {MOST_DEFINITIONS}");
                return Err(Mistake::of(Code::PastLimit, cause, "define fewer laws"));
            }
            None => self.laws.push((Definition { name: name.to_owned(), formula }, used)),
        }
        Ok(())
    }

    /// Reads a formula, and returns it with numbers in place of its parameters, so that it stands alone in a stamp.
    fn formula(&self, written: &str, domain: Option<&Domain>) -> Result<(Formula, Parameters), Mistake> {
        let family = Formula::of_family(written, &self.parameters)?;
        let (text, used) = self.parameters.put_into(written);
        let with_values = |mut mistake: Mistake| {
            if !used.is_empty() {
                mistake.cause = message![format!("with {used}, "), mistake.cause];
            }
            mistake
        };
        domain.map(|domain| domain.validate(&family)).transpose().map_err(with_values)?;
        let formula =
            Formula::of_law(&text).map_err(|mistake| with_values(mistake.without_place().at(&(0..written.len()))))?;
        Ok((formula, used))
    }
}
