//! One walk through the whole game, which spends the keys in one order.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::change::Change;
use super::dungeon::{Dungeon, Find};
use super::options::{Deed, Reached};
use super::outcome::{Lock, Spot, Stage};
use super::possible::Possible;
use crate::game::objects::{KEYS, REMAINS, SOCKET_OBJECTS};
use crate::game::world::{CELL_BYTES, Direction, Position};

/// The work after which a walk gives up. The stock game takes about a hundredth of this.
const MOST_WORK: u64 = 10_000_000;

/// How a walk departs from the orderly route.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Order {
    /// How often each door has been put off. Such a door is opened only when no door that was put off less is left.
    pub put_off: BTreeMap<Spot, u8>,
    /// What the party leaves where it is, by tower.
    pub left: BTreeSet<(usize, Find)>,
    /// Whether one key opens every door of its colour.
    pub keeps_keys: bool,
}

pub(super) struct Walk<'a> {
    pub dungeon: &'a Dungeon<'a>,
    pub order: Order,
    pub towers: Vec<Visit>,
    /// How many of each object the party has.
    pub held: [u32; 256],
    pub stages: Vec<Stage>,
    pub end: Option<usize>,
    /// Whether a key was spent while another door or another tower might have needed it.
    pub had_a_choice: bool,
    pub sockets: BTreeSet<Lock>,
    /// The first cell that does something which wych does not model.
    pub unknown_cell: Option<Spot>,
    pub work: u64,
    /// The stage that is being explored.
    stage: Stage,
    pockets_taken: BTreeSet<usize>,
}

/// The party's progress in one tower.
pub(super) struct Visit {
    pub reached: Reached,
    /// The key of each coloured door that the party has faced, by floor, y and x.
    doors: BTreeMap<[u8; 3], u8>,
    found: FxHashSet<Find>,
    /// Where the party can arrive from other towers, and whether it keeps its spells.
    arrivals: Vec<(Position, bool)>,
    to_visit: VecDeque<Position>,
    is_queued: Vec<bool>,
    /// The cells in which more may become possible, and so are visited again after any progress.
    waiting: BTreeSet<Position>,
}

impl<'a> Walk<'a> {
    pub fn run(dungeon: &'a Dungeon<'a>, order: Order) -> Self {
        let start = &dungeon.start;
        let mut walk = Self {
            dungeon,
            order,
            towers: dungeon.towers.iter().map(|contents| Visit::new(Possible::new(&contents.tower.map))).collect(),
            held: [0; 256],
            stages: Vec::new(),
            end: None,
            had_a_choice: false,
            sockets: BTreeSet::new(),
            unknown_cell: None,
            work: 0,
            stage: Stage::default(),
            pockets_taken: BTreeSet::new(),
        };
        if let Some(first) = walk.towers.get_mut(start.tower) {
            first.arrivals.extend(start.cells.iter().map(|cell| (*cell, true)));
            start.members.iter().for_each(|member| walk.take_pockets(*member));
            start.held.iter().for_each(|object| walk.hold(*object, 1));
            walk.explore(start.tower, None);
            while !walk.has_given_up() && walk.next_stage() {}
        }
        walk
    }

    pub fn has_given_up(&self) -> bool {
        self.work > MOST_WORK
    }

    /// The coloured doors that the party has faced and not passed, in the order of the orderly route.
    pub fn locked_doors(&self, tower: usize) -> impl Iterator<Item = Lock> {
        let (visit, rules) = (&self.towers[tower], self.dungeon.rules(tower));
        let doors = visit.doors.iter().map(|([floor, y, x], key)| (Position { floor: *floor, x: *x, y: *y }, *key));
        let shut = doors.filter(move |(position, _)| visit.reached.stage(rules.index(*position)).is_none());
        shut.map(move |(position, object)| Lock { spot: Spot { tower, position }, object })
    }

    fn openable_doors(&self, tower: usize) -> impl Iterator<Item = Lock> {
        self.locked_doors(tower).filter(|door| self.held[usize::from(door.object)] > 0)
    }

    /// Tries the present tower, and then each tower in turn. Returns whether anything was left to do.
    fn next_stage(&mut self) -> bool {
        let present = self.stages.last().map_or(self.dungeon.start.tower, |stage| stage.tower);
        let mut last_resort: Option<(u8, Lock)> = None;
        for tower in [present].into_iter().chain((0..self.towers.len()).filter(|tower| *tower != present)) {
            if tower != present && self.explore(tower, None) {
                return true;
            }
            self.work += self.towers[tower].doors.len() as u64;
            let ranked =
                self.openable_doors(tower).map(|door| (self.order.put_off.get(&door.spot).copied().unwrap_or(0), door));
            last_resort = last_resort.into_iter().chain(ranked).min_by_key(|(put_off, _)| *put_off);
            if matches!(last_resort, Some((0, _))) {
                break;
            }
        }
        last_resort.inspect(|(_, door)| self.open(*door)).is_some()
    }

    fn open(&mut self, door: Lock) {
        let Spot { tower, position } = door.spot;
        let is_known = |(number, visit): (usize, &Visit)| {
            number != tower && !(visit.arrivals.is_empty() && self.stages.iter().all(|stage| stage.tower != number))
        };
        self.had_a_choice = self.had_a_choice
            || self.openable_doors(tower).nth(1).is_some()
            || self.towers.iter().enumerate().any(is_known);
        self.held[usize::from(door.object)] -= u32::from(!self.order.keeps_keys);
        self.towers[tower].doors.remove(&[position.floor, position.y, position.x]);
        self.change(tower, self.dungeon.rules(tower).index(position), Change::UseKey(door.object));
        self.explore(tower, Some(door));
    }

    /// Does all that can be done in a tower without another key. Adds a stage if there was anything new, or a door.
    fn explore(&mut self, tower: usize, door: Option<Lock>) -> bool {
        self.stage = Stage { tower, door, ..Stage::default() };
        let had_ended = self.end.is_some();
        for (position, keeps_spells) in std::mem::take(&mut self.towers[tower].arrivals) {
            self.arrive(tower, position, keeps_spells);
        }
        let mut deeds = Vec::new();
        let mut has_progressed = true;
        while has_progressed && !self.has_given_up() {
            let (visit, rules) = (&mut self.towers[tower], self.dungeon.rules(tower));
            for position in std::mem::take(&mut visit.waiting) {
                visit.queue(position, rules.index(position));
            }
            has_progressed = false;
            while let Some(here) = self.towers[tower].to_visit.pop_front().filter(|_| !self.has_given_up()) {
                self.towers[tower].is_queued[rules.index(here) / CELL_BYTES] = false;
                self.towers[tower].reached.options(self.dungeon, tower, here, &self.held, &mut deeds);
                self.work += 1 + deeds.len() as u64;
                deeds.drain(..).for_each(|deed| has_progressed |= self.carry_out(tower, here, deed));
            }
        }
        let mut stage = std::mem::take(&mut self.stage);
        let is_empty = stage.cells.is_empty() && stage.monsters.is_empty() && stage.objects.is_empty();
        let is_a_stage = !is_empty || door.is_some() || self.end.is_some() != had_ended;
        stage.monsters.sort_unstable();
        stage.objects.sort_unstable();
        self.stages.extend(is_a_stage.then_some(stage));
        is_a_stage
    }

    /// Returns whether the deed is progress, after which more may be possible in the cells that wait.
    fn carry_out(&mut self, tower: usize, here: Position, deed: Deed) -> bool {
        let visit = &mut self.towers[tower];
        match deed {
            Deed::Arrive { tower: other, position, keeps_spells } if other != tower => {
                let arrivals = &mut self.towers[other].arrivals;
                arrivals.extend(Some((position, keeps_spells)).filter(|arrival| !arrivals.contains(arrival)));
                self.stage.leads_on = true;
            }
            Deed::Arrive { position, keeps_spells, .. } => return self.arrive(tower, position, keeps_spells),
            Deed::Change(index, change) => return self.change(tower, index, change),
            Deed::Find(find) => return self.find(tower, find),
            Deed::Door(position @ Position { floor, x, y }, key) => {
                let states = visit.reached.possible.states(self.dungeon.rules(tower).index(position));
                let is_opened = states.iter().all(|cell| states.contains(&Change::UseKey(key).apply(*cell)));
                self.stage.leads_on |= !is_opened && visit.doors.insert([floor, y, x], key).is_none();
            }
            Deed::Socket(position, object) => {
                self.stage.leads_on |= self.sockets.insert(Lock { spot: Spot { tower, position }, object });
            }
            Deed::ReleaseEntropy => return !std::mem::replace(&mut visit.reached.is_entropy_released, true),
            Deed::End => {
                self.end.get_or_insert(self.stages.len());
                self.stage.leads_on = true;
            }
            Deed::Wait => _ = visit.waiting.insert(here),
            Deed::Unknown(position) => _ = self.unknown_cell.get_or_insert(Spot { tower, position }),
        }
        false
    }

    fn arrive(&mut self, tower: usize, position: Position, keeps_spells: bool) -> bool {
        let Some(index) = self.dungeon.rules(tower).map.index(position) else {
            self.unknown_cell.get_or_insert(Spot { tower, position });
            return false;
        };
        let visit = &mut self.towers[tower];
        let Reached { stages, keeps_spells: kept, .. } = &mut visit.reached;
        let Some((stage, kept)) = stages.get_mut(index / CELL_BYTES).zip(kept.get_mut(index / CELL_BYTES)) else {
            return false;
        };
        let is_news = stage.is_none() || keeps_spells && !*kept;
        *kept |= keeps_spells;
        if stage.is_none() {
            *stage = Some(self.stages.len());
            self.stage.cells.push(position);
        }
        if is_news {
            visit.queue(position, index);
        }
        is_news
    }

    fn change(&mut self, tower: usize, index: usize, change: Change) -> bool {
        let (visit, map) = (&mut self.towers[tower], self.dungeon.rules(tower).map);
        let has_grown = visit.reached.possible.allow(index, change);
        self.work += std::mem::take(&mut visit.reached.possible.work);
        if let Some(position) = map.position(index).filter(|_| has_grown) {
            for near in Direction::ALL.map(|side| position.wrapping_step(side)).into_iter().chain([position]) {
                if let Some(index) = map.index(near).filter(|index| visit.reached.stage(*index).is_some()) {
                    visit.queue(near, index);
                }
            }
        }
        has_grown
    }

    fn find(&mut self, tower: usize, find: Find) -> bool {
        if self.order.left.contains(&(tower, find)) || !self.towers[tower].found.insert(find) {
            return false;
        }
        match find {
            Find::Item(slot) => self.stage.items.push(slot),
            Find::Monster(slot) => self.stage.monsters.push(slot),
            Find::Conjured(_) => {}
            Find::Champion(index) => {
                self.take_pockets(index);
                return true;
            }
        }
        for (code, count) in self.dungeon.objects_of(tower, find) {
            match self.stage.objects.iter_mut().find(|(known, _)| *known == code) {
                Some((_, total)) => *total += u32::from(count),
                None => self.stage.objects.push((code, count.into())),
            }
            self.hold(code, count);
        }
        true
    }

    fn take_pockets(&mut self, champion: usize) {
        if self.pockets_taken.insert(champion) {
            let objects = self.dungeon.objects_of(0, Find::Champion(champion));
            objects.into_iter().for_each(|(code, count)| self.hold(code, count));
        }
    }

    fn hold(&mut self, code: u8, count: u8) {
        self.held[usize::from(code)] += u32::from(count);
        self.stage.leads_on |= KEYS.contains(&code) || SOCKET_OBJECTS.contains(&code);
        // Only in a save can a champion have died. The remains can be revived, with whatever was in the pockets.
        if REMAINS.contains(&code) && self.dungeon.game.is_save() {
            self.take_pockets(usize::from(code - REMAINS.start()));
        }
    }
}

impl Visit {
    fn new(possible: Possible) -> Self {
        let cells = possible.len();
        Self {
            reached: Reached {
                possible,
                stages: vec![None; cells],
                keeps_spells: vec![false; cells],
                is_entropy_released: false,
            },
            doors: BTreeMap::new(),
            found: FxHashSet::default(),
            arrivals: Vec::new(),
            to_visit: VecDeque::new(),
            is_queued: vec![false; cells],
            waiting: BTreeSet::new(),
        }
    }

    fn queue(&mut self, position: Position, index: usize) {
        if !std::mem::replace(&mut self.is_queued[index / CELL_BYTES], true) {
            self.to_visit.push_back(position);
        }
    }
}
