//! The names and portraits that differ between two executables of one game.

use super::changes::{Change, Described};
use super::comparison::Comparison;
use crate::game::objects::{self, REMAINS};
use crate::game::{Game, Names, PORTRAIT, Picture, WordTables, suits_an_object};
use crate::release::{CHAMPIONS, Resource, sha256};

const NAME: &str = "name";
/// The tables whose sizes and places a rename changes.
pub const WORD_TABLES: [Resource; 4] =
    [Resource::Words, Resource::OtherWords, Resource::ObjectText, Resource::ObjectTextAddress];

impl Comparison<'_> {
    pub fn compare_names(&mut self) {
        let count = self.diff.changes.len();
        for index in 0..CHAMPIONS {
            self.compare_champion_name(index);
        }
        for code in objects::ALL {
            self.compare_object_name(code);
        }
        if self.diff.changes.len() > count {
            let [before, after] = [self.old, self.new].map(|game| WordTables::read(game).map(WordTables::dialogue));
            if before.is_some() && before == after {
                self.explained
                    .extend(WORD_TABLES.into_iter().filter_map(|table| self.new.layout().table(table)).flatten());
            }
        }
    }

    fn compare_champion_name(&mut self, index: usize) {
        let (old, new) = (self.old.names(), self.new.names());
        let (Some(before), Some(after)) = (old.first_and_last(index), new.first_and_last(index)) else {
            return;
        };
        let Some(table) = self.new.layout().table(Resource::Words).filter(|_| before != after) else { return };
        let change = Change::of(old.champion(index), NAME, [old.whole(index), new.whole(index)], table.start, self.new);
        let names = [change.from.clone(), change.to.clone()];
        let described = Some(Described::renaming(&old.champion(index), &new.champion(index), names));
        self.diff.changes.push(Change { index: Some(index), described, ..change });
    }

    fn compare_object_name(&mut self, code: u8) {
        let (old, new) = (self.old.names(), self.new.names());
        let (Some(before), Some(after)) = (old.object(code), new.object(code)) else { return };
        let Some(table) = self.new.layout().table(Resource::ObjectDefinitions).filter(|_| before != after) else {
            return;
        };
        if follows_its_champion(code, old, new) {
            return;
        }
        let words = table.start + 4 * usize::from(code) + 2;
        if suits_an_object(after) && object_text(self.old) != object_text(self.new) {
            self.explained.extend(words..words + 2);
        }
        let names = [before, after].map(str::to_owned);
        let described = Some(Described::renaming(&old.object_label(code), &new.object_label(code), names.clone()));
        self.diff
            .changes
            .push(Change { described, ..Change::of(old.object_and_code(code), NAME, names, words, self.new) });
    }

    pub fn compare_portraits(&mut self) {
        let digest = |picture: Picture| sha256(&picture.inks)[..8].to_owned();
        for index in 0..CHAMPIONS {
            let has_same_form = self.old.champions()[index].form == self.new.champions()[index].form;
            let (Some(before), Some(after)) = (self.old.portrait(index), self.new.portrait(index)) else { continue };
            if before != after && has_same_form {
                let offsets = self.new.portrait_offsets(index);
                let name = self.old.names().champion(index);
                let change = Change::of(name, PORTRAIT, [before, after].map(digest), offsets[0], self.new);
                let described =
                    Described::new(&change.subject, PORTRAIT, ["the old picture", "a new picture"].map(str::to_owned));
                self.diff.changes.push(Change {
                    index: Some(index),
                    described: Some(described.saying("a new portrait")),
                    ..change
                });
                self.explained.extend(offsets);
            }
        }
    }
}

/// Whether an object is a champion's remains, and its name has changed only as the champion's has.
pub fn follows_its_champion(code: u8, old: &Names, new: &Names) -> bool {
    let champion = usize::from(code.wrapping_sub(*REMAINS.start()));
    let renamed = |name: &str| name.replacen(&old.champion(champion), &new.champion(champion), 1);
    REMAINS.contains(&code) && old.object(code).map(renamed).as_deref() == new.object(code)
}

fn object_text(game: &Game) -> Option<&[u8]> {
    game.table(Resource::ObjectText).ok()
}
