//! LHA archives.

use std::io;

use delharc::LhaHeader;
use delharc::decode::LhaDecodeError;
use delharc::header::ext::{EXT_HEADER_FILENAME, EXT_HEADER_PATH};
use encoding_rs::mem::decode_latin1;

use super::error::ContainerError;
use super::unpacking::{CUT_SHORT, damaged, entry_path, offer, unpack, unsupported};
use super::visitor::{Outcome, Visitor};
use super::wrapping::Wrapping;
use crate::diagnostic::Diagnose;
use crate::text::{latin1, printable};

pub fn walk(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let mut reader = delharc::LhaDecodeReader::new(bytes).map_err(unreadable)?;
    loop {
        visitor.budget().count_entries(1)?;
        let header = reader.header();
        let name = entry_path(path, &name_of(header));
        if header.is_directory() {
            // The files in a directory have entries of their own.
        } else if reader.is_decoder_supported() {
            let entry = unpack(visitor, &name, |sink| {
                io::copy(&mut reader, sink)?;
                reader.crc_check().map(drop).map_err(io::Error::other)
            })?;
            offer(visitor, &name, entry)?;
        } else {
            let feature = format!("the method {}", latin1(&header.compression));
            visitor.remark(&name, unsupported(Wrapping::Lha, feature).diagnostic());
        }
        match reader.next_file() {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(error) => {
                visitor.remark(path, unreadable(error).diagnostic());
                return Ok(());
            }
        }
    }
}

/// Decodes an entry's path as Latin-1, which the Amiga uses. delharc would escape every non-ASCII letter.
fn name_of(header: &LhaHeader) -> String {
    let extra = |wanted: u8| header.iter_extra().find_map(|extra| extra.strip_prefix(&[wanted]));
    let folder = extra(EXT_HEADER_PATH).unwrap_or_default();
    let file = extra(EXT_HEADER_FILENAME).unwrap_or(&header.filename);
    // An Amiga file's comment follows its name, after a zero.
    let file = file.split(|byte| *byte == 0).next().unwrap_or(file);
    let parts = [folder, file].into_iter().flat_map(|path| path.split(|byte| b"\xFF\\/".contains(byte)));
    parts.filter(|part| !matches!(*part, b"" | b"." | b"..")).map(decode_latin1).collect::<Vec<_>>().join("/")
}

fn unreadable(error: LhaDecodeError<&[u8]>) -> ContainerError {
    let text = printable(&error.to_string());
    let is_cut_short = io::Error::from(error).kind() == io::ErrorKind::UnexpectedEof;
    damaged(Wrapping::Lha, if is_cut_short { CUT_SHORT.to_owned() } else { text })
}
