//! IPS patches on a game on a disk, whose layer must be told from their records.
#![no_main]

use std::sync::LazyLock;

use wych::api::{Edit, File, GameCopy};
use wych::edit::ips;
use wych::release::DEMO;
use wych_fuzz::volumes::{System, floppy, low_floppy};
use wych_fuzz::{copies_in, edited};

static COPIES: LazyLock<Vec<GameCopy>> = LazyLock::new(|| {
    let files = [DEMO.to_vec(), low_floppy(System::Ofs, DEMO), floppy(System::Ffs, &[("BLOODWYCH", DEMO)])];
    files.into_iter().flat_map(copies_in).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, records @ ..] = input else { return };
    let mut patch = ips::MAGIC.to_vec();
    for [high, middle, low, value] in records.as_chunks().0 {
        // This keeps most records within a floppy.
        patch.extend([high % 16, *middle, *low, 0, 1, *value]);
    }
    patch.extend(b"EOF");
    edited(&COPIES[usize::from(*choice) % COPIES.len()], Edit::File(File::new("mod.ips", patch)));
});
