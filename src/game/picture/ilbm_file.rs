//! Pictures as IFF ILBM files, which Deluxe Paint and other Amiga programs write.
//!
//! A file is a series of chunks. `BMHD` gives the size, `CMAP` the palette, and `BODY` each row's bit planes in turn.

use std::io::Cursor;

use binrw::BinRead;

use super::image::{Image, require_size};
use crate::diagnostic::Code;
use crate::text::Mistake;

const FORM_HEADER_BYTES: usize = 12;
// The bits of `CAMG` that change what a pixel's planes mean.
const HOLD_AND_MODIFY: u32 = 0x800;
const EXTRA_HALF_BRITE: u32 = 0x80;
// The values of `masking`.
const HAS_MASK_PLANE: u8 = 1;
const HAS_TRANSPARENT_COLOUR: u8 = 2;

/// The start of `BMHD`.
#[derive(BinRead)]
#[br(big)]
struct Header {
    width: u16,
    #[br(pad_after = 4)]
    height: u16,
    planes: u8,
    masking: u8,
    #[br(pad_after = 1)]
    compression: u8,
    transparent_colour: u16,
}

pub fn is_ilbm(file: &[u8]) -> bool {
    file.starts_with(b"FORM") && file.get(8..FORM_HEADER_BYTES) == Some(b"ILBM")
}

pub fn read(file: &[u8], size @ [width, height]: [usize; 2]) -> Result<Image, Mistake> {
    let required =
        |name: &str| chunk(file, name).ok_or_else(|| damaged(&format!("its {name} chunk is missing or incomplete")));
    let header =
        Header::read(&mut Cursor::new(required("BMHD")?)).map_err(|_| damaged("its BMHD chunk is cut short"))?;
    require_size([header.width, header.height].map(usize::from), size)?;
    let mode = chunk(file, "CAMG").and_then(<[u8]>::first_chunk).map_or(0, |mode| u32::from_be_bytes(*mode));
    let planes = usize::from(header.planes);
    if mode & HOLD_AND_MODIFY != 0 && matches!(planes, 5..=8) {
        return Err(unsupported("is in HAM mode"));
    }
    if !matches!(planes, 1..=8 | 24) {
        return Err(unsupported(&format!("has {planes} bit planes")));
    }

    let row_bytes = 2 * width.div_ceil(16);
    let stored_planes = planes + usize::from(header.masking == HAS_MASK_PLANE);
    let length = height * stored_planes * row_bytes;
    let body = match header.compression {
        0 => required("BODY")?.get(..length).map(<[u8]>::to_vec),
        1 => unpack(required("BODY")?, length),
        other => return Err(unsupported(&format!("has compression {other}"))),
    };
    let body = body.ok_or_else(|| damaged("its BODY chunk ends before the last row"))?;
    let bit = |pixel: usize, plane: usize| {
        let (y, x) = (pixel / width, pixel % width);
        body[(y * stored_planes + plane) * row_bytes + x / 8] >> (7 - x % 8) & 1
    };
    let byte = |pixel, first_plane: usize| {
        (0..planes.min(8)).map(|plane| bit(pixel, first_plane + plane) << plane).sum::<u8>()
    };
    let by_mask = |pixel| if header.masking == HAS_MASK_PLANE { u8::MAX * bit(pixel, planes) } else { u8::MAX };

    if planes == 24 {
        let colour = |pixel| [byte(pixel, 0), byte(pixel, 8), byte(pixel, 16), by_mask(pixel)];
        return Ok(Image::of_colours((0..width * height).map(colour).collect()));
    }
    let palette = palette(required("CMAP")?, mode & EXTRA_HALF_BRITE != 0 && planes == 6);
    let is_transparent =
        |index: u8| header.masking == HAS_TRANSPARENT_COLOUR && u16::from(index) == header.transparent_colour;
    let indexes = (0..width * height).map(|pixel| byte(pixel, 0)).collect();
    Image::indexed(palette, indexes, width, |pixel, index| if is_transparent(index) { 0 } else { by_mask(pixel) })
}

/// The data of the first chunk with this name, if the file holds all of it.
fn chunk<'a>(file: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let mut rest = file.get(FORM_HEADER_BYTES..)?;
    loop {
        let (found, after_name) = rest.split_at_checked(4)?;
        let (length, after_length) = after_name.split_first_chunk()?;
        let (data, after_data) = after_length.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        if found == name.as_bytes() {
            return Some(data);
        }
        // A chunk of an odd length has a byte of padding.
        rest = after_data.get(data.len() % 2..)?;
    }
}

/// Decodes ByteRun1: a count from 0 to 127 copies count + 1 bytes, and a count from −1 to −127 repeats the next byte.
fn unpack(mut packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let count = *packed.split_off_first()? as i8;
        let times = usize::from(count.unsigned_abs()) + 1;
        match count {
            0.. => bytes.extend(packed.split_off(..times)?),
            i8::MIN => {}
            _ => bytes.extend(std::iter::repeat_n(*packed.split_off_first()?, times)),
        }
    }
    Some(bytes)
}

fn palette(colour_map: &[u8], is_half_brite: bool) -> Vec<[u8; 3]> {
    let mut palette = colour_map.as_chunks().0.to_vec();
    // Early programs leave the low four bits of each 4-bit Amiga colour level zero, so that white is F0 F0 F0.
    if colour_map.iter().all(|level| level & 0x0F == 0) {
        palette = palette.into_iter().map(|colour| colour.map(|level| level | level >> 4)).collect();
    }
    if is_half_brite && palette.len() >= 32 {
        palette.truncate(32);
        palette.extend(palette.clone().into_iter().map(|colour| colour.map(|level| level / 2)));
    }
    palette
}

fn damaged(fault: &str) -> Mistake {
    Mistake::of(Code::Damaged, format!("this IFF ILBM picture is damaged: {fault}"), "save it again")
}

fn unsupported(feature: &str) -> Mistake {
    let cause = format!("this IFF ILBM picture {feature}, which wych does not read");
    Mistake::of(Code::WrongKind, cause, "save it with 16 colours, or as PNG")
}
