//! How two copies or saves differ, field by field, and how their disks differ, file by file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Answer, Format, GameCopy, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::edit::{Diff, DiskDiff, Layer, bps, ips};
use crate::report::edits;
use crate::text::{list_with, printable};

const CARRIED_BY_PATCHES: &str = "use an IPS or BPS patch to include those changes";

/// What to output besides the differences. The answer's files are in the order of these fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Also give the changed fields as edits, in the result and as a file.
    pub toml: bool,
    /// The name of an IPS patch that turns the first copy into the second.
    pub ips: Option<String>,
    /// The name of a BPS patch that turns the first copy into the second.
    pub bps: Option<String>,
    /// Whether the patches apply to the game or to its disk; the game by default.
    pub layer: Option<Layer>,
}

/// How a second copy differs from a first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Differences {
    /// The fields and the other bytes that differ.
    #[serde(flatten)]
    pub diff: Diff,
    /// Whether the outermost files, containers included, are identical too.
    pub files_identical: bool,
    /// How the disks differ, if each copy is on a disk.
    pub disk: Option<DiskDiff>,
    /// The changed fields as TOML edits, if requested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toml: Option<String>,
}

impl GameCopy {
    /// Reports how `new` differs from this copy. `is_yes` is false if the games differ; containers do not count.
    ///
    /// A save that has no game uses the other copy as its game, if that is an executable of the same edition.
    pub fn diff(&self, new: &Self, request: &Request) -> Result<Answer<Differences>> {
        Answer::gather(|warnings| {
            let both = [self.clone(), new.clone()];
            let [old, new] = both.each_ref().map(|copy| copy.with_game_among(&both));
            let diff = Diff::between(old.game(), new.game());
            let disks = old.origin.disk.as_ref().zip(new.origin.disk.as_ref());
            let result = Differences {
                files_identical: old.file_bytes() == new.file_bytes(),
                disk: disks.map(|(old, new)| DiskDiff::between(old, new)),
                toml: request.toml.then(|| diff.to_toml(new.game().edition())),
                diff,
            };

            let mut files = Vec::from_iter(toml_file(&result, warnings));
            files.extend(patches(&old, &new, request, warnings)?);
            let kind = new.format().name();
            let text = edits::copies(&result.diff, result.files_identical, result.disk.as_ref(), kind, self.wording);
            let is_identical = result.diff.identical;
            Ok(Answer::new(result, text).yes_if(is_identical).with_files(files))
        })
    }

    fn layer(&self, layer: Option<Layer>) -> Fallible<&[u8]> {
        match layer {
            Some(Layer::Disk) => Ok(self.origin.disk.as_ref().ok_or_else(|| self.not_on_a_disk_error())?.image()),
            Some(Layer::Game) | None => Ok(self.game.bytes()),
        }
    }
}

fn toml_file(Differences { diff, toml, .. }: &Differences, warnings: &mut Warnings) -> Option<OutputFile> {
    let file = OutputFile::new("edits.toml", Format::Edits, toml.clone()?);
    if !diff.other.is_empty() {
        let regions: BTreeSet<&str> = diff.other.iter().map(|stretch| stretch.region).collect();
        let regions = Vec::from_iter(regions).join(", ");
        let cause = format!("the edits leave out {} outside any field: {regions}", edits::other_bytes(diff));
        let warning = Diagnostic::warning(Code::Partial, cause).with_help(CARRIED_BY_PATCHES);
        warnings.push(warning.about(Term::Toml));
    }
    if !diff.left_out_of_edits.is_empty() {
        let cause =
            format!("the edits leave out {}", list_with("and", &Vec::from_iter(diff.left_out_of_edits.clone())));
        warnings.push(Diagnostic::warning(Code::Partial, cause).with_help(CARRIED_BY_PATCHES).about(Term::Toml));
    }
    Some(file)
}

fn patches(old: &GameCopy, new: &GameCopy, request: &Request, warnings: &mut Warnings) -> Fallible<Vec<OutputFile>> {
    let source = old.layer(request.layer)?;
    let target = new.layer(request.layer)?;
    let mut files = Vec::new();
    if let Some(name) = &request.ips {
        let patch = ips::create(source, target).about(Term::Ips)?;
        warnings.extend(old.note_on_sharing(&patch, name).filter(|_| request.layer != Some(Layer::Disk)));
        files.push(OutputFile::new(name, Format::Ips, patch));
    }
    if let Some(name) = &request.bps {
        files.push(OutputFile::new(name, Format::Bps, bps::create(source, target)));
    }
    if let (Some(file), None, Some(old_disk), Some(new_disk)) =
        (files.first(), request.layer, &old.origin.disk, &new.origin.disk)
        && old_disk.replace(target).ok().as_deref() != Some(new_disk.image())
    {
        let cause = format!("this patch covers only the {}, but the disks differ elsewhere too", new.format().name());
        let warning = Diagnostic::warning(Code::Partial, cause)
            .with_help(message![Term::DiskLayer, " makes a patch of the whole disk"]);
        warnings.push(warning.about(printable(&file.name)));
    }
    Ok(files)
}
