//! All that is wrong with a copy after edits: what the checks find, and what its disk and its law add to that.

use super::edits::Edited;
use crate::analysis::{WrappingBlows, percent};
use crate::diagnostic::{Term, Wording, message};
use crate::edit::{Problem, Severity, check};
use crate::game::Game;
use crate::game::rule_mod::Fix;

impl Edited {
    /// The problems of `game`, which is the result of the edits, errors first. With `is_edited`, each says whether the
    /// edits brought it in.
    pub(super) fn problems(&self, game: &Game, is_edited: bool) -> Vec<Problem> {
        let before = is_edited.then(|| self.copy.game());
        let mut problems = self.left_out.clone();
        if self.copy.game.identity().damaged {
            let reason = "a block of it has a bad checksum or header on its disk, so some of its bytes may be wrong";
            let damage = Problem::of_file(
                "damaged",
                self.copy.name(),
                "checksum",
                reason,
                "dump the disk again, or use another copy",
            );
            // A patch would hide the damage behind a right checksum, or in a file that has none.
            problems.push(Problem { is_new: is_edited, ..damage });
        }
        problems.extend(self.damage_by_a_patch(game));
        if let Some(wrapping) = WrappingBlows::by_the_law(game) {
            let is_new = |before: &Game| {
                before.rule_mod().law != game.rule_mod().law || WrappingBlows::by_the_law(before).is_none()
            };
            problems.push(Problem { is_new: before.is_some_and(is_new), ..law_problem(&wrapping, self.copy.wording) });
        }
        problems.extend(check(game, before));
        let stronger = before.and_then(|before| WrappingBlows::by_the_monsters(game, before));
        problems.extend(stronger.map(|wrapping| monsters_problem(&wrapping, self.copy.wording)));
        problems
    }

    /// A patch that was made with a hex editor leaves a disk's checksums as they were.
    fn damage_by_a_patch(&self, game: &Game) -> Option<Problem> {
        let [before, after] = self.patched_disk()?;
        if before.is_damaged() || !after.with_contents(game.bytes()).ok()?.is_damaged() {
            return None;
        }
        let reason = "the patch leaves a block of the game with a bad checksum, so an Amiga would not load it";
        let fix = self.copy.wording.message(&message![
            "add ",
            Term::Force,
            " and ",
            Term::Unwrap,
            " to get the patched game alone, and make a patch of that"
        ]);
        Some(Problem::of_file("damaged", self.copy.name(), "checksum", reason, &fix))
    }
}

fn law_problem(wrapping: &WrappingBlows, wording: Wording) -> Problem {
    let fix = message!["add ", Term::FixBug(Fix::LowByteOfDamage.name()), ", or use a law that deals less"];
    Problem::of_file(
        "blows_wrap",
        "the law",
        "damage",
        &why_wrapping(wrapping, "under classic"),
        &wording.message(&fix),
    )
}

/// The stock game has such monsters too, so more of them are no error.
fn monsters_problem(wrapping: &WrappingBlows, wording: Wording) -> Problem {
    let fix = message![
        "give the executable ",
        Term::FixBug(Fix::LowByteOfDamage.name()),
        ", or stronger monsters may hurt less"
    ];
    let reason = why_wrapping(wrapping, "before the edits");
    Problem {
        severity: Severity::Warning,
        ..Problem::of_file("blows_wrap", "the monsters", "level", &reason, &wording.message(&fix))
    }
}

fn why_wrapping(wrapping: &WrappingBlows, usually: &str) -> String {
    format!(
        "a party member loses only the low byte of a blow, and {} of the monsters' blows in one tower ({}) would deal 256 or more, against {} {usually}",
        percent(wrapping.share),
        wrapping.tower.title,
        percent(wrapping.usual_share)
    )
}
