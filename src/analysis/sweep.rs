//! A grid of bouts, walked in a fixed order.

use std::ops::Range;
use std::sync::Arc;

use super::Axis;
use super::outfits::Outfits;
use super::side::Side;
use crate::classic::{Rules, Stance};
use crate::diagnostic::{Code, Term, message};
use crate::game::{Column, Fighter, FighterField, Game, NamedChampion};
use crate::law::{Bout, RangedAttack};
use crate::text::Mistake;

/// The maximum number of points in a sweep.
pub const MAX_SWEEP_POINTS: u64 = 10_000_000_000;

/// Every combination of some fields' values. The last axis changes fastest.
///
/// ```
/// use wych::{analysis::Sweep, game::Game};
///
/// let mut sweep = Sweep::new(&Game::demo(), "monster", "orla")?;
/// sweep.vary("attacker.level=1..10")?;
/// sweep.vary("defender.shield=all")?;
/// assert_eq!(sweep.points(), 10 * 8);
/// # Ok::<(), wych::text::Mistake>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    pub(super) game: Game,
    pub(super) sides: [Side; 2],
    pub(super) axes: Vec<Axis>,
    pub(crate) outfits: Outfits,
    /// A ranged attack (a shot or a spell) that replaces the melee blow.
    pub(crate) ranged: Option<Arc<RangedAttack>>,
}

/// One point of a sweep.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Point<'a> {
    /// The point's index along each axis.
    pub position: &'a [usize],
    /// The bout at this point.
    pub bout: Bout<'a>,
}

/// A title that names the attacker, the defender and the ranged attack, if there is one.
pub(crate) fn title(attacker: &str, ranged: Option<&RangedAttack>, defender: &str) -> String {
    match ranged {
        Some(ranged) => format!("{attacker}'s {} against {defender}", ranged.name()),
        None => format!("{attacker} against {defender}"),
    }
}

/// The error for `+=` or `-=` on a field whose base value depends on a field that an axis varies.
pub(crate) fn relative_to_varied_error(field: &str) -> Mistake {
    let cause = format!("`+=` or `-=` on {field} is ambiguous: its base value changes at each point of the sweep");
    Mistake::of(Code::Conflict, cause, "give that field a number, or vary it instead")
}

impl Sweep {
    /// A sweep of one point, between two fighter strings.
    pub fn new(game: &Game, attacker: &str, defender: &str) -> Result<Self, Mistake> {
        let sweep = Self::open(game, [attacker, defender], None)?;
        sweep.require_fighters()?;
        Ok(sweep)
    }

    /// Creates a sweep of one point, in which a tower's monster may lack its slot until an axis supplies it.
    /// `prepared` takes the place of the fields that the attacker is written with.
    pub(crate) fn open(
        game: &Game,
        [attacker, defender]: [&str; 2],
        prepared: Option<NamedChampion>,
    ) -> Result<Self, Mistake> {
        let sides = [Side::new(game, attacker, prepared)?, Side::new(game, defender, None)?];
        Ok(Self { game: game.clone(), sides, axes: Vec::new(), outfits: Outfits::default(), ranged: None })
    }

    pub(crate) fn require_fighters(&self) -> Result<(), Mistake> {
        let mut fixed = self
            .sides
            .iter()
            .enumerate()
            .filter(|(number, side)| self.choice(*number).is_none() && side.prepared.is_none());
        fixed.try_for_each(|(_, side)| self.game.fighter(&side.text).map(drop))
    }

    /// The axis that varies who is on this side.
    pub(super) fn choice(&self, side: usize) -> Option<&Axis> {
        self.axes.iter().find(|axis| axis.side == side && axis.field.is_none())
    }

    /// Adds an axis, written as `attacker.level=1..20`, `defender.body=all`, `defender=all` or `attacker=serp`.
    pub fn vary(&mut self, text: &str) -> Result<(), Mistake> {
        let axis = Axis::parse(text, &self.game, &self.sides)?;
        if self.axes.iter().any(|other| (other.side, other.field) == (axis.side, axis.field)) {
            return Err(Mistake::of(
                Code::Duplicate,
                format!("`{}` is varied twice", axis.name()),
                message!["list all its values in one ", Term::Vary],
            ));
        }
        if let Some(field) = axis.field.filter(|field| self.sides[axis.side].adds_to(field.name())) {
            let cause = format!("the values of `{}` would override its `+=` or `-=`", field.name());
            return Err(Mistake::of(Code::Conflict, cause, "remove the `+=` or `-=`, and list the final values"));
        }
        if axis.field == Some(FighterField::MonsterLevel) && self.sides[axis.side].adds_to("hp") {
            return Err(relative_to_varied_error("a monster's `hp`"));
        }
        if self.points() * axis.values.len() as u64 > MAX_SWEEP_POINTS {
            return Err(Mistake::of(
                Code::PastLimit,
                format!("the sweep has more than the maximum of {MAX_SWEEP_POINTS} points"),
                "vary less",
            ));
        }
        self.axes.push(axis);
        Ok(())
    }

    pub(crate) fn varies_the_attacker(&self) -> bool {
        self.axes.iter().any(|axis| axis.side == 0)
    }

    /// The attacker's fields that are given, or that vary.
    pub(crate) fn attackers_fields(&self) -> Vec<&'static Column> {
        let varied = self.axes.iter().filter(|axis| axis.side == 0).filter_map(|axis| match axis.field? {
            FighterField::Champion(field) => Some(field),
            FighterField::MonsterLevel | FighterField::MonsterHp => None,
        });
        self.game.fields_named_in(&self.sides[0].text).into_iter().chain(varied).collect()
    }

    /// A title that names the attacker and the defender, leaving out whatever varies.
    pub fn title(&self) -> String {
        let [attacker, defender] = [0, 1].map(|side| {
            let varies = |field| self.axes.iter().any(|axis| axis.side == side && axis.field == field);
            match &self.sides[side].fighter {
                Fighter::Monster { .. } if varies(None) => "each monster".to_owned(),
                _ if varies(None) => "each champion".to_owned(),
                _ if varies(Some(FighterField::MonsterLevel)) => "a monster".to_owned(),
                fighter => self.game.fighter_name(fighter),
            }
        });
        title(&attacker, self.ranged.as_deref(), &defender)
    }

    /// The sweep's axes, in the order given.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// The number of points in the sweep.
    pub fn points(&self) -> u64 {
        self.axes.iter().map(|axis| axis.values.len() as u64).product()
    }

    /// Visits a range of points, in order. Ranges are independent, so threads can split a sweep between them.
    pub fn walk(&self, rules: &Rules, stance: Stance, points: Range<u64>, mut visit: impl FnMut(Point<'_>)) {
        let mut position = self.position(points.start);
        for _ in points.start..points.end.min(self.points()) {
            let fighters @ [attacker, defender] = &self.fighters_at(&position);
            if !self.outfits.has_gaps || self.outfits.allow(&self.game, fighters) {
                let bout = Bout::new(rules, attacker, defender, stance).with_ranged_attack(self.ranged.as_deref());
                visit(Point { position: &position, bout });
            }
            for (index, axis) in position.iter_mut().zip(&self.axes).rev() {
                *index += 1;
                if *index < axis.values.len() {
                    break;
                }
                *index = 0;
            }
        }
    }

    /// A point's index along each axis.
    pub(super) fn position(&self, mut point: u64) -> Vec<usize> {
        let mut position = vec![0; self.axes.len()];
        for (index, axis) in position.iter_mut().zip(&self.axes).rev() {
            *index = (point % axis.values.len() as u64) as usize;
            point /= axis.values.len() as u64;
        }
        position
    }

    pub(super) fn fighters_at(&self, position: &[usize]) -> [Fighter; 2] {
        let mut fighters = [self.sides[0].fighter, self.sides[1].fighter];
        let chosen = || self.axes.iter().zip(position);
        // A change of fighter replaces the whole record, so it goes first.
        for (axis, index) in chosen().filter(|(axis, _)| axis.field.is_none()) {
            fighters[axis.side] = axis.fighters[*index];
        }
        for (axis, index) in chosen() {
            if let Some(field) = axis.field {
                field.set(&mut fighters[axis.side], axis.values[*index]);
            }
        }
        fighters
    }
}
