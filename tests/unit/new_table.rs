//! A table needs only its declaration and its line in `TABLES`. Everything else comes with the model.

use serde_json::{Value, json};

use super::{Column, FormColumns, Record, RowKind, Store, TABLES_TOML, Table, TableValue};
use crate::api::{Edit, GameCopy};
use crate::game::Game;
use crate::release::Resource;
use crate::support::editing::{Editing, copy_of, edits_between, extract};
use crate::support::{demo_offset, demo_with, read};

/// A table that the game does not have. It reads the four colours of worn armour as two rows of two bytes.
pub static RANKS: Table = Table {
    name: "ranks",
    row_name: "rank",
    rows: RowKind::Objects(1..=2),
    store: Store::Bytes(Resource::Palette),
    columns: &[
        Column::byte("size", 0),
        Column::byte("stars", 1).within(0, 5),
        Column::derived_text("parity", |row| match row.record {
            Record::Bytes([size, ..]) if size % 2 == 0 => TableValue::of_text("even"),
            _ => TableValue::of_text("odd"),
        }),
    ],
    has_sheet: true,
    toml_file: Some(TABLES_TOML),
    form: FormColumns::All,
};

fn with_ranks(bytes: [u8; 4]) -> Game {
    read(demo_with(demo_offset(Resource::Palette), &bytes))
}

fn start() -> Game {
    with_ranks([10, 1, 11, 2])
}

fn goal() -> Game {
    with_ranks([10, 1, 20, 5])
}

fn gives_the_goal(edit: impl FnOnce(&mut Editing) -> crate::api::Result<()>) -> bool {
    let mut editing = Editing::new(&start());
    edit(&mut editing).unwrap();
    editing.bytes() == goal().bytes()
}

fn extracted(game: &Game, name: &str) -> String {
    String::from_utf8(extract(game).into_iter().find(|(own, _)| own == name).unwrap().1).unwrap()
}

fn shown(copy: &GameCopy) -> Value {
    serde_json::to_value(copy.show(&serde_json::from_value(json!({"what": "ranks"})).unwrap()).unwrap()).unwrap()
}

#[test]
fn it_is_shown() {
    let expected = json!([
        {"code": 1, "name": "PENNIES", "size": 10, "stars": 1, "parity": "even"},
        {"code": 2, "name": "PLAIN KEYS", "size": 11, "stars": 2, "parity": "odd"},
    ]);
    assert_eq!(shown(&copy_of(&start())), expected);
}

#[test]
fn it_is_extracted_and_read_back_as_csv() {
    let sheet = extracted(&goal(), "ranks.csv");
    assert_eq!(sheet, "code,name,size,stars,parity\n0x01,PENNIES,10,1,even\n0x02,PLAIN KEYS,20,5,even\n");
    assert!(gives_the_goal(|editing| editing.apply_file(sheet)));
}

#[test]
fn it_is_extracted_and_read_back_as_toml() {
    let text = extracted(&goal(), "tables.toml");
    assert!(text.contains("[[rank]]\nname = \"PLAIN KEYS (0x02)\"\nsize = 20\nstars = 5\n"), "{text}");
    assert!(gives_the_goal(|editing| editing.apply_file(text)));
}

#[test]
fn a_phrase_sets_it_within_its_range() {
    assert!(gives_the_goal(|editing| editing.set("plain keys:size=20,stars+=1,stars+=2")));
    for phrase in ["plain keys:stars=6", "plain keys:stars+=4"] {
        let refusal = Editing::new(&start()).set(phrase).unwrap_err().to_string();
        assert!(refusal.contains("from 0 to 5"), "{refusal}");
    }
}

#[test]
fn its_differences_are_listed_and_exported() {
    let diff = crate::edit::Diff::between(&start(), &goal());
    let changes = Vec::from_iter(diff.changes.iter().map(|change| (&change.subject[..], change.field, change.values)));
    assert_eq!(changes, [("PLAIN KEYS (0x02)", "size", [11, 20]), ("PLAIN KEYS (0x02)", "stars", [2, 5])]);
    assert_eq!(diff.other, []);
    assert!(gives_the_goal(|editing| editing.apply_file(edits_between(&start(), &goal()))));
}

#[test]
fn it_has_a_form() {
    let tables = copy_of(&start()).draft().equipment();
    let form = &tables.iter().find(|table| table.name == "ranks").unwrap().rows[1].form;
    let inputs = Vec::from_iter(form.inputs.iter().map(|input| (input.key, &input.value[..])));
    assert_eq!(inputs, [("rename", "PLAIN KEYS"), ("size", "11"), ("stars", "2")]);
    assert_eq!(serde_json::to_value(&form.inputs[2].takes).unwrap(), json!({"kind": "number", "least": 0, "most": 5}));

    let mut row = form.row.clone();
    row.keys.extend([("size".to_owned(), "20".to_owned()), ("stars".to_owned(), "5".to_owned())]);
    assert!(gives_the_goal(|editing| editing.apply(Edit::Row(row), false)));
}

#[test]
fn the_stored_columns_of_a_table_of_bytes_cover_each_byte_of_a_row_once() {
    for table in super::TABLES.iter().filter(|table| matches!(table.store, Store::Bytes(_))) {
        assert!(matches!(table.rows, RowKind::Objects(_)), "{}: only objects have rows of plain bytes", table.name);
        let edition = start().edition();
        let bytes = Vec::from_iter(table.stored_columns(edition).map(|column| column.place(edition)));
        assert_eq!(bytes, Vec::from_iter((0..bytes.len()).map(|byte| byte..byte + 1)), "{}", table.name);
    }
}
