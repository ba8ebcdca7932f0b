//! The edits that a request can hold.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::block_names::file_name;
use super::folder::Folder;
use super::read::{pictures_in_phrase, pictures_in_toml};
use crate::diagnostic::{About, Fallible, Message, Term, message};
use crate::extract::Manifest;
use crate::formula::Scale;
use crate::game::rule_mod::Fix;
use crate::law_choice::{asks_for_fit, cannot_fit};
use crate::open::File;
use crate::text::{decode, printable};

/// One edit of a copy.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edit {
    /// Sets fields of a champion or of a table's rows: `orla:level=9,body=plate-mail`, `0x30:range=8`,
    /// `monsters where form=crab: level+=2`. It can also set the formula for monster armour:
    /// `monster:armour=2 * level`.
    Set(String),
    /// A file of edits: TOML, CSV, IPS or BPS, or a zip or LHA of a mod's folder. A raw block or portrait also works,
    /// if it has the file name that `extract` gave it.
    File(File),
    /// A PNG or IFF ILBM that later edits refer to by [name](Self::picture_names). By itself it changes nothing.
    Picture(File),
    /// The `manifest.json` that lies beside the next file. It shows whether a sheet's slots are out of date.
    Manifest(File),
    /// Revives a dead champion in a save, given by name or index.
    Revive(String),
    /// Shortens a save's overfull object lists, and restores what they overwrote from the executable.
    Repair,
    /// A mod's folder: its raw blocks, TOML files, sheets and portraits.
    Folder(Folder),
    /// Installs or removes a law or bug fixes.
    Rules(RuleEdit),
    /// Sets fields of one row, as a form gives them. No value needs quoting.
    Row(RowEdit),
    /// Several files. A picture that another file refers to becomes an [`Edit::Picture`], and any other file an
    /// [`Edit::File`].
    Files(Vec<File>),
}

/// One row's keys and values from a form. They mean the same as under a TOML heading such as `[[champion]]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RowEdit {
    /// The heading: `champion`, `weapon`, `monster`, `item` and so on.
    pub table: String,
    /// The keys that say which row is meant, and those that set its fields.
    pub keys: IndexMap<String, String>,
}

impl RowEdit {
    /// An entry with these keys and values.
    pub fn new<'a>(table: &str, keys: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        Self { table: table.to_owned(), keys: keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect() }
    }
}

impl Edit {
    /// The portrait files that the edit needs. A front end passes each as an [`Edit::Picture`] before this edit.
    pub fn picture_names(&self) -> Vec<String> {
        match self {
            Self::Set(phrase) => pictures_in_phrase(phrase),
            Self::File(file) => decode(&file.bytes).map(|text| pictures_in_toml(&text)).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    pub(super) fn of_files(files: &[File]) -> Vec<Self> {
        let edits: Vec<Self> = files.iter().cloned().map(Self::File).collect();
        let named: Vec<String> = edits.iter().flat_map(Self::picture_names).collect();
        let picture = |name: &String| {
            let file = files.iter().find(|file| file.name == file_name(name))?;
            Some(Self::Picture(File::new(name, file.bytes.clone())))
        };
        let is_referred_to =
            |edit: &Self| matches!(edit, Self::File(file) if named.iter().any(|name| file_name(name) == file.name));
        let is_manifest = |file: &File| file.name == Manifest::FILE_NAME && files.len() > 1;
        let manifest = files.iter().find(|file| is_manifest(file)).cloned().map(Self::Manifest);
        let applied = edits
            .into_iter()
            .filter(|edit| !is_referred_to(edit) && !matches!(edit, Self::File(file) if is_manifest(file)));
        named
            .iter()
            .filter_map(picture)
            .chain(applied.flat_map(|edit| manifest.clone().into_iter().chain([edit])))
            .collect()
    }

    /// One file of a folder, after the manifest and the pictures that it needs.
    pub(super) fn of_file_in(folder: &Folder, file: &File) -> Vec<Self> {
        let edit = Self::File(File::new(folder.path_of(file), file.bytes.clone()));
        let picture = |name: String| folder.file(&name).map(|file| Self::Picture(File::new(name, file.bytes.clone())));
        let manifest = folder.file(Manifest::FILE_NAME).cloned().map(Self::Manifest);
        edit.picture_names().into_iter().filter_map(picture).chain(manifest).chain([edit]).collect()
    }

    /// The parameters that the edit gives, each as `NAME=NUMBER`.
    pub(super) fn parameters(&self) -> &[String] {
        if let Self::Rules(edit) = self { &edit.param } else { &[] }
    }

    /// The edit's name in messages.
    pub(super) fn source(&self) -> Message {
        match self {
            Self::Set(phrase) => message![Term::Set, " ", printable(phrase)],
            Self::File(file) | Self::Picture(file) | Self::Manifest(file) => file.shown().into(),
            Self::Revive(champion) => message![Term::Revive, " ", printable(champion)],
            Self::Repair => Term::Repair.into(),
            Self::Folder(folder) => printable(&folder.name).into(),
            Self::Rules(edit) => edit.option().into(),
            Self::Row(row) => printable(&row.table).into(),
            Self::Files(files) => files.iter().map(File::shown).collect::<Vec<_>>().join(", ").into(),
        }
    }
}

/// A change to the copy's law and bug fixes. Anything omitted is unchanged.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleEdit {
    /// The law to install: `hybrid`, or a user-defined one. `classic` removes the installed law.
    pub law: Option<String>,
    /// The law's armour scale, as an exact decimal; 1 by default. Without `law`, it applies to the installed law.
    pub armour_scale: Option<String>,
    /// User-defined laws, each as `NAME = FORMULA`.
    pub define: Vec<String>,
    /// The values of the formulas' parameters, each as `NAME=NUMBER`. They hold for every edit of the run.
    pub param: Vec<String>,
    /// A rules file that defines more laws.
    pub rules: Option<File>,
    /// Bugs to fix, by their headings in `docs/quirks.md`, or `all`.
    pub fix: Vec<String>,
    /// Bugs to bring back.
    pub unfix: Vec<String>,
}

impl RuleEdit {
    /// The bugs that can be fixed.
    pub fn bugs() -> Vec<&'static str> {
        Fix::ALL.map(Fix::name).into()
    }

    /// The option that labels this edit in messages.
    pub(super) fn option(&self) -> Term {
        match self {
            Self { law: Some(_), .. } => Term::Law,
            Self { armour_scale: Some(_), .. } => Term::ArmourScale,
            _ if !self.fix.is_empty() => Term::Fix,
            _ if !self.unfix.is_empty() => Term::Unfix,
            _ => Term::Define,
        }
    }

    pub(super) fn scale(&self) -> Fallible<Option<Scale>> {
        let Some(text) = &self.armour_scale else { return Ok(None) };
        if asks_for_fit(text) {
            return Err(cannot_fit("a patch")).about(Term::ArmourScale);
        }
        text.parse().map(Some).about(Term::ArmourScale)
    }
}
