//! What differs between the parties of two saves.

use super::changes::Change;
use super::comparison::Comparison;
use crate::game::world::{Cell, Map, Party};
use crate::release::{LIST_OFFSET, Resource};

impl Comparison<'_> {
    pub fn compare_parties(&mut self) {
        if let (Some(before), Some(after)) = (&self.old.world().party, &self.new.world().party) {
            self.compare_deaths(before, after);
            if !self.diff.changes.is_empty() {
                self.explain_cell_bits();
            }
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
                let outcome = if member.is_dead { "dies" } else { "revived" };
                let described = change.described.clone().map(|described| described.saying(outcome));
                self.diff.changes.push(Change {
                    described,
                    index: Some(member.index),
                    values: values.map(i64::from),
                    ..change
                });
                self.explained.extend(player.formation().chain([member.offset]));
            }
        }
    }

    /// Marks a cell's "has a pile" and "is occupied" bits as explained, since they follow from the other changes.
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
