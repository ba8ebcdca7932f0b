//! Which format a user's picture is in.

use super::image::Image;
use super::{ilbm_file, png_file};
use crate::diagnostic::Code;
use crate::text::Mistake;

/// Unsupported formats that the error message can name, each with its magic bytes.
const OTHER_FORMATS: [(&str, &[u8]); 3] = [("BMP", b"BM"), ("GIF", b"GIF8"), ("JPEG", b"\xFF\xD8\xFF")];

/// Whether a file is in a format that portraits are read from.
pub fn is_picture(file: &[u8]) -> bool {
    file.starts_with(png_file::SIGNATURE) || ilbm_file::is_ilbm(file)
}

impl Image {
    /// Reads a PNG or an IFF ILBM, which must have this width and height. The size is checked before any pixel is read.
    pub fn read(file: &[u8], size: [usize; 2]) -> Result<Self, Mistake> {
        if file.starts_with(png_file::SIGNATURE) {
            return png_file::read(file, size);
        }
        if ilbm_file::is_ilbm(file) {
            return ilbm_file::read(file, size);
        }
        let cause = match OTHER_FORMATS.iter().find(|(_, signature)| file.starts_with(signature)) {
            Some((name, _)) => format!("this is a {name} picture, which wych does not read"),
            None => "this is not a valid PNG or IFF ILBM file".to_owned(),
        };
        Err(Mistake::of(Code::WrongKind, cause, "save it as PNG or IFF ILBM"))
    }
}
