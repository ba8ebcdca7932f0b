//! A native blow in words: each term with its source.

use wych::classic::{Blow, Combatant, Generator, Matchup, Rules};
use wych::cpu::Attack;
use wych::game::{Fighter, Game, Weapon};
use wych::report::Table;

use crate::cli::terminal::table;

pub fn heading(game: &Game, attack: &Attack) -> String {
    let [attacker, defender] = [&attack.attacker, &attack.defender].map(|fighter| game.fighter_name(fighter));
    format!("{attacker} strikes {defender}, with the generator at {}", attack.rng)
}

pub fn paragraphs(game: &Game, rules: &Rules, attack: &Attack) -> Vec<String> {
    let matchup = rules.matchup(&attack.attacker, &attack.defender, attack.stance);
    let mut generator = Generator::new(attack.rng);
    let blow = matchup.strike(&mut generator);
    let sides = [(&attack.attacker, &matchup.attacker), (&attack.defender, &matchup.defender)];
    let [attacker, defender] = sides.map(|(fighter, combatant)| values(game, rules, fighter, combatant));
    let names = ["level", "strength", "agility", "weapon", "vitality after"];
    let fighters =
        names.into_iter().zip(attacker).zip(defender).map(|((name, ours), theirs)| [name.to_owned(), ours, theirs]);

    let mut steps = scores(&matchup, &blow);
    steps.push(("armour", matchup.defender.armour.to_string(), armour(game, rules, &attack.defender)));
    steps.extend(damage(&matchup, &blow));
    steps.push(("generator after", generator.state().to_string(), String::new()));
    let steps = steps.into_iter().map(|(name, value, source)| [name.to_owned(), value, source]);
    let backstab = match (attack.stance.backstab, matchup.backstab_scored, matchup.stance.backstab) {
        (true, false, _) => "The attacker's weapon is no dagger, which cancels the backstab.",
        (true, true, false) => "The defender's weapon cancels the backstab's triple damage, as it does in the game.",
        _ => "",
    };
    vec![
        heading(game, attack) + ".",
        table(&Table::new(&["", "attacker", "defender"], fighters)),
        table(&Table::new(&["step", "value", "from"], steps)),
        backstab.to_owned(),
    ]
}

fn values(game: &Game, rules: &Rules, fighter: &Fighter, combatant: &Combatant) -> [String; 5] {
    let Combatant { level, strength, agility, weapon: Weapon { range, fixed, attack, defence }, .. } = *combatant;
    let weapon = |name: &str| format!("{name}\n  range {range}, fixed {fixed}\n  attack {attack}, defence {defence}");
    match fighter {
        Fighter::Monster { .. } => [
            level.to_string(),
            format!("{strength} (30 + 4 × level)"),
            format!("{agility} (20 + 2 × level)"),
            weapon("a monster's own"),
            "-".to_owned(),
        ],
        Fighter::Champion { index, champion } => [
            format!("{level} ({} of level {})", rules.profession(*index, champion), champion.level),
            format!("{strength} ({} + {})", champion.strength, (strength as u8).wrapping_sub(champion.strength)),
            format!("{agility} ({} + {})", champion.agility, (agility as u8).wrapping_sub(champion.agility)),
            weapon(&combatant.weapon_code.map_or("bare hands".to_owned(), |code| game.names().object_label(code))),
            format!("{} (from {})", combatant.vitality.unwrap_or(0), champion.vitality),
        ],
    }
}

type Row = (&'static str, String, String);

fn scores(matchup: &Matchup, blow: &Blow) -> Vec<Row> {
    let Matchup { attacker, defender, attack_score, defence_score, .. } = matchup;
    let source = |points: u16, of: &str, weapon: u8, doubled_by: Option<&str>| {
        let stale = if points > 255 { format!(" + stale byte {}", points & 0xFF00) } else { String::new() };
        let doubled = doubled_by.map(|cause| format!(", doubled by {cause}")).unwrap_or_default();
        format!("5 × {points} points of {of}{stale} + weapon {weapon}{doubled}")
    };
    let (backstab, guard) =
        (matchup.backstab_scored.then_some("the backstab"), matchup.stance.guard.then_some("guarding"));
    let [ours, theirs] = blow.rolls;
    vec![
        (
            "attack score",
            attack_score.to_string(),
            source(attacker.attack_points(), "level, strength and agility", attacker.weapon.attack, backstab),
        ),
        (
            "defence score",
            defence_score.to_string(),
            source(defender.defence_points(), "level and agility", defender.weapon.defence, guard),
        ),
        (
            "margin",
            blow.margin.to_string(),
            format!("(roll {ours} + {attack_score}) - (roll {theirs} + {defence_score})"),
        ),
    ]
}

fn armour(game: &Game, rules: &Rules, defender: &Fighter) -> String {
    let Fighter::Champion { champion, .. } = defender else { return "3/2 of the monster's level".to_owned() };
    let terms = rules.armour().terms(champion);
    let piece = |value: Option<u8>, code| value.map(|value| format!("{} {value}", game.names().object_label(code)));
    let bases = [
        Some(format!("stored {}", terms.stored)),
        terms.spell.map(|power| format!("spell {power}")),
        piece(terms.body, champion.pockets.body),
    ];
    let base = match bases.into_iter().flatten().collect::<Vec<_>>() {
        only if only.len() == 1 => only.concat(),
        several => format!("best of ({})", several.join(", ")),
    };
    let added = [Some(base), piece(terms.gloves, champion.gloves), piece(terms.shield, champion.pockets.shield)];
    added.into_iter().flatten().collect::<Vec<_>>().join(" + ") + if terms.wraps() { ", wrapped to a byte" } else { "" }
}

fn damage(matchup: &Matchup, blow: &Blow) -> Vec<Row> {
    let Some(hit) = blow.hit else {
        return vec![("damage", "0".to_owned(), "a miss: the margin is -64 or less".to_owned())];
    };
    let (level, fixed) = (matchup.attacker.level, matchup.attacker.weapon.fixed);
    let wrapped = if u16::from(hit.draw) + 1 + level + u16::from(fixed) > 255 { ", wrapped to a byte," } else { "" };
    let factor =
        if matchup.damage_factor() > 1 { format!(", all × {}", matchup.damage_factor()) } else { String::new() };
    let raw = format!(
        "draw {} + 1 + level {level} + fixed {fixed}{wrapped} + strength bonus {}{factor}",
        hit.draw,
        matchup.strength_bonus()
    );
    let quality = match blow.margin {
        ..0 => "the defender won the roll",
        0..=64 => "64 - margin; lower is better",
        _ => "the margin is over 64",
    };
    let rounding = match (2 * hit.cut).cmp(&matchup.defender.armour.into()) {
        std::cmp::Ordering::Less => ", rounded down at this quality",
        std::cmp::Ordering::Equal => "",
        std::cmp::Ordering::Greater => ", rounded up at this quality",
    };
    vec![
        ("quality", hit.quality.to_string(), quality.to_owned()),
        ("raw damage", hit.raw.to_string(), raw),
        ("cut", hit.cut.to_string(), format!("half the armour{rounding}")),
        ("multiplier", hit.multiplier.to_string(), "4 below quality 10, 3 below 25, 2 below 40, else 1".to_owned()),
        (
            "damage",
            blow.damage.to_string(),
            format!("{} left after the cut × {}", hit.raw.saturating_sub(hit.cut), hit.multiplier),
        ),
    ]
}
