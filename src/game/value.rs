//! A field's value as text, in both directions.

use super::{Field, FieldKind, Game, spells};
use crate::diagnostic::Code;
use crate::text::{Mistake, choose, fold, number, number_in};

/// What stock executables hold where there is no spell.
const NO_SPELL: i64 = 0xFF;

impl Game {
    /// A value as people read it and as [`parse_value`](Self::parse_value) takes it back.
    pub fn format_value(&self, field: &Field, value: i64) -> String {
        match field.kind {
            FieldKind::Number | FieldKind::Count(_) => value.to_string(),
            FieldKind::Signed => (value as i8).to_string(),
            FieldKind::Unknown => format!("0x{value:0width$X}", width = 2 * field.place(self.edition()).len()),
            FieldKind::Object(_) => self.names().object_label(value as u8),
            FieldKind::WornSpell if value == 0 => "none".to_owned(),
            FieldKind::WornSpell if value == NO_SPELL => "0xFF".to_owned(),
            FieldKind::WornSpell => format!("{} {}", spells::WORN[value as usize & 7], value >> 3),
            FieldKind::Spell if value == NO_SPELL => "none".to_owned(),
            FieldKind::Spell => {
                spells::BOOK.get(value as usize).map_or_else(|| value.to_string(), |name| (*name).to_owned())
            }
            FieldKind::SpellBook if value == 0 => "none".to_owned(),
            FieldKind::SpellBook => spells::in_book(value).join(" + "),
        }
    }

    /// A value for a CSV cell: as [`format_value`](Self::format_value), but a code wherever a spreadsheet might meddle.
    pub(crate) fn format_cell(&self, field: &Field, value: i64) -> String {
        match field.kind {
            FieldKind::Signed if (value as i8) < 0 => format!("{value:#04X}"),
            FieldKind::Object(_) if value != 0 => self.names().object_cell(value as u8),
            _ => self.format_value(field, value),
        }
    }

    /// Reads a number, or the names that suit the field.
    pub fn parse_value(&self, field: &Field, written: &str) -> Result<i64, Mistake> {
        self.parse_value_noting(field, written, &mut Vec::new())
    }

    /// `notes` gains anything that the user should know.
    pub(crate) fn parse_value_noting(
        &self,
        field: &Field,
        written: &str,
        notes: &mut Vec<String>,
    ) -> Result<i64, Mistake> {
        let is_none = fold(written) == "none";
        let range = field.range(self.edition());
        match field.kind {
            _ if number(written).is_some() => Ok(number_in(written, range.clone(), field.name)? & range.end()),
            FieldKind::Object(_) => {
                let choice = self.names().choose_object(written)?;
                notes.extend(choice.note);
                Ok(choice.code.into())
            }
            FieldKind::WornSpell | FieldKind::SpellBook if is_none => Ok(0),
            FieldKind::WornSpell => worn_spell(written),
            FieldKind::Spell if is_none => Ok(NO_SPELL),
            FieldKind::Spell => Ok(spell(written)? as i64),
            FieldKind::SpellBook => {
                written.split(['+', ',']).try_fold(0, |book, name| Ok(book | spells::book_bit(spell(name)?)))
            }
            _ => number_in(written, range, field.name),
        }
    }
}

fn spell(written: &str) -> Result<usize, Mistake> {
    choose("spell", written, spells::BOOK.into_iter().zip(0..))
}

/// `Armour 12`, `armour-12` or `armour12`.
fn worn_spell(written: &str) -> Result<i64, Mistake> {
    let power_start = written.find(|mark: char| mark.is_ascii_digit() || mark == '$').unwrap_or(written.len());
    let (name, power) = written.split_at(power_start);
    let spell_type: i64 = choose("worn spell", name, spells::WORN.into_iter().zip(0..))?;
    if power.is_empty() {
        let help = format!("add one from 0 to 31, as in `{} 12`", spells::WORN[spell_type as usize]);
        return Err(Mistake::of(Code::Missing, "a worn spell needs a power", help));
    }
    Ok(number_in(power, 0..=31, "the spell's power")? << 3 | spell_type)
}
