//! The grammar that names a fighter: `orla`, `0:level=9,body=plate-mail`, `monster:level=5`,
//! `monster:tower=serp,slot=3`.

use super::{Column, Fighter, Game, NamedChampion, Phrase, champion_field, champion_fields};
use crate::diagnostic::{Code, Term, message};
use crate::text::{Mistake, Placed, amount, choose, fold, new_number, number_in, unknown};

/// A field that a fighter string can set: a champion's column, or a monster's level or hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FighterField {
    Champion(&'static Column),
    MonsterLevel,
    MonsterHp,
}

impl FighterField {
    pub fn named(name: &str, fighter: &Fighter, game: &Game) -> Result<Self, Mistake> {
        match fighter {
            Fighter::Champion { .. } => champion_field(name, game.edition()).map(Self::Champion),
            Fighter::Monster { .. } => {
                choose("monster field", name, [Self::MonsterLevel, Self::MonsterHp].map(|field| (field.name(), field)))
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Champion(field) => field.name,
            Self::MonsterLevel => "level",
            Self::MonsterHp => "hp",
        }
    }

    pub fn parse(self, written: &str, game: &Game) -> Result<i64, Mistake> {
        match self {
            Self::Champion(field) => field.parse_field(game, written),
            Self::MonsterLevel => number_in(written, 0..=u8::MAX.into(), "level"),
            Self::MonsterHp => number_in(written, 0..=u16::MAX.into(), "hp"),
        }
    }

    pub fn set(self, fighter: &mut Fighter, value: i64) {
        match (self, fighter) {
            (Self::Champion(field), Fighter::Champion { champion, .. }) => field.set(champion, value),
            (Self::MonsterLevel, Fighter::Monster { level, .. }) => *level = value as u8,
            (Self::MonsterHp, Fighter::Monster { hp, .. }) => *hp = Some(value as u16),
            _ => {}
        }
    }
}

impl Game {
    /// Parses a fighter string, such as `orla` or `monster:level=5`. A bare `monster` has level 1.
    pub fn fighter(&self, text: &str) -> Result<Fighter, Mistake> {
        let mut phrase = Phrase::parse(text)?;
        let mut fighter = match self.champion_of(&phrase)? {
            Some(index) => self.stock_fighter(index.into()),
            None => self.take_monster(&mut phrase)?.0,
        };
        self.assign_fields(&phrase, &mut fighter)?;
        Ok(fighter)
    }

    /// Reads a fighter string without applying its fields. `None` for a monster.
    pub(crate) fn named_champion(&self, text: &str) -> Result<Option<NamedChampion>, Mistake> {
        let phrase = Phrase::parse(text)?;
        self.champion_of(&phrase)?.map(|index| NamedChampion::read(self, index, &phrase)).transpose()
    }

    /// The index of the champion that a phrase is about; `None` for a monster.
    fn champion_of(&self, phrase: &Phrase<'_>) -> Result<Option<u8>, Mistake> {
        if fold(phrase.subject) == "monster" {
            return Ok(None);
        }
        let index = self.names().find_champion(phrase.subject).map_err(|as_champion| {
            let as_monster = unknown("fighter", phrase.subject, &["monster"]);
            Mistake::best_guess(&[&as_champion, &as_monster], &as_champion)
        });
        Ok(Some(index.at(&phrase.span(phrase.subject))? as u8))
    }

    /// Gives a fighter the fields of a phrase.
    pub(crate) fn assign_fields(&self, phrase: &Phrase<'_>, fighter: &mut Fighter) -> Result<(), Mistake> {
        if let Fighter::Champion { index, champion } = fighter {
            return NamedChampion::read(self, *index, phrase)?.apply_all(champion);
        }
        let mut assignments = Vec::new();
        for (key, value) in &phrase.assignments {
            assignments.push((FighterField::named(key, fighter, self).at(&phrase.span(key))?, *value));
        }
        // A monster's hit points depend on its level, so apply the level first wherever it is written.
        assignments.sort_by_key(|(field, _)| *field == FighterField::MonsterHp);
        for (field, value) in assignments.into_iter().filter(|(_, value)| amount(value) != Ok(Some(0))) {
            let current = match *fighter {
                Fighter::Monster { level, .. } if field == FighterField::MonsterLevel => level.into(),
                Fighter::Monster { level, hp } => hp.or(self.monster_hit_points(level).ok()).unwrap_or(0),
                Fighter::Champion { .. } => unreachable!("no field turns a monster into a champion"),
            };
            let most = if field == FighterField::MonsterLevel { u8::MAX.into() } else { u16::MAX.into() };
            let number = new_number(value, current.into(), 0..=most, field.name());
            field.set(fighter, number.at(&phrase.span(value))?);
        }
        Ok(())
    }

    /// Removes any `tower` and `slot` from the phrase. Returns the monster, with its tower and slot numbers if given.
    pub(crate) fn take_monster(&self, phrase: &mut Phrase<'_>) -> Result<(Fighter, Option<(usize, usize)>), Mistake> {
        match (phrase.take("tower"), phrase.take("slot")) {
            (None, None) => Ok((Fighter::monster(1), None)),
            (Some(tower), Some(slot)) => {
                let number = self.edition().find_tower(tower).at(&phrase.span(tower))?;
                let slot_number = number_in(slot, 0..=u8::MAX.into(), "slot").at(&phrase.span(slot))? as usize;
                let monsters = &self.world().towers[number].monsters;
                Ok((Fighter::in_slot(monsters, slot_number).at(&phrase.span(slot))?, Some((number, slot_number))))
            }
            (Some(given), None) | (None, Some(given)) => {
                let help = message!["write it as `monster:tower=serp,slot=3`; ", Term::List("monsters"), " lists them"];
                Err(Mistake::of(Code::Missing, "only one of `tower` and `slot` is given, but both are needed", help)
                    .at(&phrase.span(given)))
            }
        }
    }

    /// The champion's fields that a fighter string sets.
    pub(crate) fn fields_named_in(&self, text: &str) -> Vec<&'static Column> {
        self.named_champion(text).iter().flatten().flat_map(NamedChampion::fields).collect()
    }

    /// All sixteen champions, as the copy holds them.
    pub fn fighters(&self) -> Vec<Fighter> {
        (0..self.champions().len()).map(|index| self.stock_fighter(index)).collect()
    }

    pub(crate) fn stock_fighter(&self, index: usize) -> Fighter {
        Fighter::Champion { index: index as u8, champion: self.champions()[index] }
    }

    /// A fighter's name, for people.
    pub fn fighter_name(&self, fighter: &Fighter) -> String {
        match fighter {
            Fighter::Champion { index, .. } => self.names().champion(usize::from(*index)),
            Fighter::Monster { level, .. } => format!("level {level} monster"),
        }
    }

    /// Writes a fighter as text that [`fighter`](Self::fighter) reads back. The text needs no quoting in a shell.
    pub fn fighter_phrase(&self, fighter: &Fighter) -> String {
        match fighter {
            Fighter::Monster { level, hp: None } => format!("monster:level={level}"),
            Fighter::Monster { level, hp: Some(hp) } => format!("monster:level={level},hp={hp}"),
            Fighter::Champion { index, champion } => {
                let stock = &self.champions()[usize::from(*index & 15)];
                let changed = champion_fields(self.edition()).filter(|field| field.get(champion) != field.get(stock));
                let fields: Vec<String> =
                    changed.map(|field| format!("{}={}", field.name, field.get(champion))).collect();
                if fields.is_empty() { index.to_string() } else { format!("{index}:{}", fields.join(",")) }
            }
        }
    }
}
