//! What keys, crystals and gems are called.

use crate::diagnostic::Code;
use crate::game::Names;
use crate::text::{Mistake, fold, is_plain_words, list_with, quote};

/// The colours that the game's code gives to doors and sockets.
const BY_COLOUR: [(u8, &str); 15] = [
    (0x50, "Bronze Key"),
    (0x51, "Iron Key"),
    (0x52, "Serpent Key"),
    (0x53, "Chaos Key"),
    (0x54, "Dragon Key"),
    (0x55, "Moon Key"),
    (0x56, "Chromatic Key"),
    (0x60, "Serpent Crystal"),
    (0x61, "Chaos Crystal"),
    (0x62, "Dragon Crystal"),
    (0x63, "Moon Crystal"),
    (0x64, "Gray Gem"),
    (0x65, "Bluish Gem"),
    (0x66, "Brown Gem"),
    (0x67, "Tan Gem"),
];

impl Names {
    /// An object's label. A key, crystal or gem that has no name of its own in this copy goes by its colour.
    pub(crate) fn quest_label(&self, code: u8) -> String {
        let own = self.object(code).filter(|name| is_plain_words(name) && self.objects_called(name) == [code]);
        let by_colour = BY_COLOUR.iter().find(|(known, name)| *known == code && self.objects_called(name).is_empty());
        own.or(by_colour.map(|(_, name)| *name)).map_or_else(|| self.object_cell(code), str::to_owned)
    }

    /// An object's name for a list to choose from. Objects that share a name are numbered from 1, in place of a code.
    pub(crate) fn plain_label(&self, code: u8) -> String {
        let by_colour = BY_COLOUR.iter().find(|(known, _)| *known == code).map(|(_, name)| (*name).to_owned());
        let Some(name) = self.object(code).filter(|_| code != 0) else {
            return if code == 0 { "none".to_owned() } else { by_colour.unwrap_or_else(|| format!("object {code}")) };
        };
        let namesakes = Vec::from_iter((1..=u8::MAX).filter(|other| self.object(*other) == Some(name)));
        let number = namesakes.iter().take_while(|other| **other <= code).count();
        if namesakes.len() == 1 { name.to_owned() } else { by_colour.unwrap_or_else(|| format!("{name} {number}")) }
    }

    /// A text with the [plain label](Self::plain_label) in place of each object's name and code.
    pub(crate) fn without_codes(&self, text: String) -> String {
        let named = (1..=u8::MAX).filter(|code| self.object(*code).is_some());
        named.fold(text, |text, code| match self.object_and_code(code) {
            coded if text.contains(&coded) => text.replace(&coded, &self.plain_label(code)),
            _ => text,
        })
    }

    /// The object that a [`quest_label`](Self::quest_label) stands for.
    pub(crate) fn find_object_or_colour(&self, written: &str) -> Result<u8, Mistake> {
        let by_colour = || BY_COLOUR.iter().find(|(_, name)| fold(name) == fold(written)).map(|(code, _)| *code);
        self.find_object(written).or_else(|unknown| by_colour().ok_or(unknown))
    }

    /// The same for an object that must be one of `codes`. `what` is their noun.
    pub(crate) fn find_quest_object(
        &self,
        written: &str,
        codes: &std::ops::RangeInclusive<u8>,
        what: &str,
    ) -> Result<u8, Mistake> {
        self.find_object_or_colour(written).ok().filter(|code| codes.contains(code)).ok_or_else(|| {
            let usual = BY_COLOUR.iter().filter(|(code, _)| codes.contains(code));
            let names = Vec::from_iter(usual.map(|(code, _)| self.quest_label(*code)));
            let cause = format!("{} is not {what}", quote(written));
            Mistake::of(Code::UnknownName, cause, format!("choose {}", list_with("or", &names)))
        })
    }
}
