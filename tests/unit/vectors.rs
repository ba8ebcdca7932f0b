//! Results measured on the original code. `fixtures/README.md` says how.

use std::collections::HashMap;

use wych::classic::{ArmourRules, Rules, Stance};
use wych::cpu::Attack;
use wych::game::{Champion, Fighter, Profession, Weapon, champion_fields};
use wych::modern::{Dice, Strike, mitigate};
use wych::release::Edition;

use crate::support::{fixture, fixture_text};

type Row = HashMap<String, Option<i64>>;

/// The stock tables with which the vectors were measured.
pub fn stock_rules(edition: Edition) -> Rules {
    let tables: toml::Table = fixture_text("vectors/tables.toml").parse().unwrap();
    let tables = &tables[if edition == Edition::Extended { "bext43" } else { "sps439" }];
    let shields = tables["shields"].clone().try_into().unwrap();
    let weapons: [[u8; 4]; 16] = tables["weapons"].clone().try_into().unwrap();
    // The vectors give each profession outright, so here a form is its profession.
    let by_form = (edition == Edition::Extended).then(|| std::array::from_fn(|form| Profession::from_code(form as u8)));
    Rules::new(ArmourRules::new(edition, shields), weapons.map(Weapon::new), by_form)
}

fn rows(name: &str, count: usize) -> Vec<Row> {
    let file = fixture(&format!("vectors/{name}.csv"));
    let rows: Vec<Row> = csv::Reader::from_reader(&file[..]).deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), count);
    rows
}

fn champion(row: &Row, prefix: &str, edition: Edition) -> Champion {
    let mut champion = Champion::default();
    for field in champion_fields(edition) {
        let column = if field.name == "form" { "profession" } else { field.name };
        field.set(&mut champion, row.get(&format!("{prefix}{column}")).copied().flatten().unwrap_or(0));
    }
    champion
}

fn check_armour(name: &str, count: usize, edition: Edition) {
    let rules = stock_rules(edition);
    for row in rows(name, count) {
        assert_eq!(Some(rules.armour().terms(&champion(&row, "", edition)).total().into()), row["armour"], "{row:?}");
    }
}

fn check_attacks(name: &str, count: usize, edition: Edition) {
    let rules = stock_rules(edition);
    for row in rows(name, count) {
        let byte = |column: &str| row.get(column).copied().flatten().unwrap_or(0) as u8;
        let [attacker, defender] = ["a_", "d_"].map(|side| match byte(&format!("{side}id")) {
            16.. => Fighter::monster(byte(&format!("{side}level"))),
            index => Fighter::Champion { index, champion: champion(&row, side, edition) },
        });
        let [backstab, guard, double_damage] = ["backstab", "guard", "double_damage"].map(|flag| byte(flag) != 0);
        let attack = Attack { attacker, defender, stance: Stance { backstab, guard, double_damage }, rng: byte("rng") };
        for (column, value) in attack.resolve(&rules).readings() {
            assert_eq!(value.map(i64::from), row[column], "{column} of {row:?}");
        }
    }
}

#[test]
fn retail_armour() {
    check_armour("sps439-armour", 3000, Edition::Retail);
}

#[test]
fn retail_attacks() {
    check_attacks("sps439-attack", 3000, Edition::Retail);
}

#[test]
fn extended_armour() {
    check_armour("bext43-armour", 1000, Edition::Extended);
}

#[test]
fn extended_attacks() {
    check_attacks("bext43-attack", 1000, Edition::Extended);
}

#[test]
fn mitigation() {
    for row in rows("hybrid-mitigation", 3163) {
        let [damage, armour, result] = ["damage", "armour", "result"].map(|column| row[column].unwrap() as i32);
        assert_eq!(mitigate(damage, armour), result, "{row:?}");
    }
}

#[test]
fn strikes() {
    for row in rows("hybrid-strike", 500) {
        let value = |column: &str| row[column].unwrap() as i32;
        let dice = Dice { count: value("n") as u8, sides: value("m") as u8 };
        let strike = Strike { dice, add: value("flat_add"), percent: value("mult_pct"), luck: 0 };
        assert_eq!(
            (strike.amount(value("dice_total") as u32), strike.mean_x2()),
            (value("amount"), value("mean_x2")),
            "{row:?}"
        );
    }
}
