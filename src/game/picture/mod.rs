//! Portraits, shield faces and icons.
//!
//! Each picture is stored as groups of 16 pixels. A group is four words, for bit planes 0 to 3, with the leftmost pixel
//! in bit 15.

mod digits;
mod formats;
mod ilbm_file;
mod image;
mod import;
mod png_file;

pub(crate) use formats::is_picture;
pub(crate) use import::PortraitSource;

use super::{Game, Unavailable, objects};
use crate::release::Resource;

const GROUP_PIXELS: usize = 16;
const GROUP_BYTES: usize = 8;
const PLANES: usize = 4;
/// The ink that the game replaces as it draws.
const PLACEHOLDER: u8 = 15;
/// The ink that replaces the placeholder in the face of a living champion.
const FACE_BACKDROP: u8 = 4;

const PORTRAIT: Shape = Shape { width: 32, height: 30, stride: 16 };
const FACE: Shape = Shape { width: 32, height: 16, stride: 16 };
const ICON: Shape = Shape { width: 16, height: 16, stride: ICONS_IN_A_ROW * GROUP_BYTES };
const ICONS_IN_A_ROW: usize = 20;

/// The inks that the Extended Levels replace with each form's own colours. Storing these same values as a form's
/// colours turns the recolouring off.
const REPLACED_INKS: [u8; 4] = [0, 4, 8, 12];
const INKS_STRIDE: usize = 24;

/// Red, green and blue for each ink.
pub(crate) type Palette = [[u8; 3]; 16];

/// A picture as the game shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub width: usize,
    pub height: usize,
    /// Each pixel's ink, row by row.
    pub inks: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    height: usize,
    /// The bytes from one row to the next.
    stride: usize,
}

impl Shape {
    fn bytes(self) -> usize {
        self.height * self.stride
    }

    /// The offset and the mask of one plane's bit of a pixel.
    fn bit(self, pixel: usize, plane: usize) -> (usize, u8) {
        let (y, x) = (pixel / self.width, pixel % self.width);
        let group = y * self.stride + x / GROUP_PIXELS * GROUP_BYTES;
        (group + 2 * plane + x % GROUP_PIXELS / 8, 0x80 >> (x % 8))
    }

    /// Decodes a picture, or returns `None` if `bytes` is too short.
    fn read(self, bytes: &[u8]) -> Option<Picture> {
        let ink = |pixel| {
            (0..PLANES).try_fold(0, |ink, plane| {
                let (offset, mask) = self.bit(pixel, plane);
                Some(ink | u8::from(bytes.get(offset)? & mask != 0) << plane)
            })
        };
        let inks = (0..self.width * self.height).map(ink).collect::<Option<_>>()?;
        Some(Picture { width: self.width, height: self.height, inks })
    }

    fn write(self, inks: &[u8], bytes: &mut [u8]) {
        for (pixel, ink) in inks.iter().enumerate() {
            for plane in 0..PLANES {
                let (offset, mask) = self.bit(pixel, plane);
                bytes[offset] = if ink >> plane & 1 == 1 { bytes[offset] | mask } else { bytes[offset] & !mask };
            }
        }
    }
}

impl Picture {
    fn recoloured(mut self, from: &[u8], to: &[u8]) -> Self {
        for ink in &mut self.inks {
            if let Some(place) = from.iter().position(|replaced| replaced == ink) {
                *ink = to[place] & 0x0F;
            }
        }
        self
    }
}

/// Where a champion's pictures are.
struct Looks {
    /// The champion's index in both the portrait table and the face table.
    picture: usize,
    /// In the Extended Levels, the executable's offset of the colours that replace [`REPLACED_INKS`].
    inks: Option<usize>,
}

impl Game {
    /// The screen's colours. The game stores each as a word, `$0RGB`.
    pub(crate) fn palette(&self) -> Result<Palette, Unavailable> {
        let words = self.table(Resource::ScreenPalette)?;
        Ok(std::array::from_fn(|ink| {
            let [red, green_and_blue] = [words[2 * ink], words[2 * ink + 1]];
            [red & 0x0F, green_and_blue >> 4, green_and_blue & 0x0F].map(|digit| digit * 17)
        }))
    }

    /// A champion's portrait, or `None` if the copy has no such picture.
    pub(crate) fn portrait(&self, champion: usize) -> Option<Picture> {
        self.champion_picture(champion, Resource::Portraits, PORTRAIT)
    }

    /// The offsets in the executable of a portrait's pixels, followed by those of its replacement colours, if any.
    pub(crate) fn portrait_offsets(&self, champion: usize) -> Vec<usize> {
        let (Some(looks), Ok(table)) = (self.looks(champion), self.table_place(Resource::Portraits)) else {
            return Vec::new();
        };
        let pixels = table.skip(looks.picture * PORTRAIT.bytes()).take(PORTRAIT.bytes());
        pixels.chain(looks.inks.into_iter().flat_map(|inks| inks..inks + REPLACED_INKS.len())).collect()
    }

    pub(crate) fn face(&self, champion: usize) -> Option<Picture> {
        Some(self.champion_picture(champion, Resource::Faces, FACE)?.recoloured(&[PLACEHOLDER], &[FACE_BACKDROP]))
    }

    /// An object's icon, in its own colour.
    pub(crate) fn icon(&self, code: u8) -> Option<Picture> {
        let definition = self.table(Resource::ObjectDefinitions).ok()?.chunks(4).nth(code.into())?;
        // For the empty slot and the counted objects, the icon's number is the object code.
        let icon = usize::from(if code <= *objects::COUNTED.end() { code } else { definition[0] });
        let start = icon / ICONS_IN_A_ROW * ICON.bytes() + icon % ICONS_IN_A_ROW * GROUP_BYTES;
        let picture = ICON.read(self.table(Resource::Icons).ok()?.get(start..)?)?;
        Some(picture.recoloured(&[PLACEHOLDER], &[definition[1]]))
    }

    fn champion_picture(&self, champion: usize, resource: Resource, shape: Shape) -> Option<Picture> {
        let looks = self.looks(champion)?;
        let picture = shape.read(self.table(resource).ok()?.get(looks.picture * shape.bytes()..)?)?;
        Some(match looks.inks {
            Some(inks) => picture.recoloured(&REPLACED_INKS, &self.executable().bytes()[inks..]),
            None => picture,
        })
    }

    /// Locates a champion's pictures. In the Extended Levels they depend on the form, through the same two tables as
    /// the profession.
    fn looks(&self, champion: usize) -> Option<Looks> {
        if !self.edition().has_professions_by_form() {
            return Some(Looks { picture: champion, inks: None });
        }
        let form = usize::from(self.champions()[champion].form);
        let head = self.table(Resource::Forms).ok()?[form];
        let picture = self.table(Resource::Professions).ok()?[usize::from(head)].into();
        let inks = self.table_place(Resource::Inks).ok()?.nth(form * INKS_STRIDE)?;
        Some(Looks { picture, inks: Some(inks) })
    }
}
