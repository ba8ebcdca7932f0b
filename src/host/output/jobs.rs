//! Where the files of each job go.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::backup::Existing;
use super::destination::{STANDARD_OUTPUT, is_windows_device, unwritable};
use super::staging::Backup;
use crate::api::extract::Extracted;
use crate::api::patch::Patched;
use crate::api::sweep::{Rows, Writer};
use crate::api::{self, Answer, Format, GameCopy, OutputFile};
use crate::diagnostic::{Code, Diagnostic};
use crate::extract::Manifest;
use crate::host::input::{existing, file_and_inside};
use crate::host::paths::{file_error, shown};
use crate::host::threads::in_order;
use crate::host::{Files, Progress};
use crate::release::sha256;
use crate::report::RowFormat;
use crate::text::plural;

/// The output paths of `patch` and `diff`.
#[derive(Clone, Debug, Default)]
pub struct Patches {
    /// The path for the patched copy, or for the edits as TOML.
    pub output: Option<PathBuf>,
    /// The path for the IPS patch.
    pub ips: Option<PathBuf>,
    /// The path for the BPS patch.
    pub bps: Option<PathBuf>,
}

impl Patches {
    fn path_of(&self, file: &OutputFile) -> Option<&Path> {
        match file.format {
            Format::Ips => self.ips.as_deref(),
            Format::Bps => self.bps.as_deref(),
            _ => self.output.as_deref(),
        }
    }
}

impl Files {
    /// Writes the one file of an answer.
    pub fn write<T>(&mut self, path: &Path, answer: &Answer<T>) -> Result<(), Diagnostic> {
        let mut staging = self.staging();
        staging.add(path, &answer.files[0])?;
        staging.commit().map(drop)
    }

    /// Writes a saved fight, which may replace the one that was resumed. `resumed` is that file's path, and its bytes
    /// as they were read.
    pub fn write_fight<T>(
        &mut self,
        path: &Path,
        answer: &Answer<T>,
        resumed: Option<(&Path, &[u8])>,
    ) -> Result<(), Diagnostic> {
        let mut staging = self.staging();
        let is_same_file =
            |other: &Path| other.canonicalize().is_ok_and(|other| path.canonicalize().is_ok_and(|path| path == other));
        match resumed.filter(|(resumed, _)| is_same_file(resumed)) {
            Some((_, as_read)) => staging.replace_input(path, &sha256(as_read), &answer.files[0].bytes)?,
            None => staging.add(path, &answer.files[0])?,
        }
        if let Some(backup) = backup_of_input(staging.commit()?) {
            let cause = format!("the earlier saved fight is kept as {backup}");
            (self.tell)(Diagnostic::note(Code::File, cause).about(shown(path)));
        }
        Ok(())
    }

    /// Writes each of a diff's files for which `paths` has a path.
    pub fn write_patches(&mut self, paths: &Patches, files: &[OutputFile]) -> Result<(), Diagnostic> {
        let mut staging = self.staging();
        for file in files {
            if let Some(path) = paths.path_of(file) {
                staging.add(path, file)?;
            }
        }
        staging.commit().map(drop)
    }

    /// Writes each of a patch's files for which `paths` has a path. For an in-place patch, `in_place` is the copy and
    /// the argument that named it.
    pub fn write_patched(
        &mut self,
        paths: &Patches,
        in_place: Option<(&GameCopy, &Path)>,
        answer: &mut Answer<Patched>,
    ) -> Result<(), Diagnostic> {
        // Even if the patch is refused, whatever reads standard output expects a file there, and not text.
        let mut all_paths = [&paths.output, &paths.ips, &paths.bps].into_iter().flatten();
        self.has_standard_output |= all_paths.any(|path| path.as_os_str() == STANDARD_OUTPUT);
        let mut staging = self.staging();
        for file in &answer.files {
            if let Some(path) = paths.path_of(file) {
                staging.add(path, file)?;
            } else if let Some((copy, argument)) = in_place {
                let (own_file, _inside) = file_and_inside(argument);
                staging.replace_input(own_file, &sha256(copy.file_bytes()), &file.bytes)?;
            }
        }
        answer.result.backup = backup_of_input(staging.commit()?);
        Ok(())
    }

    /// Appends to a patch's text what was written, or why nothing was. For a dry run, also clears the result's list of
    /// written files.
    pub fn summarise_patch(&self, answer: &mut Answer<Patched>, is_dry_run: bool) {
        let patched = &mut answer.result;
        let verb = if is_dry_run { "Would write" } else { "Wrote" };
        let mut lines: Vec<String> =
            patched.written.iter().map(|file| format!("{verb} {}: {}.", file.path, file.what)).collect();
        lines.extend(patched.backup.iter().map(|backup| format!("Kept the original as {backup}.")));
        if let Some(refusal) = patched.refusal() {
            lines.push(format!("Nothing was written, since {}.", self.wording.message(&refusal.sentence())));
        } else if is_dry_run {
            lines.push("Nothing was written.".to_owned());
        }
        if is_dry_run {
            patched.written.clear();
        }
        answer.text.add(lines.join("\n"));
    }

    /// Writes an extraction into a folder, and records the outcome in its answer.
    pub fn write_extraction(&mut self, folder: &Path, answer: &mut Answer<Extracted>) -> Result<(), Diagnostic> {
        if folder.as_os_str() == STANDARD_OUTPUT {
            return Err(file_error(folder, "cannot write a folder to standard output", "name a folder"));
        }
        if is_windows_device(folder) {
            return Err(file_error(folder, "this name stands for a device, which cannot hold files", "name a folder"));
        }
        if !self.write_if_new(folder, &answer.files).map_err(unwritable(folder))? {
            let earlier = existing(&folder.join(Manifest::FILE_NAME)).and_then(|file| Manifest::parse(&file));
            answer.result.backups = self.write_into(folder, &answer.files, earlier.as_ref())?;
            answer.warnings.extend(left_over_warning(&answer.result, folder, earlier.as_ref()));
        }
        answer.text.add(format!("Wrote {} to {}.", plural(answer.files.len(), "file"), shown(folder)));
        Ok(())
    }

    /// Writes the folder if it does not exist yet, and returns whether it did so. A new folder appears atomically, and
    /// much faster than file by file.
    fn write_if_new(&self, root: &Path, files: &[OutputFile]) -> io::Result<bool> {
        // This drops a trailing `/` or `/.`, which a rename would reject.
        let root: PathBuf = root.components().collect();
        let is_new = root.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        let Some(parent) = root.parent().filter(|_| is_new) else { return Ok(false) };
        self.journal.create_folders(parent)?;
        self.journal.put_new_folder(&root, files)
    }

    /// Writes files into an existing folder. Returns the names of the backups made.
    fn write_into(
        &mut self,
        root: &Path,
        files: &[OutputFile],
        earlier: Option<&Manifest>,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut staging = self.staging();
        let mut folders = HashSet::new();
        for file in files {
            let path = root.join(&file.name);
            let old = existing(&path);
            if old.as_ref() == Some(&file.bytes) {
                continue;
            }
            let folder = path.parent().unwrap_or(root);
            if folders.insert(folder.to_owned()) {
                staging.create_folders(folder)?;
            }
            let is_untouched = earlier.zip(old).is_some_and(|(manifest, old)| manifest.is_untouched(&file.name, &old));
            staging.add_and_close(
                &path,
                &file.bytes,
                if is_untouched { Existing::Untouched } else { Existing::Unknown },
            )?;
        }
        Ok(staging.commit()?.into_iter().map(|backup| backup.name).collect())
    }

    /// Writes a sweep's plot, its rows, or both. Returns whether all rows were written, which a closed pipe prevents.
    pub fn write_sweep(
        &mut self,
        answer: &Answer<Rows>,
        plot: Option<&Path>,
        output: Option<(&Path, RowFormat)>,
        progress: &impl Progress,
    ) -> api::Result<bool> {
        let rows = &answer.result;
        let mut staging = self.staging();
        if let Some(path) = plot {
            staging.add(path, &answer.files[0])?;
        }
        let mut wrote_all_rows = true;
        if let Some((path, format)) = output {
            let mut file = staging.open(path, if format == RowFormat::Json { Format::Json } else { Format::Csv })?;
            let take = |piece: &str| progress.while_hidden(|| file.write_all(piece.as_bytes()));
            let written = in_order(rows, 0..rows.points(), progress, |rows| rows.writer(format), Writer::write, take);
            match written.and_then(|()| file.flush()) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => wrote_all_rows = false,
                written => written.map_err(unwritable(path))?,
            }
        }
        if progress.is_cancelled() {
            return Ok(false);
        }
        staging.warnings.extend(rows.check()?);
        progress.while_hidden(|| staging.commit())?;
        Ok(wrote_all_rows)
    }
}

fn backup_of_input(backups: Vec<Backup>) -> Option<String> {
    backups.into_iter().find(|backup| backup.replaced_an_input).map(|backup| backup.name)
}

/// Warns of the files of an `earlier` extraction that the new one has not replaced.
fn left_over_warning(extracted: &Extracted, folder: &Path, earlier: Option<&Manifest>) -> Option<Diagnostic> {
    let is_left_over =
        |name: &&str| extracted.files.iter().all(|file| file.name != *name) && folder.join(name).is_file();
    let left_over = earlier?.names().filter(is_left_over).count();
    let cause = format!(
        "the folder still holds {} from another copy's extraction, which the new manifest does not list",
        plural(left_over, "file")
    );
    (left_over > 0).then(|| Diagnostic::warning(Code::File, cause).about(extracted.output.clone()))
}
