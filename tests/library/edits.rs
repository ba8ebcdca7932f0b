//! Edits from text and from blocks, and the differences that they make.

use proptest::prelude::*;
use wych::api::{self, Edit, File, Folder};
use wych::edit::Diff;
use wych::game::Game;
use wych::release::{Block, DEMO, Resource};

use crate::support::editing::{Editing, edits_between, extract};
use crate::support::{demo_offset, demo_replacing, demo_with, read, save, seeded};

fn applied(game: &Game, file: &[u8]) -> api::Result<Vec<u8>> {
    let mut editing = Editing::new(game);
    editing.apply_file(file)?;
    Ok(editing.bytes().to_vec())
}

fn set(game: Game, phrases: &[&str]) -> Game {
    let mut editing = Editing::new(&game);
    for phrase in phrases {
        editing.set(phrase).unwrap();
    }
    editing.game().clone()
}

fn extracted(game: &Game, name: &str) -> Vec<u8> {
    extract(game).into_iter().find(|(own, _)| own == name).unwrap().1
}

/// PELLAM's strength is 50 and body armour `$1D`.
fn expected() -> Vec<u8> {
    let mut file = demo_with(demo_offset(Resource::Stats) + 32 + 1, &[50]);
    file[demo_offset(Resource::Pockets) + 16 + 2] = 0x1D;
    file
}

#[test]
fn a_phrase_changes_only_its_bytes() {
    assert!(set(Game::demo(), &["Pellam:strength=50,body=Plate Mail"]).bytes() == expected());
    assert!(set(Game::demo(), &["night dirk:fixed=9"]).bytes() == demo_with(demo_offset(Resource::Weapons) + 5, &[9]));
    assert!(set(Game::demo(), &["0x25:armour=9"]).bytes() == demo_with(demo_offset(Resource::Shields) + 1, &[9]));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let sheets = [
        "name,strength,body\npellam,50,plate mail\n",
        "BODY;Index;Strength\r\n\"Plate Mail\";1;50\r\n;;\r\n\r\n",
        "My mod, second try\n\n\t\t\nName\tstrength\tbody\tlevel\nPELLAM INKWELL\t50.0\t$1D\t\n",
        "sep=;\rchampion; strength; body; notes\r1; 50; \"plate-mail\"; a, b",
        ",index,name,strength,body,,\n0,1,PELLAM,50,0x1D,,\n",
        "[[champion]]\nname = 'pellam'\nstrength = 50\nbody = 'plate mail'",
        "# name, strength\nFormat = 1\n\n[Champion]\nIndex = 1\nSTRENGTH = '50'\nbody = 0x1D\n",
    ];
    for text in sheets {
        let utf16 =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        for file in [text.into(), format!("\u{feff}{text}").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(applied(&Game::demo(), &file).map(|bytes| bytes == expected()), Ok(true), "{text}");
        }
    }
}

#[test]
fn a_mistake_has_its_line_and_column() {
    let cases = [
        ("Title\n\nname;strenght\norla;5", (3, 6), "did you mean `strength`?"),
        ("nmae,level\norla,5", (1, 1), "did you mean `name`?"),
        ("level,body\n5,none", (1, 1), "add a column `index` or `name`"),
        ("name,left,body\n\n\"old tom\",\"a,b\",x", (3, 11), "the table `objects` lists"),
        ("name,level\norla,5\npelam,6", (3, 1), "did you mean `PELLAM`?"),
        ("name,level\norla,5\norla,6", (3, 6), "keep one of them"),
        ("name,level,hp\norla,5", (2, 1), "give each column one cell"),
        ("name,level\norla,5,6", (2, 1), "give each column one cell"),
        ("name,,level\norla,4,5", (2, 6), "name its field"),
        ("index,name,level\n0,quill,5", (2, 3), "correct one of them"),
        ("[[champion]]\nname = 'orla'\nhp = 256", (3, 6), "from 0 to 255"),
        ("[[champions]]\nname = 'orla'", (1, 3), "did you mean `champion`?"),
        ("[[weapon]]\nname = 'plate mail'", (2, 8), "the table `weapons` lists"),
        ("format = 3", (1, 10), "a newer one"),
    ];
    for (text, position, help) in cases {
        let mistake = applied(&Game::demo(), text.as_bytes()).map(drop).unwrap_err().diagnostic;
        let place = mistake.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column));
        assert!(
            place == Some(position) && mistake.help.as_ref().unwrap().to_string().contains(help),
            "{text}: {mistake:?}"
        );
    }
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    let mut editing = Editing::new(&Game::demo());
    assert!(editing.set("orla:level=9,strength=x").is_err() && editing.bytes() == DEMO);
}

#[test]
fn deep_nesting_is_refused() {
    assert!(applied(&Game::demo(), format!("champion = {}", "[".repeat(100_000)).as_bytes()).is_err());
}

#[test]
fn no_exported_cell_is_a_formula_a_date_or_a_gap() {
    for name in [b"=1+2;", b"@SUM(", b"MAR 1", b"1E500", b"FALSE", b"\"A,B\"", b"\tA\r\nB"] {
        let mut file = demo_replacing(b"\x05SABRE", &[b"\x05", &name[..]].concat());
        file[demo_offset(Resource::Words) + 1..][..4].copy_from_slice(&name[..4]);
        let game = set(read(file), &["0:cast_power=-5"]);
        let sheet = String::from_utf8(extracted(&game, "champions.csv")).unwrap();
        let row = |index: usize| sheet.lines().nth(index + 1).unwrap().split(',').collect::<Vec<_>>();
        assert!(
            row(14).contains(&"0x34") && row(0).contains(&"0xFB") && !sheet.contains(['=', '@', '"', '\t', ';']),
            "{sheet}"
        );
        assert!(applied(&game, sheet.as_bytes()).unwrap() == game.bytes());
    }
}

fn folder(blocks: &[(Block, Vec<u8>)]) -> Edit {
    Edit::Folder(Folder::new("mod", blocks.iter().map(|(block, bytes)| File::new(&block.name, &bytes[..])).collect()))
}

#[test]
fn blocks_apply_at_their_own_size() {
    let modded = read(expected());
    let mut blocks: Vec<_> =
        modded.layout().blocks().into_iter().map(|block| (block.clone(), block.read(modded.bytes()))).collect();
    let mut editing = Editing::new(&Game::demo());
    editing.apply(folder(&blocks), false).unwrap();
    assert!(editing.bytes() == expected());
    blocks[0].1.pop();
    assert_eq!(
        editing.apply(folder(&blocks), false).unwrap_err().diagnostic.cause.to_string(),
        "data/champions.stats has 511 bytes, but this copy's has 512"
    );
}

#[test]
fn untouched_pockets_do_not_undo_an_edit_inside_long_records() {
    let game = read(save(true));
    let mut blocks: Vec<_> =
        game.layout().blocks().into_iter().map(|block| (block.clone(), block.read(game.bytes()))).collect();
    blocks[0].1[0x32] = 0x1D;
    blocks[1].1[3] = 0x24;
    let mut editing = Editing::new(&game);
    editing.apply(folder(&blocks), false).unwrap();
    assert_eq!(editing.bytes()[0x32..0x34], [0x1D, 0x24]);
}

#[test]
fn a_diff_has_fields_and_ranges_and_its_toml_redoes_both() {
    let stock = Game::demo();
    let mut modded =
        set(stock.clone(), &["pellam:strength=50,body=0x1D", "dirk:range=9", "dirk:icon=7"]).bytes().to_vec();
    modded[demo_offset(Resource::Monsters) + 0x300 + 6 + 3] = 77;
    modded[0x3000 - 0xFE0 + 0x300] = 1;
    modded[0x3000 - 0xFE0 + 0x304] = 1;
    let modded = read(modded);
    let offset = 0x2320;
    let diff = Diff::between(&stock, &modded);
    let changes: Vec<String> =
        diff.changes.iter().map(|change| format!("{} {} {}", change.subject, change.field, change.to)).collect();
    assert_eq!(
        changes,
        [
            "PELLAM strength 50",
            "PELLAM body PLATE MAIL",
            "DIRK (0x30) range 9",
            "DIRK (0x30) icon 7",
            "serp monster 1 level 77"
        ]
    );
    assert_eq!(
        diff.other.iter().map(|other| (other.offset, other.length, other.differing)).collect::<Vec<_>>(),
        [(offset, 5, 2)]
    );
    assert!(applied(&stock, edits_between(&stock, &modded).as_bytes()).unwrap() == modded.bytes());
}

#[test]
fn an_edit_that_travels_says_where_a_code_names_another_object() {
    let modded = set(Game::demo(), &["sefa:left=sabre"]);
    let other_release = read(demo_replacing(b"\x05SABRE", b"\x05SPEAR"));
    let mut editing = Editing::new(&other_release);
    editing.apply_file(edits_between(&Game::demo(), &modded)).unwrap();
    assert_eq!(editing.warnings, ["left of SEFA: in this copy, 0x34 is SPEAR, not `SABRE`; using SPEAR (0x34)"]);
    assert_eq!(
        Diff::between(&Game::demo(), &other_release).notes,
        ["a champion holds object 0x34, which changes from SABRE to SPEAR"]
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Each export is applied to the stock file, so that it must carry every byte itself.
    #[test]
    fn exports_carry_any_record_bytes(bytes in prop::collection::vec(any::<u8>(), 0x400)) {
        for (stock, start, size) in [(DEMO.to_vec(), demo_offset(Resource::Stats), 0x300), (save(false), 0, 0x300), (save(true), 0, 0x400)] {
            let mut modded = stock.clone();
            modded[start..][..size].copy_from_slice(&bytes[..size]);
            for name in ["champions.toml", "champions.csv"] {
                prop_assert!(applied(&read(stock.clone()), &extracted(&read(modded.clone()), name)).unwrap() == modded, "{name}");
            }
        }
    }

    #[test]
    fn the_tables_file_carries_any_table_bytes(bytes in prop::collection::vec(any::<u8>(), 71)) {
        let mut modded = demo_with(demo_offset(Resource::Shields), &bytes[..7]);
        modded[demo_offset(Resource::Weapons)..][..64].copy_from_slice(&bytes[7..]);
        prop_assert!(applied(&Game::demo(), &extracted(&read(modded.clone()), "tables.toml")).unwrap() == modded);
    }
}
