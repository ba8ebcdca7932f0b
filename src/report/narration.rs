//! Formats skirmish events, refusals and the track as text.

use std::collections::BTreeMap;

use crate::skirmish::{Action, Event, Move, REACH, Refusal, Scenario, Side, Stroke, Track, Who};

/// The most dots drawn for a stretch of empty track. A longer stretch is abbreviated.
const MOST_DOTS: i32 = 12;

pub fn member_name(scenario: &Scenario, member: usize) -> String {
    format!("{} {}", Scenario::letter(member), scenario.member_name(member))
}

pub fn refusals(scenario: &Scenario, refusals: &[Refusal]) -> String {
    let line = |Refusal { member, reason, .. }: &Refusal| {
        format!("  {}: {}: {reason}", member_name(scenario, *member), reason.code())
    };
    refusals.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn sentence(scenario: &Scenario, event: &Event) -> String {
    let member_name = |member| member_name(scenario, member);
    let group_name = |group| scenario.group_name(group);
    let name = |who| match who {
        Who::Member { member } => member_name(member),
        Who::Monster { group, monster } => format!("{} #{}", group_name(group), monster + 1),
    };
    let verb = |movement| match movement {
        Move::Close => "closes",
        Move::Withdraw => "withdraws",
        Move::Retreat => "retreats",
    };
    match *event {
        Event::Initiative { rolls: [party, monsters], first } => {
            format!(
                "initiative {party} to {monsters}: the {} first",
                if first == Side::Party { "party acts" } else { "monsters act" }
            )
        }
        Event::Surprised { side } => {
            format!("the {} surprised", if side == Side::Party { "party is" } else { "monsters are" })
        }
        Event::Moved { member, movement, advance, group, distance } => {
            let from = group
                .zip(distance)
                .map(|(group, distance)| format!(", {} ft from {}", distance.abs(), group_name(group)));
            format!("{} {} to {advance}{}", member_name(member), verb(movement), from.unwrap_or_default())
        }
        Event::FormationMoved { movement, feet } => format!("the party {} {feet} ft in formation", verb(movement)),
        Event::Traded { member, partner } => {
            format!("{} trades places with {}", member_name(member), member_name(partner))
        }
        Event::NoEffect { member, action } => {
            let deed = match action {
                Action::Cast => "casts a spell",
                Action::UseItem => "uses an item",
                _ => "turns the undead",
            };
            format!("{} {deed}, which has no effect in this model", member_name(member))
        }
        Event::Fizzled { member, group, reason } => {
            format!("{}'s attack on {} fizzles: {reason}", member_name(member), group_name(group))
        }
        Event::ShotLost { member, group } => {
            format!("{} cannot shoot: no target is left in {}", member_name(member), group_name(group))
        }
        Event::Blow { attacker, target, stroke, damage, hp, lethal, .. } => {
            let deed = match stroke {
                Stroke::BackStab => "back-stabs",
                Stroke::Missile => "shoots",
                Stroke::Melee => "strikes",
            };
            let result = match damage {
                None => "a miss".to_owned(),
                Some(damage) if lethal => format!("{damage} damage, and death"),
                Some(damage) => format!("{damage} damage, {hp} hp left"),
            };
            format!("{} {deed} {}: {result}", name(attacker), name(target))
        }
        Event::GroupClosed { group, distance } => format!("{}: closing to {distance}", group_name(group)),
        Event::GroupRan { group, distance, gone } => {
            format!("{}: fleeing to {distance}{}", group_name(group), if gone { ", and gone" } else { "" })
        }
    }
}

/// Draws the track in two lines: who stands where, with a dot per five feet between them, and each distance from the
/// party's line.
pub fn picture(track: &Track) -> String {
    let mut places = BTreeMap::<i32, String>::new();
    for member in track.order().iter().filter(|member| track.members()[**member].is_alive) {
        places.entry(track.members()[*member].advance).or_default().push(Scenario::letter(*member));
    }
    for (group, number) in track.groups().iter().zip(1..).filter(|(group, _)| group.is_present()) {
        *places.entry(group.distance).or_default() += &format!("[{number}]");
    }
    let mut marks = String::new();
    let mut scale = String::new();
    let mut previous = None;
    for (feet, occupants) in places {
        let dots = previous.map_or(0, |before| (feet - before - 1) / REACH);
        previous = Some(feet);
        let gap = if dots > MOST_DOTS { "· · … · · ".to_owned() } else { "· ".repeat(dots as usize) };
        let width = occupants.len().max(feet.to_string().len()) + 1;
        marks += &format!("{gap}{occupants:width$}");
        scale += &format!("{}{feet:<width$}", " ".repeat(gap.chars().count()));
    }
    format!("    {}\n    {} ft", marks.trim_end(), scale.trim_end())
}
