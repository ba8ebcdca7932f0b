//! Reads the KryoFlux streams in a folder as one file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::paths::{file_error, shown, unreadable};
use crate::api::File;
use crate::container::{Dumps, MAX_FLUX_BYTES, StreamName};
use crate::diagnostic::{Code, Diagnostic};

const MOST_DUMPS_LISTED: usize = 10;

/// The streams of one disk, by track.
pub type Streams = BTreeMap<u8, PathBuf>;

/// What the name of a stream shares with the other streams of its dump. `None` if `path` is not named like a stream.
pub fn prefix_of(path: &Path) -> Option<&str> {
    Some(StreamName::of(path.file_name()?.to_str()?)?.prefix)
}

/// Reads the dump that `path` names. `None` if it names none.
pub fn read_dump(path: &Path) -> Result<Option<File>, Diagnostic> {
    streams_of(path)?.map(|streams| join(path, &streams)).transpose()
}

/// The streams of the dump that `path` names: as a folder of them, or as any one of them.
pub fn streams_of(path: &Path) -> Result<Option<Streams>, Diagnostic> {
    match prefix_of(path) {
        _ if path.is_dir() => only_dump_in(path),
        Some(prefix) if path.is_file() => {
            let folder = path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
            Ok(dumps_in(folder)?.remove(prefix))
        }
        _ => Ok(None),
    }
}

fn only_dump_in(folder: &Path) -> Result<Option<Streams>, Diagnostic> {
    let mut dumps = dumps_in(folder)?;
    if dumps.len() > 1 {
        let firsts = dumps.values().filter_map(|streams| streams.values().next()).take(MOST_DUMPS_LISTED);
        let list: String = firsts.map(|first| format!("\n{}", shown(first))).collect();
        let cause = "this folder holds the KryoFlux streams of more than one disk";
        let help = format!("give any one stream of the disk that you want:{list}");
        return Err(Diagnostic::error(Code::Ambiguous, cause, help).about(shown(folder)));
    }
    Ok(dumps.pop_first().map(|(_, streams)| streams))
}

/// The dumps directly in a folder, by the start of their streams' names.
fn dumps_in(folder: &Path) -> Result<BTreeMap<String, Streams>, Diagnostic> {
    let mut dumps: BTreeMap<String, Streams> = BTreeMap::new();
    for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
        let entry = entry.map_err(unreadable(folder))?;
        let name = entry.file_name();
        let Some(name) = name.to_str().and_then(StreamName::of).filter(|_| entry.path().is_file()) else { continue };
        if dumps.entry(name.prefix.to_owned()).or_default().insert(name.track, entry.path()).is_some() {
            let cause = format!("the folder has another stream of track {}", name.track);
            return Err(file_error(&entry.path(), &cause, "move one of the two away"));
        }
    }
    Ok(dumps)
}

fn join(path: &Path, streams: &Streams) -> Result<File, Diagnostic> {
    let size = |stream: &PathBuf| Ok(stream.metadata().map_err(unreadable(stream))?.len());
    if streams.values().map(size).sum::<Result<u64, Diagnostic>>()? > MAX_FLUX_BYTES as u64 {
        let cause = format!("the streams are over the limit of {} MiB", MAX_FLUX_BYTES >> 20);
        return Err(Diagnostic::error(Code::PastLimit, cause, "dump fewer revolutions").about(shown(path)));
    }
    let mut dumps = Dumps::default();
    for (&track, stream) in streams {
        dumps.add(StreamName { prefix: "", track }, &fs::read(stream).map_err(unreadable(stream))?);
    }
    let (_, dump) = dumps.into_files().next().expect("a dump has a stream");
    Ok(File::new(shown(path), dump))
}
