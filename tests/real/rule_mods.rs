//! Rules that are installed in the real releases.

use serde_json::json;

use crate::support::sha256;
use crate::{reference, sandbox};

const AMIGA: [&str; 4] = ["sps439", "sps1927", "sps102", "sps43"];
const OTHER_RULES: &str =
    "--fix all --set 0x1D:armour=12 --set 0x2C:armour=5 --set 'monster:armour=min(40, level * 2)'";

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn each_law_is_proved_on_every_branch_and_comes_out_again() {
    let sandbox = sandbox();
    let laws = ["hybrid", "hybrid --armour-scale 0.5", "percent --define 'percent = raw * 100 / (100 + 4 * armour)'"];
    for (id, law) in AMIGA.into_iter().flat_map(|id| laws.map(|law| (id, law))) {
        sandbox.expect(0, &format!("patch {id} --law {law} -o mod"));
        let verdict = sandbox.json("verify mod");
        let branches = verdict["branches"].as_array().unwrap();
        assert!(branches.iter().all(|branch| branch["taken"] == true && branch["passed"] == true), "{id}, {law}");
        sandbox.expect(0, "patch mod --law classic -o stock");
        assert!(sandbox.read("stock") == sandbox.read(id), "{id}, {law}");
    }
}

/// A copy is recognised by making its code again, so users' stamped copies need these very bytes.
#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn every_rule_fits_at_once_travels_and_gives_the_bytes_of_stamp_format_1() {
    let sandbox = sandbox();
    sandbox.expect(
        0,
        &format!("patch sps439 --law hybrid --armour-scale 0.5 {OTHER_RULES} --unfix low-byte-of-damage -o mod"),
    );
    sandbox.expect(1, "diff sps439 mod --toml mod.toml");
    let mut hashes = Vec::new();
    for id in AMIGA {
        sandbox.expect(0, &format!("patch {id} mod.toml -o ported"));
        let verdict = sandbox.json("verify ported");
        let branches = verdict["branches"].as_array().unwrap();
        assert!(branches.iter().all(|branch| branch["taken"] == true && branch["passed"] == true), "{id}");
        assert_eq!(
            json!([verdict["rules"]["law"], verdict["rules"]["fixes"].as_array().unwrap().len()]),
            json!(["hybrid", 4])
        );
        hashes.push(sha256(&sandbox.read("ported"))[..16].to_owned());
        sandbox.expect(1, &format!("diff ported {id} --toml undo.toml"));
        sandbox.expect(0, "patch ported undo.toml -o stock");
        assert!(sandbox.read("stock") == sandbox.read(id), "{id}");
    }
    assert_eq!(hashes, ["d313fc58e6ad3b7b", "3bed1f12ecc414a3", "15e9abb38c1ace2d", "381863c778d59b62"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn own_gives_the_numbers_of_a_mod_made_with_a_hex_editor() {
    let mut modded = reference("binaries/BLOODWYCH439");
    modded[0x5FC7] = 0x17;
    modded[0x5FDB] = 0x28;
    let sandbox = sandbox();
    let compared = sandbox.write("mod", modded).json("compare mod monster:level=5 blodwyn:body=plate-mail,gloves=0x2c");
    let means = ["classic", "own"].map(|law| format!("{:.2}", compared["laws"][law]["mean"].as_f64().unwrap()));
    assert_eq!(means, ["20.30", "7.08"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn rules_are_refused_where_they_cannot_go() {
    let sandbox = sandbox();
    sandbox.refuses("patch st-demo --law hybrid -o out", &["Atari ST demo"]);
    sandbox.refuses("patch bloodsave0 --game sps439 --law hybrid -o out", &["a save holds no code"]);
    sandbox.refuses("patch sps439 --release none --law hybrid -o out", &["unknown build"]);
    let long = "--law a --define 'a = raw / (armour + 1) + raw / (armour - 999) + raw * raw / (quality + 999)'";
    sandbox.expect(0, &format!("patch sps439 {long} {OTHER_RULES} -o mod --ips mod.ips"));
    sandbox.refuses(&format!("patch sps43 {long} {OTHER_RULES} -o out"), &["not enough space", "474 are free"]);
    for other in ["sps102", "sps43"] {
        sandbox.refuses(&format!("patch {other} mod.ips -o out"), &["this patch installs rules in sps439"]);
    }

    // The width of each game's largest floor.
    for (id, offset, cells) in
        [("sps439", 0xEBBC + 3, "1023 cells"), ("sps102", 0xEC7C + 3, "1023 cells"), ("sps43", 0xF718 + 4, "575 cells")]
    {
        sandbox.expect(0, &format!("patch {id} --law hybrid -o stamped"));
        for copy in [id, "stamped"] {
            let mut wider = sandbox.read(copy);
            wider[offset] += 2;
            sandbox.write("wider", wider).refuses("patch wider --fix all -o out", &[cells]);
            assert_eq!(sandbox.run("check wider").stdout.contains(cells), copy == "stamped");
        }
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn nothing_is_written_if_the_proof_fails() {
    // The blow's sound is no combat code, so the copy still counts as stock with an illegal instruction there.
    let mut modded = reference("binaries/BLOODWYCH439");
    modded[0x88BE - 0x384..][..2].copy_from_slice(&[0x4A, 0xFC]);
    let sandbox = sandbox();
    let run = sandbox.write("mod", modded).expect(1, "patch mod --law hybrid --force -o out");
    assert!(run.stdout.contains("fails its proof") && !sandbox.path("out").exists());
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_law_that_makes_real_blows_wrap_needs_the_fix_which_is_proved() {
    let sandbox = sandbox();
    let double = "--define 'double = 2 * raw - armour' --law double";
    for id in ["sps439", "sps1927", "sps102"] {
        assert!(sandbox.expect(1, &format!("patch {id} {double} -o mod")).stderr.contains("--fix low-byte-of-damage"));
        sandbox.expect(0, &format!("patch {id} {double} --fix low-byte-of-damage -o mod"));
        let verdict = sandbox.json("verify mod");
        let branches = verdict["branches"].as_array().unwrap();
        assert!(branches.iter().all(|branch| branch["taken"] == true && branch["passed"] == true), "{id}");
        assert_eq!(verdict["not_checked"], json!([]));

        let kills = sandbox.json("compare mod monster:level=20 0:hp=255,max_hp=255 --laws classic,own");
        let [classic, own] = ["classic", "own"].map(|law| kills["laws"][law]["kill_within"][0]["chance"].as_f64());
        assert!(own > classic, "{id}");
        let fight = "fight mod --party 0:hp=255,max_hp=255 1 --foe monster:level=25 --rng 77";
        assert_eq!(sandbox.json(fight)["party"], sandbox.json(&format!("{fight} --engine cpu"))["party"]);

        sandbox.expect(0, "patch mod --law classic --unfix all -o stock");
        assert!(sandbox.read("stock") == sandbox.read(id), "{id}");
    }
    sandbox.expect(0, &format!("patch sps43 {double} --dry-run"));
    sandbox.expect(0, "patch sps43 --fix low-byte-of-damage -o same");
    assert!(sandbox.read("same") == sandbox.read("sps43"));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn hybrid_and_the_manuals_formulas_install_without_that_fix() {
    let sandbox = sandbox();
    for scale in ["0.3", "0.5", "1", "2"] {
        sandbox.expect(0, &format!("patch sps439 --law hybrid --armour-scale {scale} --dry-run"));
    }
    let formulas = [
        "raw * 100 / (100 + 4 * armour)",
        "raw - max(armour, raw * armour / (armour + 10))",
        "raw - armour * quality / 64",
    ];
    let page = std::fs::read_to_string(crate::support::project("docs/reference/laws.md")).unwrap();
    for formula in formulas {
        assert!(page.contains(formula));
        sandbox.expect(0, &format!("patch sps439 --define 'a ={formula}' --law a --dry-run"));
    }
}
