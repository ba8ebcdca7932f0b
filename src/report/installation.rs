//! The report on installing rules: the code that was written, and the result of its proof.

use super::hex::spaced;
use super::place::{PLACE, place};
use super::proof::add_mismatch;
use super::{Block, Document, Table};
use crate::cpu::{Line, StepCycles, Verdict};
use crate::edit::InstalledRules;
use crate::game::rule_mod::Fix;

pub fn listing(lines: &[Line]) -> Table {
    let mut part = "";
    let row = |line: &Line| {
        let is_first = std::mem::replace(&mut part, line.part) != line.part;
        [
            if is_first { line.part.to_owned() } else { String::new() },
            place(line.offset, Some(line.address)),
            spaced(&line.bytes, 2),
            line.instruction.clone().unwrap_or_default(),
        ]
    };
    Table::new(&["written for", PLACE, "bytes", "instruction"], lines.iter().map(row))
}

pub fn add_proof(document: &mut Document, rules: &InstalledRules, cycles: Option<StepCycles>, verdict: &Verdict) {
    for mismatch in &verdict.mismatches {
        add_mismatch(document, mismatch, None);
    }
    let InstalledRules { bytes_used, bytes_free, .. } = rules;
    let mut lines = vec![format!("The rules take {bytes_used} bytes of the spare range, which leaves {bytes_free}.")];
    if let Some(StepCycles { installed, stock }) = cycles {
        lines.push(format!(
            "The law takes {} cycles on the 68000; the stock armour step takes {}.",
            span(installed),
            span(stock)
        ));
    }
    lines.push(verdict.summary());
    document.add(Block::Prose(lines.join("\n")));
}

pub fn uncalled_fix() -> Block {
    Block::Prose(format!(
        "The demo has no code for wounds, so nothing in it calls the fix of {}. The law `own` still applies that fix.",
        Fix::LowByteOfDamage.name()
    ))
}

fn span([least, most]: [u32; 2]) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}
