//! gzip streams, of one member or several.

use std::io;

use flate2::bufread::GzDecoder;

use super::unpacking::{damaged, io_cause, unpack};
use super::visitor::{Contents, Outcome, Visitor};
use super::wrapping::Wrapping;

const MAGIC: [u8; 2] = [0x1F, 0x8B];

pub fn walk(path: &str, mut rest: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    // flate2's multi-member reader fails on the padding that file transfers leave after the last member.
    let inner = unpack(visitor, path, |sink| {
        while rest.starts_with(&MAGIC) {
            io::copy(&mut GzDecoder::new(&mut rest), sink)?;
        }
        Ok(())
    })?;
    let inner = inner.map_err(|error| damaged(Wrapping::Gzip, io_cause(&error)))?;
    visitor.file(path, Contents::whole(inner))
}
