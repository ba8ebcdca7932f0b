//! The rest of combat against results measured on the original code. `fixtures/README.md` explains the columns.
//!
//! The rules are private to the crate, so this is compiled as a module of theirs.

use std::collections::HashMap;

use super::{Call, Creature, Die, HarmRules, NONE, Play, Returned, Scene, Target};
use crate::classic::{ArmourRules, Generator, Rules};
use crate::game::world::Position;
use crate::game::{Champion, Column, Game, HarmTables, Profession, Weapon};
use crate::release::{Edition, Recognition};

const RULES: usize = 16;
const FILES_OF_EDGES: usize = 4;

struct Row(HashMap<String, i64>);

impl Row {
    fn byte(&self, column: &str) -> Option<u8> {
        self.0.get(column).map(|value| *value as u8)
    }

    fn or(&self, column: &str, default: u8) -> u8 {
        self.byte(column).unwrap_or(default)
    }

    fn word(&self, column: &str) -> u16 {
        self.0.get(column).map_or(0, |value| *value as u16)
    }

    fn position(&self, prefix: &str, default: u8) -> Position {
        Position { floor: 0, x: self.or(&format!("{prefix}x"), default), y: self.or(&format!("{prefix}y"), default) }
    }

    /// The champion that a prefix such as `p2` or `c` stands for.
    fn id(&self, prefix: &str) -> Option<u8> {
        match prefix.split_at(1) {
            ("c", "") => self.byte("c_id"),
            (player @ ("p" | "q"), slot) if !slot.is_empty() => {
                self.byte(&format!("{player}_roster{slot}")).filter(|byte| *byte != NONE).map(|byte| byte & 15)
            }
            _ => None,
        }
    }
}

/// The field that a column of a champion stands for.
fn field(column: &str) -> Option<&'static Column> {
    let name = match column {
        "hp_max" => "max_hp",
        "vitality_max" => "max_vitality",
        "sp" => "spell_points",
        "sp_max" => "max_spell_points",
        "spell" => "spell_to_cast",
        "boost" => "cast_power",
        "pose" => "attack_cooldown",
        "owed" => "spells_owed",
        "ancient" => "unknown_0f",
        same => same,
    };
    crate::game::FIELDS.iter().find(|field| field.name == name)
}

fn set(champion: &mut Champion, column: &str, value: i64) {
    match column {
        "id" => {}
        "progress" => champion.set_progress(value as u16),
        "book_hi" => champion.spell_book |= (value as u32) << 16,
        "book_lo" => champion.spell_book |= value as u32,
        _ => field(column).expect(column).set(champion, value),
    }
}

fn scene(row: &Row) -> Scene {
    let mut scene = Scene::empty([Champion { spell_to_cast: NONE, ..Champion::default() }; 16]);
    scene.dice.rng = Generator::new(row.or("rng", 255));
    scene.dice.die = row.0.get("dice").map_or(Die::START, |state| Die(*state as u16));
    scene.has_one_player = row.or("one_player", 1) != 0;
    scene.credit = row.or("credit", NONE);
    scene.rings = [row.or("ring", NONE); 4];
    scene.forbids_magic = row.or("no_magic", 0) != 0;
    scene.team = std::array::from_fn(|place| row.or(&format!("team{place}"), NONE));
    for (player, prefix) in scene.players.iter_mut().zip(["p", "q"]) {
        let byte = |name: &str, default| row.or(&format!("{prefix}_{name}"), default);
        player.mode = byte("mode", 0);
        player.leader = byte("leader", 0);
        player.page = byte("page", 0);
        player.facing = byte("facing", 0);
        player.guards = byte("guards", 0);
        player.position = row.position(&format!("{prefix}_"), NONE);
        player.roster = std::array::from_fn(|slot| byte(&format!("roster{slot}"), NONE));
        player.places = std::array::from_fn(|place| byte(&format!("place{place}"), NONE));
    }
    // A champion who stands alone can be in a roster too, and its own columns then count.
    let mut columns: Vec<_> =
        row.0.iter().filter_map(|(column, value)| Some((column.split_once('_')?, *value))).collect();
    columns.sort_by_key(|((prefix, _), _)| *prefix == "c");
    for ((prefix, column), value) in columns {
        if let Some(id) = row.id(prefix) {
            set(scene.champion_mut(id), column, value);
        }
    }
    if let (Some(id), Some(practice)) = (row.id("p0"), row.byte("practice")) {
        scene.practice[usize::from(id)][usize::from(scene.champion(id).spell_to_cast)] = practice;
    }
    scene.monsters = (0..).map_while(|tag| monster(row, tag)).collect();
    scene
}

fn monster(row: &Row, tag: u8) -> Option<Creature> {
    let byte = |name: &str| row.or(&format!("m{tag}_{name}"), 0);
    Some(Creature {
        form: row.byte(&format!("m{tag}_form"))?,
        position: row.position(&format!("m{tag}_"), 0),
        facing: byte("facing"),
        speed: byte("speed"),
        level: byte("level"),
        spell_level: byte("spell_level"),
        hp: row.word(&format!("m{tag}_hp")),
        owner: byte("owner"),
        team: byte("team"),
        tag,
        ..Creature::BLANK
    })
}

fn call(rule: &str, row: &Row) -> Call {
    let index = row.or("actor", 0).into();
    let cell = row.position("", 0);
    let id = row.id("p0").unwrap_or(0);
    let damage = row.word("damage");
    match rule {
        "dice" => Call::Dice,
        "spawn" => Call::Spawn { position: cell, level: row.or("level", 0), form: row.or("form", 0) },
        "pick" => Call::Pick { facing: row.or("facing", 0), coin: row.or("coin", 0) },
        "monster-blow" => Call::MonsterBlow { index, cell },
        "champion-turn" => Call::MemberTick { slot: row.or("slot", 0).into() },
        "duel" => Call::Ticks { limit: row.word("limit") },
        "wound" | "experience" => match row.or("target", 16) {
            id @ ..16 => Call::Wound { target: Target::Champion(id), damage },
            id => Call::Wound { target: Target::Monster(usize::from(id) - 16), damage },
        },
        "shoot" => Call::Shoot { id },
        "arrow" | "blast" | "disrupt" => Call::Impact { index, cell },
        "quality" => Call::Quality { id },
        "cast" => Call::Cast { id },
        "monster-cast" => Call::MonsterCast { index },
        "level-up" => Call::LevelUp { id: row.or("c_id", 0) },
        _ => panic!("no rule is called {rule}"),
    }
}

/// What stands for one `out_` column after the call. `None` is a blank cell.
fn result(column: &str, row: &Row, before: &Scene, scene: &Scene, returned: Returned) -> Option<i64> {
    let mut launched = scene.monsters.iter().filter(|monster| monster.tag == NONE);
    let byte = |value: u8| Some(i64::from(value));
    match column {
        "byte" | "target" | "cost" | "ticks" => return Some(returned[0].into()),
        "die" | "guard" | "quality" => return Some(returned[1].into()),
        "rng" => return byte(scene.dice.rng.state()),
        "dice" => return Some(scene.dice.die.0.into()),
        "hp" => return Some(scene.monsters[0].hp.into()),
        "speed" => return byte(scene.monsters[0].speed),
        "drops" => return Some(scene.drops.len() as i64).filter(|count| *count > 0),
        "drop_object" => return byte(scene.drops.first()?.object),
        "drop_count" => return byte(scene.drops.first()?.count),
        "launched" => return Some(launched.count() as i64).filter(|count| *count > 0),
        "launched_form" => return byte(launched.next()?.form),
        "launched_level" => return byte(launched.next()?.level),
        "launched_owner" => return byte(launched.next()?.owner),
        "practice" | "ring" => {
            let id = row.id("p0")?;
            let spell = before.champion(id).spell_to_cast;
            let ring = scene.rings[usize::from(super::spell::hue(spell))];
            return byte(if column == "ring" { ring } else { scene.practice[usize::from(id)][usize::from(spell)] });
        }
        _ => {}
    }
    let (prefix, name) = column.split_once('_').expect(column);
    if let Some(tag) = prefix.strip_prefix('m') {
        let tag = before.monsters.get(tag.parse::<usize>().unwrap())?.tag;
        let monster = scene.monsters.iter().find(|monster| monster.tag == tag);
        return match name {
            "alive" => byte(monster.is_some().into()),
            "hp" => Some(monster?.hp.into()),
            "speed" => byte(monster?.speed),
            "team" => byte(monster?.team),
            "x" => byte(monster?.position.x),
            _ => panic!("{column}"),
        };
    }
    if let Some(number) = ["p", "q"].iter().position(|player| *player == prefix) {
        row.byte(&format!("{prefix}_mode"))?;
        let player = &scene.players[number];
        let slot = || usize::from(name.as_bytes()[name.len() - 1] - b'0');
        return byte(match name.trim_end_matches(|mark: char| mark.is_ascii_digit()) {
            "mode" => player.mode,
            "leader" => player.leader,
            "guards" => player.guards,
            "x" => player.position.x,
            "y" => player.position.y,
            "roster" => player.roster[slot()],
            "place" => player.places[slot()],
            _ => panic!("{column}"),
        });
    }
    let champion = scene.champion(row.id(prefix)?);
    Some(if name == "progress" { champion.progress().into() } else { field(name).expect(column).get(champion) })
}

/// The rules of a release, with the tables that the manual prints. Also gives how long two of those are.
fn printed_rules(release: &str) -> (Rules, HarmRules, [usize; 2]) {
    let file: toml::Table = include_str!("../../fixtures/vectors/tables.toml").parse().unwrap();
    let value = |name: &str| file[release].get(name).or(file["both"].get(name)).cloned();
    let list = |name: &str| -> Vec<u8> { value(name).unwrap().try_into().unwrap() };
    fn padded<const N: usize>(list: Vec<u8>) -> [u8; N] {
        std::array::from_fn(|at| list.get(at).copied().unwrap_or(0))
    }
    let edition = if release == "bext43" { Edition::Extended } else { Edition::Retail };
    let form_professions = value("professions")
        .map(|digits| padded::<256>(digits.as_str().unwrap().bytes().collect()).map(Profession::from_code));
    let weapons: [[u8; 4]; 16] = value("weapons").unwrap().try_into().unwrap();
    let tables = HarmTables {
        need: padded(list("need")),
        gain_dice: value("gain_dice").unwrap().try_into().unwrap(),
        hit_points: list("hit_points"),
        loot: padded(list("loot")),
        bow_shifts: padded(list("bow_shifts")),
        bow_bonuses: padded(list("bow_bonuses")),
        affinities: padded(list("affinities")),
        difficulties: padded(list("difficulties")),
        base_costs: padded(list("base_costs")),
        boost_costs: padded(list("boost_costs")),
        monster_spells: padded(list("monster_spells")),
    };
    let blows =
        Rules::new(ArmourRules::new(edition, padded(list("shields"))), weapons.map(Weapon::new), form_professions);
    (blows, HarmRules { edition, tables, form_professions }, [list("need").len(), list("boost_costs").len()])
}

/// Runs a row, and gives the results that differ.
fn differences(rule: &str, row: &Row, outputs: &[String], mut blows: &Rules, rules: &HarmRules) -> Vec<String> {
    let before = scene(row);
    let mut after = before.clone();
    let returned = Play::new(rules, &mut blows, &mut after).call(call(rule, row));
    let difference = |column: &String| {
        let found = result(&column["out_".len()..], row, &before, &after, returned);
        let measured = row.0.get(column).copied();
        // Otherwise a blank only says that the row's case did not record it.
        let is_recorded = measured.is_some() || column.starts_with("out_drop") || column.starts_with("out_launched");
        (is_recorded && found != measured).then(|| format!("{column}: {found:?}, measured {measured:?}"))
    };
    outputs.iter().filter_map(difference).collect()
}

/// Whether the row's results go by what lies past a printed table: its level or its boost is too high.
fn indexes_past_a_table(rule: &str, row: &Row, [levels, boosts]: [usize; 2]) -> bool {
    let learns = |(column, level): (&String, &i64)| {
        let has_progress =
            column.strip_suffix("_level").is_some_and(|who| row.0.contains_key(&format!("{who}_progress")));
        has_progress && *level as usize >= levels
    };
    let boost = row.or("p0_boost", 0);
    row.0.iter().any(learns) && rule != "level-up"
        || rule == "level-up" && usize::from(row.or("c_level", 0).wrapping_add(1)) >= levels
        // A cost below zero lowers the boost, which wraps round to 127.
        || usize::from(boost) >= boosts && (boost < 0x80 || row.or("out_p0_boost", 0) < 0x80)
}

/// Runs the rows of one release that `rules_for` has rules for. Gives how many ran, and how many there are.
fn run(release: &str, rules_for: impl Fn(&str, &Row) -> Option<(Rules, HarmRules)>) -> [usize; 2] {
    let file = std::fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/vectors/harm.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut counts = [0, 0];
    let mut files = 0;
    for number in 0..archive.len() {
        let file = archive.by_index(number).unwrap();
        let name = file.name().unwrap().to_string();
        let Some(rule) = name.strip_prefix(&format!("{release}-")) else { continue };
        let rule = rule.trim_end_matches(".csv").trim_end_matches("-edges");
        files += 1;
        let mut sheet = csv::Reader::from_reader(file);
        let headings = sheet.headers().unwrap().iter().map(str::to_owned);
        let outputs: Vec<String> = headings.filter(|column| column.starts_with("out_")).collect();
        for (cells, line) in sheet.deserialize::<HashMap<String, Option<i64>>>().zip(2..) {
            let row = Row(cells.unwrap().into_iter().filter_map(|(column, value)| Some((column, value?))).collect());
            counts[1] += 1;
            if let Some((blows, rules)) = rules_for(rule, &row) {
                assert_eq!(differences(rule, &row, &outputs, &blows, &rules), [""; 0], "{name}, line {line}");
                counts[0] += 1;
            }
        }
    }
    assert_eq!(files, RULES + FILES_OF_EDGES);
    counts
}

#[test]
fn the_vectors_hold_with_the_printed_tables() {
    for release in ["sps439", "bext43"] {
        let (blows, rules, lengths) = printed_rules(release);
        let [ran, rows] = run(release, |rule, row| {
            (!indexes_past_a_table(rule, row, lengths)).then(|| (blows.clone(), rules.clone()))
        });
        eprintln!("{release}: {ran} of {rows} rows");
        assert!(rows >= 2000 && ran * 10 >= rows * 6, "{release}: {ran} of {rows} rows ran");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn every_vector_holds_with_a_copys_tables() {
    let root = std::env::var("BLOODWYCH_REF").expect("BLOODWYCH_REF must name the folder of real copies");
    for (release, file) in [("sps439", "BLOODWYCH439"), ("bext43", "BEXT43")] {
        let bytes = std::fs::read(format!("{root}/binaries/{file}")).unwrap();
        let game = Game::read(bytes, Recognition::ByContent).unwrap();
        let rules = (Rules::of(&game).unwrap(), HarmRules::of(&game).unwrap());
        let [ran, rows] = run(release, |_, _| Some(rules.clone()));
        eprintln!("{release}: {ran} of {rows} rows");
        assert!(ran == rows && rows >= 2000);
    }
}
