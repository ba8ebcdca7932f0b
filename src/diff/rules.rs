//! Describes installed rules, and how two sets of them differ, for people and for programs.

use serde::Serialize;

use crate::formula::Scale;
use crate::game::Game;
use crate::game::numbers::ArmourNumbers;
use crate::game::rule_mod::{Fix, RuleMod};
use crate::law::CLASSIC;

/// The rules that wych has installed in a copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct InstalledRules {
    /// The law's name; `classic` if none is installed.
    pub law: String,
    /// The installed law's formula.
    pub formula: Option<String>,
    /// The installed law's armour scale.
    pub armour_scale: Option<Scale>,
    /// The body armour and gloves whose armour is not stock.
    pub armour: Vec<PieceArmour>,
    /// The formula of a monster's armour, if it is not the stock one.
    pub monster_armour: Option<String>,
    /// The bugs that are fixed, by their headings in `docs/quirks.md`.
    pub fixes: Vec<&'static str>,
    /// How many bytes of the spare range the rules use.
    pub bytes_used: usize,
    /// How many bytes of the spare range are free.
    pub bytes_free: usize,
}

/// A body armour or a pair of gloves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PieceArmour {
    /// The piece's object code.
    pub code: u8,
    /// The piece's name.
    pub name: String,
    /// The piece's armour in this copy.
    pub armour: u8,
    /// The piece's armour in the stock release.
    pub stock: u8,
}

/// A rule that differs between two copies. The armour of a piece is a field, and so a [`Change`](super::Change).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleChange {
    /// `law`, `armour scale`, `monster armour`, or a bug's name.
    pub rule: &'static str,
    /// The rule in the first copy, in words.
    pub from: String,
    /// The rule in the second copy, in words.
    pub to: String,
}

impl InstalledRules {
    /// The rules installed in `game`; `None` unless this file itself is stamped.
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let installed = game.installed();
        let rules = Some(&installed.rules).filter(|rules| !rules.is_stock())?;
        let law = rules.law.as_ref();
        let piece = |(code, armour)| PieceArmour {
            code,
            name: game.names().object_label(code),
            armour,
            stock: ArmourNumbers::of(game.edition()).piece(code),
        };
        Some(Self {
            law: law.map_or(CLASSIC.name.to_string(), |law| law.definition.name.clone()),
            formula: law.map(|law| law.definition.formula.to_string()),
            armour_scale: law.map(|law| law.scale),
            armour: rules.changed_pieces().map(piece).collect(),
            monster_armour: rules.monster_formula().map(ToString::to_string),
            fixes: rules.fixes.iter().map(Fix::name).collect(),
            bytes_used: installed.spare_bytes(),
            bytes_free: game.identity().patch_space()?.spare.len() - installed.spare_bytes(),
        })
    }
}

/// Each rule that is installed in a copy or in a save's game, in words.
pub fn in_words(game: &Game) -> Vec<String> {
    let rules = game.rule_mod();
    let mut lines = Vec::from_iter(rules.law.as_ref().map(|law| format!("the law {law}")));
    for PieceArmour { name, armour, stock, .. } in
        InstalledRules::of(game.executable()).iter().flat_map(|all| &all.armour)
    {
        lines.push(format!("{name} has armour {armour}, in place of {stock}"));
    }
    lines.extend(rules.monster_formula().map(|formula| format!("a monster's armour is {formula}")));
    lines.extend(rules.fixes.iter().map(|fix| format!("{} is fixed: {}", fix.name(), fix.effect())));
    lines
}

pub fn between(old: &RuleMod, new: &RuleMod) -> Vec<RuleChange> {
    let mut changes = Vec::new();
    let mut compare = |rule, words: &dyn Fn(&RuleMod) -> String| {
        let change = RuleChange { rule, from: words(old), to: words(new) };
        if change.from != change.to {
            changes.push(change);
        }
    };
    compare("law", &|rules| rules.law.as_ref().map_or(CLASSIC.name.to_string(), |law| law.definition.to_string()));
    compare("armour scale", &|rules| rules.law.as_ref().map(|law| law.scale).unwrap_or_default().to_string());
    compare("monster armour", &RuleMod::monster_formula_text);
    for fix in Fix::ALL {
        let state = |rules: &RuleMod| {
            if rules.fixes.has(fix) { format!("fixed: {}", fix.effect()) } else { "as released".to_owned() }
        };
        compare(fix.name(), &state);
    }
    changes
}
