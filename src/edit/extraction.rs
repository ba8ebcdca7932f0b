//! The files of an extraction, and their manifest.

use serde_json::{Value, json};

use super::cell::Subject;
use super::{export, game_json};
use crate::game::Game;
use crate::release::{Block, Resource, sha256};
use crate::text::FORMAT;

/// The name of an extraction's manifest.
#[doc(hidden)]
pub const MANIFEST: &str = "manifest.json";

const ADVICE: &str = "# Change or delete any line, and apply the file with `wych patch COPY FILE -o OUTPUT`.";

/// Each file's relative path and bytes, with the manifest last. They depend on the copy's bytes alone.
pub fn extract(game: &Game) -> Vec<(String, Vec<u8>)> {
    let blocks = game.layout().blocks();
    let mut files: Vec<_> = blocks.iter().map(|block| (block.name.clone(), block.read(game.bytes()))).collect();
    let decoded = decoded(game);
    let identity = game.identity();
    let manifest = json!({
        "format": FORMAT,
        "source": {
            "sha256": identity.sha256,
            "size": game.bytes().len(),
            "kind": identity.kind,
            "release": identity.release.map(|release| release.id),
            "edition": game.edition(),
            "modified": identity.modified,
        },
        "blocks": blocks.iter().map(|block| block_entry(block, game)).collect::<Value>(),
        "decoded": decoded.iter().map(|(name, text)| json!({"name": name, "size": text.len(), "sha256": sha256(text.as_bytes())})).collect::<Value>(),
    });
    let texts = decoded.into_iter().chain([(MANIFEST, format!("{manifest:#}\n"))]);
    files.extend(texts.map(|(name, text)| (name.to_owned(), text.into_bytes())));
    files
}

fn decoded(game: &Game) -> Vec<(&'static str, String)> {
    let toml = |heading: &str, is_wanted: fn(&Subject) -> bool| {
        let cells = Subject::all(game).filter(is_wanted).flat_map(|subject| subject.cells(game));
        export::toml(game, &format!("# {heading}\n{ADVICE}"), cells, false)
    };
    let mut files = vec![
        ("champions.toml", toml("Every byte of each champion.", |subject| matches!(subject, Subject::Champion(_)))),
        ("champions.csv", export::csv(game)),
        ("game.json", format!("{:#}\n", game_json(game))),
    ];
    if !game.is_save() {
        let is_combat_table = |subject: &Subject| matches!(subject, Subject::Row(sheet, _) if matches!(sheet.resource, Resource::Shields | Resource::Weapons));
        files.push(("tables.toml", toml("The shield and weapon tables.", is_combat_table)));
    }
    files
}

fn block_entry(block: &Block, game: &Game) -> Value {
    let (offset, bytes) = (block.ranges[0].start, block.read(game.bytes()));
    let address = game.layout().address(offset);
    let mut entry = json!({"name": block.name, "offset": offset, "address": address, "size": bytes.len(), "sha256": sha256(&bytes)});
    if let [first, second, ..] = &block.ranges[..] {
        entry["pieces"] =
            json!({"count": block.ranges.len(), "size": first.len(), "stride": second.start - first.start});
    }
    entry
}

/// The path and SHA-256 of each file that a manifest lists; `None` if it is not one of wych's.
#[doc(hidden)]
pub fn recorded_hashes(manifest: &[u8]) -> Option<Vec<(String, String)>> {
    let manifest: Value = serde_json::from_slice(manifest).ok()?;
    let entries = manifest["blocks"].as_array()?.iter().chain(manifest["decoded"].as_array()?);
    entries.map(|entry| Some((entry["name"].as_str()?.to_owned(), entry["sha256"].as_str()?.to_owned()))).collect()
}
