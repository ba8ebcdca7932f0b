//! The demo's palette, portraits, shield faces and icons, from `fixtures/demo/pictures.toml`.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

const SOURCE: &str = include_str!("../../fixtures/demo/pictures.toml");

const BACKDROP: u8 = 1;
/// The game draws a face's backdrop in a colour of its choice.
const PLACEHOLDER: u8 = 15;
/// The rows of a portrait that are also its shield face.
const FACE_ROWS: std::ops::Range<usize> = 7..23;
const ICONS_IN_A_ROW: usize = 20;

type Inks = HashMap<char, u8>;
type Rows = Vec<Vec<u8>>;

#[derive(Deserialize)]
struct Source {
    palette: Vec<String>,
    inks: Inks,
    portrait: Vec<Portrait>,
    icons: BTreeMap<String, (String, Vec<u8>)>,
    shapes: HashMap<String, String>,
}

#[derive(Deserialize)]
struct Portrait {
    layers: Vec<String>,
    inks: Inks,
}

/// The palette, the portraits, the faces and the icon sheet, one after another.
pub fn all() -> Vec<u8> {
    let source: Source = toml::from_str(SOURCE).expect("pictures.toml is valid");
    let colour = |digits: &String| u16::from_str_radix(digits, 16).expect("a colour is $RGB").to_be_bytes();
    let mut bytes: Vec<u8> = source.palette.iter().flat_map(colour).collect();
    bytes.resize(64, 0);
    for portrait in &source.portrait {
        bytes.extend(planes(&source.portrait(portrait, BACKDROP)));
    }
    for portrait in &source.portrait {
        bytes.extend(planes(&source.portrait(portrait, PLACEHOLDER)[FACE_ROWS]));
    }
    let mut sheet = planes(&source.icon_sheet());
    sheet.resize(0x7D20, 0);
    [bytes, sheet].concat()
}

impl Source {
    fn portrait(&self, portrait: &Portrait, backdrop: u8) -> Rows {
        let mut rows = vec![vec![backdrop; 32]; 30];
        for layer in &portrait.layers {
            self.draw(layer, &portrait.inks, &mut rows);
        }
        rows
    }

    fn icon_sheet(&self) -> Rows {
        let mut sheet = vec![vec![0; 16 * ICONS_IN_A_ROW]; 200];
        for (first, (shape, tints)) in &self.icons {
            let first = usize::from_str_radix(&first[2..], 16).expect("an icon's key is its code");
            for (code, tint) in (first..).zip(tints) {
                let mut icon = vec![vec![BACKDROP; 16]; 16];
                self.draw(shape, &Inks::from([('t', *tint)]), &mut icon);
                for (row, pixels) in sheet[code / ICONS_IN_A_ROW * 16..].iter_mut().zip(icon) {
                    row[code % ICONS_IN_A_ROW * 16..][..16].copy_from_slice(&pixels);
                }
            }
        }
        sheet
    }

    fn draw(&self, shape: &str, own_inks: &Inks, rows: &mut Rows) {
        for (written, row) in self.shapes[shape].split_whitespace().zip(rows) {
            let mut letters: Vec<char> = written.chars().collect();
            if letters.len() < row.len() {
                letters.extend(written.chars().rev());
            }
            assert_eq!(letters.len(), row.len(), "the row {written} of {shape}");
            for (letter, pixel) in letters.iter().zip(row).filter(|(letter, _)| **letter != '.') {
                *pixel = *own_inks.get(letter).or(self.inks.get(letter)).expect("each letter has an ink");
            }
        }
    }
}

/// Each 16 pixels become four words, one for each bit of their inks.
fn planes(rows: &[Vec<u8>]) -> Vec<u8> {
    let word = |group: &[u8], plane: u8| group.iter().fold(0_u16, |word, ink| word << 1 | u16::from(ink >> plane & 1));
    let groups = rows.iter().flat_map(|row| row.chunks(16));
    groups.flat_map(|group| (0..4).flat_map(move |plane| word(group, plane).to_be_bytes())).collect()
}
