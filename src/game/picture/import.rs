//! Converts a user's picture to a portrait.

use std::collections::BTreeMap;

use super::image::{Image, Pixel};
use super::{PLACEHOLDER, PORTRAIT, Palette, Picture, REPLACED_INKS};
use crate::diagnostic::{Code, Diagnose};
use crate::game::Game;
use crate::release::CHAMPIONS;
use crate::text::{Mistake, hex, list_with, plural};

/// The background ink of the stock portraits.
const BACKDROP: u8 = 1;
/// A pixel with less opacity than this is transparent.
const LEAST_OPACITY: u8 = 128;
const MOST_COLOURS_LISTED: usize = 8;

/// A new portrait, as an edit gives it.
#[derive(Clone, Debug)]
pub(crate) enum PortraitSource {
    /// The bytes of a picture file.
    File(Vec<u8>),
    /// The game's own inks, which are stored as they are.
    Inks(Picture),
}

/// The bytes to write for a new portrait, and notes for the user.
#[derive(Debug, Default)]
pub(crate) struct Import {
    /// New bytes, by file offset.
    pub bytes: Vec<(usize, u8)>,
    pub notes: Vec<String>,
}

impl Game {
    /// Converts a picture to a champion's portrait. If it looks the same as the current one, nothing is written.
    pub(crate) fn import_portrait(&self, champion: usize, source: &PortraitSource) -> Result<Import, Mistake> {
        let palette = self.palette().map_err(|why| {
            let why = why.diagnostic();
            Mistake::of(why.code, "this copy has no portraits", why.sentence())
        })?;
        let (Some(present), Some(looks)) = (self.portrait(champion), self.looks(champion)) else {
            let cause = format!("this copy has no portrait for {}", self.names().champion(champion));
            return Err(Mistake::of(Code::NotInCopy, cause, "leave this edit out"));
        };
        let new = match source {
            PortraitSource::File(file) => {
                converted(&Image::read(file, [PORTRAIT.width, PORTRAIT.height])?, &present, &palette)
            }
            PortraitSource::Inks(picture) => (*picture != present).then(|| (picture.inks.clone(), Vec::new())),
        };
        let Some((inks, mut notes)) = new else { return Ok(Import::default()) };
        if self.is_save() {
            return Err(Mistake::of(
                Code::NotInCopy,
                "a save holds no portraits",
                "replace it in the game's executable",
            ));
        }

        let mut planes = vec![0; PORTRAIT.bytes()];
        PORTRAIT.write(&inks, &mut planes);
        let bytes = self.portrait_offsets(champion).into_iter().zip(planes.into_iter().chain(REPLACED_INKS)).collect();
        if looks.inks.is_some() {
            notes.push(self.side_effects(champion, looks.picture));
        }
        Ok(Import { bytes, notes })
    }

    fn side_effects(&self, champion: usize, picture: usize) -> String {
        let shares =
            |other: &usize| *other != champion && self.looks(*other).is_some_and(|looks| looks.picture == picture);
        let mut others: Vec<String> = (0..CHAMPIONS).filter(shares).map(|other| self.names().champion(other)).collect();
        others.push("any recruit with the same head".to_owned());
        format!("this also recolours the face on the shield, and changes the portrait of {}", list_with("and", &others))
    }
}

/// An image's inks, with a note on how its colours were mapped. `None` if it looks the same as the `present` portrait.
fn converted(image: &Image, present: &Picture, palette: &Palette) -> Option<(Vec<u8>, Vec<String>)> {
    let kept = kept_indexes(image, palette);
    let as_shown = |(pixel, kept): (&Pixel, &Option<u8>)| kept.map_or(*pixel, |ink| opaque(palette[usize::from(ink)]));
    let pixels: Vec<Pixel> = image.pixels.iter().zip(&kept).map(as_shown).collect();
    let is_same = |(pixel, ink): (&Pixel, &u8)| is_opaque(pixel) && pixel[..3] == palette[usize::from(*ink)];
    if pixels.iter().zip(&present.inks).all(is_same) {
        return None;
    }
    let ink = |(pixel, kept): (&Pixel, Option<u8>)| {
        kept.filter(|ink| *ink != PLACEHOLDER).unwrap_or_else(|| nearest_ink(pixel, palette))
    };
    let inks: Vec<u8> = pixels.iter().zip(kept).map(ink).collect();
    let note = mapping(&pixels, &inks, palette);
    Some((inks, vec![note]))
}

/// Each pixel's original index, if the picture has the game's palette. Transparency is then ignored, because paint
/// programs mark colour 0 as transparent by default.
///
/// Only the top four bits of each channel are compared: the Amiga has no more, and programs fill the rest differently.
fn kept_indexes(image: &Image, palette: &Palette) -> Vec<Option<u8>> {
    let on_an_amiga = |colour: &[u8; 3]| colour.map(|level| level >> 4);
    let colours = ..usize::from(PLACEHOLDER);
    let is_the_games = image
        .palette
        .get(colours)
        .is_some_and(|own| own.iter().map(on_an_amiga).eq(palette[colours].iter().map(on_an_amiga)));
    let is_kept = |index: &u8| {
        is_the_games
            && palette.get(usize::from(*index)).map(on_an_amiga)
                == Some(on_an_amiga(&image.palette[usize::from(*index)]))
    };
    (0..image.pixels.len()).map(|pixel| image.indexes.get(pixel).copied().filter(is_kept)).collect()
}

fn opaque([red, green, blue]: [u8; 3]) -> Pixel {
    [red, green, blue, u8::MAX]
}

fn is_opaque(pixel: &Pixel) -> bool {
    pixel[3] >= LEAST_OPACITY
}

/// The nearest ink by squared distance in red, green and blue. The placeholder ink is never chosen.
fn nearest_ink(pixel: &Pixel, palette: &Palette) -> u8 {
    let distance = |ink: &u8| -> u32 {
        palette[usize::from(*ink)].iter().zip(pixel).map(|(own, other)| u32::from(own.abs_diff(*other)).pow(2)).sum()
    };
    (0..PLACEHOLDER).min_by_key(distance).filter(|_| is_opaque(pixel)).unwrap_or(BACKDROP)
}

/// Describes how the colours were mapped, listing the most frequent first.
fn mapping(pixels: &[Pixel], inks: &[u8], palette: &Palette) -> String {
    let mut colours: BTreeMap<(&[u8], u8), usize> = BTreeMap::new();
    for (pixel, ink) in pixels.iter().zip(inks).filter(|(pixel, _)| is_opaque(pixel)) {
        *colours.entry((&pixel[..3], *ink)).or_default() += 1;
    }
    let mut moved: Vec<_> = colours.iter().filter(|((colour, ink), _)| *colour != palette[usize::from(*ink)]).collect();
    moved.sort_by_key(|(_, pixels)| std::cmp::Reverse(**pixels));

    let exact = colours.len() - moved.len();
    let mut parts = Vec::new();
    if !colours.is_empty() {
        parts.push(format!(
            "the picture has {}, {exact} of them in the game's palette",
            plural(colours.len(), "colour")
        ));
    }
    if !moved.is_empty() {
        let pair = |((colour, ink), _): &(&(&[u8], u8), _)| {
            format!("#{} to {ink} (#{})", hex(colour), hex(&palette[usize::from(*ink)]))
        };
        let mut pairs: Vec<String> = moved.iter().take(MOST_COLOURS_LISTED).map(pair).collect();
        if moved.len() > MOST_COLOURS_LISTED {
            pairs.push(format!("{} more", moved.len() - MOST_COLOURS_LISTED));
        }
        parts.push(format!(
            "the rest are mapped to the nearest of the game's colours 0 to 14: {}",
            list_with("and", &pairs)
        ));
    }
    let transparent = pixels.iter().filter(|pixel| !is_opaque(pixel)).count();
    if transparent > 0 {
        parts.push(format!("the backdrop, colour {BACKDROP}, fills {}", plural(transparent, "transparent pixel")));
    }
    parts.join("; ")
}
