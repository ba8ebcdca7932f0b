//! Checks where each champion stands, and whether the champion may be on the map at all.

use super::Fault;
use crate::check::Problem;
use crate::game::world::{Member, Position, Tower};
use crate::game::{Champion, Game};
use crate::release::Edition;

/// The x of a champion who is not on the map.
const NOWHERE: u8 = 0xFF;
/// The Extended Levels keep a record off the map by negating its x, which is below 32.
const FIRST_NEGATED_X: u8 = 0xE0;

/// Checks each champion's position. `before` is the unedited copy.
pub fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let inspection = |(index, champion)| Inspection { game, before, index, champion }.problem();
    game.champions().iter().enumerate().filter_map(inspection).collect()
}

fn has_place(game: &Game, champion: &Champion) -> bool {
    champion.x != NOWHERE && !(game.edition() == Edition::Extended && champion.x >= FIRST_NEGATED_X)
}

struct Inspection<'a> {
    game: &'a Game,
    before: Option<&'a Game>,
    index: usize,
    champion: &'a Champion,
}

impl Inspection<'_> {
    fn fault(&self, field: &'static str, value: u8) -> Fault {
        let name = self.game.names().champion(self.index);
        Fault { table: Problem::OF_CHAMPIONS, tower: None, index: self.index, name, field, value: value.into() }
    }

    fn problem(&self) -> Option<Problem> {
        let Champion { floor, x, y, tower, .. } = *self.champion;
        let world = self.game.world();
        let member = world.party.as_ref().and_then(|party| party.member(self.index)).map(|(.., member)| member);
        if !has_place(self.game, self.champion) {
            return self.lost(member);
        }
        if let Some(problem) = self.cannot_stand(member) {
            return Some(problem);
        }
        let count = world.towers.len();
        let Some(tower) = world.towers.get(usize::from(tower)) else {
            let reason = format!("there is no tower {tower}");
            return (count > 0).then(|| {
                self.fault("tower", tower).error("unknown_tower", reason, format!("give 0 to {}", count - 1))
            });
        };
        if tower.has_own_map() { self.misplaced(tower, Position { floor, x, y }) } else { None }
    }

    fn lost(&self, member: Option<Member>) -> Option<Problem> {
        let had_a_place = self.before.is_some_and(|before| has_place(before, &before.champions()[self.index]));
        let reason = if member.is_some_and(|member| member.is_apart && !member.is_dead) {
            "this member is waiting apart from the party, but has no position on the map"
        } else if had_a_place && !self.game.is_save() {
            "this champion would be off the map in a new game, as if copied from a party in a save"
        } else {
            return None;
        };
        Some(self.fault("x", self.champion.x).error("off_floor", reason, "give the x of a cell"))
    }

    /// Reports a party member or a dead champion who is on the map: members move with the party, the dead are remains.
    fn cannot_stand(&self, member: Option<Member>) -> Option<Problem> {
        // Outside a party, the only sign of death is having no position. Reviving removes the remains.
        let is_still_fallen = || {
            let has_remains =
                self.game.world().remains_of(self.index).is_some() || self.game.bearer_of_remains(self.index).is_some();
            has_remains && self.before.is_some_and(|before| before.world().has_fallen(before, self.index))
        };
        let fault = self.fault("x", self.champion.x);
        if member.is_some_and(|member| !member.is_apart) {
            let reason = "this champion is in a party, and so cannot also stand on the map";
            Some(fault.error("in_party", reason, format!("leave x at {NOWHERE}")))
        } else if member.map_or_else(is_still_fallen, |member| member.is_dead) {
            let reason = "this champion is dead, and so cannot stand on the map";
            Some(fault.error("dead_on_map", reason, format!("revive the champion first, or leave x at {NOWHERE}")))
        } else {
            None
        }
    }

    fn misplaced(&self, tower: &Tower, position: Position) -> Option<Problem> {
        let Some(cell) = tower.map.cell(position) else {
            let (field, value) = tower.map.coordinate_outside(position);
            let (reason, fix) = tower.map.why_outside(position);
            return Some(self.fault(field, value).error("off_floor", reason, fix));
        };
        let fault = self.fault("x", position.x);
        if let Some(obstacle) = cell.obstacle() {
            return Some(fault.error("inside_wall", format!("{position} is inside {obstacle}"), "choose an open cell"));
        }
        let people = self.game.world().people(tower.number).into_iter().filter(|other| *other == position).count();
        let reason = format!("another champion or the party stands at {position}");
        (people > 1).then(|| fault.warning("shared_cell", reason, "choose a free cell"))
    }
}
