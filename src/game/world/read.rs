//! Decodes the towers and the party from a copy. Also has the queries that need both the world and the copy.

use std::ops::Range;

use super::bytes::word;
use super::monsters::{CARRIED_HEAD_BYTES, count_at, from_live};
use super::party::record::{IS_ALONE, PLAYERS};
use super::{Item, LIST_CAPACITY, Map, Party, Player, StandingChampion, Tower, TowerMonster, World, items};
use crate::game::records::read_all;
use crate::game::{Game, objects};
use crate::release::{
    LIST_OFFSET, LIVE_MONSTER_BYTES, MONSTER_BYTES, MONSTER_SLOTS, Resource, TEAM_PLACES, TEAMS, TowerName,
};

impl World {
    pub fn read(game: &Game) -> Self {
        let party = Party::read(game);
        let names = game.edition().towers().iter().enumerate();
        let towers = names.map(|(number, name)| Tower::read(game, number, name, party.as_ref())).collect();
        let standing = game.champions().iter().enumerate().filter_map(|(index, champion)| {
            let (tower, position) = champion.standing_place()?;
            Some(StandingChampion { index, tower, position })
        });
        Self { towers, party, champions: standing.collect() }
    }

    /// Whether a champion of a save is dead, and in no party.
    pub fn has_fallen(&self, game: &Game, champion: usize) -> bool {
        let Some(party) = &self.party else { return false };
        let is_nowhere = party.member(champion).is_none() && game.champions()[champion].standing_place().is_none();
        // In the Extended Levels, records that no recruit has used yet are also off the map.
        let has_remains = game.bearer_of_remains(champion).is_some() || self.remains_of(champion).is_some();
        is_nowhere && (has_remains || !game.edition().has_professions_by_form())
    }
}

impl Tower {
    fn read(game: &Game, number: usize, name: &'static TowerName, party: Option<&Party>) -> Self {
        let own_map = Map::read(game, number);
        // Play never changes a tower's floor layout, so the save's executable still has the right one.
        let is_lent = game.is_save() && !game.executable().is_save();
        let original_map = Some(Map::read(game.executable(), number)).filter(|map| is_lent && map.fits());
        let is_overrun = number > 0 && stated_length(game, number - 1) > LIST_CAPACITY;
        let was_overrun = number > 0 && original_map.as_ref().is_some_and(|original| own_map.is_overwritten(original));
        let is_ruined = is_overrun || was_overrun || !own_map.fits();
        let map = if is_ruined { original_map.unwrap_or_default() } else { own_map };
        let is_current = party.is_some_and(|party| party.tower == number);
        let (monsters, unused_slots) =
            if is_current { (read_live(game), Vec::new()) } else { read_packed(game, number) };
        let (items, has_whole_piles) = match list_offset(game, number) {
            Some(offset) => items::read(&game.bytes()[offset + 2..], stated_length(game, number), &map),
            None => (Vec::new(), true),
        };
        Self {
            number,
            name,
            items,
            has_whole_piles,
            list_length: stated_length(game, number),
            map,
            is_ruined,
            is_current,
            monsters,
            unused_slots,
        }
    }

    /// The file offset of a monster's record.
    pub fn monster_offset(&self, game: &Game, slot: usize) -> usize {
        let layout = game.layout();
        let live = layout.table(Resource::LiveMonsters).map(|table| table.start + 2 + slot * LIVE_MONSTER_BYTES);
        let packed =
            layout.tower_table(Resource::Monsters, self.number).map(|table| table.start + slot * MONSTER_BYTES);
        live.filter(|_| self.is_current).or(packed).unwrap_or(0)
    }
}

impl Game {
    /// The file offsets after the end of each list of monsters or items. The game never reads them, so they hold
    /// whatever was there last.
    pub(crate) fn unused_ranges(&self) -> Vec<Range<usize>> {
        let layout = self.layout();
        let after = |place: Option<Range<usize>>, used: usize| {
            place.map(|place| (place.start + used).min(place.end)..place.end)
        };
        let of_tower = |tower: &Tower| {
            let items = after(layout.tower_table(Resource::Towers, tower.number), LIST_OFFSET + 2 + tower.list_length);
            let monsters = match tower.is_current {
                true => after(layout.table(Resource::LiveMonsters), 2 + tower.monsters.len() * LIVE_MONSTER_BYTES),
                false => {
                    after(layout.tower_table(Resource::Monsters, tower.number), tower.monsters.len() * MONSTER_BYTES)
                }
            };
            [items, monsters]
        };
        self.world().towers.iter().flat_map(of_tower).flatten().collect()
    }

    /// The champion who has picked up another's remains.
    pub(crate) fn bearer_of_remains(&self, champion: usize) -> Option<usize> {
        self.champions().iter().position(|other| other.pockets.holds(objects::remains(champion)))
    }
}

/// The file offset of the word before a tower's object list.
pub(crate) fn list_offset(game: &Game, tower: usize) -> Option<usize> {
    Some(game.layout().tower_table(Resource::Towers, tower)?.start + LIST_OFFSET)
}

impl Map {
    /// Reads a tower's map. The map has no floors if the file holds no towers.
    pub fn read(game: &Game, tower: usize) -> Self {
        let place = game.layout().tower_table(Resource::Towers, tower);
        place.map_or_else(Self::default, |place| Self::from_bytes(&game.bytes()[place]))
    }
}

impl Party {
    /// Reads a save's party. `None` for an executable.
    pub fn read(game: &Game) -> Option<Self> {
        let start = game.layout().table(Resource::Party)?.start;
        let bytes = game.bytes();
        let count = if word(bytes, start + IS_ALONE) == 0 { 2 } else { 1 };
        let players = PLAYERS[..count].iter().map(|player| Player::read(bytes, start + player)).collect();
        Some(Self { tower: word(bytes, start).into(), players })
    }
}

impl Item {
    /// The item's name, with its count if that is not 1.
    pub fn in_words(&self, game: &Game) -> String {
        let names = game.names();
        let name = names.object(self.code).map_or_else(|| names.object_and_code(self.code), str::to_owned);
        if self.count == 1 { name } else { format!("{} × {name}", self.count) }
    }
}

impl TowerMonster {
    /// The monster's stored hit points, or else those that its level gives it when the party enters the tower.
    pub fn hit_points(&self, game: &Game) -> Option<u16> {
        self.hp.or_else(|| game.monster_hit_points(self.level).ok()).filter(|_| self.is_creature())
    }
}

fn stated_length(game: &Game, tower: usize) -> usize {
    list_offset(game, tower).map_or(0, |offset| word(game.bytes(), offset).into())
}

/// The monsters that the game unpacks on entering a tower, and what the other slots hold.
fn read_packed(game: &Game, tower: usize) -> (Vec<TowerMonster>, Vec<TowerMonster>) {
    let layout = game.layout();
    let Some(place) = layout.tower_table(Resource::Monsters, tower) else { return Default::default() };
    let count_word = layout.tower_table(Resource::MonsterCounts, tower);
    let count = count_word.map_or(0, |place| count_at(game.bytes(), place.start));
    let mut monsters: Vec<TowerMonster> =
        read_all(&game.bytes()[place]).into_iter().map(TowerMonster::unpacked).collect();
    let unused = monsters.split_off(count.min(MONSTER_SLOTS));
    let mut carried = carried_list(game, tower).iter().copied();
    for monster in &mut monsters {
        if monster.take_carrying_bit(game.edition()) {
            // A list that ends too soon reads as object 0, which `check` refuses.
            monster.carried = Some(carried.next().unwrap_or(0));
        }
    }
    (monsters, unused)
}

/// The carried objects from the start of a tower's list onward, since nothing marks where the list ends.
fn carried_list(game: &Game, tower: usize) -> &[u8] {
    let Some(table) = game.layout().table(Resource::CarriedObjects) else { return &[] };
    let table = &game.bytes()[table];
    table.get(CARRIED_HEAD_BYTES + usize::from(word(table, 2 * tower))..).unwrap_or_default()
}

/// The monsters of a save's current tower.
fn read_live(game: &Game) -> Vec<TowerMonster> {
    let table = |resource| game.layout().table(resource).map(|place| &game.bytes()[place]);
    let (Some(records), Some(teams)) = (table(Resource::LiveMonsters), table(Resource::LiveTeams)) else {
        return Vec::new();
    };
    let in_use = records[2..].as_chunks().0.iter().take(count_at(records, 0));
    let mut monsters: Vec<TowerMonster> = in_use.map(|record| from_live(record, game.edition())).collect();
    let places = teams[2..].iter().take(TEAM_PLACES * count_at(teams, 0).min(TEAMS));
    for (slot, team) in places.zip(0..) {
        if let Some(member) = monsters.get_mut(usize::from(*slot)) {
            member.team = team;
        }
    }
    monsters
}
