//! Looks for a way to spend the keys that reaches the end, where the orderly route does not.
//!
//! A walk that stops lacks keys of some colours. So each next try puts off a door of such a colour that the walk opened.
//! The search goes on from the walk that got furthest, and tries the doors that led nowhere first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::outcome::{Lock, Spot};
use super::traps::Traps;
use super::walk::{Order, Walk};

/// The most ways to spend the keys that are tried after the orderly route.
pub(crate) const MOST_ORDERS: usize = 500;
/// The most work for all those tries together. A game of the stock size stays below it.
const MOST_WORK_IN_ALL: u64 = 100_000_000;

/// A walk that reaches the end and needs nothing from a trap.
pub(super) struct Success<'a> {
    pub walk: Walk<'a>,
    pub traps: Vec<Spot>,
}

#[derive(Default)]
pub(super) struct Search {
    /// How many walks were tried after the first.
    pub tries: usize,
    /// A trap from which some walk took what it needed.
    pub trap: Option<Spot>,
    work: u64,
    orders: Vec<Order>,
    /// The orders to try: by how far their parent got, and then by their place in `orders`.
    untried: BinaryHeap<(usize, Reverse<usize>)>,
    /// The sets of doors that walks have opened. Another walk that opens the same set has nothing new to try.
    seen: FxHashSet<Vec<Spot>>,
}

impl Search {
    /// Judges the orderly route, and if that fails and `goes_on`, tries other orders.
    pub fn run<'a>(&mut self, orderly: Walk<'a>, goes_on: bool) -> Result<Success<'a>, Box<Walk<'a>>> {
        if let Some(traps) = self.judge(&orderly) {
            return Ok(Success { walk: orderly, traps });
        }
        while goes_on && self.tries < MOST_ORDERS && self.work < MOST_WORK_IN_ALL {
            let Some((_, Reverse(next))) = self.untried.pop() else { break };
            let walk = Walk::run(orderly.dungeon, std::mem::take(&mut self.orders[next]));
            self.tries += 1;
            self.work += walk.work;
            if let Some(traps) = self.judge(&walk) {
                return Ok(Success { walk, traps });
            }
        }
        Err(Box::new(orderly))
    }

    /// Returns a successful walk's traps. For any other walk, notes what to try next.
    fn judge(&mut self, walk: &Walk<'_>) -> Option<Vec<Spot>> {
        if walk.has_given_up() {
            return None;
        }
        if walk.end.is_some() {
            let Traps { cells, finds } = Traps::of(walk);
            let Some(trap) = finds.values().next() else { return Some(cells) };
            self.trap.get_or_insert(*trap);
            let mut order = walk.order.clone();
            order.left.extend(finds.keys());
            self.add(progress(walk), order);
        }
        let mut opened = Vec::from_iter(walk.stages.iter().filter_map(|stage| Some(stage.door?.spot)));
        opened.sort_unstable();
        if self.seen.insert(opened) {
            self.add_alternatives(walk);
        }
        None
    }

    fn add_alternatives(&mut self, walk: &Walk<'_>) {
        let locked = (0..walk.towers.len()).flat_map(|tower| walk.locked_doors(tower));
        let lacking: FxHashSet<u8> = locked.map(|door| door.object).collect();
        let doors = walk.stages.iter().rev().filter_map(|stage| Some((stage.door?, stage.leads_on)));
        let mut wasted: Vec<(Lock, bool)> = doors.filter(|(door, _)| lacking.contains(&door.object)).collect();
        wasted.sort_by_key(|(_, leads_on)| *leads_on);
        let putting_off = |doors: &[(Lock, bool)]| {
            let mut order = walk.order.clone();
            for (door, _) in doors {
                let times = order.put_off.entry(door.spot).or_default();
                *times = times.saturating_add(1);
            }
            order
        };
        let dead_ends = &wasted[..wasted.partition_point(|(_, leads_on)| !leads_on)];
        for doors in
            Some(dead_ends).filter(|doors| doors.len() > 1).into_iter().chain(wasted.chunks(1).take(MOST_ORDERS))
        {
            self.add(progress(walk), putting_off(doors));
        }
    }

    fn add(&mut self, progress: usize, order: Order) {
        self.untried.push((progress, Reverse(self.orders.len())));
        self.orders.push(order);
    }
}

fn progress(walk: &Walk<'_>) -> usize {
    walk.stages.iter().filter(|stage| stage.leads_on).count()
}
