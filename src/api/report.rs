//! The whole comparison as one HTML page.

use serde::{Deserialize, Serialize};

use super::answer::with_warnings;
use super::campaign::{self, Campaigning};
use super::verify::{self, Verification};
use super::{Answer, DEFAULT_ATTACKER, Format, GameCopy, Job, MappingRequest, MappingUsed, OutputFile, Result};
use crate::classic::Stance;
use crate::command_line;
use crate::cpu;
use crate::diagnostic::{About, Fallible, Warnings};
use crate::game::{Fighter, Unavailable};
use crate::law::Bout;
use crate::law_choice::{Chosen, Wanted};
use crate::report::{Document, Page};
use crate::text::printable;

/// What to report on.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReportRequest", optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The page's name; `report.html` by default.
    pub output: Option<String>,
    /// Who strikes each champion; [`DEFAULT_ATTACKER`] by default.
    pub attacker: Option<String>,
    /// How the game's numbers are fed to the laws.
    pub mapping: MappingRequest,
    /// The shell-quoted arguments that name the copy in the page's commands. By default, the copy's name.
    pub copy_arguments: Option<String>,
}

/// A description of the page, which is the answer's only file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reported {
    /// The page's file name.
    pub output: String,
    /// The page's size in bytes.
    pub size: usize,
    /// The copy's SHA-256.
    pub sha256: String,
    /// For a save, the SHA-256 of its game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_sha256: Option<String>,
    /// Whether the copy's code agrees with the page's rules; `None` if it could not be run.
    pub verified: Option<bool>,
    /// The mapping that the laws were given.
    pub mapping: MappingUsed,
}

/// A report in progress. The batches of the page's campaign come first, then those of the proof.
#[derive(Debug)]
pub struct Reporting {
    copy: GameCopy,
    request: Request,
    attacker: Fighter,
    chosen: Chosen,
    campaign: Fallible<Campaigning>,
    proof: std::result::Result<Verification, Unavailable>,
    warnings: Warnings,
}

/// One batch of the campaign or of the proof.
#[derive(Clone, Debug)]
pub struct Batch(Work);

#[derive(Clone, Debug)]
enum Work {
    Campaign(campaign::Batch),
    Proof(cpu::Batch),
}

impl GameCopy {
    /// Prepares a report.
    pub fn report(&self, request: &Request) -> Result<Reporting> {
        let (mut reporting, warnings) = with_warnings(|warnings| {
            self.warn_of_other_rules(warnings);
            let rules = self.rules()?;
            let attacker = self.fighter(request.attacker.as_deref().unwrap_or(DEFAULT_ATTACKER))?;
            let defenders = self.game.fighters();
            let bouts = defenders.iter().map(|defender| Bout::new(&rules, &attacker, defender, Stance::default()));
            let mut chosen = self.choose_laws(&Wanted::new(&[], &request.mapping), warnings, |fitting| {
                bouts.clone().try_for_each(|bout| fitting.add(&bout))
            })?;
            chosen.drop_own_if_it_faults(bouts, warnings)?;
            let campaign = self.campaign_under(&chosen, warnings);
            let proof = Verification::new(self, &verify::Request::default());
            let request = request.clone();
            Ok(Reporting { copy: self.clone(), request, attacker, chosen, campaign, proof, warnings: Vec::new() })
        })?;
        reporting.warnings = warnings;
        Ok(reporting)
    }
}

impl Reporting {
    fn proof(&self) -> &Verification {
        self.proof.as_ref().expect("without a proof there is no such batch")
    }

    fn campaign_batches(&self) -> u64 {
        self.campaign.as_ref().map_or(0, Campaigning::batches)
    }
}

impl Job for Reporting {
    type Batch = Batch;
    type Output = Reported;

    fn batches(&self) -> u64 {
        self.campaign_batches() + self.proof.as_ref().map_or(0, Verification::batches)
    }

    fn size(&self) -> u64 {
        self.campaign.as_ref().map_or(0, Campaigning::size) + self.proof.as_ref().map_or(0, Verification::size)
    }

    fn size_of(&self, batch: u64) -> u64 {
        match &self.campaign {
            Ok(campaign) if batch < campaign.batches() => campaign.size_of(batch),
            _ => self.proof().size_of(batch - self.campaign_batches()),
        }
    }

    fn run(&self, batch: u64) -> Batch {
        Batch(match &self.campaign {
            Ok(campaign) if batch < campaign.batches() => Work::Campaign(campaign.run(batch)),
            _ => Work::Proof(self.proof().run(batch - self.campaign_batches())),
        })
    }

    fn add(&mut self, Batch(work): Batch) {
        match (work, &mut self.campaign, &mut self.proof) {
            (Work::Campaign(batch), Ok(campaign), _) => campaign.add(batch),
            (Work::Proof(batch), _, Ok(proof)) => proof.add(batch),
            _ => {}
        }
    }

    fn finish(self) -> Result<Answer<Reported>> {
        let Self { copy, request, attacker, chosen, campaign, proof, warnings } = self;
        let Chosen { laws, mapping, used, .. } = chosen;
        let verdict = proof.map(|mut proof| proof.take_verdict());
        let verified = verdict.as_ref().ok().map(|verdict| verdict.ok);
        let page = Page {
            game: copy.game(),
            mapping: &mapping,
            verdict,
            attacker,
            fit: used.fit.as_ref(),
            copy_arguments: copy.copy_arguments(request.copy_arguments.as_deref()),
            mapping_flags: command_line::mapping_flags(
                &mapping,
                used.rules.as_deref(),
                &request.mapping.define,
                &used.parameters,
            ),
            laws,
            wording: copy.wording,
        };
        let account = campaign.as_ref().map_err(Clone::clone).and_then(Campaigning::results);
        let account = account.map_err(|why| copy.wording.message(&why.sentence()));
        let html = page.render(&account).about(copy.name())?;

        let output = printable(request.output.as_deref().unwrap_or("report.html"));
        let result = Reported {
            sha256: copy.game.identity().sha256.clone(),
            game_sha256: copy.game_sha256(),
            output: output.clone(),
            size: html.len(),
            verified,
            mapping: used,
        };
        let answer = Answer::new(result, Document::default()).with_files([OutputFile::new(output, Format::Html, html)]);
        Ok(Answer { warnings, ..answer })
    }
}
