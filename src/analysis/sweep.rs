//! A grid of bouts, walked in a fixed order.

use std::ops::Range;

use super::Axis;
use crate::classic::{Rules, Stance};
use crate::diagnostic::{Code, Term, message};
use crate::game::{Fighter, FighterField, Game};
use crate::law::Bout;
use crate::text::Mistake;

/// The most points that one sweep has.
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
    game: Game,
    fighters: [Fighter; 2],
    /// For each side, every champion with that side's written fields applied.
    champions: [Vec<Fighter>; 2],
    axes: Vec<Axis>,
}

/// One point of a sweep.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Point<'a> {
    /// Its index along each axis.
    pub position: &'a [usize],
    /// The fighters there.
    pub bout: Bout<'a>,
}

impl Sweep {
    /// A sweep of one point, between two `FIGHTER`s.
    pub fn new(game: &Game, attacker: &str, defender: &str) -> Result<Self, Mistake> {
        let fighters = [game.fighter(attacker)?, game.fighter(defender)?];
        let champions = [attacker, defender].map(|text| {
            let fields = text.split_once(':').map_or("", |(_, fields)| fields);
            (0..game.champions().len()).filter_map(|index| game.fighter(&format!("{index}:{fields}")).ok()).collect()
        });
        Ok(Self { game: game.clone(), fighters, champions, axes: Vec::new() })
    }

    /// Adds an axis, written as `attacker.level=1..20`, `defender.body=all` or `defender=all`.
    pub fn vary(&mut self, text: &str) -> Result<(), Mistake> {
        let axis = Axis::parse(text, &self.game, &self.fighters)?;
        if self.axes.iter().any(|other| other.name() == axis.name()) {
            return Err(Mistake::of(
                Code::Duplicate,
                format!("`{}` is varied twice", axis.name()),
                message!["list all its values in one ", Term::Vary],
            ));
        }
        if self.points() * axis.values.len() as u64 > MAX_SWEEP_POINTS {
            return Err(Mistake::of(
                Code::PastLimit,
                format!("the sweep is past the limit of {MAX_SWEEP_POINTS} points"),
                "vary less",
            ));
        }
        self.axes.push(axis);
        Ok(())
    }

    /// Who strikes whom, leaving out what varies.
    pub fn title(&self) -> String {
        let [attacker, defender] = [0, 1].map(|side| {
            let varies = |field| self.axes.iter().any(|axis| axis.side == side && axis.field == field);
            match &self.fighters[side] {
                _ if varies(None) => "each champion".to_owned(),
                _ if varies(Some(FighterField::MonsterLevel)) => "a monster".to_owned(),
                fighter => self.game.fighter_name(fighter),
            }
        });
        format!("{attacker} against {defender}")
    }

    /// Its axes, in the order given.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// How many points it has.
    pub fn points(&self) -> u64 {
        self.axes.iter().map(|axis| axis.values.len() as u64).product()
    }

    /// Visits the points with these numbers, in order. Any thread may walk any stretch.
    pub fn walk(&self, rules: &Rules, stance: Stance, points: Range<u64>, mut visit: impl FnMut(Point<'_>)) {
        let mut position = vec![0; self.axes.len()];
        let mut rest = points.start;
        for (index, axis) in position.iter_mut().zip(&self.axes).rev() {
            *index = (rest % axis.values.len() as u64) as usize;
            rest /= axis.values.len() as u64;
        }
        for _ in points.start..points.end.min(self.points()) {
            let [attacker, defender] = &self.fighters_at(&position);
            visit(Point { position: &position, bout: Bout::new(rules, attacker, defender, stance) });
            for (index, axis) in position.iter_mut().zip(&self.axes).rev() {
                *index += 1;
                if *index < axis.values.len() {
                    break;
                }
                *index = 0;
            }
        }
    }

    fn fighters_at(&self, position: &[usize]) -> [Fighter; 2] {
        let mut fighters = self.fighters;
        let chosen = || self.axes.iter().zip(position).map(|(axis, index)| (axis, axis.values[*index]));
        // A change of champion replaces the whole record, so it goes first.
        for (axis, champion) in chosen().filter(|(axis, _)| axis.field.is_none()) {
            fighters[axis.side] = self.champions[axis.side][champion as usize];
        }
        for (axis, value) in chosen() {
            if let Some(field) = axis.field {
                field.set(&mut fighters[axis.side], value);
            }
        }
        fighters
    }
}
