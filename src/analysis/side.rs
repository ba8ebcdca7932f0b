//! One side of a sweep as it was written, and the other champions or monsters that can take its place.

use crate::game::{Fighter, Game, NamedChampion, Phrase};
use crate::text::{Mistake, amount, fold};

#[derive(Clone, Debug)]
pub struct Side {
    pub text: String,
    pub fighter: Fighter,
    /// The monster's tower, if the text names one.
    pub tower: Option<usize>,
    pub has_slot: bool,
    /// The fields of a champion who shoots or casts, where they differ from those in the text.
    pub prepared: Option<NamedChampion>,
}

/// One of a tower's creatures, as a value of an axis.
#[derive(Clone)]
pub struct SlotMonster {
    pub slot: usize,
    pub label: String,
    pub fighter: Fighter,
}

impl Side {
    /// Parses one side. A monster with a tower but no slot is accepted for now, since an axis may supply the slot.
    pub fn new(game: &Game, text: &str, prepared: Option<NamedChampion>) -> Result<Self, Mistake> {
        let mut phrase = Phrase::parse(text)?;
        let tower = phrase.take("tower").filter(|_| fold(phrase.subject) == "monster");
        let tower = tower.map(|name| game.edition().find_tower(name)).transpose()?;
        let has_slot = phrase.take("slot").is_some();
        let fighter = match &prepared {
            Some(named) => named.fighter(game, named.index)?,
            None if tower.is_some() && !has_slot => Fighter::monster(1),
            None => game.fighter(text)?,
        };
        Ok(Self { text: text.to_owned(), fighter, tower, has_slot, prepared })
    }

    /// Whether this side adjusts `field` with `+=` or `-=` and an amount other than 0.
    pub fn adds_to(&self, field: &str) -> bool {
        let value = Phrase::parse(&self.text).ok().and_then(|mut phrase| phrase.take(field));
        value.is_some_and(|value| matches!(amount(value), Ok(Some(amount)) if amount != 0))
    }

    /// Applies this side's field assignments to another fighter.
    pub fn with_fields_applied(&self, game: &Game, mut fighter: Fighter) -> Result<Fighter, Mistake> {
        if let (Some(named), Fighter::Champion { index, .. }) = (&self.prepared, fighter) {
            return named.fighter(game, index).map_err(Mistake::without_place);
        }
        let mut phrase = Phrase::parse(&self.text)?;
        if matches!(fighter, Fighter::Monster { .. }) {
            phrase.take("tower");
            phrase.take("slot");
        }
        game.assign_fields(&phrase, &mut fighter).map_err(Mistake::without_place)?;
        Ok(fighter)
    }

    /// Every creature of a tower, each with this side's field assignments applied.
    pub fn creatures(&self, game: &Game, tower: usize) -> Result<Vec<SlotMonster>, Mistake> {
        let tower = &game.world().towers[tower];
        let creature = |(slot, _)| {
            let fighter = self.with_fields_applied(game, Fighter::in_slot(&tower.monsters, slot)?)?;
            Ok(SlotMonster { slot, label: format!("{} {slot}", tower.name.id), fighter })
        };
        tower.creatures().map(creature).collect()
    }
}
