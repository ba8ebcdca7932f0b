//! The laws and the mapping that a request names.

use serde::{Deserialize, Serialize};

use super::answer::{Step, Warnings};
use super::{File, GameCopy};
use crate::analysis::{Fit, Fitting};
use crate::classic::{Rules, Stance};
use crate::diagnostic::{About, Code, Diagnostic, Term};
use crate::game::Fighter;
use crate::law::{Bout, DOOR, DiceKind, DoorRules, Law, Mapping, Scale};
use crate::text::Mistake;

/// Who strikes each champion where no attacker is named: strong enough to wound through stock armour.
pub const DEFAULT_ATTACKER: &str = "monster:level=5";

/// How the game's numbers are to be fed to the laws.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MappingRequest {
    /// The dice of the game's rolls; its own generator by default.
    pub dice: Option<DiceKind>,
    /// Modern armour points for each classic one: an exact decimal, or `fit` to come closest to `classic`.
    pub armour_scale: Option<String>,
    /// A TOML file that overrides the law `door`.
    pub rules: Option<File>,
}

/// The mapping that a result came from.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MappingUsed {
    /// The dice.
    pub dice: DiceKind,
    /// The armour scale.
    pub armour_scale: Scale,
    /// The name of the rules file.
    pub rules: Option<String>,
    /// How the scale was fitted, if it was.
    pub fit: Option<Fit>,
}

impl GameCopy {
    /// No names, or `all`, mean every law that the game has. `option` is where the names were given.
    pub(super) fn laws(&self, names: &[String], option: Term) -> Step<Vec<Law>> {
        let edition = self.game.edition();
        if names.iter().all(|name| name.eq_ignore_ascii_case("all")) {
            return Ok(Law::all(edition).into_iter().cloned().collect());
        }
        let mut laws = Vec::new();
        for name in names {
            let law = Law::named(name, edition).about(option.clone())?;
            if !laws.contains(law) {
                laws.push(law.clone());
            }
        }
        Ok(laws)
    }

    /// `add_matchups` gives those over which a scale is fitted, if that is asked for.
    pub(super) fn mapping(
        &self,
        request: &MappingRequest,
        laws: &[Law],
        warnings: &mut Warnings,
        add_matchups: impl FnOnce(&mut Fitting) -> Result<(), Mistake>,
    ) -> Step<(Mapping, MappingUsed)> {
        let mut mapping = Mapping { dice: request.dice.unwrap_or_default(), ..Mapping::default() };
        if let Some(file) = &request.rules {
            mapping.door = file.parse(|text| DoorRules::parse(text, &self.game))?;
            if !laws.contains(&DOOR) {
                let cause = "it changes only the law door, which is not among the laws here";
                warnings.push(Diagnostic::warning(Code::Conflict, cause).about(Term::Rules));
            }
        }
        let mut fit = None;
        match request.armour_scale.as_deref() {
            None => {}
            Some(text) if text.eq_ignore_ascii_case("fit") => {
                let mut fitting = Fitting::new(mapping.dice);
                add_matchups(&mut fitting).about(Term::ArmourScale)?;
                let best = fitting.finish();
                mapping.armour_scale = best.scale;
                fit = Some(best);
            }
            Some(text) => mapping.armour_scale = text.parse::<Scale>().about(Term::ArmourScale)?,
        }
        // A result must not name dice that none of its laws rolls.
        if laws.iter().all(|law| law.dice(&mapping) == DiceKind::Ideal) {
            mapping.dice = DiceKind::Ideal;
        }
        let rules = request.rules.as_ref().map(File::shown);
        let used = MappingUsed { dice: mapping.dice, armour_scale: mapping.armour_scale, rules, fit };
        Ok((mapping, used))
    }
}

/// Adds one attacker's blow at each of the defenders.
pub fn add_blows(
    fitting: &mut Fitting,
    rules: &Rules,
    attacker: &Fighter,
    defenders: &[Fighter],
    stance: Stance,
) -> Result<(), Mistake> {
    defenders.iter().try_for_each(|defender| fitting.add(&Bout::new(rules, attacker, defender, stance)))
}
