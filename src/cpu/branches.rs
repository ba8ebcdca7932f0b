//! Branch coverage: the conditional branches of the combat routines, and the directions that each one took.

use std::collections::{BTreeMap, HashSet};

use m68k::CpuCore;
use m68000::isa::Isa;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Engine;
use super::bus::Bus;
use super::decode::{Flow, decode, routine_name};
use super::machine::Observer;
use crate::release::{Layout, Symbol};

/// A changed branch can lead into the whole game, so the walk is bounded.
const MAX_INSTRUCTIONS: usize = 5000;
const TAKEN: u8 = 1;
const PASSED: u8 = 2;

/// A conditional branch of the combat routines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// The branch's run-time address.
    pub address: u32,
    /// The branch's file offset.
    pub offset: Option<usize>,
    /// The routine from which the branch was reached.
    pub routine: String,
    /// The disassembled instruction.
    pub instruction: String,
    /// Whether any case took the branch.
    pub taken: bool,
    /// Whether any case fell through the branch.
    pub passed: bool,
    #[serde(skip)]
    next: u32,
}

impl Branch {
    /// The branch at an address, with no coverage yet. `None` if the instruction there is not a conditional branch.
    pub(super) fn at(ram: &[u8], layout: &Layout, address: u32, routine: &str) -> Option<Self> {
        let decoded = decode(ram, address);
        matches!(decoded.flow, Flow::Branch(_)).then(|| Self {
            address,
            offset: layout.offset(address),
            routine: routine.to_owned(),
            instruction: decoded.text,
            taken: false,
            passed: false,
            next: decoded.next,
        })
    }

    pub(super) fn note_target(&mut self, target: u32) {
        self.note(if target == self.next { PASSED } else { TAKEN });
    }

    /// Whether the branch went both ways.
    pub fn is_covered(&self) -> bool {
        self.taken && self.passed
    }

    pub(super) fn note(&mut self, ways: u8) {
        self.taken |= ways & TAKEN != 0;
        self.passed |= ways & PASSED != 0;
    }
}

/// Every conditional branch that the code can reach from `entries`, in the order of their addresses.
///
/// The sound and the screen's redraw run with every blow, but are not combat, so they are not entered.
pub fn discover(engine: &Engine, entries: impl IntoIterator<Item = u32>) -> Vec<Branch> {
    let layout = &engine.layout;
    let mut seen: HashSet<u32> =
        [Symbol::Sound, Symbol::PlayerCheck].iter().filter_map(|s| layout.symbol(*s)).collect();
    // Each address that is still to be walked, with the entry of its routine.
    let mut pending: Vec<(u32, u32)> = entries.into_iter().map(|entry| (entry, entry)).collect();
    let mut branches = BTreeMap::new();
    while seen.len() < MAX_INSTRUCTIONS
        && let Some((address, entry)) = pending.pop()
    {
        if address % 2 == 1 || !engine.machine.code().contains(&address) || !seen.insert(address) {
            continue;
        }
        let decoded = decode(engine.machine.bus.ram(), address);
        let next = decoded.next;
        match decoded.flow {
            Flow::Onward | Flow::Call(None) => pending.push((next, entry)),
            Flow::Call(Some(target)) => pending.extend([(target, target), (next, entry)]),
            Flow::Jump(target) => pending.extend(target.map(|target| (target, entry))),
            Flow::Return => {}
            Flow::Branch(target) => {
                pending.extend([(target, entry), (next, entry)]);
                let branch = Branch::at(engine.machine.bus.ram(), layout, address, &routine_name(layout, entry));
                branches.extend(branch.map(|branch| (address, branch)));
            }
        }
    }
    branches.into_values().collect()
}

/// Whether the instruction at an address is a `Bcc` or a `DBcc`.
pub fn is_conditional_branch(ram: &[u8], address: u32) -> bool {
    let opcode = ram.get(address as usize..).and_then(<[u8]>::first_chunk).map(|bytes| u16::from_be_bytes(*bytes));
    opcode.is_some_and(|opcode| matches!(Isa::from(opcode), Isa::Bcc | Isa::Dbcc))
}

pub struct Coverage<'a> {
    branches: &'a [Branch],
    /// For each even address, one more than its index in `branches`, or 0.
    slots: Vec<u16>,
    pub ways: Vec<u8>,
}

impl<'a> Coverage<'a> {
    pub fn new(branches: &'a [Branch]) -> Self {
        let mut slots = vec![0; branches.last().map_or(0, |last| last.address as usize / 2 + 1)];
        for (branch, slot) in branches.iter().zip(1..) {
            slots[branch.address as usize / 2] = slot;
        }
        Self { branches, slots, ways: vec![0; branches.len()] }
    }

    /// Records that the instruction at `address` led to `target`, if that instruction is a tracked branch.
    #[inline]
    pub fn note(&mut self, address: u32, target: u32) {
        if let Some(index) = self.slots.get(address as usize / 2).and_then(|slot| usize::from(*slot).checked_sub(1)) {
            self.ways[index] |= if target == self.branches[index].next { PASSED } else { TAKEN };
        }
    }
}

impl Observer for Coverage<'_> {
    #[inline]
    fn stepped(&mut self, address: u32, core: &CpuCore, _: &Bus) {
        self.note(address, core.pc);
    }
}

/// Each conditional branch that ran, with each address that it led to.
#[derive(Clone, Debug, Default)]
pub(super) struct Turns(FxHashSet<(u32, u32)>);

impl Turns {
    pub fn note(&mut self, address: u32, target: u32) {
        self.0.insert((address, target));
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().copied()
    }
}

impl Observer for Turns {
    fn stepped(&mut self, address: u32, core: &CpuCore, bus: &Bus) {
        if is_conditional_branch(bus.ram(), address) {
            self.note(address, core.pc);
        }
    }
}
