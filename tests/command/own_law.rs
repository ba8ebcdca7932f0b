//! The law `own`, on code that is stock, stamped, and changed by hand.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wych::classic::{Generator, Stance};
use wych::cpu::{Attack, Engine};

use crate::sandbox::Sandbox;
use crate::support::{demo_replacing, read};

/// The demo's `subi.b #2*0x1B-3,d1`, with which body armour starts at 3. Here it starts at 13.
fn stronger_body_armour() -> Vec<u8> {
    demo_replacing(&[0x04, 0x01, 0x00, 0x33], &[0x04, 0x01, 0x00, 0x29])
}

/// The demo's `mulu d4,d3` becomes `divu d4,d3`, which faults for a monster of level 0.
fn faulting() -> Vec<u8> {
    demo_replacing(&[0x76, 0x03, 0xC6, 0xC4], &[0x76, 0x03, 0x86, 0xC4])
}

fn names(compared: &Value) -> Vec<&str> {
    compared["laws"].as_object().unwrap().keys().map(String::as_str).collect()
}

/// The weights of a blow, by 217 runs on the full core.
fn on_the_core(file: Vec<u8>, attacker: &str, defender: &str, backstab: bool) -> Value {
    let game = read(file);
    let mut engine = Engine::load(&game).unwrap();
    let [attacker, defender] = [attacker, defender].map(|fighter| game.fighter(fighter).unwrap());
    let mut weights = BTreeMap::<u16, u32>::new();
    for generator in Generator::CYCLE {
        let attack =
            Attack { attacker, defender, stance: Stance { backstab, ..Stance::default() }, rng: generator.state() };
        *weights.entry(engine.attack(&attack).unwrap().unwrap().damage).or_default() += 1;
    }
    json!(Vec::from_iter(weights))
}

#[test]
fn it_joins_the_table_only_for_a_mod_and_gives_what_the_core_does() {
    let sandbox = Sandbox::new();
    assert_eq!(names(&sandbox.json("compare demo orla monster")), ["classic", "wiki", "hybrid", "door"]);
    let stock = sandbox.json("compare demo orla monster --laws classic,own");
    assert_eq!(stock["laws"]["own"]["weights"], stock["laws"]["classic"]["weights"]);

    sandbox.write("changed", stronger_body_armour());
    sandbox.expect(0, "patch demo --law hybrid --armour-scale 0.5 --fix all -o stamped");
    for copy in ["changed", "stamped"] {
        // The scale of the comparison is not the copy's.
        let compared = sandbox.json(&format!("compare {copy} quill orla --backstab --armour-scale 3"));
        assert_eq!(names(&compared), ["classic", "wiki", "hybrid", "door", "own"]);
        assert_eq!(compared["laws"]["own"]["weights"], on_the_core(sandbox.read(copy), "quill", "orla", true));
        assert_ne!(compared["laws"]["own"]["weights"], compared["laws"]["classic"]["weights"]);
    }
    assert!(sandbox.expect(0, "compare stamped --laws classic").stderr.contains("only the law `own` follows"));
    let sweep = "sweep stamped monster orla --vary attacker.level=1,2 --armour-scale 3";
    let scales = sandbox.json(&format!("{sweep} --laws hybrid,own"));
    assert_eq!([&scales[0]["armour_scale"], &scales[1]["armour_scale"]], [3.0, 0.5]);
    sandbox.expect(0, &format!("{sweep} --vary body=all --plot heat.svg"));
    let heat_map = String::from_utf8(sandbox.read("heat.svg")).unwrap();
    assert!(heat_map.contains("own minus classic") && heat_map.contains("at armour scale 0.5"));
}

#[test]
fn classic_takes_in_armour_values_but_no_law_and_no_fix() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set 'plate mail:armour=12' --set monster:armour=7 --law hybrid --fix all -o mod");
    let classic = |arguments| sandbox.json(&format!("compare {arguments}"))["laws"]["classic"].clone();
    assert_eq!(classic("mod quill orla --backstab"), classic("demo quill orla:stored_armour=12 --backstab"));
    assert_eq!(classic("mod orla monster:level=1")["armour"], 7);
}

#[test]
fn changed_code_that_does_as_stock_code_does_sweeps_and_fights_as_classic() {
    let sandbox = Sandbox::new();
    // `subi.b` ignores the high byte of its operand.
    sandbox.write("same", demo_replacing(&[0x04, 0x01, 0x00, 0x33], &[0x04, 0x01, 0x01, 0x33]));
    let sweep =
        |law| sandbox.expect(0, &format!("sweep same monster 0 --vary attacker.level=1..70 --laws {law}")).stdout;
    assert_eq!(sweep("own").replace("own", "classic"), sweep("classic"));
    sandbox.write("melee.toml", MELEE);
    let runs = sandbox.json("skirmish same melee.toml --runs 300");
    assert_eq!((names(&runs), &runs["laws"]["own"]), (vec!["classic", "own"], &runs["laws"]["classic"]));
}

const MELEE: &str = "member = [{ fighter = 'orla', rate = 20 }]\ngroup = [{ level = 3, distance = 5, rate = 20 }]";

#[test]
fn where_it_cannot_serve_it_drops_out_unless_it_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("changed", stronger_body_armour()).write("faulting", faulting());
    sandbox.write("melee.toml", MELEE.replace("level = 3", "level = 0"));
    let cases = [
        ("compare changed orla monster --dice ideal", "--dice ideal"),
        ("compare changed orla monster --plot-kind armour --plot out.svg", "computes the defender's armour itself"),
        ("skirmish changed fixtures/skirmish/volley.toml --runs 9", "missile"),
        ("compare faulting orla monster:level=0", "divides by zero"),
        ("sweep faulting orla monster --vary defender.level=3,0", "divides by zero"),
        ("skirmish faulting melee.toml --runs 9", "divides by zero"),
    ];
    for (command, why) in cases {
        sandbox.refuses(&format!("{command} --laws own"), &["cannot use the law `own`", why]);
        let run = sandbox.expect(0, command);
        assert!(run.stderr.contains("left out") && run.stderr.contains(why), "{command}: {run:#?}");
        assert!(run.stdout.contains("classic"));
    }
    sandbox.expect(0, "report faulting --attacker monster:level=0 -o report.html");
}

#[test]
fn a_late_fault_in_a_sweep_costs_only_its_own_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("faulting", faulting());
    let sweep = "sweep faulting orla monster --vary defender.level=1,0 --vary attacker.level=all -o rows.csv";
    sandbox.refuses(&format!("{sweep} --laws own"), &["at defender_level=0, attacker_level=0", "divides by zero"]);
    assert!(sandbox.expect(0, sweep).stderr.contains("left out wherever the copy's code faults"));
    let rows = String::from_utf8(sandbox.read("rows.csv")).unwrap();
    assert_eq!([",classic,", ",own,"].map(|law| rows.matches(law).count()), [512, 256]);
}
