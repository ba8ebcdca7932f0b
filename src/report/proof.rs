//! What a proof covered, and where the copy's code disagrees.

use super::blow::reading;
use super::place::{PLACE, place};
use super::{Block, Document, Table};
use crate::cpu::{Branch, Mismatch, RuleReport, SuiteReport, Verdict};
use crate::diff::rules as rule_changes;
use crate::game::Game;

pub(super) const DEMO_CAVEAT: &str = "The demo's code is wych's own, so this proves nothing about the real game.";

/// The caveat that must accompany any verdict on this copy, if there is one.
pub fn caveat(game: &Game) -> Option<&'static str> {
    game.executable().identity().is_demo().then_some(DEMO_CAVEAT)
}

/// The report on a proof. `name` names the copy in the text, and `copy_arguments` names it in the commands that repeat
/// a mismatch.
pub fn verdict(game: &Game, name: &str, copy_arguments: &str, verdict: &Verdict, is_exhaustive: bool) -> Document {
    let whose = if game.is_save() { "the game of " } else { "" };
    // The demo proves nothing about the game anyway, and its caveat says so.
    let is_whole = verdict.not_checked.is_empty()
        && (verdict.harm.not_checked.is_empty() && verdict.quest.not_checked.is_empty() || caveat(game).is_some());
    let scope = if is_whole { "" } else { "Only a partial proof of " };
    let mut document = Document::from(format!("{scope}{whose}{name}: {}", game.executable().identity().title()));
    if verdict.ok {
        document.add(if is_exhaustive { each_suite(&verdict.suites) } else { suites_by_name(&verdict.suites) });
        let branches = one_way_branches(&verdict.branches);
        if !branches.rows.is_empty() {
            document.add(branches);
        }
        if verdict.harm.rules.iter().any(|rule| rule.cases > 0) {
            document.add(harm_rules(&verdict.harm.rules));
        }
        if verdict.quest.rules.iter().any(|rule| rule.cases > 0) {
            document.add(quest_rules(&verdict.quest.rules));
        }
    }
    for mismatch in &verdict.mismatches {
        add_mismatch(&mut document, mismatch, Some(copy_arguments));
    }
    let rules = rule_changes::in_words(game);
    if !rules.is_empty() {
        let heading =
            if verdict.ok { "Proved with the rules of its stamp:" } else { "Compared with the rules in its stamp:" };
        document.add(format!("{heading}\n  {}", rules.join("\n  ")));
    }
    let mut closing = vec![verdict.summary()];
    closing
        .extend(verdict.not_checked.iter().chain(&verdict.harm.not_checked).chain(&verdict.quest.not_checked).cloned());
    closing.extend(caveat(game).map(str::to_owned));
    document.add(Block::Prose(closing.join("\n")));
    document
}

fn each_suite(suites: &[SuiteReport]) -> Table {
    let row = |suite: &SuiteReport| {
        [suite.routine.to_owned(), suite.name.to_owned(), suite.cases.to_string(), suite.covers.clone()]
    };
    let headings = ["routine", "suite", "cases", "inputs tried in every combination (other bytes are pseudo-random)"];
    Table::new(&headings, suites.iter().map(row))
}

fn suites_by_name(suites: &[SuiteReport]) -> Table {
    let mut totals = indexmap::IndexMap::<_, u64>::new();
    for suite in suites {
        *totals.entry((suite.routine, suite.name)).or_default() += suite.cases;
    }
    let rows =
        totals.into_iter().map(|((routine, name), cases)| [routine.to_owned(), name.to_owned(), cases.to_string()]);
    Table::new(&["routine", "suite", "cases"], rows)
}

fn harm_rules(rules: &[RuleReport]) -> Table {
    let row = |rule: &RuleReport| {
        [rule.name.to_owned(), rule.cases.to_string(), rule.branches.to_string(), rule.both_ways.to_string()]
    };
    Table::new(&["the rest of combat", "cases", "branches", "both ways"], rules.iter().map(row))
}

/// The actions of switches are summed up in one row, and so are those of triggers.
fn quest_rules(rules: &[RuleReport]) -> Table {
    let row = |group: &[RuleReport]| {
        let covers =
            if let [only] = group { only.covers.to_owned() } else { format!("each of {} actions", group.len()) };
        [group[0].name.to_owned(), group.iter().map(|rule| rule.cases).sum::<u64>().to_string(), covers]
    };
    Table::new(&["the quest", "cases", "covers"], rules.chunk_by(|one, next| one.name == next.name).map(row))
}

fn one_way_branches(branches: &[Branch]) -> Table {
    let row = |branch: &Branch| {
        let seen = match (branch.taken, branch.passed) {
            (true, _) => "always taken",
            (false, true) => "never taken",
            (false, false) => "never reached",
        };
        let place = place(branch.offset.unwrap_or(0), Some(branch.address));
        [place, branch.routine.clone(), branch.instruction.clone(), seen.to_owned()]
    };
    Table::new(&[PLACE, "routine", "branch", "was"], branches.iter().filter(|branch| !branch.is_covered()).map(row))
}

/// Adds one mismatch. `copy_arguments` is `None` if the copy is not in a file, so that no command can repeat the case.
pub(super) fn add_mismatch(document: &mut Document, mismatch: &Mismatch, copy_arguments: Option<&str>) {
    let rows = mismatch.native.iter().enumerate().map(|(index, (name, native))| {
        let (cpu, mark) = match mismatch.cpu.get(index) {
            Some((_, cpu)) => (reading(name, *cpu), if cpu == native { "" } else { "differs" }),
            None => ("-".to_owned(), ""),
        };
        [name.replace('_', " "), reading(name, *native), cpu, mark.to_owned()]
    });
    document.add(format!("Mismatch on the {} of: {}", mismatch.command, mismatch.arguments));
    if !mismatch.native.is_empty() {
        document.add_below(Table::new(&["", "native", "the copy", ""], rows));
    }
    if let Some(fault) = mismatch.fault {
        document.add_below(format!("The copy gives no result: {fault}."));
    }
    if let Some(copy) = copy_arguments {
        document.add_below(format!("Repeat it with:\n  {}", mismatch.repeat(copy)));
    }
}
