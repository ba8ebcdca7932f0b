//! Teams: two to four monsters in one cell, of which only the leader has a position. They are numbered without gaps.

use super::TowerMonster;
use super::monsters::NONE;
use crate::diagnostic::Code;
use crate::release::{TEAM_PLACES, TEAMS};
use crate::text::Mistake;

/// A tower's monsters during editing. A removed monster leaves a gap, so that the others keep their slots.
pub type Slots = [Option<TowerMonster>];

/// The slots of a team's members, in team order.
pub fn members<'a>(monsters: impl Iterator<Item = (usize, &'a TowerMonster)>, team: usize) -> Vec<usize> {
    let mut members: Vec<_> = monsters.filter(|(_, monster)| monster.team_number() == Some(team)).collect();
    members.sort_by_key(|(_, monster)| monster.team);
    members.into_iter().map(|(slot, _)| slot).collect()
}

/// The slots of the team that the monster in `slot` is in, or that slot alone.
pub fn group(slots: &Slots, slot: usize) -> Vec<usize> {
    let filled = slots.iter().enumerate().filter_map(|(slot, monster)| Some((slot, monster.as_ref()?)));
    slots[slot].and_then(|monster| monster.team_number()).map_or(vec![slot], |team| members(filled, team))
}

/// Takes a monster out of its team. The monster and the remaining members all stay in the team's cell.
pub fn leave(slots: &mut Slots, slot: usize) {
    let Some(team) = slots[slot].and_then(|monster| monster.team_number()) else { return };
    let mut members = group(slots, slot);
    let Some(leader) = slots[members[0]] else { return };
    members.retain(|member| *member != slot);
    form(slots, &[slot], team, leader);
    form(slots, &members, team, leader);
    if members.len() < 2 {
        for monster in slots.iter_mut().flatten().filter(|monster| monster.team_number() > Some(team)) {
            monster.team -= TEAM_PLACES as u8;
        }
    }
}

/// Takes a monster out of its team, and out of its slot.
pub fn remove(slots: &mut Slots, slot: usize) {
    leave(slots, slot);
    slots[slot] = None;
}

/// Adds a monster to the end of the team of `other`, creating that team if needed.
pub fn join(slots: &mut Slots, slot: usize, other: usize) -> Result<(), Mistake> {
    let refusal = |cause: String, help: &str| Err(Mistake::of(Code::Conflict, cause, help));
    if slot == other {
        return refusal("a monster cannot join itself".to_owned(), "choose another monster");
    }
    if slots.get(other).copied().flatten().is_none_or(|other| !other.is_creature()) {
        return refusal(format!("slot {other} holds no creature"), "give the slot of a monster whose team to join");
    }
    if [slot, other].into_iter().filter_map(|slot| slots[slot]).any(|monster| monster.is_hidden()) {
        let cause = "a hidden monster cannot be in a team, since its trigger wakes only one monster";
        return refusal(cause.to_owned(), "choose another monster");
    }
    if group(slots, other).contains(&slot) {
        return Ok(());
    }
    leave(slots, slot);
    let mut members = group(slots, other);
    let Some(leader) = slots[members[0]] else { return Ok(()) };
    let teams = slots.iter().flatten().filter_map(TowerMonster::team_number).max().map_or(0, |last| last + 1);
    let team = leader.team_number().unwrap_or(teams);
    if members.len() >= TEAM_PLACES {
        return refusal(format!("the team of slot {other} has {TEAM_PLACES} members already"), "choose another");
    }
    if team >= TEAMS {
        return refusal(format!("the tower already has its limit of {TEAMS} teams"), "join an existing team");
    }
    members.push(slot);
    form(slots, &members, team, leader);
    Ok(())
}

/// Makes these monsters a team at the position of `leader`. A single monster gets no team.
fn form(slots: &mut Slots, members: &[usize], team: usize, leader: TowerMonster) {
    for (place, slot) in members.iter().enumerate() {
        let Some(member) = &mut slots[*slot] else { continue };
        member.team = if members.len() < 2 { NONE } else { (team * TEAM_PLACES + place) as u8 };
        member.floor = leader.floor;
        if place > 0 {
            member.x = NONE;
        } else {
            member.x = leader.x;
            member.y = leader.y;
        }
    }
}
