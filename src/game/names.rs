//! A copy's own names for its champions and objects.

use super::ObjectDefinition;
use crate::release::{CHAMPIONS, words};
use crate::text::{Mistake, fold, latin1, number, number_in, quote, unknown};

const NEEDS_NAMES: &str = "this copy holds no names: give the number, or name a save's executable with --game";

/// The names in a copy, with any control characters escaped. A save has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// First and last names.
    champions: Vec<[String; 2]>,
    objects: Vec<String>,
    /// Every exported slot is looked up here, so they are folded once.
    folded_objects: Vec<String>,
}

impl Names {
    pub(super) fn read(word_list: &[u8], object_text: &[u8], definitions: &[ObjectDefinition]) -> Self {
        let decode = |bytes, count| -> Vec<String> {
            words::split(bytes).take(count).map(|word| latin1(word).trim().to_owned()).collect()
        };
        let names = decode(word_list, words::NAME_WORDS);
        let last_names = names.get(words::LAST_NAMES..).unwrap_or_default();
        let champions = names.iter().zip(last_names).map(|(first, last)| [first.clone(), last.clone()]).collect();

        let object_words = decode(object_text, words::OBJECT_WORDS);
        let name = |object: &ObjectDefinition| {
            let words = object.words.iter().filter_map(|index| object_words.get(usize::from(*index)));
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
        self.champions.get(index).map_or_else(|| self.champion(index), |names| names.join(" "))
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

    /// The shortest text that [`find_object`](Self::find_object) reads as `code`.
    pub fn object_label(&self, code: u8) -> String {
        let bare = self.object(code).filter(|name| code != 0 && self.find_object(name) == Ok(code));
        bare.map_or_else(|| self.object_and_code(code), str::to_owned)
    }

    /// The champion with this index, first name or whole name.
    pub fn find_champion(&self, written: &str) -> Result<usize, Mistake> {
        if number(written).is_some() {
            return Ok(number_in(written, 0..=CHAMPIONS as i64 - 1, "champion")? as usize);
        }
        match self.champions_called(written)[..] {
            [index] => Ok(index),
            [] if self.champions.is_empty() => {
                Err(Mistake::new(format!("unknown champion {}", quote(written)), NEEDS_NAMES))
            }
            [] => {
                let firsts: Vec<&String> = self.champions.iter().map(|[first, _]| first).collect();
                let mistake = unknown("champion", written, &firsts);
                let by_whole =
                    unknown("champion", written, &(0..firsts.len()).map(|i| self.whole(i)).collect::<Vec<_>>());
                Err(if by_whole.is_suggestion() && !mistake.is_suggestion() { by_whole } else { mistake })
            }
            ref several => Err(Mistake::new(
                format!("{} champions are called {}", several.len(), quote(written)),
                format!("give an index: one of {several:?}"),
            )),
        }
    }

    pub(crate) fn champions_called(&self, written: &str) -> Vec<usize> {
        let wanted = fold(written);
        let answers = |index: &usize| fold(&self.champions[*index][0]) == wanted || fold(&self.whole(*index)) == wanted;
        (0..self.champions.len()).filter(answers).filter(|_| !wanted.is_empty()).collect()
    }

    /// The object with this code or name; `none` is the empty slot.
    ///
    /// `NAME (CODE)` is for names that repeat and for edits that travel between releases. Where the two
    /// disagree here, a name that only one object has wins.
    pub fn find_object(&self, written: &str) -> Result<u8, Mistake> {
        self.find_object_noting(written, &mut Vec::new())
    }

    /// `notes` gains what was done where a name and its code disagree.
    pub(crate) fn find_object_noting(&self, written: &str, notes: &mut Vec<String>) -> Result<u8, Mistake> {
        let code = |text| number_in(text, 0..=255, "object code").map(|code| code as u8);
        if number(written).is_some() {
            return code(written);
        }
        if fold(written) == "none" {
            return Ok(0);
        }
        let with_code = written.trim().strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        if let Some((name, digits)) = with_code.filter(|(_, digits)| number(digits).is_some()) {
            return Ok(self.reconcile(name, code(digits)?, notes));
        }
        match self.objects_called(written)[..] {
            [code] => Ok(code),
            [] if self.objects.is_empty() => {
                Err(Mistake::new(format!("unknown object {}", quote(written)), NEEDS_NAMES))
            }
            [] => {
                let mistake = unknown("object", written, &self.objects);
                let help = "`wych show COPY objects` lists the names and codes".to_owned();
                Err(if mistake.is_suggestion() { mistake } else { Mistake { help, ..mistake } })
            }
            ref several => {
                let codes: Vec<String> = several.iter().map(|code| format!("{code:#04X}")).collect();
                let cause = format!("{} objects are called {}", codes.len(), quote(written));
                Err(Mistake::new(cause, format!("give a code: {}", codes.join(", "))))
            }
        }
    }

    fn reconcile(&self, name: &str, code: u8, notes: &mut Vec<String>) -> u8 {
        let Some(here) = self.object(code).filter(|here| fold(here) != fold(name)) else { return code };
        let chosen = match self.objects_called(name)[..] {
            [only] => only,
            _ => code,
        };
        let using = self.object_and_code(chosen);
        notes.push(format!("{code:#04X} names {here} in this copy, not {}; {using} is used", quote(name)));
        chosen
    }

    pub(crate) fn objects_called(&self, written: &str) -> Vec<u8> {
        let wanted = fold(written);
        let codes = self.folded_objects.iter().zip(0..).filter(|(name, _)| !wanted.is_empty() && **name == wanted);
        codes.map(|(_, code)| code).collect()
    }
}
