//! The calls that open, edit and inspect a copy.

use serde::{Deserialize, Serialize};
use wych::api::draft::{self, Draft};
use wych::api::forms::{
    self, Candidate, Cell, CellSheet, Description, Outlook, Overview, Pieces, Review, Sheet, Sighting, Storey, TrackMap,
};
use wych::api::{Answer, File, Job, Purpose, Result, advise, verify};
use wych::diagnostic::{Code, Diagnostic};
use wych::report::{Board, Document};

use crate::downloads::{Wanted, stem};
use crate::history::History;
use crate::reply::{Reply, ReplyResult};
use crate::source::{Found, Given, Opening, copies_in, request};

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

/// A floor, and whether to colour it by stage.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FloorCall {
    storey: Storey,
    by_stage: bool,
}

/// The copy that was opened.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Identity {
    #[serde(flatten)]
    found: Found,
    #[serde(flatten)]
    description: Description,
    /// The SHA-256 of the executable or the save, by which the browser's storage knows the copy.
    sha256: String,
}

/// What the page draws of the advice for a save. The reply's file holds the swaps as edits.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Advised {
    summary: String,
    swaps: Vec<String>,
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

    pub fn draft(&self) -> Result<&Draft> {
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

    pub fn track_map(&self, file: File) -> ReplyResult<TrackMap> {
        forms::track_map(request(file)).map(Reply::bare)
    }

    pub fn open(&mut self, opening: Opening) -> ReplyResult<Identity> {
        let answer = opening.open()?;
        self.history = Some(History::new(&answer.result));
        Ok(Reply::with_part(answer, |copy| Identity {
            found: Found::from(&copy),
            description: copy.description(),
            sha256: copy.game().identity().sha256.clone(),
        }))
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

    pub fn outlook(&self, (): ()) -> ReplyResult<Outlook> {
        Ok(Reply::bare(self.draft()?.outlook()))
    }

    pub fn floor(&self, FloorCall { storey, by_stage }: FloorCall) -> ReplyResult<Board> {
        let draft = self.draft()?;
        if by_stage { draft.floor_by_stage(&storey) } else { draft.floor(&storey) }.map(Reply::whole)
    }

    pub fn cell(&self, cell: Cell) -> ReplyResult<CellSheet> {
        self.draft()?.cell(&cell).map(Reply::bare)
    }

    pub fn search(&self, text: String) -> ReplyResult<Vec<Sighting>> {
        Ok(Reply::bare(self.draft()?.search(&text)))
    }

    pub fn advise(&self, (): ()) -> ReplyResult<Advised> {
        let mut request = advise::Request::default();
        request.edits = true;
        let answer = self.draft()?.copy().advise(&request)?;
        Ok(Reply::with_part(answer, |advice| Advised { summary: advice.summary, swaps: advice.swaps }))
    }

    /// Checks the native rules against the copy's code. The result is the number of cases.
    pub fn prove(&self, (): (), progress: Progress<'_>) -> ReplyResult<u64> {
        let proof = self.draft()?.copy().verify(&verify::Request::default())?;
        let cases = proof.size();
        Ok(Reply::with_part(complete(proof, progress)?, |_| cases))
    }

    pub fn mod_file(&self, (): ()) -> ReplyResult<()> {
        let draft = self.draft()?;
        draft.mod_file(&format!("{}-mod", stem(draft.original().name()))).map(Reply::whole)
    }

    pub fn snapshot(&self, (): ()) -> ReplyResult<()> {
        let mut answer = Answer::new((), Document::default());
        answer.files = self.draft()?.snapshot()?;
        Ok(Reply::whole(answer))
    }

    pub fn download(&self, wanted: Wanted, progress: Progress<'_>) -> ReplyResult<()> {
        wanted.make(self.draft()?, progress)
    }
}
