//! The file that a patch makes of a copy: the executable or save alone, or its disk.

use super::draft::Draft;
use super::{Format, GameCopy, OutputFile};
use crate::container::{DiskFile, Survey, TrackState, Wrapping, written};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::open::plain_save_disk_warning;
use crate::report;
use crate::text::printable;

/// An output file, with a short description.
pub struct Made {
    pub file: OutputFile,
    pub what: String,
    /// The copy's place in the file, if that is a disk.
    pub disk: Option<DiskFile>,
}

impl Made {
    pub fn bare(file: OutputFile, what: String) -> Self {
        Self { file, what, disk: None }
    }
}

/// What to make of a copy that is on a disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// The executable or save alone.
    Unwrapped,
    /// An image of the same kind.
    SameImage,
    /// The same, unless the output's name asks for a plain ADF.
    ImageByName,
}

impl GameCopy {
    pub(super) fn patched_copy(
        &self,
        name: &str,
        edited: &Draft,
        wanted: Wanted,
        warnings: &mut Warnings,
    ) -> Fallible<Made> {
        let patched = edited.bytes();
        let kind = self.format().name();
        let state = if patched == self.game.bytes() { "unchanged" } else { "patched" };
        let mut made = match edited.disk() {
            Some(disk) if wanted != Wanted::Unwrapped => {
                let help = message!["add ", Term::Unwrap, format!(" to write the {kind} alone")];
                let disk = disk.with_contents(patched).about(self.name()).map_err(|resized| resized.with_help(help))?;
                let keeps_tracks = wanted == Wanted::SameImage || !asks_for_a_plain_adf(name, &disk);
                let written = written(&disk, keeps_tracks).about(self.name())?;
                let (wrapping, bytes) = written.container();
                warnings.extend(track_image_warnings(&disk, &written, &printable(name)));

                let article = if edited.patched_disk().is_some() { "the patched" } else { "an" };
                let what = format!("{article} {} with the {state} {}", wrapping.name(), self.origin.inside);
                Made {
                    file: OutputFile::new(name, Format::Container(wrapping), bytes.to_vec()),
                    what,
                    disk: Some(written),
                }
            }
            _ => Made::bare(OutputFile::new(name, self.format(), patched), format!("the {state} {kind}")),
        };
        if let Some(outermost) = self.origin.wrappings.first()
            && made.file.format != Format::Container(*outermost)
        {
            made.what += &format!(", taken out of the {}", outermost.name());
        }
        Ok(made)
    }
}

/// Whether an output's name ends in `.adf`, although the disk's image is of a kind that does not.
fn asks_for_a_plain_adf(name: &str, disk: &DiskFile) -> bool {
    let is_plain = |extension| Wrapping::Adf.has_extension(extension) && !disk.container().0.has_extension(extension);
    name.rsplit_once('.').is_some_and(|(_, extension)| is_plain(extension))
}

/// What a track image loses when it is `written` to the file called `name`.
fn track_image_warnings(disk: &DiskFile, written: &DiskFile, name: &str) -> Warnings {
    let mut warnings = Warnings::new();
    let (format, file) = disk.container();
    let Some(floppy) = format.has_tracks().then(|| Survey::of(disk)).flatten() else { return warnings };
    if written.container().0 == format {
        let number = floppy.release.and_then(|release| release.number).filter(|_| written.container().1 != file);
        let cause =
            number.map(|number| format!("the patched IPF is marked as unofficial, and no longer as SPS {number}"));
        warnings.extend(cause.map(|cause| Diagnostic::note(Code::EditOutcome, cause).about(name)));
        return warnings;
    }

    let lacking = Vec::from_iter(floppy.beyond_a_plain_adf());
    if !lacking.is_empty() {
        let tracks = report::tracks::named(lacking.iter().map(|row| row.track).collect());
        let cause = format!("this plain ADF lacks {tracks} of the {}, in whole or in part", format.name());
        let how = match format.is_flux() {
            true => "convert the dump to HFE, and patch that".to_owned(),
            false => format!("end the output's name in .{}", format.extension()),
        };
        let mut warning = Diagnostic::warning(Code::Partial, cause);
        if !disk.is_save_slot && lacking.iter().any(|row| row.state == TrackState::NonStandard) {
            warning =
                warning.with_help(format!("an original disk checks for its non-standard track; to keep it, {how}"));
        }
        warnings.push(warning.about(name));
    }
    warnings.extend(disk.is_save_slot.then(|| plain_save_disk_warning(name)));
    warnings
}
