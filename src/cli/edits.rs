//! The edits of `patch` and `check`, applied in the order in which they were given.

use std::fs;
use std::path::{Path, PathBuf};

use wych::edit::{MANIFEST, Problem, Severity, Workbench, recorded_hashes};
use wych::game::Game;
use wych::release::{Block, Recognition, identify, sha256};
use wych::text::{plural, printable};

use super::failure::{Blame, shown};
use super::input::{existing, parse_text, unreadable};
use super::{Context, Failure};

#[derive(clap::Args)]
pub struct EditArgs {
    /// TOML or CSV files, IPS or BPS patches, raw blocks or folders of them
    #[arg(value_name = "EDITS")]
    files: Vec<PathBuf>,
    /// Set fields of a champion (orla:level=9,body=plate-mail), a weapon (0x30:range=8) or a shield (0x24:armour=2)
    #[arg(long, value_name = "FIGHTER")]
    set: Vec<String>,
}

enum Edit<'a> {
    File(&'a Path),
    Phrase(&'a str),
}

impl EditArgs {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.set.is_empty()
    }

    /// With `stack`, a BPS patch goes on a source that is not its own.
    pub fn apply(&self, context: &mut Context, game: &Game, stack: bool) -> Result<Workbench, Failure> {
        let places = |id| context.matches.indices_of(id).into_iter().flatten();
        let files = places("files").zip(self.files.iter().map(|path| Edit::File(path)));
        let mut edits: Vec<_> =
            files.chain(places("set").zip(self.set.iter().map(|text| Edit::Phrase(text)))).collect();
        edits.sort_by_key(|(place, _)| *place);
        let mut bench = Workbench::new(game.clone());
        for (_, edit) in edits {
            let source = match edit {
                Edit::Phrase(text) => {
                    let source = format!("--set {}", printable(text));
                    bench.set(text).map_err(|mistake| Failure::in_argument(&source, mistake))?;
                    source
                }
                Edit::File(path) => {
                    apply_path(context, &mut bench, path, stack)?;
                    shown(path)
                }
            };
            bench.take_notes().iter().for_each(|note| context.terminal.warn(&source, note));
        }
        Ok(bench)
    }
}

fn apply_path(context: &mut Context, bench: &mut Workbench, path: &Path, stack: bool) -> Result<(), Failure> {
    let blocks = bench.game().map(|game| game.layout().blocks()).unwrap_or_default();
    if path.is_dir() {
        return bench.apply_blocks(&folder(context, path, &blocks)?).blame(shown(path));
    }
    let bytes = context.read(path)?;
    match block_named(path, &blocks) {
        _ if Workbench::is_patch(&bytes) => bench.apply_patch(&bytes, stack).blame(shown(path)),
        Some(block) => bench.apply_blocks(&[(block.clone(), bytes)]).blame(shown(path)),
        None if identify(&bytes, Recognition::ByContent).is_ok() => Err(Failure::new(
            shown(path),
            "this is a copy of the game, not edits; `wych diff COPY COPY --toml` turns its changes into edits",
        )),
        None => parse_text(path, &bytes, |text| bench.apply_text(text)),
    }
}

/// A raw block has no signature, so it alone goes by its name. The wiki calls the `.lookup` files `.stats`.
fn block_named<'a>(path: &Path, blocks: &'a [Block]) -> Option<&'a Block> {
    let normal = |name: &Path| Some(name.file_name()?.to_str()?.to_lowercase().replace(".stats", ".lookup"));
    blocks.iter().find(|block| normal(Path::new(&block.name)) == normal(path))
}

/// The blocks in a folder, and in its `data`, `maps` and `extra`.
fn folder(context: &mut Context, root: &Path, blocks: &[Block]) -> Result<Vec<(Block, Vec<u8>)>, Failure> {
    let list = |folder: &Path| {
        let paths = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
        paths.map_err(unreadable).blame(shown(folder))
    };
    let is_part = |path: &&PathBuf| {
        let is_named = |name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        path.is_dir() && ["data", "maps", "extra"].into_iter().any(is_named)
    };
    let mut paths = list(root)?;
    paths.extend(paths.iter().filter(is_part).map(|part| list(part)).collect::<Result<Vec<_>, _>>()?.concat());
    paths.retain(|path| path.is_file());
    paths.sort();
    let (mut found, mut others) = (Vec::<(Block, Vec<u8>)>::new(), Vec::new());
    for path in paths {
        match block_named(&path, blocks) {
            Some(block) if found.iter().any(|(earlier, _)| earlier == block) => {
                return Err(Failure::new(
                    shown(&path),
                    format!("the folder has two files for {}; keep one", block.name),
                ));
            }
            Some(block) => found.push((block.clone(), context.read(&path)?)),
            None => others.push(shown(path.strip_prefix(root).unwrap_or(&path))),
        }
    }
    if found.is_empty() {
        let advice = "give a folder that `wych extract` wrote, or name a TOML or CSV file itself";
        return Err(Failure::new(shown(root), format!("this folder holds no raw block of this copy; {advice}")));
    }
    let extracted = existing(&root.join(MANIFEST)).and_then(|manifest| recorded_hashes(&manifest)).unwrap_or_default();
    for (name, hash) in extracted.iter().filter(|(name, _)| others.contains(name)) {
        if existing(&root.join(name)).is_some_and(|bytes| sha256(&bytes) != *hash) {
            let warning = "it was edited, but a folder gives only its raw blocks; name the file to apply it";
            context.terminal.warn(shown(&root.join(name)), warning);
        }
    }
    if !others.is_empty() {
        let (count, more) = (plural(others.len(), "other file"), if others.len() > 5 { ", …" } else { "" });
        others.truncate(5);
        let advice = "to apply a TOML or CSV file, name it";
        context.terminal.note(format!(
            "only the raw blocks of {} are applied, not {count} ({}{more}); {advice}",
            shown(root),
            others.join(", ")
        ));
    }
    Ok(found)
}

pub fn problem_line(problem: &Problem) -> String {
    let Problem { champion, field, reason, fix, .. } = problem;
    format!("{}: {champion}, {field}: {reason}; {fix}", if is_error(problem) { "error" } else { "warning" })
}

pub fn is_error(problem: &Problem) -> bool {
    problem.severity == Severity::Error
}
