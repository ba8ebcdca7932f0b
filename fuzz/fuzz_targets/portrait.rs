//! A portrait: any file, or a PNG or IFF ILBM file that is sound on the outside and has any chunks within.
#![no_main]

use std::io::Write;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use wych::api::{Edit, File, GameCopy};
use wych::release::DEMO;
use wych_fuzz::{copies_in, edited};

static DEMO_COPY: LazyLock<GameCopy> = LazyLock::new(|| copies_in(DEMO.to_vec()).remove(0));

const PNG_CHUNKS: [&[u8; 4]; 8] = [b"PLTE", b"tRNS", b"IDAT", b"gAMA", b"sBIT", b"bKGD", b"acTL", b"fcTL"];
const ILBM_CHUNKS: [&[u8; 4]; 4] = [b"CMAP", b"CAMG", b"BODY", b"BMHD"];
/// More than the rows of any picture of a portrait's size take.
const PIXEL_BYTES: usize = 8000;

/// Each chunk is a byte that chooses its name, a byte of length, and its data. The pixels' data is repeated to fill a picture.
fn chunks(mut input: &[u8], names: &[&'static [u8; 4]]) -> Vec<(&'static [u8], Vec<u8>)> {
    let mut chunks = Vec::new();
    while let Some(([choice, length], rest)) = input.split_first_chunk().filter(|_| chunks.len() < 12) {
        let (data, rest) = rest.split_at(rest.len().min((*length).into()));
        let name = names[usize::from(*choice) % names.len()];
        let is_repeated = [b"IDAT", b"BODY"].contains(&name) && *choice < 0x80;
        let length = if is_repeated { PIXEL_BYTES } else { data.len() };
        chunks.push((&name[..], data.iter().copied().cycle().take(length).collect()));
        input = rest;
    }
    chunks
}

fn png([depth, colour_type, interlace]: [u8; 3], input: &[u8]) -> Vec<u8> {
    let header = vec![0, 0, 0, 32, 0, 0, 0, 30, 1 << (depth % 5), colour_type % 7, 0, 0, interlace % 2];
    let mut file = b"\x89PNG\r\n\x1A\n".to_vec();
    let inner = chunks(input, &PNG_CHUNKS);
    for (name, mut data) in [(&b"IHDR"[..], header)].into_iter().chain(inner).chain([(&b"IEND"[..], Vec::new())]) {
        if name == b"IDAT" {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
            encoder.write_all(&data).unwrap();
            data = encoder.finish().unwrap();
        }
        let checked = [name, &data].concat();
        file.extend(
            [&(data.len() as u32).to_be_bytes()[..], &checked, &crc32fast::hash(&checked).to_be_bytes()].concat(),
        );
    }
    file
}

fn ilbm([planes, masking, compression]: [u8; 3], input: &[u8]) -> Vec<u8> {
    let chunk = |(name, data): (&[u8], Vec<u8>)| {
        [name, &(data.len() as u32).to_be_bytes(), &data, &[0][..data.len() % 2]].concat()
    };
    // A header among the input's chunks comes first, and so counts.
    let header = vec![0, 32, 0, 30, 0, 0, 0, 0, planes % 33, masking % 4, compression % 3, 0, 0, masking / 4];
    let inner = chunks(input, &ILBM_CHUNKS).into_iter().chain([(&b"BMHD"[..], header)]).flat_map(chunk);
    chunk((b"FORM", b"ILBM".iter().copied().chain(inner).collect()))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = match input.split_first_chunk::<4>() {
        Some(([b'p', header @ ..], rest)) => png(*header, rest),
        Some(([b'i', header @ ..], rest)) => ilbm(*header, rest),
        _ => input.to_vec(),
    };
    edited(&DEMO_COPY, Edit::File(File::new("portrait-00.png", file)));
});
