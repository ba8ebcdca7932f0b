//! The champions of a fight, and where they stand.

use crate::classic::harm::{FRONT_PLACES, HarmRules, NONE};
use crate::diagnostic::{Code, Term, message};
use crate::game::world::player_record::PLACES;
use crate::game::{Champion, Fighter, Game};
use crate::text::{Mistake, quote};

/// The party that the game offers ready-made, leader first.
pub const QUICK_START: [u8; PLACES] = [0, 14, 5, 3];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    /// By slot, each with its id. The first leads.
    pub members: Vec<(u8, Champion)>,
    /// The ids by place: two in front, and two behind.
    pub places: [u8; PLACES],
}

impl Party {
    /// The `FIGHTER`s, whose order is their slots and their places. With none, a save's party, or the quick start.
    pub fn named(game: &Game, rules: &HarmRules, texts: &[String]) -> Result<Self, Mistake> {
        if texts.is_empty() {
            return match game.world().party {
                Some(_) => Self::saved(game),
                None => Self::named(game, rules, &QUICK_START.map(|id| id.to_string())),
            };
        }
        if texts.len() > PLACES {
            let cause = format!("a party has at most {PLACES} members, and this one has {}", texts.len());
            return Err(Mistake::of(Code::PastLimit, cause, "leave some out"));
        }
        let mut party = Self { members: Vec::new(), places: [NONE; PLACES] };
        for (place, text) in texts.iter().enumerate() {
            let Fighter::Champion { index, champion } = game.fighter(text)? else {
                let cause = format!("{} is a monster, and a party is of champions", quote(text));
                return Err(Mistake::of(Code::WrongKind, cause, message!["give it to ", Term::Foe]));
            };
            if party.places.contains(&index) {
                let cause = format!("{} is in the party twice", game.names().champion(index.into()));
                return Err(Mistake::of(
                    Code::Duplicate,
                    cause,
                    "the game has one record for each champion, so choose another",
                ));
            }
            let given = game.fields_named_in(text);
            party
                .members
                .push((index, if game.is_save() { champion } else { rules.in_a_new_game(index, champion, &given) }));
            party.places[place] = index;
        }
        Ok(party)
    }

    /// Those of the first player who are alive and together, where they stand.
    fn saved(game: &Game) -> Result<Self, Mistake> {
        let player = game.world().party.iter().flat_map(|party| party.players.first()).find(|player| player.is_alive());
        let Some(player) = player else {
            let help = message!["name its members with ", Term::Party];
            return Err(Mistake::of(Code::Missing, "nobody of this save's party is alive", help));
        };
        let mut ids: Vec<u8> = Vec::new();
        for member in player.members.iter().filter(|member| !member.is_dead && !member.is_apart) {
            // A damaged save may list a champion twice.
            if !ids.contains(&(member.index as u8)) {
                ids.push(member.index as u8);
            }
        }
        let mut places = [NONE; PLACES];
        for (place, id) in game.bytes()[player.formation()].iter().enumerate() {
            if ids.contains(id) && !places.contains(id) {
                places[place] = *id;
            }
        }
        Ok(Self { members: ids.into_iter().map(|id| (id, game.champions()[usize::from(id)])).collect(), places })
    }

    pub fn is_in_front(&self, id: u8) -> bool {
        self.places[..FRONT_PLACES].contains(&id)
    }
}
