//! The monsters, objects and deaths that differ between two executables of one game, or two of its saves.

use super::{Change, Comparison};
use crate::game::world::{Cell, Item, Map, PACKED_COLUMNS, Party, Tower, TowerMonster, World};
use crate::game::{Game, ITEMS, MONSTERS, TableValue, WorldColumn, WorldRow};
use crate::release::{LIST_OFFSET, Resource};

/// A monster that is added or removed weighs as much as this many changed fields.
const COST_OF_A_MONSTER: usize = 4;
const NOTHING: &str = "none";

impl Comparison<'_> {
    pub(super) fn compare_worlds(&mut self) {
        let (old, new) = (World::of(self.old), World::of(self.new));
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
        for slot in (0..before.monsters.len()).filter(|slot| !survivors.contains(slot)) {
            self.add_whole_monster(before, slot, false);
        }
        for (new_slot, slot) in survivors.iter().enumerate() {
            self.compare_monster(
                [before, after],
                [*slot, new_slot],
                [&before.monsters[*slot], &after.monsters[new_slot]],
            );
        }
        for slot in survivors.len()..after.monsters.len() {
            self.add_whole_monster(after, slot, true);
        }
        if before.monsters.len() == after.monsters.len() {
            for (slot, (old, new)) in (after.monsters.len()..).zip(before.unused_slots.iter().zip(&after.unused_slots))
            {
                self.compare_monster([before, after], [slot; 2], [old, new]);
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

    /// The columns that hold all of a monster, once each.
    fn stored_columns(&self, is_live: bool) -> impl Iterator<Item = &'static WorldColumn<TowerMonster>> + use<> {
        let can_carry = self.new.edition().has_carried_objects();
        let has_plain_byte = !is_live && !can_carry;
        MONSTERS.columns.iter().filter(move |column| match column.name {
            _ if column.edit.is_none() => false,
            "type_and_floor" => has_plain_byte,
            "type" | "floor" => !has_plain_byte,
            "carries" => can_carry,
            "hp" => is_live,
            _ => true,
        })
    }

    fn compare_monster(&mut self, towers: [&Tower; 2], slots: [usize; 2], monsters: [&TowerMonster; 2]) {
        if monsters[0] == monsters[1] {
            return;
        }
        let games = [self.old, self.new];
        let rows = [0, 1].map(|side| WorldRow {
            game: games[side],
            tower: towers[side],
            slot: slots[side],
            record: monsters[side],
        });
        let mut keys = vec![("tower", towers[0].name.id.into()), ("slot", (slots[0] as i64).into())];
        for column in self.stored_columns(towers.iter().all(|tower| tower.is_current)) {
            let cells = rows.each_ref().map(|row| (column.cell)(row));
            if cells[0] == cells[1] {
                continue;
            }
            let in_record =
                PACKED_COLUMNS.iter().position(|name| *name == column.name).filter(|_| !towers[1].is_current);
            let offset = towers[1].monster_offset(self.new, slots[1]) + in_record.unwrap_or(0);
            let texts = [0, 1].map(|side| shown(&cells[side], games[side]));
            let change = Change::of(towers[0].monster_name(slots[0]), column.name, texts, offset, self.new);
            self.diff
                .changes
                .push(Change { values: cells.each_ref().map(|cell| cell.number().unwrap_or(0)), ..change });
            keys.push((column.name, self.toml_value(&cells[1])));
        }
        if keys.len() > 2 {
            self.add_world_entry(MONSTERS.row_name, keys);
        }
    }

    fn add_whole_monster(&mut self, tower: &Tower, slot: usize, is_added: bool) {
        let game = if is_added { self.new } else { self.old };
        let monster = &tower.monsters[slot];
        let place = tower.standing_place(monster).map(|position| format!(" at {position}")).unwrap_or_default();
        let what = format!("level {} {}{place}", monster.level, monster.creature_name(game.edition()));
        let offset = tower.monster_offset(game, slot);
        self.add_presence(tower.monster_name(slot), MONSTERS.row_name, (what, 1), is_added, offset);

        let mut keys = vec![("tower", tower.name.id.into())];
        if is_added {
            let row = WorldRow { game, tower, slot, record: monster };
            let mut columns: Vec<_> = self.stored_columns(true).filter(|column| column.name != "hp").collect();
            columns.retain(|column| column.name != "carries" || monster.carried.is_some());
            keys.extend(columns.into_iter().map(|column| (column.name, self.toml_value(&(column.cell)(&row)))));
        } else {
            keys.extend([("slot", (slot as i64).into()), ("remove", true.into())]);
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
        self.add_presence(subject, ITEMS.row_name, (item.in_words(game), item.code), is_added, offset);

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

    /// Adds a change from nothing to `what`, or the reverse.
    fn add_presence(
        &mut self,
        subject: String,
        field: &'static str,
        what: (String, u8),
        is_added: bool,
        offset: usize,
    ) {
        let mut texts = [NOTHING.to_owned(), what.0];
        let mut values = [0, what.1.into()];
        if !is_added {
            texts.reverse();
            values.reverse();
        }
        self.diff.changes.push(Change { values, ..Change::of(subject, field, texts, offset, self.new) });
    }

    /// A save's towers are a moment of play, and no mod to carry to another copy.
    fn add_world_entry(&mut self, heading: &str, keys: Vec<(&str, toml::Value)>) {
        if self.new.is_save() {
            self.diff.left_out_of_edits.insert("a save's monsters and items");
        } else {
            self.diff.add_entry(heading, keys);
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
            let is_only_marked = |offset: &usize| difference(*offset) & !(Cell::HAS_OBJECTS | Cell::IS_OCCUPIED) == 0;
            self.explained.extend(flags.filter(|offset| difference(*offset) != 0).filter(is_only_marked));
        }
    }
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
