//! Rules that are installed in the demo, recognised again, carried over and taken out.

use serde_json::{Value, json};
use wych::edit::ips;
use wych::release::{CodeState, DEMO};

use crate::sandbox::Sandbox;
use crate::support::{demo_replacing, demo_with, disk, fixture, read, save};

const SPARE: std::ops::Range<usize> = 0x2C20..0x3020;
const EVERYTHING: &str = "--define 'percent = raw * 100 / (100 + 4 * armour)' --law percent --armour-scale 0.75 \
    --fix all --set 'Plate Mail:armour=12' --set 0x2C:armour=5 --set 'monster:armour=min(40, level * 2)'";

/// A field of one blow, which must be the same natively and by the copy's code.
fn blow(sandbox: &Sandbox, arguments: &str, field: &str) -> Value {
    let [native, cpu] = ["native", "cpu"].map(|engine| sandbox.json(&format!("attack {arguments} --engine {engine}")));
    assert_eq!(native[field], cpu[field], "{arguments}");
    cpu[field].clone()
}

#[test]
fn everything_is_installed_stated_and_proved_on_every_branch() {
    let sandbox = Sandbox::new();
    let patched = sandbox.json(&format!("patch demo {EVERYTHING} -o mod"));
    assert_eq!(json!([patched["installed"]["is_proved"], patched["other"]]), json!([true, []]));
    assert_eq!(sandbox.read("mod").len(), DEMO.len());

    let identity = &sandbox.json("identify mod")[0];
    let rules = &identity["rules"];
    assert_eq!(
        json!([identity["code"], rules["law"], rules["formula"], rules["armour_scale"], rules["monster_armour"]]),
        json!(["stamped", "percent", "raw * 100 / (100 + 4 * armour)", 0.75, "min(40, level * 2)"])
    );
    assert_eq!(rules["armour"][0], json!({"code": 0x1D, "name": "PLATE MAIL", "armour": 12, "stock": 7}));
    for command in ["identify mod", "armour mod orla", "attack mod orla monster", "verify mod --cases 0"] {
        let run = sandbox.expect(0, command);
        let text = run.stdout.replace('\n', " ");
        assert!(
            run.stderr.is_empty()
                && text.contains("PLATE MAIL has armour 12")
                && text.contains("damage-wraps is fixed")
        );
    }

    let verdict = sandbox.json("verify mod");
    let branches = verdict["branches"].as_array().unwrap();
    assert!(branches.iter().all(|branch| branch["taken"] == true && branch["passed"] == true));
    assert!(
        branches.iter().filter(|branch| SPARE.contains(&(branch["offset"].as_u64().unwrap() as usize))).count() > 10
    );
    assert_eq!(json!([verdict["rules"], verdict["step_cases"]]), json!([rules, 853 * 256 + 853 * 65 + 256 * 65]));
}

#[test]
fn hybrid_is_installed_at_any_scale() {
    let sandbox = Sandbox::new();
    for scale in ["0", "0.004", "0.333333333333333", "2.5", "999.999"] {
        sandbox.expect(0, &format!("patch demo --law hybrid --armour-scale {scale} -o mod"));
        let laws = &sandbox.json(&format!("compare mod quill:level=200 pellam:stored_armour=3 --armour-scale {scale}"))
            ["laws"];
        assert_eq!(laws["own"]["weights"], laws["hybrid"]["weights"], "{scale}");
    }
    assert!(sandbox.expect(0, "patch mod --law hybrid -o plain").stderr.contains("from 999.999 back to 1"));
    sandbox.expect(0, "patch demo --fix all --unfix armour-wraps -o mod");
    assert_eq!(sandbox.json("identify mod")[0]["rules"]["fixes"].as_array().unwrap().len(), 4);
}

#[test]
fn each_fix_mends_its_bug_and_no_other() {
    // A fix, a blow, what to read of it, and that with the bug and without, worked out from docs/combat.md.
    let cases = [
        ("armour-wraps", "monster orla:stored_armour=255", "armour", 1, 255),
        ("anything-is-armour", "monster sefa:body=sabre,gloves=0x30", "armour", 58, 0),
        (
            "shared-backstab-flag",
            "quill 1:level=40,agility=0,left=none,right=none --backstab",
            "defence_score",
            200,
            50,
        ),
        (
            "damage-wraps",
            "0:level=255,worn_spell=warpower-4,strength=0,left=none,right=none monster:level=0",
            "damage",
            8,
            1020,
        ),
    ];
    let sandbox = Sandbox::new();
    for (installed, ..) in cases {
        sandbox.expect(0, &format!("patch demo --fix {installed} -o mod"));
        for (fix, fighters, field, with_bug, mended) in cases {
            let expected = if fix == installed { mended } else { with_bug };
            assert_eq!(blow(&sandbox, &format!("mod {fighters}"), field), expected, "{fix} under {installed}");
        }
    }
    sandbox.expect(0, "patch demo --fix shared-backstab-flag,armour-wraps -o mod");
    let raw =
        |copy| sandbox.json(&format!("attack {copy} quill orla --backstab"))["steps"]["hit"]["raw"].as_u64().unwrap();
    assert_eq!(raw("mod"), 3 * raw("demo"));
    let wraps =
        |copy| sandbox.expect(0, &format!("check {copy} --set orla:stored_armour=255")).stdout.contains("wraps");
    assert_eq!(["demo", "mod"].map(wraps), [true, false]);
}

#[test]
fn armour_values_reach_the_code_and_stock_values_install_none() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o mine");
    let tables = String::from_utf8(sandbox.read("mine/tables.toml")).unwrap();
    sandbox.expect(0, "patch demo mine/tables.toml --set 'monster:armour=level + level / 2' -o same");
    assert!(sandbox.read("same") == DEMO);

    sandbox.write("tables.toml", tables.replace("PLATE MAIL (0x1D)\"\narmour = 7", "PLATE MAIL (0x1D)\"\narmour = 12"));
    sandbox
        .expect(0, "patch demo tables.toml --set 0x2B:armour=4 --set 'monster:armour=level * level / 99 - 1' -o mod");
    assert_eq!(sandbox.armours("mod sefa:body=plate-mail sefa:body=plate-mail,gloves=0x2B --engine cpu"), "12 16");
    assert_eq!([0, 127].map(|level| blow(&sandbox, &format!("mod orla monster:level={level}"), "armour")), [0, 161]);
    assert_eq!(sandbox.json("show mod body")[2], json!({"code": 0x1D, "name": "PLATE MAIL", "armour": 12}));
    let undone = sandbox.expect(0, "patch demo --set 0x1D:armour=12 mine/tables.toml --dry-run");
    assert!(undone.stderr.contains("undoes an earlier edit"));
}

#[test]
fn edits_build_on_the_rules_and_taking_them_out_restores_the_stock_bytes() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &format!("patch demo {EVERYTHING} -o all"));
    sandbox.expect(0, "patch demo --set 0x2C:armour=5 --define percent=RAW*100/(100+4*armour) --law percent -o first");
    let rest = "--armour-scale 0.75 --fix all --set 0x1D:armour=12 --set monster:armour=min(40,level*2)";
    sandbox.expect(0, &format!("patch first {rest} -o second"));
    assert!(sandbox.read("second") == sandbox.read("all"));

    sandbox.expect(0, "patch all --law classic -o lawless");
    let changes = sandbox.expect(1, "diff all lawless --json").stdout;
    let changes: Value = serde_json::from_str(&changes).unwrap();
    assert_eq!(json!([changes["changes"], changes["other"], changes["rules"][0]["to"]]), json!([[], [], "classic"]));
    assert_eq!(changes["rules"].as_array().unwrap().len(), 2, "the law and its scale");

    sandbox.expect(1, "diff all demo --toml undo.toml");
    sandbox.expect(0, "patch all undo.toml -o stock");
    assert!(sandbox.read("stock") == DEMO);
}

#[test]
fn rules_travel_as_edits_and_patches_and_on_disks() {
    let sandbox = Sandbox::new();
    sandbox.write("disk.adf", disk("ofs")).write("save", save(false));
    sandbox.expect(0, &format!("patch disk.adf {EVERYTHING} --in-place --ips mod.ips --bps mod.bps"));
    sandbox.expect(0, "patch disk.adf --unwrap -o mod");
    sandbox.expect(1, "diff demo mod --toml mod.toml");
    sandbox.expect(0, "extract mod -o extracted");
    for edits in ["mod.ips", "mod.bps", "mod.toml", "extracted/tables.toml"] {
        let run = sandbox.expect(0, &format!("patch demo {edits} -o again"));
        assert!(sandbox.read("again") == sandbox.read("mod") && run.stderr.is_empty(), "{edits}: {run:#?}");
        assert!(run.stdout.contains("agrees with the native rules"), "{edits} is proved too");
    }
    assert_eq!(sandbox.armours("save orla --game disk.adf"), "14");
}

#[test]
fn a_stamp_that_does_not_match_its_code_counts_as_changed_code() {
    let sandbox = Sandbox::new();
    let patched = sandbox.json(&format!("patch demo {EVERYTHING} -o mod"));
    let stamped = sandbox.read("mod");
    let name = SPARE.start + 6..SPARE.start + 6 + "percent".len();
    let lines = patched["installed"]["listing"].as_array().unwrap();
    let offsets = lines.iter().flat_map(|line| {
        let start = line["offset"].as_u64().unwrap() as usize;
        start..start + line["bytes"].as_str().unwrap().len() / 2
    });
    let offsets: Vec<usize> = offsets.collect();
    assert!((0..DEMO.len()).all(|at| DEMO[at] == stamped[at] || offsets.contains(&at)), "the listing is whole");
    for offset in offsets.into_iter().filter(|offset| !name.contains(offset)) {
        for bit in 0..8 {
            let mut mutant = stamped.clone();
            mutant[offset] ^= 1 << bit;
            assert_eq!(read(mutant).identity().code, CodeState::Changed, "bit {bit} at {offset:#x}");
        }
    }

    let hundred = lines.iter().find(|line| line["instruction"] == "MOVEQ.L #100, D1").unwrap();
    let mut mutant = stamped;
    mutant[hundred["offset"].as_u64().unwrap() as usize + 1] ^= 1;
    sandbox.write("mutant", mutant).expect(1, "verify mutant --cases 0");
    assert!(sandbox.expect(0, "identify mutant").stdout.contains("does not match its code"));
    assert_eq!(sandbox.json("identify mutant")[0]["rules"], Value::Null);
    sandbox.refuses(
        "patch mutant --law classic -o out",
        &["its code does not match the stamp that lists its installed rules"],
    );
}

#[test]
fn it_is_refused_where_the_code_cannot_go() {
    let sandbox = Sandbox::new();
    sandbox.write("used", demo_with(SPARE.end - 1, &[1])).write("save", save(false));
    sandbox.write("changed", demo_replacing(&[0x72, 100], &[0x72, 50]));
    sandbox.write("old", fixture("stored/format-1/demo.hunk")).write("mod.toml", "[rules]\nfix = 'all'");
    let copies = [
        ("used", "another mod has used 1 byte of the spare range"),
        ("changed", "changed by hand"),
        ("save --game demo", "a save holds no code"),
        ("old", "too old"),
        ("old --release demo", "too old"),
    ];
    for (copy, why) in copies {
        for edit in ["--law hybrid", "--fix all", "--set 0x1D:armour=12", "--set monster:armour=1", "mod.toml"] {
            sandbox.refuses(&format!("patch {copy} {edit} --force -o out"), &[why]);
        }
    }
    sandbox.expect(0, "extract demo -o mine");
    assert!(sandbox.expect(0, "patch changed mine/tables.toml -o out").stderr.contains("is left as it is"));

    let long = format!(
        "--law a --define a=raw{} --set monster:armour=level{}",
        "*99/(raw-999)".repeat(15),
        "*9/(level-999)".repeat(13)
    );
    sandbox.refuses(&format!("patch demo {long} -o out"), &["not enough space", "1024 are free"]);
}

#[test]
fn a_request_that_makes_no_sense_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("headless.toml", "law = 'hybrid'").write("edits.toml", "[rules]\n[laws]\na = '1 / armour'");
    let requests = [
        ("--law door", "cannot be installed"),
        ("--law raw-armour", "--define"),
        ("--set 'plate mail:armor=3'", "did you mean `armour`"),
        ("headless.toml", "put a line `[rules]` above it"),
        ("--rules edits.toml", "a file of edits"),
        ("edits.toml --law a", "in the law a, `1 / armour` divides by zero"),
        ("--law hybird", "did you mean `hybrid`"),
        ("--armour-scale 0.5", "the law is classic, which has no scale"),
        ("--law hybrid --armour-scale fit", "cannot fit an armour scale"),
        ("--fix short-generator", "choose one of armour-wraps"),
        ("--fix damage-wraps --unfix damage-wraps", "both fixed and unfixed"),
        ("--set rapier:armour=3", "not body armour, a shield or gloves"),
        ("--set 0x1D:armour=256", "0 to 255"),
        ("--set 0x1D:armour=1,armour=2", "two values"),
        ("--set 'monster:armour=3 * level'", "--set:1:16: `3 * level` gives 258, which is too large, at level = 86"),
    ];
    for (flags, why) in requests {
        sandbox.refuses(&format!("patch demo {flags} -o out"), &[why]);
    }
    assert!(sandbox.expect(0, "patch demo --define a=raw --dry-run").stderr.contains("defined but not installed"));
}

#[test]
fn a_change_that_happens_to_give_the_stock_rules_still_fails_the_proof() {
    let sandbox = Sandbox::new();
    let listing = &sandbox.json("patch demo --set 0x1D:armour=15 -o mod")["installed"]["listing"];
    let table = listing.as_array().unwrap().iter().find(|line| line["part"] == "armour by the piece").unwrap();
    let mut mutant = sandbox.read("mod");
    mutant[table["offset"].as_u64().unwrap() as usize + 2] ^= 8;
    assert_eq!(sandbox.write("mutant", mutant).armours("mutant sefa:body=0x1D --engine cpu"), "7");
    assert!(sandbox.expect(1, "verify mutant --cases 0").stdout.contains("does not match its stamp."));
}

#[test]
fn a_binary_patch_that_would_break_rules_is_refused_even_by_force() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monster:armour=level -o mod --ips first.ips");
    sandbox.expect(0, "patch demo --fix damage-wraps --ips second.ips --bps second.bps");
    for edits in ["mod second.ips", "mod second.bps", "demo first.ips second.ips"] {
        sandbox.refuses(&format!("patch {edits} --force -o out"), &["cannot be stacked"]);
    }
    let for_43 = [DEMO, &vec![0; 0x560FE - DEMO.len()], b"WYCH"].concat();
    sandbox.write("other.ips", ips::create(DEMO, &for_43).unwrap());
    sandbox.refuses("patch demo other.ips --layer game --force -o out", &["this patch installs rules in sps43"]);
}
