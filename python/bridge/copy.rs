//! An opened copy, and its jobs.

use std::ops::ControlFlow;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use wych::api::show::Shown;
use wych::api::{
    self, Answer, File, GameCopy, OpenRequest, advise, armour, attack, campaign, check, compare, diff, elf, extract,
    fight, patch, report, route, show, skirmish, sweep, verify,
};
use wych::diagnostic::Diagnostic;
use wych::host::{self, Catalogue, Entry, INSIDE, Patches, Progress, shown_output};
use wych::report::{Document, RowFormat};

use crate::patching::{self, Edits};
use crate::reply::{Reply, raise};
use crate::request::{Request, Threads};
use crate::rows::Rows;
use crate::task::{self, Task};
use crate::wording::PYTHON;

/// A file's path, or its name and its bytes.
#[derive(FromPyObject)]
pub enum Source {
    Given(String, Vec<u8>),
    Path(PathBuf),
}

impl Source {
    fn into_request(self) -> Result<OpenRequest, Diagnostic> {
        match self {
            Self::Given(name, bytes) => {
                let mut request = OpenRequest::default();
                request.file = File::new(name, bytes);
                Ok(request)
            }
            Self::Path(argument) => host::open_request(&argument, None),
        }
    }
}

/// How to read a copy.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    pub inside: Option<String>,
    pub release: Option<String>,
}

/// How many fights to play.
#[derive(Deserialize)]
struct Runs {
    runs: u64,
}

/// A copy, and the files that it came from.
#[pyclass(frozen, module = "wych._native")]
#[derive(Clone)]
pub struct Opened {
    pub copy: GameCopy,
    pub reading: Reading,
    /// The copy's own file, if an in-place patch may replace it.
    pub path: Option<PathBuf>,
    /// The name of the game that a save was opened with, if any.
    pub game_name: Option<String>,
    /// The input files, which are protected from being overwritten by an output.
    #[pyo3(get)]
    pub inputs: Vec<PathBuf>,
    /// Whether the copy's jobs replace other files without a backup.
    pub overwrite: bool,
}

/// Opens a copy. `game` is used only if the copy is a save.
#[pyfunction]
pub fn open(
    py: Python<'_>,
    source: Source,
    reading: Request<Reading>,
    game: Option<PyRef<'_, Opened>>,
) -> PyResult<(Opened, Reply)> {
    let Request(reading) = reading;
    let game = game.map(|game| game.clone());
    let (answer, _) = task::run(py, &[], 0, move |_| {
        let (path, mut inputs) = match &source {
            Source::Path(argument) => (host::real_file(argument), host::real_files(argument)),
            Source::Given(..) => (None, Vec::new()),
        };
        let mut request = source.into_request()?;
        if let Some(inside) = &reading.inside {
            request.name =
                Some(format!("{}{INSIDE}{inside}", request.file.name.split(INSIDE).next().unwrap_or_default()));
        }
        request.inside = reading.inside.clone().or(request.inside);
        request.release.clone_from(&reading.release);
        let reading = Reading { inside: request.inside.clone(), ..reading };
        let (copy, reply) = Reply::beside(api::open(request)?);
        inputs.extend(game.iter().flat_map(|game| game.inputs.clone()));
        let game_name = game.as_ref().map(|game| game.copy.name().to_owned());
        let copy = copy.with_wording(PYTHON);
        let copy = game.map_or(Ok(copy.clone()), |game| copy.with_game(&game.copy))?;
        Ok((Opened { copy, reading, path, game_name, inputs, overwrite: false }, reply))
    })?;
    Ok(answer)
}

/// Lists the tracks of the floppy in a file, which need not hold a game.
#[pyfunction]
pub fn tracks(py: Python<'_>, source: Source, inside: Option<String>) -> PyResult<Reply> {
    let list = move |_: &mut Task| {
        let mut request = source.into_request()?;
        request.inside = inside.or(request.inside);
        Ok(Reply::new(show::tracks(request, &show::Request::default())?))
    };
    Ok(task::run(py, &[], 0, list)?.0)
}

/// Reads a file within the library's limits. Returns its name and its bytes.
#[pyfunction]
pub fn read(py: Python<'_>, path: PathBuf) -> PyResult<(String, Vec<u8>)> {
    let (file, _) = task::run(py, &[], 0, move |_| Ok(host::read(&path)?))?;
    Ok((file.name, file.bytes))
}

/// Lists the copies that files and folders hold.
#[pyfunction]
pub fn catalogue(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    all: bool,
    reading: Request<Reading>,
    threads: Threads,
) -> PyResult<Reply> {
    let catalogue = Catalogue { arguments: paths, release: reading.0.release, all, wording: PYTHON };
    let list = move |task: &mut Task| {
        let mut whole = Answer::new(Vec::new(), Document::default());
        let mut refusal = None;
        let note = catalogue.list(|entry| {
            match entry {
                Entry::Rows(answer) => {
                    whole.result.extend(answer.result);
                    whole.text.append(answer.text);
                    whole.warnings.extend(answer.warnings);
                }
                Entry::Refused(error) => refusal = Some(error),
                Entry::Doubtful(warning) => whole.warnings.push(warning),
                Entry::Unrelated => {}
            }
            if refusal.is_some() || task.stop.is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        whole.warnings.extend(note);
        refusal.map_or_else(|| Ok(Reply::new(whole)), Err)
    };
    Ok(task::run(py, &[], threads.0, move |task| task.on_threads(list))?.0)
}

impl Opened {
    fn copy_arguments(&self) -> Option<String> {
        Some(host::copy_arguments(&self.copy, self.reading.release.as_deref(), self.game_name.as_deref()))
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        threads: Threads,
        work: impl FnOnce(&GameCopy, &mut Task) -> api::Result<T> + Send + 'static,
    ) -> PyResult<(T, Vec<Diagnostic>)> {
        let (copy, overwrite) = (self.copy.clone(), self.overwrite);
        task::run(py, &self.inputs, threads.0, move |task| {
            task.files.overwrite = overwrite;
            work(&copy, task)
        })
    }

    /// Does a job that may use several threads.
    fn long_job<T: Serialize>(
        &self,
        py: Python<'_>,
        threads: Threads,
        work: impl FnOnce(&GameCopy, &mut Task) -> api::Result<Answer<T>> + Send + 'static,
    ) -> PyResult<Reply> {
        let (reply, told) = self.run(py, threads, |copy, task| work(copy, task).map(Reply::new))?;
        Ok(reply.with(told))
    }

    fn job<T: Serialize>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&GameCopy, &mut Task) -> api::Result<Answer<T>> + Send + 'static,
    ) -> PyResult<Reply> {
        self.long_job(py, Threads::default(), work)
    }
}

#[pymethods]
impl Opened {
    #[getter]
    fn name(&self) -> &str {
        self.copy.name()
    }

    #[getter]
    fn file(&self) -> &[u8] {
        self.copy.file_bytes()
    }

    /// The `inside` and `release` arguments needed to reopen the copy from its bytes.
    #[getter]
    fn reading(&self) -> (Option<&str>, Option<&str>) {
        (self.reading.inside.as_deref(), self.reading.release.as_deref())
    }

    /// The executable that a save was opened with.
    #[getter]
    fn game(&self) -> Option<Vec<u8>> {
        self.copy.lent_game().map(|game| game.file_bytes().to_vec())
    }

    /// Returns a clone that also protects these files from being overwritten.
    fn protecting(&self, paths: Vec<PathBuf>) -> Self {
        let mut opened = self.clone();
        opened.inputs.extend(paths.iter().filter_map(|path| path.canonicalize().ok()));
        opened
    }

    /// Returns a clone for one job, with `overwrite` deciding whether it replaces files without a backup.
    fn overwriting(&self, overwrite: bool) -> Self {
        Self { overwrite, ..self.clone() }
    }

    fn identify(&self) -> Reply {
        Reply::new(self.copy.identify())
    }

    fn portrait(&self, py: Python<'_>, champion: &str) -> PyResult<Vec<u8>> {
        Ok(self.copy.portrait(champion).map_err(|error| raise(py, error))?.bytes)
    }

    fn icon(&self, py: Python<'_>, object: &str) -> PyResult<Vec<u8>> {
        Ok(self.copy.icon(object).map_err(|error| raise(py, error))?.bytes)
    }

    fn extract(&self, py: Python<'_>, output: Option<PathBuf>) -> PyResult<Reply> {
        self.job(py, move |copy, task| {
            let mut request = extract::Request::default();
            request.output = output.as_deref().map(host::shown);
            let mut answer = copy.extract(&request);
            if let Some(folder) = &output {
                task.outputs()?.write_extraction(folder, &mut answer)?;
            }
            Ok(answer)
        })
    }

    fn show(&self, py: Python<'_>, request: Request<show::Request>, plot: Option<PathBuf>) -> PyResult<Reply> {
        let (reply, told) = self.run(py, Threads::default(), move |copy, task| {
            let answer = task.write(plot.as_deref(), copy.show(&request.0)?)?;
            let columns = if let Shown::Rows(listing) = &answer.result {
                listing.headings.iter().map(|heading| (heading.name, heading.is_text)).collect()
            } else {
                Vec::new()
            };
            let mut reply = Reply::new(answer);
            reply.columns = columns;
            Ok(reply)
        })?;
        Ok(reply.with(told))
    }

    fn route(&self, py: Python<'_>, request: Request<route::Request>, plot: Option<PathBuf>) -> PyResult<Reply> {
        self.job(py, move |copy, task| task.write(plot.as_deref(), copy.route(&request.0)?))
    }

    fn armour(&self, py: Python<'_>, request: Request<armour::Request>) -> PyResult<Reply> {
        self.job(py, move |copy, _| copy.armour(&request.0))
    }

    fn attack(&self, py: Python<'_>, request: Request<attack::Request>) -> PyResult<Reply> {
        self.job(py, move |copy, _| copy.attack(&request.0))
    }

    fn compare(&self, py: Python<'_>, request: Request<compare::Request>, plot: Option<PathBuf>) -> PyResult<Reply> {
        self.job(py, move |copy, task| task.write(plot.as_deref(), copy.compare(&request.0)?))
    }

    fn sweep(
        &self,
        py: Python<'_>,
        request: Request<sweep::Request>,
        plot: Option<PathBuf>,
        output: Option<PathBuf>,
        threads: Threads,
    ) -> PyResult<(Rows, Reply)> {
        let (answer, told) = self.run(py, threads, move |copy, task| {
            let answer = copy.sweep(&request.0)?;
            if plot.is_some() || output.is_some() {
                let output = output.as_deref().map(|path| (path, RowFormat::Csv));
                let stop = task.stop.clone();
                task.on_threads(|task| task.outputs()?.write_sweep(&answer, plot.as_deref(), output, &stop))?;
            }
            Ok(answer)
        })?;
        let (rows, reply) = Reply::beside(answer);
        Ok((Rows { rows, threads }, reply.with(told)))
    }

    fn fight(&self, py: Python<'_>, request: Request<fight::Request>, threads: Threads) -> PyResult<Reply> {
        self.long_job(py, threads, move |copy, task| task.complete(copy.fight(&request.0)?))
    }

    fn campaign(
        &self,
        py: Python<'_>,
        request: Request<campaign::Request>,
        against: Option<PyRef<'_, Self>>,
        plot: Option<PathBuf>,
        threads: Threads,
    ) -> PyResult<Reply> {
        let against = against.map(|other| other.clone());
        self.long_job(py, threads, move |copy, task| {
            task.files.protect(against.iter().flat_map(|other| other.inputs.clone()));
            let answer = task.complete(copy.campaign(against.as_ref().map(|other| &other.copy), &request.0)?)?;
            task.write(plot.as_deref(), answer)
        })
    }

    fn advise(&self, py: Python<'_>, request: Request<advise::Request>, edits: Option<PathBuf>) -> PyResult<Reply> {
        self.job(py, move |copy, task| task.write(edits.as_deref(), copy.advise(&request.0)?))
    }

    fn report(
        &self,
        py: Python<'_>,
        request: Request<report::Request>,
        output: Option<PathBuf>,
        threads: Threads,
    ) -> PyResult<Reply> {
        let Request(mut request) = request;
        request.output = output.as_deref().map(shown_output);
        request.copy_arguments = self.copy_arguments();
        self.long_job(py, threads, move |copy, task| {
            let answer = task.complete(copy.report(&request)?)?;
            task.write(output.as_deref(), answer)
        })
    }

    fn verify(&self, py: Python<'_>, request: Request<verify::Request>, threads: Threads) -> PyResult<Reply> {
        let Request(mut request) = request;
        request.copy_arguments = self.copy_arguments();
        self.long_job(py, threads, move |copy, task| task.complete(copy.verify(&request)?))
    }

    fn elf(&self, py: Python<'_>, output: Option<PathBuf>) -> PyResult<Reply> {
        let mut request = elf::Request::default();
        request.output = output.as_deref().map(shown_output);
        self.job(py, move |copy, task| task.write(output.as_deref(), copy.elf(&request)?))
    }

    /// Applies edits. `paths` are the output paths for the patched copy, the IPS patch and the BPS patch.
    fn patch(
        &self,
        py: Python<'_>,
        edits: Edits,
        request: Request<patch::Request>,
        paths: [Option<PathBuf>; 3],
        is_dry_run: bool,
    ) -> PyResult<(Self, Reply)> {
        let this = self.clone();
        let [output, ips, bps] = paths;
        let paths = Patches { output, ips, bps };
        let work =
            move |_: &GameCopy, task: &mut Task| patching::patch(&this, task, edits, request.0, &paths, is_dry_run);
        let ((patched, reply), told) = self.run(py, Threads::default(), work)?;
        Ok((patched, reply.with(told)))
    }

    fn check(&self, py: Python<'_>, edits: Edits, request: Request<check::Request>) -> PyResult<Reply> {
        let Request(mut request) = request;
        self.job(py, move |copy, task| {
            request.edits = edits.read(copy, &mut task.files)?;
            copy.check(&request)
        })
    }

    /// Compares two copies. `paths` are the output paths for the edits as TOML, the IPS patch and the BPS patch.
    fn diff(
        &self,
        py: Python<'_>,
        other: PyRef<'_, Self>,
        request: Request<diff::Request>,
        paths: [Option<PathBuf>; 3],
    ) -> PyResult<Reply> {
        let other = other.clone();
        let [output, ips, bps] = paths;
        let mut request = request.0;
        self.job(py, move |copy, task| {
            task.files.protect(other.inputs);
            request.replaced_toml = output.as_deref().and_then(wych::host::file_to_replace);
            let answer = copy.diff(&other.copy, &request)?;
            task.outputs()?.write_patches(&Patches { output, ips, bps }, &answer.files)?;
            Ok(answer)
        })
    }

    fn skirmish(
        &self,
        py: Python<'_>,
        request: Request<skirmish::Request>,
        save: Option<PathBuf>,
        resumed: Option<PathBuf>,
    ) -> PyResult<Reply> {
        self.job(py, move |copy, task| {
            let mut answer = copy.skirmish(&request.0)?;
            let mut account = Document::default();
            answer.result.events.tell(|part| account.append(part));
            account.append(answer.text);
            answer.text = account;
            if let Some(path) = &save {
                let resumed = resumed.as_deref().zip(request.0.resume.as_ref().map(|file| &file.bytes[..]));
                task.outputs()?.write_fight(path, &answer, resumed)?;
            }
            Ok(answer)
        })
    }

    fn runs(
        &self,
        py: Python<'_>,
        request: Request<skirmish::Request>,
        runs: Request<Runs>,
        threads: Threads,
    ) -> PyResult<Reply> {
        self.long_job(py, threads, move |copy, task| task.complete(copy.runs(&request.0.into_runs(runs.0.runs)?)?))
    }
}
