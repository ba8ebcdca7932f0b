//! The checks of each object and each monster.

use super::{Problem, Severity};
use crate::classic::unwrapped_hit_points;
use crate::game::Game;
use crate::game::numbers::{MONSTER_LEVEL_MASK, MONSTER_STRENGTH};
use crate::release::words::OBJECT_WORDS;

/// The word index of an object whose name has only one word.
const NO_WORD: u8 = 0xFF;

pub fn objects(game: &Game) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (object, code) in game.objects().unwrap_or_default().iter().zip(0..) {
        let words = ["word_1", "word_2"].into_iter().zip(object.words);
        for (field, word) in words.filter(|(_, word)| *word != NO_WORD && usize::from(*word) >= OBJECT_WORDS) {
            problems.push(Problem {
                severity: Severity::Error,
                rule: "unknown_word",
                table: "objects",
                index: code,
                champion: game.names().object_and_code(code),
                field,
                value: word.into(),
                reason: format!("word {word} is past the table of {OBJECT_WORDS} words"),
                fix: format!("give 0 to {}, or {NO_WORD} for none", OBJECT_WORDS - 1),
                is_new: false,
            });
        }
    }
    problems
}

pub fn monsters(game: &Game) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (tower, monsters) in game.monsters().unwrap_or_default() {
        for (monster, slot) in monsters.iter().zip(0..=u8::MAX) {
            let wraps = [strength_wraps(monster.level), hit_points_wrap(monster.level, game)];
            problems.extend(wraps.into_iter().flatten().map(|Wrap { rule, reason, highest }| Problem {
                severity: Severity::Warning,
                rule,
                table: "monsters",
                index: slot,
                champion: format!("{tower} monster {slot}"),
                field: "level",
                value: monster.level.into(),
                reason,
                fix: format!("give {highest} or less"),
                is_new: false,
            }));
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
    let table = game.hit_point_table().ok()?;
    let fits = |level: &u8| unwrapped_hit_points(*level, &table) <= u16::MAX.into();
    if fits(&level) {
        return None;
    }
    let hit_points = unwrapped_hit_points(level, &table);
    Some(Wrap {
        rule: "hit_points_wrap",
        reason: format!("hit points come to {hit_points}, which wraps to {}", hit_points as u16),
        highest: (0..level).rfind(fits)?.into(),
    })
}
