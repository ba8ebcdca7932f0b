//! Compares the quick interpreter with the core.

use std::collections::BTreeMap;

use m68k::StepResult;

use super::arithmetic::Flags;
use super::*;
use crate::cpu::bus::Bus;
use crate::cpu::machine::{STATUS, new_core};
use crate::seed::SplitMix;

const ORIGIN: u32 = 0x1000;
const RAM_BYTES: u32 = 0x2_0000;
const NOP: u16 = 0x4E71;
const RTS: u16 = 0x4E75;
const STATES_FOR_EACH_OPCODE: usize = 48;

fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// An address in memory or at its edge, a value at the edge of a width, or any value.
fn value(random: &mut SplitMix, is_address: bool) -> u32 {
    const EDGES: [u32; 10] = [0, 1, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, 0x8000_0000, u32::MAX];
    const ENDS_OF_MEMORY: [u32; 4] = [0, RAM_BYTES, 0xDF_F000, 0xDF_F200];
    match random.below(4) {
        0 if is_address => (ENDS_OF_MEMORY[random.below(4)] + 2 * random.below(5) as u32).wrapping_sub(4),
        _ if is_address => 0x4000 + 2 * random.below(0x1000) as u32,
        0 | 1 => EDGES[random.below(EDGES.len())],
        _ => random.draw() as u32,
    }
}

fn flags(ccr: u8) -> Flags {
    let [carry, overflow, zero, negative, extend] = [0, 1, 2, 3, 4].map(|bit| ccr >> bit & 1 == 1);
    Flags { extend, negative, zero, overflow, carry }
}

fn changes(bus: &Bus) -> BTreeMap<u32, u8> {
    bus.written().map(|address| (address, bus.ram()[address as usize])).collect()
}

#[test]
fn every_opcode_that_it_runs_does_what_the_core_does() {
    let mut random = SplitMix::derive(&[1989]);
    let mut bus = Bus::new((0..RAM_BYTES).map(|_| random.byte()).collect());
    let mut core = new_core();
    let mut opcodes_compared = 0;
    for opcode in 0..=u16::MAX {
        let mut is_compared = false;
        for _ in 0..STATES_FOR_EACH_OPCODE {
            // Half of the extension words are 0, so that long addresses fall in memory too.
            let mut words = [0; 5].map(|_| if random.one_in(2) { 0 } else { random.draw() as u16 });
            words[0] = opcode;
            let instruction = bytes(&words);
            let registers: Registers = std::array::from_fn(|register| {
                let is_address = register >= 8 && !random.one_in(4);
                value(&mut random, is_address)
            });
            let ccr = random.byte() & 0x1F;

            bus.undo();
            bus.store(ORIGIN, &instruction);
            let Some(op) = translate(bus.ram(), ORIGIN) else { break };
            let mut processor = Processor::new(registers, ORIGIN);
            processor.flags = flags(ccr);
            let is_done = processor.execute(&op, &mut bus).is_ok() && bus.stray.is_none();
            // `Quick` gives up at such an address.
            if !is_done || !processor.pc.is_multiple_of(2) || processor.pc >= 0x1_0000 {
                continue;
            }
            let quick = (processor.registers(), processor.flags, processor.pc, changes(&bus));

            bus.undo();
            bus.store(ORIGIN, &instruction);
            core.set_sr(STATUS | u16::from(ccr));
            core.dar = registers;
            core.pc = ORIGIN;
            core.invalidate_prefetch();
            let is_sound = matches!(core.step(&mut bus), StepResult::Ok { .. }) && bus.stray.is_none();
            assert!(is_sound, "{words:04X?}");
            assert_eq!(quick, (core.dar, flags(core.get_ccr()), core.pc, changes(&bus)), "{words:04X?}, {op:X?}");
            is_compared = true;
        }
        opcodes_compared += usize::from(is_compared);
    }
    assert!(opcodes_compared > 30_000, "only {opcodes_compared} opcodes were compared");
}

fn call(words: &[u16], quick: &mut Quick) -> (Result<Registers, GaveUp>, Option<Registers>) {
    let mut machine = Machine::new(ORIGIN, &bytes(words), 0).unwrap();
    let quickly = quick.call(&mut machine, ORIGIN, &[0; 16], |_, _| ());
    machine.bus.undo();
    (quickly, machine.call(ORIGIN, &[0; 16], &mut ()).ok())
}

#[test]
fn a_delay_loop_counts_towards_the_limit_as_on_the_core() {
    // `move.w #turns,d1`, `dbf d1,*` and `rts` are `turns + 3` instructions.
    for (turns, returns) in [(STEP_LIMIT - 3, true), (STEP_LIMIT - 2, false)] {
        let (quickly, on_the_core) = call(&[0x323C, turns as u16, 0x51C9, 0xFFFE, RTS], &mut Quick::default());
        assert_eq!(quickly.ok(), on_the_core);
        assert_eq!(quickly.is_ok(), returns);
    }
}

#[test]
fn it_gives_up_wherever_the_core_must_decide() {
    let programs: [(&str, &[u16]); 7] = [
        ("an instruction that it does not know", &[NOP, RTS]),
        ("a read of the custom chips", &[0x3039, 0x00DF, 0xF006, RTS]),
        ("a long across the end of the custom chips", &[0x43F9, 0x00DF, 0xF202, 0x2300, RTS]),
        ("a word at an odd address", &[0x3038, 0x2001, RTS]),
        ("a jump out of the game", &[0x4EF8, 0x2000]),
        ("a jump to an odd address", &[0x7000, 0x4EF8, 0x1001]),
        ("a write to its own `moveq`", &[0x7001, 0x11C0, 0x1001, RTS]),
    ];
    for (what, words) in programs {
        let mut quick = Quick::default();
        assert_eq!(call(words, &mut quick).0, Err(GaveUp), "{what}");
    }
}
