//! The monsters, objects and deaths that differ between two executables of one game, or two of its saves.

use super::{Change, Comparison};
use crate::game::world::{Cell, Item, Map, PACKED_COLUMNS, Party, Tower, TowerMonster, teams};
use crate::game::{Game, ITEMS, MONSTERS, TableValue, WorldColumn, WorldRow};
use crate::release::{LIST_OFFSET, Resource};

/// A monster that is added or removed weighs as much as this many changed fields.
const COST_OF_A_MONSTER: usize = 4;
const NOTHING: &str = "none";
const TYPE_AND_FLOOR: &str = PACKED_COLUMNS[0];

type Row<'a> = WorldRow<'a, TowerMonster>;

impl Change {
    /// Whether it is of a monster or an item that only the second copy has.
    pub(crate) fn is_addition(&self) -> bool {
        self.is_of_a_whole_row() && self.from == NOTHING
    }

    /// Whether it is of one that only the first has.
    pub(crate) fn is_removal(&self) -> bool {
        self.is_of_a_whole_row() && self.to == NOTHING
    }

    fn is_of_a_whole_row(&self) -> bool {
        [MONSTERS.row_name, ITEMS.row_name].contains(&self.field)
    }
}

impl Comparison<'_> {
    pub(super) fn compare_worlds(&mut self) {
        let old = self.old.world();
        let new = self.new.world();
        let both_have = |resource| [self.old, self.new].iter().all(|game| game.layout().table(resource).is_some());
        let (has_monsters, has_items) = (both_have(MONSTERS.resource), both_have(ITEMS.resource));
        for (before, after) in old.towers.iter().zip(&new.towers) {
            if has_monsters {
                self.compare_monsters(before, after);
            }
            if has_items {
                self.compare_items(before, after);
            }
        }
        if let (Some(before), Some(after)) = (&old.party, &new.party) {
            self.compare_deaths(before, after);
            if !self.diff.changes.is_empty() {
                self.explain_cell_bits();
            }
        }
    }

    fn compare_monsters(&mut self, before: &Tower, after: &Tower) {
        let count = self.diff.changes.len();
        let survivors = align(&before.monsters, &after.monsters);
        // The edits go on from what their own removals do to the teams.
        let mut replayed: Vec<_> = before.monsters.iter().copied().map(Some).collect();
        for slot in (0..before.monsters.len()).filter(|slot| !survivors.contains(slot)) {
            self.add_whole_monster(before, slot, false);
            teams::remove(&mut replayed, slot);
        }
        for (new_slot, slot) in survivors.iter().copied().enumerate() {
            let old = WorldRow { game: self.old, tower: before, slot, record: &before.monsters[slot] };
            let new = WorldRow { game: self.new, tower: after, slot: new_slot, record: &after.monsters[new_slot] };
            self.add_changes(&old, &new);
            self.add_changed_entry(&WorldRow { record: replayed[slot].as_ref().unwrap_or(old.record), ..old }, &new);
        }
        for slot in survivors.len()..after.monsters.len() {
            self.add_whole_monster(after, slot, true);
        }
        if before.monsters.len() == after.monsters.len() {
            for (slot, (old, new)) in (after.monsters.len()..).zip(before.unused_slots.iter().zip(&after.unused_slots))
            {
                let old = WorldRow { game: self.old, tower: before, slot, record: old };
                let new = WorldRow { game: self.new, tower: after, slot, record: new };
                self.add_changes(&old, &new);
                self.add_changed_entry(&old, &new);
            }
        }
        if self.diff.changes.len() > count {
            let layout = self.new.layout();
            let packed =
                [Resource::Monsters, Resource::MonsterCounts].map(|table| layout.tower_table(table, after.number));
            let live = [Resource::LiveMonsters, Resource::LiveTeams].map(|table| layout.table(table));
            let tables = if after.is_current { live } else { packed };
            self.explained
                .extend(tables.into_iter().chain([layout.table(Resource::CarriedObjects)]).flatten().flatten());
        }
    }

    fn add_changes(&mut self, old: &Row<'_>, new: &Row<'_>) {
        for (column, [from, to]) in changed_cells(old, new) {
            let in_record = PACKED_COLUMNS.iter().position(|name| *name == column).filter(|_| !new.tower.is_current);
            let offset = new.tower.monster_offset(self.new, new.slot) + in_record.unwrap_or(0);
            let texts = [shown(&from, self.old), shown(&to, self.new)];
            let values = [from, to].map(|cell| cell.number().unwrap_or(0));
            let change = Change::of(old.tower.monster_name(old.slot), column, texts, offset, self.new);
            self.diff.changes.push(Change { values, ..change });
        }
    }

    fn add_changed_entry(&mut self, old: &Row<'_>, new: &Row<'_>) {
        let changed = changed_cells(old, new);
        if !changed.is_empty() {
            let mut keys = vec![("tower", old.tower.name.id.into()), ("slot", (old.slot as i64).into())];
            keys.extend(changed.iter().map(|(column, [_, cell])| (*column, self.toml_value(cell))));
            self.add_world_entry(MONSTERS.row_name, keys);
        }
    }

    fn add_whole_monster(&mut self, tower: &Tower, slot: usize, is_added: bool) {
        let game = if is_added { self.new } else { self.old };
        let monster = &tower.monsters[slot];
        let place = tower.standing_place(monster).map(|position| format!(" at {position}")).unwrap_or_default();
        let what = format!("level {} {}{place}", monster.level, monster.creature_name(game.edition()));
        let texts = [NOTHING.to_owned(), what];
        let change =
            Change::of(tower.monster_name(slot), MONSTERS.row_name, texts, tower.monster_offset(game, slot), self.new);
        self.add_presence(Change { values: [0, 1], ..change }, is_added);

        let mut keys = vec![("tower", tower.name.id.into())];
        if is_added {
            let row = WorldRow { game, tower, slot, record: monster };
            let columns = stored_columns(&row).filter(|column| column.name != TYPE_AND_FLOOR);
            keys.extend(columns.map(|column| (column.name, self.toml_value(&(column.cell)(&row)))));
        } else {
            // The form keeps it from removing another monster, in a copy whose slots have moved.
            keys.extend([("slot", (slot as i64).into()), ("form", monster.form.into()), ("remove", true.into())]);
        }
        self.add_world_entry(MONSTERS.row_name, keys);
    }

    fn compare_items(&mut self, before: &Tower, after: &Tower) {
        // In another map, an index means another cell.
        let is_remapped = before.has_own_map() && after.has_own_map() && before.map.floors() != after.map.floors();
        let key = |item: &Item| match item.position {
            Some(_) if is_remapped => Item { index: 0, ..*item },
            _ => Item { position: None, ..*item },
        };
        let mut added: Vec<(usize, &Item)> = after.items.iter().enumerate().collect();
        let mut removed = Vec::new();
        for (slot, item) in before.items.iter().enumerate() {
            match added.iter().position(|(_, other)| key(other) == key(item)) {
                Some(place) => _ = added.remove(place),
                None => removed.push((slot, item)),
            }
        }
        let Some(place) = self.new.layout().tower_table(Resource::Towers, after.number) else { return };
        let list = place.start + LIST_OFFSET..place.end;
        if !removed.is_empty() || !added.is_empty() {
            self.explained.extend(list.clone());
        }
        for (slot, item) in removed {
            self.add_item(before, slot, item, false, list.start);
        }
        for (slot, item) in added {
            self.add_item(after, slot, item, true, list.start);
        }
    }

    fn add_item(&mut self, tower: &Tower, slot: usize, item: &Item, is_added: bool, offset: usize) {
        let id = tower.name.id;
        let game = if is_added { self.new } else { self.old };
        let subject = item.position.map_or(format!("{id} item {slot}"), |position| format!("{id} {position}"));
        let change = Change::of(subject, ITEMS.row_name, [NOTHING.to_owned(), item.in_words(game)], offset, self.new);
        self.add_presence(Change { values: [0, item.code.into()], ..change }, is_added);

        let mut keys = vec![("tower", id.into())];
        match item.position {
            Some(position) => {
                let numbers =
                    [("floor", position.floor), ("x", position.x), ("y", position.y), ("corner", item.corner)];
                keys.extend(numbers.map(|(key, number)| (key, number.into())));
                keys.extend([("object", self.toml_value(&TableValue::Code(item.code))), ("count", item.count.into())]);
            }
            None => keys.push(("slot", (slot as i64).into())),
        }
        keys.extend((!is_added).then(|| ("remove", true.into())));
        self.add_world_entry(ITEMS.row_name, keys);
    }

    /// Adds a change from nothing to something, or its reverse.
    fn add_presence(&mut self, mut change: Change, is_added: bool) {
        if !is_added {
            std::mem::swap(&mut change.from, &mut change.to);
            change.values.reverse();
        }
        self.diff.changes.push(change);
    }

    /// A save's towers are a moment of play, and no mod to carry to another copy.
    fn add_world_entry(&mut self, heading: &str, keys: Vec<(&str, toml::Value)>) {
        if self.new.is_save() {
            self.diff.left_out_of_edits.insert("a save's monsters and items");
        } else {
            self.diff.add_entry(heading, keys);
            self.diff.has_world_entries = true;
        }
    }

    /// Objects have the names of the copy that the edits are for.
    fn toml_value(&self, cell: &TableValue) -> toml::Value {
        match cell {
            TableValue::Number(number) => (*number).into(),
            TableValue::Code(code) => self.old.names().object_and_code(*code).into(),
            _ => NOTHING.into(),
        }
    }

    fn compare_deaths(&mut self, before: &Party, after: &Party) {
        for (player, member) in
            after.players.iter().flat_map(|player| player.members.iter().map(move |member| (player, member)))
        {
            if before.member(member.index).is_some_and(|(.., earlier)| earlier.is_dead != member.is_dead) {
                let values = [member.is_dead, !member.is_dead];
                let texts = values.map(|is_alive| if is_alive { "alive" } else { "dead" }.to_owned());
                let change =
                    Change::of(self.new.names().champion(member.index), "state", texts, member.offset, self.new);
                self.diff.changes.push(Change { index: Some(member.index), values: values.map(i64::from), ..change });
                self.explained.extend(player.formation().chain([member.offset]));
                self.diff.left_out_of_edits.insert("who is dead");
            }
        }
    }

    /// The bits that say that a cell has a pile or someone in it follow from the other changes.
    fn explain_cell_bits(&mut self) {
        let towers = 0..self.new.edition().towers().len();
        for place in towers.filter_map(|tower| self.new.layout().tower_table(Resource::Towers, tower)) {
            let flags = (place.start + Map::HEADER_BYTES + 1..place.start + LIST_OFFSET).step_by(2);
            let difference = |offset: usize| self.old.bytes()[offset] ^ self.new.bytes()[offset];
            let is_only_marked = |offset: &usize| difference(*offset) & !Cell::CONTENTS == 0;
            self.explained.extend(flags.filter(|offset| difference(*offset) != 0).filter(is_only_marked));
        }
    }
}

/// The columns that can be set in this row.
fn stored_columns<'a>(row: &'a Row<'_>) -> impl Iterator<Item = &'static WorldColumn<TowerMonster>> + 'a {
    MONSTERS.columns.iter().filter(|column| column.setter(row.game, row.tower).is_ok())
}

/// Each column that differs, with both its cells. Type and floor are one column where they are one byte, and no more.
fn changed_cells(old: &Row<'_>, new: &Row<'_>) -> Vec<(&'static str, [TableValue; 2])> {
    if old.record == new.record {
        return Vec::new();
    }
    let is_one_byte = !new.tower.is_current && !new.game.edition().has_carried_objects();
    let left_out: &[&str] = if is_one_byte { &["type", "floor"] } else { &[TYPE_AND_FLOOR] };
    let is_in_both =
        |column: &&WorldColumn<_>| !left_out.contains(&column.name) && column.setter(old.game, old.tower).is_ok();
    let cells = stored_columns(new).filter(is_in_both).map(|column| (column.name, [old, new].map(column.cell)));
    cells.filter(|(_, [from, to])| from != to).collect()
}

fn shown(cell: &TableValue, game: &Game) -> String {
    match cell {
        TableValue::Code(code) => game.names().object_label(*code),
        _ => cell.text().unwrap_or(NOTHING.to_owned()),
    }
}

/// The slots of the old monsters that became the first of the new ones, by the fewest changes. The others were removed,
/// and the rest of the new ones added.
fn align(old: &[TowerMonster], new: &[TowerMonster]) -> Vec<usize> {
    if old == new {
        return (0..old.len()).collect();
    }
    let fields =
        |monster: &TowerMonster| [monster.kind, monster.floor, monster.x, monster.y, monster.level, monster.form];
    let changes = |slot: usize, new_slot: usize| {
        fields(&old[slot]).into_iter().zip(fields(&new[new_slot])).filter(|(before, after)| before != after).count()
    };
    // The least cost of turning the old ones from one slot on into the new ones from another.
    let mut costs = vec![vec![0; new.len() + 1]; old.len() + 1];
    let kept = |costs: &[Vec<usize>], slot: usize, new_slot: usize| {
        (new_slot < new.len()).then(|| changes(slot, new_slot) + costs[slot + 1][new_slot + 1])
    };
    for slot in (0..=old.len()).rev() {
        for new_slot in 0..=new.len() {
            costs[slot][new_slot] = if slot == old.len() {
                COST_OF_A_MONSTER * (new.len() - new_slot)
            } else {
                kept(&costs, slot, new_slot).unwrap_or(usize::MAX).min(COST_OF_A_MONSTER + costs[slot + 1][new_slot])
            };
        }
    }
    let mut survivors = Vec::new();
    for slot in 0..old.len() {
        if kept(&costs, slot, survivors.len()) == Some(costs[slot][survivors.len()]) {
            survivors.push(slot);
        }
    }
    survivors
}
