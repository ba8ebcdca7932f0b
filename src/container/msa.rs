//! MSA images: an Atari ST floppy's tracks in order, each stored or run-length coded.

use nom::Parser;
use nom::multi::length_data;
use nom::number::complete::be_u16;

use super::geometry::BLOCK;
use super::unpacking::{CUT_SHORT, damaged};
use super::visitor::{Contents, Outcome, Visitor};
use super::wrapping::Wrapping;

/// Starts a run: the byte to repeat follows, and then a count.
const RUN: u8 = 0xE5;

pub fn walk(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let image = unpack(bytes).map_err(|cause| damaged(Wrapping::Msa, cause))?;
    visitor.budget().count_bytes(image.len())?;
    visitor.file(path, Contents::whole(image))
}

/// Unpacks an MSA image. The signature check has already limited the header's numbers to small values.
fn unpack(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let word = || be_u16::<_, ()>.map(usize::from);
    let (mut rest, (_magic, sectors, last_side, first_track, last_track)) =
        (word(), word(), word(), word(), word()).parse(bytes).map_err(|_| CUT_SHORT)?;
    let track_bytes = sectors * BLOCK;
    let mut image = vec![0; first_track * (last_side + 1) * track_bytes];
    for track in first_track..=last_track {
        for _side in 0..=last_side {
            let (after, stored) = length_data(word()).parse(rest).map_err(|_| CUT_SHORT)?;
            let data = if stored.len() == track_bytes { Some(stored.to_vec()) } else { expand(stored, track_bytes) };
            image.extend(data.ok_or_else(|| format!("track {track} unpacks to the wrong size"))?);
            rest = after;
        }
    }
    Ok(image)
}

fn expand(mut coded: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut track = Vec::with_capacity(size);
    while track.len() <= size {
        let (byte, count, rest) = match coded {
            [] => return (track.len() == size).then_some(track),
            [RUN, byte, high, low, rest @ ..] => (byte, u16::from_be_bytes([*high, *low]), rest),
            [RUN, ..] => return None,
            [byte, rest @ ..] => (byte, 1, rest),
        };
        track.resize(track.len() + usize::from(count), *byte);
        coded = rest;
    }
    None
}
