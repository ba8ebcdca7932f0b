//! Every row of a sheet is applied or refused, and every mistake of a file is told.

use proptest::prelude::*;
use wych::api;
use wych::game::Game;
use wych::law::DoorRules;
use wych::skirmish::Scenario;
use wych::text::Mistake;

use crate::support::editing::Editing;
use crate::support::seeded;

fn levels(text: &str) -> api::Result<Vec<u8>> {
    let mut editing = Editing::new(&Game::demo());
    editing.apply_file(text)?;
    Ok(editing.game().champions().iter().map(|champion| champion.level).collect())
}

fn lines_of_edits(text: &str) -> Vec<usize> {
    let error = levels(text).unwrap_err();
    std::iter::once(&*error.diagnostic).chain(&error.others).map(|each| each.excerpt.as_ref().unwrap().line).collect()
}

fn lines(text: &str, first: &Mistake) -> Vec<usize> {
    std::iter::once(first).chain(first.others()).map(|mistake| mistake.position(text).unwrap().0).collect()
}

#[test]
fn a_row_that_would_vanish_is_refused() {
    let cases = [
        ("index,level,notes\n0,7,\"strong\n1,8,x\n2,9,y\n", (2, 5), "never closed"),
        ("index,level,notes\n0,7,x\n1,8,\"\n2,9,\"\n3,9,z\n", (3, 5), "includes what looks like another row"),
        ("index,level\n0,7\n1,\"", (3, 3), "never closed"),
        ("index,level\n0,7\n1,\"\"\"\"", (3, 3), "not a whole number"),
        ("index,level\n# \"a\",\"b\n0,7\n", (2, 7), "never closed"),
        ("index,level\n#N/A,5\n1,7\n", (2, 1), "a formula that failed"),
        ("name,body\n#REF!,#REF!\norla,none\n", (2, 1), "a formula that failed"),
        ("name,level\n#orla,5\nquill,7\n", (2, 1), "starts with `#`"),
        ("3,9\nindex,level\n4,8\n", (1, 1), "above the heading"),
        ("My mod\norla;plate mail\nname;body\nquill;none\n", (2, 1), "above the heading"),
        ("orlla,Terror\nname,spell_book\nquill,none\n", (1, 1), "above the heading"),
        ("index;level\n0;9\nindex,level,strength\n1,5,50\n", (2, 1), "above the heading"),
        ("\"0,9,40\"\nindex,level,strength\n1,5,50\n", (1, 1), "above the heading"),
        ("notes,name,worn_spell\n# try,orlla,armour-12\n,quill,none\n", (2, 7), "unknown"),
        ("name,body,notes\norla,none,\"\nquil,plait,\"\n", (2, 11), "includes what looks like another row"),
        ("?,level,name\n1,5,orla\n", (1, 1), "unknown"),
    ];
    for (text, position, cause) in cases {
        let mistake = levels(text).unwrap_err().diagnostic;
        let place = mistake.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column));
        assert!(place == Some(position) && mistake.cause.to_string().contains(cause), "{text}: {mistake:?}");
    }
}

#[test]
fn notes_titles_and_comments_leave_the_rows_alone() {
    let sheets = [
        "notes,index,level\n#1 pick,0,7\nok,1,8\n",
        "#,level\n0,7\n1,8\n",
        "#\tname\tlevel\n0\torla\t7\n1\tpellam\t8\n",
        "My mod, second try\n2026,\nindex,level\n# the strong, then the weak\n0,7\n# 16 in all\n1,8\n",
        "index,level,notes\n0,7,\"strong,\nand \"\"quick\"\"\"\n1,8,3.5\" disk\n",
        "index,level,notes\n0,7,\"tank.\nPair with Quill, Sefa\"\n1,8,\"Todo\nlevels 3, 4, 5\"\n",
    ];
    for text in sheets {
        assert_eq!(levels(text).map(|levels| levels[..2].to_vec()), Ok(vec![7, 8]), "{text}");
    }
}

#[test]
fn a_dollar_and_a_row_marked_in_its_notes_are_each_remarked_once() {
    let mut editing = Editing::new(&Game::demo());
    editing.apply_file("notes,index,body\n#1,0,$1D\n#2,1,$1C\n").unwrap();
    let notes = editing.warnings;
    assert!(matches!(&notes[..], [dollar, mark] if dollar.contains("write 0x") && mark.contains("`#1`")), "{notes:?}");
}

#[test]
fn a_skipped_row_of_several_cells_is_remarked() {
    let mut editing = Editing::new(&Game::demo());
    editing.apply_file("My mod\norlla,plait mail\nname,body\nquill,none\n").unwrap();
    assert_eq!(editing.warnings, ["the row `orlla,plait mail` is skipped as a title or a comment"]);
}

#[test]
fn every_mistake_of_a_file_is_told_in_its_order() {
    let sheet = "3,9,1\nname,level,hp,colour\npelam,300,1,\norla,x,y,\nquill,1\n";
    assert_eq!(lines_of_edits(sheet), [1, 2, 3, 3, 4, 4, 5]);

    let edits = "[[weapon]]\nname = 'dirk'\nrange = 256\n[[champion]]\nindex = 0\nlevl = 1\nhp = -1\n[[armor]]\n";
    assert_eq!(lines_of_edits(edits), [3, 6, 7, 8]);

    let rules = "[strike]\ndice = 'x'\nluck = 9999\n[armour.0x1D]\nother = 256\n[weapons.0x01]\n";
    assert_eq!(lines(rules, &DoorRules::parse(rules, &Game::demo()).unwrap_err()), [2, 3, 5, 6]);

    let scenario = "width = 99\n[[member]]\nfighter = 'x'\n[[member]]\nfighter = 0\n[[group]]\ncount = 0\n";
    assert_eq!(lines(scenario, &Scenario::parse(scenario, &Game::demo()).unwrap_err()), [1, 3, 4, 7]);
}

#[test]
fn the_list_of_mistakes_says_where_it_stops() {
    let mistake = levels(&format!("index,level\n{}", "0,x\n".repeat(500))).unwrap_err();
    assert_eq!(mistake.others.len(), 100);
    assert_eq!(mistake.others[99].cause.to_string(), "there are more mistakes than these 100");
}

#[test]
fn a_long_key_and_deep_keys_are_refused_in_little_memory() {
    let long_key = format!("{} = [{}]", "a".repeat(500_000), "1,".repeat(50_000));
    assert!(levels(&long_key).unwrap_err().diagnostic.cause.to_string().starts_with("unknown key"));
    let deep_keys: String = (0..2000).map(|key| format!("k{key}{} = 1\n", ".a".repeat(60))).collect();
    assert!(levels(&deep_keys).unwrap_err().diagnostic.cause.to_string().contains("more than 100000"));
}

/// What people type between cells and rows, as they type it.
fn typing() -> impl Strategy<Value = String> {
    let pieces = ["\"", "\"\"", "#", "#N/A", "#1 pick", ",", ";", "\t", "\n", " ", "strong", "'", "=", "[", "notes"];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn whatever_is_inserted_every_row_is_applied_or_the_sheet_is_refused(
        notes in prop::collection::vec(prop::option::weighted(0.4, typing()), 4),
        extra_rows in prop::collection::vec((0..6_usize, typing()), 0..3),
        notes_column in 0..3_usize,
        heading_row in prop_oneof![4 => Just(0_usize), 1 => 0..5_usize],
        separator in prop::sample::select(vec![",", ";", "\t"]),
        key in prop::sample::select(vec!["index", "#", "name"]),
    ) {
        let row = |mut cells: Vec<String>, note: &str| {
            cells.insert(notes_column, note.to_owned());
            cells.join(separator)
        };
        let whose = |index: usize| if key == "name" { Game::demo().names().champion(index) } else { index.to_string() };
        let data = |(index, note): (usize, &Option<String>)| {
            row(vec![whose(index), (50 + index).to_string()], note.as_deref().unwrap_or(""))
        };
        let mut rows: Vec<String> = notes.iter().enumerate().map(data).collect();
        rows.insert(heading_row, row(vec![key.to_owned(), "level".to_owned()], "notes"));
        let is_plain = heading_row == 0 && extra_rows.is_empty() && notes.iter().all(Option::is_none);
        for (place, extra) in extra_rows {
            rows.insert(place, extra);
        }
        let text = rows.join("\n");
        match levels(&text) {
            Ok(levels) => prop_assert_eq!(&levels[..4], [50, 51, 52, 53], "{}", text),
            Err(mistake) => prop_assert!(!is_plain, "{text}: {mistake}"),
        }
    }
}

#[test]
fn a_sheet_in_a_windows_code_page_applies_unless_a_value_cannot_be_read() {
    let apply = |sheet: &[u8]| {
        let mut editing = Editing::new(&Game::demo());
        editing.apply_file(sheet).map(|()| editing.bytes().to_vec())
    };
    // A title and a note with accents, and the curly apostrophe that a spreadsheet puts in.
    let saved = apply(b"Mod de Ren\xe9\r\nname;level;notes\r\nD\x92Arcy;9;tr\xe8s fort\r\n");
    assert!(saved.unwrap() == apply(b"index,level\n14,9").unwrap());
    for sheet in [
        &b"index,rename\n0,Ren\xe9"[..],
        b"name,level\nOrl\xe1,9",
        b"index,body\n0,Plat\xe9 Mail",
        b"index,level\n0,9\xb0",
    ] {
        let refusal = apply(sheet).unwrap_err().to_string();
        assert!(refusal.contains("edits.txt:2:") && refusal.ends_with("save it as UTF-8"), "{refusal}");
    }
}
