//! The hashes of the file that a copy came in.

use md5::Md5;
use serde::Serialize;
use sha1::Sha1;
use sha2::{Digest, Sha256};

use super::tracks::streams_in;
use crate::text::hex;

/// The hashes of an outermost file, in hexadecimal. Those of a folder of KryoFlux streams are of the streams, one after
/// another in the order of their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileHashes {
    pub file_sha256: String,
    pub file_sha1: String,
    pub file_md5: String,
}

impl FileHashes {
    pub fn of(file: &[u8]) -> Self {
        Self { file_sha256: hash::<Sha256>(file), file_sha1: hash::<Sha1>(file), file_md5: hash::<Md5>(file) }
    }
}

fn hash<D: Digest>(file: &[u8]) -> String {
    let pieces = streams_in(file).unwrap_or_else(|| vec![file]);
    hex(&pieces.into_iter().fold(D::new(), D::chain_update).finalize())
}
