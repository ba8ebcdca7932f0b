//! Extracted pictures, and portraits from PNG files.

use std::io::Cursor;

use png::{BitDepth, ColorType};
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::{demo_offset, demo_with};

fn png_of(width: u32, height: u32, colour: ColorType, depth: BitDepth, pixel: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(&pixel.repeat((width * height) as usize)).unwrap();
    file
}

/// The size, the palette and the indexes of an indexed PNG.
fn indexed(file: Vec<u8>) -> ((u32, u32), Vec<u8>, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut indexes = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut indexes).unwrap().color_type, ColorType::Indexed);
    (reader.info().size(), reader.info().palette.clone().unwrap().into_owned(), indexes)
}

#[test]
fn each_picture_is_its_planes_in_the_games_colours() {
    let sandbox = Sandbox::new();
    // Inks 15, 1, 2, 4, 8 and 0, and then more of ink 0.
    let group = [0b1100_0000, 0, 0b1010_0000, 0, 0b1001_0000, 0, 0b1000_1000, 0];
    let cases = [
        ("portrait-02", demo_offset(Resource::Portraits) + 2 * 0x1E0 + 16, (32, 30), 15),
        ("face-15", demo_offset(Resource::Faces) + 15 * 0x100 + 16, (32, 16), 4),
        // Object 0x1D has icon 29 and colour 13.
        ("object-1d", demo_offset(Resource::Icons) + 0xA00 + 8 * 9 + 160, (16, 16), 13),
    ];
    for (name, second_row, size, placeholder) in cases {
        sandbox.write("copy", demo_with(second_row, &group)).expect(0, "extract copy");
        let (found_size, palette, indexes) = indexed(sandbox.read(&format!("extracted/pictures/{name}.png")));
        assert_eq!((found_size, &palette[3..6]), (size, &[0x33, 0x44, 0x55][..]));
        assert_eq!(indexes[size.0 as usize..][..6], [placeholder, 1, 2, 4, 8, 0], "{name}");
    }
}

#[test]
fn a_png_of_any_kind_gets_the_nearest_colours() {
    let sandbox = Sandbox::new();
    let cases: [(_, _, &[u8], u8, &str); 5] = [
        (ColorType::Rgb, BitDepth::Eight, &[0xCC, 0x33, 0x33], 12, "1 of them in the game's palette"),
        (ColorType::Rgb, BitDepth::Eight, &[0xC0, 0x30, 0x40], 12, "#c03040 to 12 (#cc3333)"),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0xFF, 0xFF], 14, "#ffffff to 14"),
        (ColorType::Rgba, BitDepth::Eight, &[0xCC, 0x33, 0x33, 127], 1, "960 transparent pixels"),
        // The demo's ink 15 is this very colour.
        (ColorType::Rgb, BitDepth::Eight, &[0xAA, 0x44, 0xBB], 3, "#aa44bb to 3"),
    ];
    for (colour, depth, pixel, ink, note) in cases {
        sandbox.write("art/face.png", png_of(32, 30, colour, depth, pixel));
        let run = sandbox
            .write("art/mod.toml", "[[champion]]\nindex = 1\nportrait = 'face.png'")
            .expect(0, "patch demo art/mod.toml -o out");
        let group = [0, 0, 1, 1, 2, 2, 3, 3].map(|plane| if ink >> plane & 1 == 1 { 0xFF } else { 0 });
        assert!(
            sandbox.read("out") == demo_with(demo_offset(Resource::Portraits) + 0x1E0, &group.repeat(60)),
            "{note}"
        );
        assert!(run.stderr.contains(note) && run.stdout.contains("PELLAM  portrait"), "{run:?}");
    }
}

#[test]
fn an_unchanged_portrait_writes_nothing_and_another_size_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o mine");
    sandbox.expect(0, "patch demo mine/pictures/portrait-03.png --set 4:portrait=mine/pictures/portrait-04.png -o out");
    assert!(sandbox.read("out") == DEMO);

    sandbox
        .write("large.png", png_of(64, 60, ColorType::Rgb, BitDepth::Eight, &[0; 3]))
        .write("text.png", "no picture");
    sandbox.refuses("patch demo --set 0:portrait=large.png -o other", &["large.png", "64 × 60", "32 × 30"]);
    sandbox.refuses("patch demo --set 0:portrait=text.png -o other", &["not a valid PNG"]);
    sandbox.refuses("patch demo --set 0:portrait=missing.png -o other", &["missing.png", "no such file"]);
    sandbox.refuses(
        "patch demo-save --set 0:portrait=mine/pictures/portrait-04.png -o other",
        &["a save holds no portraits"],
    );

    sandbox.write("mine/pictures/portrait-00.png", sandbox.read("mine/pictures/portrait-01.png"));
    assert!(sandbox.expect(0, "patch demo mine --dry-run").stdout.contains("ORLA  portrait"));
}

/// A portrait's palette, and each pixel's index, with colour 0 among them.
fn own_portrait(sandbox: &Sandbox) -> (Vec<u8>, Vec<u8>) {
    sandbox.expect(0, "extract demo");
    let (_, palette, mut indexes) = indexed(sandbox.read("extracted/pictures/portrait-08.png"));
    indexes[..15].copy_from_slice(&Vec::from_iter(0..15));
    (palette, indexes)
}

/// Rows of four planes, with the leftmost pixel in the highest bit.
fn plane_rows(indexes: &[u8]) -> Vec<[u8; 4]> {
    let plane_of = |row: &[u8], plane: u8| row.iter().fold(0, |bits, index| bits << 1 | u32::from(index >> plane & 1));
    indexes.chunks(32).flat_map(|row| [0, 1, 2, 3].map(|plane| plane_of(row, plane).to_be_bytes())).collect()
}

/// The demo with these indexes as champion 8's portrait. The game has each half row's four planes together.
fn demo_with_portrait(indexes: &[u8]) -> Vec<u8> {
    let half =
        |planes: &[[u8; 4]], half: usize| Vec::from_iter(planes.iter().flat_map(|row| row[half..][..2].to_vec()));
    let bytes =
        Vec::from_iter(plane_rows(indexes).chunks(4).flat_map(|planes| [0, 2].map(|at| half(planes, at)).concat()));
    demo_with(demo_offset(Resource::Portraits) + 8 * 0x1E0, &bytes)
}

fn indexed_png(palette: &[u8], indexes: &[u8], transparency: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 32, 30);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_trns(transparency);
    encoder.write_header().unwrap().write_image_data(indexes).unwrap();
    file
}

fn ilbm(palette: &[u8], masking: u8, compression: u8, body: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_be_bytes(), data, &[0][..data.len() % 2]].concat();
    let header = [0, 32, 0, 30, 0, 0, 0, 0, 4, masking, compression, 0, 0, 0, 1, 1, 1, 64, 0, 200];
    let chunks = [chunk(b"ANNO", b"odd"), chunk(b"BMHD", &header), chunk(b"CMAP", palette), chunk(b"BODY", body)];
    chunk(b"FORM", &[b"ILBM", &chunks.concat()[..]].concat())
}

#[test]
fn a_picture_with_the_games_palette_keeps_its_indexes() {
    let sandbox = Sandbox::new();
    let (palette, indexes) = own_portrait(&sandbox);
    let rows = plane_rows(&indexes);
    let packed = |row: &[u8; 4]| if *row == [row[0]; 4] { vec![0x80, 0xFD, row[0]] } else { [&[3], &row[..]].concat() };
    let with_masks = rows.chunks(4).flat_map(|planes| [planes.as_flattened(), &[0xFF; 4]].concat());
    let four_bit_levels = Vec::from_iter(palette.iter().map(|level| level & 0xF0));
    let pictures = [
        indexed_png(&palette, &indexes, &[0]),
        ilbm(&palette, 0, 0, rows.as_flattened()),
        ilbm(&palette, 0, 1, &Vec::from_iter(rows.iter().flat_map(packed))),
        ilbm(&palette, 1, 0, &Vec::from_iter(with_masks)),
        ilbm(&palette, 2, 0, rows.as_flattened()),
        ilbm(&four_bit_levels, 0, 0, rows.as_flattened()),
    ];
    for (case, picture) in pictures.iter().enumerate() {
        sandbox.write("face", picture).expect(0, "patch demo --set 8:portrait=face -o out --overwrite");
        assert!(sandbox.read("out") == demo_with_portrait(&indexes), "{case}");
    }
    sandbox.write("Portrait-08.IFF", &pictures[1]).expect(0, "patch demo Portrait-08.IFF -o alone");
    assert!(sandbox.read("alone") == demo_with_portrait(&indexes));
}

#[test]
fn a_picture_that_cannot_be_read_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let (palette, indexes) = own_portrait(&sandbox);
    let body = plane_rows(&indexes).concat();
    let cases = [
        (indexed_png(&palette, &[255; 960], &[0]), "index 255, which is past the palette"),
        (indexed_png(&palette[..4], &[0; 960], &[0]), "palette"),
        (ilbm(&palette[..9], 0, 0, &body), "the pixel at (3, 0) has index 3"),
        (ilbm(&palette, 0, 0, &body[1..]), "ends before the last row"),
        (ilbm(&palette, 0, 1, &[0x7F, 1]), "ends before the last row"),
        (ilbm(&palette, 0, 2, &body), "compression 2"),
        (b"BM\x36\x0C\0\0".to_vec(), "a BMP picture"),
        (b"GIF89a\x20\0".to_vec(), "a GIF picture"),
        (b"\xFF\xD8\xFF\xE0\0\x10JFIF".to_vec(), "a JPEG picture"),
    ];
    for (picture, cause) in cases {
        sandbox.write("face", picture).refuses("patch demo --set 8:portrait=face -o out", &["face", cause]);
    }
}
