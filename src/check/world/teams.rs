//! Checks that a tower's monster teams are valid.

use std::collections::BTreeMap;

use super::Fault;
use crate::check::Problem;
use crate::diagnostic::{Message, Term, message};
use crate::game::world::Tower;
use crate::release::TEAMS;

fn fix() -> Message {
    let keys = Term::WhatToType(", with `joins = SLOT` or `joins = \"none\"`".to_owned());
    message!["move a team by its leader, and let a monster join or leave it", keys]
}

pub fn find(tower: &Tower) -> Vec<Problem> {
    let mut faults = Vec::new();
    let mut teams: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (slot, monster) in tower.monsters.iter().enumerate() {
        if let Some(team) = monster.team_number() {
            teams.entry(team).or_insert_with(|| tower.team_of(monster));
        } else if monster.is_follower() {
            faults.push((slot, "this monster has neither a position nor a team"));
        }
    }
    for (team, members) in &teams {
        let of_whole = || Some((members[0], team_fault(tower, *team, members, teams.len())?));
        faults.extend(member_fault(tower, members).or_else(of_whole));
    }
    let problem = |(slot, reason)| {
        Fault::of_monster(tower, slot, "team", tower.monsters[slot].team).error("broken_team", reason, fix())
    };
    faults.into_iter().map(problem).collect()
}

/// The slot of the first invalid team member, and the reason.
fn member_fault(tower: &Tower, members: &[usize]) -> Option<(usize, &'static str)> {
    members.iter().enumerate().find_map(|(place, slot)| {
        let member = &tower.monsters[*slot];
        let reason = match (place, member.is_follower()) {
            _ if member.place_in_team() != place => "this team's member numbers have a gap or repeat, or start above 0",
            (0, true) => "this monster leads a team, but has no position",
            (1.., false) => "this monster follows a team leader, but has a position of its own",
            _ => return None,
        };
        Some((*slot, reason))
    })
}

fn team_fault(tower: &Tower, team: usize, members: &[usize], teams: usize) -> Option<&'static str> {
    if team >= TEAMS {
        Some("the team number is too high for the game's team table")
    } else if team >= teams {
        Some("the team numbers have a gap, so the game ignores this team")
    } else {
        // A save may be made just after a death has left a team with one member.
        (members.len() == 1 && !tower.is_current).then_some("this monster is the only member of its team")
    }
}
