//! The assumptions that a campaign can vary: the party, a worn spell, the levels, the armour scale and parameters.

use serde::Serialize;

use super::Protection;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, message};
use crate::law::{Parameters, Scale};
use crate::law_choice::ParameterValues;
use crate::text::{Mistake, choose, fold, number_in, numbers_in, printable, quote};

/// The most points in a grid, apart from the parties.
const MOST_SETTINGS: usize = 1000;
/// The number of ways to choose four of the sixteen champions.
const MOST_PARTIES: usize = 1820;
/// The axes that are not parameters.
pub const AXES: [&str; 4] = ["party", "spell", "level", "armour_scale"];

/// One point of the grid, apart from the party.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// The spell that is worn.
    pub spell: Protection,
    /// What is added to each member's level.
    pub level: i8,
    /// The armour scale.
    pub armour_scale: Scale,
    /// The values of the formulas' parameters.
    pub parameters: Parameters,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Spell(Protection),
    Level(i8),
    Scale(Scale),
    Parameter(i32),
}

/// What a request varies.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// How many parties play each setting. `None` means only the campaign's own party.
    pub parties: Option<usize>,
    /// Each other axis's name and values. The last changes fastest.
    axes: Vec<(String, Vec<Value>)>,
}

impl Setting {
    fn with(&self, axis: &str, value: &Value) -> Self {
        let mut setting = self.clone();
        match *value {
            Value::Spell(spell) => setting.spell = spell,
            Value::Level(level) => setting.level = level,
            Value::Scale(scale) => setting.armour_scale = scale,
            Value::Parameter(value) => setting.parameters.set(axis, value),
        }
        setting
    }

    /// The value of one axis other than `party`, as text.
    pub(crate) fn value_of(&self, axis: &str) -> String {
        match axis {
            "spell" => self.spell.name().to_owned(),
            "level" => self.level.to_string(),
            "armour_scale" => self.armour_scale.to_string(),
            _ => self.parameters.get(axis).unwrap_or_default().to_string(),
        }
    }
}

impl Grid {
    /// Reads axes that are each given as `AXIS=VALUES`.
    pub fn parse(texts: &[String]) -> Fallible<Self> {
        let mut grid = Self::default();
        for text in texts {
            grid.add(text).about(message![Term::Vary, " ", printable(text)])?;
            if grid.axes.iter().map(|(_, values)| values.len()).product::<usize>() > MOST_SETTINGS {
                let cause = format!("a campaign's grid has at most {MOST_SETTINGS} points, apart from the parties");
                return Err(Diagnostic::error(Code::PastLimit, cause, "vary fewer values").about(Term::Vary));
            }
        }
        Ok(grid)
    }

    fn add(&mut self, text: &str) -> Result<(), Mistake> {
        let Some((written, list)) = text.split_once('=') else {
            let help = format!("write AXIS=VALUES, where the axis is {}, or a formula's parameter", AXES.join(", "));
            return Err(Mistake::of(Code::Syntax, format!("{} has no values", quote(text)), help));
        };
        let is_all = fold(list) == "all";
        let known = AXES.into_iter().find(|axis| fold(axis) == fold(written));
        let (name, values) = match known {
            Some("party") => {
                let count = || number_in(list, 1..=MOST_PARTIES as i64, "the number of parties");
                let count = if is_all {
                    MOST_PARTIES
                } else {
                    count().map_err(|why| why.or_help(|help| message![help, ", or `all`"]))? as usize
                };
                return self.parties.replace(count).map_or(Ok(()), |_| Err(Mistake::given_twice("the axis `party`")));
            }
            Some(axis @ "spell") => {
                let spell = |name| choose("spell", name, Protection::ALL.map(|spell| (spell.name(), spell)));
                let spells = if is_all {
                    Protection::ALL.into()
                } else {
                    list.split(',').map(spell).collect::<Result<Vec<_>, _>>()?
                };
                (axis.to_owned(), spells.into_iter().map(Value::Spell).collect())
            }
            Some(axis @ "level") => {
                let offsets = numbers_in(list, -127..=127, MOST_SETTINGS)?;
                (axis.to_owned(), offsets.into_iter().map(|offset| Value::Level(offset as i8)).collect())
            }
            Some(axis) => (axis.to_owned(), scales(list)?.into_iter().map(Value::Scale).collect()),
            None => {
                let as_axis = |why: Mistake| {
                    why.or_help(|help| message![help, format!("; the other axes are {}", AXES.join(", "))])
                };
                let ParameterValues { name, values } = ParameterValues::parse(text, MOST_SETTINGS).map_err(as_axis)?;
                (name, Vec::from_iter(values.into_iter().map(Value::Parameter)))
            }
        };
        if self.names().any(|earlier| earlier == name) {
            return Err(Mistake::given_twice(&format!("the axis `{name}`")));
        }
        let mut distinct = Vec::new();
        for value in values {
            distinct.extend((!distinct.contains(&value)).then_some(value));
        }
        self.axes.push((name, distinct));
        Ok(())
    }

    /// The names of the axes other than `party`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|(name, _)| name.as_str())
    }

    /// The setting of the campaign's main figures: each axis at its `usual` value if it has that, or else at its first.
    pub fn main_setting(&self, usual: &Setting) -> Setting {
        self.axes.iter().fold(usual.clone(), |setting, (axis, values)| {
            let has_usual = values.iter().any(|value| setting.with(axis, value) == setting);
            if has_usual { setting } else { setting.with(axis, &values[0]) }
        })
    }

    /// Every setting. Whatever is not varied is as in `main`.
    pub fn settings(&self, main: &Setting) -> Vec<Setting> {
        self.axes.iter().fold(vec![main.clone()], |settings, (axis, values)| {
            settings.iter().flat_map(|setting| values.iter().map(|value| setting.with(axis, value))).collect()
        })
    }
}

/// Reads a list of scales and of ranges with a step, such as `0.1,0.5..2:0.5`.
fn scales(list: &str) -> Result<Vec<Scale>, Mistake> {
    let mut scales = Vec::new();
    for item in list.split(',').take(MOST_SETTINGS + 1) {
        let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
        let (from, to) = ends.split_once("..").unwrap_or((ends, ends));
        let [from, to, step]: [Scale; 3] = [from.parse()?, to.parse()?, step.parse()?];
        if from > to || step == Scale::thousandths(0) {
            let help = "put the smaller end first, and give a step above 0, as in 0.25..1:0.25";
            return Err(Mistake::of(
                Code::OutOfRange,
                format!("the range {} never reaches its end", quote(item)),
                help,
            ));
        }
        if !item.contains(':') && from.up_to(to, step).last() != Some(to) {
            let cause = format!("steps of 1 pass over the end of the range {}", quote(item));
            return Err(Mistake::of(Code::Missing, cause, "give a step, as in 0.25..1:0.25"));
        }
        scales.extend(from.up_to(to, step).take((MOST_SETTINGS + 1).saturating_sub(scales.len())));
    }
    Ok(scales)
}
