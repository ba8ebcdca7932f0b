//! The game's own fight.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::support::demo_replacing;

fn ending(fight: &Value) -> Value {
    json!(["ticks", "winner", "party", "foes", "rng_after"].map(|key| &fight[key]))
}

/// The ticks at which a line of the log starts with these words.
fn ticks_of(fight: &Value, words: &str) -> Vec<u64> {
    let lines =
        fight["log"].as_array().unwrap().iter().filter(|line| line["text"].as_str().unwrap().starts_with(words));
    lines.map(|line| line["tick"].as_u64().unwrap()).collect()
}

#[test]
fn the_first_blow_is_that_of_attack_and_each_side_keeps_its_own_time() {
    let sandbox = Sandbox::new();
    let orla = "orla:level=4,agility=48,hp=250,max_hp=250";
    let fight = |ticks| {
        sandbox.json(&format!("fight demo --party {orla} --foe monster:level=1,hp=9000 --rng 42 --ticks {ticks}"))
    };
    let blow = sandbox.json(&format!("attack demo {orla} monster:level=1 --rng 42"));
    assert_eq!(fight(1)["foes"][0]["hp"], 9000 - blow["damage"].as_u64().unwrap());

    // 15 − 48 / 16 − 4 / 2 is 10, and 14 − 1 is 13. Each acts in one tick more than that.
    let fight = fight(30);
    assert_eq!([ticks_of(&fight, "ORLA"), ticks_of(&fight, "monster")], [[1, 12, 23], [1, 15, 29]]);
    assert_eq!(
        [&fight["ticks"], &fight["winner"], &fight["ending"]],
        [&json!(30), &Value::Null, &json!("out_of_time")]
    );
}

#[test]
fn a_field_that_is_given_outlasts_the_new_game() {
    let fight = Sandbox::new().json("fight demo --party orla:speed=0x20 --foe monster:level=0,hp=9000 --ticks 8");
    assert_eq!(ticks_of(&fight, "ORLA"), [1, 4, 7]);
}

#[test]
fn those_behind_shoot_until_their_arrows_are_gone_and_a_team_strikes_twice() {
    let party = "gudrun orla:hp=250 quill:left=0x5C,right=darts,arrows=2 pellam";
    let fight =
        Sandbox::new().json(&format!("fight demo --party {party} --foe monster:hp=9000 monster monster --ticks 60"));
    assert_eq!(
        ["QUILL shoots", "QUILL is out of arrows", "PELLAM"].map(|words| ticks_of(&fight, words).len()),
        [2, 1, 0]
    );
    assert_eq!(["monster 1", "monster 2", "monster 3"].map(|words| ticks_of(&fight, words).len()), [5, 5, 0]);
}

#[test]
fn a_leader_who_defends_guards_and_loses_its_next_action() {
    let sandbox = Sandbox::new();
    let lost_actions = |flag| {
        let fight = sandbox.json(&format!("fight demo --party gudrun --foe monster:hp=9000 --ticks 40 {flag}"));
        ticks_of(&fight, "GUDRUN has guarded").len()
    };
    assert!(lost_actions("") == 0 && lost_actions("--defend") >= 2);
}

#[test]
fn a_fight_that_nobody_can_win_is_a_draw_at_once() {
    let sandbox = Sandbox::new();
    let sides = "--party pellam:stored_armour=200 --foe monster:level=20";
    let fight = sandbox.json(&format!("fight demo {sides} --ticks 1000000"));
    assert_eq!([&fight["winner"], &fight["ending"], &fight["ticks"]], [&Value::Null, &json!("stalemate"), &json!(64)]);
    assert_eq!(sandbox.json(&format!("fight demo {sides} --runs 50"))["laws"]["classic"]["draws"], 50);
    // A Fireball passes any armour.
    let caster = sandbox.json("fight demo --party pellam:stored_armour=200 --foe monster:level=4,hp=9000,type=3");
    assert_eq!(caster["winner"], "foes");

    // A leader who guards every blow of a quicker monster never strikes.
    let guarded = sandbox.json("fight demo --party orla:stored_armour=120 --defend --foe monster:level=6");
    assert_eq!([&guarded["ending"], &guarded["ticks"]], [&json!("stalemate"), &json!(128)]);
    let quicker = sandbox.json("fight demo --party orla:stored_armour=120,speed=0x30 --defend --foe monster:level=6");
    assert_eq!(quicker["winner"], "party");

    let cut_short = &sandbox.json("fight demo --foe monster:level=2,hp=9000 --runs 10 --ticks 20")["laws"]["classic"];
    assert_eq!([&cut_short["draws"], &cut_short["out_of_time"]], [0, 10]);
}

#[test]
fn a_blow_that_takes_less_than_it_dealt_says_why() {
    let sandbox = Sandbox::new();
    let log = |sides: &str| sandbox.json(&format!("fight demo {sides}"))["log"].to_string();
    assert!(log("--party orla:hp=255 --foe monster:level=100").contains("keeps only the low byte of the"));
    assert!(log("--party pellam:hp=0 --foe monster:level=9 monster:level=9").contains("PELLAM is already dead"));
}

#[test]
fn what_is_not_as_the_game_would_have_it_gets_a_word() {
    let sandbox = Sandbox::new();
    let mut broken = crate::support::damage::DEMO_SAVE.to_vec();
    // The type of the fourth live monster.
    broken[0x8054 + 3 * 16 + 10] = 5;
    sandbox.write("broken", broken);
    let cases = [
        ("fight demo-save --party quill --foe monster", "QUILL is dead in this save"),
        ("fight demo-save --party sefa --foe monster", "SEFA is dead in this save"),
        ("fight demo-save --foe monster:tower=serp,slot=1 --team", "traders are left out"),
        ("fight demo --party pellam:spell_to_cast=blaze --foe monster", "leaves out Blaze's fire"),
        ("fight demo --foe monster --armour-scale 0.5", "none of the chosen laws uses an armour scale"),
        ("fight broken --game demo --foe monster:tower=serp,slot=3", "the type of 1 monster is above 4"),
        ("campaign broken --game demo --runs 1", "the type of 1 monster is above 4"),
        (
            "campaign demo --party orla --levels 1 --runs 1",
            "so ORLA and any other member set below their own level keep their stats",
        ),
    ];
    for (arguments, words) in cases {
        let said = sandbox.expect(0, arguments).stderr;
        assert!(said.contains(words), "{arguments}: {said}");
    }
}

#[test]
fn the_output_says_what_is_left_out() {
    let sandbox = Sandbox::new();
    let words = |arguments: &str| sandbox.expect(0, arguments).stdout.replace('\n', " ");
    let caster = words(
        "fight demo --party gudrun:hp=250,worn_spell=antimage-31 --foe monster:level=6,type=1,hp=9000 --ticks 900",
    );
    for said in
        ["Nobody moves, heals or flees", "taken from the game's code", "Confuse is not modelled, and does nothing"]
    {
        assert!(caster.contains(said), "{said}");
    }
    assert!(words("fight demo --foe monster --runs 3").contains("Nobody moves, heals or flees"));
}

#[test]
fn a_law_gives_the_same_fight_by_name_as_a_formula_and_installed() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --law hybrid --armour-scale 0.5 -o patched");
    let sides = "--party orla tamsin quill:left=0x5D,right=darts,arrows=9 --foe monster:level=4 monster:level=3,type=1";
    let fight = |arguments: &str| ending(&sandbox.json(&format!("fight {arguments} {sides}")));
    let hybrid = fight("demo --law hybrid --armour-scale 0.5");
    assert_eq!(
        hybrid,
        fight("demo --define 'mine = raw - max(armour, raw * armour / (armour + 10))' --armour-scale 0.5")
    );
    assert_eq!(hybrid, fight("patched"));
    assert_eq!(fight("patched --law classic"), fight("demo"));
    assert_ne!(hybrid, fight("demo"));
}

#[test]
fn own_runs_the_blows_of_code_that_was_changed_by_hand() {
    let sandbox = Sandbox::new();
    // The bound of the opposed rolls becomes 50.
    sandbox.write("recoded", demo_replacing(&[0x72, 100], &[0x72, 50]));
    let mut differ = false;
    for rng in [7, 42, 99, 200] {
        let damage = |copy: &str| {
            sandbox.json(&format!("attack {copy} orla monster:level=4 --rng {rng}"))["damage"].as_u64().unwrap()
        };
        let own = damage("recoded --engine cpu");
        let fight =
            sandbox.json(&format!("fight recoded --party orla --foe monster:level=4,hp=900 --rng {rng} --ticks 1"));
        assert_eq!([&fight["law"], &fight["foes"][0]["hp"]], [&json!("own"), &json!(900 - own)]);
        differ |= own != damage("demo");
    }
    assert!(differ);
}

#[test]
fn runs_repeat_under_their_seed_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let rates = |flags: &str| {
        sandbox.json(&format!("fight demo --foe monster:level=6 --runs 3000 --law all {flags}"))["laws"].clone()
    };
    let one = rates("--threads 1");
    assert!(one == rates("--threads 3") && one != rates("--seed 2"));
    assert_eq!(Vec::from_iter(one.as_object().unwrap().keys()), ["classic", "wiki", "hybrid"]);
    let count = |key: &str| one["classic"][key].as_u64().unwrap();
    assert!(
        count("victories") > 0
            && count("defeats") > 0
            && count("victories") + count("defeats") + count("draws") == 3000
    );
    assert!(count("total_deaths") >= 4 * count("defeats"));
}

#[test]
fn a_saves_living_members_are_the_default_party_and_a_team_comes_when_asked() {
    let sandbox = Sandbox::new();
    // 15 − agility / 16 − level / 2 is more than 8 for each, so nobody acts twice in nine ticks.
    assert_eq!(ticks_of(&sandbox.json("fight demo-save --foe monster:hp=9000 --ticks 9"), "ORLA"), [1]);
    let saved = sandbox.json("show demo-save party")["players"][0]["members"].clone();
    let present = saved.as_array().unwrap().iter().filter(|member| member["alive"] == true && member["apart"] == false);
    let fight = sandbox.json("fight demo-save --game demo --foe monster --ticks 0");
    assert!(
        fight["party"]
            .as_array()
            .unwrap()
            .iter()
            .map(|member| &member["index"])
            .eq(present.map(|member| &member["index"]))
    );

    sandbox.expect(0, "patch demo --set monsters:tower=serp,slot=3,joins=0 -o teamed");
    let foe = "fight teamed --foe monster:tower=serp,slot=3 --ticks 0";
    assert!(sandbox.expect(0, foe).stderr.contains("--team adds the rest of its team"));
    let levels = |flag| {
        Vec::from_iter(
            sandbox.json(&format!("{foe} {flag}"))["foes"].as_array().unwrap().iter().map(|foe| foe["level"].clone()),
        )
    };
    assert_eq!((levels(""), levels("--team")), (vec![json!(5)], vec![json!(3), json!(5)]));
}

#[test]
fn a_fight_that_cannot_be_is_refused_with_its_reason() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--party pellam:spell_to_cast=firepath --foe monster", "only sets the floor on fire"),
        ("--party pellam:spell_to_cast=confuse --foe monster", "does not model the spell Confuse"),
        ("--party 0 1 2 3 4 --foe monster", "at most 4 members"),
        ("--foe monster monster monster monster monster", "at most 4 members"),
        ("--party orla 0 --foe monster", "twice"),
        ("--party monster --foe monster", "--foe"),
        ("--foe orla", "a foe must be a monster"),
        ("--foe monster:type=5", "type"),
        ("--foe monster:tower=serp,slot=1", "trader"),
        ("--foe monster --team", "only an unmodified monster from a tower"),
        ("--foe monster --law door", "replaces the game's whole blow"),
        ("--foe monster --law classic,hybrid", "--runs"),
        ("--foe monster --runs 5 --rng 3", "cannot use a fixed generator state"),
        ("--foe monster --dice ideal", "the game's generators"),
        ("--foe monster --engine cpu", "the demo has no tick routine"),
    ];
    for (arguments, words) in cases {
        sandbox.refuses(&format!("fight demo {arguments}"), &[words]);
    }
}
