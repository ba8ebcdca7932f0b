//! The towers as decoded records, with who stands in them.

use super::{Floor, Item, Map, Party, Player, Position, TowerMonster, items, teams};
use crate::diagnostic::{Code, Term, message};
use crate::game::objects;
use crate::release::TowerName;
use crate::text::Mistake;

/// The towers and party stored in one file. Parts that the file does not hold are empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct World {
    pub towers: Vec<Tower>,
    /// The party, which only a save has.
    pub party: Option<Party>,
    /// The champions who stand on their own, waiting to be recruited or left behind.
    pub champions: Vec<StandingChampion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tower {
    pub number: usize,
    pub name: &'static TowerName,
    /// The tower's map. A ruined tower uses the map from the save's executable if available, or else has no floors.
    pub map: Map,
    /// Whether the tower's own map is overwritten, or has a floor that does not fit.
    pub is_ruined: bool,
    /// The entries of every pile, in the order of the list.
    pub items: Vec<Item>,
    /// The list's length, from the word before it. Play can push it past [`LIST_CAPACITY`](super::LIST_CAPACITY).
    pub list_length: usize,
    /// Whether the list ends at the end of a pile.
    pub has_whole_piles: bool,
    /// Whether a save's party is here, so that the monsters are the live ones.
    pub is_current: bool,
    pub monsters: Vec<TowerMonster>,
    /// The records in the slots after the last monster, which the game never reads.
    pub unused_slots: Vec<TowerMonster>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StandingChampion {
    pub index: usize,
    pub tower: usize,
    pub position: Position,
}

impl World {
    /// The tower and the cell in which a champion's remains lie.
    pub fn remains_of(&self, champion: usize) -> Option<(usize, Position)> {
        self.towers.iter().find_map(|tower| {
            let remains = tower.items.iter().find(|item| item.code == objects::remains(champion))?;
            Some((tower.number, remains.position?))
        })
    }

    /// A save's players, alive or not, if this is their tower.
    pub fn players_in(&self, tower: usize) -> impl Iterator<Item = &Player> {
        self.party.iter().filter(move |party| party.tower == tower).flat_map(|party| &party.players)
    }

    /// The floor that a party is on, or else the largest. `None` for a tower without a valid map.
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

    /// Every cell of a tower that a champion, a party or a monster that is not hidden stands in.
    pub fn occupied(&self, tower: usize) -> Vec<Position> {
        let monsters = self.towers[tower].monsters.iter().filter(|monster| !monster.is_hidden());
        monsters.filter_map(TowerMonster::position).chain(self.people(tower)).collect()
    }
}

impl Tower {
    pub fn require_intact_map(&self) -> Result<(), Mistake> {
        if !self.is_ruined {
            return Ok(());
        }
        let cause = format!("the map of {} is ruined, so nothing can be placed in it", self.name);
        Err(Mistake::of(Code::Damaged, cause, message!["in a save, ", Term::Repair, " restores it"]))
    }

    /// Whether the tower has an intact map, so that things can be placed in it and checked against its walls.
    pub fn has_own_map(&self) -> bool {
        !self.is_ruined && !self.map.floors().is_empty()
    }

    /// The number of item piles in the tower.
    pub fn piles(&self) -> usize {
        items::piles(&self.items).len()
    }

    /// The crystals and gems that are in sockets. They belong to their cells, and not to the list of items.
    pub fn socketed(&self) -> impl Iterator<Item = Item> {
        self.map.cells().filter_map(|(position, cell)| {
            let (code, index) = (cell.socketed()?, self.map.index(position)?);
            Some(Item { index, position: Some(position), corner: 0, code, count: 1 })
        })
    }

    /// The tower's monsters with their slots, excluding projectiles.
    pub fn creatures(&self) -> impl Iterator<Item = (usize, &TowerMonster)> {
        self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_creature())
    }

    /// The level of each of the tower's monsters.
    pub fn levels(&self) -> impl Iterator<Item = u8> {
        self.creatures().map(|(_, monster)| monster.level)
    }

    /// Where a monster stands, on its own or with its team's leader.
    pub fn standing_place(&self, monster: &TowerMonster) -> Option<Position> {
        let leader = || self.monsters[*self.team_of(monster).first()?].position();
        monster.position().or_else(leader)
    }

    /// The slots of a monster's team, in team order. Empty if the monster has no team.
    pub fn team_of(&self, monster: &TowerMonster) -> Vec<usize> {
        monster.team_number().map_or_else(Vec::new, |team| teams::members(self.monsters.iter().enumerate(), team))
    }

    /// The name of one of the tower's monsters or items in a message.
    pub fn row_title(&self, row_name: &str, slot: usize) -> String {
        format!("{} {row_name} {slot}", self.name.title)
    }
}
