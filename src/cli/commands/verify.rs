use rayon::prelude::*;
use serde_json::json;
use wych::cpu::{Branch, Mismatch, Plan, Proof, Verdict};
use wych::game::{Game, Unavailable};
use wych::report::Table;

use super::attack::reading;
use crate::cli::copy::CopyArg;
use crate::cli::failure::Blame;
use crate::cli::options::{number, seed};
use crate::cli::terminal::{PLACE, place, prose, table};
use crate::cli::{Context, Outcome};

/// Run the copy's own 68000 code against the native rules
#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if any case disagrees.\n\nExample:\n  wych verify demo")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// Also cover each rule's whole input space, which takes a few minutes
    #[arg(long)]
    exhaustive: bool,
    /// Random cases for each routine, beside those aimed at boundaries
    #[arg(long, value_name = "N", default_value_t = Plan::default().random_cases, value_parser = number::<u64>(0, 1_000_000_000))]
    cases: u64,
    /// Chooses the random bytes
    #[arg(long, value_name = "N", default_value_t = Plan::default().seed, value_parser = seed())]
    seed: u64,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut plan = Plan::default();
        (plan.exhaustive, plan.random_cases, plan.seed) = (self.exhaustive, self.cases, self.seed);
        let verdict = prove(context, &copy.game, plan).blame(&copy.name)?;
        let caveat = copy.game.executable().identity().is_demo().then_some(Verdict::DEMO_CAVEAT);
        let copy_arguments = context.copy_arguments(&copy);
        let command = |mismatch: &Mismatch| {
            format!("wych {} {copy_arguments} {} --engine cpu", mismatch.command, mismatch.arguments)
        };

        let mut json = json!(verdict);
        for (index, mismatch) in verdict.mismatches.iter().enumerate() {
            json["mismatches"][index]["command"] = command(mismatch).into();
        }
        (json["seed"], json["caveat"]) = (self.seed.into(), json!(caveat));
        context.terminal.result(json, || {
            let whose = if copy.game.is_save() { "the game of " } else { "" };
            let mut paragraphs = vec![format!("{whose}{}: {}", copy.name, copy.game.executable().identity().title())];
            if verdict.ok {
                paragraphs.extend([coverage(&verdict, self.exhaustive), one_way_branches(&verdict.branches)]);
            }
            paragraphs.extend(verdict.mismatches.iter().map(|mismatch| disagreement(mismatch, &command(mismatch))));
            let closing =
                [verdict.summary()].into_iter().chain(verdict.not_checked.clone()).chain(caveat.map(str::to_owned));
            paragraphs.push(prose(&closing.collect::<Vec<_>>().join("\n")));
            paragraphs
        });
        Ok(verdict.ok.into())
    }
}

pub fn prove(context: &Context, game: &Game, plan: Plan) -> Result<Verdict, Unavailable> {
    let proof = Proof::new(game, plan)?;
    let progress = context.terminal.progress(proof.cases());
    let batches = proof.batches().into_par_iter().with_max_len(1).map(|batch| proof.run_batch(batch));
    Ok(proof.verdict(batches.inspect(|batch| progress.inc(batch.cases())).collect::<Vec<_>>()))
}

/// Without `in_full`, the suites that share a name share a row.
fn coverage(verdict: &Verdict, in_full: bool) -> String {
    let mut rows: Vec<(&str, &str, u64, &str)> = Vec::new();
    for suite in &verdict.suites {
        match rows.iter_mut().find(|row| !in_full && (row.0, row.1) == (suite.routine, suite.name)) {
            Some(row) => row.2 += suite.cases,
            None => rows.push((suite.routine, suite.name, suite.cases, &suite.covers)),
        }
    }
    let columns = if in_full { 4 } else { 3 };
    let headings = ["routine", "suite", "cases", "every combination of these, with all other bytes seeded"];
    let cells = rows.iter().map(|(routine, name, cases, covers)| {
        [(*routine).to_owned(), (*name).to_owned(), cases.to_string(), (*covers).to_owned()].into_iter().take(columns)
    });
    table(&Table::new(&headings[..columns], cells))
}

fn one_way_branches(branches: &[Branch]) -> String {
    let rows = branches.iter().filter(|branch| !branch.is_covered()).map(|branch| {
        let seen = if branch.taken {
            "always taken"
        } else if branch.passed {
            "never taken"
        } else {
            "never reached"
        };
        [
            place(branch.offset.unwrap_or(0), Some(branch.address)),
            branch.routine.clone(),
            branch.instruction.clone(),
            seen.to_owned(),
        ]
    });
    let rest = Table::new(&[PLACE, "routine", "branch", "was"], rows);
    if rest.rows.is_empty() { String::new() } else { table(&rest) }
}

fn disagreement(mismatch: &Mismatch, command: &str) -> String {
    let rows = mismatch.native.iter().enumerate().map(|(index, (name, native))| {
        let cpu = mismatch.cpu.get(index).map(|(_, value)| *value);
        let mark = if cpu.is_some_and(|cpu| cpu != *native) { "differs" } else { "" };
        [
            name.replace('_', " "),
            reading(name, *native),
            cpu.map_or("-".to_owned(), |cpu| reading(name, cpu)),
            mark.to_owned(),
        ]
    });
    let fault = mismatch.fault.map(|fault| format!("\nThe copy gives no result: {fault}.")).unwrap_or_default();
    let results = table(&Table::new(&["", "native", "the copy", ""], rows));
    format!(
        "Mismatch on the {} of: {}\n{results}{fault}\nRepeat it with:\n  {command}",
        mismatch.command, mismatch.arguments
    )
}
