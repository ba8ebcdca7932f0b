//! Pictures as PNG files.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use png::{BitDepth, ColorType, Compression, Decoder, DecodingError, Encoder, Transformations};

use super::image::{Image, Pixel, require_size};
use super::{Palette, Picture};
use crate::diagnostic::Code;
use crate::text::{Mistake, printable};

pub const SIGNATURE: &[u8] = b"\x89PNG";

impl Picture {
    /// An indexed PNG, whose indexes are the inks.
    pub fn to_png(&self, palette: &Palette) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_palette(palette.as_flattened());
        // Setting up a better compressor would take longer than the rest of an extraction.
        encoder.set_compression(Compression::Fastest);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.inks)?;
            writer.finish()
        });
        written.expect("the inks fill the picture, and writing to memory cannot fail");
        file
    }

    /// The picture as a PNG in a `data:` URL.
    pub fn to_url(&self, palette: &Palette) -> String {
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(self.to_png(palette)))
    }
}

/// Reads a PNG of any kind, which must have this size.
pub fn read(file: &[u8], size @ [width, height]: [usize; 2]) -> Result<Image, Mistake> {
    let mut decoder = Decoder::new(Cursor::new(file));
    let header = decoder.read_header_info().map_err(unreadable)?;
    require_size([header.width, header.height].map(|side| side as usize), size)?;
    // Palette indexes are resolved here, because the decoder would treat an out-of-range index as black.
    let is_indexed = header.color_type == ColorType::Indexed;
    if !is_indexed {
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    }
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let mut samples = vec![0; width * height * size_of::<Pixel>()];
    let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
    if [frame.width, frame.height].map(|side| side as usize) != size {
        return Err(Mistake::of(
            Code::WrongKind,
            "its first frame is only a part of the picture",
            "save it as a still PNG",
        ));
    }
    if !is_indexed {
        let pixel = |samples: &[u8]| match *samples {
            [grey, alpha] => Ok([grey, grey, grey, alpha]),
            [red, green, blue, alpha] => Ok([red, green, blue, alpha]),
            _ => Err(invalid_png("its pixel format is not supported")),
        };
        let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples()).map(pixel);
        return pixels.collect::<Result<_, _>>().map(Image::of_colours);
    }

    let info = reader.info();
    let bytes = info.palette.as_deref().ok_or_else(|| invalid_png("it has no palette for its pixels"))?;
    let (palette, []) = bytes.as_chunks() else {
        return Err(invalid_png(&format!("its palette has {} bytes, which is not a multiple of 3", bytes.len())));
    };
    let bits = frame.bit_depth as usize;
    let index = |pixel: usize| {
        let (y, bit) = (pixel / width, pixel % width * bits);
        samples[y * frame.line_size + bit / 8] << (bit % 8) >> (8 - bits)
    };
    let opacities = info.trns.as_deref().unwrap_or_default();
    let opacity = |_, index: u8| opacities.get(usize::from(index)).copied().unwrap_or(u8::MAX);
    Image::indexed(palette.to_vec(), (0..width * height).map(index).collect(), width, opacity)
}

fn unreadable(error: DecodingError) -> Mistake {
    invalid_png(&printable(error.to_string().trim_end_matches('.')))
}

fn invalid_png(fault: &str) -> Mistake {
    Mistake::of(Code::WrongKind, format!("this is not a valid PNG file: {fault}"), "save the picture as PNG again")
}
