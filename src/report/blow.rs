//! One blow in words: each step with its source, or each instruction that ran.

use std::cmp::Ordering;

use super::place::{PLACE, place};
use super::{Block, Document, Table, armour};
use crate::classic::{Blow, Combatant, Generator, Hit, Matchup, Rules, stale_byte};
use crate::cpu::{Attack, Fault, Outcome, Step};
use crate::formula::Scale;
use crate::game::numbers::{
    ByLevel, LEAST_DRAW, MISS_MARGIN, MONSTER_AGILITY, MONSTER_STRENGTH, MULTIPLIERS, SCORE_PER_POINT, WORST_QUALITY,
};
use crate::game::rule_mod::InstalledLaw;
use crate::game::{Fighter, Game, Weapon};

/// A step's name, its value, and how the value is derived.
pub(super) type Row = [String; 3];

pub(super) fn row(name: &str, value: impl ToString, source: impl ToString) -> Row {
    [name.to_owned(), value.to_string(), source.to_string()]
}

fn heading(game: &Game, attack: &Attack) -> String {
    let attacker = game.fighter_name(&attack.attacker);
    let defender = game.fighter_name(&attack.defender);
    format!("{attacker} strikes {defender}, with the generator at {}", attack.rng)
}

pub fn native(game: &Game, rules: &Rules, attack: &Attack) -> Document {
    let mut document = Document::from(heading(game, attack) + ".");
    add_steps(&mut document, game, rules, attack);
    document
}

pub(super) fn add_steps(document: &mut Document, game: &Game, rules: &Rules, attack: &Attack) {
    let matchup = rules.matchup(&attack.attacker, &attack.defender, attack.stance);
    let mut generator = Generator::new(attack.rng);
    let blow = rules.strike(&matchup, &mut generator);

    let attacker = values(game, rules, &attack.attacker, &matchup.attacker);
    let defender = values(game, rules, &attack.defender, &matchup.defender);
    let names = ["level", "strength", "agility", "weapon", "vitality after"];
    let fighters = (0..names.len()).map(|line| row(names[line], &attacker[line], &defender[line]));

    let mut steps = scores(&matchup, &blow);
    steps.push(row("armour", matchup.defender.armour, armour::sum(game, rules.armour(), &attack.defender)));
    match blow.hit {
        Some(hit) => steps.extend(damage(&matchup, &blow, &hit, rules.law())),
        None => steps.push(row("damage", 0, format!("a miss: the margin is {MISS_MARGIN} or less"))),
    }
    steps.push(row("generator after", generator.state(), ""));

    document.add(Table::new(&["", "attacker", "defender"], fighters));
    document.add(Table::new(&["step", "value", "from"], steps));
    if attack.stance.backstab && !matchup.backstab_scored {
        document.add("The attacker's weapon is not a dagger, which cancels the backstab.");
    } else if attack.stance.backstab && !matchup.stance.backstab {
        document.add("The defender's weapon cancels the backstab's triple damage, as it does in the game.");
    }
    document.add(Block::Prose(armour::installed(game)));
}

/// A fighter's level, strength, agility, weapon and vitality.
fn values(game: &Game, rules: &Rules, fighter: &Fighter, combatant: &Combatant) -> [String; 5] {
    let Combatant { level, strength, agility, weapon: Weapon { range, fixed, attack, defence }, .. } = *combatant;
    let weapon = |name: &str| format!("{name}\n  range {range}, fixed {fixed}\n  attack {attack}, defence {defence}");
    let by_level = |value: u16, rule: ByLevel| format!("{value} ({} + {} × level)", rule.base, rule.per_level);
    let with_bonus = |value: u16, stored: u8| format!("{value} ({stored} + {})", (value as u8).wrapping_sub(stored));
    match fighter {
        Fighter::Monster { .. } => [
            level.to_string(),
            by_level(strength, MONSTER_STRENGTH),
            by_level(agility, MONSTER_AGILITY),
            weapon("a monster's own"),
            "-".to_owned(),
        ],
        Fighter::Champion { index, champion } => [
            format!("{level} ({} of level {})", rules.profession(*index, champion), champion.level),
            with_bonus(strength, champion.strength),
            with_bonus(agility, champion.agility),
            weapon(&combatant.weapon_code.map_or("bare hands".to_owned(), |code| game.names().object_label(code))),
            format!("{} (from {})", combatant.vitality.unwrap_or(0), champion.vitality),
        ],
    }
}

fn scores(matchup: &Matchup, blow: &Blow) -> Vec<Row> {
    let Matchup { attacker, defender, attack_score, defence_score, .. } = matchup;
    let mut attack = score_sum(attacker.attack_points(), "level, strength and agility", attacker.weapon.attack);
    if matchup.backstab_scored {
        attack += ", doubled by the backstab";
    }
    let mut defence = score_sum(defender.defence_points(), "level and agility", defender.weapon.defence);
    if matchup.stance.guard {
        defence += ", doubled by guarding";
    }
    let [attack_roll, defence_roll] = blow.rolls;
    let margin = format!("(roll {attack_roll} + {attack_score}) - (roll {defence_roll} + {defence_score})");
    vec![
        row("attack score", attack_score, attack),
        row("defence score", defence_score, defence),
        row("margin", blow.margin, margin),
    ]
}

fn score_sum(points: u16, of: &str, weapon: u8) -> String {
    let stale = match stale_byte(points) {
        0 => String::new(),
        stale => format!(" + stale byte {stale}"),
    };
    format!("{SCORE_PER_POINT} × {points} (points from {of}){stale} + weapon {weapon}")
}

fn damage(matchup: &Matchup, blow: &Blow, hit: &Hit, law: Option<&InstalledLaw>) -> Vec<Row> {
    let quality = if blow.margin < 0 {
        "the defender won the roll".to_owned()
    } else if blow.margin <= WORST_QUALITY.into() {
        format!("{WORST_QUALITY} - margin; lower is better")
    } else {
        format!("the margin is over {WORST_QUALITY}")
    };
    let mut rows = vec![row("quality", hit.quality, quality), row("raw damage", hit.raw, raw_sum(matchup, hit))];
    let armour = matchup.defender.armour;
    match law {
        Some(law) => rows.extend(under_law(law, armour, hit)),
        None => rows.push(cut(armour, hit)),
    }
    let step = if law.is_some() { "law" } else { "cut" };
    rows.push(row("multiplier", hit.multiplier, multiplier_bands()));
    rows.push(row("damage", blow.damage, format!("{} left after the {step} × {}", hit.left, hit.multiplier)));
    rows
}

fn cut(armour: u8, hit: &Hit) -> Row {
    let rounding = match (2 * hit.cut).cmp(&armour.into()) {
        Ordering::Less => ", rounded down at this quality",
        Ordering::Equal => "",
        Ordering::Greater => ", rounded up at this quality",
    };
    row("cut", hit.cut, format!("half the armour{rounding}"))
}

fn under_law(law: &InstalledLaw, armour: u8, hit: &Hit) -> Vec<Row> {
    let mut rows = Vec::new();
    if law.scale != Scale::default() {
        rows.push(row("scaled armour", law.scale.apply(armour), format!("{armour} × {}, rounded down", law.scale)));
    }
    let floor = if hit.left == 0 { ", and no less than 0" } else { "" };
    rows.push(row("left", hit.left, format!("the law {}{floor}", law.definition)));
    rows
}

fn raw_sum(matchup: &Matchup, hit: &Hit) -> String {
    let attacker = &matchup.attacker;
    let mut sum =
        format!("draw {} + {LEAST_DRAW} + level {} + fixed {}", hit.draw, attacker.level, attacker.weapon.fixed);
    if attacker.unwrapped_damage(hit.draw) > u8::MAX.into() {
        sum += if matchup.damage_stops_at_255 { ", capped to a byte," } else { ", wrapped to a byte," };
    }
    sum += &format!(" + strength bonus {}", matchup.strength_bonus());
    if matchup.damage_factor() > 1 {
        sum += &format!(", all × {}", matchup.damage_factor());
    }
    sum
}

fn multiplier_bands() -> String {
    let [(best_bound, best), others @ ..] = MULTIPLIERS;
    let others = others.map(|(bound, multiplier)| format!("{multiplier} below {bound}"));
    format!("{best} below quality {best_bound}, {}, else 1", others.join(", "))
}

pub fn on_the_cpu(game: &Game, attack: &Attack, result: &Result<Outcome, Fault>, trace: Option<&[Step]>) -> Document {
    let mut document = Document::from(format!("{}, by the copy's own code.", heading(game, attack)));
    if let Some(steps) = trace {
        document.add(listing(steps));
    }
    match result {
        Ok(outcome) => {
            let readings = outcome.readings().into_iter();
            document.add(Table::facts(readings.map(|(name, value)| (name.replace('_', " "), reading(name, value)))))
        }
        Err(fault) => document.add(format!("The blow has no result: {fault}.")),
    };
    document
}

/// Formats one of [`Outcome::readings`].
pub(super) fn reading(name: &str, value: Option<u16>) -> String {
    match value {
        Some(value) => value.to_string(),
        None if name == "quality" => "miss".to_owned(),
        None => "-".to_owned(),
    }
}

/// The trace as a table. An instruction that loops on itself, as the sound delays do, takes one row.
fn listing(steps: &[Step]) -> Table {
    let row = |repeats: &[Step]| {
        let step = &repeats[repeats.len() - 1];
        let mut changes: Vec<String> = step.changed.iter().map(|(register, value)| change(register, *value)).collect();
        if repeats.len() > 1 {
            changes.push(format!("(after {} times)", repeats.len()));
        }
        let place = match step.offset {
            Some(offset) => place(offset, Some(step.address)),
            None => format!("(${:X})", step.address),
        };
        [place, step.routine.clone(), step.instruction.clone(), changes.join(" ")]
    };
    let rows = steps.chunk_by(|first, second| first.address == second.address).map(row);
    Table::new(&[PLACE, "routine", "instruction", "changed"], rows)
}

fn change(register: &str, value: u32) -> String {
    if register == "ccr" { format!("ccr={value:02X}") } else { format!("{register}={value:08X}") }
}
