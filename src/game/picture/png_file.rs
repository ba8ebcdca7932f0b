//! Pictures as PNG files.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use png::{BitDepth, ColorType, Compression, Decoder, DecodingError, Encoder, Transformations};

use super::{Palette, Picture};
use crate::diagnostic::{Code, Term, message};
use crate::text::{Mistake, printable};

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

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

    /// The same as a `data:` URL.
    pub fn to_url(&self, palette: &Palette) -> String {
        format!("data:image/png;base64,{}", BASE64_STANDARD.encode(self.to_png(palette)))
    }
}

/// The pixels of a PNG of any kind, which must have this size. No pixel is read before that is known.
pub fn read_pixels(file: &[u8], width: usize, height: usize) -> Result<Vec<Pixel>, Mistake> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (found_width, found_height) = reader.info().size();
    if (found_width as usize, found_height as usize) != (width, height) {
        let cause =
            format!("the picture is {found_width} × {found_height} pixels, and a portrait is {width} × {height}");
        let help =
            message![format!("scale it to {width} × {height}, or start from one that "), Term::Extract, " writes"];
        return Err(Mistake::of(Code::OutOfRange, cause, help));
    }
    let mut samples = vec![0; width * height * size_of::<Pixel>()];
    let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
    let pixels =
        samples[..frame.buffer_size()].chunks(frame.color_type.samples()).filter_map(|samples| match *samples {
            [grey, alpha] => Some([grey, grey, grey, alpha]),
            [red, green, blue, alpha] => Some([red, green, blue, alpha]),
            _ => None,
        });
    let pixels: Vec<Pixel> = pixels.collect();
    if pixels.len() != width * height {
        return Err(Mistake::of(
            Code::WrongKind,
            "its first frame is only a part of the picture",
            "save it as a still PNG",
        ));
    }
    Ok(pixels)
}

fn unreadable(error: DecodingError) -> Mistake {
    let cause = format!("this is not a sound PNG file: {}", printable(error.to_string().trim_end_matches('.')));
    Mistake::of(Code::WrongKind, cause, "save the picture as PNG")
}
