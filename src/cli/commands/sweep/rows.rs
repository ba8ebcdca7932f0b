//! A sweep as tidy rows: one for each point and law, in a fixed order and in bounded memory.

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::Value;
use wych::analysis::{Axis, Cache, Distribution};
use wych::law::{Law, Mapping};

use super::Grid;

/// Shared out among the threads.
const POINTS_IN_FLIGHT: u64 = 4096;
/// For each thread. With half as many, one champion's match-ups no longer fit, and a sweep takes four times as long.
const CACHE_ENTRIES: usize = 1 << 15;
/// Each has caches of its own, so this bounds the memory.
const MOST_THREADS: usize = 4;

const COLUMNS: [&str; 12] = [
    "law",
    "armour",
    "mean",
    "sd",
    "no_damage",
    "min",
    "median",
    "max",
    "mean_numerator",
    "mean_denominator",
    "dice",
    "armour_scale",
];

/// Hands the text to `write` piece by piece, until that returns false.
pub fn stream(grid: &Grid<'_>, is_json: bool, progress: &ProgressBar, mut write: impl FnMut(&str) -> bool) {
    let axes = grid.sweep.axes();
    let axis_cells: Vec<Vec<String>> = axes.iter().map(|axis| cells_of(axis, is_json)).collect();
    let threads = rayon::current_num_threads().min(MOST_THREADS);
    let (chunk, capacity) = (POINTS_IN_FLIGHT.div_ceil(threads as u64), CACHE_ENTRIES / grid.laws.len());
    let caches = || grid.laws.iter().map(|law| Cache::new(law, grid.mapping, capacity)).collect::<Vec<_>>();
    let mut workers: Vec<_> = (0..threads).map(|_| (caches(), String::new())).collect();

    let names: Vec<String> = axes.iter().map(Axis::name).chain(COLUMNS.map(str::to_owned)).collect();
    let keys = COLUMNS.map(|name| format!("\"{name}\":"));
    let mut is_read = write(&if is_json { "[".to_owned() } else { names.join(",") });
    for start in (0..grid.sweep.points()).step_by(chunk as usize * threads) {
        workers.par_iter_mut().enumerate().for_each(|(worker, (caches, text))| {
            let first = start + worker as u64 * chunk;
            text.clear();
            grid.sweep.walk(grid.rules, grid.stance, first..first + chunk, |point| {
                for (cache, law) in caches.iter_mut().zip(grid.laws) {
                    text.push_str(if is_json { ",\n{" } else { "\n" });
                    axis_cells.iter().zip(point.position).for_each(|(cells, index)| text.push_str(&cells[*index]));
                    let figures = |armour, distribution| figures(law, armour, &distribution, grid.mapping, is_json);
                    // The cache holds no keys, so that JSON needs no more of it than CSV does.
                    match cache.get(&point.bout, figures) {
                        values if is_json => push_members(text, &keys, values),
                        values => text.push_str(values),
                    }
                }
            });
        });
        for (worker, (_, text)) in workers.iter().enumerate() {
            let is_first = start == 0 && worker == 0;
            is_read = is_read && write(text.strip_prefix(',').filter(|_| is_first).unwrap_or(text));
        }
        progress.inc(chunk * threads as u64);
        if !is_read {
            return;
        }
    }
    write(if is_json { "\n]\n" } else { "\n" });
}

/// Each value's cell, with the comma after it.
fn cells_of(axis: &Axis, is_json: bool) -> Vec<String> {
    let cell = |(cell, label): (&String, &String)| match (is_json, axis.is_numeric()) {
        (false, _) => format!("{cell},"),
        (true, true) => format!("\"{}\":{label},", axis.name()),
        (true, false) => format!("\"{}\":{},", axis.name(), Value::from(label.as_str())),
    };
    axis.cells().iter().zip(axis.labels()).map(cell).collect()
}

fn figures(law: &Law, armour: u32, distribution: &Distribution, mapping: &Mapping, is_json: bool) -> String {
    let summary = distribution.summary();
    let word = |word: &str| if is_json { format!("\"{word}\"") } else { word.to_owned() };
    let values: [String; COLUMNS.len()] = [
        word(law.name),
        armour.to_string(),
        format!("{:?}", summary.mean),
        format!("{:?}", summary.sd),
        format!("{:?}", summary.no_damage),
        summary.min.to_string(),
        summary.median.to_string(),
        summary.max.to_string(),
        summary.exact_mean.numerator().to_string(),
        summary.exact_mean.denominator().to_string(),
        word(law.dice(mapping).name()),
        mapping.armour_scale.to_string(),
    ];
    values.join(",")
}

/// The rest of a row's JSON object.
fn push_members(text: &mut String, keys: &[String], values: &str) {
    for (key, value) in keys.iter().zip(values.split_inclusive(',')) {
        text.push_str(key);
        text.push_str(value);
    }
    text.push('}');
}
