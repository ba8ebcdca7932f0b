//! A sweep's rows, worked out a stretch at a time.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::columns::{self, Column, Packed, Stretch};
use crate::analysis::{Axis, Cache, Curves, Distribution, Point, Surface, Sweep};
use crate::api::Result;
use crate::classic::{Rules, Stance};
use crate::diagnostic::{Code, Diagnostic, Term, message};
use crate::law::{CLASSIC, DiceKind, Law, Mapping, RangedKind};
use crate::law_choice::own_unusable_error;
use crate::report::laws::heat_map_law;
use crate::report::rows::{self, Figures, RowText};
use crate::report::{RowFormat, plot_curves, plot_surface};
use crate::text::Mistake;

/// Cache entries per worker. With half as many, one champion's match-ups do not fit, and a sweep is four times slower.
const CACHE_ENTRIES: usize = 1 << 15;
/// Points per progress update under the native laws. The next constant is for a copy's code or a spell.
pub(super) const POINTS_AT_A_TIME: u64 = 4096;
const POINTS_AT_A_TIME_ON_CODE: u64 = 64;

/// A sweep whose rows are worked out as they are asked for. It is cheap to clone and to share.
///
/// Points are numbered from 0. Each has one row for each law, unless it is skipped for an illegal outfit. Any
/// [`Writer`] or [`Reader`] can take any range of points, so each thread may have its own.
#[derive(Clone, Debug)]
pub struct Rows(pub(super) Arc<Grid>);

#[derive(Debug)]
pub(super) struct Grid {
    pub sweep: Sweep,
    pub laws: Vec<Law>,
    pub rules: Rules,
    pub stance: Stance,
    pub mapping: Mapping,
    pub is_own_named: bool,
    /// The position of the first point so far at which the copy's code faulted, and the fault.
    pub first_fault: Mutex<Option<(Vec<usize>, String)>>,
}

impl Grid {
    /// Whether a law has a row for a point. There is no row where the copy's code faults.
    #[inline]
    fn has_row(&self, law: &Law, point: &Point<'_>) -> bool {
        let Some(fault) = law.fault(&point.bout) else { return true };
        let mut first = self.first_fault.lock().unwrap_or_else(PoisonError::into_inner);
        if first.as_ref().is_none_or(|(position, _)| point.position < &position[..]) {
            *first = Some((point.position.to_vec(), fault));
        }
        false
    }

    pub fn plot(&self) -> std::result::Result<String, Mistake> {
        let Self { sweep, laws, rules, stance, mapping, .. } = self;
        if sweep.axes().len() == 1 {
            let curves = Curves::of_sweep(sweep, laws, rules, *stance, mapping)?;
            return Ok(plot_curves(&curves, &sweep.title(), mapping));
        }
        let pair = match (&laws[..], heat_map_law(laws)) {
            ([first, second], _) => [first, second],
            (_, Some(other)) if laws.contains(&CLASSIC) => [&CLASSIC, other],
            _ => {
                let cause = "cannot draw a heat map of these laws: it shows the difference between exactly two";
                return Err(Mistake::of(Code::Conflict, cause, message!["name two with ", Term::Laws]));
            }
        };
        let surface = Surface::of_sweep(sweep, pair, rules, *stance, mapping)?;
        Ok(plot_surface(&surface, &sweep.title(), mapping))
    }

    fn figures(&self, law: &Law, armour: u32, damage: &Distribution) -> Figures {
        let is_magic = self.sweep.ranged.as_ref().is_some_and(|ranged| ranged.is_magic());
        let dice = if is_magic { DiceKind::Lfsr } else { law.dice(&self.mapping) };
        rows::figures(law, &self.mapping, dice, armour, &damage.summary())
    }

    /// A new cache for each law.
    fn caches<T>(&self) -> Vec<Cache<T>> {
        let capacity = CACHE_ENTRIES / self.laws.len();
        self.laws.iter().map(|law| Cache::new(law, &self.mapping, capacity)).collect()
    }
}

impl Rows {
    /// How many points there are.
    pub fn points(&self) -> u64 {
        self.0.sweep.points()
    }

    /// How many points to compute between updates, for a front end that shows progress.
    pub fn points_at_a_time(&self) -> u64 {
        let is_slow = self.0.laws.iter().any(Law::runs_code)
            || self.0.sweep.ranged.as_ref().is_some_and(|ranged| ranged.kind != RangedKind::Bow);
        if is_slow { POINTS_AT_A_TIME_ON_CODE } else { POINTS_AT_A_TIME }
    }

    /// Checks that no row so far is missing. `own` has no row where the copy's code faults. That is an error if the
    /// request named `own`, and otherwise a warning.
    pub fn check(&self) -> Result<Option<Diagnostic>> {
        let first = self.0.first_fault.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let Some((position, fault)) = first else { return Ok(None) };
        let values =
            self.axes().iter().zip(position).map(|(axis, index)| format!("{}={}", axis.name(), axis.labels()[index]));
        let why = format!("at {}, {fault}", values.collect::<Vec<_>>().join(", "));
        if self.0.is_own_named {
            return Err(own_unusable_error(why).into());
        }
        Ok(Some(Diagnostic::warning(
            Code::Partial,
            format!("rows for the law `own` are left out wherever the copy's code faults; the first fault is {why}"),
        )))
    }

    /// The sweep's axes.
    fn axes(&self) -> &[Axis] {
        self.0.sweep.axes()
    }

    /// How many laws there are, and so how many rows a point has at most.
    pub fn law_count(&self) -> usize {
        self.0.laws.len()
    }

    /// The sweep's columns, with no rows yet.
    pub fn columns(&self) -> Vec<Column> {
        columns::empty(self.axes(), &self.0.laws)
    }

    /// A worker that produces rows for the typed columns.
    pub fn reader(&self) -> Reader {
        Reader { grid: Arc::clone(&self.0), caches: self.0.caches(), stretch: Stretch::new(self.axes()) }
    }

    /// A worker that produces rows as text.
    pub fn writer(&self, format: RowFormat) -> Writer {
        let pieces = RowText::new(self.axes(), format);
        Writer { grid: Arc::clone(&self.0), pieces, caches: self.0.caches(), text: String::new() }
    }

    /// Every row at once, for a sweep that is small enough to hold.
    pub fn to_text(&self, format: RowFormat) -> String {
        self.writer(format).write(0..self.points()).to_owned()
    }
}

/// Produces a sweep's rows for its [columns](Rows::columns). Results are cached, in bounded memory.
#[derive(Debug)]
pub struct Reader {
    grid: Arc<Grid>,
    caches: Vec<Cache<Packed>>,
    stretch: Stretch,
}

impl Reader {
    /// The rows of these points, in order. Points past the last are left out.
    pub fn read(&mut self, points: Range<u64>) -> &Stretch {
        let Self { grid, caches, stretch } = self;
        let Grid { sweep, laws, rules, stance, .. } = &**grid;
        stretch.clear();
        sweep.walk(rules, *stance, points, |point| {
            for (cache, law) in caches.iter_mut().zip(laws).filter(|(_, law)| grid.has_row(law, &point)) {
                let figures = |armour, damage: Distribution| Packed::new(grid.figures(law, armour, &damage), laws);
                stretch.push(point.position, cache.get(&point.bout, figures));
            }
        });
        stretch
    }
}

/// Produces a sweep's rows as text. Results are cached, in bounded memory.
#[derive(Debug)]
pub struct Writer {
    grid: Arc<Grid>,
    pieces: RowText,
    caches: Vec<Cache<String>>,
    text: String,
}

impl Writer {
    /// The text for these points. The sweep's first point adds the header, and its last point adds the closing text.
    /// Points past the last are left out.
    pub fn write(&mut self, points: Range<u64>) -> &str {
        let Self { grid, pieces, caches, text } = self;
        let Grid { sweep, laws, rules, stance, .. } = &**grid;
        text.clear();
        let mut is_first = points.contains(&sweep.outfits.first_point);
        if points.contains(&0) {
            text.push_str(pieces.opening());
        }
        sweep.walk(rules, *stance, points.clone(), |point| {
            for (cache, law) in caches.iter_mut().zip(laws).filter(|(_, law)| grid.has_row(law, &point)) {
                let figures = |armour, damage: Distribution| pieces.figures(grid.figures(law, armour, &damage));
                pieces.push_row(text, is_first, point.position, cache.get(&point.bout, figures));
                is_first = false;
            }
        });
        if points.contains(&(sweep.points() - 1)) {
            text.push_str(pieces.closing());
        }
        text
    }
}
