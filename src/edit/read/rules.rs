//! Edits of a copy's rules: its law, its fixes, and the armour of its monsters.

use std::ops::Range;

use super::reader::Reader;
use crate::diagnostic::{Code, Term, message};
use crate::formula::{Definition, Definitions, Scale};
use crate::game::numbers::most_raw_damage;
use crate::game::rule_mod::{Fix, InstalledLaw, RuleMod, law_domain};
use crate::law::{CLASSIC, DOOR, OWN, WIKI};
use crate::release::Edition;
use crate::text::{Mistake, Mistakes, Node, Placed, TomlTable, choose, fold, quote};

const RULE_KEYS: [&str; 5] = ["law", "armour_scale", "monster_armour", "fix", "unfix"];

/// The law to install: the one called `name`, or else the current one. `classic` gives `None`.
///
/// A law that is named has scale 1 unless one is given.
pub fn choose_law(
    present: &RuleMod,
    name: Option<&str>,
    scale: Option<Scale>,
    definitions: &Definitions,
) -> Result<Option<InstalledLaw>, Mistake> {
    let present = present.law.as_ref();
    let definition = match name {
        Some(name) => definition_called(name, definitions, present)?,
        None if scale.is_none() => return Ok(present.cloned()),
        None => present.map(|law| law.definition.clone()),
    };
    match (definition, scale) {
        (Some(definition), scale) => Ok(Some(InstalledLaw { definition, scale: scale.unwrap_or_default() })),
        (None, Some(scale)) if scale != Scale::default() => Err(Mistake::of(
            Code::Conflict,
            "cannot set an armour scale, since the law is classic, which has no scale",
            "name the law that the scale is for, or leave the scale out",
        )),
        (None, _) => Ok(None),
    }
}

fn definition_called(
    name: &str,
    definitions: &Definitions,
    present: Option<&InstalledLaw>,
) -> Result<Option<Definition>, Mistake> {
    if [&WIKI.name, &DOOR.name, OWN].contains(&fold(name).as_str()) {
        let cause = format!("the law {} is not a formula, so it cannot be installed", quote(name));
        return Err(Mistake::of(Code::Conflict, cause, "install hybrid or a law that you define, or classic for none"));
    }
    let hybrid = Definition::hybrid();
    let present = present.map(|law| &law.definition).filter(|definition| **definition != hybrid);
    let formulas = [&hybrid].into_iter().chain(definitions.iter()).chain(present);
    let formulas = formulas.map(|definition| (definition.name.as_str(), Some(definition.clone())));
    choose("law", name, [(&*CLASSIC.name, None)].into_iter().chain(formulas))
        .map_err(|unknown| unknown.or_help(|help| message![help, ", or name a formula with ", Term::Define]))
}

/// The bugs that one edit names, each with whether to fix it or keep the original behaviour.
#[derive(Debug, Default)]
pub struct FixEdits(Vec<(Option<Fix>, bool)>);

impl FixEdits {
    pub fn add(&mut self, name: &str, is_fixed: bool) -> Result<(), Mistake> {
        let each = Fix::ALL.map(|fix| (fix.name(), Some(fix)));
        let fix = choose("fix", name, each.into_iter().chain([("all", None)]))?;
        if self.0.contains(&(fix, !is_fixed)) {
            let cause = format!("{} is both fixed and unfixed", quote(name));
            return Err(Mistake::of(Code::Conflict, cause, "keep one of them"));
        }
        self.0.push((fix, is_fixed));
        Ok(())
    }

    /// Applies the edits; a named fix overrides `all`. Returns a note for each named fix the edition does not need.
    pub fn apply_to(&self, rules: &mut RuleMod, edition: Edition) -> Vec<String> {
        let mut remarks = Vec::new();
        let asked = |wanted| self.0.iter().find(|(fix, _)| *fix == wanted).map(|(_, is_fixed)| *is_fixed);
        for fix in Fix::ALL {
            if !fix.is_needed_in(edition) {
                let remark =
                    || format!("the fix {} is skipped, since {} do not have that bug", fix.name(), edition.title());
                remarks.extend((asked(Some(fix)) == Some(true)).then(remark));
            } else if let Some(is_fixed) = asked(Some(fix)).or(asked(None)) {
                rules.fixes.set(fix, is_fixed);
            }
        }
        remarks
    }
}

/// Rejects a rule at the top level of a file, which would otherwise be reported as a misspelt heading.
pub fn require_heading(root: &TomlTable) -> Result<(), Mistake> {
    let Some(node) = RULE_KEYS.iter().filter_map(|key| root.get(key)).find(|node| node.table().is_err()) else {
        return Ok(());
    };
    let cause = format!("{} has no heading", quote(&node.key));
    Err(Mistake::of(Code::Missing, cause, "put a line `[rules]` above it").at(&node.key_span))
}

impl Reader<'_> {
    /// The rules to install, for the text at `span` to modify.
    pub(super) fn rules_at(&mut self, span: Range<usize>) -> &mut RuleMod {
        &mut self.changes.rules.get_or_insert_with(|| (self.game.installed().rules.clone(), span)).0
    }

    /// Reads the tables `[laws]` and `[rules]` of a file of edits.
    pub(super) fn toml_rules(&mut self, root: &TomlTable) -> Result<(), Mistake> {
        let heading = root.get("rules");
        let table = heading.map(|heading| heading.table()?.only(&RULE_KEYS)).transpose()?;
        let Some((heading, table)) = heading.zip(table).filter(|(_, table)| !table.nodes.is_empty()) else {
            return self.definitions.read_table(root, None);
        };
        let edition = self.game.edition();
        let mut rules = self.game.installed().rules.clone();
        let mut mistakes = Mistakes::default();
        mistakes.keep(read_law(&mut rules, self.definitions, edition, root, table));
        if let Some(node) = table.get("monster_armour") {
            mistakes.keep(node.parse_within(|formula| rules.set_monster_armour(formula)));
        }
        let mut fixes = FixEdits::default();
        for (key, is_fixed) in [("fix", true), ("unfix", false)] {
            for node in table.get(key).map_or(&[][..], Node::items) {
                mistakes.keep(node.parse(|name| fixes.add(name, is_fixed)));
            }
        }
        self.changes.notes.outcomes.extend(fixes.apply_to(&mut rules, edition));
        *self.rules_at(heading.key_span.clone()) = rules;
        mistakes.finish()
    }
}

fn read_law(
    rules: &mut RuleMod,
    definitions: &mut Definitions,
    edition: Edition,
    root: &TomlTable,
    table: &TomlTable,
) -> Result<(), Mistake> {
    let scale_node = table.get("armour_scale");
    let scale = scale_node.map(|node| node.parse(str::parse::<Scale>)).transpose()?;
    let law_node = table.get("law");
    let domain = law_node.map(|_| law_domain(most_raw_damage(edition), scale.unwrap_or_default()));
    definitions.read_table(root, domain.as_ref())?;
    if let Some(node) = law_node.or(scale_node) {
        let name = law_node.map(Node::text).transpose()?;
        rules.law = choose_law(rules, name, scale, definitions).at(&node.span)?;
    }
    Ok(())
}
