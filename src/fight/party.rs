//! The champions of a fight, and where they stand.

use indexmap::IndexSet;

use crate::classic::harm::{FRONT_PLACES, HarmRules, NONE};
use crate::diagnostic::{Code, Term, message};
use crate::game::world::player_record::PLACES;
use crate::game::world::{Member, Player};
use crate::game::{Champion, Game, NamedChampion};
use crate::text::{Mistake, quote};

/// The party that the game offers ready-made, leader first.
const QUICK_START: [u8; PLACES] = [0, 14, 5, 3];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    /// Each member's id and record, in slot order. The first is the leader.
    pub members: Vec<(u8, Champion)>,
    /// The ids by place: two in front, and two behind.
    pub places: [u8; PLACES],
}

impl Party {
    /// Parses fighter strings, whose order gives their slots and places. With none, uses a save's party or the
    /// quick start.
    pub fn named(game: &Game, rules: &HarmRules, texts: &[String]) -> Result<Self, Mistake> {
        Self::prepared_by(game, texts, |named| rules.prepare(game, named, false))
    }

    /// Parses a party, building each member's record with `prepare`. A save's own party keeps its formation.
    pub fn prepared_by(
        game: &Game,
        texts: &[String],
        prepare: impl Fn(&NamedChampion) -> Result<Champion, Mistake>,
    ) -> Result<Self, Mistake> {
        if texts.is_empty() {
            let ids = if game.is_save() { saved_members(game)? } else { QUICK_START.to_vec() };
            return Self::prepared_by(game, &Vec::from_iter(ids.iter().map(u8::to_string)), prepare);
        }
        if texts.len() > PLACES {
            let cause = format!("a party has at most {PLACES} members, and this one has {}", texts.len());
            return Err(Mistake::of(Code::PastLimit, cause, "leave some out"));
        }
        let mut party = Self { members: Vec::new(), places: [NONE; PLACES] };
        for (place, text) in texts.iter().enumerate() {
            let Some(named) = game.named_champion(text)? else {
                let cause = format!("{} is a monster, but only champions can join a party", quote(text));
                return Err(Mistake::of(Code::WrongKind, cause, message!["give it to ", Term::Foe]));
            };
            let index = named.index;
            if party.places.contains(&index) {
                let cause = format!("{} is in the party twice", game.names().champion(index.into()));
                return Err(Mistake::of(
                    Code::Duplicate,
                    cause,
                    "the game has one record for each champion, so choose another",
                ));
            }
            party.members.push((index, prepare(&named)?));
            party.places[place] = index;
        }
        let ids = Vec::from_iter(party.members.iter().map(|(id, _)| *id));
        let mut players = game.world().party.iter().flat_map(|saved| &saved.players);
        party.places = players.find_map(|player| saved_places(game, player, &ids)).unwrap_or(party.places);
        Ok(party)
    }

    pub fn is_in_front(&self, id: u8) -> bool {
        self.places[..FRONT_PLACES].contains(&id)
    }
}

/// A player's members for whom `is_wanted` holds, leader first. A damaged save may list a champion twice.
fn members_of(player: &Player, is_wanted: impl Fn(&Member) -> bool) -> Vec<u8> {
    let ids: IndexSet<u8> =
        player.members.iter().filter(|member| is_wanted(member)).map(|member| member.index as u8).collect();
    ids.into_iter().collect()
}

/// The first player's members who are alive and together.
fn saved_members(game: &Game) -> Result<Vec<u8>, Mistake> {
    let player = game.world().party.iter().flat_map(|party| party.players.first()).find(|player| player.is_alive());
    player.map(|player| members_of(player, Member::walks_with_the_party)).ok_or_else(|| {
        let help = message!["name its members with ", Term::Party];
        Mistake::of(Code::Missing, "no member of this save's party is alive", help)
    })
}

/// Where these champions stand in a save, if they are that player's party in its own order.
///
/// The list may include members who are dead or away from the party. They take the last free places, as a revived
/// member does.
fn saved_places(game: &Game, player: &Player, ids: &[u8]) -> Option<[u8; PLACES]> {
    let own = members_of(player, |member| member.walks_with_the_party() || ids.contains(&(member.index as u8)));
    if own != ids || !player.is_alive() {
        return None;
    }
    let mut places = [NONE; PLACES];
    for (place, id) in game.bytes()[player.formation()].iter().enumerate() {
        if ids.contains(id) && !places.contains(id) {
            places[place] = *id;
        }
    }
    for id in members_of(player, |member| !member.walks_with_the_party()) {
        if ids.contains(&id) && !places.contains(&id) {
            *places.iter_mut().rfind(|place| **place == NONE)? = id;
        }
    }
    Some(places)
}
