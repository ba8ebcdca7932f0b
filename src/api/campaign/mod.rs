//! The whole game along its route, under each law.

mod figures;
mod job;
mod plan;
mod request;
mod schedule;

pub use figures::{
    Campaign, GridPoint, GroupFigures, LawAtPoint, LawInStage, LawInTower, Member, StageFigures, TowerAtPoint,
    TowerFigures, Towers,
};
pub use job::{Batch, Campaigning};
pub use request::{DEFAULT_RUNS, Request};

pub use crate::campaign::{Protection, Setting, Spread};

use plan::{Entry, Plan, Settings};

use super::answer::with_warnings;
use super::runs::MAX_RUNS;
use super::{GameCopy, MappingRequest, Result};
use crate::campaign::{self, AXES, Course, Grid, Stage};
use crate::classic::Stance;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::fight::Party;
use crate::game::Phrase;
use crate::law::{Bout, DiceKind, Law};
use crate::law_choice::rulebook::Rulebook;
use crate::law_choice::{Chosen, ParameterValues, Wanted, read_parameters};
use crate::text::{plural, require_within, unknown};

/// The most characters in a plot's title.
const LONGEST_TITLE: usize = 200;

impl GameCopy {
    /// Prepares a campaign. With `against`, such as a mod's stock game, that copy is played too, for comparison. If
    /// this copy is a save and `against` is an executable, the save is played again with that executable.
    pub fn campaign(&self, against: Option<&Self>, request: &Request) -> Result<Campaigning> {
        let (mut campaigning, warnings) = with_warnings(|warnings| {
            require_within(Term::Runs, request.runs.unwrap_or(DEFAULT_RUNS), 1..=MAX_RUNS)?;
            require_usable_title(request)?;
            let (grid, fit) = (Grid::parse(&request.vary)?, ParameterValues::to_fit(&request.fit)?);
            let (main, mapping) = main_setting(&grid, &request.mapping)?;
            self.warn_of_other_rules(warnings);
            let mut entries = vec![self.entry(&request.party, &request.levels, &main, warnings)?];
            if let Some(other) = against {
                entries.push(self.comparison_entry(other, request, &main, warnings)?);
            }
            // `own` is among the default laws if either copy's code differs.
            let chooser =
                entries.iter().map(|entry| &entry.course.copy).find(|copy| copy.has_other_code()).unwrap_or(self);
            let wanted = Wanted { fit: &fit, ..Wanted::new(&request.laws, &mapping) };
            let mut about_laws = Warnings::new();
            let chosen = chooser.fighting_laws(&wanted, &mut about_laws, |fitting| {
                let rules = &entries[0].course.rulebook.blow_rules;
                entries[0].matchups().into_iter().try_for_each(|([attacker, defender], count)| {
                    (0..count).try_for_each(|_| fitting.add(&Bout::new(rules, &attacker, &defender, Stance::default())))
                })
            })?;
            let settings = chooser.settings(grid, main, &wanted, &chosen)?;
            warnings.extend(about_laws);
            Campaigning::new(Plan::new(request, entries, chosen, settings, warnings)?)
        })?;
        campaigning.warnings = warnings;
        Ok(campaigning)
    }

    /// The default campaign, with the game's own dice, under each chosen law that keeps the game's blow.
    pub(super) fn campaign_under(&self, chosen: &Chosen, warnings: &mut Warnings) -> Fallible<Campaigning> {
        let mut chosen = chosen.clone();
        chosen.mapping.dice = DiceKind::Lfsr;
        chosen.laws.retain(Law::uses_classic_rolls);
        let settings = Settings { main: under(&chosen, Setting::default()), ..Settings::default() };
        let entry = self.entry(&[], &[], &settings.main, warnings)?;
        Campaigning::new(Plan::new(&Request::default(), vec![entry], chosen, settings, warnings)?)
    }

    /// Every setting of the grid, each with the user's laws checked at its scale and parameters.
    fn settings(&self, grid: Grid, main: Setting, wanted: &Wanted<'_>, chosen: &Chosen) -> Fallible<Settings> {
        let is_used = |name: &&str| chosen.laws.iter().any(|law| chosen.definitions.uses(&law.name, name));
        let axes =
            Vec::from_iter(AXES.into_iter().chain(chosen.used.parameters.iter().map(|(name, _)| name).filter(is_used)));
        if let Some(name) = grid.names().find(|name| !axes.contains(name)) {
            let mistake = unknown("axis", name, &axes)
                .or_help(|help| message![help, "; a parameter must be in a chosen law's formula"]);
            return Err(mistake).about(Term::Vary);
        }
        let main = under(chosen, main);
        let with_laws = |setting: Setting| {
            let definitions = self.formulas_with(wanted, &setting.parameters, setting.armour_scale)?;
            Ok((setting, definitions))
        };
        let all = grid.settings(&main).into_iter().map(with_laws).collect::<Fallible<_>>()?;
        Ok(Settings { grid, main, all })
    }

    fn note_on_resting(&self, member: &str) -> Option<Diagnostic> {
        let named = self.game.fields_named_in(member);
        let is_named = |name: &str| named.iter().any(|field| field.name == name);
        let is_alone = |name: &&str| is_named(name) && !is_named(&format!("max_{name}"));
        let name = ["hp", "vitality", "spell_points"].into_iter().find(is_alone)?;
        let cause = format!("the party is rested before each fight, so `{name}` has no effect");
        Some(Diagnostic::note(Code::Partial, cause).with_help(format!("set `max_{name}`")).about(Term::Party))
    }

    /// The campaign of this copy, for a party and levels as a request gives them.
    pub(super) fn course(&self, party: &[String], levels: &[u8], warnings: &mut Warnings) -> Fallible<Course> {
        let rulebook = self.rulebook(None)?;
        self.warn_of_changed_harm_code(warnings);
        warnings.extend(party.iter().find_map(|member| self.note_on_resting(member)));
        let party = campaign::starting_party(&self.game, &rulebook.harm, party).about(Term::Party)?;
        self.note_dead_members(&party, warnings);
        let levels = self.levels_by_tower(levels, &party, &rulebook)?;
        let course = Course::new(self, rulebook, party, levels).about(self.name())?;
        self.warn_of_broken_types(course.itinerary.stages.iter().flat_map(Stage::monsters), warnings);
        warnings.extend(
            course.itinerary.caveats(self.name()).into_iter().map(|caveat| Diagnostic::note(Code::Partial, caveat)),
        );
        Ok(course)
    }

    fn entry(&self, party: &[String], levels: &[u8], setting: &Setting, warnings: &mut Warnings) -> Fallible<Entry> {
        let entry = Entry::new(self.course(party, levels, warnings)?, setting);
        self.note_lowered_levels(&entry, warnings);
        if !self.game.is_save() && !self.game.edition().has_level_limits() && levels.is_empty() {
            let cause =
                "the Extended Levels are meant for a party that has finished the first game, but this party is new";
            let help = message!["start from a save, or give ", Term::Levels];
            warnings.push(Diagnostic::note(Code::Partial, cause).with_help(help).about(self.name()));
        }
        Ok(entry)
    }

    fn note_lowered_levels(&self, entry: &Entry, warnings: &mut Warnings) {
        let members = entry.states.iter().flat_map(|state| &state.party.members);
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

    fn comparison_entry(
        &self,
        other: &Self,
        request: &Request,
        setting: &Setting,
        warnings: &mut Warnings,
    ) -> Fallible<Entry> {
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
            return other.entry(&party, &request.levels, setting, warnings);
        }
        let mut entry = self.with_executable(other)?.entry(&party, &request.levels, setting, warnings)?;
        entry.course.name = format!("{} with {}", self.name(), other.name());
        Ok(entry)
    }
}

fn require_usable_title(request: &Request) -> Fallible<()> {
    let Some(title) = &request.title else { return Ok(()) };
    let refusal = if !request.plot {
        Diagnostic::error(
            Code::Conflict,
            "a title is for the plot",
            message!["add ", Term::Plot, ", or leave the title out"],
        )
    } else if title.chars().count() > LONGEST_TITLE {
        Diagnostic::error(Code::PastLimit, format!("a title has at most {LONGEST_TITLE} characters"), "shorten it")
    } else {
        return Ok(());
    };
    Err(refusal.about(Term::Title))
}

/// The setting with the scale and the parameters that the laws were given, which a fit may have found.
fn under(chosen: &Chosen, setting: Setting) -> Setting {
    Setting { armour_scale: chosen.used.armour_scale, parameters: chosen.used.parameters.clone(), ..setting }
}

/// The setting of the main figures, and the request's mapping with that setting's scale and parameters.
fn main_setting(grid: &Grid, request: &MappingRequest) -> Fallible<(Setting, MappingRequest)> {
    let (scale, parameters) = (request.scale()?, read_parameters(&request.param)?);
    let usual = Setting { armour_scale: scale.unwrap_or_default(), parameters, ..Setting::default() };
    let main = grid.main_setting(&usual);
    let varies_scale = grid.names().any(|name| name == "armour_scale");
    if varies_scale && scale.is_none() {
        return Err(Diagnostic::error(
            Code::Conflict,
            "cannot both fit the armour scale and vary it",
            "keep one of them",
        )
        .about(Term::Vary));
    }
    let is_scale_replaced = varies_scale && request.armour_scale.is_some() && scale != Some(main.armour_scale);
    let replaced = usual.parameters.iter().find(|(name, value)| main.parameters.get(name) != Some(*value));
    if let Some(name) = replaced.map(|(name, _)| name).or(is_scale_replaced.then_some("armour_scale")) {
        let cause = format!("`{name}` is given a value that is not among those that it is varied over");
        return Err(
            Diagnostic::error(Code::Conflict, cause, "add that value to the axis, or leave it out").about(Term::Vary)
        );
    }
    let mapping = MappingRequest {
        armour_scale: if varies_scale { Some(main.armour_scale.to_string()) } else { request.armour_scale.clone() },
        param: main.parameters.iter().map(|(name, value)| format!("{name}={value}")).collect(),
        ..request.clone()
    };
    Ok((main, mapping))
}
