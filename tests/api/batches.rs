//! Handles that own what they need, and long work in pieces.

use serde_json::json;
use wych::api::sweep::Values;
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
fn a_sweeps_columns_are_its_text_however_they_are_cut() {
    let rows = rows();
    let text: Vec<serde_json::Value> = serde_json::from_str(&rows.to_text(RowFormat::Json)).unwrap();
    assert_eq!(text.len(), 5 * 8 * 4);
    let mut columns = rows.columns();
    let mut reader = rows.reader();
    for points in [0..0, 0..1, 1..39, 39..99] {
        let stretch = reader.read(points);
        for column in &mut columns {
            column.append(stretch);
        }
    }
    assert!(columns.iter().map(|column| &column.name).eq(text[0].as_object().unwrap().keys()));
    for column in columns {
        let cells = text.iter().map(|row| &row[&column.name]);
        let is_same = match &column.values {
            Values::Whole(numbers) => cells.map(|cell| cell.as_i64().unwrap()).eq(numbers.iter().copied()),
            Values::Real(numbers) => cells.map(|cell| cell.as_f64().unwrap()).eq(numbers.iter().copied()),
            Values::Named { names, codes } => cells.eq(codes.iter().map(|code| &names[usize::from(*code)])),
            Values::Long(_) => false,
        };
        assert!(is_same, "{}", column.name);
    }
}
