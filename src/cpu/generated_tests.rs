//! Tests that run generated code on the core.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::machine::Machine;
use super::{Plan, Proof};
use crate::codegen::{Code, DataRegister};
use crate::formula::{Definition, Formula, Inputs, Scale, Variable};
use crate::game::Game;
use crate::game::rule_mod::{InstalledLaw, PartKind, RuleMod, law_domain};

const ORIGIN: u32 = 0x1000;
const RTS: u16 = 0x4E75;
const MOST_RAW: u16 = 1704;

/// A formula, with an evaluator that shares nothing with wych's.
#[derive(Clone, Debug)]
enum Tree {
    Number(i32),
    Input(usize),
    Operation(&'static str, Box<[Tree; 2]>),
}

impl Tree {
    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Input(input) => ["raw", "armour", "quality"][*input].to_owned(),
            Self::Operation(name @ ("min" | "max"), sides) => {
                format!("{name}({},{})", sides[0].text(), sides[1].text())
            }
            Self::Operation(sign, sides) => format!("({}{sign}{})", sides[0].text(), sides[1].text()),
        }
    }

    /// Every intermediate value, with the result last; `None` if any is not a number or overflows 32 bits.
    fn values(&self, inputs: [i32; 3]) -> Option<Vec<f64>> {
        let (operator, sides) = match self {
            Self::Number(number) => return Some(vec![(*number).into()]),
            Self::Input(input) => return Some(vec![inputs[*input].into()]),
            Self::Operation(operator, sides) => (*operator, sides),
        };
        let [left, right] = [sides[0].values(inputs)?, sides[1].values(inputs)?];
        let (first, second) = (*left.last()?, *right.last()?);
        let value = match operator {
            "+" => first + second,
            "-" => first - second,
            "*" => first * second,
            "/" => (first / second).floor(),
            "min" => first.min(second),
            _ => first.max(second),
        };
        (value.abs() <= i32::MAX.into()).then(|| [left, right, vec![value]].concat())
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let edges = prop::sample::select(vec![0, 1, 2, 128, 256, 512, 32_767, 32_768, 65_535, 65_536, -32_768, i32::MAX]);
    let number = prop_oneof![-12..=12, -70_000..=70_000, -2_000_000..=2_000_000, edges];
    let leaf = prop_oneof![2 => number.prop_map(Tree::Number), 3 => (0..3_usize).prop_map(Tree::Input)];
    leaf.prop_recursive(4, 16, 2, |side| {
        let operator = prop::sample::select(vec!["+", "-", "*", "*", "/", "/", "min", "max"]);
        (operator, side.clone(), side)
            .prop_map(|(operator, left, right)| Tree::Operation(operator, [left, right].into()))
    })
}

#[test]
fn compiled_formulas_and_the_evaluator_give_what_arithmetic_does() {
    let config = Config { cases: 1500, rng_seed: RngSeed::Fixed(1989), failure_persistence: None, ..Config::default() };
    let scales = prop::sample::select(vec!["1", "0.37", "300", "1000"]);
    let raw = prop_oneof![0..=3, 0..=i32::from(MOST_RAW), Just(MOST_RAW.into())];
    let points = prop::collection::vec((raw, prop_oneof![0..=3_u8, any::<u8>(), Just(255)], 0..=64), 24);
    let seen = std::cell::Cell::new([0; 3]);
    proptest!(config, |(tree in trees(), scale in scales, points in points, junk: [u32; 16])| {
        let Ok(formula) = Formula::of_law(&tree.text()) else { return Ok(()) };
        let scale: Scale = scale.parse().unwrap();
        let mut code = Code::default();
        code.value(formula.expression(), &law_domain(MOST_RAW, scale).bounds());
        code.add_words(&[RTS]);
        let mut machine = Machine::new(ORIGIN, &code.bytes(), 0).unwrap();
        for (raw, armour, quality) in points {
            let inputs = Inputs { raw, armour: scale.apply(armour) as i32, quality, level: 0 };
            let values = tree.values([inputs.raw, inputs.armour, inputs.quality]);
            let expected = values.as_ref().map(|values| values[values.len() - 1] as i64);
            prop_assert_eq!(formula.expression().value(&inputs).ok(), expected, "{}", formula);
            let Some(values) = values else { continue };

            let mut registers = junk;
            for variable in [Variable::Raw, Variable::Armour, Variable::Quality] {
                registers[DataRegister::of(variable) as usize] = inputs[variable] as u32;
            }
            let after = machine.call(ORIGIN, &registers, &mut ()).unwrap();
            prop_assert_eq!(Some(i64::from(after[0] as i32)), expected, "{} at {:?}", formula, inputs);
            for kept in [2, 3, 5, 6].into_iter().chain(8..15) {
                prop_assert_eq!(after[kept], registers[kept]);
            }
            let [all, negative, wide] = seen.get();
            let has = |test: fn(&f64) -> bool| u32::from(values.iter().any(test));
            seen.set([all + 1, negative + has(|value| *value < 0.0), wide + has(|value| value.abs() > 16_777_216.0)]);
        }
    });
    let [all, negative, wide] = seen.get();
    assert!(all > 20_000 && negative > 10_000 && wide > 3000, "{:?}", seen.get());
}

#[test]
fn a_fraction_scales_every_armour_as_its_decimal_does() {
    let edges =
        ["0", "1", "0.003921568627451", "0.003921568627450", "0.333333333333333", "999.999999999999999", "1000"];
    let thousandths = (0..3000).map(|count| format!("{}.{:03}", count / 1000, count % 1000));
    for text in edges.map(str::to_owned).into_iter().chain(thousandths) {
        let scale: Scale = text.parse().unwrap();
        let (numerator, denominator) = scale.as_fraction();
        assert!((0..=255).all(|armour| u32::from(armour) * numerator / denominator == scale.apply(armour)), "{text}");
    }
}

/// Changing a copy invalidates its stamp. This test trusts the stamp anyway, so that the proof has to catch the change.
#[test]
fn the_proof_of_a_law_catches_every_change_of_its_code_that_changes_a_blow() {
    let demo = Game::demo();
    let mut rules = RuleMod::default();
    rules.law = Some(InstalledLaw { definition: Definition::hybrid(), scale: Scale::default() });
    let stamped = demo.reread(demo.with_rules(demo.bytes(), rules).unwrap()).unwrap();
    let routine = stamped.installed().parts.iter().find(|part| part.kind == PartKind::Routine).unwrap();
    let survives = |offset: &usize| {
        let mut bytes = stamped.bytes().to_vec();
        bytes[*offset] ^= 2;
        let mutant = stamped.with_same_layout(&bytes).unwrap();
        let proof = Proof::new(&mutant, Plan { random_cases: 0, ..Plan::default() }).unwrap();
        // The law's own suites come last.
        proof.batches().rev().all(|batch| proof.run_batch(batch).is_ok())
    };
    let survivors: Vec<usize> = routine.place().filter(survives).map(|offset| offset - routine.offset).collect();
    // None of these changes a blow. 1 and 5 are overwritten, 28 lets through a remainder that is never so large, 34
    // swaps the operands of `max`, and 38 takes the other of two that are equal.
    assert_eq!((routine.bytes.len(), survivors), (62, vec![1, 5, 28, 34, 38]));
}
