//! The cells from which no moves lead to the end, and what can be had only there.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dungeon::Find;
use super::options::Deed;
use super::outcome::Spot;
use super::walk::Walk;

#[derive(Default)]
pub(super) struct Traps {
    pub cells: Vec<Spot>,
    /// The keys, crystals and gems that the walk has a use for and takes only from traps, each with such a cell.
    pub finds: BTreeMap<(usize, Find), Spot>,
}

impl Traps {
    pub fn of(walk: &Walk<'_>) -> Self {
        let reached = walk
            .stages
            .iter()
            .flat_map(|stage| stage.cells.iter().map(|position| Spot { tower: stage.tower, position: *position }));
        let mut sources: FxHashMap<Spot, Vec<Spot>> = FxHashMap::default();
        let mut finders: BTreeMap<(usize, Find), Vec<Spot>> = BTreeMap::new();
        let (mut leading_on, mut deeds) = (Vec::new(), Vec::new());
        for spot in reached.clone() {
            walk.towers[spot.tower].reached.options(walk.dungeon, spot.tower, spot.position, &walk.held, &mut deeds);
            for deed in deeds.drain(..) {
                match deed {
                    Deed::Arrive { tower, position, .. } => {
                        sources.entry(Spot { tower, position }).or_default().push(spot)
                    }
                    Deed::Find(find) => finders.entry((spot.tower, find)).or_default().push(spot),
                    Deed::End => leading_on.push(spot),
                    _ => {}
                }
            }
        }
        let mut is_safe = FxHashSet::default();
        while let Some(spot) = leading_on.pop() {
            if is_safe.insert(spot) {
                leading_on.extend(sources.remove(&spot).unwrap_or_default());
            }
        }

        let doors = walk.stages.iter().filter_map(|stage| stage.door);
        let wanted: FxHashSet<u8> = doors.chain(walk.sockets.iter().copied()).map(|lock| lock.object).collect();
        let is_trapped = |(key @ (tower, find), spots): &((usize, Find), Vec<Spot>)| {
            !spots.iter().any(|spot| is_safe.contains(spot))
                && !walk.order.left.contains(key)
                && walk.dungeon.objects_of(*tower, *find).iter().any(|(code, _)| wanted.contains(code))
        };
        Self {
            cells: reached.filter(|spot| !is_safe.contains(spot)).collect(),
            finds: finders.into_iter().filter(is_trapped).map(|(find, spots)| (find, spots[0])).collect(),
        }
    }
}
