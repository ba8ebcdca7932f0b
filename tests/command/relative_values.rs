//! `+=` counts from the value that a fighter would otherwise have.

use proptest::prelude::*;
use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::support::{save, seeded};

/// Every way to name a fighter. `COPY` is the copy, and `WHO` the fighter.
const COMMANDS: [&str; 15] = [
    "armour COPY WHO",
    "attack COPY WHO monster:level=3",
    "attack COPY monster:level=3 WHO",
    "attack COPY WHO monster:level=3 --cast missile",
    "compare COPY WHO monster:level=3 --laws classic",
    "compare COPY monster:level=3 WHO --laws classic",
    "compare COPY WHO monster:level=3 --laws classic --cast missile",
    "sweep COPY WHO monster --vary d.level=1..2 --laws classic",
    "sweep COPY monster WHO --vary a.level=1..2 --laws classic",
    "sweep COPY WHO monster --vary a.intelligence=20,60 --laws classic --cast missile",
    "fight COPY --party WHO --foe monster:level=3",
    "fight COPY --party WHO --foe monster:level=3 --runs 20",
    "campaign COPY --party WHO --laws classic --runs 2",
    "skirmish COPY fight.toml",
    "report COPY --attacker WHO -o -",
];

/// The fields of a retail champion that hold no object and no spell.
fn numeric_fields() -> Vec<String> {
    let champion = Sandbox::new().json("show demo orla");
    let fields = champion["fields"].as_object().unwrap().keys();
    fields.filter(|field| champion["names"].get(field).is_none()).cloned().collect()
}

/// What a command prints for a fighter. A sweep, a report and a scenario repeat the fighter as it was written.
fn output(sandbox: &Sandbox, command: &str, copy: &str, fighter: &str) -> String {
    let scenario = format!(
        "member = [{{ fighter = '{fighter}', rate = 20 }}]\ngroup = [{{ level = 2, distance = 10, rate = 20 }}]"
    );
    let command = command.replace("COPY", copy).replace("WHO", fighter);
    sandbox.write("fight.toml", scenario).expect(0, &command).stdout
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn adding_0_to_every_number_changes_nothing(
        champion in 0..16,
        level in 1..12,
        fields in Just(numeric_fields()).prop_shuffle(),
    ) {
        let sandbox = Sandbox::new();
        let plain = format!("{champion}:level={level}");
        let added = Vec::from_iter(fields.iter().map(|field| format!("{field}+=0"))).join(",");
        for (command, copy) in COMMANDS.iter().flat_map(|command| ["demo", "demo-save --game demo"].map(|copy| (command, copy))) {
            let expected = output(&sandbox, command, copy, &plain);
            prop_assert!(output(&sandbox, command, copy, &format!("{plain},{added}")) == expected, "{command} on {copy}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    /// The demo's save has its champions as a game in progress does, so there each field counts from its stored value.
    #[test]
    fn adding_to_a_saves_numbers_is_the_same_as_giving_the_sums(
        champion in 0..3_usize,
        fields in prop::sample::subsequence(numeric_fields(), 8),
        amount in 1..4_i64,
    ) {
        let sandbox = Sandbox::new();
        let stored = &sandbox.json(&format!("show demo-save {champion}"))["fields"];
        let value = |field: &str| stored[field].as_i64().unwrap();
        // A campaign counts from the gains of a new level.
        let fields = Vec::from_iter(fields.into_iter().filter(|field| *field != "level" && value(field) < 250));
        let added = Vec::from_iter(fields.iter().map(|field| format!("{field}+={amount}"))).join(",");
        let sums = Vec::from_iter(fields.iter().map(|field| format!("{field}={}", value(field) + amount))).join(",");
        for command in COMMANDS.iter().filter(|command| !command.contains("-o -") && !command.contains("a.intelligence")) {
            let [added, sums] = [&added, &sums].map(|fields| output(&sandbox, command, "demo-save", &format!("{champion}:{fields}")));
            prop_assert_eq!(added, sums, "{}", command);
        }
    }
}

/// Two fields could undo each other if they were only ever tried together.
#[test]
fn adding_0_to_one_number_changes_nothing_where_fields_follow_from_others() {
    let sandbox = Sandbox::new();
    for command in COMMANDS.iter().filter(|command| command.contains("--party") || command.contains("--cast")) {
        let expected = output(&sandbox, command, "demo", "pellam:level=6");
        for field in numeric_fields() {
            let fighter = format!("pellam:level=6,{field}+=0");
            assert_eq!(output(&sandbox, command, "demo", &fighter), expected, "{command} with {field}");
        }
    }
}

#[test]
fn adding_0_to_a_monsters_number_changes_nothing() {
    let sandbox = Sandbox::new();
    for monster in ["monster:level=4", "monster:tower=serp,slot=3"] {
        for command in ["attack demo orla", "compare demo orla", "fight demo --foe"] {
            let [plain, added] =
                ["", ",level+=0,hp+=0"].map(|more| sandbox.json(&format!("{command} {monster}{more}")));
            assert_eq!(plain, added, "{command} {monster}");
        }
    }
    let [plain, added] =
        ["", ",type+=0"].map(|more| sandbox.json(&format!("fight demo --foe monster:tower=serp,slot=3{more}")));
    assert_eq!(plain, added);
}

/// A field of the first member, as a campaign's party reaches the first tower.
fn starting_party(sandbox: &Sandbox, fighter: &str, field: &str) -> i64 {
    let campaign = sandbox.json(&format!("campaign demo --party {fighter} --runs 1 --laws classic"));
    let (_, fields) = campaign["towers"][0]["party"][0]["fighter"].as_str().unwrap().split_once(':').unwrap();
    fields.split(',').find_map(|each| each.strip_prefix(&format!("{field}="))).unwrap().parse().unwrap()
}

#[test]
fn an_amount_is_added_to_what_growth_and_a_new_game_give() {
    let sandbox = Sandbox::new();
    for field in ["max_hp", "strength", "max_vitality", "speed", "max_spell_points"] {
        let plain = starting_party(&sandbox, "0:level=8", field);
        for fighter in [format!("0:level=8,{field}+=10"), format!("0:{field}+=10,level=8")] {
            assert_eq!(starting_party(&sandbox, &fighter, field), plain + 10, "{fighter}");
        }
    }

    // The demo's save has the speed that a new game gives.
    let speed = crate::support::damage::DEMO_SAVE[0x19];
    let fight = |speed: String| sandbox.json(&format!("fight demo --party orla:speed{speed} --foe monster:level=5"));
    assert_eq!(fight("-=128".into()), fight(format!("={}", speed - 128)));
    assert_ne!(fight("-=128".into()), fight("+=0".into()));
}

#[test]
fn a_sum_neither_wraps_nor_turns_one_object_into_another() {
    let sandbox = Sandbox::new();
    sandbox.refuses("patch demo-save --set 0:cast_power=120 --set 0:cast_power+=20 -o out", &["140", "-128 to 127"]);
    sandbox.refuses("attack demo 0:cast_power=-120,cast_power-=20 monster", &["from -120 to -140"]);
    sandbox.expect(0, "patch demo-save --set 0:cast_power=-3 --set 0:cast_power+=1 -o out");
    assert_eq!(sandbox.read("out")[0x14], 0xFE);
    for edit in ["orla:left+=1", "orla:gloves-=1", "orla:pocket_1+=0", "item:tower=serp,slot=3,object+=1"] {
        sandbox.refuses(&format!("patch demo --set {edit} -o other"), &["an object"]);
    }
    sandbox.refuses("armour demo orla:body+=1", &["an object"]);
    sandbox.refuses("armour demo orla:worn_spell+=1", &["a spell"]);
}

#[test]
fn a_sum_is_refused_where_a_sweep_would_change_what_it_counts_from() {
    let sandbox = Sandbox::new();
    sandbox.refuses("sweep demo pellam:spell_points+=5 monster --cast missile --vary a.level=1..3", &["at each point"]);
    let boosted = |power| {
        sandbox.json(&format!("sweep demo pellam:cast_power{power} monster --cast missile --vary a.level=8..9"))
    };
    assert_eq!(boosted("+=2"), boosted("=2"));
    sandbox.refuses("sweep demo orla:level+=1 monster --vary a.level=1..3", &["would override"]);
    sandbox.refuses("sweep demo orla monster:hp+=5 --vary d.level=1..3", &["at each point"]);
}

#[test]
fn a_save_does_not_lend_a_spell_the_power_of_the_last_one() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo-save --set pellam:spell_points=60,max_spell_points=60,level=9 -o clean");
    sandbox.expect(0, "patch clean --set 1:cast_power=-40 -o stale");
    let mean = |arguments: &str| -> Value {
        sandbox.json(&format!("compare {arguments} monster --cast missile --game demo"))["laws"]["classic"]["mean"]
            .clone()
    };
    assert!(mean("clean pellam").as_f64().unwrap() > 0.0);
    assert_eq!(mean("stale pellam"), mean("clean pellam"));
    assert_eq!(mean("stale pellam:cast_power+=2"), mean("clean pellam:cast_power=2"));
    assert_ne!(mean("stale pellam:cast_power=2"), mean("clean pellam"));
}

#[test]
fn a_spell_that_cannot_succeed_says_why() {
    let sandbox = Sandbox::new();
    let caster = "pellam:spell_points=90,max_spell_points=90,spell_book=missile";
    for command in [
        format!("compare demo {caster},spell_cooldown=100 monster --cast missile"),
        format!("attack demo {caster},spell_cooldown=100 monster --cast missile"),
        format!("fight demo --foe monster --party {caster},spell_cooldown=100,spell_to_cast=missile"),
    ] {
        let note = sandbox.expect(0, &command).stderr;
        assert!(
            note.contains("Missile always fails for PELLAM") && note.contains("-100 for the spell cooldown"),
            "{note}"
        );
    }
    let note = sandbox.expect(0, &format!("compare demo {caster},level=100 monster --cast missile")).stderr;
    assert!(note.contains("128 or more"), "{note}");
    assert_eq!(sandbox.expect(0, &format!("compare demo {caster},level=9 monster --cast missile")).stderr, "");
}

/// The offsets are those of `docs/formats.md`.
#[test]
fn the_extended_levels_fields_go_by_name_and_by_their_stored_columns() {
    let mut expected = save(true);
    expected[0x18..0x1F].copy_from_slice(&[0xFE, 2, 0xFF, 4, 1, 0x60, 3]);
    expected[0x20..0x24].copy_from_slice(&[7, 8, 9, 1]);
    let sheets = [
        "index,cast_power,spell_cooldown,x,y,facing,speed,floor,level_progress,experience,spells_owed,tower\n\
         0,-2,2,255,4,1,96,3,7,8,9,1",
        "index,unknown_18,unknown_20\n0,0xFE02FF04016003,0x07080901",
        "[[champion]]\nindex = 0\nunknown_18 = '0xFE02FF04016003'\nunknown_20 = 0x07080901",
    ];
    for sheet in sheets {
        let sandbox = Sandbox::new();
        sandbox.write("save", save(true)).write("edits", sheet).expect(0, "patch save edits -o out");
        assert!(sandbox.read("out") == expected, "{sheet}");
    }
}

#[test]
fn several_values_for_one_field_apply_in_order_in_every_table() {
    let sandbox = Sandbox::new();
    // Each row with its field, and the list and the JSON pointer that show it.
    let cases = [
        ("orla:", "level", "orla", "/fields/level"),
        ("dirk:", "range", "weapons", "/0/range"),
        ("0x1D:", "armour", "body", "/2/armour"),
        ("monster:tower=keep,slot=0,", "level", "monsters", "/0/level"),
        ("item:tower=keep,slot=0,", "count", "items", "/0/count"),
    ];
    for (row, field, list, pointer) in cases {
        let value =
            |copy: &str| sandbox.json(&format!("show {copy} {list}")).pointer(pointer).unwrap().as_i64().unwrap();
        let after = |values: &str| {
            sandbox.expect(0, &format!("patch demo --set {row}{} -o out --overwrite", values.replace('F', field)));
            value("out")
        };
        assert_eq!(after("F+=1,F+=1"), value("demo") + 2, "{row}");
        assert_eq!(after("F=9,F-=2"), 7, "{row}");
        assert_eq!(after("F=9,F=9"), 9, "{row}");
        sandbox.refuses(&format!("patch demo --set {row}{field}=8,{field}=9 --dry-run"), &["two values"]);
        sandbox.refuses(&format!("patch demo --set {row}{field}+=200,{field}+=200 --dry-run"), &["out of range"]);
    }
}
