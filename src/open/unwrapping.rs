//! The copies in a disk or archive, or the likeliest reason why it has none.

use crate::binary_patch::{bps, ips};
use crate::container::{Found, ProgramError, Remark, Wrapping, search_by_path};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Level, Message, Term, Warnings, message};
use crate::game::Game;
use crate::release::{IdentifyError, Recognition, identify};

const MOST_HINTS: usize = 3;
/// A smaller file that starts like an executable does so by chance.
const SMALLEST_PROGRAM: usize = 1024;
/// Words that occur in the names of the game's files and disks, and of the slots on a save disk.
const NAMES_OF_THE_GAME: [&str; 5] = ["bloodwych", "bloodsave", "bext", "one-player", "two-players"];

/// Why no copy was found in a file.
pub struct Refusal {
    pub diagnostic: Box<Diagnostic>,
    pub suspicion: Suspicion,
    /// The path of the inner file that the diagnostic is about.
    pub inside: Option<Message>,
}

/// How likely a refused file is to be the game, most likely first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    /// The file's content shows that it is the game.
    Evident,
    /// The file cannot be read, but is named like the game.
    Named,
    /// The file is an installer for the game.
    Installer,
    /// The file cannot be read, so it might be anything.
    Possible,
    /// The file is clearly something else.
    Unrelated,
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic: Box::new(diagnostic), suspicion: Suspicion::Possible, inside: None }
    }
}

impl Refusal {
    pub fn about(self, source: impl Into<Message>) -> Self {
        Self { diagnostic: Box::new(self.diagnostic.about(source)), ..self }
    }

    /// Attributes this refusal to the file at `path` in a container.
    fn at(mut self, path: &str) -> Self {
        // A file without a path is all that its container holds.
        let is_named = path.is_empty() || is_named_like_the_game(path);
        if self.suspicion == Suspicion::Possible && is_named {
            self.suspicion = Suspicion::Named;
        }
        self.inside = (!path.is_empty()).then(|| path.into());
        self
    }
}

fn is_named_like_the_game(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    NAMES_OF_THE_GAME.iter().any(|part| name.contains(part))
}

/// Whether the bytes are a game or save. A save has no header, so it may begin with a container's signature by chance.
pub fn is_copy(bytes: &[u8]) -> bool {
    identify(bytes, Recognition::ByContent).is_ok()
}

/// Reads a file that is not a container.
pub fn read(bytes: Vec<u8>, recognition: Recognition) -> Result<Game, Refusal> {
    let is_patch = bytes.starts_with(ips::MAGIC) || bytes.starts_with(bps::MAGIC);
    let is_tiny = bytes.len() < SMALLEST_PROGRAM;
    Game::read(bytes, recognition).map_err(|error| {
        let mut diagnostic = error.diagnostic();
        if is_patch {
            diagnostic = diagnostic.with_help(message!["apply it with ", Term::ApplyPatch]);
        }
        let suspicion = match error {
            IdentifyError::Ambiguous { .. } | IdentifyError::SaveSize { .. } | IdentifyError::UnreadSector => {
                Suspicion::Evident
            }
            IdentifyError::Installer => Suspicion::Installer,
            IdentifyError::Program(ProgramError::Foreign { .. }) => Suspicion::Possible,
            IdentifyError::Program(ProgramError::Unrecognised) | IdentifyError::NotBloodwych { .. } => {
                Suspicion::Unrelated
            }
            _ if is_tiny => Suspicion::Unrelated,
            _ => Suspicion::Possible,
        };
        Refusal { diagnostic: Box::new(diagnostic), suspicion, inside: None }
    })
}

/// Every copy in a container; at least one.
pub fn unwrap(
    bytes: Vec<u8>,
    wrapping: Wrapping,
    recognition: Recognition,
    name: &str,
    warnings: &mut Warnings,
) -> Result<Vec<Found<Game>>, Refusal> {
    let mut suspects = Vec::new();
    let wanted = |path: &str, bytes| match read(bytes, recognition) {
        Ok(game) => Some(game),
        Err(refusal) => {
            suspects.extend((refusal.suspicion != Suspicion::Unrelated).then(|| refusal.at(path)));
            None
        }
    };
    let search = search_by_path(bytes, is_copy, wanted).map_err(|error| error.diagnostic().about(name))?;
    let warning = |remark: &Diagnostic| Diagnostic::warning(remark.code, remark.to_string()).about(name);
    if !search.found.is_empty() {
        warnings.extend(search.remarks.iter().map(|remark| warning(&remark.diagnostic)));
        return Ok(search.found);
    }

    // No game was found, so harmless irregularities are not worth reporting.
    let mut is_damaged = false;
    let mut lost_game = None;
    for Remark { diagnostic: remark, concerns_inner_file } in search.remarks {
        match remark.code {
            Code::Irregular => {}
            Code::Damaged if !concerns_inner_file => {
                is_damaged = true;
                match remark.source.as_ref().is_some_and(|path| is_named_like_the_game(&path.to_string())) {
                    true if lost_game.is_none() => lost_game = Some(remark),
                    _ => warnings.push(warning(&remark)),
                }
            }
            _ => {
                let path = remark.source.as_ref().map(Message::to_string).unwrap_or_default();
                let help = remark.help.clone().or_else(|| Some("get another copy of it".into()));
                suspects.push(Refusal::from(Diagnostic { level: Level::Error, help, ..remark }).at(&path));
            }
        }
    }
    Err(if is_damaged { damaged(lost_game, wrapping, name) } else { no_copy(suspects, wrapping, name) })
}

/// `lost_game` says why a file that is named like the game cannot be read.
fn damaged(lost_game: Option<Diagnostic>, wrapping: Wrapping, name: &str) -> Refusal {
    let why = lost_game.map(|remark| format!(" ({remark})")).unwrap_or_default();
    let cause = format!("no Bloodwych executable or save can be read from this damaged {}{why}", wrapping.name());
    let help = match wrapping.has_tracks() {
        true => message!["dump the disk again, or get another copy; to see all the damage, use ", Term::ShowTracks],
        false => "copy it again".into(),
    };
    Diagnostic::error(Code::Damaged, cause, help).about(name).into()
}

fn no_copy(mut suspects: Vec<Refusal>, wrapping: Wrapping, name: &str) -> Refusal {
    let container = wrapping.name();
    // Among equally likely suspects, a packed executable comes first.
    suspects.sort_by_key(|suspect| (suspect.suspicion, suspect.diagnostic.code != Code::Packed));
    let cause = format!("this {container} holds no Bloodwych executable or save");
    let help = "use a Bloodwych disk image, or an archive of the installed game";
    match suspects.first().map(|likeliest| likeliest.suspicion) {
        None => {
            let help = match wrapping {
                Wrapping::Zip | Wrapping::Lha => message![help, "; if this is a mod, apply it with ", Term::ApplyPatch],
                _ => help.into(),
            };
            let diagnostic = Box::new(Diagnostic::error(Code::NotBloodwych, cause, help).about(name));
            Refusal { diagnostic, suspicion: Suspicion::Unrelated, inside: None }
        }
        Some(Suspicion::Possible) => {
            let help = message![help, ", unless one of these is the game:", hints(&suspects)];
            Diagnostic::error(Code::NotBloodwych, format!("{cause} that can be read"), help).about(name).into()
        }
        Some(_) => {
            let likeliest = suspects.swap_remove(0);
            let source = match likeliest.inside.clone() {
                Some(path) => message![format!("{name} holds no readable Bloodwych: "), path],
                None => format!("{name}, unpacked").into(),
            };
            likeliest.about(source)
        }
    }
}

fn hints(suspects: &[Refusal]) -> Message {
    let line = |suspect: &Refusal| {
        message!["\n", suspect.inside.clone().unwrap_or_default(), ": ", suspect.diagnostic.sentence()]
    };
    let unlisted = suspects.len().saturating_sub(MOST_HINTS);
    let more = (unlisted > 0).then(|| format!("\nand {unlisted} more").into());
    suspects.iter().take(MOST_HINTS).map(line).chain(more).collect()
}
