//! Shots and spells in `attack`, `compare` and `sweep`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A Cutpurse of level 9 with the demo's third bow, which adds 1 to the whole skill: an arrow of level 20.
const ARCHER: &str = "quill:level=9,left=0x5E,right=darts,arrows=5";
const STATES: u64 = 217 * 1296;

fn classic(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.json(&format!("compare demo {arguments} --laws classic"))["laws"]["classic"].clone()
}

#[test]
fn an_arrow_is_the_blow_of_a_monster_of_its_level_under_every_law() {
    let sandbox = Sandbox::new();
    for defender in ["monster:level=12", "gudrun"] {
        let shot = sandbox.json(&format!("compare demo {ARCHER} {defender} --shoot"));
        assert_eq!(shot["laws"], sandbox.json(&format!("compare demo monster:level=20 {defender}"))["laws"]);
    }
    let shot = sandbox.json(&format!("attack demo {ARCHER} monster:level=12 --shoot --rng 42"));
    let blow = sandbox.json("attack demo monster:level=20 monster:level=12 --rng 42");
    assert_eq!(
        [&shot["damage"], &shot["rng_after"], &shot["thrown"]["level"]],
        [&blow["damage"], &blow["rng_after"], &json!(20)]
    );
}

#[test]
fn a_blast_ignores_armour_and_the_law_but_not_level_or_antimage() {
    let sandbox = Sandbox::new();
    let at = |defender: &str| classic(&sandbox, &format!("monster:level=9 {defender} --cast fireball"));
    let mean = |defender: &str| at(defender)["mean"].as_f64().unwrap();
    assert_eq!(at("orla")["total"], STATES);
    assert_eq!(at("orla")["weights"], at("orla:stored_armour=200,agility=99")["weights"]);
    // Level 13 rolls fourteen dice. From level 23 every save succeeds, and halving an odd total loses a half.
    assert!((mean("orla:level=23") - (14.0 * 3.5 - 0.5) / 2.0).abs() < 0.05);
    assert!(
        mean("orla:level=1") > mean("orla:level=14")
            && mean("orla:level=14") > mean("orla:level=14,worn_spell=antimage-0")
    );
    let laws = sandbox.json("compare demo monster:level=9 orla --cast fireball")["distances"].clone();
    assert!(laws.as_array().unwrap().iter().all(|pair| pair["distance"] == 0.0));
}

#[test]
fn a_champions_missile_is_a_mixture_of_monsters_blows() {
    let sandbox = Sandbox::new();
    let caster = "pellam:level=4 monster:level=2 --cast missile";
    let first = sandbox.json(&format!("attack demo {caster} --die 0"));
    let mut power = first["thrown"]["power"].as_i64().unwrap();
    let roll = |die: &mut u64| {
        *die = ((*die + 1) * 793_152 % (1 << 32)) / 1297 % 1296;
        (*die % 6 + 1) as i64
    };
    let three_dice = |mut die: u64| roll(&mut die) + roll(&mut die) + roll(&mut die);
    power -= three_dice(0);

    let mut means = std::collections::HashMap::new();
    let mut sum = 0.0;
    for power in (0..1296).map(|die| power + three_dice(die)).filter(|power| *power >= 0) {
        let blow =
            || classic(&sandbox, &format!("monster:level={} monster:level=2", power / 2))["mean"].as_f64().unwrap();
        sum += *means.entry(power / 2).or_insert_with(blow);
    }
    let spell = classic(&sandbox, caster);
    assert_eq!(spell["total"], STATES);
    assert!((spell["mean"].as_f64().unwrap() - sum / 1296.0).abs() < 1e-9);
}

#[test]
fn deflect_sends_a_monsters_missile_back() {
    let sandbox = Sandbox::new();
    let pair = "monster:level=9 orla:worn_spell=deflect-0 --cast missile";
    assert_eq!(classic(&sandbox, pair)["max"], 0);
    let attack = sandbox.json(&format!("attack demo {pair}"));
    assert_eq!([&attack["damage"], &attack["thrown"]["deflected"]], [&json!(0), &json!(true)]);
    assert!(attack["thrown"]["damage_to_attacker"].as_u64() > Some(0));
}

#[test]
fn spell_points_are_a_new_games_unless_they_are_set() {
    let sandbox = Sandbox::new();
    assert!(classic(&sandbox, "pellam:level=8 monster --cast fireball")["max"].as_u64() > Some(0));
    let run = sandbox.expect(0, "compare demo pellam:level=8,spell_points=0 monster --cast fireball --json");
    assert!(run.stderr.contains("too few spell points") && run.stdout.contains("\"max\": 0"), "{run:?}");
    // The demo's Fireball has a base of 2, and so costs 6.
    let rows =
        sandbox.json("sweep demo pellam:level=8 monster --cast fireball --vary a.spell_points=5,6 --laws classic");
    assert_eq!([0, 1].map(|row| rows[row]["max"] == 0), [true, false]);
}

#[test]
fn a_sweep_agrees_with_compare_and_has_no_damage_where_nothing_flies() {
    let sandbox = Sandbox::new();
    let rows = sandbox.json(&format!("sweep demo {ARCHER} orla --shoot --vary a.arrows=0,1 --laws classic"));
    assert_eq!(
        [&rows[0]["max"], &rows[1]["mean"]],
        [&json!(0), &classic(&sandbox, &format!("{ARCHER} orla --shoot"))["mean"]]
    );
    let rows = sandbox.json("sweep demo pellam orla --cast arc-bolt --vary a.level=5,9 --laws classic");
    assert_eq!(rows[1]["mean"], classic(&sandbox, "pellam:level=9 orla --cast arc-bolt")["mean"]);
}

#[test]
fn a_bow_in_a_melee_blow_gets_a_note() {
    let sandbox = Sandbox::new();
    for command in [
        "attack demo {} monster",
        "compare demo {} monster",
        "compare demo monster {}",
        "sweep demo {} monster --vary d.level=1,2",
        "fight demo --party {} --foe monster",
    ] {
        let note = sandbox.expect(0, &command.replace("{}", ARCHER)).stderr;
        assert!(note.contains("QUILL holds a bow") && note.contains("bare hands"), "{command}: {note}");
    }
    assert_eq!(sandbox.expect(0, &format!("attack demo {ARCHER} monster --shoot")).stderr, "");
}

#[test]
fn what_cannot_be_worked_out_is_refused_with_its_reason() {
    let sandbox = Sandbox::new();
    for command in
        ["attack demo pellam monster", "compare demo pellam monster", "sweep demo pellam monster --vary d.level=1,2"]
    {
        let refuses = |flags: &str, words: &[&str]| sandbox.refuses(&format!("{command} {flags}"), words);
        for spell in ["terror", "paralyze", "confuse", "spelltap", "vanish", "summon", "illusion", "renew"] {
            refuses(&format!("--cast {spell}"), &["does not model"]);
        }
        refuses("--cast firepath", &["sets the floor on fire", "does not model"]);
        refuses("--cast firebal", &["Fireball"]);
        refuses("--shoot", &["does not hold a bow", "left=0x5C"]);
        refuses("--shoot --cast missile", &["cannot be both a shot and a spell"]);
        refuses("--cast missile --guard", &["do not apply to an arrow or a spell"]);
        refuses("--practice 3", &["only to a spell"]);
    }
    sandbox.refuses("attack demo monster orla --shoot", &["a monster has no bow"]);
    sandbox.refuses("attack demo monster orla --cast blaze", &["no monster casts Blaze"]);
    sandbox.refuses("compare demo pellam orla --cast armour", &["is a lasting spell"]);
    sandbox.refuses("compare demo pellam orla --cast missile --dice ideal", &["own generators"]);
    sandbox.refuses(&format!("attack demo {ARCHER} orla --shoot --trace"), &["wych verify"]);
}

#[test]
fn an_explanation_adds_up_where_a_byte_wraps_or_a_level_spares() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("attack demo monster:level=50 orla --cast wychwind")["thrown"]["level"], 150);
    let caster = "pellam:level=14,spell_points=99";
    let disrupt = sandbox.expect(0, &format!("attack demo {caster} monster:level=21 --cast disrupt --practice 255"));
    assert!(disrupt.stdout.contains("Disrupt does nothing to a monster of level 21"), "{}", disrupt.stdout);
    let rows = sandbox.expect(0, &format!("sweep demo {caster} monster --vary defender.level=1..2 --cast fireball"));
    assert!(rows.stdout.contains("door") && !rows.stdout.contains("ideal"), "{}", rows.stdout);
}
