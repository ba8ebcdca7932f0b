//! The game's own fights: the log of one fight, or the rates of many.

mod figures;
mod job;
mod request;

pub use figures::{Fight, FoeAfter, Fought, LawRates, LogLine, MemberAfter, Rates};
pub use job::{Batch, Fighting};
pub use request::Request;

pub use crate::classic::harm::Side;
pub use crate::fight::{DEFAULT_TICKS, Ending, Tally};
pub use crate::law_choice::rulebook::MAX_TICKS;

use job::Prepared;

use super::answer::with_warnings;
use super::{EngineKind, GameCopy, Result};
use crate::classic::harm::Spell;
use crate::cpu::Stage;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::fight::{Group, Party};
use crate::game::{Champion, Fighter};
use crate::law::OWN;
use crate::law_choice::rulebook::Rulebook;
use crate::law_choice::{ByDefault, Chosen, Wanted, cannot_fit, failure_note, partial_spell_note};
use crate::text::{fold, plural};

impl GameCopy {
    /// Prepares one fight, or many.
    pub fn fight(&self, request: &Request) -> Result<Fighting> {
        let (prepared, warnings) = with_warnings(|warnings| {
            request.check()?;
            let rulebook = self.rulebook(request.ticks)?;
            let stage = match request.engine {
                EngineKind::Cpu => Some(Stage::for_fights(&self.game).about(self.name())?),
                EngineKind::Native => {
                    self.warn_of_other_rules(warnings);
                    self.warn_of_changed_harm_code(warnings);
                    None
                }
            };
            let party = Party::named(&self.game, &rulebook.harm, &request.party).about(Term::Party)?;
            self.note_members(&party, warnings);
            if stage.is_none() {
                for (index, champion) in &party.members {
                    self.check_selected_spell(*index, champion, request, &rulebook, warnings)?;
                }
            }
            let group = self.group(request, &rulebook, warnings)?;
            self.warn_of_broken_types(group.foes.iter(), warnings);
            let chosen = self.laws_of_a_fight(request, warnings)?;
            Ok(Prepared { copy: self.clone(), request: request.clone(), rulebook, party, group, chosen, stage })
        })?;
        Ok(Fighting::new(prepared, warnings))
    }

    fn note_members(&self, party: &Party, warnings: &mut Warnings) {
        for &(index, champion) in &party.members {
            if party.is_in_front(index) {
                let note = self.bow_note(&Fighter::Champion { index, champion });
                warnings.extend(note.map(|note| note.with_help("only the third and the fourth member shoot")));
            }
        }
        self.note_dead_members(party, warnings);
    }

    /// Checks for a selected spell that wych does not model: an error if the request chose it, a warning if a save did.
    fn check_selected_spell(
        &self,
        index: u8,
        champion: &Champion,
        request: &Request,
        rulebook: &Rulebook,
        warnings: &mut Warnings,
    ) -> Fallible<()> {
        let spell = Spell(champion.spell_to_cast);
        if spell.0 >= 0x80 {
            return Ok(());
        }
        warnings.extend(partial_spell_note(spell));
        if let Some(practice) = self.game.practice()[usize::from(index)].get(usize::from(spell.0)) {
            let quality = rulebook.harm.paid_quality(spell, index, *champion, *practice, self.game.rings());
            warnings.extend(failure_note(&self.game.names().champion(index.into()), spell, quality));
        }
        let is_added = rulebook.harm.is_replaced(spell, champion);
        let why_not =
            if is_added { Some("wych does not model the added spells".to_owned()) } else { spell.why_not_modelled() };
        let Some(why_not) = why_not else { return Ok(()) };
        let cause = format!("{} has a spell selected, but {why_not}", self.game.names().champion(index.into()));
        let is_saved = self.game.is_save() && self.game.champions()[usize::from(index)].spell_to_cast == spell.0;
        if !is_saved && !request.party.is_empty() {
            return Err(
                Diagnostic::error(Code::NotEstablished, cause, "select another spell, or none").about(Term::Party)
            );
        }
        warnings.push(Diagnostic::warning(Code::NotEstablished, format!("{cause}; casting it does nothing here")));
        Ok(())
    }

    fn group(&self, request: &Request, rulebook: &Rulebook, warnings: &mut Warnings) -> Fallible<Group> {
        let named = Group::named(&self.game, &rulebook.harm, &request.foe).about(Term::Foe)?;
        let no_team = || {
            let help = "give one foe, with no other field, as `monster:tower=serp,slot=3`";
            Diagnostic::error(Code::Conflict, "only an unmodified monster from a tower has a team", help)
                .about(Term::Team)
        };
        let Some((tower, slot)) = named.foes[0].origin.filter(|_| named.foes.len() == 1) else {
            return if request.team { Err(no_team()) } else { Ok(named) };
        };
        let tower = &self.game.world().towers[tower];
        let team = Group::around(&rulebook.harm, tower, slot).without_traders();
        if !request.team {
            if team.foes.len() > 1 {
                let others = plural(team.foes.len() - 1, "other");
                let note = Diagnostic::note(
                    Code::Partial,
                    format!("this monster stands with {others}, but fights alone here"),
                );
                warnings.push(note.with_help(message![Term::Team, " adds the rest of its team"]));
            }
            return Ok(named);
        }
        if team.foes.iter().all(|foe| foe.creature != named.foes[0].creature) {
            return Err(no_team());
        }
        let left_out = tower.team_of(&tower.monsters[slot]).len().saturating_sub(team.foes.len());
        if left_out > 0 {
            let cause = format!(
                "the team fights without {}: traders are left out, and so is a monster that shares its place with another",
                plural(left_out, "member")
            );
            warnings.push(Diagnostic::note(Code::Partial, cause).about(Term::Team));
        }
        Ok(team)
    }

    fn laws_of_a_fight(&self, request: &Request, warnings: &mut Warnings) -> Fallible<Chosen> {
        let is_on_the_cpu = request.engine == EngineKind::Cpu;
        let has_definitions = !request.mapping.define.is_empty() || request.mapping.rules.is_some();
        if is_on_the_cpu && (has_definitions || request.law.iter().any(|name| fold(name) != OWN)) {
            let help = message!["install the law with ", Term::Patch, ", and give that copy"];
            return Err(
                Diagnostic::error(Code::Conflict, "the copy's code cannot run another law", help).about(Term::Law)
            );
        }
        let has_no_law = request.law.is_empty() && request.runs.is_none() && !has_definitions;
        let is_own = is_on_the_cpu || (self.has_other_code() && has_no_law);
        let own = [OWN.to_owned()];
        let wanted = Wanted {
            option: Term::Law,
            by_default: if request.runs.is_some() { ByDefault::ClassicAndOthers } else { ByDefault::DefinedOrClassic },
            ..Wanted::new(if is_own { &own } else { &request.law }, &request.mapping)
        };
        let chosen = self.fighting_laws(&wanted, warnings, |_| Err(cannot_fit("a fight")))?;
        if request.runs.is_none() && chosen.laws.len() > 1 {
            let help = message!["name one law, or compare several with ", Term::Runs];
            return Err(Diagnostic::error(Code::Conflict, "a single fight can use only one law", help).about(Term::Law));
        }
        Ok(chosen)
    }
}
