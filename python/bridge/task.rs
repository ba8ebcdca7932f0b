//! Runs work without holding the GIL, and stops it on Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use wych::api::{self, Answer, Job};
use wych::diagnostic::{Code, Diagnostic};
use wych::host::{self, Files, Progress};

use crate::reply;
use crate::wording::PYTHON;

const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long to wait for interrupted work. Batched work stops sooner, and so removes its hidden files before Python
/// continues. Other work has written nothing yet, and is left to finish by itself.
const TIME_TO_STOP: Duration = Duration::from_millis(500);
/// The worker's stack size, the same as that of the command's main thread.
const STACK_BYTES: usize = 8 << 20;

/// The context that is passed to a piece of work.
pub struct Task {
    pub files: Files,
    pub stop: Stop,
    /// The number of threads; 0 means one per core.
    threads: usize,
}

/// Whether the user has interrupted the work.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Progress for Stop {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Runs `work` on its own thread. Returns its result, and any warnings and notes about files.
///
/// No output may replace one of the `inputs`. If the work fails or is interrupted, its writes are rolled back.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    inputs: &[PathBuf],
    threads: usize,
    work: impl FnOnce(&mut Task) -> api::Result<T> + Send + 'static,
) -> PyResult<(T, Vec<Diagnostic>)> {
    let (tell, told) = mpsc::channel();
    let mut files = Files::new(PYTHON, move |diagnostic| _ = tell.send(diagnostic));
    files.protect(inputs.iter().cloned());
    let stop = Stop::default();
    let mut task = Task { files, stop: stop.clone(), threads };

    let (give, mut given) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let outcome = work(&mut task);
        // From here on, dropping `files` rolls back the writes unless `keep` has been called.
        let files = task.files;
        _ = give.send(outcome.map(|result| (result, files)));
    })?;
    loop {
        match wait(py, &mut given, SIGNAL_POLL_INTERVAL) {
            Ok(Ok((result, files))) => {
                py.check_signals()?;
                files.keep();
                return Ok((result, told.try_iter().collect()));
            }
            Ok(Err(mut error)) => {
                error.warnings.extend(told.try_iter());
                return Err(reply::raise(py, error));
            }
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic ends it without a result"))
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Err(interruption) = py.check_signals() {
            stop.0.store(true, Ordering::Relaxed);
            _ = wait(py, &mut given, TIME_TO_STOP);
            return Err(interruption);
        }
    }
}

/// Waits without the GIL.
fn wait<T: Send>(py: Python<'_>, receiver: &mut Receiver<T>, most: Duration) -> Result<T, RecvTimeoutError> {
    py.detach(move || receiver.recv_timeout(most))
}

impl Task {
    /// Runs `work` in a new thread pool. A longer-lived pool would have no threads in a forked process.
    pub fn on_threads<T: Send>(&mut self, work: impl FnOnce(&mut Self) -> api::Result<T> + Send) -> api::Result<T> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build().map_err(|error| {
            Diagnostic::error(Code::PastLimit, format!("the threads cannot be started: {error}"), "ask for fewer")
                .about("`threads`")
        })?;
        pool.install(|| work(self))
    }

    pub fn complete<J: Job<Output: Send>>(&mut self, job: J) -> api::Result<Answer<J::Output>> {
        self.on_threads(|task| host::complete(job, &task.stop))
    }

    /// The files, for writing. Fails if the work was interrupted, since the caller has moved on.
    pub fn outputs(&mut self) -> Result<&mut Files, Diagnostic> {
        if self.stop.is_cancelled() {
            return Err(Diagnostic::error(Code::Partial, "the work was interrupted", "do it again"));
        }
        Ok(&mut self.files)
    }

    /// Writes an answer's one file, if it is given a path.
    pub fn write<T>(&mut self, path: Option<&Path>, answer: Answer<T>) -> api::Result<Answer<T>> {
        if let Some(path) = path {
            self.outputs()?.write(path, &answer)?;
        }
        Ok(answer)
    }
}
