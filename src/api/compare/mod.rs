//! The exact damage of one blow under each law.

mod figures;

use std::sync::Arc;

use serde::Deserialize;

pub use figures::{ChampionFigures, Chance, Compared, Distance, Figures, LawFigures, Mean, Pair, Survey};

use super::{Answer, DEFAULT_ATTACKER, Format, GameCopy, MappingRequest, OutputFile, Result, ThrowRequest};
use crate::analysis::{self, Comparison, Curves, Fraction, MAX_BLOWS, Sweep, kill_chances};
use crate::classic::{Rules, Stance, starting_hit_points};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings};
use crate::game::Fighter;
use crate::law::{Bout, Law, Mapping, RangedAttack};
use crate::law_choice::{Chosen, Wanted, own_unusable_error, require_damage};
use crate::report::laws::{self, Kills};
use crate::report::{Block, Document, plot_curves, plot_distributions};
use crate::text::{Mistake, require_within};

/// The default number of blows for which the chance to kill is computed.
pub const DEFAULT_BLOWS: u16 = 10;

/// Which blow to compare.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CompareRequest", optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The fighter who strikes; [`DEFAULT_ATTACKER`] by default.
    pub attacker: Option<String>,
    /// The fighter who is struck. By default, each champion in turn.
    pub defender: Option<String>,
    /// The laws' names. Empty, or `all`, means the edition's built-in laws, the user's laws, and `own` in a mod.
    pub laws: Vec<String>,
    /// How the game's numbers are fed to the laws.
    pub mapping: MappingRequest,
    /// The backstab, guard and double-damage flags.
    pub stance: Stance,
    /// A shot or spell to use instead of a melee blow.
    pub throw: ThrowRequest,
    /// With a defender: the most blows for which to give the chance to kill; [`DEFAULT_BLOWS`] by default.
    pub blows: Option<u16>,
    /// With a defender: also give each law's mean damage at every armour value, as in the armour plot.
    pub by_armour: bool,
    /// The plot to draw, as the answer's only file. Without a defender, either kind shows each champion's means.
    pub plot: Option<PlotKind>,
}

/// What a plot of one pair shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PlotKind {
    /// Each law's distribution, on the same axes.
    #[default]
    Distributions,
    /// Mean damage against armour, with the crossovers marked.
    Armour,
}

/// A request, with its names looked up.
struct Study<'a> {
    copy: &'a GameCopy,
    request: &'a Request,
    rules: Rules,
    attacker: Fighter,
    ranged: Option<Arc<RangedAttack>>,
    laws: Vec<Law>,
    mapping: Mapping,
}

/// The part of an answer that depends on who is struck.
struct Found {
    compared: Compared,
    text: Document,
    svg: Option<String>,
}

impl Request {
    fn attacker(&self) -> &str {
        self.attacker.as_deref().unwrap_or(DEFAULT_ATTACKER)
    }
}

impl GameCopy {
    /// Compares the laws on one pair of fighters, or on a blow at each champion.
    pub fn compare(&self, request: &Request) -> Result<Answer<Figures>> {
        Answer::gather(|warnings| {
            self.warn_of_other_rules(warnings);
            let rules = self.rules()?;
            self.check_stance(request.stance)?;
            let attacker = self.attacker(request.attacker(), &request.throw)?;
            let defender = request.defender.as_deref().map(|text| self.fighter(text)).transpose()?;
            let defenders = defender.map_or_else(|| self.game.fighters(), |defender| vec![defender]);
            let ranged = self
                .ranged_attack(&request.throw, request.stance, self.game.fields_named_in(request.attacker()), warnings)?
                .map(Arc::new);
            match &ranged {
                Some(ranged) => {
                    require_damage(ranged, &request.mapping)?;
                    self.check_ranged_attacker(ranged, &attacker, warnings)?;
                }
                None => self.note_bows([&attacker].into_iter().chain(&defender), warnings),
            }
            let bout =
                |defender| Bout::new(&rules, &attacker, defender, request.stance).with_ranged_attack(ranged.as_deref());
            let mut chosen = self.choose_laws(&Wanted::new(&request.laws, &request.mapping), warnings, |fitting| {
                defenders.iter().try_for_each(|defender| fitting.add(&bout(defender)))
            })?;
            let bouts = defenders.iter().map(bout);
            chosen.drop_own_if_it_faults(bouts, warnings)?;
            if defender.is_some() && request.plot == Some(PlotKind::Armour) {
                check_armour_plot(&chosen, warnings)?;
            }

            let Chosen { laws, mapping, used, .. } = chosen;
            let study = Study { copy: self, request, rules, attacker, ranged, laws, mapping };
            let Found { compared, mut text, svg } = match &defender {
                Some(defender) => study.pair(defender, warnings)?,
                None => study.survey()?,
            };
            laws::add_key(&mut text, &study.laws, &study.mapping, used.fit.as_ref());
            text.add(Block::Prose(study.ranged.as_deref().map(laws::ranged_attack_note).unwrap_or_default()));
            text.add(self.provenance());
            let result = Figures {
                sha256: self.game.identity().sha256.clone(),
                game_sha256: self.game_sha256(),
                attacker: self.game.fighter_phrase(&attacker),
                stance: request.stance,
                thrown: study.ranged.as_deref().map(RangedAttack::name),
                mapping: used,
                compared,
            };
            Ok(Answer::new(result, text).with_files(svg.map(|svg| OutputFile::new("plot.svg", Format::Svg, svg))))
        })
    }
}

/// A copy's code computes armour itself, so a law that runs that code cannot be plotted against armour.
fn check_armour_plot(chosen: &Chosen, warnings: &mut Warnings) -> Fallible<()> {
    const WHY: &str = "it runs this copy's code, which computes the defender's armour itself";
    if chosen.laws.iter().any(Law::runs_code) {
        if chosen.is_own_named {
            return Err(own_unusable_error(WHY));
        }
        let cause = format!("the law `own` is left out, since {WHY}");
        warnings.push(Diagnostic::note(Code::Partial, cause).about(Term::Plot));
    }
    Ok(())
}

/// Explains why a heavier blow can be less likely to kill, where that is so.
fn note_on_wrapping(comparison: &Comparison, bout: &Bout<'_>) -> Option<Diagnostic> {
    let chances = comparison
        .findings
        .iter()
        .map(|finding| (finding.name(), finding.distribution.chance_to_wrap(&finding.law, bout).to_f64()));
    let wrapping: Vec<String> = chances
        .filter(|(_, chance)| *chance > 0.0)
        .map(|(law, chance)| format!("{} under {law}", analysis::percent(chance)))
        .collect();
    let cause = format!(
        "some blows deal 256 or more ({}); a party member loses only the low byte of such damage, and the chance to kill allows for that",
        wrapping.join(", ")
    );
    (!wrapping.is_empty()).then(|| Diagnostic::note(Code::Partial, cause))
}

impl Study<'_> {
    fn bout<'a>(&'a self, defender: &'a Fighter) -> Bout<'a> {
        Bout::new(&self.rules, &self.attacker, defender, self.request.stance).with_ranged_attack(self.ranged.as_deref())
    }

    fn pair(&self, defender: &Fighter, warnings: &mut Warnings) -> Fallible<Found> {
        let Self { copy, request, laws, mapping, .. } = self;
        let bout = self.bout(defender);
        let comparison = Comparison::new(laws, &bout, mapping);
        warnings.extend(note_on_wrapping(&comparison, &bout));
        let distances: Vec<Distance> = comparison
            .pairs()
            .map(|(first, second)| {
                let exact = first.distribution.distance(&second.distribution);
                Distance { laws: [first.name().to_owned(), second.name().to_owned()], distance: exact.to_f64(), exact }
            })
            .collect();

        let blows = request.blows.unwrap_or(DEFAULT_BLOWS);
        require_within(Term::Blows, blows.into(), 1..=MAX_BLOWS.into())?;
        // If `blows` was not given, a failure here only omits the kill chances, and the text says why.
        let kills = match self.kills(&bout, blows).about(Term::Blows) {
            Err(diagnostic) if request.blows.is_some() => return Err(diagnostic),
            kills => kills.map_err(|why| copy.wording.message(&why.sentence())),
        };
        let mut figures = figures::by_law(&comparison, mapping);
        if let Ok(kills) = &kills {
            for (law, chances) in figures.values_mut().zip(&kills.chances) {
                law.kill_within = Some(chances.iter().map(Chance::from).collect());
            }
        }
        if request.by_armour {
            for (law, means) in analysis::means_by_armour(laws, &bout, mapping) {
                figures[&*law.name].by_armour = Some(means.into_iter().map(Mean::from).collect());
            }
        }

        let title = self.title(&copy.game.fighter_name(defender));
        let svg = request.plot.map(|kind| match kind {
            PlotKind::Distributions => plot_distributions(&comparison, &title, mapping),
            PlotKind::Armour => plot_curves(&Curves::against_armour(laws, &bout, mapping), &title, mapping),
        });
        let exact_distances: Vec<Fraction> = distances.iter().map(|distance| distance.exact.clone()).collect();
        let text = laws::pair(&title, &comparison, kills.as_ref(), &exact_distances);
        let defender = copy.game.fighter_phrase(defender);
        let pair = Pair { defender, defender_hp: kills.ok().map(|kills| kills.hp), laws: figures, distances };
        Ok(Found { compared: Compared::Pair(pair), text, svg })
    }

    fn kills(&self, bout: &Bout<'_>, blows: u16) -> std::result::Result<Kills, Mistake> {
        let Ok(hp) = starting_hit_points(&self.copy.game, bout.defender) else {
            let cause = "this copy does not give a monster's hit points";
            return Err(Mistake::of(Code::NotInCopy, cause, "add them, as in monster:level=5,hp=300"));
        };
        let mut chances = Vec::new();
        for law in &self.laws {
            chances.push(kill_chances(law, bout, &self.mapping, hp, blows)?);
        }
        Ok(Kills { hp, chances })
    }

    fn survey(&self) -> Fallible<Found> {
        let Self { copy, request, rules, attacker, laws, mapping, .. } = self;
        if request.blows.is_some() {
            let cause = "the chance to kill is given only for one defender";
            return Err(Diagnostic::error(Code::Conflict, cause, "name a defender, or leave this option out")
                .about(Term::Blows));
        }
        let game = copy.game();
        let survey = analysis::Survey::like(game, &self.bout(attacker), laws, mapping);
        let champions = survey.rows.iter().enumerate().map(|(index, (fighter, comparison))| ChampionFigures {
            index,
            name: game.fighter_name(fighter),
            laws: figures::by_law(comparison, mapping),
        });
        Ok(Found {
            compared: Compared::Survey(Survey {
                champions: champions.collect(),
                disagreements: survey.disagreements(game),
            }),
            text: laws::survey(&self.title("each champion"), game, rules.armour(), &survey),
            svg: request.plot.map(|_| self.survey_plot()).transpose().about(Term::Plot)?,
        })
    }

    fn survey_plot(&self) -> std::result::Result<String, Mistake> {
        let mut sweep = Sweep::new(&self.copy.game, self.request.attacker(), "0")?;
        sweep.vary("defender=all")?;
        sweep.ranged.clone_from(&self.ranged);
        let curves = Curves::of_sweep(&sweep, &self.laws, &self.rules, self.request.stance, &self.mapping)?;
        Ok(plot_curves(&curves, &sweep.title(), &self.mapping))
    }

    fn title(&self, defender: &str) -> String {
        let title = analysis::title(&self.copy.game.fighter_name(&self.attacker), self.ranged.as_deref(), defender);
        let Stance { backstab, guard, double_damage } = self.request.stance;
        let flags = [(backstab, Term::Backstab), (guard, Term::Guard), (double_damage, Term::DoubleDamage)];
        let flags: Vec<String> =
            flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| self.copy.wording.term(flag)).collect();
        if flags.is_empty() { title } else { format!("{title}, with {}", flags.join(" ")) }
    }
}
