//! Finds the games and saves in a file, looking inside disks and archives.

use std::sync::Arc;

use serde::Deserialize;

use super::copy::Origin;
use super::unwrapping::{Refusal, is_copy, read, unwrap};
use super::{File, GameCopy};
use crate::container::{DiskFile, Found, StreamName, Wrapping};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Level, Message, Term, Warnings, Wording, message};
use crate::game::Game;
use crate::release::{DEMO_SAVE, Recognition, Release, SAVE_BYTES};
use crate::text::{plural, printable};

pub(super) const MOST_CHOICES_LISTED: usize = 40;

/// Which copy to open.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OpenRequest {
    /// An executable, a save, or a disk or archive that holds one. The demo by default.
    pub file: File,
    /// Chooses among the copies in a container: by a path, by its leading folders, or by a number from 1.
    pub inside: Option<String>,
    /// The copy's name in messages; by default, the file's name.
    pub name: Option<String>,
    /// The id of a release whose layout to force, or `none` to search by signature.
    pub release: Option<String>,
    /// The executable that a save belongs to. It is opened only for a save, and only by [`open`](crate::api::open). The
    /// demo's own save needs none.
    pub game: Option<Box<OpenRequest>>,
    /// Whether the front end can write the file back, as a patch in place needs.
    pub can_be_replaced: bool,
}

impl Default for OpenRequest {
    fn default() -> Self {
        Self { file: File::demo(), inside: None, name: None, release: None, game: None, can_be_replaced: false }
    }
}

/// The one copy that a request selects.
pub fn find_one(mut request: OpenRequest, warnings: &mut Warnings) -> Fallible<GameCopy> {
    let game = request.game.take();
    let copies = find_all(request, warnings)?;
    let first = copies.iter().find(|copy| !copy.game.is_save()).unwrap_or(&copies[0]);
    let is_save = first.game.is_save();
    let is_another = |other: &GameCopy| other.game.bytes() != first.game.bytes() || is_in_other_slot(other, first);
    if copies.iter().any(|other| other.game.is_save() == is_save && is_another(other)) {
        let cause = if is_save { "this file holds more than one save" } else { "this file holds more than one game" };
        return Err(choose_copy_error(Code::Ambiguous, cause, &copies));
    }
    if let Some(other) = copies.iter().find(|other| other.game.is_save() == is_save && is_on_other_disk(other, first)) {
        let cause =
            format!("using {}; {} is an identical copy on another disk", first.origin.inside, other.origin.inside);
        let choices = choose_copy_error(Code::Ambiguous, &cause, &copies);
        warnings.push(Diagnostic { level: Level::Note, ..choices });
    }
    match game {
        Some(game) if is_save => first.with_executable(&find_one(*game, warnings)?),
        None if first.game.bytes() == DEMO_SAVE => first.with_executable(&find_one(OpenRequest::default(), warnings)?),
        _ => Ok(first.clone()),
    }
}

fn is_on_other_disk(copy: &GameCopy, other: &GameCopy) -> bool {
    let disks = copy.origin.disk.as_ref().zip(other.origin.disk.as_ref());
    disks.is_some_and(|(disk, other)| disk.container() != other.container())
}

/// Whether two saves are in different slots of save disks, where they are two games even if they are alike.
fn is_in_other_slot(copy: &GameCopy, other: &GameCopy) -> bool {
    let disks = copy.origin.disk.as_ref().zip(other.origin.disk.as_ref());
    disks.is_some_and(|(disk, other)| disk.is_save_slot && other.is_save_slot && disk.blocks != other.blocks)
}

/// Every game and save that a request selects; at least one.
pub fn find_all(request: OpenRequest, warnings: &mut Warnings) -> Fallible<Vec<GameCopy>> {
    let recognition = recognition(request.release.as_deref())?;
    copies_in(request, recognition, warnings).map_err(|refusal| *refusal.diagnostic)
}

pub fn recognition(release: Option<&str>) -> Fallible<Recognition> {
    Ok(match release {
        None => Recognition::ByContent,
        Some(id) if id.eq_ignore_ascii_case("none") => Recognition::BySignature,
        Some(id) => Recognition::Forced(Release::named(id).about(Term::Release)?),
    })
}

pub fn copies_in(
    request: OpenRequest,
    recognition: Recognition,
    warnings: &mut Warnings,
) -> std::result::Result<Vec<GameCopy>, Refusal> {
    let file = request.file.shown();
    let name = request.name.as_deref().map_or(file.clone(), printable);
    let bytes = request.file.bytes;
    File::check_size(&file, &bytes, bytes.len() as u64)?;
    let bare = Origin { can_be_replaced: request.can_be_replaced, ..Origin::bare(name.clone(), file) };
    let copy = |game, origin| GameCopy { game: Arc::new(game), origin: Arc::new(origin), wording: Wording::default() };
    let wrapped = |Found { path, wrappings, containers, disk, item }: Found<Game>| {
        let game = if disk.as_ref().is_some_and(DiskFile::is_damaged) { item.into_damaged() } else { item };
        copy(game, Origin { inside: path, wrappings, containers, disk, ..bare.clone() })
    };

    let copies = match Wrapping::of(&bytes) {
        Some(wrapping) if !is_copy(&bytes) => {
            let found: Vec<GameCopy> =
                unwrap(bytes, wrapping, recognition, &name, warnings)?.into_iter().map(wrapped).collect();
            let with_games = found.iter().map(|copy| copy.with_game_among(&found)).collect();
            select(with_games, request.inside.as_deref())?
        }
        _ if StreamName::of(&bare.file).is_some() && !is_copy(&bytes) => {
            let cause = "this is named like a KryoFlux stream, which holds only one track";
            return Err(Diagnostic::error(Code::WrongKind, cause, "give the whole folder, or a zip of it")
                .about(name)
                .into());
        }
        _ => vec![copy(read(bytes, recognition).map_err(|refusal| refusal.about(name))?, bare)],
    };
    let copies = keep_plausible_copies(copies, warnings);
    warnings.extend(copies.iter().filter_map(padding_warning));
    let plain_save_disk =
        copies.iter().find(|copy| copy.origin.disk.as_ref().is_some_and(DiskFile::is_plain_save_disk));
    warnings.extend(plain_save_disk.map(|copy| plain_save_disk_warning(copy.name())));
    Ok(copies)
}

/// The warning for a save disk called `name` that is a plain ADF.
pub fn plain_save_disk_warning(name: &str) -> Diagnostic {
    let cause = "the game loads a save from a plain ADF, but UAE drops whatever the game saves to one";
    let help = "save to an extended ADF or an HFE; FS-UAE keeps newer saves in a .sdf file under Save States";
    Diagnostic::warning(Code::Partial, cause).with_help(help).about(name)
}

fn padding_warning(copy: &GameCopy) -> Option<Diagnostic> {
    let extra = copy.game.bytes().len().checked_sub(SAVE_BYTES).filter(|extra| *extra > 0 && copy.game.is_save())?;
    let cause = format!(
        "the file has {} after a save's {SAVE_BYTES} bytes; wych ignores the excess, and a patch keeps it",
        plural(extra, "extra byte")
    );
    Some(Diagnostic::warning(Code::Irregular, cause).about(copy.name()))
}

/// Keeps the copies at or under a path, or the one with that number.
fn select(copies: Vec<GameCopy>, selector: Option<&str>) -> Fallible<Vec<GameCopy>> {
    let Some(selector) = selector else { return Ok(copies) };
    let is_chosen = |(copy, number): &(&GameCopy, usize)| selects(selector, &copy.origin.inside, *number);
    let chosen: Vec<GameCopy> = copies.iter().zip(1..).filter(is_chosen).map(|(copy, _)| copy.clone()).collect();
    if chosen.is_empty() {
        return Err(choose_copy_error(Code::UnknownName, "this file holds no game at that path", &copies));
    }
    Ok(chosen)
}

/// Whether a selector gives this number, this path, or a leading folder of it.
pub(super) fn selects(selector: &str, path: &str, number: usize) -> bool {
    let as_folder = |path: &str| format!("{}/", path.to_lowercase());
    as_folder(path).starts_with(&as_folder(selector.trim_matches('/'))) || selector.parse() == Ok(number)
}

/// With a forced release, any executable reads as a copy. Keeps those that resemble the release, or warns if none do.
fn keep_plausible_copies(mut copies: Vec<GameCopy>, warnings: &mut Warnings) -> Vec<GameCopy> {
    let is_sound = |copy: &GameCopy| !copy.game.identity().doubtful;
    if copies.iter().any(is_sound) {
        copies.retain(is_sound);
    } else {
        let cause = message![
            "this file does not look like the release that ",
            Term::Release,
            " names, so its data may be read as garbage"
        ];
        warnings.push(Diagnostic::warning(Code::WrongRelease, cause).about(copies[0].name()));
    }
    copies
}

/// An error whose help lists the copies, each with the path or number that selects it ([`Term::Inside`]).
fn choose_copy_error(code: Code, cause: &str, copies: &[GameCopy]) -> Diagnostic {
    let line = |(copy, number): (&GameCopy, usize)| {
        let Origin { file, inside, .. } = &*copy.origin;
        let namesakes = copies.iter().filter(|other| other.origin.inside.eq_ignore_ascii_case(inside)).count();
        let path = if namesakes == 1 && !inside.is_empty() { inside.clone() } else { number.to_string() };
        message!["\n", Term::Inside { file: file.clone(), path }, format!("  ({})", copy.title())]
    };
    let list: Message = copies.iter().zip(1..).take(MOST_CHOICES_LISTED).map(line).collect();
    Diagnostic::error(code, cause, message!["give one of these as ", Term::Copy, ":", list]).about(copies[0].name())
}
