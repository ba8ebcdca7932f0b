//! Names for files that wych cannot read, each with the next step.

use goblin::Hint;

use super::program_error::ProgramError;

const GIVE_THE_GAME: &str =
    "give the Amiga executable (C/BLOODWYCH on the game's disk), or a disk or archive that holds it";
const ONLY_AMIGA: &str =
    "only the Amiga version of Bloodwych is read, not the PC one, so give an Amiga executable or disk";
const COPY_IN_EMULATOR: &str = "mount it in an emulator, copy C/BLOODWYCH to a shared folder, and give that file";
const UNPACK: &str = "unpack it first (xfdDecrunch or Ancient can), and give the result";
const EXTRACT: &str = "extract it first, and give the disk or executable inside";
const APPLY: &str = "apply it to one";

const TAR_MAGIC_OFFSET: usize = 257;

/// The first bytes, what they mean, and the next step.
const BY_MAGIC: [(&[u8], &str, &str); 13] = [
    (b"CAPS", "an IPF disk image, which holds raw tracks", COPY_IN_EMULATOR),
    (b"UAE-1ADF", "an extended ADF, which holds raw tracks", COPY_IN_EMULATOR),
    (b"UAE--ADF", "an extended ADF, which holds raw tracks", COPY_IN_EMULATOR),
    (b"PP20", "a file packed with PowerPacker", UNPACK),
    (b"RNC\x01", "a file packed with ProPack", UNPACK),
    (b"RNC\x02", "a file packed with ProPack", UNPACK),
    (b"IMP!", "a file packed with Imploder", UNPACK),
    (b"XPKF", "a file packed with XPK", UNPACK),
    (b"7z\xBC\xAF", "a 7-Zip archive", EXTRACT),
    (b"Rar!", "a RAR archive", EXTRACT),
    (b"LZX", "an LZX archive", EXTRACT),
    (b"PATCH", "an IPS patch, not a copy of the game", APPLY),
    (b"BPS1", "a BPS patch, not a copy of the game", APPLY),
];

pub fn name(file: &[u8]) -> ProgramError {
    let row = BY_MAGIC.iter().find(|(magic, ..)| file.starts_with(magic));
    let by_magic = row.map(|(_, what, advice)| (*what, *advice));
    let is_tar = file.get(TAR_MAGIC_OFFSET..).is_some_and(|rest| rest.starts_with(b"ustar"));
    let tar = is_tar.then_some(("a tar archive", EXTRACT));
    match by_magic.or(tar).or_else(|| other_executable(file)) {
        Some((what, advice)) => ProgramError::Foreign { what: what.to_owned(), advice },
        None => ProgramError::Unrecognised,
    }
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

/// Packers are too many to list, but all leave nearly eight bits of entropy in a byte; 68000 code has under seven.
pub fn looks_packed(section: &[u8]) -> bool {
    let mut counts = [0_u32; 256];
    for byte in section {
        counts[usize::from(*byte)] += 1;
    }
    let shares = counts.iter().filter(|count| **count > 0).map(|count| f64::from(*count) / section.len() as f64);
    let bits_in_a_byte: f64 = shares.map(|share| -share * share.log2()).sum();
    bits_in_a_byte > 7.2
}
