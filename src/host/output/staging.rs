//! Stages outputs in temporary files, and renames them only when all are complete.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::backup::{self, Existing};
use super::destination::{Destination, shown_output, unwritable};
use super::lock::is_held_open;
use crate::api::{Format, OutputFile};
use crate::diagnostic::{Code, Diagnostic, Term, message};
use crate::host::Files;
use crate::host::input::existing;
use crate::host::paths::{file_error, shown, unreadable};
use crate::release::sha256;

/// Extensions that imply a format. An output with one of these in another format gets a warning.
const KNOWN_EXTENSIONS: [&str; 25] = [
    "adf", "adz", "bps", "csv", "dms", "elf", "hdf", "hfe", "html", "ipf", "ips", "jpeg", "jpg", "json", "lha", "msa",
    "parquet", "pdf", "png", "scp", "sdf", "st", "svg", "toml", "zip",
];

/// A set of pending outputs. Only hidden files are written until the set is committed.
pub struct Staging<'a> {
    run: &'a mut Files,
    /// Warnings to show once the outputs are in place.
    pub warnings: Vec<Diagnostic>,
    taken: HashSet<Destination>,
    files: Vec<Staged>,
    /// The stream outputs, each with its path and the bytes to write.
    streams: Vec<(Box<dyn Write>, PathBuf, Vec<u8>)>,
}

struct Staged {
    /// The open file. One of many is closed once written, since some systems let a process open only 256 files.
    file: Option<File>,
    temporary: PathBuf,
    /// The output path as the user gave it.
    path: PathBuf,
    /// The output path with links resolved.
    target: PathBuf,
    existing: Existing,
    /// Whether no file had this path when the output was staged.
    is_new: bool,
}

/// A backup of a file that was replaced.
pub struct Backup {
    pub name: String,
    /// Whether the replaced file was an input. For any other backup, the user has already been warned.
    pub replaced_an_input: bool,
}

impl Files {
    pub(super) fn staging(&mut self) -> Staging<'_> {
        Staging { run: self, warnings: Vec::new(), taken: HashSet::new(), files: Vec::new(), streams: Vec::new() }
    }
}

impl Staging<'_> {
    /// Replaces one of the run's inputs at the user's request. Fails if the input has changed since it was read.
    pub fn replace_input(&mut self, path: &Path, sha256_as_read: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let target = path.canonicalize().map_err(unreadable(path))?;
        self.run.journal.lock_folder_of(path);
        if sha256(&fs::read(&target).map_err(unreadable(path))?) != sha256_as_read {
            let cause = "the file changed after wych read it, and writing now would lose that change";
            return Err(file_error(path, cause, "try again when nothing else is writing to the file"));
        }
        self.run.inputs.retain(|other| *other != target);
        let destination = self.claim(path)?;
        self.add_to(destination, path, bytes, Existing::Input)
    }

    pub fn add(&mut self, path: &Path, file: &OutputFile) -> Result<(), Diagnostic> {
        let destination = self.check(path, file.format)?;
        let is_untouched = existing(path).is_some_and(|old| file.may_replace(&old));
        self.add_to(destination, path, &file.bytes, if is_untouched { Existing::Untouched } else { Existing::Unknown })
    }

    /// Adds one of an extraction's many files. They can be regenerated, so the commit does not sync them to disk.
    pub fn add_and_close(&mut self, path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Diagnostic> {
        let destination = self.claim(path)?;
        self.add_to(destination, path, bytes, existing)?;
        if let Some(staged) = self.files.last_mut().filter(|staged| staged.path == path) {
            staged.file = None;
        }
        Ok(())
    }

    /// A streaming form of [`add`](Self::add), for more rows than fit in memory. A stream receives them immediately.
    pub fn open(&mut self, path: &Path, format: Format) -> Result<Box<dyn Write>, Diagnostic> {
        match self.check(path, format)? {
            Destination::File(target) => {
                Ok(Box::new(self.stage(path, &target, Existing::Unknown)?.try_clone().map_err(unwritable(path))?))
            }
            stream => stream.stream().map_err(unwritable(path)),
        }
    }

    pub fn create_folders(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        self.run.journal.create_folders(folder).map_err(unwritable(folder))
    }

    /// Claims a path for a file in this format.
    fn check(&mut self, path: &Path, format: Format) -> Result<Destination, Diagnostic> {
        let destination = self.claim(path)?;
        if destination == Destination::StandardOutput && !format.is_text() && io::stdout().is_terminal() {
            let cause = format!("it is a terminal, which cannot show the {}", format.name());
            return Err(
                file_error(path, &cause, "name a file, or redirect the output with > or |").about(shown_output(path))
            );
        }
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let is_right = match format {
            Format::Container(wrapping) => wrapping.has_extension(extension),
            _ => extension.eq_ignore_ascii_case(format.name()),
        };
        if KNOWN_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && !is_right {
            self.warn(path, format!("the extension is misleading, since the file holds the {}", format.name()));
        }
        Ok(destination)
    }

    fn warn(&mut self, path: &Path, cause: String) {
        self.warnings.push(Diagnostic::warning(Code::File, cause).about(shown(path)));
    }

    /// Resolves a path to its destination and reserves it, or fails if this run may not write there.
    fn claim(&mut self, path: &Path) -> Result<Destination, Diagnostic> {
        let destination = Destination::of(path)?;
        let refusal = |cause, help| Err(file_error(path, cause, help).about(shown_output(path)));
        // Standard output may have been redirected to an input too.
        let is_input = |input: &PathBuf| Destination::of(input).is_ok_and(|input| input == destination);
        let is_new_file = matches!(&destination, Destination::File(target) if !target.exists());
        match &destination {
            Destination::Stream(_) => return Ok(destination),
            _ if self.taken.contains(&destination) => return Err(taken_twice(path)),
            _ if is_new_file => {}
            _ if self.run.inputs.iter().filter(|input| input.is_file()).any(is_input) => {
                let help = message!["choose another output, since only ", Term::PatchInPlace, " changes an input"];
                return Err(Diagnostic::error(Code::File, "this is one of the inputs", help).about(shown_output(path)));
            }
            Destination::File(target) if is_read_only(target) => {
                return refusal("it is read-only", "choose another output, or make it writable");
            }
            Destination::File(target) if is_held_open(target) => {
                return refusal("another program has this file open", "close the file there, or choose another output");
            }
            Destination::StandardOutput => self.run.has_standard_output = true,
            _ => {}
        }
        self.taken.insert(destination.clone());
        Ok(destination)
    }

    fn add_to(
        &mut self,
        destination: Destination,
        path: &Path,
        bytes: &[u8],
        existing: Existing,
    ) -> Result<(), Diagnostic> {
        match destination {
            Destination::File(target) => self.stage(path, &target, existing)?.write_all(bytes),
            stream => stream.stream().map(|writer| self.streams.push((writer, path.to_owned(), bytes.to_vec()))),
        }
        .map_err(unwritable(path))
    }

    /// Creates the temporary file that will become `target`, with the same owner and permissions as `target`.
    fn stage(&mut self, path: &Path, target: &Path, existing: Existing) -> Result<&mut File, Diagnostic> {
        let (file, temporary) = self.run.journal.temporary_beside(target).map_err(unwritable(path))?;
        let model = fs::metadata(target).ok();
        if let Some(model) = &model {
            if give_owner(&file, model).is_err() {
                self.warn(path, "the file's owner could not be preserved, so it now belongs to you".to_owned());
            }
            file.set_permissions(model.permissions()).map_err(unwritable(path))?;
        }
        let staged = Staged {
            file: None,
            temporary,
            path: path.to_owned(),
            target: target.to_owned(),
            existing,
            is_new: model.is_none(),
        };
        Ok(self.files.push_mut(staged).file.insert(file))
    }

    /// Backs up the file that an output is about to replace, if anything would be lost. Returns the backup's path.
    fn back_up(&self, staged: &Staged) -> Result<Option<PathBuf>, Diagnostic> {
        let is_wanted = match staged.existing {
            Existing::Untouched => false,
            Existing::Unknown => !self.run.overwrite,
            Existing::Input => true,
        };
        if !is_wanted || !backup::would_be_lost(&staged.target, &staged.temporary).map_err(unreadable(&staged.path))? {
            return Ok(None);
        }
        let is_an_output = |name: &Path| Destination::of(name).is_ok_and(|place| self.taken.contains(&place));
        let mut free =
            backup::names(&staged.path).filter(|name| name.symlink_metadata().is_err() && !is_an_output(name));
        let backup = free.next().expect("the names have no end");
        self.run.journal.back_up(&staged.target, &backup).map_err(unwritable(&backup))?;
        Ok(Some(backup))
    }

    /// Moves every file into place, then writes the streams, which cannot be rolled back. Returns the backups.
    pub fn commit(mut self) -> Result<Vec<Backup>, Diagnostic> {
        for staged in &mut self.files {
            if let Some(file) = staged.file.take() {
                file.sync_all().map_err(unwritable(&staged.path))?;
            }
        }
        let mut backups = Vec::new();
        let mut names_written = HashSet::new();
        for staged in &self.files {
            // Only now does it show whether this file system takes `Mod` and `mod` for one name.
            if !names_written.insert(name_in_any_case(&staged.target)) && staged.is_new && staged.target.exists() {
                return Err(taken_twice(&staged.path));
            }
            if let Some(path) = self.back_up(staged)? {
                names_written.insert(name_in_any_case(&path));
                let replaced_an_input = staged.existing == Existing::Input;
                self.warnings.extend((!replaced_an_input).then(|| backup::warning(&staged.path, &path)));
                backups.push(Backup { name: shown(&path), replaced_an_input });
            }
            self.run.journal.put_in_place(&staged.temporary, &staged.target).map_err(unwritable(&staged.path))?;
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
        Ok(backups)
    }
}

fn taken_twice(path: &Path) -> Diagnostic {
    file_error(path, "two outputs have this path", "give each output its own path").about(shown_output(path))
}

fn name_in_any_case(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is read-only. A rename checks only the folder's permissions, and the superuser can open anything, so
/// this checks both the file's mode and whether it opens for writing.
fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    fs::metadata(path).is_ok_and(|file| file.permissions().readonly())
        || File::options().write(true).open(path).is_err_and(is_denied)
}

#[cfg(unix)]
fn give_owner(file: &File, model: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Set the group first: any member of a group may do that, but only the superuser may change the owner.
    fchown(file, None, Some(model.gid()))?;
    fchown(file, Some(model.uid()), None)
}

/// A new file on Windows inherits the permissions of its folder.
#[cfg(windows)]
fn give_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}
