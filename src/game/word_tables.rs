//! Editing the two word lists that names are made from.
//!
//! The game scans each list from its start, so a word may have any length as long as the list fits its space.

use std::ops::Range;

use super::names::champion_in_word;
use super::{Game, ObjectDefinition, objects};
use crate::diagnostic::Code;
use crate::release::words::{self, ALL_WORDS, FILLER, FIRST_REMAINS_WORD, LAST_NAMES, NO_WORD, OBJECT_WORDS};
use crate::release::{CHAMPIONS, Resource};
use crate::text::{Mistake, plural};

type Word = Vec<u8>;

#[derive(Clone, Debug)]
pub(crate) struct WordTables<'a> {
    game: &'a Game,
    /// The champions' names, and dialogue.
    list: Vec<Word>,
    object_words: Vec<Word>,
    definitions: Vec<ObjectDefinition>,
    former_definitions: Vec<ObjectDefinition>,
    list_room: Range<usize>,
    text_room: Range<usize>,
}

fn bytes_of(words: &[Word]) -> usize {
    words.iter().map(|word| word.len() + 1).sum()
}

impl<'a> WordTables<'a> {
    /// Reads both lists. `None` unless the file itself holds both, and each ends within its space.
    pub fn read(game: &'a Game) -> Option<Self> {
        let layout = game.layout();
        let list_room = layout.table(Resource::Words)?.start..layout.table(Resource::OtherWords)?.end;
        let text_room = layout.table(Resource::ObjectText)?;
        let text_start = layout.object_text_start(game.bytes())?;
        let definitions = game.objects().ok()?;
        let mut tables = Self {
            game,
            list: Vec::new(),
            object_words: Vec::new(),
            former_definitions: definitions.clone(),
            definitions,
            list_room,
            text_room,
        };
        let is_shared = tables.lists_share_space();
        let list_end = if is_shared { text_start } else { tables.list_room.end };
        let read = |place: Range<usize>, count| {
            let words: Vec<Word> = words::split(game.bytes().get(place)?).take(count).map(<[u8]>::to_vec).collect();
            (words.len() == count).then_some(words)
        };
        tables.list = read(tables.list_room.start..list_end, ALL_WORDS)?;
        tables.object_words = read(text_start..tables.text_room.end, OBJECT_WORDS)?;
        (is_shared || text_start == tables.text_room.start).then_some(tables)
    }

    /// Whether the lists can share space: the object text follows the word list, and its one address can be patched.
    fn lists_share_space(&self) -> bool {
        self.list_room.end == self.text_room.start && self.game.layout().table(Resource::ObjectTextAddress).is_some()
    }

    /// The words in the list other than the champions' names.
    pub fn dialogue(mut self) -> Vec<Word> {
        self.list.drain(LAST_NAMES..LAST_NAMES + CHAMPIONS);
        self.list.split_off(CHAMPIONS)
    }

    /// Sets a champion's first and last names, and renames the remains if they start with the old first name.
    pub fn rename_champion(&mut self, index: usize, first: &str, last: &str) -> Result<(), Mistake> {
        let remains = objects::remains(index);
        let words = self.definitions[usize::from(remains)].words;
        let mut parts: Vec<Word> = words.into_iter().filter_map(|word| self.object_word(word)).collect();
        let after_name = parts.first().and_then(|part| part.strip_prefix(&self.list[index][..]));
        let after_name = after_name.filter(|rest| rest.first().is_none_or(|mark| *mark == b' '));
        if let Some(rest) = after_name.filter(|_| self.game.edition().has_named_remains()) {
            parts[0] = [first.as_bytes(), rest].concat();
            // Each remains object keeps its own word slot.
            self.point_at(remains, &parts, &[]).ok_or_else(|| self.no_spare_word())?;
        }
        self.list[index] = first.into();
        self.list[LAST_NAMES + index] = last.into();
        Ok(())
    }

    /// Frees the words of an object that is about to be renamed, so that any new name may take them.
    pub fn release(&mut self, code: u8) {
        self.definitions[usize::from(code)].words = [NO_WORD; 2];
    }

    /// Renames an object, using the first split in `ways` that needs the fewest new words, and then the fewest bytes.
    pub fn rename_object(&mut self, code: u8, ways: &[Vec<&str>]) -> Result<(), Mistake> {
        let of_remains = FIRST_REMAINS_WORD..FIRST_REMAINS_WORD + CHAMPIONS as u8;
        let shareable: Vec<u8> = (0..OBJECT_WORDS as u8).filter(|word| !of_remains.contains(word)).collect();
        let tried = ways.iter().filter_map(|parts| {
            let parts: Vec<Word> = parts.iter().map(|part| part.as_bytes().to_vec()).collect();
            let mut tables = self.clone();
            tables.point_at(code, &parts, &shareable)?;
            Some(tables)
        });
        let cost = |tables: &Self| (std::cmp::Reverse(tables.spare_words().len()), -tables.free_characters()[1]);
        *self = tried.min_by_key(cost).ok_or_else(|| self.no_spare_word())?;
        Ok(())
    }

    fn object_word(&self, word: u8) -> Option<Word> {
        self.object_words.get(usize::from(word)).cloned()
    }

    /// Gives an object these one or two words, without changing any word that another object uses.
    ///
    /// Reuses a matching word that the object had or that is `shareable`. Otherwise overwrites a spare word.
    fn point_at(&mut self, code: u8, parts: &[Word], shareable: &[u8]) -> Option<()> {
        self.release(code);
        let own = self.former_definitions[usize::from(code)].words;
        let known: Vec<u8> =
            own.iter().chain(shareable).copied().filter(|word| self.is_in_object_text(*word)).collect();
        let mut missing = Vec::new();
        for (place, part) in parts.iter().enumerate() {
            match known.iter().find(|word| self.object_word(**word).as_ref() == Some(part)) {
                Some(word) => self.definitions[usize::from(code)].words[place] = *word,
                None => missing.push((place, part)),
            }
        }
        for (place, part) in missing {
            let spare: Vec<u8> = self.spare_words().into_iter().filter(|word| self.is_in_object_text(*word)).collect();
            let word = *own.iter().find(|word| spare.contains(word)).or(spare.first())?;
            self.object_words[usize::from(word)].clone_from(part);
            self.definitions[usize::from(code)].words[place] = word;
        }
        Some(())
    }

    /// Whether the game takes this word from the object text.
    fn is_in_object_text(&self, word: u8) -> bool {
        champion_in_word(word, self.game.edition()).is_none()
    }

    /// The words that nothing prints, which can be emptied.
    fn spare_words(&self) -> Vec<u8> {
        let is_used = |word: &u8| self.definitions.iter().any(|object| object.words.contains(word));
        (0..OBJECT_WORDS as u8).filter(|word| !self.is_in_object_text(*word) || !is_used(word)).collect()
    }

    /// The free characters in the word list and in the object text. A negative count means an overflow.
    pub fn free_characters(&self) -> [isize; 2] {
        let slack: usize = self.spare_words().iter().map(|word| self.object_words[usize::from(*word)].len()).sum();
        let in_list = self.list_room.len() as isize - bytes_of(&self.list) as isize;
        let in_text = (self.text_room.len() + slack) as isize - bytes_of(&self.object_words) as isize;
        if self.lists_share_space() { [in_list + in_text; 2] } else { [in_list, in_text] }
    }

    fn no_spare_word(&self) -> Mistake {
        let free = plural(self.free_characters()[1].max(0) as usize, "character");
        let cause = format!("the name needs a new word, but all {OBJECT_WORDS} words are in use ({free} free)");
        let help = "build the name from words that other objects use, or first rename another object to free a word";
        Mistake::of(Code::PastLimit, cause, help)
    }

    /// Writes both lists, which must fit. Spare words are emptied, and the object text moved, only as far as is needed.
    pub fn write(mut self, bytes: &mut [u8]) {
        let list_end = self.list_room.start + bytes_of(&self.list);
        let is_pushed_on = self.lists_share_space() && list_end > self.text_room.start;
        let wanted_start = if is_pushed_on { list_end } else { self.text_room.start };
        for word in self.spare_words() {
            if wanted_start + bytes_of(&self.object_words) > self.text_room.end {
                self.object_words[usize::from(word)].clear();
            }
        }
        let text_start = wanted_start.min(self.text_room.end - bytes_of(&self.object_words));
        let list_room_end = if self.lists_share_space() { text_start } else { self.list_room.end };
        write_words(&self.list, &mut bytes[self.list_room.start..list_room_end]);
        write_words(&self.object_words, &mut bytes[text_start..self.text_room.end]);

        put_text_address(self.game, text_start, bytes);
        if let Some(table) = self.game.layout().table(Resource::ObjectDefinitions) {
            for (stored, object) in bytes[table].chunks_mut(4).zip(&self.definitions) {
                stored[2..].copy_from_slice(&object.words);
            }
        }
    }
}

fn put_text_address(game: &Game, text_start: usize, bytes: &mut [u8]) {
    let layout = game.layout();
    if let Some((operand, address)) = layout.table(Resource::ObjectTextAddress).zip(layout.address(text_start)) {
        bytes[operand].copy_from_slice(&address.to_be_bytes());
    }
}

/// Updates the code's pointer to the object text after raw blocks have replaced the words. The address differs between
/// releases, so the pointer is not extracted as a block.
///
/// If a rename moved the object text, the text fills all the space after the word list. Otherwise the text is at its
/// stock offset.
pub(crate) fn follow_object_text(game: &Game, bytes: &mut [u8]) {
    let layout = game.layout();
    let (Some(list), Some(text)) = (layout.table(Resource::Words), layout.table(Resource::ObjectText)) else { return };
    let Some(room) =
        bytes.get(list.start..text.end).filter(|room| Some(*room) != game.bytes().get(list.start..text.end))
    else {
        return;
    };
    let fills_the_rest =
        |size: &usize| words::size_with_filler(&room[*size..], OBJECT_WORDS) == Some(room.len() - size);
    let moved = words::size_with_filler(room, ALL_WORDS).filter(fills_the_rest);
    put_text_address(game, moved.map_or(text.start, |size| list.start + size), bytes);
}

/// Writes the words, and marks any space that they free with filler.
fn write_words(words: &[Word], room: &mut [u8]) {
    let new: Vec<u8> = words.iter().flat_map(|word| [&[word.len() as u8], &word[..]].concat()).collect();
    // Space that was never part of the list, as in the demo, is left unchanged.
    let is_blank = room[new.len()..].iter().all(|byte| *byte == 0);
    if !is_blank {
        room.fill(FILLER);
    }
    room[..new.len()].copy_from_slice(&new);
}
