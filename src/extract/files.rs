//! The files of an extraction.

use serde::Serialize;

use super::export;
use super::json::GameRecords;
use super::manifest::{self, Manifest, NewManifest, Provenance};
use crate::command_line::EXTRACTED_EDITS;
use crate::game::rule_mod::RuleMod;
use crate::game::{
    CHAMPION_TABLE, Game, Picture, QUEST_TOML, SWITCHES, TABLES, TABLES_TOML, Table, objects, tables_in_file_order,
};
use crate::release::CHAMPIONS;
use crate::text::{EDITS_FORMAT, FORMAT};

const GAME_JSON: &str = "game.json";
const PICTURES: &str = "pictures/";

/// Whether a file at this path in an extraction is one that users edit, other than a raw block.
pub fn is_editable(path: &str) -> bool {
    let path = path.to_lowercase();
    let path = path.as_str();
    let is_of_a_table = |table: &&Table| table.toml_file == Some(path) || sheet_name(table).as_deref() == Some(path);
    path == GAME_JSON || path.starts_with(PICTURES) || TABLES.iter().any(is_of_a_table)
}

fn sheet_name(table: &Table) -> Option<String> {
    table.has_sheet.then(|| format!("{}.csv", table.name))
}

fn portrait_name(champion: usize) -> String {
    format!("portrait-{champion:02}.png")
}

/// The champion whose extracted portrait has this file name. An IFF ILBM extension may replace `.png`.
pub(crate) fn portrait_in(file_name: &str) -> Option<usize> {
    let name = file_name.to_lowercase();
    let (stem, _) = name.rsplit_once('.').filter(|(_, extension)| ["png", "iff", "ilbm", "lbm"].contains(extension))?;
    (0..CHAMPIONS).find(|champion| portrait_name(*champion) == format!("{stem}.png"))
}

/// Each file's relative path and bytes, with the manifest last. Only the manifest depends on where the copy came from.
pub fn extract(game: &Game, provenance: Provenance<'_>) -> Vec<(String, Vec<u8>)> {
    let blocks = game.layout().blocks();
    let mut files: Vec<(String, Vec<u8>)> =
        texts(game).into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
    files.extend(pictures(game));
    let manifest = manifest::with_checksum(&json(&NewManifest::new(game, provenance, &blocks, &files)));
    files.push((Manifest::FILE_NAME.to_owned(), manifest.into_bytes()));
    blocks.iter().map(|block| (block.name.clone(), block.read(game.bytes()))).chain(files).collect()
}

/// Each picture's path and PNG bytes. A save's pictures come from its game.
fn pictures(game: &Game) -> Vec<(String, Vec<u8>)> {
    let Ok(palette) = game.palette() else { return Vec::new() };
    let portraits = (0..CHAMPIONS).map(|index| (portrait_name(index), game.portrait(index)));
    let faces = (0..CHAMPIONS).map(|index| (format!("face-{index:02}.png"), game.face(index)));
    let icons = objects::ALL.map(|code| (format!("object-{code:02x}.png"), game.icon(code)));
    let file =
        |(name, picture): (String, Option<Picture>)| Some((format!("{PICTURES}{name}"), picture?.to_png(&palette)));
    portraits.chain(faces).chain(icons).filter_map(file).collect()
}

fn texts(game: &Game) -> Vec<(String, String)> {
    let sheet = |table: &Table| sheet_name(table).filter(|_| table.is_in(game)).zip(export::table_csv(game, table));
    let mut files =
        Vec::from_iter(CHAMPION_TABLE.toml_file.map(|name| toml(game, name, "Every byte of each champion.")));
    files.extend(sheet(&CHAMPION_TABLE));
    files.push((GAME_JSON.to_owned(), json(&GameRecords::new(game))));
    if !game.is_save() {
        let (name, tables) = toml(game, TABLES_TOML, "The values of armour and weapons.");
        files.push((name, tables + &export::rules_toml(&RuleMod::default(), game.rule_mod())));
    }
    if SWITCHES.is_in(game) {
        let title = "What the switches and pads do, and where entrances, gems and crystals lead.";
        let heading = format!("format = {EDITS_FORMAT}\n{}", export::line(export::TOWERS_OF, game.edition().id()));
        files.push(toml_with(game, QUEST_TOML, title, &heading));
    }
    files.extend(TABLES.iter().filter(|table| ***table != CHAMPION_TABLE).filter_map(|table| sheet(table)));
    files
}

/// The file of this name, with each table that belongs in it.
fn toml(game: &Game, name: &str, title: &str) -> (String, String) {
    toml_with(game, name, title, &format!("format = {FORMAT}"))
}

/// A TOML file whose entries follow the lines `heading`.
fn toml_with(game: &Game, name: &str, title: &str, heading: &str) -> (String, String) {
    let tables = tables_in_file_order().into_iter().filter(|table| table.toml_file == Some(name) && table.is_in(game));
    let entries: String = tables.map(|table| export::table_toml(game, table)).collect();
    (name.to_owned(), format!("# {title}\n# {EXTRACTED_EDITS}\n{heading}\n{entries}"))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("its keys are all text") + "\n"
}
