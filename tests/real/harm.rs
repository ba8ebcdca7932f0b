//! The rest of combat on real copies: whole fights on both engines, measured figures, and the proof's own strength.

use serde_json::{Value, json};
use wych::api::{self, File, GameCopy, Job, OpenRequest};
use wych::cpu::{Plan, Proof};

use crate::{EXECUTABLES, reference, sandbox, support};

fn open(bytes: Vec<u8>) -> GameCopy {
    let mut request = OpenRequest::default();
    request.file = File::new("copy", bytes);
    api::open(request).unwrap().result
}

/// The `number`th of a seeded series of fights. Its monsters cast nothing that is not established.
fn seeded_fight(number: u32) -> Value {
    let mut draws = (0..).map(|draw: u32| crc32fast::hash(format!("{number} {draw}").repeat(2).as_bytes()) >> 8);
    let mut below = |bound: u32| draws.next().unwrap() % bound;
    let first = below(16);
    let mut party = Vec::new();
    for slot in 0..=below(4) {
        let hands = match below(2) {
            0 => format!("left={},right={},arrows={},elf_arrows=30", 0x5C + below(3), 3 + below(2), below(12)),
            _ => format!("left={}", 0x30 + below(16)),
        };
        let spell = ["none", "armour-9", "deflect-3", "warpower-12", "antimage-2"][below(5) as usize];
        let hp = 40 + below(200);
        let values = format!("level={},agility={},hp={hp},max_hp={hp}", 1 + below(13), 15 + below(80));
        party.push(format!("{}:{values},{hands},body={},worn_spell={spell}", (first + 5 * slot) % 16, 0x1B + below(9)));
    }
    let mut foe = Vec::new();
    for _ in 0..=below(4) {
        let level = below(10);
        let kind = if level < 4 { below(5) } else { [0, 0, 0, 2, 4][below(5) as usize] };
        foe.push(format!("monster:level={level},type={kind}"));
    }
    json!({"party": party, "foe": foe, "defend": below(3) == 0, "rng": below(256), "die": below(1296), "ticks": 1500})
}

/// How a fight ends, with these members added to its request.
fn ending(copy: &GameCopy, mut request: Value, with: Value) -> Value {
    request.as_object_mut().unwrap().extend(with.as_object().unwrap().clone());
    let answer = copy.fight(&serde_json::from_value(request).unwrap()).unwrap().complete().unwrap();
    let fight = serde_json::to_value(answer).unwrap();
    json!(["ticks", "winner", "party", "foes", "rng_after", "die_after"].map(|key| &fight[key]))
}

/// The totals of two sampled runs of a fight. Natively, those jump from action to action.
fn rates(copy: &GameCopy, mut request: Value, engine: &str) -> Value {
    request.as_object_mut().unwrap().retain(|key, _| key != "rng" && key != "die");
    (request["runs"], request["engine"]) = (json!(2), json!(engine));
    let answer = copy.fight(&serde_json::from_value(request).unwrap()).unwrap().complete().unwrap();
    serde_json::to_value(answer).unwrap()["laws"].as_object().unwrap().values().next().unwrap().clone()
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_thousand_fights_end_as_they_do_on_the_tick_routine() {
    for path in ["binaries/BLOODWYCH439", "binaries/BEXT43"] {
        let copy = open(reference(path));
        let mut victories = 0;
        for fight in (0..1000).map(seeded_fight) {
            let native = ending(&copy, fight.clone(), json!({}));
            assert_eq!(native, ending(&copy, fight.clone(), json!({"engine": "cpu"})), "{path}: {fight}");
            let [quick, on_the_core] = ["native", "cpu"].map(|engine| rates(&copy, fight.clone(), engine));
            assert_eq!(quick, on_the_core, "{path}, sampled: {fight}");
            victories += u32::from(native[1] == "party");
        }
        assert!((100..900).contains(&victories), "{path}: the party wins {victories}");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn an_installed_hybrid_gives_the_fights_of_that_law() {
    let sandbox = sandbox();
    for id in ["sps439", "sps43"] {
        sandbox.expect(0, &format!("patch {id} --law hybrid -o {id}.hybrid"));
        let [stock, patched] = [id.to_owned(), format!("{id}.hybrid")].map(|name| open(sandbox.read(&name)));
        let mut unlike_classic = 0;
        for fight in (0..200).map(seeded_fight) {
            let hybrid = ending(&stock, fight.clone(), json!({"law": ["hybrid"]}));
            assert_eq!(hybrid, ending(&patched, fight.clone(), json!({"engine": "cpu"})), "{id}: {fight}");
            assert_eq!(hybrid, ending(&patched, fight.clone(), json!({})), "{id}: {fight}");
            unlike_classic += u32::from(hybrid != ending(&stock, fight, json!({})));
        }
        assert!(unlike_classic > 150, "{id}: only {unlike_classic} differ");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn all_sixteen_rules_are_proved_by_release_and_by_signature() {
    let sandbox = sandbox();
    for (id, _) in &EXECUTABLES[..4] {
        let [known, unknown] =
            ["", "--release none"].map(|how| sandbox.json(&format!("verify {id} {how}"))["harm"].clone());
        assert_eq!(known, unknown, "{id}");
        assert_eq!((known["rules"].as_array().unwrap().len(), &known["not_checked"]), (16, &json!([])), "{id}");
        assert_eq!(sandbox.expect(0, &format!("fight {id} --foe monster")).stderr, "", "{id}'s code is stock");
    }
    assert!(sandbox.expect(0, "verify st-demo").stdout.contains("The rest of combat was not checked"));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_changed_rule_is_warned_of_and_fails_the_proof_but_a_changed_table_is_followed() {
    const BIAS: usize = 0x384;
    let sandbox = sandbox();
    let changed = |address: usize, byte: u8| {
        let mut bytes = reference("binaries/BLOODWYCH439");
        bytes[address - BIAS] = byte;
        bytes
    };
    // The 9 hit points that a new level gives at least, and the first bow's shift.
    sandbox.write("recoded", changed(0x4B4B, 20)).write("retabled", changed(0x2B80, 0));
    assert!(sandbox.expect(1, "verify recoded").stdout.contains("Mismatch on the new level"));
    assert!(sandbox.expect(0, "fight recoded --foe monster").stderr.contains("arrows or spells is changed"));
    sandbox.expect(0, "verify retabled");
    let shot = "3:level=8,left=0x5C,right=3,arrows=1 monster --shoot";
    assert_eq!(
        ["sps439", "retabled"].map(|copy| sandbox.json(&format!("attack {copy} {shot}"))["thrown"]["level"].clone()),
        [8, 16]
    );
    assert_eq!(sandbox.expect(0, &format!("attack retabled {shot}")).stderr, "");
}

/// These were measured on the original code, with another emulator.
#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_measured_means_hold() {
    let sandbox = sandbox();
    let mean = |pair: &str| {
        sandbox.json(&format!("compare sps439 {pair} --laws classic"))["laws"]["classic"]["mean"].as_f64().unwrap()
    };
    for (skill, measured) in [(0, "1.32"), (1, "5.04"), (4, "41.53"), (7, "93.94"), (14, "177.94")] {
        assert_eq!(
            format!("{:.2}", mean(&format!("3:level={skill},left=0x5D,right=3,arrows=1 monster:level=5 --shoot"))),
            measured
        );
    }
    // A level 20 blast has no monster's level, so one of level 19 is held against 20/21 of the 600 samples' means.
    for (victim, sampled) in [
        ("level=1", 64.0),
        ("level=14", 48.0),
        ("level=7,worn_spell=antimage-0", 15.0),
        ("level=7,worn_spell=antimage-4", 4.0),
    ] {
        let exact = mean(&format!("monster:level=13 0:{victim} --cast fireball"));
        assert!((exact - sampled * 20.0 / 21.0).abs() < 1.5, "{victim}: {exact}");
    }
}

/// The first and past-the-end addresses of the sixteen rules' routines in SPS 439, without their tables.
#[rustfmt::skip]
const ROUTINES: [(u32, u32); 30] = [
    (0x0904, 0x0924), (0x093E, 0x0948), (0x094C, 0x0954), (0x09F6, 0x0B22), (0x1064, 0x1090), (0x1286, 0x13A8),
    (0x13D8, 0x14E8), (0x150C, 0x15C6), (0x15D6, 0x166A), (0x185C, 0x189E), (0x1982, 0x1AF0), (0x1C9E, 0x1CD4),
    (0x1D58, 0x1EB0), (0x1FD2, 0x2086), (0x20F8, 0x230A), (0x230C, 0x2404), (0x2414, 0x2662), (0x27E0, 0x2B80),
    (0x2B86, 0x2BCE), (0x4B28, 0x4C00), (0x4EA0, 0x4FFE), (0x505C, 0x507E), (0x52F4, 0x53C0), (0x53FE, 0x5466),
    (0x5500, 0x55AA), (0x55AC, 0x55B8), (0x6018, 0x6096), (0x6778, 0x67E6), (0x67EA, 0x683E), (0x688C, 0x6914),
];

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_proof_catches_all_but_the_explained_changes_to_the_rest_of_combat() {
    let game = support::read(reference(EXECUTABLES[0].1));
    let addresses = ROUTINES.into_iter().flat_map(|(start, end)| start..end);
    let offsets: Vec<usize> = addresses.map(|address| game.layout().offset(address).unwrap()).collect();
    assert_eq!(offsets.len(), 6214, "proof.md gives this count");
    let mut blows_only = Plan::default();
    blows_only.harm = false;
    let first_batch = Proof::new(&game, blows_only).unwrap().batches().end;
    let survivors = support::survivors_among(&game, &offsets, Plan::default(), first_batch);
    assert_eq!(survivors, support::explained_survivors("harm-survivors", "SPS 439"));
}
