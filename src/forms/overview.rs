//! What every form needs: the champions, the objects and the towers by name, their pictures, and the rules.

use serde::Serialize;

use crate::diagnostic::Diagnose;
use crate::edit::draft::Draft;
use crate::edit::{InstalledRules, PartyRecord, Problem};
use crate::game::rule_mod::Fix;
use crate::game::world::{Creature, FIRST_MISSILE, Tower};
use crate::game::{Game, Picture, Profession, objects, spells};
use crate::release::CHAMPIONS;
use crate::report::lists;

/// A copy at a glance.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Overview {
    /// Whether the copy is a save.
    pub is_save: bool,
    /// Where a save's players are, in a sentence for each.
    pub players: Vec<String>,
    /// Whether the copy is a save with damage that [`Edit::Repair`](crate::api::Edit::Repair) fixes.
    pub needs_repair: bool,
    /// The names of a save's towers whose maps are overwritten.
    pub ruined_towers: Vec<String>,
    /// All sixteen champions. A save's party comes first, in party order.
    pub champions: Vec<Person>,
    /// Every object, indexed by code.
    pub objects: Vec<Object>,
    /// The names of the spells.
    pub spells: Vec<&'static str>,
    /// The names of the creatures, any of which a new monster can have as its `form`.
    pub creatures: Vec<&'static str>,
    /// The towers; empty if the file does not hold them.
    pub towers: Vec<TowerSummary>,
    /// The rules that are installed in the copy, or in a save's game.
    pub rules: Option<InstalledRules>,
    /// The bugs that wych can fix.
    pub bugs: Vec<Bug>,
    /// Why no law or fix can be installed in the copy, if so.
    pub why_rules_are_fixed: Option<String>,
}

/// One champion.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Person {
    /// The champion's index, from 0 to 15.
    pub index: u8,
    /// The first name.
    pub name: String,
    /// The full name.
    pub whole_name: String,
    /// The profession; `None` if it depends on tables that are not available.
    pub profession: Option<Profession>,
    /// The champion's level.
    pub level: u8,
    /// The portrait, as the `data:` URL of an unscaled PNG.
    pub portrait: Option<String>,
    /// In a save, the player whose party the champion is in, counted from 1.
    pub player: Option<usize>,
    /// Whether the champion is dead, so that [`Edit::Revive`](crate::api::Edit::Revive) applies.
    pub is_dead: bool,
}

/// One object.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Object {
    /// The object's code; 0 means no object.
    pub code: u8,
    /// The object's name, with a number if other objects share the name.
    pub name: String,
    /// The icon, as the `data:` URL of an unscaled PNG.
    pub icon: Option<String>,
}

/// One tower.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TowerSummary {
    /// The tower's id, such as `serp`.
    pub id: &'static str,
    /// The tower's name.
    pub name: &'static str,
    /// The numbers of the tower's floors.
    pub floors: Vec<u8>,
    /// The floor to show first: the party's, or else the largest.
    pub main_floor: Option<u8>,
    /// How many creatures the tower has.
    pub creatures: usize,
    /// The creatures' lowest and highest level.
    pub levels: Option<[u8; 2]>,
    /// Whether a save's party is in this tower.
    pub is_current: bool,
}

/// One bug of the game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Bug {
    /// The bug's heading in `docs/quirks.md`.
    pub name: &'static str,
    /// How the game behaves once the bug is fixed.
    pub effect: &'static str,
    /// Whether the bug is fixed in this copy.
    pub is_mended: bool,
}

impl Draft {
    /// The copy at a glance, with the edits so far.
    pub fn overview(&self) -> Overview {
        let game = self.copy().game();
        let party = PartyRecord::of(game);
        let palette = game.palette().ok();
        let url = |picture: Option<Picture>| Some(picture?.to_url(palette.as_ref()?));
        let person = |index| Person::new(game, party.as_ref(), index, url(game.portrait(index)));
        let object = |code| Object { code, name: game.names().plain_label(code), icon: url(game.icon(code)) };
        let bug = |fix: Fix| Bug { name: fix.name(), effect: fix.effect(), is_mended: game.rule_mod().fixes.has(fix) };
        let towers = game.world().towers.iter().map(|tower| TowerSummary::new(game, tower));
        let ruins = game.world().towers.iter().filter(|tower| tower.is_ruined);
        let ruined_towers = Vec::from_iter(ruins.map(|tower| tower.name.to_string()));
        let creatures = Creature::all(game.edition()).filter(|creature| creature.first_form() < FIRST_MISSILE);
        let mut creatures = Vec::from_iter(creatures.map(|creature| creature.name));
        creatures.sort_by_key(|name| name.to_lowercase());
        creatures.dedup();
        Overview {
            is_save: game.is_save(),
            players: party.as_ref().map(|party| lists::places_of_players(game, party)).unwrap_or_default(),
            needs_repair: game.is_save()
                && (!ruined_towers.is_empty() || self.problems().iter().any(Problem::is_fixed_by_repair)),
            ruined_towers,
            creatures,
            champions: party_first(party.as_ref()).into_iter().map(person).collect(),
            objects: objects::ALL.map(object).collect(),
            spells: spells::BOOK.into(),
            towers: towers.filter(|tower| !tower.floors.is_empty()).collect(),
            rules: InstalledRules::of(game.executable()),
            bugs: Fix::ALL.into_iter().filter(|fix| fix.is_needed_in(game.edition())).map(bug).collect(),
            why_rules_are_fixed: self.why_rules_are_fixed(),
        }
    }

    pub(super) fn why_rules_are_fixed(&self) -> Option<String> {
        let refusal = self.copy().game().patch_space().err()?;
        Some(self.copy().wording.message(&refusal.diagnostic().sentence()))
    }
}

fn party_first(party: Option<&PartyRecord>) -> Vec<usize> {
    let members = party.iter().flat_map(|party| &party.players).flat_map(|player| &player.members);
    let members: Vec<usize> = members.map(|member| member.index).collect();
    let mut order = Vec::from_iter(0..CHAMPIONS);
    order.sort_by_key(|index| members.iter().position(|member| member == index).unwrap_or(usize::MAX));
    order
}

impl Person {
    fn new(game: &Game, party: Option<&PartyRecord>, index: usize, portrait: Option<String>) -> Self {
        let champion = &game.champions()[index];
        let membership =
            party.iter().flat_map(|party| &party.players).zip(1..).find_map(|(player, number)| {
                Some((number, player.members.iter().find(|member| member.index == index)?))
            });
        let has_fallen = party.is_some_and(|party| party.fallen.iter().any(|fallen| fallen.index == index));
        Self {
            index: index as u8,
            name: game.names().champion(index),
            whole_name: game.names().whole(index),
            profession: game.profession(index as u8, champion),
            level: champion.level,
            portrait,
            player: membership.map(|(number, _)| number),
            is_dead: has_fallen || membership.is_some_and(|(_, member)| !member.alive),
        }
    }
}

impl TowerSummary {
    fn new(game: &Game, tower: &Tower) -> Self {
        Self {
            id: tower.name.id,
            name: tower.name.title,
            floors: tower.map.floors().iter().map(|floor| floor.number).collect(),
            main_floor: game.world().main_floor(tower).map(|floor| floor.number),
            creatures: tower.levels().count(),
            levels: tower.levels().min().zip(tower.levels().max()).map(Into::into),
            is_current: tower.is_current,
        }
    }
}
