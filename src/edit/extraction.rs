//! The files of an extraction.

use serde::Serialize;

use super::cell::Subject;
use super::export::{self, Objects};
use super::json::GameRecords;
use super::manifest::{Manifest, NewManifest, Provenance};
use super::rule_changes;
use crate::command_line::EXTRACTED_EDITS;
use crate::game::Game;
use crate::game::rule_mod::RuleMod;

const CHAMPIONS_TOML: &str = "champions.toml";
const CHAMPIONS_CSV: &str = "champions.csv";
const GAME_JSON: &str = "game.json";
const TABLES_TOML: &str = "tables.toml";
/// Every file of an extraction that is not a raw block.
pub(crate) const TEXT_FILES: [&str; 5] = [CHAMPIONS_TOML, CHAMPIONS_CSV, GAME_JSON, TABLES_TOML, Manifest::FILE_NAME];

/// Each file's relative path and bytes, with the manifest last. They depend on the copy's bytes alone.
pub fn extract(game: &Game) -> Vec<(String, Vec<u8>)> {
    extract_from(game, Provenance { file_sha256: &game.identity().sha256, inside: None })
}

/// As [`extract`], for a copy that came in another file. Only the manifest depends on that.
pub(crate) fn extract_from(game: &Game, provenance: Provenance<'_>) -> Vec<(String, Vec<u8>)> {
    let blocks = game.layout().blocks();
    let mut texts = decoded(game);
    let manifest = json(&NewManifest::new(game, provenance, &blocks, &texts));
    texts.push((Manifest::FILE_NAME, manifest));

    let blocks = blocks.iter().map(|block| (block.name.clone(), block.read(game.bytes())));
    blocks.chain(texts.into_iter().map(|(name, text)| (name.to_owned(), text.into_bytes()))).collect()
}

fn decoded(game: &Game) -> Vec<(&'static str, String)> {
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
    files
}

fn edits(game: &Game, title: &str, is_wanted: fn(&Subject) -> bool) -> String {
    let cells = Subject::all(game).filter(is_wanted).flat_map(|subject| subject.cells(game));
    export::toml(game, &[title, EXTRACTED_EDITS], cells, Objects::ByShortestName)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("its keys are all text") + "\n"
}
