//! A copy's own names for its champions and objects.

use super::ObjectDefinition;
use super::new_name::DIVIDER;
use crate::diagnostic::{Code, Term, message};
use crate::release::{CHAMPIONS, Edition, words};
use crate::text::{
    Mistake, fold, has_undecoded_punctuation, is_plain_words, latin1, list_with, number, number_in, quote, unknown,
};

/// The object that a user's text means.
pub(crate) struct ObjectChoice {
    pub code: u8,
    /// A note saying which object was chosen, if the text's name and code disagree in this copy.
    pub note: Option<String>,
}

/// The names in a copy, with any control characters escaped. A save has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// First and last names.
    champions: Vec<[String; 2]>,
    objects: Vec<String>,
    /// The object names, folded in advance because every exported slot is looked up here.
    folded_objects: Vec<String>,
}

impl Names {
    pub(super) fn read(
        word_list: &[u8],
        object_text: &[u8],
        definitions: &[ObjectDefinition],
        edition: Edition,
    ) -> Self {
        let decode = |bytes, count| -> Vec<String> {
            words::split(bytes).take(count).map(|word| latin1(word).trim().to_owned()).collect()
        };
        let names = decode(word_list, words::NAME_WORDS);
        let last_names = names.get(words::LAST_NAMES..).unwrap_or_default();
        let champions = names.iter().zip(last_names).map(|(first, last)| [first.clone(), last.clone()]).collect();

        let object_words = decode(object_text, words::OBJECT_WORDS);
        let name = |object: &ObjectDefinition| {
            let words = object.words.iter().filter_map(|word| match champion_in_word(*word, edition) {
                Some(champion) => names.get(champion),
                None => object_words.get(usize::from(*word)),
            });
            words.map(String::as_str).collect::<Vec<_>>().join(" ").trim().to_owned()
        };
        let objects: Vec<String> = definitions.iter().map(name).collect();
        Self { champions, folded_objects: objects.iter().map(|name| fold(name)).collect(), objects }
    }

    /// A champion's first name, if the copy has names.
    pub fn first(&self, index: usize) -> Option<&str> {
        self.champions.get(index).map(|[first, _]| first.as_str()).filter(|name| !name.is_empty())
    }

    /// A champion's first name, or `champion 3`.
    pub fn champion(&self, index: usize) -> String {
        self.first(index).map_or_else(|| format!("champion {index}"), str::to_owned)
    }

    /// A champion's whole name, or `champion 3`.
    pub fn whole(&self, index: usize) -> String {
        self.champions.get(index).map_or_else(|| self.champion(index), |names| names.join(" ").trim_end().to_owned())
    }

    /// A champion's first and last names, if the copy has names.
    pub(crate) fn first_and_last(&self, index: usize) -> Option<&[String; 2]> {
        self.champions.get(index)
    }

    /// A champion's full name in the syntax of a rename: `FIRST|LAST` if the first name has a space, or `FIRST LAST`.
    pub(crate) fn rename_text(&self, index: usize) -> Option<String> {
        let [first, last] = self.first_and_last(index)?;
        Some(if first.contains(' ') { format!("{first}{DIVIDER}{last}") } else { self.whole(index) })
    }

    /// An object's name, if it has one.
    pub fn object(&self, code: u8) -> Option<&str> {
        self.objects.get(usize::from(code)).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// An object's name and code, as `PLATE MAIL (0x1D)`.
    pub fn object_and_code(&self, code: u8) -> String {
        match self.object(code) {
            _ if code == 0 => "none".to_owned(),
            Some(name) => format!("{name} ({code:#04X})"),
            None => format!("{code:#04X}"),
        }
    }

    /// The names of some objects, as a list to choose from.
    pub(crate) fn choice_of(&self, codes: impl Iterator<Item = u8>) -> String {
        list_with("or", &Vec::from_iter(codes.map(|code| self.object_label(code))))
    }

    /// The shortest text that [`find_object`](Self::find_object) reads as `code`.
    pub fn object_label(&self, code: u8) -> String {
        let bare = self
            .object(code)
            .filter(|name| code != 0 && name.starts_with(char::is_alphanumeric) && self.find_object(name) == Ok(code));
        bare.map_or_else(|| self.object_and_code(code), str::to_owned)
    }

    /// An object's text in a CSV cell: its label, or its code if a spreadsheet might alter the label.
    pub(crate) fn object_cell(&self, code: u8) -> String {
        let is_safe = code != 0 && self.object(code).is_some_and(is_plain_words);
        if is_safe { self.object_label(code) } else { format!("{code:#04X}") }
    }

    /// The champion with this index, first name or whole name.
    pub fn find_champion(&self, written: &str) -> Result<usize, Mistake> {
        if number(written).is_some() {
            return Ok(number_in(written, 0..=CHAMPIONS as i64 - 1, "champion")? as usize);
        }
        match self.champions_called(written)[..] {
            [index] => Ok(index),
            [] if self.champions.is_empty() => Err(needs_names("champion", written)),
            [] => {
                let first_names: Vec<&String> = self.champions.iter().map(|[first, _]| first).collect();
                let whole_names: Vec<String> = (0..self.champions.len()).map(|index| self.whole(index)).collect();
                let by_first = unknown("champion", written, &first_names);
                let by_whole = unknown("champion", written, &whole_names);
                Err(Mistake::best_guess(&[&by_first, &by_whole], &by_first))
            }
            ref several => Err(Mistake::of(
                Code::Ambiguous,
                format!("{} champions are called {}", several.len(), quote(written)),
                format!("give an index: one of {several:?}"),
            )),
        }
    }

    pub(crate) fn champions_called(&self, written: &str) -> Vec<usize> {
        let wanted = fold(written);
        if wanted.is_empty() {
            return Vec::new();
        }
        let is_match = |name: &str| fold(name) == wanted || has_undecoded_punctuation(written, name);
        let is_called = |index: &usize| is_match(&self.champions[*index][0]) || is_match(&self.whole(*index));
        (0..self.champions.len()).filter(is_called).collect()
    }

    /// The object with this code or name; `none` is the empty slot.
    ///
    /// `NAME (CODE)` is for duplicate names and for edits shared between releases. If the name and the code disagree in
    /// this copy, the name wins, provided that exactly one object has it.
    pub fn find_object(&self, written: &str) -> Result<u8, Mistake> {
        self.choose_object(written).map(|choice| choice.code)
    }

    /// Finds an object like [`find_object`](Self::find_object), adding a note if the name and the code disagree.
    pub(crate) fn choose_object(&self, written: &str) -> Result<ObjectChoice, Mistake> {
        let with_code = written.trim().strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        match with_code.filter(|(_, digits)| number(digits).is_some()) {
            Some((name, digits)) => Ok(self.reconcile(name, object_code(digits)?)),
            None => Ok(ObjectChoice { code: self.by_code_or_name(written)?, note: None }),
        }
    }

    fn by_code_or_name(&self, written: &str) -> Result<u8, Mistake> {
        if number(written).is_some() {
            return object_code(written);
        }
        if fold(written) == "none" {
            return Ok(0);
        }
        match self.objects_called(written)[..] {
            [code] => Ok(code),
            [] if self.objects.is_empty() => Err(needs_names("object", written)),
            [] => {
                let help = message![Term::List("objects"), " lists the names and codes"];
                Err(unknown("object", written, &self.objects).or_help(|_| help))
            }
            ref several => {
                let codes: Vec<String> = several.iter().map(|code| format!("{code:#04X}")).collect();
                let cause = format!("{} objects are called {}", codes.len(), quote(written));
                Err(Mistake::of(Code::Ambiguous, cause, format!("give a code: {}", codes.join(", "))))
            }
        }
    }

    fn reconcile(&self, name: &str, code: u8) -> ObjectChoice {
        let Some(here) = self.object(code).filter(|here| fold(here) != fold(name)) else {
            return ObjectChoice { code, note: None };
        };
        let chosen = match self.objects_called(name)[..] {
            [only] => only,
            _ => code,
        };
        let used = self.object_and_code(chosen);
        let note = format!("in this copy, {code:#04X} is {here}, not {}; using {used}", quote(name));
        ObjectChoice { code: chosen, note: Some(note) }
    }

    pub(crate) fn objects_called(&self, written: &str) -> Vec<u8> {
        let wanted = fold(written);
        let is_match =
            |(folded, name): (&String, &String)| *folded == wanted || has_undecoded_punctuation(written, name);
        let names = self.folded_objects.iter().zip(&self.objects);
        names.zip(0..).filter(|(names, _)| !wanted.is_empty() && is_match(*names)).map(|(_, code)| code).collect()
    }
}

/// In the Extended Levels, the name of a champion's remains has a word index that stands for the champion's first
/// name. Returns that champion, if `word` is such an index.
pub(super) fn champion_in_word(word: u8, edition: Edition) -> Option<usize> {
    let champion = usize::from(word.checked_sub(words::FIRST_REMAINS_WORD)?);
    (champion < CHAMPIONS && !edition.has_named_remains()).then_some(champion)
}

fn object_code(digits: &str) -> Result<u8, Mistake> {
    Ok(number_in(digits, 0..=255, "object code")? as u8)
}

fn needs_names(what: &str, written: &str) -> Mistake {
    let help = message!["this copy holds no names: give the number, or name a save's executable with ", Term::Game];
    Mistake::of(Code::NeedsGame, format!("unknown {what} {}", quote(written)), help)
}
