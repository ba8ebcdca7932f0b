//! The towers, with their maps, objects and monsters, and a save's party.
//!
//! A [`World`] is decoded from a copy, may be changed, and then [writes](World::write) what differs.

mod cell;
mod creature;
mod items;
mod map;
mod monsters;
mod party;
pub(crate) mod teams;
mod write;

pub(crate) use cell::{Cell, Direction, Partition, Terrain};
pub(crate) use creature::{
    BEHAVIOURS, Creature, FIRST_MISSILE, LAST_TYPE, SUMMONED, TRADERS, TRAP, ZENDIK, fixed_drop,
};
pub(crate) use items::{CORNERS, Item, LIST_ROOM, ROOMY_LIST, in_pile_order, list_bytes};
pub(crate) use map::{Floor, Map, Position};
pub(crate) use monsters::{PACKED_COLUMNS, TowerMonster, live, packed_byte};
pub(crate) use party::{Member, Party, Player, record as player_record};

use super::{Game, objects};
use crate::diagnostic::{Code, Term, message};
use crate::release::{LIST_OFFSET, LIVE_MONSTER_BYTES, MONSTER_BYTES, Resource, TowerName};
use crate::text::Mistake;

/// What one file says of the towers. Whatever it does not hold is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct World {
    pub towers: Vec<Tower>,
    /// Only a save has one.
    pub party: Option<Party>,
    /// The champions who stand on their own, waiting to be recruited or left behind.
    pub champions: Vec<StandingChampion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tower {
    pub number: usize,
    pub name: &'static TowerName,
    /// That of a ruined tower is its game's, if a save has that at hand, and otherwise has no floors.
    pub map: Map,
    /// Whether its own map is overwritten, or has a floor that does not fit.
    pub is_ruined: bool,
    /// The entries of every pile, in the order of the list.
    pub items: Vec<Item>,
    /// What the word before the list says of its length. Play can take it past [`LIST_ROOM`].
    pub list_length: usize,
    /// Whether that length ends where a pile does.
    pub has_whole_piles: bool,
    /// Whether a save's party is here, so that the monsters are the live ones.
    pub is_current: bool,
    pub monsters: Vec<TowerMonster>,
    /// What the slots after those hold. The game reads none of it.
    pub unused_slots: Vec<TowerMonster>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StandingChampion {
    pub index: usize,
    pub tower: usize,
    pub position: Position,
}

impl World {
    pub(super) fn read(game: &Game) -> Self {
        let party = Party::read(game);
        let names = game.edition().towers().iter().enumerate();
        let towers = names.map(|(number, name)| Tower::read(game, number, name, party.as_ref())).collect();
        let standing = game.champions().iter().enumerate().filter_map(|(index, champion)| {
            let (tower, position) = champion.standing_place()?;
            Some(StandingChampion { index, tower, position })
        });
        Self { towers, party, champions: standing.collect() }
    }

    /// The tower and the cell in which a champion's remains lie.
    pub fn remains_of(&self, champion: usize) -> Option<(usize, Position)> {
        self.towers.iter().find_map(|tower| {
            let remains = tower.items.iter().find(|item| item.code == objects::remains(champion))?;
            Some((tower.number, remains.position?))
        })
    }

    /// Whether a champion of a save is dead, and in no party.
    pub fn has_fallen(&self, game: &Game, champion: usize) -> bool {
        let Some(party) = &self.party else { return false };
        let is_nowhere = party.member(champion).is_none() && game.champions()[champion].standing_place().is_none();
        // The Extended Levels also keep off the map the records that no recruit has taken.
        let has_remains = game.bearer_of_remains(champion).is_some() || self.remains_of(champion).is_some();
        is_nowhere && (has_remains || !game.edition().has_professions_by_form())
    }

    /// A save's players, alive or not, if this is their tower.
    pub fn players_in(&self, tower: usize) -> impl Iterator<Item = &Player> {
        self.party.iter().filter(move |party| party.tower == tower).flat_map(|party| &party.players)
    }

    /// The floor that a party is on, or else the largest. `None` for a tower without a sound map.
    pub fn main_floor(&self, tower: &Tower) -> Option<Floor> {
        let of_a_party = self.players_in(tower.number).find_map(|player| tower.map.floor(player.position.floor));
        of_a_party.or_else(|| tower.map.floors().iter().rev().max_by_key(|floor| floor.cells()).copied())
    }

    /// Every cell of a tower that a champion or a party stands in.
    pub fn people(&self, tower: usize) -> Vec<Position> {
        let champions = self.champions.iter().filter(|champion| champion.tower == tower);
        let parties = self.players_in(tower).filter(|player| player.is_alive()).map(|player| player.position);
        champions.map(|champion| champion.position).chain(parties).collect()
    }

    /// Those, and the cells of its monsters.
    pub fn occupied(&self, tower: usize) -> Vec<Position> {
        let monsters = self.towers[tower].monsters.iter().filter(|monster| !monster.is_hidden());
        monsters.filter_map(TowerMonster::position).chain(self.people(tower)).collect()
    }
}

impl Tower {
    fn read(game: &Game, number: usize, name: &'static TowerName, party: Option<&Party>) -> Self {
        let own_map = Map::read(game, number);
        // Play never changes where a tower's floors are, so a save's game still knows that.
        let is_lent = game.is_save() && !game.executable().is_save();
        let lent_map = Some(Map::read(game.executable(), number)).filter(|map| is_lent && map.fits());
        let is_overrun = number > 0 && items::stated_length(game, number - 1) > LIST_ROOM;
        let was_overrun = number > 0 && lent_map.as_ref().is_some_and(|lent| own_map.is_overwritten(lent));
        let is_ruined = is_overrun || was_overrun || !own_map.fits();
        let map = if is_ruined { lent_map.unwrap_or_default() } else { own_map };
        let is_current = party.is_some_and(|party| party.tower == number);
        let (monsters, unused_slots) =
            if is_current { (monsters::read_live(game), Vec::new()) } else { monsters::read_packed(game, number) };
        let (items, has_whole_piles) = items::read(game, number, &map);
        Self {
            number,
            name,
            items,
            has_whole_piles,
            list_length: items::stated_length(game, number),
            map,
            is_ruined,
            is_current,
            monsters,
            unused_slots,
        }
    }

    pub fn require_sound_map(&self) -> Result<(), Mistake> {
        if !self.is_ruined {
            return Ok(());
        }
        let cause = format!("the map of {} is ruined, so nothing can be placed in it", self.name.id);
        Err(Mistake::of(Code::Damaged, cause, message!["in a save, ", Term::Repair, " restores it"]))
    }

    /// Whether things can be placed in it, and held against its walls.
    pub fn has_own_map(&self) -> bool {
        !self.is_ruined && !self.map.floors().is_empty()
    }

    /// How many piles its items make.
    pub fn piles(&self) -> usize {
        items::piles(&self.items).len()
    }

    /// Its monsters, each with its slot, without any arrows and spells.
    pub fn creatures(&self) -> impl Iterator<Item = (usize, &TowerMonster)> {
        self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_creature())
    }

    /// Where a monster stands, on its own or with its team's leader.
    pub fn standing_place(&self, monster: &TowerMonster) -> Option<Position> {
        let leader = || self.monsters[*self.team_of(monster).first()?].position();
        monster.position().or_else(leader)
    }

    /// The slots of a monster's team, by place. They are none if it has no team.
    pub fn team_of(&self, monster: &TowerMonster) -> Vec<usize> {
        monster.team_number().map_or_else(Vec::new, |team| teams::members(self.monsters.iter().enumerate(), team))
    }

    /// The file offset of a monster's record.
    pub fn monster_offset(&self, game: &Game, slot: usize) -> usize {
        let layout = game.layout();
        let live = layout.table(Resource::LiveMonsters).map(|table| table.start + 2 + slot * LIVE_MONSTER_BYTES);
        let packed =
            layout.tower_table(Resource::Monsters, self.number).map(|table| table.start + slot * MONSTER_BYTES);
        live.filter(|_| self.is_current).or(packed).unwrap_or(0)
    }

    /// A monster's name in a message.
    pub fn monster_name(&self, slot: usize) -> String {
        format!("{} monster {slot}", self.name.id)
    }
}

impl Game {
    /// The champion who has picked up another's remains.
    pub(crate) fn bearer_of_remains(&self, champion: usize) -> Option<usize> {
        self.champions().iter().position(|other| other.pockets.holds(objects::remains(champion)))
    }
}

/// The file offset of the word before a tower's object list.
pub(crate) fn list_offset(game: &Game, tower: usize) -> Option<usize> {
    Some(game.layout().tower_table(Resource::Towers, tower)?.start + LIST_OFFSET)
}

/// The big-endian word at `offset`, which must lie in `bytes`.
fn word(bytes: &[u8], offset: usize) -> u16 {
    u16::from_be_bytes([bytes[offset], bytes[offset + 1]])
}

fn put_word(bytes: &mut [u8], offset: usize, value: u16) {
    bytes[offset..][..2].copy_from_slice(&value.to_be_bytes());
}
