//! What an output holds, so that a name that says otherwise, or a file of another kind in its place, is noticed.

use std::path::Path;

use wych::container::Wrapping;
use wych::release::{Kind, Recognition, identify};

use super::input::existing;

/// Extensions that people take at their word.
const TELLING: [&str; 17] = [
    "adf", "adz", "bps", "csv", "dms", "elf", "html", "ips", "jpeg", "jpg", "json", "lha", "pdf", "png", "svg", "toml",
    "zip",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Executable,
    Save,
    Container(Wrapping),
    /// Goes by its usual extension, in capitals.
    Named(&'static str),
}

impl Format {
    /// The game, save, disk or archive at a path, which may be its owner's only one.
    pub fn of_original(path: &Path) -> Option<Self> {
        let bytes = existing(path)?;
        match identify(&bytes, Recognition::ByContent) {
            Ok(identity) => Some(if identity.kind == Kind::Save { Self::Save } else { Self::Executable }),
            Err(_) => Wrapping::of(&bytes).map(Self::Container),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Executable => "executable",
            Self::Save => "save",
            Self::Container(wrapping) => wrapping.name(),
            Self::Named(name) => name,
        }
    }

    pub fn is_belied_by(self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        TELLING.iter().any(|other| extension.eq_ignore_ascii_case(other))
            && !extension.eq_ignore_ascii_case(self.name())
    }
}
