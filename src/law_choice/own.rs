//! When the law `own` is added to a job's laws, and when it is dropped.

use super::laws::Chosen;
use crate::cpu::own_law;
use crate::diagnostic::{Code, Diagnose, Diagnostic, Fallible, Message, Term, Warnings, message};
use crate::game::Game;
use crate::game::numbers::most_raw_damage;
use crate::game::rule_mod::law_domain;
use crate::law::{Bout, DiceKind, Law, OWN};
use crate::open::GameCopy;
use crate::release::CodeState;

impl GameCopy {
    /// Whether the copy's code for a blow differs from the stock game's.
    pub(crate) fn has_other_code(&self) -> bool {
        matches!(self.game.executable().identity().code, CodeState::Stamped | CodeState::Changed)
    }

    /// The law `own`, if the copy's code differs, so that nobody mistakes the stock game's numbers for a mod's.
    pub(crate) fn own_if_it_differs(&self, warnings: &mut Warnings) -> Option<Law> {
        if !self.has_other_code() {
            return None;
        }
        own_law(&self.game).map_err(|why| warnings.push(own_dropped_note(why.diagnostic().cause))).ok()
    }
}

impl Chosen {
    /// Drops `own` if it runs the copy's code and `obstacle` gives a reason to. Fails instead if `own` was named.
    pub fn drop_own_if(
        &mut self,
        obstacle: impl FnOnce(&Law) -> Option<Message>,
        warnings: &mut Warnings,
    ) -> Fallible<()> {
        let Some(why) = self.laws.iter().find(|law| law.runs_code()).and_then(obstacle) else { return Ok(()) };
        self.drop_own(why, warnings)
    }

    /// Like `drop_own_if`, where the obstacle is a fault in one of these bouts.
    pub fn drop_own_if_it_faults<'a>(
        &mut self,
        bouts: impl IntoIterator<Item = Bout<'a>>,
        warnings: &mut Warnings,
    ) -> Fallible<()> {
        self.drop_own_if(|own| bouts.into_iter().find_map(|bout| own.fault(&bout)).map(Message::from), warnings)
    }

    /// Drops `own` if the dice rule it out. The copy's code cannot roll ideal dice, and an installed law's formula may
    /// be invalid for a missile's higher damage.
    pub fn drop_own_if_dice_differ(
        &mut self,
        game: &Game,
        most_missile_damage: u16,
        warnings: &mut Warnings,
    ) -> Fallible<()> {
        if self.mapping.dice == DiceKind::Ideal {
            let why = "it runs this copy's code, which rolls the game's dice and so cannot use ";
            self.drop_own_if(|_| Some(message![why, Term::IdealDice]), warnings)?;
        }
        if let Some(law) = &game.rule_mod().law
            && most_missile_damage > most_raw_damage(game.edition())
            && let Err(mistake) = law_domain(most_missile_damage, law.scale).validate(&law.definition.formula)
        {
            self.drop_own(message!["with a missile's dice, ", mistake.cause], warnings)?;
        }
        Ok(())
    }

    fn drop_own(&mut self, why: Message, warnings: &mut Warnings) -> Fallible<()> {
        if self.is_own_named {
            return Err(own_unusable_error(why));
        }
        if let Some(own) = self.laws.iter().position(|law| law.name == OWN) {
            self.laws.remove(own);
            warnings.push(own_dropped_note(why));
        }
        Ok(())
    }
}

pub(crate) fn own_unusable_error(why: impl Into<Message>) -> Diagnostic {
    let cause = message!["cannot use the law `own`: ", why.into()];
    Diagnostic::error(Code::ChangedCode, cause, "leave `own` out of the laws")
}

fn own_dropped_note(why: Message) -> Diagnostic {
    Diagnostic::note(Code::Partial, message!["the law `own` is left out: ", why])
}
