//! The rules file, which overrides the mapping of the law `door`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::diagnostic::Code;
use crate::game::{Fighter, Game, objects};
use crate::modern::{DamageType, Dice, Profile};
use crate::text::{Mistake, Mistakes, Node, Placed, TomlTable, number_in, parse_toml, quote};

/// The limit on a dice total, since an exact weight is kept for every possible total.
const MAX_DICE_TOTAL: u32 = 4096;

/// Overrides for the law `door`; none by default. `docs/reference/laws.md` gives the file's format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DoorRules {
    everyone: StrikeChanges,
    monsters: StrikeChanges,
    unarmed: StrikeChanges,
    weapons: BTreeMap<u8, StrikeChanges>,
    pieces: BTreeMap<u8, Profile>,
    /// The file's CRC-32, which a saved fight uses to recognise it.
    pub(crate) checksum: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct StrikeChanges {
    pub dice: Option<Dice>,
    pub fixed: Option<i32>,
    pub percent: Option<i32>,
    pub backstab_percent: Option<i32>,
    pub luck: Option<i32>,
    pub damage_type: Option<DamageType>,
}

impl DoorRules {
    pub(crate) const SECTIONS: [&str; 5] = ["strike", "monsters", "unarmed", "weapons", "armour"];

    /// Reads a rules file. Objects are given by their names in `game`, or by code.
    pub fn parse(text: &str, game: &Game) -> Result<Self, Mistake> {
        Self::read(&parse_toml(text)?, &[], text, game)
    }

    /// Reads the file `text`, already parsed into `root`. The file may also have `other_sections`, which the caller
    /// reads.
    pub(crate) fn read(root: &TomlTable, other_sections: &[&str], text: &str, game: &Game) -> Result<Self, Mistake> {
        let changes = |key| root.get(key).map(strike_changes).transpose().map(Option::unwrap_or_default);
        let weapons = (objects::WEAPONS, "a weapon");
        let wearable = (*objects::BODY_ARMOUR.start()..=*objects::GLOVES.end(), "body armour, a shield or gloves");
        let mut mistakes = Mistakes::default();
        mistakes.keep(root.only(&[&Self::SECTIONS[..], other_sections].concat()));
        let rules = Self {
            checksum: Some(crc32fast::hash(text.as_bytes())),
            everyone: mistakes.keep(changes("strike")).unwrap_or_default(),
            monsters: mistakes.keep(changes("monsters")).unwrap_or_default(),
            unarmed: mistakes.keep(changes("unarmed")).unwrap_or_default(),
            weapons: mistakes.keep(by_object(root, "weapons", game, weapons, strike_changes)).unwrap_or_default(),
            pieces: mistakes.keep(by_object(root, "armour", game, wearable, columns)).unwrap_or_default(),
        };
        mistakes.finish().map(|()| rules)
    }

    /// Whether these rules override nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self { checksum: self.checksum, ..Self::default() }
    }

    pub(super) fn for_attacker(&self, attacker: &Fighter, weapon: Option<u8>) -> StrikeChanges {
        let own = match (attacker, weapon) {
            (Fighter::Monster { .. }, _) => self.monsters,
            (_, None) => self.unarmed,
            (_, Some(code)) => self.weapons.get(&code).copied().unwrap_or_default(),
        };
        StrikeChanges {
            dice: own.dice.or(self.everyone.dice),
            fixed: own.fixed.or(self.everyone.fixed),
            percent: own.percent.or(self.everyone.percent),
            backstab_percent: own.backstab_percent.or(self.everyone.backstab_percent),
            luck: own.luck.or(self.everyone.luck),
            damage_type: own.damage_type.or(self.everyone.damage_type),
        }
    }

    pub(super) fn piece(&self, code: u8) -> Option<&Profile> {
        self.pieces.get(&code)
    }
}

fn by_object<T>(
    root: &TomlTable,
    section: &str,
    game: &Game,
    (codes, what): (RangeInclusive<u8>, &str),
    read: impl Fn(&Node) -> Result<T, Mistake>,
) -> Result<BTreeMap<u8, T>, Mistake> {
    let mut entries = BTreeMap::new();
    let enter = |node: &Node| {
        let code = game.names().find_object(&node.key).at(&node.key_span)?;
        let name = game.names().object_label(code);
        if !codes.contains(&code) {
            let help = format!("name {}", game.names().choice_of(codes.clone()));
            return Err(Mistake::of(Code::OutOfRange, format!("{name} is not {what}"), help).at(&node.key_span));
        }
        if entries.insert(code, read(node)?).is_some() {
            return Err(Mistake::given_twice(&name).at(&node.key_span));
        }
        Ok(())
    };
    Mistakes::all(root.entries(section)?.iter().map(enter))?;
    Ok(entries)
}

fn strike_changes(node: &Node) -> Result<StrikeChanges, Mistake> {
    let table = node.table()?;
    let types = DamageType::ALL.map(|damage_type| (damage_type.name(), damage_type));
    let mut mistakes = Mistakes::default();
    mistakes.keep(table.only(&["dice", "fixed", "percent", "backstab_percent", "luck", "type"]));
    let changes = StrikeChanges {
        dice: table.get("dice").and_then(|node| mistakes.keep(node.parse(parse_dice))),
        fixed: mistakes.keep(table.number("fixed", -1000..=1000)).flatten(),
        percent: mistakes.keep(table.number("percent", 0..=1000)).flatten(),
        backstab_percent: mistakes.keep(table.number("backstab_percent", 0..=3000)).flatten(),
        luck: mistakes.keep(table.number("luck", -1000..=1000)).flatten(),
        damage_type: mistakes.keep(table.choice("type", types)).flatten(),
    };
    mistakes.finish().map(|()| changes)
}

/// Reads `2d6`, or `d6` for one die.
pub(crate) fn parse_dice(text: &str) -> Result<Dice, Mistake> {
    let not_dice =
        || Mistake::of(Code::Syntax, format!("{} is not a dice expression", quote(text)), "write them as \"2d6\"");
    let (count, sides) = text.split_once(['d', 'D']).ok_or_else(not_dice)?;
    if sides.contains(['+', '-']) {
        let help = "write only the dice, such as \"2d6\"; to add a constant, set `fixed` in a rules file";
        return Err(Mistake::of(
            Code::Syntax,
            format!("{} has a modifier, which is not allowed here", quote(text)),
            help,
        ));
    }
    let count = if count.trim().is_empty() { 1 } else { number_in(count, 0..=255, "the number of dice")? };
    let dice = Dice { count: count as u8, sides: number_in(sides, 0..=255, "the number of sides")? as u8 };
    if u32::from(dice.count) * u32::from(dice.sides) > MAX_DICE_TOTAL {
        return Err(Mistake::of(
            Code::PastLimit,
            format!("{dice} can total more than the limit of {MAX_DICE_TOTAL}"),
            "use fewer dice",
        ));
    }
    Ok(dice)
}

fn columns(node: &Node) -> Result<Profile, Mistake> {
    let table = node.table()?;
    let names = DamageType::ALL.map(DamageType::name);
    let mut mistakes = Mistakes::default();
    mistakes.keep(table.only(&[&names[..], &["other"]].concat()));
    let mut number = |key| mistakes.keep(table.number(key, 0..=255)).flatten();
    let other = number("other").unwrap_or(0);
    let profile = Profile(names.map(|name| number(name).unwrap_or(other)));
    mistakes.finish().map(|()| profile)
}
