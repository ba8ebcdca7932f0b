//! Builds the demo executable and its save from the sources in `fixtures/demo`, with none of wych's own writers.

#[path = "pictures.rs"]
mod pictures;
#[path = "quest.rs"]
mod quest;
#[path = "save.rs"]
mod save;
#[path = "towers.rs"]
mod towers;

pub use save::save;

use std::collections::HashMap;

use serde::Deserialize;
use sha2::{Digest, Sha256};

const CHAMPIONS: &str = include_str!("../../fixtures/demo/champions.csv");
const TABLES: &str = include_str!("../../fixtures/demo/tables.toml");
/// Each source, with its machine code.
const COMBAT: [&str; 2] =
    [include_str!("../../fixtures/demo/combat.s"), include_str!("../../fixtures/demo/combat.hex")];
const HARM: [&str; 2] = [include_str!("../../fixtures/demo/harm.s"), include_str!("../../fixtures/demo/harm.hex")];
const QUEST: [&str; 2] = [include_str!("../../fixtures/demo/quest.s"), include_str!("../../fixtures/demo/quest.hex")];

const ORIGIN: usize = 0x1000;
/// The zeros up to here are the live monsters, from `$3400`, and then the spare range for new rules, from `$3C00`.
const TOWERS: usize = 0x4000;
/// `moveq #0,d0` and `rts`, so that the file does nothing if an Amiga runs it; then its banner.
const START: &[u8] = b"\x70\x00\x4e\x75\
    The wych demo. Its sixteen champions, their objects and its code are invented. It holds nothing of any game.";

#[derive(Deserialize)]
struct Tables {
    shields: Vec<u8>,
    weapons: Vec<[u8; 4]>,
    hit_points: Vec<u8>,
    monsters: Vec<Vec<u8>>,
    objects: Vec<String>,
    harm: HarmTables,
}

#[derive(Deserialize)]
struct HarmTables {
    gain_dice: Vec<[u8; 4]>,
    loot: Vec<u8>,
    bow_shifts: Vec<u8>,
    bow_bonuses: Vec<u8>,
    affinities: Vec<u8>,
    difficulties: Vec<u8>,
    base_costs: Vec<u8>,
    monster_spells: Vec<u8>,
    boost_costs: Vec<u8>,
    need: Vec<u8>,
}

type Row = HashMap<String, String>;

pub fn executable() -> Vec<u8> {
    let tables: Tables = toml::from_str(TABLES).expect("tables.toml is valid");
    let champions: Vec<Row> = csv::Reader::from_reader(CHAMPIONS.as_bytes())
        .deserialize()
        .collect::<Result<_, _>>()
        .expect("champions.csv is valid");
    let (object_text, definitions) = objects(&tables.objects);
    let parts = [
        (ORIGIN, START.to_vec()),
        (0x1090, vec![0xFF, 0, 0xFF, 0xFF]),
        (0x1100, machine_code(COMBAT)),
        (0x1400, champions.iter().zip(0..).flat_map(record).collect()),
        (0x1600, champions.iter().flat_map(pockets).collect()),
        (0x1700, tables.shields),
        (0x1708, tables.weapons.concat()),
        (0x1748, tables.hit_points),
        (0x1758, (1..=9).collect()),
        (0x1764, vec![2, 4, 6, 8]),
        (0x1800, words(&champions)),
        (0x1B00, object_text),
        (0x1E00, definitions),
        (0x2000, tables.monsters.iter().flat_map(|tower| (tower.len() as u16 - 1).to_be_bytes()).collect()),
        (0x200C, tables.monsters.iter().flat_map(|tower| monsters(tower)).collect()),
        (TOWERS, towers::all().iter().flat_map(towers::Tower::bytes).collect()),
        (TOWERS + 6 * towers::TOWER_BYTES, pictures::all()),
        (0x1_6400, machine_code(HARM)),
        (0x1_6800, tables.harm.gain_dice.concat()),
        (0x1_6810, tables.harm.loot),
        (0x1_6820, tables.harm.bow_shifts),
        (0x1_6823, tables.harm.bow_bonuses),
        (0x1_6826, tables.harm.affinities),
        (0x1_682A, tables.harm.difficulties),
        (0x1_684A, tables.harm.base_costs),
        (0x1_686A, tables.harm.monster_spells),
        (0x1_687A, extended(tables.harm.boost_costs, 128)),
        (0x1_68FA, extended(tables.harm.need, 256)),
        // The die's first state, and the rest of a long word.
        (0x1_6A00, [993_u16, 0].map(u16::to_be_bytes).concat()),
    ];
    let mut image = Vec::new();
    for (address, bytes) in
        parts.into_iter().chain(quest::Quest::read().parts()).chain([(0x1_7200, machine_code(QUEST))])
    {
        assert!(image.len() <= address - ORIGIN, "the part before {address:#x} has outgrown its place");
        image.resize(address - ORIGIN, 0);
        image.extend(bytes);
    }
    image.resize(image.len().next_multiple_of(4), 0);
    let longs = (image.len() / 4) as u32;
    let header = [0x3F3, 0, 1, 0, 0, longs, 0x3E9, longs].map(u32::to_be_bytes);
    [header.as_flattened(), &image, &0x3F2_u32.to_be_bytes()].concat()
}

/// A table with its last entry repeated up to this length.
fn extended(mut table: Vec<u8>, length: usize) -> Vec<u8> {
    table.resize(length, table[table.len() - 1]);
    table
}

fn machine_code([assembly, hex]: [&str; 2]) -> Vec<u8> {
    let hash: String = Sha256::digest(assembly).iter().map(|byte| format!("{byte:02x}")).collect();
    assert!(hex.contains(&hash), "a source has changed: run tools/assemble-demo.sh");
    let digits = hex.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    digits.map(|byte| u8::from_str_radix(byte, 16).expect("machine code holds bytes")).collect()
}

fn byte(row: &Row, column: &str) -> u8 {
    row[column].parse().expect("champions.csv holds bytes")
}

fn record((row, index): (&Row, u8)) -> [u8; 32] {
    let columns = ["level", "strength", "agility", "intelligence", "charisma", "hp", "hp", "vitality", "vitality"];
    let mut record = [0; 32];
    record[..9].copy_from_slice(&columns.map(|column| byte(row, column)));
    record[0x0B] = byte(row, "stored_armour");
    record[0x0C] = 0x80 >> (index % 8);
    record[0x10..0x14].copy_from_slice(&[180, byte(row, "worn_spell"), byte(row, "gloves"), 0xFF]);
    record[0x16..0x18].copy_from_slice(&[2 + index % 4, 3 + index / 4]);
    record
}

fn pockets(row: &Row) -> [u8; 16] {
    let [left, right, body, shield] = ["left", "right", "body", "shield"].map(|column| byte(row, column));
    [left, right, body, shield, 1, 8, 0, 0, 0, 0, 0, 0, 12, 0, 0, 0]
}

fn counted<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
    words.into_iter().flat_map(|word| [&[word.len() as u8], word.as_bytes()].concat()).collect()
}

fn words(champions: &[Row]) -> Vec<u8> {
    let column = |name| champions.iter().map(move |row| row[name].as_str());
    counted(column("first_name").chain(["-"; 0x64 - 16]).chain(column("last_name")))
}

fn objects(names: &[String]) -> (Vec<u8>, Vec<u8>) {
    let mut words = Vec::new();
    let mut definitions = Vec::new();
    for code in 0..0x6E {
        let mut definition = [code as u8, code as u8 % 16, 0xFF, 0xFF];
        for (slot, word) in definition[2..].iter_mut().zip(names[code.min(names.len() - 1)].split(' ')) {
            if !words.contains(&word) {
                words.push(word);
            }
            *slot = words.iter().take_while(|known| **known != word).count() as u8;
        }
        definitions.extend(definition);
    }
    words.resize(90, "-");
    (counted(words), definitions)
}

fn monsters(levels: &[u8]) -> Vec<u8> {
    let monster = |(level, n): (&u8, u8)| [((n % 3) << 4 | n) + 1, 4 + n, 9 - n, *level, 20 + n, 0xFF];
    let mut block: Vec<u8> = levels.iter().zip(0..).flat_map(monster).collect();
    block.resize(0x300, 0);
    block
}
