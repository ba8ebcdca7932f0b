//! Recognition of executables and saves by their content.

use indexmap::IndexSet;
use sha2::{Digest, Sha256};

use super::locate::locate;
use super::rows::EARLIER_DEMOS;
use super::{Edition, IdentifyError, Item, Layout, PatchSpace, RELEASES, Release, Resource, SAVE_BYTES, Site, save};
use crate::container::{Program, ProgramError, has_unread_sector};
use crate::text::hex;

/// How a file's layout is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recognition {
    /// Try the known releases first, then a signature search.
    #[default]
    ByContent,
    /// Use only a signature search.
    BySignature,
    /// Use this release's layout, whatever the file holds.
    Forced(&'static Release),
}

/// What kind of copy a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// The game itself.
    Executable,
    /// A WHDLoad save: records and towers, but no names, combat tables or code.
    Save,
}

/// What is known of a file's combat code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CodeState {
    /// The code matches the release.
    Stock,
    /// The code differs from the release, by more than rules that wych installed.
    Changed,
    /// The build matches no release, so only running the code can tell.
    Unknown,
    /// The file is a save, which has no code.
    Absent,
    /// The code matches the release, apart from rules that wych installed. Only a [`Game`](crate::game::Game) checks
    /// their stamp, so [`identify`] alone reports such code as changed.
    Stamped,
}

/// What a file is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Executable or save.
    pub kind: Kind,
    /// `None` for a save, and for a build that was read by signature.
    pub release: Option<&'static Release>,
    /// The file's SHA-256.
    pub sha256: String,
    /// Whether an executable differs from every stock one, and is not damaged.
    pub modified: bool,
    /// Whether one of the file's disk blocks has a bad checksum or header, unless the file's hash proves it stock. Only
    /// [`open`](crate::api::open) sets this, since only it sees the disk.
    pub damaged: bool,
    /// The tables that differ from the release's.
    pub changed_tables: Vec<Resource>,
    /// Whether the combat code is the release's.
    pub code: CodeState,
    /// Whether a release was forced although the file does not resemble it.
    pub doubtful: bool,
    /// The names of the items that a signature search did not find.
    pub missing: Vec<&'static str>,
    /// The items behind `missing`, for use by code.
    pub(crate) not_found: Vec<Item>,
    /// The locations of the file's tables, routines and variables.
    pub layout: Layout,
}

/// Identifies `file`, which must be an executable or a save, not a container.
pub fn identify(file: &[u8], recognition: Recognition) -> Result<Identity, IdentifyError> {
    let identity = save_or_executable(file, recognition)?;
    let is_stock = identity.kind == Kind::Executable && !identity.modified;
    if !is_stock && has_unread_sector(file) { Err(IdentifyError::UnreadSector) } else { Ok(identity) }
}

fn save_or_executable(file: &[u8], recognition: Recognition) -> Result<Identity, IdentifyError> {
    let program = Program::parse(file);
    if program.is_err() && file.len() == SAVE_BYTES {
        let edition = match recognition {
            Recognition::Forced(release) => Some(release.edition),
            _ => save::edition(file),
        };
        match (edition, &program) {
            (Some(edition), _) => return Ok(saved_game(file, edition)),
            (None, Err(ProgramError::Unrecognised)) => return Err(IdentifyError::UnmarkedSave),
            _ => {}
        }
    }
    match program {
        Ok(program) => executable(file, &program, recognition),
        Err(ProgramError::Unrecognised) => match save::edition(file) {
            Some(edition) if is_padded_save(file) => Ok(saved_game(file, edition)),
            Some(_) if file.len() <= 2 * SAVE_BYTES => Err(IdentifyError::SaveSize { size: file.len() }),
            _ => Err(ProgramError::Unrecognised.into()),
        },
        Err(error) => Err(error.into()),
    }
}

/// Whether a file is a save followed by padding: either too short to be a second save, or one repeated byte.
fn is_padded_save(file: &[u8]) -> bool {
    file.get(SAVE_BYTES..).is_some_and(|rest| rest.len() < SAVE_BYTES || rest.iter().all(|byte| *byte == rest[0]))
}

fn executable(file: &[u8], program: &Program, recognition: Recognition) -> Result<Identity, IdentifyError> {
    let section = program.main_section();
    let release = match recognition {
        Recognition::Forced(release) => Some(release),
        Recognition::BySignature => None,
        Recognition::ByContent => {
            // Reversed, because `max_by_key` returns the last of equal maxima.
            let scored = known_builds().rev().filter_map(|release| Some((release.likeness(file, &section)?, release)));
            scored.max_by_key(|(likeness, _)| *likeness).map(|(_, release)| release)
        }
    };
    let (layout, not_found) = match release {
        Some(release) => {
            let layout = release.layout(section.clone()).ok_or(IdentifyError::DoesNotFit { release: release.id })?;
            (layout, Vec::new())
        }
        None => match locate(file, program)? {
            Some(located) => located,
            None if is_installer(file, program) => return Err(IdentifyError::Installer),
            None if program.looks_packed(file) => return Err(IdentifyError::Packed),
            None => return Err(IdentifyError::NotBloodwych { platform: program.platform }),
        },
    };
    let sha256 = sha256(file);
    let is_stock = match release {
        Some(release) => release.sha256 == sha256,
        None => known_builds().any(|release| release.sha256 == sha256),
    };
    Ok(Identity {
        kind: Kind::Executable,
        release,
        modified: !is_stock,
        damaged: false,
        sha256,
        changed_tables: release.map(|release| release.changed_tables(file)).unwrap_or_default(),
        code: match release {
            Some(release) if release.has_stock_code(file) => CodeState::Stock,
            Some(_) => CodeState::Changed,
            None => CodeState::Unknown,
        },
        doubtful: release.is_some_and(|release| release.likeness(file, &section).is_none()),
        missing: not_found.iter().map(|item| item.title()).collect::<IndexSet<_>>().into_iter().collect(),
        not_found,
        layout,
    })
}

fn known_builds() -> impl DoubleEndedIterator<Item = &'static Release> {
    RELEASES.iter().chain(EARLIER_DEMOS)
}

fn is_installer(file: &[u8], program: &Program) -> bool {
    const NAME: &[u8] = b"Bloodwych";
    program.is_whdload_slave(file) && file.windows(NAME.len()).any(|word| word.eq_ignore_ascii_case(NAME))
}

fn saved_game(file: &[u8], edition: Edition) -> Identity {
    Identity {
        kind: Kind::Save,
        release: None,
        sha256: sha256(file),
        modified: false,
        damaged: false,
        changed_tables: Vec::new(),
        code: CodeState::Absent,
        doubtful: save::edition(file) != Some(edition),
        missing: Vec::new(),
        not_found: Vec::new(),
        layout: save::layout(file, edition),
    }
}

/// The SHA-256 of `bytes`, in hexadecimal, as an [`Identity`] and an extraction's manifest give it.
pub fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

impl Identity {
    /// Whether the file is the built-in demo, or a mod of it.
    pub fn is_demo(&self) -> bool {
        self.release.is_some_and(|release| release.id == "demo")
    }

    /// Where new rules go in this file, if that is known.
    pub(crate) fn patch_space(&self) -> Option<&'static PatchSpace> {
        // A forced release may not fit the file.
        let holds = |site: &Site| self.layout.offset(site.address).is_some();
        self.release?.patch_space.filter(|space| space.spare.end <= self.layout.section.end && space.sites().all(holds))
    }

    /// Whether the file's code is known to match the native rules, including any installed rules.
    pub(crate) fn has_known_code(&self) -> bool {
        matches!(self.code, CodeState::Stock | CodeState::Stamped)
    }

    /// A short description of how the file differs from the stock one.
    pub fn state(&self) -> String {
        let tables = self.changed_tables.iter().map(|table| table.title());
        let code = match self.code {
            CodeState::Changed => Some("combat code"),
            CodeState::Stamped => Some("installed rules"),
            _ => None,
        };
        let changed: Vec<&str> = tables.chain(code).collect();
        match (self.code, self.modified) {
            _ if self.damaged => "damaged: one of its disk blocks has a bad checksum or header".to_owned(),
            (CodeState::Absent, _) => "a save has no stock form".to_owned(),
            (_, false) => "stock".to_owned(),
            (CodeState::Unknown, _) => "unlike any stock file".to_owned(),
            _ if changed.is_empty() => "modified, outside the known tables and the combat code".to_owned(),
            _ => format!("modified: {}", changed.join(", ")),
        }
    }

    /// A few words that say what the file is.
    pub fn title(&self) -> String {
        match (self.kind, self.release) {
            (Kind::Save, _) => format!("a WHDLoad save of {}", self.layout.edition.title()),
            (_, Some(release)) => release.title.to_owned(),
            (_, None) => format!("an unknown build of {}, read by signature", self.layout.edition.title()),
        }
    }
}
