//! Checks each object and each monster.

use super::Problem;
use super::fault::Fault;
use crate::game::numbers::{MONSTER_LEVEL_MASK, MONSTER_STRENGTH, unwrapped_hit_points};
use crate::game::{Game, OBJECT_TABLE, WordTables};
use crate::release::Resource;
use crate::release::words::{NO_WORD, OBJECT_WORDS};

pub fn objects(game: &Game) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (object, code) in game.objects().unwrap_or_default().iter().zip(0..) {
        let words = ["word_1", "word_2"].into_iter().zip(object.words);
        for (field, word) in words.filter(|(_, word)| *word != NO_WORD && usize::from(*word) >= OBJECT_WORDS) {
            let reason = format!("word {word} is past the table of {OBJECT_WORDS} words");
            let fix = format!("give 0 to {}, or {NO_WORD} for none", OBJECT_WORDS - 1);
            let fault = Fault::of_row(&OBJECT_TABLE, code.into(), game.names().object_label(code), field, word.into());
            problems.push(fault.error("unknown_word", reason, fix));
        }
    }
    problems
}

/// Checks for a word list that overruns its space, as mixing raw blocks from copies with different names can cause.
pub fn words(game: &Game) -> Option<Problem> {
    let has_both = [Resource::OtherWords, Resource::ObjectText, Resource::ObjectDefinitions];
    let has_both = has_both.iter().all(|resource| game.layout().table(*resource).is_some());
    let reason = "the word list or the object text overruns its space";
    let fix = "take other-words.block, objecttext.block and objectdefinitions.block from the same copy";
    let fault = Fault::of_row(&OBJECT_TABLE, 0, "the names".to_owned(), "words", 0);
    (has_both && WordTables::read(game).is_none()).then(|| fault.error("broken_words", reason, fix))
}

pub fn monsters(game: &Game) -> Vec<Problem> {
    let mut problems = Vec::new();
    // The game never uses a save's monsters in a tower that has no map.
    for tower in game.world().towers.iter().filter(|tower| !game.is_save() || tower.has_own_map()) {
        for (slot, monster) in tower.creatures() {
            let level = monster.level;
            let wraps = [strength_wraps(level), hit_points_wrap(level, game)];
            for Wrap { rule, reason, highest } in wraps.into_iter().flatten() {
                let fault = Fault::of_monster(tower, slot, "level", level);
                problems.push(fault.warning(rule, reason, format!("give {highest} or less")));
            }
        }
    }
    problems
}

struct Wrap {
    rule: &'static str,
    reason: String,
    /// The highest level that does not wrap.
    highest: u16,
}

fn strength_wraps(level: u8) -> Option<Wrap> {
    let strength = MONSTER_STRENGTH.at((level & MONSTER_LEVEL_MASK).into());
    (strength > u8::MAX.into()).then(|| Wrap {
        rule: "damage_wraps",
        reason: format!("strength comes to {strength}, which wraps to {} in the damage", strength as u8),
        highest: (u16::from(u8::MAX) - MONSTER_STRENGTH.base) / MONSTER_STRENGTH.per_level,
    })
}

fn hit_points_wrap(level: u8, game: &Game) -> Option<Wrap> {
    let table = game.table(Resource::HitPoints).ok()?;
    let fits = |level: &u8| unwrapped_hit_points(*level, table, game.edition()) <= u16::MAX.into();
    if fits(&level) {
        return None;
    }
    let hit_points = unwrapped_hit_points(level, table, game.edition());
    Some(Wrap {
        rule: "hit_points_wrap",
        reason: format!("hit points come to {hit_points}, which wraps to {}", hit_points as u16),
        highest: (0..level).rfind(fits)?.into(),
    })
}
