//! Each call, passed on to the open copy.

use serde::{Deserialize, Serialize};
use wych::api::compare::{self, Compared, Pair};
use wych::api::draft::{self, Draft};
use wych::api::forms::{Candidate, Cell, Occupant, Overview, Pieces, Review, Sheet, Storey};
use wych::api::{Answer, File, Job, Purpose, Result, attack, campaign, fight, verify};
use wych::diagnostic::{Code, Diagnostic};
use wych::report::Board;

use crate::downloads::Wanted;
use crate::history::History;
use crate::reply::{Reply, ReplyResult};
use crate::source::{Found, Given, Opening, copies_in, only_copy_in};

/// A callback that receives the fraction of a job that is done, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(f64);

#[derive(Default)]
pub struct Session {
    history: Option<History>,
}

/// A champion's hand, pocket or worn slot.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slot {
    champion: u8,
    key: String,
}

/// A comparison of the laws for one pair of fighters.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Comparison {
    #[serde(flatten)]
    pair: Pair,
    /// The names of the laws that the user has defined.
    defined: Vec<String>,
}

/// A campaign request, with an optional second copy to compare with.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CampaignCall {
    request: campaign::Request,
    beside: Option<Beside>,
}

/// The copy that a campaign is compared with.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Beside {
    /// The open copy, without the edits.
    Original,
    /// The one copy in this file.
    Other(File),
}

/// Runs every batch of a job. The page cancels a job by terminating its worker.
pub fn complete<J: Job>(mut job: J, progress: Progress<'_>) -> Result<Answer<J::Output>> {
    let mut done = 0;
    for batch in 0..job.batches() {
        if job.is_decided() {
            break;
        }
        job.add(job.run(batch));
        done += job.size_of(batch);
        progress(done as f64 / job.size().max(1) as f64);
    }
    job.finish()
}

fn nothing_is_open() -> Diagnostic {
    Diagnostic::error(Code::Missing, "no copy is open", "open one")
}

impl Session {
    fn history(&mut self) -> Result<&mut History> {
        Ok(self.history.as_mut().ok_or_else(nothing_is_open)?)
    }

    fn draft(&self) -> Result<&Draft> {
        Ok(self.history.as_ref().ok_or_else(nothing_is_open)?.present())
    }

    pub fn purpose(&self, file: File) -> ReplyResult<Purpose> {
        Ok(Reply::bare(file.purpose(self.draft().ok().map(Draft::original))))
    }

    pub fn join_streams(&self, given: Given) -> ReplyResult<Given> {
        Ok(Reply::bare(given.with_streams_joined()))
    }

    pub fn look(&self, file: File) -> ReplyResult<Vec<Found>> {
        Ok(Reply::with_part(copies_in(file)?, |copies| copies.iter().map(Found::from).collect()))
    }

    pub fn open(&mut self, opening: Opening) -> ReplyResult<Found> {
        let answer = opening.open()?;
        self.history = Some(History::new(&answer.result));
        Ok(Reply::with_part(answer, |copy| Found::from(&copy)))
    }

    pub fn edit(&mut self, step: draft::Request) -> ReplyResult<Vec<String>> {
        Ok(Reply::with_part(self.history()?.take(step)?, |applied| applied.changes))
    }

    pub fn rewind(&mut self, count: usize) -> ReplyResult<()> {
        self.history()?.rewind(count).map(Reply::bare)
    }

    pub fn overview(&self, (): ()) -> ReplyResult<Overview> {
        Ok(Reply::bare(self.draft()?.overview()))
    }

    pub fn review(&self, (): ()) -> ReplyResult<Review> {
        Ok(Reply::whole(self.draft()?.review()))
    }

    pub fn sheet(&self, champion: u8) -> ReplyResult<Sheet> {
        self.draft()?.sheet(&champion.to_string()).map(Reply::bare)
    }

    pub fn candidates(&self, slot: Slot) -> ReplyResult<Vec<Candidate>> {
        self.draft()?.candidates(&slot.champion.to_string(), &slot.key).map(Reply::bare)
    }

    pub fn equipment(&self, (): ()) -> ReplyResult<Vec<Pieces>> {
        Ok(Reply::bare(self.draft()?.equipment()))
    }

    pub fn floor(&self, storey: Storey) -> ReplyResult<Board> {
        self.draft()?.floor(&storey).map(Reply::whole)
    }

    pub fn occupants(&self, cell: Cell) -> ReplyResult<Vec<Occupant>> {
        self.draft()?.occupants(&cell).map(Reply::bare)
    }

    pub fn compare(&self, request: compare::Request) -> ReplyResult<Comparison> {
        let answer = self.draft()?.copy().compare(&request)?;
        let Compared::Pair(pair) = answer.result.compared.clone() else {
            return Err(Diagnostic::error(Code::Missing, "no defender is named", "choose one").into());
        };
        Ok(Reply::with_part(answer, |figures| Comparison {
            pair,
            defined: figures.mapping.formulas.into_keys().collect(),
        }))
    }

    /// Resolves one attack. The result is the generator's state for the next blow.
    pub fn attack(&self, request: attack::Request) -> ReplyResult<Option<u8>> {
        Ok(Reply::with_part(self.draft()?.copy().attack(&request)?, |resolved| resolved.rng_after()))
    }

    /// Checks the native rules against the copy's code. The result is the number of cases.
    pub fn prove(&self, (): (), progress: Progress<'_>) -> ReplyResult<u64> {
        let proof = self.draft()?.copy().verify(&verify::Request::default())?;
        let cases = proof.size();
        Ok(Reply::with_part(complete(proof, progress)?, |_| cases))
    }

    pub fn fight(&self, request: fight::Request, progress: Progress<'_>) -> ReplyResult<()> {
        Ok(Reply::with_part(complete(self.draft()?.copy().fight(&request)?, progress)?, drop))
    }

    pub fn campaign(&self, call: CampaignCall, progress: Progress<'_>) -> ReplyResult<()> {
        let draft = self.draft()?;
        let other = match call.beside {
            None => None,
            Some(Beside::Original) => Some(draft.original().clone()),
            Some(Beside::Other(file)) => Some(only_copy_in(file)?.result),
        };
        Ok(Reply::with_part(complete(draft.copy().campaign(other.as_ref(), &call.request)?, progress)?, drop))
    }

    pub fn download(&self, wanted: Wanted, progress: Progress<'_>) -> ReplyResult<()> {
        wanted.make(self.draft()?, progress)
    }
}
