//! The laws over a grid of fighters.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;

use super::answer::{Step, Warnings};
use super::laws::{Chosen, Wanted};
use super::own::own_cannot_serve;
use super::throwing::{Asked, note_what_is_left_out, require_damage};
use super::{Answer, Format, GameCopy, MappingRequest, OutputFile, Result};
use crate::analysis::{Axis, Cache, Curves, Distribution, MAX_PLOTTED, Point, Summary, Surface, Sweep};
use crate::classic::{Rules, Stance};
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::game::Fighter;
use crate::law::{CLASSIC, DiceKind, Law, Mapping, Means, Throw};
use crate::report::laws::{formulas, most_of_interest, of_a_throw};
use crate::report::rows::RowText;
use crate::report::{RowFormat, plot_curves, plot_surface};
use crate::text::{Mistake, printable};

/// For each worker. With half as many, one champion's match-ups no longer fit, and a sweep takes four times as long.
const CACHE_ENTRIES: usize = 1 << 15;
/// The points of a moment's work: under the native laws, and on a copy's code or for a spell.
const POINTS_AT_A_TIME: u64 = 4096;
const POINTS_AT_A_TIME_ON_CODE: u64 = 64;

/// Which grid to sweep.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The fighter who strikes.
    pub attacker: String,
    /// The fighter who is struck.
    pub defender: String,
    /// The axes, such as `attacker.level=1..20`. The last changes fastest.
    pub vary: Vec<String>,
    /// Whether to leave out the outfits that the game does not allow.
    pub legal: bool,
    /// The laws' names. None, or `all`, means every law that the game has, the user's, and `own` in a mod.
    pub laws: Vec<String>,
    /// How the game's numbers are fed to them.
    pub mapping: MappingRequest,
    /// The flags of the blow.
    pub stance: Stance,
    /// Whether the attacker shoots its bow in place of the blow.
    pub shoot: bool,
    /// The name of a spell that it casts in place of the blow.
    pub cast: Option<String>,
    /// How often it has cast that before. By default, as a save says, or never.
    pub practice: Option<u8>,
    /// Also draw it, as the answer's one file: one axis as curves, and two as a heat map.
    pub plot: bool,
}

/// A sweep whose rows are worked out as they are asked for. It is cheap to clone and to share.
///
/// Its points are numbered from 0, and each has one row for each law, unless its outfits are left out. Any [`Writer`]
/// or [`Reader`] can take any stretch of them, so each thread may have its own.
#[derive(Clone, Debug)]
pub struct Rows(Arc<Grid>);

#[derive(Debug)]
struct Grid {
    sweep: Sweep,
    laws: Vec<Law>,
    rules: Rules,
    stance: Stance,
    mapping: Mapping,
    is_own_named: bool,
    /// The position of the first point so far at which the copy's code faulted, and the fault.
    first_fault: Mutex<Option<(Vec<usize>, String)>>,
}

/// One point under one law.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The point's index along each of the [`axes`](Rows::axes).
    pub position: &'a [usize],
    /// The law.
    pub law: &'a Law,
    /// The armour that it gives the defender.
    pub armour: u32,
    /// One blow's damage.
    pub summary: &'a Summary,
}

impl GameCopy {
    /// Prepares a sweep. The answer's text states the copy's hash and any formulas, for which the rows have no column.
    pub fn sweep(&self, request: &Request) -> Result<Answer<Rows>> {
        Answer::gather(|warnings| {
            self.warn_of_other_rules(warnings);
            let rules = self.rules()?;
            let stance = request.stance;
            self.check_stance(stance)?;
            let mut sweep = Sweep::open(&self.game, [&request.attacker, &request.defender]).about(self.name())?;
            for axis in &request.vary {
                sweep.vary(axis).about(message![Term::Vary, " ", printable(axis)])?;
            }
            sweep.require_fighters().about(self.name())?;
            sweep.keep_to_outfits(request.legal).about(Term::Legal)?;
            sweep.throw = self.throw_of_a_sweep(&sweep, request, &rules, warnings)?.map(Arc::new);
            let wanted = Wanted::new(&request.laws, &request.mapping);
            let mut chosen =
                self.choose_laws(&wanted, warnings, |fitting| fitting.add_sweep(&sweep, &rules, stance))?;
            chosen.drop_own_if(|own| early_fault(own, &sweep, &rules, stance).map(Into::into), warnings)?;
            let Chosen { laws, mapping, used, is_own_named } = chosen;
            if !is_own_named && laws.iter().any(Law::runs_code) && sweep.points() > POINTS_AT_A_TIME {
                let cause = "the law own runs this copy's code at each point, which is slow";
                let help = message!["to go without it, name the others with ", Term::Laws];
                warnings.push(Diagnostic::note(Code::ChangedCode, cause).with_help(help));
            }
            // The rows have a column for the scale, but none for how it was found.
            warnings.extend(used.fit.map(|fit| Diagnostic::note(Code::FittedScale, fit.to_string())));

            let of_a_throw = Vec::from_iter(sweep.throw.as_deref().map(of_a_throw));
            let text = [formulas(&laws), of_a_throw, vec![self.provenance()]].concat().join("\n");
            let grid = Grid { sweep, laws, rules, stance, mapping, is_own_named, first_fault: Mutex::default() };
            let svg = if request.plot { Some(grid.plot().about(Term::Plot)?) } else { None };
            let answer = Answer::new(Rows(Arc::new(grid)), text);
            Ok(answer.with_files(svg.map(|svg| OutputFile::new("plot.svg", Format::Svg, svg))))
        })
    }

    /// The request's shot or spell; `None` for a blow. Only the first points are looked at, so that this stays quick.
    fn throw_of_a_sweep(
        &self,
        sweep: &Sweep,
        request: &Request,
        rules: &Rules,
        warnings: &mut Warnings,
    ) -> Step<Option<Throw>> {
        let mut first_fighters = Vec::new();
        sweep.walk(rules, request.stance, 0..POINTS_AT_A_TIME, |point| {
            first_fighters.push([*point.bout.attacker, *point.bout.defender])
        });
        let asked = Asked {
            shoot: request.shoot,
            cast: request.cast.as_deref(),
            practice: request.practice,
            stance: request.stance,
        };
        let Some(throw) = self.throw(asked, sweep.attackers_fields(), warnings)? else {
            let archers =
                first_fighters.iter().find(|fighters| fighters.iter().any(|fighter| self.bow_note(fighter).is_some()));
            self.note_bows(archers.into_iter().flatten(), warnings);
            return Ok(None);
        };
        require_damage(&throw, &request.mapping)?;
        let attackers = Vec::from_iter(first_fighters.iter().map(|[attacker, _]| *attacker));
        self.require_a_thrower(sweep, &throw, &attackers, warnings)?;
        note_what_is_left_out(&throw, warnings);
        if let Some(attacker) = attackers.first().filter(|_| !sweep.varies_the_attacker()) {
            self.note_the_caster(&throw, attacker, warnings);
        }
        Ok(Some(throw))
    }

    /// At a point where the attacker has no such attack, nothing flies. That must not be so at every point.
    fn require_a_thrower(
        &self,
        sweep: &Sweep,
        throw: &Throw,
        attackers: &[Fighter],
        warnings: &mut Warnings,
    ) -> Step<()> {
        let mut refusals = attackers.iter().filter_map(|attacker| self.require_thrower(throw, attacker).err());
        let Some(refusal) = refusals.next() else { return Ok(()) };
        let are_all_refused = 1 + refusals.count() == attackers.len();
        let has_more_attackers = sweep.points() > POINTS_AT_A_TIME && sweep.varies_the_attacker();
        if refusal.code == Code::NotEstablished || (are_all_refused && !has_more_attackers) {
            return Err(refusal);
        }
        warnings.push(Diagnostic::note(Code::Partial, message!["some points have no damage, since ", refusal.cause]));
        Ok(())
    }
}

/// A fault among the first points, which are all that a curve has.
fn early_fault(own: &Law, sweep: &Sweep, rules: &Rules, stance: Stance) -> Option<String> {
    let mut fault = None;
    sweep.walk(rules, stance, 0..MAX_PLOTTED as u64, |point| fault = fault.take().or_else(|| own.fault(&point.bout)));
    fault
}

impl Grid {
    /// Whether a law has a row for a point. It has none where the copy's code faults.
    #[inline]
    fn has_row(&self, law: &Law, point: &Point<'_>) -> bool {
        let Some(fault) = law.fault(&point.bout) else { return true };
        let mut first = self.first_fault.lock().unwrap_or_else(PoisonError::into_inner);
        if first.as_ref().is_none_or(|(position, _)| point.position < &position[..]) {
            *first = Some((point.position.to_vec(), fault));
        }
        false
    }

    fn plot(&self) -> std::result::Result<String, Mistake> {
        let Self { sweep, laws, rules, stance, mapping, .. } = self;
        if sweep.axes().len() == 1 {
            let curves = Curves::of_sweep(sweep, laws, rules, *stance, mapping)?;
            return Ok(plot_curves(&curves, &sweep.title(), mapping));
        }
        let pair = match (&laws[..], most_of_interest(laws)) {
            ([first, second], _) => [first, second],
            (_, Some(other)) if laws.contains(&CLASSIC) => [&CLASSIC, other],
            _ => {
                let cause = "a heat map shows the difference between two laws";
                return Err(Mistake::of(Code::Conflict, cause, message!["name two with ", Term::Laws]));
            }
        };
        let surface = Surface::of_sweep(sweep, pair, rules, *stance, mapping)?;
        Ok(plot_surface(&surface, &sweep.title(), mapping))
    }

    /// One for each law.
    fn caches<T>(&self) -> Vec<Cache<'static, T>> {
        let capacity = CACHE_ENTRIES / self.laws.len();
        self.laws.iter().map(|law| Cache::with_mapping(law, Cow::Owned(self.mapping.clone()), capacity)).collect()
    }
}

impl Rows {
    /// How many points there are.
    pub fn points(&self) -> u64 {
        self.0.sweep.points()
    }

    /// How many points take about a moment, for a front end that shows progress.
    pub fn points_at_a_time(&self) -> u64 {
        let is_slow = self.0.laws.iter().any(Law::runs_code)
            || self.0.sweep.throw.as_ref().is_some_and(|throw| throw.means != Means::Bow);
        if is_slow { POINTS_AT_A_TIME_ON_CODE } else { POINTS_AT_A_TIME }
    }

    /// Says whether the rows so far are whole. `own` has none where the copy's code faults, which is an error if that
    /// law was named, and otherwise gives a warning.
    pub fn check(&self) -> Result<Option<Diagnostic>> {
        let first = self.0.first_fault.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let Some((position, fault)) = first else { return Ok(None) };
        let values =
            self.axes().iter().zip(position).map(|(axis, index)| format!("{}={}", axis.name(), axis.labels()[index]));
        let why = format!("at {}, {fault}", values.collect::<Vec<_>>().join(", "));
        if self.0.is_own_named {
            return Err(own_cannot_serve(why).into());
        }
        Ok(Some(Diagnostic::warning(
            Code::Partial,
            format!("the law own has no rows where the code faults; first {why}"),
        )))
    }

    /// What varies.
    pub fn axes(&self) -> &[Axis] {
        self.0.sweep.axes()
    }

    /// A worker that gives rows as values.
    pub fn reader(&self) -> Reader {
        Reader { grid: Arc::clone(&self.0), caches: self.0.caches() }
    }

    /// A worker that gives rows as text.
    pub fn writer(&self, format: RowFormat) -> Writer {
        let pieces = RowText::new(self.axes(), format);
        Writer { grid: Arc::clone(&self.0), pieces, caches: self.0.caches(), text: String::new() }
    }

    /// Every row at once, for a sweep that is small enough to hold.
    pub fn to_text(&self, format: RowFormat) -> String {
        self.writer(format).write(0..self.points()).to_owned()
    }
}

/// Gives a sweep's rows as values. It keeps what it has worked out, in bounded memory.
#[derive(Debug)]
pub struct Reader {
    grid: Arc<Grid>,
    caches: Vec<Cache<'static, (u32, Summary)>>,
}

impl Reader {
    /// Visits the rows of these points, in order. Points past the last are left out.
    pub fn read(&mut self, points: Range<u64>, mut visit: impl FnMut(Row<'_>)) {
        let Grid { sweep, laws, rules, stance, .. } = &*self.grid;
        sweep.walk(rules, *stance, points, |point| {
            for (cache, law) in self.caches.iter_mut().zip(laws).filter(|(_, law)| self.grid.has_row(law, &point)) {
                let (armour, summary) = cache.get(&point.bout, |armour, distribution| (armour, distribution.summary()));
                visit(Row { position: point.position, law, armour: *armour, summary });
            }
        });
    }
}

/// Gives a sweep's rows as text. It keeps what it has worked out, in bounded memory.
#[derive(Debug)]
pub struct Writer {
    grid: Arc<Grid>,
    pieces: RowText,
    caches: Vec<Cache<'static, String>>,
    text: String,
}

impl Writer {
    /// The part of the whole text that these points make. The first point brings the heading, and the last the end.
    /// Points past the last are left out.
    pub fn write(&mut self, points: Range<u64>) -> &str {
        let Self { grid, pieces, caches, text } = self;
        let Grid { sweep, laws, rules, stance, mapping, .. } = &**grid;
        let is_magic = sweep.throw.as_ref().is_some_and(|throw| throw.is_magic());
        text.clear();
        let mut is_first = points.contains(&sweep.first_point());
        if points.contains(&0) {
            text.push_str(pieces.opening());
        }
        sweep.walk(rules, *stance, points.clone(), |point| {
            for (cache, law) in caches.iter_mut().zip(laws).filter(|(_, law)| grid.has_row(law, &point)) {
                let dice = if is_magic { DiceKind::Lfsr } else { law.dice(mapping) };
                let figures =
                    |armour, damage: Distribution| pieces.figures(law, mapping, dice, armour, &damage.summary());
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
