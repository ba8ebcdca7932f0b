//! Outputs, written to temporary files and renamed only when all of them are whole.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use super::destination::{Destination, shown_output, unwritable};
use super::journal::Journal;
use crate::api::{Format, OutputFile};
use crate::container::{MAX_FILE_BYTES, Program, ProgramError, Wrapping};
use crate::diagnostic::{Code, Diagnostic, Term, message};
use crate::host::Files;
use crate::host::input::{file_error, shown, unreadable};
use crate::release::{Recognition, identify, sha256};

/// Extensions that people take at their word.
const KNOWN_EXTENSIONS: [&str; 22] = [
    "adf", "adz", "bps", "csv", "dms", "elf", "hdf", "html", "ipf", "ips", "jpeg", "jpg", "json", "lha", "msa",
    "parquet", "pdf", "png", "st", "svg", "toml", "zip",
];
/// Enough to hold the first row of any sweep.
const START_OF_ROWS: usize = 1 << 16;

/// Nothing but hidden files is written before it is committed.
pub struct Staging<'a> {
    run: &'a mut Files,
    /// Shown once the outputs are in place.
    pub warnings: Vec<Diagnostic>,
    taken: HashSet<Destination>,
    files: Vec<Staged>,
    /// Each with its path and what it is to get.
    streams: Vec<(Box<dyn Write>, PathBuf, Vec<u8>)>,
}

struct Staged {
    /// Closed once it is whole, if it is one of many: some systems let a process open only 256 files.
    file: Option<File>,
    temporary: PathBuf,
    /// As the user named it.
    path: PathBuf,
    /// With links followed.
    target: PathBuf,
    is_backup: bool,
}

impl Files {
    pub(super) fn staging(&mut self) -> Staging<'_> {
        Staging { run: self, warnings: Vec::new(), taken: HashSet::new(), files: Vec::new(), streams: Vec::new() }
    }
}

impl Staging<'_> {
    /// Lets an output replace this input, because the user asked for that. It must still be as it was read.
    ///
    /// Returns its real path.
    pub fn allow(&mut self, input: &Path, sha256_as_read: &str) -> Result<PathBuf, Diagnostic> {
        let target = input.canonicalize().map_err(unreadable(input))?;
        self.run.journal.lock_folder_of(&target);
        if sha256(&fs::read(&target).map_err(unreadable(input))?) != sha256_as_read {
            let cause = "it has changed since this run read it, and that change would be lost";
            return Err(file_error(input, cause, "do it again, once nothing else is writing to it"));
        }
        self.run.inputs.retain(|other| *other != target);
        Ok(target)
    }

    /// Any file that is there is kept as a backup, unless it is plainly an earlier output.
    pub fn add(&mut self, path: &Path, file: &OutputFile) -> Result<(), Diagnostic> {
        let destination = self.check(path, file.format)?;
        if destination.is_existing_file() {
            let existing = start_of(path, file.bytes.len().max(MAX_FILE_BYTES) + 1)?;
            if !file.may_replace(&existing) {
                self.keep(path, &existing)?;
            }
        }
        self.add_to(destination, path, &file.bytes)
    }

    /// For a caller that chooses the name, and sees to any backup.
    pub fn add_as_it_is(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let destination = self.claim(path)?;
        self.add_to(destination, path, bytes)
    }

    /// The same, for one of many files that can be made again. No commit waits for the disk to have it.
    pub fn add_and_close(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.add_as_it_is(path, bytes)?;
        if let Some(staged) = self.files.last_mut().filter(|staged| staged.path == path) {
            staged.file = None;
        }
        Ok(())
    }

    /// As [`add`](Self::add), for rows that are too many to hold. A stream gets them at once.
    pub fn open(&mut self, path: &Path, format: Format) -> Result<Box<dyn Write>, Diagnostic> {
        let destination = self.check(path, format)?;
        if destination.is_existing_file() && !format.is_own(&start_of(path, START_OF_ROWS)?) {
            self.keep(path, &start_of(path, MAX_FILE_BYTES)?)?;
        }
        match destination {
            Destination::File(target) => {
                Ok(Box::new(self.stage(path, &target, None)?.try_clone().map_err(unwritable(path))?))
            }
            stream => stream.stream().map_err(unwritable(path)),
        }
    }

    pub fn create_folders(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        self.run.journal.create_folders(folder).map_err(unwritable(folder))
    }

    /// Keeps a file's bytes beside it, under the first free name of `.bak`, `.bak2`, …, which is returned.
    pub fn back_up(&mut self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let named = |number: u32| {
            path.with_added_extension(if number == 1 { "bak".to_owned() } else { format!("bak{number}") })
        };
        let backup = (1..u32::MAX).map(named).find(|name| name.symlink_metadata().is_err()).unwrap_or_else(|| named(1));
        let mut original = File::open(path).map_err(unreadable(path))?;
        let Destination::File(target) = self.claim(&backup)? else {
            return Err(unwritable(&backup)(ErrorKind::NotADirectory.into()));
        };
        io::copy(&mut original, self.stage(&backup, &target, Some(path))?).map_err(unwritable(&backup))?;
        Ok(backup)
    }

    /// Claims a path for a file in this format.
    fn check(&mut self, path: &Path, format: Format) -> Result<Destination, Diagnostic> {
        let destination = self.claim(path)?;
        if destination == Destination::StandardOutput && !format.is_text() && io::stdout().is_terminal() {
            let cause = format!("it is a terminal, which cannot show the {}", format.name());
            return Err(file_error(path, &cause, "name a file, or send it on with > or |").about(shown_output(path)));
        }
        let has_extension = |name: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(name));
        if KNOWN_EXTENSIONS.into_iter().any(has_extension) && !has_extension(format.name()) {
            self.warn(path, format!("in spite of its name, it holds the {}", format.name()));
        }
        Ok(destination)
    }

    /// Backs up the file that holds `existing`, and says so.
    fn keep(&mut self, path: &Path, existing: &[u8]) -> Result<(), Diagnostic> {
        let backup = shown(&self.back_up(path)?);
        self.warn(path, format!("the {} that was here is kept as {backup}", name_of(existing)));
        Ok(())
    }

    fn warn(&mut self, path: &Path, cause: String) {
        self.warnings.push(Diagnostic::warning(Code::File, cause).about(shown(path)));
    }

    /// Where a path leads, if this run may write there.
    fn claim(&mut self, path: &Path) -> Result<Destination, Diagnostic> {
        let destination = Destination::of(path)?;
        let refusal = |cause, help| Err(file_error(path, cause, help).about(shown_output(path)));
        // Standard output can be sent to an input too.
        let is_input = |input: &PathBuf| Destination::of(input).is_ok_and(|input| input == destination);
        let is_new_file = matches!(&destination, Destination::File(target) if !target.exists());
        match &destination {
            Destination::Stream(_) => return Ok(destination),
            _ if self.taken.contains(&destination) => {
                return refusal("two outputs have this path", "give each its own");
            }
            _ if is_new_file => {}
            _ if self.run.inputs.iter().filter(|input| input.is_file()).any(is_input) => {
                let help = message!["choose another output, since only ", Term::PatchInPlace, " changes an input"];
                return Err(Diagnostic::error(Code::File, "this is one of the inputs", help).about(shown_output(path)));
            }
            Destination::File(target) if is_read_only(target) => {
                return refusal("it is read-only", "choose another output, or make it writable");
            }
            Destination::StandardOutput => self.run.has_standard_output = true,
            _ => {}
        }
        self.taken.insert(destination.clone());
        Ok(destination)
    }

    fn add_to(&mut self, destination: Destination, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        match destination {
            Destination::File(target) => self.stage(path, &target, None)?.write_all(bytes),
            stream => stream.stream().map(|writer| self.streams.push((writer, path.to_owned(), bytes.to_vec()))),
        }
        .map_err(unwritable(path))
    }

    /// A temporary file that is to become `target`, with the owner and the permissions of that, or of the file that it
    /// `backs_up`.
    fn stage(&mut self, path: &Path, target: &Path, backs_up: Option<&Path>) -> Result<&mut File, Diagnostic> {
        let (file, temporary) = self.run.journal.temporary_beside(target).map_err(unwritable(path))?;
        if let Ok(model) = fs::metadata(backs_up.unwrap_or(target)) {
            if give_owner(&file, &model).is_err() {
                self.warn(path, "it cannot keep its owner, and is now yours".to_owned());
            }
            file.set_permissions(model.permissions()).map_err(unwritable(path))?;
        }
        let is_backup = backs_up.is_some();
        let staged = Staged { file: None, temporary, path: path.to_owned(), target: target.to_owned(), is_backup };
        Ok(self.files.push_mut(staged).file.insert(file))
    }

    /// As [`commit`](Self::commit), once the bytes are on the disk.
    pub fn commit_durably(self) -> Result<(), Diagnostic> {
        for staged in &self.files {
            if let Some(file) = &staged.file {
                file.sync_all().map_err(unwritable(&staged.path))?;
            }
        }
        self.commit()
    }

    /// Puts every output in its place: backups before what they guard, and last the streams, which nothing can take back.
    pub fn commit(mut self) -> Result<(), Diagnostic> {
        self.files.sort_by_key(|staged| !staged.is_backup);
        for Staged { file, temporary, path, target, is_backup } in self.files {
            drop(file);
            let put = if is_backup { Journal::put_in_free_place } else { Journal::put_in_place };
            put(&self.run.journal, &temporary, &target).map_err(unwritable(&path))?;
        }
        for (mut stream, path, bytes) in self.streams {
            match stream.write_all(&bytes).and_then(|()| stream.flush()) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(unwritable(&path)(error)),
                _ => {}
            }
        }
        for warning in self.warnings {
            (self.run.tell)(warning);
        }
        Ok(())
    }
}

/// What to call a file that an output takes the place of.
fn name_of(bytes: &[u8]) -> &'static str {
    match (identify(bytes, Recognition::ByContent), Wrapping::of(bytes), Program::parse(bytes)) {
        (Ok(identity), _, _) => Format::from(identity.kind).name(),
        (_, Some(wrapping), _) => wrapping.name(),
        (_, _, Ok(_) | Err(ProgramError::Truncated { .. })) => "executable",
        _ => "file",
    }
}

fn start_of(path: &Path, most_bytes: usize) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(unreadable(path))?;
    file.take(most_bytes as u64).read_to_end(&mut bytes).map_err(unreadable(path))?;
    Ok(bytes)
}

/// A rename asks only the folder's leave, and the superuser may open anything, so both must be asked here.
fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    fs::metadata(path).is_ok_and(|file| file.permissions().readonly())
        || File::options().write(true).open(path).is_err_and(is_denied)
}

#[cfg(unix)]
fn give_owner(file: &File, model: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only the superuser may give a file away, but a member of a group may give it that.
    fchown(file, None, Some(model.gid()))?;
    fchown(file, Some(model.uid()), None)
}

#[cfg(not(unix))]
fn give_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}
