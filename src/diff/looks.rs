//! The names and portraits that differ between two executables of one game.

use super::changes::{Change, Described};
use super::comparison::Comparison;
use crate::extract::export::{entry, line};
use crate::game::objects::{self, REMAINS};
use crate::game::{
    CHAMPION_TABLE, DIVIDER, Game, OBJECT_TABLE, PORTRAIT, Picture, RENAME, WordTables, suits_an_object,
};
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
            self.names = self.old.names();
            let [before, after] = [self.old, self.new].map(|game| WordTables::read(game).map(WordTables::dialogue));
            if before.is_some() && before == after {
                self.explained
                    .extend(WORD_TABLES.into_iter().filter_map(|table| self.new.layout().table(table)).flatten());
            }
        }
    }

    fn compare_champion_name(&mut self, index: usize) {
        let (old, new) = (self.old.names(), self.new.names());
        let (Some(before), Some(after @ [first, last])) = (old.first_and_last(index), new.first_and_last(index)) else {
            return;
        };
        let Some(table) = self.new.layout().table(Resource::Words).filter(|_| before != after) else { return };
        let change = Change::of(old.champion(index), NAME, [old.whole(index), new.whole(index)], table.start, self.new);
        let names = [change.from.clone(), change.to.clone()];
        let described = Some(Described::renaming(&old.champion(index), &new.champion(index), names));
        self.diff.changes.push(Change { index: Some(index), described, ..change });
        // If either name contains a space, only a divider makes sure that the two are split the same way again.
        let is_plain = !first.contains(' ') && !last.contains(' ');
        let name = if is_plain { new.whole(index) } else { format!("{first}{DIVIDER}{last}") };
        self.diff.edits.names += &entry(&CHAMPION_TABLE, [line("index", index as i64), line(RENAME, name)]);
    }

    fn compare_object_name(&mut self, code: u8) {
        let (old, new) = (self.old.names(), self.new.names());
        let (Some(before), Some(after)) = (old.object(code), new.object(code)) else { return };
        let Some(table) = self.new.layout().table(Resource::ObjectDefinitions).filter(|_| before != after) else {
            return;
        };
        if REMAINS.contains(&code) {
            let champion = usize::from(code - REMAINS.start());
            if before.replacen(&old.champion(champion), &new.champion(champion), 1) == after {
                return;
            }
        }
        let words = table.start + 4 * usize::from(code) + 2;
        // Editing the object's word numbers gives the same name only if the words already exist, so export a rename.
        if suits_an_object(after) {
            self.diff.edits.names +=
                &entry(&OBJECT_TABLE, [line("name", old.object_and_code(code)), line(RENAME, after)]);
            if object_text(self.old) != object_text(self.new) {
                self.explained.extend(words..words + 2);
            }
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
                self.diff.left_out_of_edits.insert("portraits");
            }
        }
    }
}

fn object_text(game: &Game) -> Option<&[u8]> {
    game.table(Resource::ObjectText).ok()
}
