//! The game's own code reads what wych has edited, and finds what wych shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use wych::game::Game;
use wych::release::{Edition, Resource, Symbol};

use crate::memory::{Memory, RETURN};
use crate::support::editing::game_json;
use crate::support::world::{Listed, PLAYER, TOWER_BYTES, cells, edits_read_back, steps, word};
use crate::support::{read, seeded};
use crate::{EXTENDED_SAVES, sandbox};

/// The addresses of a release's routines.
struct Code {
    id: &'static str,
    current_tower: u32,
    select_tower: u32,
    /// Marks the piles' cells, and unpacks the monsters.
    unpack: u32,
    /// From the number of an object's word in d0, to its letters at a3 and its length in d5.
    object_word: [u32; 2],
    /// The same for the word list.
    listed_word: u32,
}

const CODE: [Code; 3] = [
    Code {
        id: "sps439",
        current_tower: 0xEE2E,
        select_tower: 0xB68,
        unpack: 0x9F6,
        object_word: [0xD7DC, 0xD7E8],
        listed_word: 0xD7C6,
    },
    Code {
        id: "sps102",
        current_tower: 0xEED4,
        select_tower: 0xB88,
        unpack: 0xA16,
        object_word: [0xD880, 0xD88C],
        listed_word: 0xD86A,
    },
    Code {
        id: "sps43",
        current_tower: 0xF98A,
        select_tower: 0xED4,
        unpack: 0xD42,
        object_word: [0xE294, 0xE2BC],
        listed_word: 0xE27E,
    },
];
/// In 439: packs the live monsters as the party leaves their tower; and Vivify's loop over the party at a5.
const PACK: [u32; 2] = [0x7974, 0x7A10];
const VIVIFY: [u32; 2] = [0x790E, 0x795C];

/// The copy after some sixty seeded edits.
fn edited(game: &Game, runner: &mut TestRunner) -> Game {
    let steps: Vec<_> = (0..9).flat_map(|_| steps().new_tree(runner).unwrap().current()).collect();
    let (edited, accepted) = edits_read_back(game, &steps);
    assert!(accepted * 2 > steps.len());
    edited
}

fn address(game: &Game, resource: Resource) -> u32 {
    game.layout().address(game.layout().table(resource).unwrap().start).unwrap()
}

fn with_save(game: &Game, save: &[u8]) -> Memory {
    let mut memory = Memory::of(game);
    memory.put(address(game, Resource::Stats), save);
    memory
}

/// Enters a tower, and holds the live monsters and the marked cells against `shown`.
fn enter(memory: &mut Memory, game: &Game, code: &Code, number: usize, shown: &Value) {
    memory.put(code.current_tower, &[0, number as u8]);
    memory.run(code.select_tower, RETURN, &[]);
    memory.run(code.unpack, RETURN, &[]);

    let id = &shown["towers"][number]["id"];
    let rows: Vec<&Value> = shown["monsters"].as_array().unwrap().iter().filter(|row| row["tower"] == *id).collect();
    let live = game.layout().symbol(Symbol::LiveMonsters).unwrap();
    let teams = memory.from(live + 0x812);
    assert_eq!((word(memory.from(live - 2), 0) + 1) % 0x1_0000, rows.len(), "{id}");
    for (slot, (row, record)) in rows.iter().zip(memory.from(live).chunks(16)).enumerate() {
        let team = teams[..4 * ((word(memory.from(live + 0x810), 0) + 1) % 0x1_0000)]
            .iter()
            .position(|member| usize::from(*member) == slot);
        let found =
            json!([record[0], record[1], record[4], record[6], record[10] & 7, record[11], team.unwrap_or(0xFF)]);
        assert_eq!(found, json!(["x", "y", "floor", "level", "type", "form", "team"].map(|key| &row[key])), "{row}");
        if record[11] < 0x80 && shown["towers"][number]["state"] != "current" {
            assert_eq!(json!(word(record, 8)), row["hp"], "{row}");
        }
        if game.edition() == Edition::Extended {
            assert_eq!(json!((record[12] != 0xFF).then_some(record[12])), row["carries"], "{row}");
        }
    }
    if shown["party"].is_null() {
        let tower = memory.from(address(game, Resource::Towers) + (number * TOWER_BYTES) as u32);
        let items = Listed::of(shown).items.into_iter().filter(|item| *id == item.tower);
        assert_eq!(
            cells(tower, |flags| flags & 0x40 != 0),
            items.map(|item| item.place).collect::<BTreeSet<_>>(),
            "{id}"
        );
    }
}

fn printed(memory: &mut Memory, [start, end]: [u32; 2], word: usize) -> String {
    let registers = memory.run(start, end, &[(0, word as u32)]);
    String::from_utf8(memory.from(registers[11])[..registers[5] as usize].to_vec()).unwrap()
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_game_unpacks_edited_towers_and_finds_new_names_as_wych_shows_them() {
    let sandbox = sandbox();
    let mut runner = TestRunner::new(seeded(1));
    for code in CODE.iter().flat_map(|code| [code; 4]) {
        let stock = read(sandbox.read(code.id));
        let game = edited(&stock, &mut runner);
        let shown = game_json(&game);
        for tower in 0..shown["towers"].as_array().unwrap().len() {
            enter(&mut Memory::of(&game), &game, code, tower, &shown);
        }

        let [mut memory, mut stock_memory] = [&game, &stock].map(Memory::of);
        let listed = [code.listed_word, RETURN];
        for word in 0..207 {
            match word {
                0..16 => assert_eq!(printed(&mut memory, listed, word), shown["champions"][word]["name"]),
                0x64..0x74 => assert!(game.names().whole(word - 0x64).ends_with(&printed(&mut memory, listed, word))),
                _ => assert_eq!(printed(&mut memory, listed, word), printed(&mut stock_memory, listed, word)),
            }
        }
        // The Extended Levels print the remains by another way.
        let objects = game.objects().unwrap().into_iter().zip(0..);
        for (object, number) in objects.filter(|(_, number)| code.id != "sps43" || !(0x40..0x50).contains(number)) {
            let words = object.words.into_iter().filter(|word| *word != 0xFF);
            let name =
                words.map(|word| printed(&mut memory, code.object_word, word.into())).collect::<Vec<_>>().join(" ");
            assert_eq!(Some(name.as_str()), game.names().object(number));
        }
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_game_packs_and_unpacks_an_edited_save_as_wych_shows_it() {
    let sandbox = sandbox();
    let mut runner = TestRunner::new(seeded(1));
    sandbox.expect(0, "patch bloodsave7 --game sps439 --repair -o repaired");
    let saves = [("bloodsave0", &CODE[0]), ("repaired", &CODE[0])]
        .into_iter()
        .chain(EXTENDED_SAVES.map(|save| (save, &CODE[2])));
    for (name, code) in saves {
        let game = read(sandbox.read(code.id));
        let save = edited(&read(sandbox.read(name)).with_game(Arc::new(game.clone())).unwrap(), &mut runner);
        let shown = game_json(&save);
        for (number, tower) in shown["towers"].as_array().unwrap().iter().enumerate() {
            let mut memory = with_save(&game, save.bytes());
            match (tower["state"] == "current", code.id) {
                (true, "sps439") => _ = memory.run(PACK[0], PACK[1], &[]),
                (true, _) => continue,
                _ => {}
            }
            enter(&mut memory, &game, code, number, &shown);
        }
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_game_enters_the_chaos_tower_of_a_repaired_save_as_that_of_a_new_game() {
    let sandbox = sandbox();
    sandbox.expect(0, "patch bloodsave6 --game sps439 --repair -o repaired");
    let game = read(sandbox.read("sps439"));
    let shown = game_json(&game);
    let chaos = address(&game, Resource::Towers) + 4 * TOWER_BYTES as u32;
    let [repaired, new] = [with_save(&game, &sandbox.read("repaired")), Memory::of(&game)].map(|mut memory| {
        enter(&mut memory, &game, &CODE[0], 4, &shown);
        memory.from(chaos)[..TOWER_BYTES].to_vec()
    });
    assert!(repaired == new);
    let end = |floor: usize| {
        0x38 + word(&repaired, 0x10 + 2 * floor) + 2 * usize::from(repaired[floor]) * usize::from(repaired[8 + floor])
    };
    assert!((0..8).all(|floor| end(floor) <= 0x1000));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn reviving_gives_the_bytes_that_vivify_does() {
    let sandbox = sandbox();
    let game = read(sandbox.read("sps439"));
    let start = address(&game, Resource::Stats);
    for member in 1..4 {
        let mut save = sandbox.read("bloodsave6");
        let champion = save[PLAYER + 0x18 + member];
        save[PLAYER + 0x18 + member] |= 0x40;
        let place = save[PLAYER + 0x26..].iter().position(|other| *other == champion).unwrap();
        save[PLAYER + 0x26 + place] = 0xFF;
        sandbox.write("dead", &save).expect(0, &format!("patch dead --revive {champion} -o alive{member}"));

        let mut memory = with_save(&game, &save);
        memory.run(VIVIFY[0], VIVIFY[1], &[(13, start + PLAYER as u32)]);
        assert!(memory.from(start)[..save.len()] == sandbox.read(&format!("alive{member}")), "{member}");
    }
}
