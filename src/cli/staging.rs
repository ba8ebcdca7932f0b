//! Outputs, written to temporary files and renamed only when all of them are whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use wych::api::{Format, OutputFile};
use wych::diagnostic::{Code, Diagnostic};

use super::Context;
use super::input::{existing, file_error, shown};
use super::terminal::show;

/// Extensions that people take at their word.
const KNOWN_EXTENSIONS: [&str; 17] = [
    "adf", "adz", "bps", "csv", "dms", "elf", "html", "ips", "jpeg", "jpg", "json", "lha", "pdf", "png", "svg", "toml",
    "zip",
];

/// Dropping it removes the temporary files, and leaves every earlier output as it was.
pub struct Staging {
    /// Shown once the outputs are in place.
    warnings: Vec<Diagnostic>,
    inputs: Vec<PathBuf>,
    files: Vec<Staged>,
}

struct Staged {
    temporary: NamedTempFile,
    /// As the user named it.
    path: PathBuf,
    /// With links followed.
    target: PathBuf,
    kind: Kind,
}

/// In the order in which they are put in place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// A pipe or a device, which must be written to and not replaced. That can still fail, so it goes first.
    Stream,
    /// It never replaces anything.
    Backup,
    File,
}

impl Context {
    pub fn staging(&self) -> Staging {
        Staging { warnings: Vec::new(), inputs: self.inputs.clone(), files: Vec::new() }
    }

    pub fn write_file(&self, path: &Path, file: &OutputFile) -> Result<(), Diagnostic> {
        let mut staging = self.staging();
        staging.add(path, file)?;
        staging.commit_durably()
    }
}

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| match error.kind() {
        ErrorKind::NotFound => file_error(path, "its folder does not exist", "create that, or choose another path"),
        kind => file_error(path, &format!("it cannot be written: {kind}"), "choose another path"),
    }
}

impl Staging {
    /// Lets an output replace this input, because the user asked for that.
    pub fn allow(&mut self, input: &Path) {
        self.inputs.retain(|other| input.canonicalize().ok().as_ref() != Some(other));
    }

    pub fn add(&mut self, path: &Path, file: &OutputFile) -> Result<(), Diagnostic> {
        self.open(path, file.format)?.write_all(&file.bytes).map_err(unwritable(path))
    }

    /// For a caller that chooses the name, and sees to any backup.
    pub fn add_as_it_is(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.open_as_it_is(path)?.write_all(bytes).map_err(unwritable(path))
    }

    /// Keeps a file's bytes beside it, under the first free name of `.bak`, `.bak2`, …, which is returned.
    pub fn back_up(&mut self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let named = |number: u32| {
            path.with_added_extension(if number == 1 { "bak".to_owned() } else { format!("bak{number}") })
        };
        let backup = (1..u32::MAX).map(named).find(|name| name.symlink_metadata().is_err()).unwrap_or_else(|| named(1));
        let mut original = File::open(path).map_err(unwritable(path))?;
        let kept = self.stage(&backup, Kind::Backup)?;
        let copied =
            io::copy(&mut original, kept).and_then(|_| kept.set_permissions(original.metadata()?.permissions()));
        copied.map_err(unwritable(&backup))?;
        Ok(backup)
    }

    /// A file to stream an output into.
    pub fn open(&mut self, path: &Path, format: Format) -> Result<&mut File, Diagnostic> {
        let has_extension = |name: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(name));
        if KNOWN_EXTENSIONS.into_iter().any(has_extension) && !has_extension(format.name()) {
            self.warn(path, format!("in spite of its name, it holds the {}", format.name()));
        }
        if let Some(original) = existing(path).and_then(|bytes| Format::of_original(&bytes))
            && original != format
        {
            let backup = shown(&self.back_up(path)?);
            self.warn(path, format!("the {} that was here is kept as {backup}", original.name()));
        }
        self.open_as_it_is(path)
    }

    fn warn(&mut self, path: &Path, cause: String) {
        self.warnings.push(Diagnostic::warning(Code::File, cause).about(shown(path)));
    }

    fn open_as_it_is(&mut self, path: &Path) -> Result<&mut File, Diagnostic> {
        match fs::metadata(path) {
            Ok(existing) if existing.is_dir() => Err(file_error(path, "this is a folder", "name a file to write")),
            Ok(existing) if !existing.is_file() => self.stage(path, Kind::Stream),
            _ => self.stage(path, Kind::File),
        }
    }

    fn stage(&mut self, path: &Path, kind: Kind) -> Result<&mut File, Diagnostic> {
        let target = if kind == Kind::Stream { path.to_owned() } else { resolve(path).map_err(unwritable(path))? };
        if self.inputs.contains(&target) {
            let advice = "choose another output, since only `patch --in-place` changes an input";
            return Err(file_error(path, "this is one of the inputs", advice));
        }
        if kind != Kind::Stream && self.files.iter().any(|staged| staged.target == target) {
            return Err(file_error(path, "two outputs have this path", "give each its own"));
        }
        let mut builder = tempfile::Builder::new();
        // A temporary file is private, but an output should be like any new file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let temporary = match target.parent() {
            Some(folder) if kind != Kind::Stream => builder.prefix(".wych-").tempfile_in(folder),
            _ => NamedTempFile::new(),
        };
        let temporary = temporary.map_err(unwritable(path))?;
        if kind == Kind::File
            && let Ok(existing) = fs::metadata(&target)
        {
            temporary.as_file().set_permissions(existing.permissions()).map_err(unwritable(path))?;
        }
        Ok(self.files.push_mut(Staged { temporary, path: path.to_owned(), target, kind }).temporary.as_file_mut())
    }

    /// As [`commit`](Self::commit), once the bytes are on the disk.
    pub fn commit_durably(self) -> Result<(), Diagnostic> {
        for staged in &self.files {
            staged.temporary.as_file().sync_all().map_err(unwritable(&staged.path))?;
        }
        self.commit()
    }

    /// Puts every output in its place.
    pub fn commit(mut self) -> Result<(), Diagnostic> {
        self.files.sort_by_key(|staged| staged.kind);
        for Staged { temporary, path, target, kind } in self.files {
            let done = match kind {
                Kind::File => temporary.persist(target).map(drop).map_err(io::Error::from),
                Kind::Backup => temporary.persist_noclobber(target).map(drop).map_err(io::Error::from),
                Kind::Stream => {
                    temporary.reopen().and_then(|mut from| io::copy(&mut from, &mut File::create(target)?)).map(drop)
                }
            };
            done.map_err(unwritable(&path))?;
        }
        for warning in &self.warnings {
            show(warning);
        }
        Ok(())
    }
}

/// The real path of a file that need not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.file_name()) {
        (Err(error), Some(name)) if error.kind() == ErrorKind::NotFound => {
            if path.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(error);
            }
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            Ok(folder.canonicalize()?.join(name))
        }
        (resolved, _) => resolved,
    }
}
