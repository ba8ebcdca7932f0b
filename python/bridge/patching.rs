//! Reads edits from Python arguments, and applies them to make a patched copy.

use std::path::Path;

use pyo3::prelude::*;
use serde::Deserialize;
use wych::api::patch::{self, Patched};
use wych::api::{self, Edit, File, GameCopy, RuleEdit};
use wych::diagnostic::{Code, Diagnose, Diagnostic};
use wych::host::{Files, Patches, real_file, shown_output};

use crate::copy::{Opened, Source};
use crate::reply::Reply;
use crate::request::Request;
use crate::task::Task;

/// The files and folders of edits, then the edits given as keyword arguments.
pub struct Edits(Vec<Source>, Arguments);

// Deriving this would hide a `wych.Error` behind a `TypeError`.
impl<'py> FromPyObject<'_, 'py> for Edits {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (sources, Request(arguments)) = object.extract()?;
        Ok(Self(sources, arguments))
    }
}

/// The edits given as keyword arguments, in the order in which they are applied.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Arguments {
    set: Vec<String>,
    revive: Vec<String>,
    repair: bool,
    rules: Option<RuleEdit>,
}

impl Edits {
    pub fn read(self, copy: &GameCopy, files: &mut Files) -> Result<Vec<Edit>, Diagnostic> {
        let Self(sources, arguments) = self;
        let here = Path::new("");
        let mut edits = Vec::new();
        for source in sources {
            edits.extend(match source {
                Source::Given(name, bytes) => files.with_pictures(Edit::File(File::new(name, bytes)), here)?,
                Source::Path(path) => files.edits_in(&path, copy)?,
            });
        }
        for phrase in arguments.set {
            edits.extend(files.with_pictures(Edit::Set(phrase), here)?);
        }
        edits.extend(arguments.revive.into_iter().map(Edit::Revive));
        edits.extend(arguments.repair.then_some(Edit::Repair));
        edits.extend(arguments.rules.map(Edit::Rules));
        Ok(edits)
    }
}

/// Applies the edits. The patched copy is always built, but is written only if it has a path.
pub fn patch(
    opened: &Opened,
    task: &mut Task,
    edits: Edits,
    mut request: patch::Request,
    paths: &Patches,
    is_dry_run: bool,
) -> api::Result<(Opened, Reply)> {
    let copy = &opened.copy;
    let is_only_in_memory = paths.output.is_none() && !request.in_place;
    request.edits = edits.read(copy, &mut task.files)?;
    request.output = paths.output.as_deref().map(shown_output);
    request.ips = paths.ips.as_deref().map(shown_output);
    request.bps = paths.bps.as_deref().map(shown_output);
    request.listing = is_dry_run;
    if is_only_in_memory {
        request.output = Some(format!("{} (patched)", copy.name()));
    }

    let mut answer = copy.patch(&request)?;
    let problems = problems(&answer.result, copy);
    if let Some(refusal) = answer.result.refusal() {
        let mut error = api::Error::from(refusal.about(copy.name()));
        error.others = problems;
        error.warnings = answer.warnings;
        return Err(error);
    }
    answer.warnings.extend(problems);

    // A patch in place that changes nothing makes no file.
    let mut patched = opened.clone();
    if let Some(why) = &answer.result.unreadable {
        let help = "check that the edits were made for this copy";
        return Err(Diagnostic::error(Code::WrongSource, why.as_str(), help).about(copy.name()).into());
    } else if let Some(copy) = answer.result.copy.take() {
        patched.reading.inside = copy.inside().map(str::to_owned);
        patched.copy = if is_only_in_memory || is_dry_run { copy.without_a_file() } else { copy };
    }
    if is_only_in_memory {
        // The first file is the patched copy, which is returned as a `Copy` and not as an output file.
        answer.files.remove(0);
        answer.result.written.remove(0);
    }
    if !is_dry_run {
        let in_place = opened.path.as_deref().filter(|_| request.in_place).map(|path| (copy, path));
        task.outputs()?.write_patched(paths, in_place, &mut answer)?;
    }
    task.files.summarise_patch(&mut answer, is_dry_run);
    let path = paths.output.as_deref().map_or(opened.path.clone(), real_file);
    Ok((Opened { path, overwrite: false, ..patched }, Reply::new(answer)))
}

fn problems(patched: &Patched, copy: &GameCopy) -> Vec<Diagnostic> {
    let failure =
        |why: &String| Diagnostic::error(Code::EditProblem, why.as_str(), "check the edits").about(copy.name());
    patched.problems.iter().map(Diagnose::diagnostic).chain(patched.failures().map(failure)).collect()
}
