//! All the problems of an edited copy: what the checks find, a damaged disk, and blows that wrap.

use super::draft::Draft;
use crate::analysis::{WrappingBlows, percent};
use crate::check::{Problem, Severity, check_routed};
use crate::cpu::first_fault;
use crate::diagnostic::{Code, Diagnostic, Term, Warnings, Wording, message};
use crate::game::Game;
use crate::game::rule_mod::Fix;
use crate::open::GameCopy;
use crate::release::CodeState;

impl Draft {
    /// The problems of the edited game, errors first. Each says whether the edits introduced it.
    pub(crate) fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| self.find_problems(true))
    }

    /// How the edits broke the game, if they did.
    pub(crate) fn breakage(&self) -> Option<String> {
        let (before, game) = (self.original().game(), self.copy().game());
        if game.is_save() || game.bytes() == before.bytes() {
            return None;
        }
        // A patch that breaks a routine also breaks its signature, so look for the routine at its old address.
        let has_lost_something = game.identity().missing.len() > before.identity().missing.len();
        let with_old_layout = before.with_same_layout(game.bytes()).filter(|_| has_lost_something);
        let tried = with_old_layout.as_ref().unwrap_or(game);
        if let Some(fault) = first_fault(tried).filter(|_| first_fault(before).is_none()) {
            return Some(format!("after the edits, the attack code no longer runs: {fault}"));
        }
        game.overwrite_risk().filter(|_| before.overwrite_risk().is_none())
    }

    /// The problems of the game, errors first. Without `is_edited`, none counts as new.
    pub(crate) fn find_problems(&self, is_edited: bool) -> Vec<Problem> {
        let game = self.copy().game();
        let before = is_edited.then(|| self.original().game());
        let mut problems = self.left_out.clone();
        if self.original().game().identity().damaged {
            let reason = "one of this file's disk blocks has a bad checksum or header, so some bytes may be wrong";
            let damage = Problem::of_file(
                "damaged",
                self.original().name(),
                "checksum",
                reason,
                "dump the disk again, or use another copy",
            );
            // Patching would hide the damage behind a valid checksum, or in a file without checksums.
            problems.push(Problem { is_new: is_edited, ..damage });
        }
        problems.extend(self.damage_by_a_patch(game));
        if let Some(wrapping) = WrappingBlows::by_the_law(game) {
            let is_new = |before: &Game| {
                before.rule_mod().law != game.rule_mod().law || WrappingBlows::by_the_law(before).is_none()
            };
            problems.push(Problem {
                is_new: before.is_some_and(is_new),
                ..law_problem(&wrapping, self.original().wording)
            });
        }
        let found = check_routed(self.routed(), is_edited.then(|| self.original_routed()));
        problems.extend(found.into_iter().map(|problem| problem.worded(self.original().wording)));
        let stronger = before.and_then(|before| WrappingBlows::by_the_monsters(game, before));
        problems.extend(stronger.map(|wrapping| monsters_problem(&wrapping, self.original().wording)));
        problems
    }

    /// Reports bad disk checksums left by a patch, as happens when it was made with a hex editor.
    fn damage_by_a_patch(&self, game: &Game) -> Option<Problem> {
        let [before, after] = self.patched_disk()?;
        if before.is_damaged() || !after.with_contents(game.bytes()).ok()?.is_damaged() {
            return None;
        }
        let reason = "the patch leaves a block of the game with a bad checksum, so an Amiga would not load it";
        let fix = self.original().wording.message(&message![
            "add ",
            Term::Force,
            " and ",
            Term::Unwrap,
            " to get the patched game alone, and make a patch of that"
        ]);
        Some(Problem::of_file("damaged", self.original().name(), "checksum", reason, &fix))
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

/// Only a warning, since the stock game also has monsters whose damage wraps.
fn monsters_problem(wrapping: &WrappingBlows, wording: Wording) -> Problem {
    let fix =
        message!["add ", Term::FixBug(Fix::LowByteOfDamage.name()), ", or a stronger monster may deal less damage"];
    let reason = why_wrapping(wrapping, "before the edits");
    Problem {
        severity: Severity::Warning,
        ..Problem::of_file("blows_wrap", "the monsters", "level", &reason, &wording.message(&fix))
    }
}

fn why_wrapping(wrapping: &WrappingBlows, usually: &str) -> String {
    format!(
        "a party member loses only the low byte of a blow, and {} of the monsters' blows in {} would deal 256 or more, compared with {} {usually}",
        percent(wrapping.share),
        wrapping.tower,
        percent(wrapping.usual_share)
    )
}

impl GameCopy {
    pub(crate) fn new_games_only_note(&self, edited: &Game) -> Option<Diagnostic> {
        let mut tables = self.game.layout().tables().filter(|(resource, _)| resource.is_world_state());
        let has_changed = tables.any(|(resource, place)| edited.table(resource).ok() != self.game.bytes().get(place));
        let cause = "edits of an executable's towers and monsters affect only new games, since a save holds its own";
        let note = Diagnostic::note(Code::Partial, cause).with_help("to change a game in progress, patch its save");
        (has_changed && !self.game.is_save()).then_some(note)
    }

    pub(crate) fn warn_of_changed_identity(&self, edited: &Game, warnings: &mut Warnings) {
        let before = self.game.identity();
        let after = edited.identity();
        if before.has_known_code() && after.code == CodeState::Changed {
            let warning = Diagnostic::warning(Code::ChangedCode, "the edits change the game's combat code");
            warnings.push(warning.with_help(message![Term::Verify, " shows how it now behaves"]).about(self.name()));
        }
        if before.release.is_some() && after.release.is_none() {
            let warning = Diagnostic::warning(Code::WrongSource, "the result matches no known release");
            warnings.push(warning.with_help("was the patch made for this release?").about(self.name()));
        }
    }
}
