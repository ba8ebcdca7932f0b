//! The files of an extraction.

use serde::Serialize;

use super::cell::Subject;
use super::export::{self, Objects};
use super::json::GameRecords;
use super::manifest::{self, Manifest, NewManifest, Provenance};
use super::rule_changes;
use crate::command_line::EXTRACTED_EDITS;
use crate::game::rule_mod::RuleMod;
use crate::game::{Game, ITEMS, MONSTERS, Picture, TOWERS, objects};
use crate::release::CHAMPIONS;

const CHAMPIONS_TOML: &str = "champions.toml";
const CHAMPIONS_CSV: &str = "champions.csv";
const GAME_JSON: &str = "game.json";
const TABLES_TOML: &str = "tables.toml";
const MONSTERS_CSV: &str = "monsters.csv";
const ITEMS_CSV: &str = "items.csv";
const TOWERS_CSV: &str = "towers.csv";
const PICTURES: &str = "pictures/";

/// Whether a file at this path in an extraction is one that users edit, but no raw block.
pub(crate) fn is_editable(path: &str) -> bool {
    [CHAMPIONS_TOML, CHAMPIONS_CSV, GAME_JSON, TABLES_TOML, MONSTERS_CSV, ITEMS_CSV, TOWERS_CSV].contains(&path)
        || path.starts_with(PICTURES)
}

fn portrait_name(champion: usize) -> String {
    format!("portrait-{champion:02}.png")
}

/// The champion whose portrait an extraction gives this file name, or the same with an extension of IFF ILBM.
pub(crate) fn portrait_in(file_name: &str) -> Option<usize> {
    let name = file_name.to_lowercase();
    let (stem, _) = name.rsplit_once('.').filter(|(_, extension)| ["png", "iff", "ilbm", "lbm"].contains(extension))?;
    (0..CHAMPIONS).find(|champion| portrait_name(*champion) == format!("{stem}.png"))
}

/// Each file's relative path and bytes, with the manifest last. They depend on the copy's bytes alone.
pub fn extract(game: &Game) -> Vec<(String, Vec<u8>)> {
    extract_from(game, Provenance { file_sha256: &game.identity().sha256, inside: None })
}

/// As [`extract`], for a copy that came in another file. Only the manifest depends on that.
pub(crate) fn extract_from(game: &Game, provenance: Provenance<'_>) -> Vec<(String, Vec<u8>)> {
    let blocks = game.layout().blocks();
    let mut files: Vec<(String, Vec<u8>)> =
        texts(game).into_iter().map(|(name, text)| (name.to_owned(), text.into_bytes())).collect();
    files.extend(pictures(game));
    let manifest = manifest::with_checksum(&json(&NewManifest::new(game, provenance, &blocks, &files)));
    files.push((Manifest::FILE_NAME.to_owned(), manifest.into_bytes()));
    blocks.iter().map(|block| (block.name.clone(), block.read(game.bytes()))).chain(files).collect()
}

/// A save's come from its game.
fn pictures(game: &Game) -> Vec<(String, Vec<u8>)> {
    let Ok(palette) = game.palette() else { return Vec::new() };
    let portraits = (0..CHAMPIONS).map(|index| (portrait_name(index), game.portrait(index)));
    let faces = (0..CHAMPIONS).map(|index| (format!("face-{index:02}.png"), game.face(index)));
    let icons = objects::ALL.map(|code| (format!("object-{code:02x}.png"), game.icon(code)));
    let file =
        |(name, picture): (String, Option<Picture>)| Some((format!("{PICTURES}{name}"), picture?.to_png(&palette)));
    portraits.chain(faces).chain(icons).filter_map(file).collect()
}

fn texts(game: &Game) -> Vec<(&'static str, String)> {
    let is_champion = |subject: &Subject| matches!(subject, Subject::Champion(_));
    let mut files = vec![
        (CHAMPIONS_TOML, edits(game, "Every byte of each champion.", is_champion)),
        (CHAMPIONS_CSV, export::csv(game)),
        (GAME_JSON, json(&GameRecords::new(game))),
    ];
    if !game.is_save() {
        let is_extracted_row =
            |subject: &Subject| matches!(subject, Subject::Row(table, _) if table.is_extracted_as_edits);
        let rules = rule_changes::to_toml(&RuleMod::default(), game.rule_mod());
        files.push((TABLES_TOML, edits(game, "The values of armour and weapons.", is_extracted_row) + &rules));
    }
    let sheets = [
        (TOWERS_CSV, export::world_csv(game, &TOWERS)),
        (MONSTERS_CSV, export::world_csv(game, &MONSTERS)),
        (ITEMS_CSV, export::world_csv(game, &ITEMS)),
    ];
    files.extend(sheets.into_iter().filter_map(|(name, sheet)| Some((name, sheet?))));
    files
}

fn edits(game: &Game, title: &str, is_wanted: fn(&Subject) -> bool) -> String {
    let cells = Subject::all(game).filter(is_wanted).flat_map(|subject| subject.cells(game));
    format!("# {title}\n# {EXTRACTED_EDITS}\n") + &export::toml(game, cells, Objects::ByShortestName)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("its keys are all text") + "\n"
}
