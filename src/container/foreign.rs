//! Identifies file formats that wych cannot read, and advises the user what to do with each.

use goblin::Hint;

use super::program_error::ProgramError;

const GIVE_THE_GAME: &str =
    "give the Amiga executable (C/BLOODWYCH on the game's disk), or a disk or archive that holds it";
const ONLY_AMIGA: &str =
    "only the Amiga version of Bloodwych is read, not the PC one, so give an Amiga executable or disk";
const UNPACK: &str = "unpack it first (xfdDecrunch or Ancient can), and give the result";
const EXTRACT: &str = "extract it first, and give the disk or executable inside";
const APPLY: &str = "apply it to a copy of the game";
const PATCH_ELSEWHERE: &str =
    "only IPS and BPS patches are read, so apply it with a tool for its format, and give the result";
const COPY_FROM_ATARI: &str = "mount it in an emulator, copy the game's program to a shared folder, and give that file";
const SAVE_IN_GAME: &str =
    "load it in the emulator, save the game under WHDLoad, and give that save or the game's disk";
const COPY_FROM_HARDFILE: &str =
    "copy the game's folder out of it (an emulator or amitools can), and give the executable";

const TAR_MAGIC_OFFSET: usize = 257;

/// Each format's magic bytes, its description, and the advice for the user.
const BY_MAGIC: [(&[u8], &str, &str); 21] = [
    (b"RSY\0", "a Pasti STX disk image, which holds raw tracks", COPY_FROM_ATARI),
    (b"ASF ", "a UAE save state", SAVE_IN_GAME),
    (b"RDSK", "a partitioned hardfile", COPY_FROM_HARDFILE),
    (b"PFS\x01", "a hardfile with the PFS file system", COPY_FROM_HARDFILE),
    (b"SFS\0", "a hardfile with the SFS file system", COPY_FROM_HARDFILE),
    (b"PP20", "a file packed with PowerPacker", UNPACK),
    (b"RNC\x01", "a file packed with ProPack", UNPACK),
    (b"RNC\x02", "a file packed with ProPack", UNPACK),
    (b"IMP!", "a file packed with Imploder", UNPACK),
    (b"XPKF", "a file packed with XPK", UNPACK),
    (b"7z\xBC\xAF", "a 7-Zip archive", EXTRACT),
    (b"Rar!", "a RAR archive", EXTRACT),
    (b"LZX", "an LZX archive", EXTRACT),
    (b"BZh9", "a bzip2 file", EXTRACT),
    (b"\xFD7zXZ", "an XZ file", EXTRACT),
    (b"\x28\xB5\x2F\xFD", "a Zstandard file", EXTRACT),
    (b"ICE!", "a file packed with Pack-Ice", UNPACK),
    (b"UPS1", "a UPS patch", PATCH_ELSEWHERE),
    (b"\xD6\xC3\xC4", "an xdelta patch", PATCH_ELSEWHERE),
    (b"PATCH", "an IPS patch, not a copy of the game", APPLY),
    (b"BPS1", "a BPS patch, not a copy of the game", APPLY),
];

pub fn name(file: &[u8]) -> ProgramError {
    match by_signature(file).or_else(|| other_executable(file)).or_else(|| end_of_split_zip(file)) {
        Some((what, advice)) => ProgramError::Foreign { what: what.to_owned(), advice },
        None => ProgramError::Unrecognised,
    }
}

/// A description of the format that a file's magic bytes indicate, and the advice for the user.
pub fn by_signature(file: &[u8]) -> Option<(&'static str, &'static str)> {
    let row = BY_MAGIC.iter().find(|(magic, ..)| file.starts_with(magic));
    let is_tar = file.get(TAR_MAGIC_OFFSET..).is_some_and(|rest| rest.starts_with(b"ustar"));
    row.map(|(_, what, advice)| (*what, *advice)).or(is_tar.then_some(("a tar archive", EXTRACT)))
}

/// Recognises the last part of a split zip. A zip's end record holds the number of its part, counted from 0.
fn end_of_split_zip(file: &[u8]) -> Option<(&'static str, &'static str)> {
    let record: &[u8; 22] = file.last_chunk()?;
    let is_later_part = record.starts_with(b"PK\x05\x06") && record[4..6] != [0, 0];
    is_later_part.then_some(("the last part of a split zip", EXTRACT))
}

fn other_executable(file: &[u8]) -> Option<(&'static str, &'static str)> {
    let mut start = [0; 16];
    let length = file.len().min(start.len());
    start[..length].copy_from_slice(&file[..length]);
    Some(match goblin::peek_bytes(&start).ok()? {
        Hint::Elf(_) => ("an ELF file", GIVE_THE_GAME),
        Hint::Mach(_) | Hint::MachFat(_) => ("a Mach-O file", GIVE_THE_GAME),
        Hint::PE if has_pe_header(file) => ("a Windows PE executable", ONLY_AMIGA),
        // goblin hints every `MZ` file as PE.
        Hint::PE => ("a DOS executable", ONLY_AMIGA),
        _ => return None,
    })
}

fn has_pe_header(file: &[u8]) -> bool {
    use scroll::Pread;
    let pointer = file.pread_with::<u32>(goblin::pe::header::PE_POINTER_OFFSET as usize, scroll::LE);
    let magic = pointer.and_then(|at| file.pread_with::<u32>(at as usize, scroll::LE));
    magic.is_ok_and(|magic| magic == goblin::pe::header::PE_MAGIC)
}

/// Guesses from its entropy whether a section is packed. There are too many packers to list, but all produce nearly
/// eight bits of entropy per byte; 68000 code has under seven.
pub fn looks_packed(section: &[u8]) -> bool {
    let mut counts = [0_u32; 256];
    for byte in section {
        counts[usize::from(*byte)] += 1;
    }
    let shares = counts.iter().filter(|count| **count > 0).map(|count| f64::from(*count) / section.len() as f64);
    let bits_in_a_byte: f64 = shares.map(|share| -share * share.log2()).sum();
    bits_in_a_byte > 7.2
}
