//! Which of a tower's monsters and items in one copy are the same as which in another.

use crate::game::world::{Item, Position, TowerMonster};
use crate::game::{Record, Row, Store, Table};

/// For each slot of the second copy, the slot that its row has in the first. `None` is for a row that was added.
pub type Pairing = Vec<Option<usize>>;

/// Pairs a table's rows in one tower. It takes the table, the tower's number, and the rows of both copies.
pub type PairRows<'a> = &'a dyn Fn(&Table, usize, [&[Row<'_>]; 2]) -> Pairing;

/// Pairs the rows that are most alike.
pub fn guess_pairing(table: &Table, old: &[Row<'_>], new: &[Row<'_>]) -> Pairing {
    if table.store == Store::Monsters {
        let survivors = surviving_monsters(old, new);
        return (0..new.len()).map(|slot| survivors.get(slot).copied()).collect();
    }
    let mut pairing = vec![None; new.len()];
    for before in old {
        let is_free_and_same = |after: &&Row<'_>| pairing[after.number].is_none() && are_same(before, after);
        if let Some(after) = new.iter().find(is_free_and_same) {
            pairing[after.number] = Some(before.number);
        }
    }
    // Of the unpaired items, the same object in a new place has moved, and a new object in the same place has changed.
    pair_the_only(old, new, &mut pairing, |item| (item.code, item.count));
    pair_the_only(old, new, &mut pairing, |item| (item.position, item.corner));
    pairing
}

/// Pairs the items that are left over, where each copy has exactly one with some `key`.
fn pair_the_only<K: PartialEq>(old: &[Row<'_>], new: &[Row<'_>], pairing: &mut Pairing, key: impl Fn(Item) -> K) {
    let keyed = |row: &Row<'_>| Some((row.number, key(row.record.item()?)));
    let before = Vec::from_iter(old.iter().filter(|row| !pairing.contains(&Some(row.number))).filter_map(keyed));
    let after = Vec::from_iter(new.iter().filter(|row| pairing[row.number].is_none()).filter_map(keyed));
    let only = |rows: &[(usize, K)], key: &K| {
        let mut matching = rows.iter().filter(|(_, other)| other == key);
        matching.next().filter(|_| matching.next().is_none()).map(|(slot, _)| *slot)
    };
    for (slot, key) in after.iter().filter(|(_, key)| only(&after, key).is_some()) {
        pairing[*slot] = only(&before, key);
    }
}

/// Whether two rows store the same values.
pub fn are_same(old: &Row<'_>, new: &Row<'_>) -> bool {
    let (Record::Item(before), Record::Item(after), Some((old_tower, new_tower))) =
        (old.record, new.record, old.tower.zip(new.tower))
    else {
        return old.record == new.record;
    };
    if (before.code, before.count, before.corner) != (after.code, after.count, after.corner) {
        return false;
    }
    // In another map, an index means another cell.
    let is_remapped =
        old_tower.has_own_map() && new_tower.has_own_map() && old_tower.map.floors() != new_tower.map.floors();
    let cell = |item: Item| item.position.filter(|_| is_remapped).ok_or(item.index);
    cell(before) == cell(after)
}

/// Adding, removing or changing a row weighs as much as this many changed fields. So removing one row and adding
/// another is preferred to changing two, which would touch a row that the mod left alone.
const COST_OF_A_ROW: usize = 6;

/// What a monster is recognised by.
struct Traits {
    kind: u8,
    level: u8,
    form: u8,
    /// A follower counts as being in its team's cell, which it takes over if its leader is removed.
    place: Option<Position>,
    /// The y that a follower stores. The game ignores it, but it often differs between members that are otherwise
    /// alike.
    stale_y: Option<u8>,
}

/// The slots of the old monsters that [survive](survivors).
pub fn surviving_monsters(old: &[Row<'_>], new: &[Row<'_>]) -> Vec<usize> {
    if old.iter().map(|row| row.record).eq(new.iter().map(|row| row.record)) {
        return (0..old.len()).collect();
    }
    let traits = |row: &Row<'_>| {
        let (monster, tower) = row.record.monster().zip(row.tower)?;
        let TowerMonster { kind, level, form, y, .. } = monster;
        Some(Traits {
            kind,
            level,
            form,
            place: tower.standing_place(&monster),
            stale_y: monster.is_follower().then_some(y),
        })
    };
    let [old, new] = [old, new].map(|rows| Vec::from_iter(rows.iter().filter_map(traits)));
    survivors([old.len(), new.len()], |slot, new_slot| {
        let (before, after) = (&old[slot], &new[new_slot]);
        let is_other_follower = before.stale_y.zip(after.stale_y).is_some_and(|(old, new)| old != new);
        // Another form in another cell is another monster, unless the slots around it show otherwise.
        let is_unrecognisable = before.form != after.form && before.place != after.place;
        let fields = [
            before.form != after.form,
            before.level != after.level,
            before.kind != after.kind,
            before.place != after.place,
        ];
        fields.into_iter().chain([is_other_follower]).filter(|differs| *differs).count()
            + if is_unrecognisable { COST_OF_A_ROW } else { 0 }
    })
}

/// The slots of the old rows that survive, chosen to need the fewest changes. The survivors fill the first new slots,
/// in order. The other old rows were removed, and the remaining new rows were added.
///
/// Takes the number of old and of new rows, and how many fields differ between an old slot and a new one.
pub fn survivors([old, new]: [usize; 2], differences: impl Fn(usize, usize) -> usize) -> Vec<usize> {
    // `costs[slot][new_slot]` is the least cost of turning the old rows from `slot` into the new ones from `new_slot`.
    let mut costs = vec![vec![0; new + 1]; old + 1];
    let kept = |costs: &[Vec<usize>], slot: usize, new_slot: usize| {
        let fields = (new_slot < new).then(|| differences(slot, new_slot))?;
        Some(fields + if fields > 0 { COST_OF_A_ROW } else { 0 } + costs[slot + 1][new_slot + 1])
    };
    for slot in (0..=old).rev() {
        for new_slot in 0..=new {
            costs[slot][new_slot] = if slot == old {
                COST_OF_A_ROW * (new - new_slot)
            } else {
                kept(&costs, slot, new_slot).unwrap_or(usize::MAX).min(COST_OF_A_ROW + costs[slot + 1][new_slot])
            };
        }
    }
    let mut survivors = Vec::new();
    for slot in 0..old {
        if kept(&costs, slot, survivors.len()) == Some(costs[slot][survivors.len()]) {
            survivors.push(slot);
        }
    }
    survivors
}
