//! Many fights, under one law or several.

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Map, json};
use wych::analysis::percent;
use wych::law::DiceKind;
use wych::report::Table;
use wych::skirmish::{Arena, RefusedRun, Tally};
use wych::text::plural;

use super::{CAVEAT, log};
use crate::cli::options::Chosen;
use crate::cli::terminal::{prose, table};
use crate::cli::{Answer, Context, Outcome};

const RUNS_IN_A_BATCH: u64 = 256;
const BATCHES_IN_A_WAVE: u64 = 256;
const SAMPLED: &str = "These figures are sampled, unlike those of `wych compare`. The interval is Wilson's.";
const EVERY_RUN: &str = "A script must suit every run, since leaving some out would bias the figures. \
    End it before the round that luck decides, and the default policies play the rest.";
const FEW_SEQUENCES: &str = "The game's generator allows only 217 sequences of rolls, however many fights are played; \
    --dice ideal lifts that.";

pub fn run(context: &mut Context, arenas: &[Arena<'_>], chosen: &Chosen, seed: u64, runs: u64) -> Outcome {
    let progress = context.terminal.progress(runs * arenas.len() as u64);
    let played = arenas.iter().map(|arena| play(arena, seed, runs, &progress).map_err(|refused| (arena, refused)));
    let played: Result<Vec<Tally>, _> = played.collect();
    drop(progress);
    let tallies = match played {
        Ok(tallies) => tallies,
        Err((arena, RefusedRun { run, refused, .. })) => {
            let law = arena.law().name;
            context.terminal.result(json!({"seed": seed, "law": law, "run": run, "refused": refused}), || {
                let heading = format!("{refused} in run {run} under {law}; --run {run} shows that fight.");
                vec![
                    format!("The script's {heading}\n{}", log::refusals(arena.scenario(), &refused.refusals)),
                    prose(EVERY_RUN),
                ]
            });
            return Ok(Answer::No);
        }
    };
    let results = || arenas.iter().map(|arena| arena.law()).zip(&tallies);
    let has_few_sequences = results().any(|(law, _)| law.dice(&chosen.mapping) == DiceKind::Lfsr);
    let caveats: Vec<&str> =
        [Some(SAMPLED), has_few_sequences.then_some(FEW_SEQUENCES), Some(CAVEAT)].into_iter().flatten().collect();
    let laws = results().map(|(law, tally)| {
        let mut entry = json!(tally);
        (entry["win_rate"], entry["win_interval"]) =
            (tally.per_run(tally.victories).into(), json!(tally.win_interval()));
        entry["mean_rounds"] = tally.per_run(tally.total_rounds).into();
        entry["mean_survivors"] = tally.per_run(tally.total_survivors).into();
        (law.name.to_owned(), entry)
    });
    let json = json!({"seed": seed, "runs": runs, "mapping": chosen.json(), "laws": laws.collect::<Map<_, _>>(), "caveats": caveats});
    context.terminal.result(json, || {
        let rows = results().map(|(law, tally)| {
            let [won, lost, left, drawn] = [tally.victories, tally.defeats, tally.retreats, tally.draws]
                .map(|count| percent(tally.per_run(count)));
            let [rounds, survivors] =
                [tally.total_rounds, tally.total_survivors].map(|sum| format!("{:.2}", tally.per_run(sum)));
            [
                law.name.to_owned(),
                won,
                tally.win_interval().map(percent).join("–"),
                lost,
                left,
                drawn,
                rounds,
                survivors,
            ]
        });
        let title = arenas[0].scenario().title().unwrap_or("Skirmish");
        vec![
            format!("{title}: {} under each law, from seed {seed}.", plural(runs as usize, "fight")),
            table(&Table::new(
                &["law", "won", "95% interval", "lost", "retreated", "drawn", "rounds", "survivors"],
                rows,
            )),
            prose(&format!("{}\n{}", chosen.sentences(), caveats.join("\n"))),
        ]
    });
    Ok(Answer::Yes)
}

/// Waves keep memory flat, and let the first refused run be the same whatever the thread count.
fn play(arena: &Arena<'_>, seed: u64, runs: u64, progress: &ProgressBar) -> Result<Tally, RefusedRun> {
    (0..runs).step_by((RUNS_IN_A_BATCH * BATCHES_IN_A_WAVE) as usize).try_fold(Tally::default(), |total, wave| {
        let batch = |number: u64| {
            let [start, end] = [number, number + 1].map(|number| runs.min(wave + number * RUNS_IN_A_BATCH));
            Tally::of(arena, seed, start..end).inspect(|tally| progress.inc(tally.runs))
        };
        let tallies: Vec<_> = (0..BATCHES_IN_A_WAVE).into_par_iter().map(batch).collect();
        tallies.into_iter().try_fold(total, |total, tally| Ok(total.merge(tally?)))
    })
}
