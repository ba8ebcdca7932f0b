//! Reads a scenario from TOML.

use super::scenario::{Entrant, MAX_GROUPS, MAX_MEMBERS, MAX_MONSTERS, MAX_ROUNDS, Scenario};
use super::{Conditions, Group, Member, Side, Track, script};
use crate::classic::{Rules, starting_hit_points};
use crate::diagnostic::{Code, Diagnose};
use crate::game::{Fighter, Game, Profession};
use crate::law::parse_dice;
use crate::text::{
    Mistake, Mistakes, Node, Placed, TomlTable, choose, fold, parse_toml, printable, quote, require_decoded,
};

const DEFAULT_ROUNDS: u16 = 100;

/// Names are limited because they are repeated in every line of a log.
const MAX_NAME_CHARACTERS: usize = 100;

const MAX_RATE: i64 = 1000;

const MAX_DISTANCE: i64 = 10_000;

impl Scenario {
    /// Reads a scenario, with `game`'s champions and monsters.
    pub fn parse(text: &str, game: &Game) -> Result<Self, Mistake> {
        let root = parse_toml(text)?;
        let rules = Rules::of(game).map_err(|why| {
            Mistake::of(why.diagnostic().code, "cannot run a fight with this copy", why.diagnostic().sentence())
        })?;
        let sides =
            [("nobody", None), ("none", None), ("party", Some(Side::Party)), ("monsters", Some(Side::Monsters))];

        // A misspelt heading would also be reported as a missing one.
        root.only(&["title", "width", "surprised", "max_rounds", "member", "group", "round"])?;
        let mut mistakes = Mistakes::default();
        let (places, members) = mistakes.keep(party(&root, game, &rules)).unwrap_or_default();
        let (group_places, groups, breaking_points) = mistakes.keep(groups(&root, game)).unwrap_or_default();
        let width = mistakes.keep(width(&root)).flatten();
        let surprised = mistakes.keep(root.choice("surprised", sides)).flatten().flatten();
        let title = mistakes.keep(short_text(&root, "title")).flatten().filter(|title| !title.is_empty());
        let max_rounds = mistakes.keep(root.number("max_rounds", 1..=MAX_ROUNDS.into())).flatten();
        // The rounds refer to members and groups, so read the rounds only if the members and groups are valid.
        mistakes.finish()?;

        let mut track = Track::new(places, group_places, width);
        track.surprised = surprised;
        let max_rounds = max_rounds.unwrap_or(DEFAULT_ROUNDS);
        let mut scenario = Self { title, track, members, groups, breaking_points, max_rounds, script: Vec::new() };
        let rounds = tables(&root, "round", 0, max_rounds.into())?;
        scenario.script = Mistakes::all(rounds.iter().map(|round| script::round(round, &scenario, game)))?;
        Ok(scenario)
    }
}

fn tables<'a>(root: &'a TomlTable, key: &str, least: usize, most: usize) -> Result<Vec<&'a TomlTable>, Mistake> {
    let tables = root.tables(key)?;
    if let Some(extra) = tables.get(most) {
        return Err(Mistake::of(
            Code::PastLimit,
            format!("a scenario can have at most {most} `[[{key}]]` tables"),
            "list fewer",
        )
        .at(&extra.span));
    }
    if tables.len() < least {
        return Err(Mistake::of(Code::Missing, format!("the scenario has no `[[{key}]]`"), "add at least one"));
    }
    Ok(tables)
}

fn width(root: &TomlTable) -> Result<Option<usize>, Mistake> {
    match root.get("width") {
        Some(node) if fold(node.text()?) == "unlimited" => Ok(None),
        _ => Ok(Some(root.number("width", 1..=MAX_MEMBERS as i64)?.unwrap_or(2))),
    }
}

fn short_text(table: &TomlTable, key: &str) -> Result<Option<String>, Mistake> {
    let Some(node) = table.get(key) else { return Ok(None) };
    let text = node.text()?;
    if text.chars().count() > MAX_NAME_CHARACTERS {
        let cause = format!("the {key} is over the limit of {MAX_NAME_CHARACTERS} characters");
        return Err(node.mistake(Code::PastLimit, cause, "shorten it, and put the rest in a `#` comment"));
    }
    require_decoded(text).at(&node.span)?;
    Ok(Some(printable(text)))
}

fn party(root: &TomlTable, game: &Game, rules: &Rules) -> Result<(Vec<Member>, Vec<Entrant>), Mistake> {
    let members = tables(root, "member", 1, MAX_MEMBERS)?.into_iter().map(|table| member(table, game, rules));
    Ok(Mistakes::all(members)?.into_iter().unzip())
}

/// Each group's place, its monsters, and the losses at which it flees.
type Groups = (Vec<Group>, Vec<Vec<Entrant>>, Vec<Option<usize>>);

fn groups(root: &TomlTable, game: &Game) -> Result<Groups, Mistake> {
    let mut names = Vec::new();
    let read = |(table, number)| {
        let name = group_name(table, number, &names)?;
        names.push(fold(&name));
        let (place, monsters) = group(table, game, &name)?;
        let breaking_point = table.get("flees_at").map(|node| losses(node, place.living)).transpose()?;
        Ok((place, monsters, breaking_point))
    };
    let groups = tables(root, "group", 1, MAX_GROUPS)?.into_iter().zip(1..).map(read);
    Ok(Mistakes::all(groups)?.into_iter().collect())
}

fn group_name(table: &TomlTable, number: usize, taken: &[String]) -> Result<String, Mistake> {
    let name = short_text(table, "name")?.filter(|name| !fold(name).is_empty());
    let name = name.unwrap_or_else(|| format!("group {number}"));
    if taken.contains(&fold(&name)) {
        let cause = format!("two groups are called {}", quote(&name));
        return Err(Mistake::of(Code::Duplicate, cause, "rename one").at(&table.span));
    }
    Ok(name)
}

fn member(table: &TomlTable, game: &Game, rules: &Rules) -> Result<(Member, Entrant), Mistake> {
    table.only(&["fighter", "rate", "hp", "advance", "missile", "conditions"])?;
    let fighter = table.require("fighter")?.parse(|text| game.fighter(text))?;
    let entrant = entrant(table, game, game.fighter_name(&fighter), fighter)?;
    let member = Member {
        advance: table.number("advance", -MAX_DISTANCE..=MAX_DISTANCE)?.unwrap_or(0),
        conditions: conditions(table)?,
        can_back_stab: matches!(&fighter, Fighter::Champion { index, champion }
            if rules.profession(*index, champion) == Profession::Cutpurse),
        weapon: if let Fighter::Champion { champion, .. } = fighter { champion.weapon_code() } else { None },
        has_missile: entrant.missile.is_some(),
        ..Member::new(table.require("rate")?.number(0..=MAX_RATE)?)
    };
    Ok((member, entrant))
}

fn group(table: &TomlTable, game: &Game, name: &str) -> Result<(Group, Vec<Entrant>), Mistake> {
    table.only(&[
        "name",
        "level",
        "count",
        "tower",
        "floor",
        "slot",
        "distance",
        "rate",
        "running",
        "hp",
        "flees_at",
        "missile",
        "conditions",
    ])?;
    let fighters = group_fighters(table, game)?;
    let mut group = Group::new(
        fighters.len(),
        table.require("distance")?.number(0..=MAX_DISTANCE)?,
        table.require("rate")?.number(0..=MAX_RATE)?,
    );
    group.running = table.number("running", 0..=3 * MAX_RATE)?.unwrap_or(group.running);
    group.conditions = conditions(table)?;
    let monsters = fighters.into_iter().map(|fighter| entrant(table, game, name.to_owned(), fighter));
    Ok((group, monsters.collect::<Result<_, _>>()?))
}

/// A group's monsters: `count` of one `level`, or monsters of a `tower` (all of them, those on a `floor`, or the team
/// of the one in a `slot`).
fn group_fighters(table: &TomlTable, game: &Game) -> Result<Vec<Fighter>, Mistake> {
    let refuse = |keys: &[&str], cause: &str| match keys.iter().find_map(|key| table.get(key)) {
        Some(node) => {
            Err(node.mistake(Code::Conflict, format!("{} {cause}", quote(&node.key)), "leave one of them out"))
        }
        None => Ok(()),
    };
    let Some(tower_node) = table.get("tower") else {
        if table.get("floor").or(table.get("slot")).is_some() {
            table.require("tower")?;
        }
        let count = table.number("count", 1..=MAX_MONSTERS as i64)?.unwrap_or(1);
        return Ok(vec![Fighter::monster(table.require("level")?.number(0..=255)?); count]);
    };
    refuse(&["level", "count"], "cannot be used with `tower`, which supplies its own monsters")?;
    let tower = &game.world().towers[tower_node.parse(|name| game.edition().find_tower(name))?];
    let slots: Vec<usize> = if let Some(node) = table.get("slot") {
        refuse(&["floor"], "cannot be used with `slot`")?;
        let slot = node.number(0..=u8::MAX.into())?;
        Fighter::in_slot(&tower.monsters, slot).at(&node.span)?;
        Some(tower.team_of(&tower.monsters[slot])).filter(|team| !team.is_empty()).unwrap_or(vec![slot])
    } else {
        let floor: Option<u8> = table.number("floor", 0..=u8::MAX.into())?;
        let there = tower.creatures().filter(|(_, monster)| floor.is_none_or(|floor| floor == monster.floor));
        there.map(|(slot, _)| slot).collect()
    };
    if slots.is_empty() {
        return Err(tower_node.mistake(
            Code::Missing,
            "that tower or floor has no monster",
            "choose another tower or floor",
        ));
    }
    slots.into_iter().map(|slot| Fighter::in_slot(&tower.monsters, slot).at(&tower_node.span)).collect()
}

fn entrant(table: &TomlTable, game: &Game, name: String, fighter: Fighter) -> Result<Entrant, Mistake> {
    let unknown =
        |_| Mistake::of(Code::NotInCopy, format!("this copy does not give the hit points of {name}"), "add `hp = …`");
    let hp = match table.number("hp", 1..=u16::MAX.into())? {
        Some(hp) => hp,
        None => starting_hit_points(game, &fighter).map_err(unknown).at(&table.span)?,
    };
    Ok(Entrant { missile: table.get("missile").map(|node| node.parse(parse_dice)).transpose()?, name, fighter, hp })
}

fn conditions(table: &TomlTable) -> Result<Conditions, Mistake> {
    let mut all = Conditions::default();
    for node in table.get("conditions").map_or(&[][..], Node::items) {
        let Conditions { hasted, invisible, immobile, helpless, petrified } = &mut all;
        let names = ["hasted", "invisible", "immobile", "helpless", "petrified"];
        let flags = names.into_iter().zip([hasted, invisible, immobile, helpless, petrified]);
        *node.parse(|text| choose("condition", text, flags))? = true;
    }
    Ok(all)
}

/// How many of `count` monsters make up a share such as `0.5` or `"50%"`.
fn losses(node: &Node, count: usize) -> Result<usize, Mistake> {
    let text = node.text()?.trim();
    let (digits, whole) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits.trim(), 100.0));
    let share = digits.parse::<f64>().ok().map(|number| number / whole).filter(|share| (0.0..=1.0).contains(share));
    let not_a_share = || {
        node.mistake(
            Code::OutOfRange,
            format!("{} is not a fraction or a percentage", quote(text)),
            "give a number from 0 to 1, or \"50%\"",
        )
    };
    // The tolerance keeps 0.3 of 10 at 3, even if the floating-point product is slightly above it.
    Ok((share.ok_or_else(not_a_share)? * count as f64 - 1e-9).ceil() as usize)
}
