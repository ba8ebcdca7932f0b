//! The demo's own code on the emulated processor.

use goblin::elf::Elf;
use wych::classic::{Rules, Stance};
use wych::cpu::{Attack, Engine, FaultKind, Plan, Proof};
use wych::game::{Fighter, Game};
use wych::release::{CodeState, DEMO, Symbol};

use crate::support::{
    demo_replacing, demo_with, explained_survivors, mutation_survivors, read, share_on_the_core, with_any_tables,
};

fn quick() -> Plan {
    let mut plan = Plan::default();
    plan.random_cases = 2000;
    plan
}

fn attack(game: &Game) -> Attack {
    Attack {
        attacker: game.fighter("orla").unwrap(),
        defender: Fighter::monster(1),
        stance: Stance::default(),
        rng: 255,
    }
}

#[test]
fn the_demo_agrees_with_the_native_rules_on_every_branch() {
    let verdict = Proof::new(&Game::demo(), quick()).unwrap().run();
    assert_eq!(verdict.mismatches, []);
    assert!(verdict.ok && verdict.branches.len() > 20 && verdict.branches.iter().all(|branch| branch.is_covered()));
}

#[test]
fn the_core_runs_one_case_in_61_and_all_that_the_quick_interpreter_cannot() {
    assert_eq!((1.0 / share_on_the_core(&Game::demo())).round(), 61.0);

    // `moveq #100,d1` becomes `nop`, which only the core runs.
    let game = read(demo_replacing(&[0x72, 100], &[0x4E, 0x71]));
    let proof = Proof::new(&game, quick()).unwrap();
    let first = proof.run_batch(0);
    assert!(!first.is_ok());
    assert_eq!(first.cases_on_the_core(), first.cases());
}

#[test]
fn a_proof_with_a_batch_left_out_is_not_ok() {
    let game = Game::demo();
    let proof = Proof::new(&game, quick()).unwrap();
    let verdict = proof.verdict(proof.batches().skip(1).map(|batch| proof.run_batch(batch)));
    assert!(!verdict.ok && verdict.summary().contains("did not run all of its cases"));
}

#[test]
fn the_proof_catches_every_change_that_changes_behaviour() {
    let (bytes, survivors) = mutation_survivors(&Game::demo(), quick());
    assert_eq!((bytes, survivors), (580, explained_survivors("survivors", "demo")));
}

#[test]
fn the_rules_hold_with_any_tables() {
    for seed in 0..3 {
        assert_eq!(Proof::new(&with_any_tables(&Game::demo(), seed), quick()).unwrap().run().mismatches, []);
    }
}

#[test]
fn the_engine_follows_a_mods_code_and_a_mismatch_repeats() {
    // `moveq #100,d1`, the bound of the opposed rolls, becomes 50.
    let game = read(demo_replacing(&[0x72, 100], &[0x72, 50]));
    assert_eq!(game.identity().code, CodeState::Changed);
    let verdict = Proof::new(&game, quick()).unwrap().run();
    let mismatch = &verdict.mismatches[0];
    let words: Vec<&str> = mismatch.arguments.split(' ').collect();
    let [backstab, guard] = ["--backstab", "--guard"].map(|flag| words.contains(&flag));
    let [attacker, defender] = [0, 1].map(|word| game.fighter(words[word]).unwrap());
    let repeated = Attack {
        attacker,
        defender,
        stance: Stance { backstab, guard, double_damage: false },
        rng: words[3].parse().unwrap(),
    };
    assert_eq!(Engine::load(&game).unwrap().attack(&repeated).unwrap().unwrap().readings(), mismatch.cpu);
    assert_eq!(repeated.resolve(&Rules::of(&game).unwrap()).readings(), mismatch.native);
    assert!(!verdict.ok && mismatch.cpu != mismatch.native);
}

#[test]
fn an_endless_loop_is_a_result_with_its_address() {
    let layout = Game::demo().layout().clone();
    let address = layout.symbol(Symbol::Draw).unwrap();
    let game = read(demo_with(layout.offset(address).unwrap(), &[0x60, 0xFE]));
    let fault = Engine::load(&game).unwrap().attack(&attack(&game)).unwrap().unwrap_err();
    assert_eq!((fault.address, fault.kind), (address, FaultKind::EndlessLoop));
    assert_eq!(Proof::new(&game, quick()).unwrap().run().mismatches[0].fault, Some(fault));
}

#[test]
fn a_champion_can_fight_a_changed_self() {
    let game = Game::demo();
    let attack = Attack { defender: game.fighter("orla:level=1,vitality=9").unwrap(), ..attack(&game) };
    assert_eq!(Engine::load(&game).unwrap().attack(&attack), Ok(Ok(attack.resolve(&Rules::of(&game).unwrap()))));
}

#[test]
fn a_trace_names_each_routine_as_it_is_entered() {
    let game = Game::demo();
    let steps = Engine::load(&game).unwrap().trace(&attack(&game)).unwrap();
    for symbol in [Symbol::Resolve, Symbol::Prepare, Symbol::Armour] {
        assert_eq!(
            steps.iter().find(|step| step.routine == symbol.name()).map(|step| step.address),
            game.layout().symbol(symbol)
        );
    }
    let last = steps.last().unwrap();
    assert_eq!(
        (last.routine.as_str(), last.instruction.as_str(), last.changed[0].0),
        ("Resolve_PhysicalAttack", "RTS", "sp")
    );
}

#[test]
fn the_elf_has_the_image_at_its_address_with_symbols() {
    let file = crate::support::editing::copy_of(&Game::demo()).elf(&Default::default()).unwrap().files.remove(0).bytes;
    let parsed = Elf::parse(&file).unwrap();
    assert_eq!((parsed.is_64, parsed.little_endian, parsed.header.e_machine), (false, false, 4));
    let segment = &parsed.program_headers[0];
    assert!(segment.p_vaddr == 0x1000 && file[segment.file_range()] == DEMO[32..DEMO.len() - 4]);
    let address =
        |name| parsed.syms.iter().find(|symbol| parsed.strtab.get_at(symbol.st_name) == Some(name)).unwrap().st_value;
    assert_eq!(
        ["Calculate_CharacterArmourLevel", "shield_table", "generator_state"].map(address),
        [0x1100, 0x1700, 0x1090]
    );
}
