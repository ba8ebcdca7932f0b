//! Results measured on the original code. `fixtures/README.md` says how.

use std::collections::HashMap;

use wych::classic::{ArmourRules, Rules, Stance};
use wych::cpu::Attack;
use wych::game::{Champion, Field, Fighter, Profession, Weapon};
use wych::modern::{Dice, Strike, mitigate};
use wych::release::Edition;

use crate::support::fixture;

type Row = HashMap<String, Option<i64>>;

/// The stock tables with which the vectors were measured.
#[rustfmt::skip]
pub fn stock_rules(edition: Edition) -> Rules {
    let (shields, weapons) = match edition {
        Edition::Extended => ([4, 9, 14, 7, 12, 16, 21], [
            [6, 3, 0, 0], [16, 8, 10, 0], [10, 5, 15, 15], [12, 10, 15, 30],
            [16, 15, 25, 10], [20, 15, 40, 30], [20, 25, 30, 30], [32, 30, 60, 50],
            [10, 8, 5, 0], [12, 12, 10, 0], [20, 12, 40, 10], [20, 20, 40, 20],
            [20, 30, 30, 20], [6, 0, 0, 40], [8, 6, 20, 30], [16, 8, 25, 40],
        ]),
        _ => ([1, 2, 4, 3, 4, 5, 7], [
            [4, 0, 0, 0], [6, 3, 10, 0], [6, 0, 10, 30], [8, 0, 5, 5],
            [8, 2, 10, 5], [10, 6, 15, 30], [10, 8, 25, 10], [16, 25, 60, 50],
            [10, 0, 0, 0], [10, 2, 5, 0], [12, 4, 0, 0], [12, 6, 10, 5],
            [12, 8, 15, 0], [6, 0, 0, 40], [8, 2, 20, 30], [12, 2, 25, 40],
        ]),
    };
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
    for field in Field::all(edition) {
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
