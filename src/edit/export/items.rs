//! The exported entries for a tower's items.
//!
//! Edits keep the items that stay in their order, and put the moved ones and then the new ones on top. The entries are
//! chosen so that this gives the second copy's order.

use indexmap::IndexMap;

use super::rows::{Writer, is_a_new_list};
use crate::diff::survivors;
use crate::game::Record;
use crate::game::world::{Item, Tower, in_pile_order};

/// An old item's slot with its new one.
type Pair = (usize, usize);

/// The ways to write the changes. `tower` is the first copy's, with its floors already changed.
pub fn candidates(writer: &Writer<'_>, tower: &Tower) -> Vec<String> {
    let on_this_map = |item: &Item| Item { position: tower.map.position(item.index), ..*item };
    let (old, new) =
        (&tower.items, Vec::from_iter(writer.new.world().towers[writer.tower].items.iter().map(on_this_map)));
    let rows = writer.old_rows();
    if *old == new || old.len() != rows.len() || tower.is_ruined {
        return Vec::new();
    }
    let stayed = stayed(old, &new);
    let moved = moved(old, &new, &stayed);
    let all_values =
        |item: &Item| writer.values(Record::Item(*item), |column, number| column.name != "count" || number != Some(1));
    let has_only_moved = |(from, to): &&Pair| old[*from].count == new[*to].count && old[*from].position.is_some();
    // Once a tower's floors are resized, the same object in another place is a coincidence.
    let is_on_the_old_map = tower.map.floors() == writer.old.world().towers[writer.tower].map.floors();
    let kept = stayed.len() + moved.iter().filter(has_only_moved).filter(|_| is_on_the_old_map).count();
    if is_a_new_list(kept, [old.len(), new.len()]) {
        return vec![writer.whole_list(new.iter().map(all_values))];
    }

    let pairs = [stayed, moved].concat();
    let of_old = |slot: usize| match pairs.iter().find(|(from, _)| *from == slot).map(|(_, to)| (old[slot], new[*to])) {
        None => writer.removal(&rows, slot),
        Some((from, to)) if from.index == to.index => {
            writer.of_old_row(&rows, slot, writer.changes(Record::Item(from), Record::Item(to)))
        }
        Some((from, to)) => {
            let is_same = |column: &str| {
                column == "object" && from.code == to.code || column == "count" && from.count == to.count
            };
            writer.of_old_row(&rows, slot, writer.values(Record::Item(to), |column, _| !is_same(column.name)))
        }
    };
    let added = (0..new.len()).filter(|slot| pairs.iter().all(|(_, to)| to != slot));
    vec![(0..old.len()).map(of_old).chain(added.map(|slot| writer.addition(all_values(&new[slot])))).collect()]
}

/// The slots of each pile, in order.
fn piles(items: &[Item]) -> IndexMap<(usize, u8), Vec<usize>> {
    let mut piles: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (slot, item) in items.iter().enumerate() {
        piles.entry((item.index, item.corner)).or_default().push(slot);
    }
    piles
}

/// The items that stay in their piles. Only the new list's first piles can have any, as far as their order is the old.
fn stayed(old: &[Item], new: &[Item]) -> Vec<Pair> {
    let old_piles = piles(old);
    let (mut pairs, mut next) = (Vec::new(), 0);
    for (key, slots) in piles(new) {
        let Some((place, _, former)) = old_piles.get_full(&key).filter(|(place, ..)| *place >= next) else { break };
        next = place + 1;
        let differences = |from: usize, to: usize| {
            let (from, to) = (old[former[from]], new[slots[to]]);
            usize::from(from.code != to.code) + usize::from(from.count != to.count)
        };
        pairs.extend(
            survivors([former.len(), slots.len()], differences).into_iter().map(|from| former[from]).zip(slots),
        );
    }
    pairs
}

/// The other items that are in both lists, as far as moving them leaves the new list in its order.
fn moved(old: &[Item], new: &[Item], stayed: &[Pair]) -> Vec<Pair> {
    let mut moved: Vec<Pair> = Vec::new();
    for to in (0..new.len()).filter(|slot| stayed.iter().all(|(_, to)| to != slot)) {
        let is_free = |from: &usize| stayed.iter().chain(&moved).all(|(other, _)| other != from);
        let has_left = |from: &usize| {
            old[*from].code == new[to].code && (old[*from].index, old[*from].corner) != (new[to].index, new[to].corner)
        };
        let Some(from) =
            (0..old.len()).filter(has_left).filter(is_free).min_by_key(|from| old[*from].count != new[to].count)
        else {
            continue;
        };
        let place = moved.partition_point(|(other, _)| *other < from);
        moved.insert(place, (from, to));
        if !keeps_the_order(new, &[stayed, &moved].concat()) {
            moved.remove(place);
        }
    }
    moved
}

/// Whether the `paired` items, followed by the rest, end up in the new list's order.
fn keeps_the_order(new: &[Item], paired: &[Pair]) -> bool {
    let mut slots = Vec::from_iter(paired.iter().map(|(_, to)| *to));
    slots.extend((0..new.len()).filter(|slot| paired.iter().all(|(_, to)| to != slot)));
    let items = Vec::from_iter(slots.iter().map(|slot| new[*slot]));
    in_pile_order(&items).into_iter().map(|index| slots[index]).eq(0..new.len())
}
