//! Seeded checks of exported files, and of mods that are combined. They run on the demo and on real copies.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;
use wych::api::{Edit, File, draft};
use wych::game::Game;

use super::editing::{copy_of, edits_between, game_json};
use super::world::Listed;

/// The game after these files of edits in one run.
#[track_caller]
pub fn patched(game: &Game, files: &[&str]) -> Game {
    let mut request = draft::Request::default();
    request
        .edits
        .extend(files.iter().zip(1..).map(|(text, number)| Edit::File(File::new(format!("{number}.toml"), *text))));
    match copy_of(game).draft().edit(&request) {
        Ok(answer) => answer.result.draft.copy().game().clone(),
        Err(error) => panic!("{error}\n{}", files.join("\n# The next file\n")),
    }
}

/// Checks that the exported file gives the second copy byte for byte, and returns that file.
#[track_caller]
pub fn round_trip(old: &Game, new: &Game) -> String {
    let edits = edits_between(old, new);
    assert!(patched(old, &[&edits]).bytes() == new.bytes(), "{edits}");
    edits
}

/// Places in a file, each with a new byte. Half are in a known table, where a byte means most.
pub fn random_bytes() -> impl Strategy<Value = Vec<(Option<Index>, Index, u8)>> {
    let byte = prop_oneof![any::<u8>(), Just(0xFF), 0..8_u8];
    prop::collection::vec((any::<Option<Index>>(), any::<Index>(), byte), 1..40)
}

/// The game with these bytes changed. `None` if it is then unreadable, or of another release.
pub fn with_bytes(game: &Game, changes: &[(Option<Index>, Index, u8)]) -> Option<Game> {
    let mut bytes = game.bytes().to_vec();
    let blocks = game.layout().blocks();
    for (block, place, byte) in changes {
        // A block's first bytes are the ones in use.
        let range = block.map_or(0..bytes.len(), |block| block.get(&blocks).ranges[0].clone());
        let reach = if block.is_some() && byte % 2 == 0 { range.len().min(96) } else { range.len() };
        bytes[range.start + place.index(reach)] = *byte;
    }
    let is_alike =
        |changed: &Game| changed.identity().release == game.identity().release && changed.layout() == game.layout();
    game.reread(bytes).ok().filter(is_alike)
}

/// What a mod does to one row: which mod, whether the row is an item, which row, and which kind of edit.
pub type Touch = (bool, bool, Index, u8);

pub fn touches() -> impl Strategy<Value = Vec<Touch>> {
    prop::collection::vec((any::<bool>(), any::<bool>(), any::<Index>(), 0..5_u8), 2..14)
}

/// The entry of one touch, and what it claims: a row, or a whole team where the edit moves or regroups that.
fn entry(json: &Value, tower: &str, (which, is_item, row, kind): &Touch) -> Option<(String, Vec<String>)> {
    let heading = if *is_item { "item" } else { "monster" };
    let is_here = |row: &&Value| row["tower"] == tower && row["form"].as_u64().is_none_or(|form| form < 0x80);
    let rows = Vec::from_iter(json[format!("{heading}s")].as_array()?.iter().filter(is_here));
    let row = *rows.get(row.index(rows.len().max(1)))?;
    let id = |row: &Value| format!("{heading} {}", row["slot"]);
    let team = || {
        Vec::from_iter(
            rows.iter()
                .filter(|other| id(other) == id(row) || !row["leader"].is_null() && other["leader"] == row["leader"])
                .map(|row| id(row)),
        )
    };
    let slot = format!("slot = {}", row["slot"]);
    let is_placed = row["x"].as_u64()? < 0x80;
    let place = format!("floor = {}\nx = {}\ny = {}", row["floor"], row["x"], row["y"]);
    let (keys, mut claims) = match (is_item, kind) {
        (_, 0 | 1) if is_placed || row["x"] == 255 => (format!("{slot}\nremove = true"), vec![id(row)]),
        (true, 2) => (
            format!("{place}\nobject = 0x5F\ncount = {}", 1 + row["slot"].as_u64()? % 90),
            vec![format!("new {}", id(row))],
        ),
        (true, 3) => (format!("{slot}\ncount = 99"), vec![id(row)]),
        (true, _) => (format!("{slot}\ncorner = {}", (row["corner"].as_u64()? + 1) % 4), vec![id(row)]),
        (false, 2) if is_placed && row["leader"].is_null() => {
            (format!("joins = {}\nlevel = 41\nform = 0x68", row["slot"]), team())
        }
        (false, 3) if is_placed => (format!("{slot}\ny = {}", row["y"].as_u64()? + 40), team()),
        (false, _) => (format!("{slot}\nlevel = {}", 50 + row["slot"].as_u64()?), vec![id(row)]),
    };
    // If one mod removes a member of a team and changes its twin, the two copies do not show which was which.
    claims.extend(row["leader"].as_u64().map(|leader| format!("team {leader} in mod {which}")));
    Some((format!("[[{heading}]]\ntower = '{tower}'\n{keys}\n"), claims))
}

/// Makes two mods that touch different rows of one tower, and checks that every way to combine them gives what one
/// file with all their entries gives. Returns whether both mods had anything to do.
pub fn mods_commute(game: &Game, tower: &str, touches: &[Touch]) -> bool {
    let json = game_json(game);
    let mut claimed = BTreeSet::new();
    let mut written = [String::new(), String::new()];
    for touch in touches {
        if let Some((text, claims)) =
            entry(&json, tower, touch).filter(|(_, claims)| claims.iter().all(|row| !claimed.contains(row)))
        {
            claimed.extend(claims);
            written[usize::from(touch.0)] += &text;
        }
    }
    if written.iter().any(String::is_empty) {
        return false;
    }
    let rows = |game: Game| {
        let mut listed = Listed::of(&game_json(&game)).sorted();
        listed.monsters.sort_by_key(|monster| format!("{monster:?}"));
        (listed.monsters, listed.items)
    };
    let expected = rows(patched(game, &[&written.concat()]));
    let exported = written.each_ref().map(|text| round_trip(game, &patched(game, &[text])));
    for [first, second] in [[0, 1], [1, 0]] {
        let both = format!("{}\n{}", exported[first], exported[second]);
        assert!(rows(patched(game, &[&written[first], &written[second]])) == expected, "by slot: {written:?}");
        assert!(rows(patched(game, &[&exported[first], &exported[second]])) == expected, "in one run: {both}");
        assert!(
            rows(patched(&patched(game, &[&exported[first]]), &[&exported[second]])) == expected,
            "in two runs: {both}"
        );
    }
    true
}
