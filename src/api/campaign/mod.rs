//! The whole game, tower by tower, under each law.

mod figures;
mod job;
mod request;

pub use figures::{Campaign, GroupFigures, LawInTower, Member, TowerFigures, Towers};
pub use job::{Batch, Campaigning};
pub use request::{DEFAULT_RUNS, Request};

use job::Course;

use super::answer::with_warnings;
use super::runs::MAX_RUNS;
use super::{GameCopy, Result};
use crate::campaign::{self, Visit};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::fight::Party;
use crate::game::Phrase;
use crate::law::{DiceKind, Law};
use crate::law_choice::rulebook::Rulebook;
use crate::law_choice::{Chosen, Wanted};
use crate::text::{plural, require_within};

impl GameCopy {
    /// Prepares a campaign. With `against`, such as a mod's stock game, that copy is played too, for comparison. If
    /// this copy is a save and `against` is an executable, the save is played again with that executable.
    pub fn campaign(&self, against: Option<&Self>, request: &Request) -> Result<Campaigning> {
        let (campaigning, warnings) = with_warnings(|warnings| {
            require_within(Term::Runs, request.runs.unwrap_or(DEFAULT_RUNS), 1..=MAX_RUNS)?;
            self.warn_of_other_rules(warnings);
            let course = self.course(&request.party, &request.levels, warnings)?;
            let mut courses = vec![course];
            if let Some(other) = against {
                courses.push(self.comparison_course(other, request, warnings)?);
            }
            // `own` is among the default laws if either copy's code differs.
            let chooser = courses.iter().map(|course| &course.copy).find(|copy| copy.has_other_code()).unwrap_or(self);
            let chosen = chooser.fighting_laws(&Wanted::new(&request.laws, &request.mapping), warnings, |fitting| {
                let Course { rulebook, visits, .. } = &courses[0];
                visits.iter().try_for_each(|visit| visit.add_matchups(fitting, &rulebook.blow_rules, &rulebook.harm))
            })?;
            Campaigning::new(request, courses, chosen, warnings)
        })?;
        Ok(campaigning.with_warnings(warnings))
    }

    /// The default campaign, with the game's own dice, under each chosen law that keeps the game's blow.
    pub(super) fn campaign_under(&self, chosen: &Chosen, warnings: &mut Warnings) -> Fallible<Campaigning> {
        let mut chosen = chosen.clone();
        chosen.mapping.dice = DiceKind::Lfsr;
        chosen.laws.retain(Law::uses_classic_rolls);
        Campaigning::new(&Request::default(), vec![self.course(&[], &[], warnings)?], chosen, warnings)
    }

    fn note_on_resting(&self, member: &str) -> Option<Diagnostic> {
        let named = self.game.fields_named_in(member);
        let is_named = |name: &str| named.iter().any(|field| field.name == name);
        let is_alone = |name: &&str| is_named(name) && !is_named(&format!("max_{name}"));
        let name = ["hp", "vitality", "spell_points"].into_iter().find(is_alone)?;
        let cause = format!("the party is rested before each fight, so `{name}` has no effect");
        Some(Diagnostic::note(Code::Partial, cause).with_help(format!("set `max_{name}`")).about(Term::Party))
    }

    fn course(&self, party: &[String], levels: &[u8], warnings: &mut Warnings) -> Fallible<Course> {
        let rulebook = self.rulebook(None)?;
        self.warn_of_changed_harm_code(warnings);
        warnings.extend(party.iter().find_map(|member| self.note_on_resting(member)));
        let party = campaign::starting_party(&self.game, &rulebook.harm, party).about(Term::Party)?;
        self.note_dead_members(&party, warnings);
        let levels = self.levels_by_tower(levels, &party, &rulebook)?;
        let visits = campaign::visits(&self.game, &rulebook.harm, &party, &levels).about(self.name())?;
        self.warn_of_broken_types(visits.iter().flat_map(Visit::monsters), warnings);
        self.note_lowered_levels(&visits, warnings);
        if !self.game.is_save() && !self.game.edition().has_level_limits() && levels.is_empty() {
            let cause =
                "the Extended Levels are meant for a party that has finished the first game, but this party is new";
            let help = message!["start from a save, or give ", Term::Levels];
            warnings.push(Diagnostic::note(Code::Partial, cause).with_help(help).about(self.name()));
        }
        Ok(Course { name: self.name().to_owned(), copy: self.clone(), rulebook, visits, laws: Vec::new() })
    }

    fn note_lowered_levels(&self, visits: &[Visit], warnings: &mut Warnings) {
        let members = visits.iter().flat_map(|visit| &visit.party.members);
        let mut lowered =
            members.filter(|(id, champion)| champion.level < self.game.champions()[usize::from(*id)].level);
        if let Some((id, _)) = lowered.next() {
            let cause = format!(
                "the game cannot lower a level, so {} and any other member set below their own level keep their stats",
                self.game.names().champion((*id).into())
            );
            warnings.push(Diagnostic::note(Code::Partial, cause).about(self.name()));
        }
    }

    fn levels_by_tower(&self, levels: &[u8], party: &Party, rulebook: &Rulebook) -> Fallible<Vec<u8>> {
        let highest =
            party.members.iter().map(|(_, champion)| rulebook.harm.highest_level(champion)).max().unwrap_or(1);
        for level in levels {
            require_within(Term::Levels, (*level).into(), 1..=highest.into())?;
        }
        let towers = self.game.edition().towers().len().saturating_sub(campaign::first_tower(&self.game));
        match *levels {
            [level] => Ok(vec![level; towers]),
            _ if levels.is_empty() || levels.len() == towers => Ok(levels.to_vec()),
            _ => {
                let cause = format!(
                    "this campaign has {}, and {} are given",
                    plural(towers, "tower"),
                    plural(levels.len(), "level")
                );
                Err(Diagnostic::error(Code::Conflict, cause, "give one level for each tower, or one level for all")
                    .about(Term::Levels))
            }
        }
    }

    fn comparison_course(&self, other: &Self, request: &Request, warnings: &mut Warnings) -> Fallible<Course> {
        if other.game.edition() != self.game.edition() {
            let cause = format!(
                "the other copy is {}, but the first copy is {}",
                other.game.edition().title(),
                self.game.edition().title()
            );
            return Err(Diagnostic::error(Code::Conflict, cause, "give a copy of the same game").about(Term::Against));
        }
        if other.game.is_save() && !self.game.is_save() {
            let cause = "the other copy is a save but the first is not, so their parties would differ";
            let help = message![
                "give the save as the first copy, its executable with ",
                Term::Game,
                ", and the other executable in this option"
            ];
            return Err(Diagnostic::error(Code::Conflict, cause, help).about(Term::Against));
        }
        other.warn_of_other_rules(warnings);
        // A mod may have renamed its champions, so the other copy is given their indices instead of their names.
        let by_number = |text: &String| {
            let index = Phrase::parse(text).and_then(|phrase| self.game.names().find_champion(phrase.subject));
            let fields = text.split_once(':').map_or("", |(_, fields)| fields);
            index.map_or_else(|_| text.clone(), |index| format!("{index}:{fields}"))
        };
        let party = Vec::from_iter(request.party.iter().map(by_number));
        if other.game.is_save() || !self.game.is_save() {
            return other.course(&party, &request.levels, warnings);
        }
        let course = self.with_executable(other)?.course(&party, &request.levels, warnings)?;
        Ok(Course { name: format!("{} with {}", self.name(), other.name()), ..course })
    }
}
