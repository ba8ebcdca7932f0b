//! A retail party member loses only the low byte of a blow.

use serde_json::json;

use crate::sandbox::Sandbox;

const ALWAYS_256: &str = "--define 'k = 256' --law k";
const FIX: &str = "--fix low-byte-of-damage";

#[test]
fn a_law_whose_blows_wrap_is_an_error_until_the_fix_is_added() {
    let sandbox = Sandbox::new();
    let run = sandbox.expect(1, &format!("patch demo {ALWAYS_256} -o out"));
    assert!(run.stderr.contains(FIX) && !sandbox.path("out").exists(), "{run:?}");
    sandbox.expect(0, &format!("patch demo {ALWAYS_256} {FIX} -o fixed"));
    assert_eq!(sandbox.json("identify fixed")[0]["rules"]["fixes"], json!(["low-byte-of-damage"]));
    sandbox.expect(1, "patch fixed --unfix low-byte-of-damage -o out");

    sandbox.expect(0, &format!("patch demo {ALWAYS_256} --force -o forced"));
    assert!(sandbox.expect(1, "check forced").stdout.contains(FIX));
    sandbox.expect(0, "patch forced --set orla:level=5 -o out");
    sandbox.expect(0, "patch demo --define 'k = 60' --law k -o out");
    sandbox.expect(0, "patch demo --law hybrid --armour-scale 0.3 -o out");
}

#[test]
fn monsters_that_are_raised_until_their_blows_wrap_get_a_warning() {
    let sandbox = Sandbox::new();
    let warns = |edits: &str| sandbox.expect(0, &format!("patch demo {edits} --dry-run")).stderr.contains(FIX);
    assert!(warns("--set monsters:level=42"));
    assert!(!warns("--set monsters:level=5") && !warns(&format!("--set monsters:level=42 {FIX}")));
}

#[test]
fn a_blow_of_256_takes_nothing_without_the_fix_and_kills_with_it() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &format!("patch demo {ALWAYS_256} --force -o plain"));
    sandbox.expect(0, &format!("patch demo {ALWAYS_256} {FIX} -o fixed"));
    // With 255 hit points, a member would outlive a blow that was only cut down to a byte.
    let member = "orla:hp=255,max_hp=255";
    let chances = |copy: &str| {
        let own = &sandbox.json(&format!("compare {copy} monster:level=30 {member} --laws own"))["laws"]["own"];
        [&own["kill_within"][0]["chance"], &own["no_damage"]].map(|chance| chance.as_f64().unwrap())
    };
    let ([without, _], [with, misses]) = (chances("plain"), chances("fixed"));
    assert!(without == 0.0 && with > 0.5 && (with + misses - 1.0).abs() < 1e-9);

    let left = |copy: &str| {
        sandbox.json(&format!("fight {copy} --party {member} --foe monster:level=30 --ticks 100"))["party"][0].clone()
    };
    assert_eq!(json!([left("plain")["hp"], left("fixed")["alive"]]), json!([255, false]));
    assert!(sandbox.expect(0, "compare plain monster:level=30 orla").stderr.contains("only the low byte"));
}

#[test]
fn what_a_campaign_calls_taken_is_what_a_member_loses() {
    let sandbox = Sandbox::new();
    let campaign =
        sandbox.json("campaign demo --define 'whole = 256' --define 'over = 259' --define 'small = 3' --runs 1");
    for tower in campaign["towers"].as_array().unwrap() {
        let taken = |law: &str| tower["laws"][law]["taken"].as_f64().unwrap();
        assert!(taken("whole") == 0.0 && taken("over") == taken("small") && taken("small") > 0.0, "{tower}");
    }
}
