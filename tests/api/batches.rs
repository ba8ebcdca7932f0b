//! Handles that own what they need, and long work in pieces.

use serde_json::json;
use wych::api::{self, Job};
use wych::diagnostic::Code;
use wych::report::RowFormat;

use crate::{demo, fixture, request};

fn fights() -> api::runs::Sampling {
    let fights = json!({"scenario": fixture("skirmish/ambush.toml"), "runs": 600, "law": ["classic", "door"]});
    demo().runs(&request(fights)).unwrap()
}

fn rows() -> api::sweep::Rows {
    let grid = json!({"attacker": "monster", "defender": "orla", "vary": ["a.level=1..5", "shield=all"]});
    demo().sweep(&request(grid)).unwrap().result
}

#[test]
fn a_job_outlives_its_copy_and_its_batches_may_run_anywhere_in_any_order() {
    let elsewhere = std::thread::spawn(|| {
        let mut job = fights();
        let backwards: Vec<_> = (0..job.batches()).rev().map(|batch| job.run(batch)).collect();
        for batch in backwards.into_iter().rev() {
            job.add(batch);
        }
        job
    });
    let job = elsewhere.join().unwrap();
    assert_eq!(job.size(), 1200);
    assert_eq!((0..job.batches()).map(|batch| job.size_of(batch)).collect::<Vec<_>>(), [256, 256, 88, 256, 256, 88]);
    assert_eq!(job.finish().unwrap().to_json(), fights().complete().unwrap().to_json());
}

#[test]
fn a_job_that_is_cut_short_never_passes_for_a_whole_one() {
    let mut sampling = fights();
    sampling.add(sampling.run(0));
    assert_eq!(sampling.finish().unwrap_err().diagnostic.code, Code::Partial);

    let mut proof = demo().verify(&request(json!({"cases": 10}))).unwrap();
    proof.add(proof.run(0));
    assert!(!proof.finish().unwrap().is_yes);

    let report = demo().report(&request(json!({}))).unwrap().finish().unwrap();
    assert_eq!(report.result.verified, Some(false));
}

/// Adds the first batch again in place of the second, which has as many cases.
fn with_a_batch_twice<J: Job>(mut job: J) -> J {
    assert_eq!(job.size_of(0), job.size_of(1));
    for batch in 0..job.batches() {
        job.add(job.run(if batch == 1 { 0 } else { batch }));
    }
    job
}

#[test]
fn a_batch_that_is_added_twice_does_not_stand_in_for_another() {
    assert_eq!(with_a_batch_twice(fights()).finish().unwrap_err().diagnostic.code, Code::Partial);
    let proof = demo().verify(&request(json!({"cases": 20_000}))).unwrap();
    assert!(!with_a_batch_twice(proof).finish().unwrap().is_yes);
}

#[test]
fn a_sweep_is_the_same_text_however_it_is_cut() {
    let rows = rows();
    for format in [RowFormat::Csv, RowFormat::Json] {
        let stretches = [0..0, 0..1, 1..39, 39..40, 40..99];
        let pieces: String = stretches.into_iter().map(|points| rows.writer(format).write(points).to_owned()).collect();
        assert_eq!(pieces, rows.to_text(format));
    }
}

#[test]
fn a_sweeps_values_are_its_text() {
    let rows = rows();
    let text: Vec<serde_json::Value> = serde_json::from_str(&rows.to_text(RowFormat::Json)).unwrap();
    let expected = text.iter().map(|row| json!([row["defender_shield"], row["law"], row["armour"], row["mean"]]));
    let mut values = Vec::new();
    rows.reader().read(0..rows.points(), |row| {
        let shield = &rows.axes()[1].labels()[row.position[1]];
        values.push(json!([shield, row.law.name, row.armour, row.summary.mean]));
    });
    assert_eq!(values.len(), 5 * 8 * 4);
    assert_eq!(values, expected.collect::<Vec<_>>());
}
