//! How two copies or saves differ, field by field, and how their disks differ, file by file.

use serde::{Deserialize, Serialize};

use super::{Answer, File, Format, GameCopy, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::edit::export::{edits_between, is_complete};
use crate::edit::mod_in_toml;
use crate::edit::{Diff, DiskDiff, Layer, bps, check, ips};
use crate::report::edits;
use crate::text::{MAX_TEXT_BYTES, decode, plural, printable};

/// What to output besides the differences. The answer's files are in the order of these fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Also give the edits that turn the first copy into the second, in the result and as a file.
    pub toml: bool,
    /// The file that the edits will replace. They keep its `[mod]`.
    pub replaced_toml: Option<File>,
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
    /// The differences as TOML edits, if requested.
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
            let diff = Diff::with_builds(old.game(), new.game());
            let disks = old.origin.disk.as_ref().zip(new.origin.disk.as_ref());
            let result = Differences {
                files_identical: old.file_bytes() == new.file_bytes(),
                disk: disks.map(|(old, new)| DiskDiff::between(old, new)),
                toml: request.toml.then(|| edits_as_toml(&old, &new, request, warnings)).transpose()?,
                diff,
            };

            let mut files =
                Vec::from_iter(result.toml.clone().map(|toml| OutputFile::new("edits.toml", Format::Edits, toml)));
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

fn edits_as_toml(old: &GameCopy, new: &GameCopy, request: &Request, warnings: &mut Warnings) -> Fallible<String> {
    let replaced = request.replaced_toml.as_ref().and_then(|file| decode(&file.bytes).ok());
    let toml = edits_between(old.game(), new.game(), replaced.as_deref().and_then(mod_in_toml));
    if toml.len() > MAX_TEXT_BYTES {
        let cause = format!("the edits would be over the limit of {} MiB for a text file", MAX_TEXT_BYTES >> 20);
        return Err(Diagnostic::error(Code::PastLimit, cause, "make a BPS patch instead").about(Term::Toml));
    }
    let mut warn = |cause: String, help| {
        warnings.push(Diagnostic::warning(Code::Partial, cause).with_help(help).about(Term::Toml))
    };
    if !is_complete(old.game(), new.game()) {
        let cause =
            "the copies are not of one release, so the edits leave out everything but the tables that both have";
        warn(cause.to_owned(), message!["to get every byte, compare the mod with the copy that it was made from"]);
        return Ok(toml);
    }
    let errors =
        check(new.game(), Some(old.game())).iter().filter(|problem| problem.is_new && problem.is_error()).count();
    if errors > 0 {
        let cause = format!("the second copy has {} that the first does not have", plural(errors, "error"));
        warn(cause, message!["applying the edits will take ", Term::Force]);
    }
    if differs_outside_the_game(old, new) {
        let cause = format!("the edits cover only the {}, but the disks differ elsewhere too", new.format().name());
        warn(cause, message![Term::DiskLayer, " makes a patch of the whole disk"]);
    }
    Ok(toml)
}

fn differs_outside_the_game(old: &GameCopy, new: &GameCopy) -> bool {
    let disks = old.origin.disk.as_ref().zip(new.origin.disk.as_ref());
    disks.is_some_and(|(old, disk)| old.replace(new.game.bytes()).ok().as_deref() != Some(disk.image()))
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
    if let Some(file) = files.first().filter(|_| request.layer.is_none() && differs_outside_the_game(old, new)) {
        let cause = format!("this patch covers only the {}, but the disks differ elsewhere too", new.format().name());
        let warning = Diagnostic::warning(Code::Partial, cause)
            .with_help(message![Term::DiskLayer, " makes a patch of the whole disk"]);
        warnings.push(warning.about(printable(&file.name)));
    }
    Ok(files)
}
