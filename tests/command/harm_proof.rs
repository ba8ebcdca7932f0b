//! `verify` on the rest of combat, as far as the demo has it.

use crate::sandbox::Sandbox;
use crate::support::demo_replacing;

#[test]
fn a_changed_rule_is_warned_of_and_fails_the_proof() {
    let sandbox = Sandbox::new();
    // A new level gives at least 8 hit points in place of 9.
    sandbox.write("recoded", demo_replacing(&[0xE2, 0x68, 6, 0, 0, 9], &[0xE2, 0x68, 6, 0, 0, 8]));
    assert!(sandbox.expect(1, "verify recoded --cases 1000").stdout.contains("Mismatch on the new level"));
    assert!(sandbox.expect(0, "fight recoded --foe monster").stderr.contains("arrows or spells is changed"));
}

#[test]
fn practice_is_put_where_the_code_looks_for_it() {
    let sandbox = Sandbox::new();
    // The operand of its `lea`.
    sandbox.write("moved", demo_replacing(&[0x43, 0xF9, 0, 0, 0x92, 0x22], &[0x43, 0xF9, 0, 0, 0x92, 0x42]));
    let verdict = sandbox.json("verify moved --cases 1000");
    assert_eq!(verdict["ok"], true);
    assert!(verdict["harm"]["rules"].as_array().unwrap().iter().any(|rule| rule["name"] == "spell's quality"));
}
