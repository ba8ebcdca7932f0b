//! Work that leaves Python free meanwhile, and stops on Ctrl-C.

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

const BETWEEN_LOOKS_AT_SIGNALS: Duration = Duration::from_millis(20);
/// Work in batches ends sooner than this, and so has removed its hidden files before Python goes on. Other work has
/// written nothing yet, and is left to end by itself.
const TIME_TO_STOP: Duration = Duration::from_millis(500);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What a piece of work is given.
pub struct Task {
    pub files: Files,
    pub stop: Stop,
    /// 0 stands for one for each core.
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

/// Does `work` on a thread of its own. Returns its result, with what it had to tell about files.
///
/// No output may replace one of the `inputs`. If the work fails or is interrupted, what it wrote is taken back.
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
        // Whatever becomes of the files from here on, they are taken back unless they are kept.
        let files = task.files;
        _ = give.send(outcome.map(|result| (result, files)));
    })?;
    loop {
        match wait(py, &mut given, BETWEEN_LOOKS_AT_SIGNALS) {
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
    /// Does something with a pool of its own. A pool that outlived it would leave a forked process without threads.
    pub fn on_threads<T: Send>(&mut self, work: impl FnOnce(&mut Self) -> api::Result<T> + Send) -> api::Result<T> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build().map_err(|error| {
            Diagnostic::error(Code::PastLimit, format!("they cannot be started: {error}"), "ask for fewer")
                .about("`threads`")
        })?;
        pool.install(|| work(self))
    }

    pub fn complete<J: Job<Output: Send>>(&mut self, job: J) -> api::Result<Answer<J::Output>> {
        self.on_threads(|task| host::complete(job, &task.stop))
    }

    /// The files, to write to. Work that was interrupted gets none, since its user has gone on.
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
