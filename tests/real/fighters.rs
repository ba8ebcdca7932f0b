//! Fighters that are named on real copies and saves.

use crate::sandbox;

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn an_amount_counts_from_what_the_champion_would_have() {
    let sandbox = sandbox();
    for id in ["sps439", "sps43"] {
        let fight = |member| sandbox.json(&format!("fight {id} --party {member} --foe monster:level=3 --runs 200"));
        assert_eq!(fight("0:speed+=0"), fight("0"), "{id}");
    }
    let campaign = sandbox.json("campaign sps439 --party 0:level=8,max_hp+=10 --laws classic --runs 1");
    assert_eq!(campaign["towers"][0]["party"][0]["hp"], 160);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_saves_stale_power_does_not_spoil_a_spell() {
    let sandbox = sandbox();
    let cast = |caster| format!("compare bloodsave6 --game sps439 {caster} monster --cast fireball --laws classic");
    let [plain, cleared] = ["1", "1:cast_power=0"].map(|caster| sandbox.json(&cast(caster))["laws"].clone());
    assert!(plain == cleared && plain["classic"]["mean"].as_f64().unwrap() > 0.0);
    assert!(sandbox.expect(0, &cast("1:cast_power=-17")).stderr.contains("128 or more"));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_saves_party_fights_alike_whether_or_not_it_is_named() {
    let sandbox = sandbox();
    for (save, game) in [("bloodsave0", "sps439"), ("bloodsave6", "sps439"), ("bextsave2", "sps43")] {
        let fight = |party: &str| sandbox.json(&format!("fight {save} --game {game} --foe monster:level=9 {party}"));
        let unnamed = fight("");
        let members = unnamed["party"].as_array().unwrap().iter().map(|member| member["index"].to_string());
        assert_eq!(fight(&format!("--party {}", Vec::from_iter(members).join(" "))), unnamed, "{save}");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn an_executables_champions_break_no_real_save() {
    let sandbox = sandbox();
    for (save, game) in [("bloodsave6", "sps439"), ("bextsave2", "sps43")] {
        sandbox.expect(0, &format!("extract {game} -o {game}-files"));
        for file in ["champions.csv", "data/champions.stats"] {
            sandbox.expect(0, &format!("patch {save} --game {game} {game}-files/{file} --force -o out"));
            for index in 0..16 {
                let [before, after] = [save, "out"].map(|copy| sandbox.json(&format!("show {copy} {index}")));
                for field in ["x", "y", "floor", "tower", "speed"] {
                    assert!(before["fields"][field].is_u64() && before["fields"][field] == after["fields"][field]);
                }
            }
        }
    }
}
