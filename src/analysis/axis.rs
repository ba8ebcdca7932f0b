//! One axis of a sweep: a field of one fighter, and the values that it takes.

use std::ops::RangeInclusive;

use super::side::{Side, SlotMonster};
use crate::diagnostic::{Code, Term, message};
use crate::game::numbers::MONSTER_LEVEL_MASK;
use crate::game::{Column, ColumnKind, Fighter, FighterField, Game, objects};
use crate::release::CHAMPIONS;
use crate::text::{Mistake, choose, fold, is_plain_words, number, number_in, quote};

const SIDES: [&str; 2] = ["attacker", "defender"];
const MAX_VALUES: i64 = 1 << 16;

/// One dimension of a sweep.
#[derive(Clone, Debug)]
pub struct Axis {
    /// 0 for the attacker, 1 for the defender.
    pub(super) side: usize,
    /// The field that varies. `None` means that the whole fighter varies.
    pub(super) field: Option<FighterField>,
    pub(super) values: Vec<i64>,
    /// The fighter for each value, when the whole fighter varies.
    pub(super) fighters: Vec<Fighter>,
    /// Whether the axis was given as `legal`, which limits it to what the game allows.
    pub(super) is_legal: bool,
    name: String,
    labels: Vec<String>,
    /// The labels as CSV cells that need no quotes, and that no spreadsheet will evaluate or convert.
    pub(crate) cells: Vec<String>,
    /// The labels as numbers, unless they are names.
    pub(crate) numbers: Option<Vec<i64>>,
}

impl Axis {
    /// Reads `SIDE.FIELD=VALUES`, `SIDE=CHAMPIONS`, `SIDE=TOWERS` or `SIDE.slot=SLOTS`.
    pub(super) fn parse(text: &str, game: &Game, sides: &[Side; 2]) -> Result<Self, Mistake> {
        let no_values = |help| Mistake::of(Code::Missing, format!("{} gives no values", quote(text)), help);
        let Some((target, list)) = text.split_once('=').filter(|(_, list)| !list.trim().is_empty()) else {
            return Err(no_values("write it as `attacker.level=1..20`, `defender.body=all` or `defender=all`"));
        };
        let items: Vec<&str> = list.split(',').filter(|item| !item.trim().is_empty()).collect();
        let axis = match parse_target(target, game, sides)? {
            (side, Target::Field(field)) => Self::of_field(side, Some(field), &items, game)?,
            (side, Target::Champion) => {
                let axis = Self::of_field(side, None, &items, game)?;
                let champion = |index: &i64| sides[side].with_fields_applied(game, game.stock_fighter(*index as usize));
                Self { fighters: axis.values.iter().map(champion).collect::<Result<_, _>>()?, ..axis }
            }
            (side, Target::Towers) if sides[side].has_slot => {
                let cause = format!("the {} names one slot, but varying it by tower uses every slot", SIDES[side]);
                return Err(Mistake::of(Code::Conflict, cause, "write it as `monster` alone"));
            }
            (side, Target::Towers) => Self::of_towers(side, &sides[side], &items, game)?,
            (side, Target::Slots) => Self::of_slots(side, &sides[side], &items, game)?,
        };
        if axis.values.is_empty() {
            return Err(no_values(if items.is_empty() {
                "list at least one"
            } else {
                "that tower has no monsters left"
            }));
        }
        Ok(axis)
    }

    fn of_towers(side: usize, written: &Side, items: &[&str], game: &Game) -> Result<Self, Mistake> {
        let mut creatures = Vec::new();
        for item in items {
            let edition = game.edition();
            let towers = if fold(item) == "all" {
                0..edition.towers().len()
            } else {
                edition.find_tower(item).map(|tower| tower..tower + 1)?
            };
            for tower in towers {
                creatures.extend(written.creatures(game, tower)?);
            }
            if creatures.len() as i64 > MAX_VALUES {
                return Err(too_many());
            }
        }
        let labels = creatures.iter().map(|creature| creature.label.clone()).collect();
        Ok(Self::of_creatures(side, SIDES[side].to_owned(), &creatures, labels))
    }

    /// An axis over slots of the tower that the side names. `all` means every slot that holds a creature.
    fn of_slots(side: usize, written: &Side, items: &[&str], game: &Game) -> Result<Self, Mistake> {
        let help = format!("write the {} as `monster:tower=serp`", SIDES[side]);
        let tower = written.tower.ok_or_else(|| Mistake::of(Code::Missing, "slots need a tower", help))?;
        let mut creatures = written.creatures(game, tower)?;
        if !matches!(items, [only] if fold(only) == "all") {
            let slots = Self::of_field(side, Some(FighterField::MonsterLevel), items, game)?.values;
            let in_slot = |slot: i64| {
                let found = creatures.iter().find(|creature| creature.slot as i64 == slot).cloned();
                let help = message![Term::List("monsters"), " lists the slots"];
                found.ok_or_else(|| Mistake::of(Code::OutOfRange, format!("slot {slot} holds no creature"), help))
            };
            creatures = slots.into_iter().map(in_slot).collect::<Result<_, _>>()?;
        }
        let labels = creatures.iter().map(|creature| creature.slot.to_string()).collect();
        Ok(Self::of_creatures(side, format!("{}_slot", SIDES[side]), &creatures, labels))
    }

    fn of_creatures(side: usize, name: String, creatures: &[SlotMonster], labels: Vec<String>) -> Self {
        Self {
            side,
            field: None,
            values: creatures.iter().map(|creature| creature.slot as i64).collect(),
            fighters: creatures.iter().map(|creature| creature.fighter).collect(),
            is_legal: false,
            name,
            numbers: labels.iter().map(|label| label.parse().ok()).collect(),
            cells: labels.clone(),
            labels,
        }
    }

    /// An axis over one field's values or, without a field, over champions.
    fn of_field(side: usize, field: Option<FighterField>, items: &[&str], game: &Game) -> Result<Self, Mistake> {
        let mut values = Vec::new();
        for item in items {
            values.extend(parse_item(item, field, game)?);
            if values.len() as i64 > MAX_VALUES {
                return Err(too_many());
            }
        }
        let label = |value: &i64| match field {
            None => game.names().champion(*value as usize),
            Some(FighterField::Champion(field)) => field.format(game, *value),
            Some(_) => value.to_string(),
        };
        let labels: Vec<String> = values.iter().map(label).collect();
        let numbers: Option<Vec<i64>> = labels.iter().map(|label| label.parse().ok()).collect();
        let cell = |(value, label): (&i64, &String)| match field {
            _ if numbers.is_some() => label.clone(),
            Some(FighterField::Champion(field)) => field.format_for_sheet(game, *value),
            _ if is_plain_words(label) => label.clone(),
            _ => value.to_string(),
        };
        let cells = values.iter().zip(&labels).map(cell).collect();
        let name = field.map_or_else(|| SIDES[side].to_owned(), |field| format!("{}_{}", SIDES[side], field.name()));
        let is_legal = items.iter().any(|item| fold(item) == "legal");
        Ok(Self { side, field, values, fighters: Vec::new(), is_legal, name, labels, cells, numbers })
    }

    /// Keeps only the values whose index passes `is_wanted`.
    pub(super) fn keep(&mut self, is_wanted: impl Fn(usize) -> bool) {
        fn keep<T>(items: &mut Vec<T>, is_wanted: &impl Fn(usize) -> bool) {
            let all = std::mem::take(items).into_iter().enumerate();
            *items = all.filter(|(place, _)| is_wanted(*place)).map(|(_, item)| item).collect();
        }
        keep(&mut self.values, &is_wanted);
        keep(&mut self.fighters, &is_wanted);
        keep(&mut self.labels, &is_wanted);
        keep(&mut self.cells, &is_wanted);
        if let Some(numbers) = &mut self.numbers {
            keep(numbers, &is_wanted);
        }
    }

    /// The axis's column name: `attacker_level`, or `defender` when the whole fighter varies.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// The axis's values, as the game stores them.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// The axis's values, formatted for display.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Whether the labels are numbers rather than names.
    pub fn is_numeric(&self) -> bool {
        self.numbers.is_some()
    }

    /// The labels as numbers; `None` unless they are numbers in ascending order.
    pub(super) fn ascending_numbers(&self) -> Option<Vec<i64>> {
        self.numbers.clone().filter(|numbers| numbers.is_sorted_by(|a, b| a < b))
    }
}

/// What an axis varies.
enum Target {
    Field(FighterField),
    Champion,
    Towers,
    Slots,
}

fn parse_target(target: &str, game: &Game, sides: &[Side; 2]) -> Result<(usize, Target), Mistake> {
    let fighters = sides.each_ref().map(|side| side.fighter);
    let side = |name| {
        choose("side", name, [(SIDES[0], 0), (SIDES[1], 1)]).or_else(|unknown| match fold(name).as_str() {
            "a" => Ok(0),
            "d" => Ok(1),
            _ => Err(unknown),
        })
    };
    let (side, name) = match target.split_once(['.', ':']) {
        Some((name, field)) => (side(name)?, field),
        None if side(target).is_ok() => (side(target)?, ""),
        None => match [0, 1].map(|side| FighterField::named(target, &fighters[side], game)) {
            [Ok(field), Err(_)] => return Ok((0, Target::Field(field))),
            [Err(_), Ok(field)] => return Ok((1, Target::Field(field))),
            [Ok(field), Ok(_)] => {
                let help = format!("write `attacker.{0}` or `defender.{0}`", field.name());
                return Err(Mistake::of(Code::Ambiguous, format!("both fighters have a `{}`", field.name()), help));
            }
            [Err(first), Err(second)] => return Err(Mistake::best_guess(&[&first], &second)),
        },
    };
    match (fold(name).as_str(), &fighters[side]) {
        ("" | "champion", Fighter::Champion { .. }) => Ok((side, Target::Champion)),
        ("" | "tower", Fighter::Monster { .. }) => Ok((side, Target::Towers)),
        ("slot", Fighter::Monster { .. }) => Ok((side, Target::Slots)),
        ("champion", Fighter::Monster { .. }) => Err(Mistake::of(
            Code::Conflict,
            format!("the {} is a monster", SIDES[side]),
            "to vary champions, name any champion on that side",
        )),
        (_, fighter) => Ok((side, Target::Field(FighterField::named(name, fighter, game)?))),
    }
}

/// Parses one list item: `all`, `weapons`, `FROM..TO`, `FROM..TO:STEP`, or one value.
fn parse_item(item: &str, field: Option<FighterField>, game: &Game) -> Result<Vec<i64>, Mistake> {
    let one = |text: &str| match field {
        None => game.names().find_champion(text).map(|index| index as i64),
        Some(field) => field.parse(text, game),
    };
    let or_none =
        |codes: RangeInclusive<u8>| std::iter::once(0).chain(codes.filter(|code| *code != 0).map(i64::from)).collect();
    let (range, step) = match (fold(item).as_str(), field) {
        ("all" | "legal", None) => (0..=CHAMPIONS as i64 - 1, 1),
        ("all" | "legal", Some(FighterField::Champion(field))) => match &field.kind {
            ColumnKind::Object(codes) => return Ok(or_none(codes.clone())),
            _ => (0..=*field.range(game.edition()).end(), 1),
        },
        ("all" | "legal", Some(FighterField::MonsterLevel)) => (0..=MONSTER_LEVEL_MASK.into(), 1),
        ("weapons", Some(FighterField::Champion(field))) if field.kind == ColumnKind::Object(objects::ALL) => {
            return Ok(or_none(objects::WEAPONS));
        }
        _ => {
            let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
            let dashed = || ends.split_once('-').filter(|(from, to)| number(from).and(number(to)).is_some());
            let Some((from, to)) = ends.split_once("..").or_else(dashed) else { return Ok(vec![one(item)?]) };
            let first = one(from)?;
            let to = to.trim_start_matches('=');
            let last = one(to)?;
            let step = number_in(step, 1..=MAX_VALUES, "the step")?;
            match field {
                Some(FighterField::Champion(Column { kind: ColumnKind::Signed, .. })) => {
                    (signed_range(from, to)?, step)
                }
                // A range between two powers of one named spell steps by 8, since the low three bits are the spell.
                Some(FighterField::Champion(Column { kind: ColumnKind::WornSpell, .. }))
                    if number(from).is_none() && first % 8 == last % 8 =>
                {
                    (first..=last, 8 * step)
                }
                _ => (first..=last, step),
            }
        }
    };
    if range.is_empty() {
        return Err(Mistake::of(
            Code::OutOfRange,
            format!("the range {} runs backwards", quote(item)),
            "put the smaller end first",
        ));
    }
    if (range.end() - range.start()) / step >= MAX_VALUES {
        return Err(too_many());
    }
    let stored = |value: i64| if value < 0 { value & 0xFF } else { value };
    Ok(range.step_by(step as usize).map(stored).collect())
}

/// The range for a signed field. The ends are compared as written, so `2..-2` runs backwards.
///
/// A byte from `0x80` up is read as negative only where the range needs that: `0xFF..1`, `-5..0xFE`.
fn signed_range(from: &str, to: &str) -> Result<RangeInclusive<i64>, Mistake> {
    let [first, last] = [from, to].map(|end| number(end).expect("a signed field takes only numbers"));
    let signed = |end: i64| i64::from(end as i8);
    let is_hexadecimal = |end: &str| end.contains(['x', 'X', '$']);
    if first < 0 && last != signed(last) && !is_hexadecimal(to) {
        let cause = format!("the field is a signed byte, in which {last} is {}", signed(last));
        return Err(Mistake::of(Code::OutOfRange, cause, "end the range at 127 or less"));
    }
    let starts_as_stored = is_hexadecimal(from) && first > last && last == signed(last);
    Ok(if starts_as_stored || first < 0 { signed(first)..=signed(last) } else { first..=last })
}

fn too_many() -> Mistake {
    Mistake::of(
        Code::PastLimit,
        message!["one ", Term::Vary, format!(" takes at most {MAX_VALUES} values")],
        "give a shorter range, or a step",
    )
}
