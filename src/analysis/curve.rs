//! Mean damage along one axis or over two, and the places where laws cross.

use rustc_hash::FxHashSet;

use super::enumerate::{self, MAX_WORK, WORK_OF_RUNNING_CODE};
use super::{Axis, Cache, Distribution, Fraction, Sweep};
use crate::classic::{Rules, Stance};
use crate::diagnostic::{Code, Term, message};
use crate::law::{Bout, Law, Mapping};
use crate::text::Mistake;

/// The maximum number of values on a plotted axis.
pub const MAX_PLOTTED: usize = 256;
/// A plot against armour ends a few points past the last armour that lets damage through, within these bounds.
const LEAST_ARMOUR_SHOWN: usize = 10;
const MOST_ARMOUR_SHOWN: u8 = 100;
const POINTS_PAST_LAST_WOUND: usize = 3;

/// Each law's mean damage along one axis.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Curves {
    /// The name of the axis.
    pub axis: String,
    /// Each point's label.
    pub labels: Vec<String>,
    /// Each point's value, if the axis has ascending numbers.
    pub values: Option<Vec<i64>>,
    /// Each law, with its mean at each point.
    pub means: Vec<(Law, Vec<f64>)>,
}

/// A point where one law's curve crosses the first law's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossover {
    /// The law that crosses.
    pub law: Law,
    /// The index of the first point past the crossing.
    pub point: usize,
    /// The crossing law's mean damage at that point.
    pub mean: f64,
}

impl Curves {
    /// Plots the bout against armour, from 0 to a little past where every law stops all damage, and at most to 100.
    pub fn against_armour<L: AsRef<Law>>(laws: &[L], bout: &Bout<'_>, mapping: &Mapping) -> Self {
        let exact = means_by_armour(laws, bout, mapping);
        let points = exact.first().map_or(LEAST_ARMOUR_SHOWN + 1, |(_, means)| means.len());
        let values: Vec<i64> = (0..points as i64).collect();
        Self {
            axis: "the defender's armour, in classic points".to_owned(),
            labels: values.iter().map(i64::to_string).collect(),
            values: Some(values),
            means: exact
                .into_iter()
                .map(|(law, means)| (law.as_ref().clone(), means.iter().map(Fraction::to_f64).collect()))
                .collect(),
        }
    }

    /// Computes the curves of a sweep with one axis.
    pub fn of_sweep<L: AsRef<Law>>(
        sweep: &Sweep,
        laws: &[L],
        rules: &Rules,
        stance: Stance,
        mapping: &Mapping,
    ) -> Result<Self, Mistake> {
        let [axis] = plotted(sweep)?;
        let curve = |law: &L| Ok((law.as_ref().clone(), means(sweep, law.as_ref(), rules, stance, mapping)?));
        Ok(Self {
            axis: axis.name().replace('_', " "),
            labels: axis.labels().to_vec(),
            values: axis.ascending_numbers(),
            means: laws.iter().map(curve).collect::<Result<_, Mistake>>()?,
        })
    }

    /// Where each later law first goes from above the first law to below it, or back. Touching is not crossing.
    pub fn crossovers(&self) -> Vec<Crossover> {
        let Some(((_, baseline), others)) = self.means.split_first() else { return Vec::new() };
        let first_crossing = |(law, means): &(Law, Vec<f64>)| {
            let apart = means.iter().zip(baseline).enumerate().filter(|(_, (ours, theirs))| ours != theirs);
            let mut sides = apart.map(|(point, (ours, theirs))| (point, ours > theirs));
            let (_, starts_above) = sides.next()?;
            let (point, _) = sides.find(|(_, is_above)| *is_above != starts_above)?;
            Some(Crossover { law: law.clone(), point, mean: means[point] })
        };
        others.iter().filter_map(first_crossing).collect()
    }
}

/// The exact means behind [`Curves::against_armour`]. A law that runs the copy's code has none.
pub(crate) fn means_by_armour<'a, L: AsRef<Law>>(
    laws: &'a [L],
    bout: &Bout<'_>,
    mapping: &Mapping,
) -> Vec<(&'a L, Vec<Fraction>)> {
    let curve = |law: &Law| -> Vec<Fraction> {
        let mean_at = |armour| {
            let mut bout = *bout;
            bout.armour = Some(armour);
            Distribution::of(law, &bout, mapping).mean()
        };
        (0..=MOST_ARMOUR_SHOWN).map(mean_at).collect()
    };
    let native = laws.iter().filter(|law| !law.as_ref().runs_code());
    let mut curves: Vec<_> = native.map(|law| (law, curve(law.as_ref()))).collect();
    let last_wound = curves.iter().filter_map(|(_, means)| means.iter().rposition(|mean| mean.to_f64() > 0.0)).max();
    let last_shown = (last_wound.unwrap_or(0) + POINTS_PAST_LAST_WOUND).max(LEAST_ARMOUR_SHOWN);
    for (_, means) in &mut curves {
        means.truncate(last_shown + 1);
    }
    curves
}

/// The difference between two laws' mean damage over two axes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surface {
    /// The row axis, then the column axis.
    pub axes: [Axis; 2],
    /// The two laws. Each difference is the second law's mean minus the first's.
    pub laws: [Law; 2],
    /// The differences, row by row.
    pub differences: Vec<f64>,
}

impl Surface {
    /// Computes the surface of a sweep with two axes.
    pub fn of_sweep(
        sweep: &Sweep,
        laws: [&Law; 2],
        rules: &Rules,
        stance: Stance,
        mapping: &Mapping,
    ) -> Result<Self, Mistake> {
        let axes = plotted::<2>(sweep)?.clone();
        let baseline = means(sweep, laws[0], rules, stance, mapping)?;
        let other = means(sweep, laws[1], rules, stance, mapping)?;
        let differences = other.iter().zip(baseline).map(|(other, baseline)| other - baseline).collect();
        Ok(Self { axes, laws: laws.map(Law::clone), differences })
    }
}

fn plotted<const N: usize>(sweep: &Sweep) -> Result<&[Axis; N], Mistake> {
    if sweep.outfits.has_gaps {
        let cause = "cannot plot this sweep: some champions may not wear some of its outfits, which would leave gaps";
        return Err(Mistake::of(
            Code::Conflict,
            cause,
            message!["vary fewer values, or leave out ", Term::Plot, " and plot the CSV"],
        ));
    }
    let axes: Option<&[Axis; N]> = sweep.axes().try_into().ok();
    axes.filter(|axes| axes.iter().all(|axis| axis.values().len() <= MAX_PLOTTED)).ok_or_else(|| {
        let cause = format!("cannot plot this: the limit is one or two varied fields, of {MAX_PLOTTED} values each");
        Mistake::of(
            Code::PastLimit,
            cause,
            message!["vary fewer values, or leave out ", Term::Plot, " and plot the CSV"],
        )
    })
}

fn means(sweep: &Sweep, law: &Law, rules: &Rules, stance: Stance, mapping: &Mapping) -> Result<Vec<f64>, Mistake> {
    let (blows, work) = distinct_blows_and_cost(sweep, law, rules, stance, mapping);
    if work > MAX_WORK {
        let how = if law.runs_code() { "on the copy's code" } else { "with such dice" };
        let cause = format!("a plot of {blows} different blows {how} would take too long");
        let help = message!["vary fewer values, or leave out ", Term::Plot, " and plot the CSV"];
        return Err(Mistake::of(Code::PastLimit, cause, help));
    }

    let mut cache = Cache::new(law, mapping, blows + 1);
    let mut means = Vec::new();
    let mut fault = None;
    sweep.walk(rules, stance, 0..sweep.points(), |point| {
        fault = fault.take().or_else(|| law.fault(&point.bout));
        if fault.is_none() {
            means.push(*cache.get(&point.bout, |_, damage| damage.mean().to_f64()));
        }
    });
    match fault {
        Some(fault) => Err(Mistake::of(Code::ChangedCode, fault, format!("plot a law other than {}", law.name))),
        None => Ok(means),
    }
}

/// The number of distinct distributions that a sweep needs, and their estimated cost.
fn distinct_blows_and_cost(
    sweep: &Sweep,
    law: &Law,
    rules: &Rules,
    stance: Stance,
    mapping: &Mapping,
) -> (usize, u128) {
    if law.runs_code() {
        return (sweep.points() as usize, u128::from(sweep.points()) * WORK_OF_RUNNING_CODE);
    }
    let mut seen = FxHashSet::default();
    let mut work = 0;
    sweep.walk(rules, stance, 0..sweep.points(), |point| {
        let model = law.model(&point.bout, mapping);
        if seen.insert(model.key()) {
            work += enumerate::work(&model);
        }
    });
    (seen.len(), work)
}
