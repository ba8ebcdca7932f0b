//! A mod's folder, and which of its files are applied.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::block_names::{
    ALL_COUNTS, block_of, file_name, is_cosmetic, is_of_the_quest, why_not_a_block, why_not_in_a_save,
};
use super::changes::Mod;
use super::read::{looks_like_edits, mod_in_toml, pictures_in_toml};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Fallible, Term, Warnings, message};
use crate::extract::{Manifest, is_editable, portrait_in};
use crate::game::Game;
use crate::open::File;
use crate::release::{Block, sha256};
use crate::text::{Mistake, decode, list_with, plural, printable};

/// How many paths a message lists before it sums them up.
const MOST_NAMED: usize = 3;
const TEXTS: [&str; 3] = ["toml", "csv", "tsv"];
/// The preferred kind comes first.
const PATCHES: [&str; 2] = ["bps", "ips"];

/// A folder's files, at any depth. Raw blocks are looked for at the top level and in an extraction's subfolders.
///
/// The blocks are applied, and then the TOML files, sheets and portraits, unless a manifest lists them as they are. A
/// file that looks like a tower block but cannot be applied is an error. Other files are listed in a note.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Folder {
    /// The folder's name in messages.
    pub name: String,
    /// The files, each named by its path within the folder, with `/` between the parts.
    pub files: Vec<File>,
}

/// A folder's files, sorted by whether they are applied.
pub(super) struct Sorted {
    pub blocks: Vec<FolderBlock>,
    /// The TOML files, sheets, portraits or patch to apply.
    pub edits: Vec<File>,
    /// The pictures that the TOML files name.
    pictures: Vec<File>,
    pub manifest: Option<Manifest>,
    /// The files that look like a tower's blocks and are not applied, each group with the reason.
    pub not_applied: Vec<(String, Mistake)>,
}

pub(super) struct FolderBlock {
    /// The block, under its file's name in the folder.
    pub block: Block,
    pub bytes: Vec<u8>,
    /// Whether the folder's manifest lists the block as it is.
    pub is_unedited: bool,
}

impl Sorted {
    /// The `[mod]` of the first file that has one.
    pub fn mod_info(&self) -> Option<Mod> {
        self.edits.iter().find_map(|file| mod_in_toml(&decode(&file.bytes).ok()?))
    }

    /// Whether anything differs from the extraction that the folder was. A folder without a manifest always does.
    pub fn is_edited(&self) -> bool {
        !self.edits.is_empty() || self.blocks.iter().any(|each| !each.is_unedited)
    }

    /// A value that is equal for two folders with the same files to apply.
    pub fn fingerprint(&self) -> String {
        let blocks = self.blocks.iter().map(|each| (&each.block.name, &each.bytes));
        let files = blocks.chain(self.edits.iter().chain(&self.pictures).map(|file| (&file.name, &file.bytes)));
        BTreeSet::from_iter(files.map(|(name, bytes)| format!("/{name} {}", sha256(bytes)))).into_iter().collect()
    }
}

impl Folder {
    /// The subfolders where an extraction keeps its blocks, matched in any letter case.
    pub(crate) const SUBFOLDERS: [&str; 5] = ["data", "maps", "gfx", "gfx-data", "extra"];

    /// A folder with this name and these files.
    pub fn new(name: impl Into<String>, files: Vec<File>) -> Self {
        Self { name: name.into(), files }
    }

    /// Whether this path within a folder is searched for blocks.
    pub(crate) fn is_searched(path: &str) -> bool {
        let is_subfolder = |folder: &str| Self::SUBFOLDERS.iter().any(|name| name.eq_ignore_ascii_case(folder));
        path.rsplit_once('/').is_none_or(|(folder, _)| is_subfolder(folder))
    }

    /// Whether the contents of a file that is no block are needed to sort the folder.
    #[cfg(feature = "host")]
    pub(crate) fn is_read(path: &str) -> bool {
        path.eq_ignore_ascii_case(Manifest::FILE_NAME)
            || is_editable(path)
            || is_portrait(path)
            || has_extension(path, &TEXTS)
            || has_extension(path, &PATCHES)
    }

    /// The paths of the pictures that the folder's TOML files name.
    pub(crate) fn picture_names(&self) -> Vec<String> {
        let texts = self.files.iter().filter(|file| has_extension(&file.name, &["toml"]));
        texts.filter_map(|file| decode(&file.bytes).ok()).flat_map(|text| pictures_in_toml(&text)).collect()
    }

    /// The file at a path, in any letter case and with either kind of slash.
    pub(crate) fn file(&self, path: &str) -> Option<&File> {
        let plain = |path: &str| path.replace('\\', "/").trim_start_matches("./").to_lowercase();
        let exact = self.files.iter().find(|file| file.name == path);
        exact.or_else(|| self.files.iter().find(|file| plain(&file.name) == plain(path)))
    }

    /// Finds the game's blocks and the other edits among the files.
    pub(super) fn sort(&self, game: &Game, warnings: &mut Warnings) -> Fallible<Sorted> {
        let manifest = self.manifest();
        let is_unedited =
            |file: &File| manifest.as_ref().is_some_and(|manifest| manifest.is_untouched(&file.name, &file.bytes));
        // An executable's towers would undo all progress in a save.
        let keeps_its_towers = game.is_save() && manifest.as_ref().is_some_and(Manifest::is_of_an_executable);
        let is_wanted = |block: &Block| !(keeps_its_towers && block.is_world_state(game.layout()));
        let pictures = Vec::from_iter(self.picture_names().iter().filter_map(|name| self.file(name)));
        let mut found: Vec<(Block, Vec<u8>)> = Vec::new();
        let (mut blocks, mut edits, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let mut not_applied: IndexMap<String, (Mistake, Vec<String>)> = IndexMap::new();
        for file in self.files.iter().filter(|file| !pictures.iter().any(|picture| picture.name == file.name)) {
            let block = block_of(file, game);
            if let Some(block) = block.clone().filter(|block| Self::is_searched(&file.name) && is_wanted(block)) {
                self.refuse_clash(file, &block, &found)?;
                found.push((block.clone(), file.bytes.clone()));
                blocks.push(FolderBlock {
                    block: Block { name: file.shown(), ..block },
                    bytes: file.bytes.clone(),
                    is_unedited: is_unedited(file),
                });
            } else if let Some(why) = self.why_left_out(file, block, game) {
                not_applied.entry(why.to_string()).or_insert((why, Vec::new())).1.push(self.path_of(file));
            } else if is_unedited(file) || file.name.eq_ignore_ascii_case(Manifest::FILE_NAME) {
                continue;
            } else if is_edit(file) {
                edits.push(file.clone());
            } else if is_editable(&file.name) && manifest.as_ref().is_some_and(|manifest| manifest.lists(&file.name)) {
                let cause = "this file was edited, but it is only an export and cannot be applied";
                let help = "edit the sheets, the TOML files, the portraits or the raw blocks";
                warnings
                    .push(Diagnostic::warning(Code::EditNotAsWritten, cause).with_help(help).about(self.path_of(file)));
            } else {
                others.push(file);
            }
        }
        let about_its_files = |(why, paths): (Mistake, Vec<String>)| (some_of(&paths), why);
        let not_applied: Vec<_> = not_applied.into_values().map(about_its_files).collect();
        // Beside other edits, a patch is usually the same mod in another form.
        if blocks.is_empty() && edits.is_empty() {
            let patch = only_patch(&others).ok_or_else(|| self.holds_nothing(game, &not_applied))?;
            edits.push(others.remove(patch).clone());
        }
        let (cosmetic, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|file| is_cosmetic(&file.name));
        if !cosmetic.is_empty() {
            let cause = self.not_applied(&cosmetic, "cosmetic block");
            warnings.push(Diagnostic::note(Code::Partial, cause + "; looks and scrolls do not affect play"));
        }
        if !others.is_empty() {
            let cause = self.not_applied(&others, "other file");
            warnings.push(
                Diagnostic::note(Code::EditNotAsWritten, cause).with_help("to apply one, give that file by itself"),
            );
        }
        edits.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(Sorted { blocks, edits, pictures: pictures.into_iter().cloned().collect(), manifest, not_applied })
    }

    /// Whether the top of the folder has anything that could be part of a mod. `is_block` judges a file's name.
    pub(super) fn has_a_mod(&self, is_block: &dyn Fn(&str) -> bool) -> bool {
        let is_part = |file: &File| {
            is_edit(file)
                || has_extension(&file.name, &PATCHES)
                || Self::is_searched(&file.name) && is_block(&file.name)
        };
        self.files.iter().any(is_part)
    }

    fn holds_nothing(&self, game: &Game, not_applied: &[(String, Mistake)]) -> Diagnostic {
        let is_deeper = |file: &&File| {
            let name = file_name(&file.name);
            !Self::is_searched(&file.name)
                && !name.starts_with('.')
                && (block_of(file, game).is_some() || has_extension(name, &["toml", "csv"]))
        };
        let help = match (self.files.iter().find(is_deeper), not_applied.first()) {
            (Some(deeper), _) => message![format!("give the subfolder that holds {}", self.path_of(deeper))],
            (None, Some((files, why))) => return why.diagnostic().about(files.as_str()),
            (None, None) => message![
                "give a folder of TOML files, sheets, portraits or raw blocks, such as ",
                Term::Extract,
                " writes, or with just one patch"
            ],
        };
        Diagnostic::error(Code::Missing, "this holds no raw block of this copy, and no other edits", help)
            .about(printable(&self.name))
    }

    /// What messages call some of the folder's blocks.
    pub(super) fn name_of_blocks(&self, blocks: &[(Block, Vec<u8>)]) -> String {
        match blocks {
            [(only, _)] => self.path_of(&File::new(&only.name, [])),
            _ => printable(&self.name),
        }
    }

    /// Why a file is not applied, if it looks like a tower's block. `block` is the block with the file's name.
    fn why_left_out(&self, file: &File, block: Option<Block>, game: &Game) -> Option<Mistake> {
        let Some(block) = block else {
            if !game.is_save() || !is_of_the_quest(&file.name) {
                return why_not_a_block(file, game);
            }
            let is_edited = || !self.manifest().is_some_and(|manifest| manifest.is_untouched(&file.name, &file.bytes));
            return why_not_in_a_save(file, game).filter(|_| is_edited());
        };
        let is_of_the_towers = block.is_world_state(game.layout()) || is_of_the_quest(&file.name);
        let (cause, help) = if !is_of_the_towers || block.read(game.bytes()) == file.bytes {
            return None;
        } else if !Self::is_searched(&file.name) {
            (
                "this block is in a subfolder that wych does not search",
                "move it to the top of the folder to apply it, or else out of the folder",
            )
        } else if self.manifest().is_some_and(|manifest| manifest.is_untouched(&file.name, &file.bytes)) {
            return None;
        } else {
            (
                "this file was edited, but an executable's towers would undo all progress in this save",
                "apply it to the executable, or give the file's own path",
            )
        };
        Some(Mistake::of(Code::EditNotAsWritten, cause, help))
    }

    /// Rejects conflicting files. Two files may overlap, as one tower's count and all the counts do, but must agree.
    fn refuse_clash(&self, file: &File, block: &Block, found: &[(Block, Vec<u8>)]) -> Fallible<()> {
        let spans_others =
            |block: &Block| block.ranges.len() > 1 && (block.name == ALL_COUNTS || is_of_the_quest(&block.name));
        let disagrees = |earlier: &Block, bytes: &[u8]| {
            let given: HashMap<usize, &u8> = earlier.offsets().zip(bytes).collect();
            block
                .offsets()
                .zip(&file.bytes)
                .any(|(offset, byte)| given.get(&offset).is_some_and(|other| *other != byte))
        };
        let cause = found.iter().find_map(|(earlier, bytes)| {
            if earlier == block {
                return Some(format!("the folder has two files for {}", block.name));
            }
            let clashes = (spans_others(earlier) || spans_others(block)) && disagrees(earlier, bytes);
            clashes.then(|| format!("this file disagrees with {}", file_name(&earlier.name)))
        });
        cause.map_or(Ok(()), |cause| {
            Err(Diagnostic::error(Code::Duplicate, cause, "keep one").about(self.path_of(file)))
        })
    }

    fn manifest(&self) -> Option<Manifest> {
        Manifest::parse(&self.file(Manifest::FILE_NAME)?.bytes)
    }

    /// A sentence that lists files which are not applied. `noun` says what each is.
    fn not_applied(&self, others: &[&File], noun: &str) -> String {
        // A subfolder stands for all its files if they are many.
        let mut counts: HashMap<&str, usize> = HashMap::new();
        others
            .iter()
            .filter_map(|file| file.name.split_once('/'))
            .for_each(|(folder, _)| *counts.entry(folder).or_default() += 1);
        let name = |file: &&File| match file.name.split_once('/') {
            Some((folder, _)) if counts[folder] > MOST_NAMED => format!("{folder}/"),
            _ => file.shown(),
        };
        let mut names: Vec<String> = others.iter().map(name).collect();
        names.dedup();
        let count = plural(others.len(), noun);
        let verb = if others.len() == 1 { "is" } else { "are" };
        format!("{count} of {} {verb} not applied ({})", printable(&self.name), names.join(", "))
    }

    pub(super) fn path_of(&self, file: &File) -> String {
        printable(&format!("{}/{}", self.name.trim_end_matches(['/', '\\']), file.name))
    }
}

/// Whether a file at the top of a folder has one of these extensions. Hidden files, such as macOS adds, do not count.
fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let is_at_the_top = !path.contains('/') && !path.starts_with(['.', '~']);
    is_at_the_top
        && path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

fn is_portrait(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    portrait_in(name).is_some() && (folder.is_empty() || is_editable(path))
}

/// A text that cannot be decoded counts, so that it gets its error. So does every text that an extraction has.
fn is_edit(file: &File) -> bool {
    let is_meant =
        || is_editable(&file.name) || decode(&file.bytes).ok().is_none_or(|text| looks_like_edits(&file.name, &text));
    is_portrait(&file.name) || has_extension(&file.name, &TEXTS) && is_meant()
}

/// The index of the only BPS patch, or without any, of the only IPS patch.
fn only_patch(files: &[&File]) -> Option<usize> {
    let with =
        |extension| Vec::from_iter((0..files.len()).filter(|index| has_extension(&files[*index].name, &[extension])));
    let [only] = PATCHES.map(with).into_iter().find(|found| !found.is_empty())?[..] else { return None };
    Some(only)
}

/// The first few of some paths, and how many more there are.
fn some_of(paths: &[String]) -> String {
    let mut named = paths[..paths.len().min(MOST_NAMED)].to_vec();
    named.extend((paths.len() > MOST_NAMED).then(|| format!("{} more", paths.len() - MOST_NAMED)));
    list_with("and", &named)
}
