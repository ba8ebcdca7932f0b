//! Everything that a party can do from one cell, given the states that the cells may be in.

use super::change::{Change, has_wooden_door};
use super::dungeon::{Contents, Dungeon, Find};
use super::possible::Possible;
use super::rules::{Effect, Rules, TESTED_CELLS, can_enter};
use crate::game::objects::COMMON_KEYS;
use crate::game::world::{CELL_BYTES, Cell, CellKind, Direction, ENTROPY, Position};

/// What has been reached in one tower.
pub(super) struct Reached {
    pub possible: Possible,
    /// For each cell, by half its map index, the stage at which a party first stands on it.
    pub stages: Vec<Option<usize>>,
    /// The cells on which a party can stand with Levitate although spells fizzle there, having arrived without a step.
    pub keeps_spells: Vec<bool>,
    pub is_entropy_released: bool,
}

/// Something that a party can do. A number is a map index.
#[derive(Clone, Copy, Debug)]
pub(super) enum Deed {
    Arrive {
        tower: usize,
        position: Position,
        keeps_spells: bool,
    },
    Change(usize, Change),
    Find(Find),
    /// Faces a shut door that needs this key.
    Door(Position, u8),
    /// Faces a socket for this object.
    Socket(Position, u8),
    ReleaseEntropy,
    End,
    /// The party may be able to do more here after it has found something, or changed a distant cell.
    Wait,
    /// The cell does something that wych does not model, so the route keeps off it.
    Unknown(Position),
}

struct Options<'a> {
    rules: Rules<'a>,
    contents: &'a Contents<'a>,
    reached: &'a Reached,
    held: &'a [u32; 256],
    has_two_players: bool,
    here: Position,
    can_cast: bool,
    can_levitate: bool,
    deeds: &'a mut Vec<Deed>,
}

impl Reached {
    pub fn stage(&self, index: usize) -> Option<usize> {
        *self.stages.get(index / CELL_BYTES)?
    }

    /// Appends what a party that has the objects `held` can do at `here`.
    pub fn options(
        &self,
        dungeon: &Dungeon<'_>,
        tower: usize,
        here: Position,
        held: &[u32; 256],
        deeds: &mut Vec<Deed>,
    ) {
        let rules = dungeon.rules(tower);
        let index = rules.index(here);
        let can_cast = self.possible.states(index).iter().any(|cell| cell.kind() != CellKind::Fizzle);
        let mut options = Options {
            rules,
            contents: &dungeon.towers[tower],
            reached: self,
            held,
            has_two_players: dungeon.start.has_two_players,
            here,
            can_cast,
            can_levitate: can_cast || self.keeps_spells[index / CELL_BYTES],
            deeds,
        };
        options.in_own_cell(index);
        Direction::ALL.into_iter().for_each(|way| options.toward(index, way));
    }
}

impl<'a> Options<'a> {
    fn states(&self, index: usize) -> &'a [Cell] {
        self.reached.possible.states(index)
    }

    fn in_own_cell(&mut self, index: usize) {
        self.find(index, &[0, 1, 2, 3]);
        self.meet(index);
        for cell in self.states(index) {
            match cell.kind() {
                CellKind::Stairs => self.take_stairs(self.here, *cell),
                CellKind::Pit => self.fall(self.here),
                _ => {}
            }
        }
    }

    fn toward(&mut self, own: usize, way: Direction) {
        let (ahead, side) = (self.here.wrapping_step(way), way.opposite());
        self.work_wooden_door(own, way);
        let Some(index) = self.rules.map.index(ahead) else { return };
        if self.states(own).iter().all(|cell| cell.is_shut_at(way)) {
            return;
        }
        match self.states(index) {
            // Most cells are bare and never change.
            [only] if only.kind() == CellKind::Wall => return,
            [only] if only.kind() == CellKind::Floor && self.contents.finds_at(index).is_empty() => {
                return self.step_onto(ahead, *only, way);
            }
            _ => self.work_wooden_door(index, side),
        }
        for &cell in self.states(index) {
            if cell.is_stone() {
                if cell.feature_side() == Some(side) {
                    self.use_feature(ahead, cell, way);
                }
            } else if !cell.is_shut_at(side) {
                self.find(index, &side.corners());
                self.meet(index);
                self.clear_the_way(ahead, cell);
                if can_enter(cell, side) {
                    self.step_onto(ahead, cell, way);
                }
            }
        }
    }

    /// Takes the items in these corners of a cell.
    fn find(&mut self, index: usize, corners: &[u8]) {
        let listed = &self.contents.tower.items;
        let is_there = |find: &&Find| matches!(find, Find::Item(slot) if listed.get(*slot).is_some_and(|item| corners.contains(&item.corner)));
        self.deeds.extend(self.contents.finds_at(index).iter().filter(is_there).map(|find| Deed::Find(*find)));
    }

    fn meet(&mut self, index: usize) {
        for &find in self.contents.finds_at(index) {
            let is_hidden = |slot: usize| {
                let monster = self.contents.tower.monsters[slot];
                monster.is_hidden() && !(self.reached.is_entropy_released && slot == 0 && monster.form == ENTROPY)
            };
            match find {
                Find::Monster(slot) if is_hidden(slot) => self.deeds.push(Deed::Wait),
                Find::Monster(_) | Find::Champion(_) => self.deeds.push(Deed::Find(find)),
                Find::Item(_) | Find::Conjured(_) => {}
            }
        }
    }

    #[inline]
    fn work_wooden_door(&mut self, index: usize, side: Direction) {
        let mut doors = self.states(index).iter().filter(|cell| has_wooden_door(**cell, side));
        let Some(first) = doors.next() else { return };
        self.deeds.push(Deed::Change(index, Change::WorkWoodenDoor(side)));
        if first.is_locked() || doors.any(|cell| cell.is_locked()) {
            let can_unlock = self.can_cast || self.held[usize::from(COMMON_KEYS)] > 0;
            self.deeds.push(if can_unlock { Deed::Change(index, Change::UnlockWood) } else { Deed::Wait });
        }
    }

    /// Works a large door, or dispels magic.
    fn clear_the_way(&mut self, position: Position, cell: Cell) {
        let change = |change| Deed::Change(self.rules.index(position), change);
        let deed = match (cell.kind(), cell.key()) {
            (CellKind::Door, _) if cell.detail & Cell::OBEYS_ONLY_SWITCHES != 0 => return,
            (_, Some(key)) => Deed::Door(position, key),
            (CellKind::Door, None) if cell.is_locked() && self.can_cast => change(Change::Unlock),
            (CellKind::Door, None) => change(Change::WorkDoor),
            _ if self.can_cast && Change::Dispel.apply(cell) != cell => change(Change::Dispel),
            _ => return,
        };
        self.deeds.push(deed);
    }

    fn step_onto(&mut self, position: Position, cell: Cell, way: Direction) {
        let stays = match (cell.kind(), self.rules.quest.mechanism_of(self.rules.tower, cell)) {
            (CellKind::Stairs, _) => return self.take_stairs(position, cell),
            (CellKind::Pit, _) if !self.can_levitate => return self.fall(position),
            (_, Some(trigger)) => self.set_off(position, self.rules.effects(&trigger, position, way as u8), way),
            _ => true,
        };
        if stays {
            self.deeds.push(Deed::Arrive { tower: self.rules.tower, position, keeps_spells: false });
        }
    }

    fn take_stairs(&mut self, position: Position, stairs: Cell) {
        match self.rules.far_end(position, stairs) {
            Some(far_end) => _ = self.jump_unless_occupied(position, far_end),
            None => self.deeds.push(Deed::Unknown(position)),
        }
    }

    fn fall(&mut self, pit: Position) {
        let arrival = |position| Deed::Arrive { tower: self.rules.tower, position, keeps_spells: false };
        self.deeds.push(self.rules.landing(pit).map_or(Deed::Unknown(pit), arrival));
    }

    /// Moves the party from the stairs, pad or socket at `from`, without a step.
    fn jump(&mut self, from: Position, tower: usize, position: Position) {
        let is_on_the_map = tower != self.rules.tower || self.rules.map.index(position).is_some();
        let arrival = Deed::Arrive { tower, position, keeps_spells: self.can_levitate };
        self.deeds.push(if is_on_the_map { arrival } else { Deed::Unknown(from) });
    }

    /// Jumps to a cell if it can be free. Returns whether it can be occupied, as a wall with a feature always is.
    fn jump_unless_occupied(&mut self, from: Position, to: Position) -> bool {
        let states = self.rules.map.index(to).map_or(&[][..], |index| self.states(index));
        let occupied = states.iter().filter(|cell| cell.flags & Cell::IS_OCCUPIED != 0).count();
        if occupied < states.len() || states.is_empty() {
            self.jump(from, self.rules.tower, to);
        }
        self.deeds.push(Deed::Wait);
        occupied > 0
    }

    fn use_feature(&mut self, position: Position, cell: Cell, way: Direction) {
        let index = self.rules.index(position);
        if cell.kind() == CellKind::Shelf {
            self.find(index, &way.opposite().corners());
        } else if let Some(switch) = self.rules.quest.mechanism_of(self.rules.tower, cell) {
            self.deeds.push(Deed::Change(index, Change::TOGGLE_FEATURE));
            self.set_off(position, self.rules.effects(&switch, position, way as u8), way);
        } else if let Some(object) = cell.socket_object() {
            self.deeds.extend([Deed::Socket(position, object), Deed::Wait]);
            if cell.socketed().is_some() {
                let is_own = |find: &&Find| {
                    matches!(find, Find::Item(slot) if *slot >= self.contents.tower.items.len()
                        && self.contents.items[*slot].code == object)
                };
                let own = self.contents.finds_at(index).iter().find(is_own).copied();
                let is_new = self.held[usize::from(object)] == 0;
                self.deeds.extend(own.or(is_new.then_some(Find::Conjured(object))).map(Deed::Find));
            }
            if self.held[usize::from(object)] > 0 {
                self.deeds.push(Deed::Change(index, Change::TOGGLE_FEATURE));
                self.set_off(position, self.rules.socket_effects(position, object, self.here), way);
            }
        }
    }

    /// Follows the effects of the cell at `source`, and returns whether they can leave the party where it is.
    fn set_off(&mut self, source: Position, effects: Vec<Effect>, way: Direction) -> bool {
        let mut stays = true;
        for effect in effects {
            stays &= self.follow(source, effect, way);
        }
        stays
    }

    fn follow(&mut self, source: Position, effect: Effect, way: Direction) -> bool {
        match effect {
            Effect::Change(index, change) => self.deeds.push(Deed::Change(index, change)),
            Effect::Spin(_) | Effect::Summon => {}
            Effect::Teleport([first, spare]) => {
                // The party itself occupies the pad, and the other player may occupy the first cell.
                let is_taken = first == source || self.jump_unless_occupied(source, first) || self.has_two_players;
                return is_taken && (spare == source || self.jump_unless_occupied(source, spare));
            }
            Effect::GemJump(to) => {
                self.jump(source, self.rules.tower, to);
                self.deeds.push(Deed::Change(self.rules.index(to.wrapping_step(way)), Change::TOGGLE_FEATURE));
            }
            Effect::Travel(arrival, None) if !self.has_two_players => {
                self.jump(source, arrival.tower, arrival.midway());
                return false;
            }
            Effect::Travel(arrival, Some(others_cell)) if self.has_two_players => {
                self.deeds.push(Deed::Wait);
                if self.reached.stage(others_cell).is_some() {
                    arrival.cells.into_iter().for_each(|cell| self.jump(source, arrival.tower, cell));
                }
            }
            Effect::Travel(..) => {}
            Effect::RemoveIfShut(index) => {
                let can_be_shut = |index| self.states(index).iter().any(|cell| cell.detail & Cell::IS_SHUT != 0);
                let is_met = TESTED_CELLS.into_iter().all(can_be_shut);
                self.deeds.push(if is_met { Deed::Change(index, Change::Remove) } else { Deed::Wait });
            }
            Effect::ReleaseEntropy(_) => self.deeds.push(Deed::ReleaseEntropy),
            Effect::End => self.deeds.push(Deed::End),
            Effect::Unknown => {
                self.deeds.push(Deed::Unknown(source));
                return false;
            }
        }
        true
    }
}
