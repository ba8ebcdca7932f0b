//! The disassembly of what wych installed in a copy, and the cycle cost of the new armour step.

use serde::Serialize;

use super::Engine;
use super::decode::decode;
use super::step::StepInputs;
use crate::game::Game;
use crate::game::numbers::WORST_QUALITY;
use crate::game::rule_mod::{Part, PartKind};
use crate::text::hex;

/// The number of data bytes on each line.
const LINE_BYTES: usize = 8;
/// Cycles are counted for raw damage and armour up to this, which covers most blows of real play.
const MOST_TIMED: u8 = 64;

/// One instruction, or a few bytes of data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The rule or data that the line belongs to.
    pub part: &'static str,
    /// The line's file offset.
    pub offset: usize,
    /// The line's run-time address.
    pub address: u32,
    /// The line's bytes, in hexadecimal.
    pub bytes: String,
    /// The disassembled instruction, with immediates in decimal; `None` for data.
    pub instruction: Option<String>,
}

/// The minimum and maximum 68000 cycles that the armour step takes, assuming no memory wait states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepCycles {
    /// Cycles with the installed law, including the jumps to it and back.
    pub installed: [u32; 2],
    /// Cycles with the release's original code.
    pub stock: [u32; 2],
}

pub fn listing(game: &Game) -> Vec<Line> {
    let Ok(engine) = Engine::load(game) else { return Vec::new() };
    game.installed().parts.iter().flat_map(|part| lines(part, &engine)).collect()
}

fn lines(part: &Part, engine: &Engine) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut done = 0;
    while done < part.bytes.len() {
        let offset = part.offset + done;
        let address = engine.layout.address(offset).expect("an executable has addresses");
        let decoded = (part.kind != PartKind::Data).then(|| decode(engine.machine.bus.ram(), address));
        let length = decoded.as_ref().map_or(LINE_BYTES, |decoded| (decoded.next - address) as usize);
        let bytes = hex(&part.bytes[done..part.bytes.len().min(done + length)]);
        lines.push(Line { part: part.title, offset, address, bytes, instruction: decoded.map(|decoded| decoded.text) });
        done += length;
    }
    lines
}

/// Times the installed and stock armour steps. `None` unless a law is installed and both steps run.
pub fn step_cycles(game: &Game) -> Option<StepCycles> {
    game.installed().rules.law.as_ref()?;
    let stock = game.with_same_layout(&game.installed().removed_from(game.bytes()))?;
    Some(StepCycles { installed: least_and_most(game)?, stock: least_and_most(&stock)? })
}

fn least_and_most(game: &Game) -> Option<[u32; 2]> {
    let mut engine = Engine::load(game).ok()?;
    let mut least = u32::MAX;
    let mut most = 0;
    for raw in 1..=MOST_TIMED {
        for armour in 0..=MOST_TIMED {
            // The stock step takes a different path for each of these qualities.
            for quality in [1, 9, WORST_QUALITY] {
                let cycles = engine.time_step(StepInputs { raw: raw.into(), armour, quality })?;
                least = least.min(cycles);
                most = most.max(cycles);
            }
        }
    }
    Some([least, most])
}
