//! One party in one exact state of the towers, moved as the game moves it.

use super::change::{Change, has_wooden_door};
use super::rules::{Effect, Rules, TESTED_CELLS, can_enter, way_of_stairs};
use crate::game::objects::COMMON_KEYS;
use crate::game::quest::{Arrival, Quest};
use crate::game::world::{Cell, CellKind, Direction, Map, Position};

/// Everything that a step or a click reads or writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Play {
    pub maps: Vec<Map>,
    pub tower: usize,
    pub party: Position,
    /// `None` after a spinner has turned the party at random.
    pub facing: Option<Direction>,
    /// The other player's party, in a game for two.
    pub other: Option<Position>,
    /// The object in the player's hand, and how many there are.
    pub held: (u8, u8),
    /// Whether the tower's first monster is an Entropy that is not yet on the map.
    pub is_entropy_hidden: bool,
    pub has_ended: bool,
}

/// The game would leave the map, or run code that wych does not model.
#[derive(Debug)]
pub(crate) struct OutsideTheRules;

type Played = Result<(), OutsideTheRules>;

impl Play {
    /// Tries a step. `turns` is its direction in right turns from the party's facing.
    pub fn step(&mut self, quest: Quest<'_>, turns: u8) -> Played {
        let heading = self.facing.ok_or(OutsideTheRules)? as u8 + turns;
        let way = Direction::from_code(heading);
        let (own, next) = (self.cell(self.party)?, self.party.wrapping_step(way));
        let ahead = self.map().cell(next).filter(|_| !own.is_shut_at(way));
        let Some(cell) = ahead.filter(|cell| can_enter(*cell, way.opposite()) && !is_occupied(*cell)) else {
            let is_own_cell_judged = ahead.is_none_or(|cell| match cell.kind() {
                CellKind::Bed | CellKind::Pillar => false,
                CellKind::Wooden => cell.is_shut_at(way.opposite()),
                _ => cell.is_stone() || !is_occupied(cell),
            });
            let takes_stairs = is_own_cell_judged && way_of_stairs(own) == Some(way);
            return if takes_stairs { self.take_any_stairs(quest, self.party) } else { Ok(()) };
        };
        let came_from = self.party;
        self.move_to(next)?;
        let mut fallback = came_from;
        if let Some(mechanism) = quest.mechanism_of(self.tower, cell) {
            for effect in self.rules(quest).effects(&mechanism, next, heading) {
                if self.apply(effect, came_from)? {
                    fallback = self.party;
                }
            }
        }
        self.take_any_stairs(quest, fallback)
    }

    /// Clicks on the middle of the view: on a switch or a socket if a wall is ahead, and otherwise on a door.
    pub fn click(&mut self, quest: Quest<'_>) -> Played {
        let way = self.facing.ok_or(OutsideTheRules)?;
        let ahead = self.party.wrapping_step(way);
        let Some(cell) = self.map().cell(ahead) else { return Ok(()) };
        if !cell.is_stone() {
            return self.click_door();
        }
        let rules = self.rules(quest);
        let toggled = Effect::Change(rules.index(ahead), Change::TOGGLE_FEATURE);
        let effects = match (quest.mechanism_of(self.tower, cell), cell.socket_object()) {
            _ if cell.feature_side() != Some(way.opposite()) => Vec::new(),
            (Some(switch), _) => [vec![toggled], rules.effects(&switch, ahead, way as u8)].concat(),
            (_, Some(object)) if cell.socketed().is_some() && self.held.0 == 0 => {
                self.held = (object, 1);
                vec![toggled]
            }
            (_, Some(object)) if cell.socketed().is_none() && self.held.0 == object => {
                let effects = rules.socket_effects(ahead, object, self.party);
                self.held = (0, 0);
                effects
            }
            _ => Vec::new(),
        };
        effects.into_iter().try_for_each(|effect| self.apply(effect, self.party).map(drop))
    }

    /// Clicks on a door. The rest of the view does that, even where a wall stands right behind a wooden door.
    pub(super) fn click_door(&mut self) -> Played {
        let way = self.facing.ok_or(OutsideTheRules)?;
        let ahead = self.party.wrapping_step(way);
        let sides = [(self.party, way), (ahead, way.opposite())];
        let has_a_door = |(position, side): &(Position, Direction)| {
            self.map().cell(*position).is_some_and(|cell| has_wooden_door(cell, *side))
        };
        if let Some((position, side)) = sides.into_iter().find(has_a_door) {
            if self.held.0 == COMMON_KEYS {
                self.use_held(position, Change::TOGGLE_LOCK)?;
            }
            return self.change(position, Change::WorkWoodenDoor(side));
        }
        let Some(cell) = self.map().cell(ahead).filter(|cell| !is_occupied(*cell)) else { return Ok(()) };
        if Change::UseKey(self.held.0).apply(cell) != cell {
            self.use_held(ahead, Change::UseKey(self.held.0))?;
        }
        self.change(ahead, Change::WorkDoor)
    }

    fn use_held(&mut self, position: Position, change: Change) -> Played {
        let (object, count) = self.held;
        self.held = if count > 1 { (object, count - 1) } else { (0, 0) };
        self.change(position, change)
    }

    /// Carries out an effect, and returns whether it moved the party. The game still has the party at `recorded`.
    fn apply(&mut self, effect: Effect, recorded: Position) -> Result<bool, OutsideTheRules> {
        match effect {
            Effect::Change(index, change) => self.change_at(index, change)?,
            Effect::Spin(turns) => {
                self.facing = self.facing.zip(turns).map(|(facing, turns)| Direction::from_code(facing as u8 + turns));
            }
            Effect::Teleport(choices) => {
                for choice in choices {
                    if !is_occupied(self.cell(choice)?) {
                        return self.move_to(choice).map(|()| true);
                    }
                }
            }
            Effect::GemJump(to) => {
                self.change(self.party, Change::VACATE)?;
                self.change(to.wrapping_step(self.facing.ok_or(OutsideTheRules)?), Change::TOGGLE_FEATURE)?;
                self.party = to;
                self.change(to, Change::OCCUPY)?;
            }
            // The party's own record counts as the other player, with results that are not modelled.
            Effect::Travel(_, Some(index)) if self.map().index(recorded) == Some(index) => return Err(OutsideTheRules),
            Effect::Travel(arrival, others_cell) => return self.travel(arrival, others_cell),
            Effect::RemoveIfShut(index) => {
                let is_shut = |index| self.map().cell_at(index).is_some_and(|cell| cell.detail & Cell::IS_SHUT != 0);
                if TESTED_CELLS.into_iter().all(is_shut) {
                    self.change_at(index, Change::Remove)?;
                }
            }
            Effect::Summon => {
                let has_room =
                    |cell: Cell| cell.kind() == CellKind::Floor || CellKind::IN_THE_FLOOR.contains(&cell.kind());
                for position in Direction::ALL.map(|side| self.party.wrapping_step(side)) {
                    if self.map().cell(position).is_some_and(has_room) {
                        self.change(position, Change::OCCUPY)?;
                    }
                }
            }
            Effect::ReleaseEntropy(index) => {
                if std::mem::take(&mut self.is_entropy_hidden) {
                    self.change_at(index, Change::OCCUPY)?;
                }
            }
            Effect::End => self.has_ended = true,
            Effect::Unknown => return Err(OutsideTheRules),
        }
        Ok(false)
    }

    fn travel(&mut self, arrival: Arrival, others_cell: Option<usize>) -> Result<bool, OutsideTheRules> {
        if self.other.map(|other| self.map().index(other)) != others_cell.map(Some) {
            return Ok(false);
        }
        self.tower = arrival.tower;
        self.party = if self.other.is_some() { arrival.cells[0] } else { arrival.midway() };
        self.other = self.other.map(|_| arrival.cells[1]);
        self.other.into_iter().chain([self.party]).try_for_each(|position| self.change(position, Change::OCCUPY))?;
        Ok(true)
    }

    /// Takes the stairs that the party is on, if any. If the far end is occupied, the party goes back to `fallback`.
    pub(super) fn take_any_stairs(&mut self, quest: Quest<'_>, fallback: Position) -> Played {
        let stairs = self.cell(self.party)?;
        if stairs.kind() != CellKind::Stairs {
            return Ok(());
        }
        let far_end = self.rules(quest).far_end(self.party, stairs).ok_or(OutsideTheRules)?;
        let there = self.cell(far_end)?;
        if is_occupied(there) {
            return self.move_to(fallback);
        }
        // The game takes the new facing from whatever is at the far end.
        self.facing = Some(way_of_stairs(there).ok_or(OutsideTheRules)?.opposite());
        self.move_to(far_end)
    }

    pub(super) fn move_to(&mut self, to: Position) -> Played {
        self.change(self.party, Change::VACATE)?;
        self.party = to;
        self.change(to, Change::OCCUPY)
    }

    fn map(&self) -> &Map {
        &self.maps[self.tower]
    }

    fn rules<'a>(&'a self, quest: Quest<'a>) -> Rules<'a> {
        Rules { quest, tower: self.tower, map: self.map() }
    }

    fn cell(&self, position: Position) -> Result<Cell, OutsideTheRules> {
        self.map().cell(position).ok_or(OutsideTheRules)
    }

    pub(super) fn change(&mut self, position: Position, change: Change) -> Played {
        self.change_at(self.map().index(position).ok_or(OutsideTheRules)?, change)
    }

    fn change_at(&mut self, index: usize, change: Change) -> Played {
        let cell = self.map().cell_at(index).ok_or(OutsideTheRules)?;
        self.maps[self.tower].set_cell_at(index, change.apply(cell));
        Ok(())
    }
}

fn is_occupied(cell: Cell) -> bool {
    cell.flags & Cell::IS_OCCUPIED != 0
}
