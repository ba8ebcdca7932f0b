//! The part of the game's memory that a fight reads and writes, on one small floor without walls.

use super::{Dice, Dropped, Missile, NONE, Player, Who};
use crate::game::world::{FIRST_MISSILE, Position};
use crate::game::{Champion, Fighter};
use crate::release::{CHAMPIONS, TEAM_PLACES};

/// The floor's width and height.
pub const SIDE: u8 = 8;
/// The offsets for north, east, south and west, then the four diagonals clockwise from north-east.
const STEPS: [(i8, i8); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub dice: Dice,
    pub champions: [Champion; CHAMPIONS],
    /// Spell practice, indexed by champion and then by spell.
    pub practice: [[u8; 32]; CHAMPIONS],
    pub players: [Player; 2],
    pub has_one_player: bool,
    pub monsters: Vec<Creature>,
    /// The indexes of the members of team 0, which is the only one.
    pub team: [u8; TEAM_PLACES],
    /// The champion who earns experience.
    pub credit: u8,
    /// The charges of the rings of each colour.
    pub rings: [u8; 4],
    /// Counts down the ticks until the spell cooldowns next decrease.
    pub cooldown_clock: u8,
    /// Whether the first player's cell makes spells fizzle.
    pub forbids_magic: bool,
    pub drops: Vec<Dropped>,
}

/// A live monster, or an arrow or a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Creature {
    /// The creature's cell. `x` is [`NONE`] for a team member that does not hold the team's position.
    pub position: Position,
    /// The direction in bits 0–1, and the creature's place within the cell in bits 4–5.
    pub facing: u8,
    pub speed: u8,
    pub pose: u8,
    pub level: u8,
    pub spell_level: u8,
    pub hp: u16,
    pub kind: u8,
    pub form: u8,
    /// The champion who created the projectile or summoned creature, or the object that a monster carries.
    pub owner: u8,
    pub team: u8,
    /// A stable id, stored in a byte that the game moves with the record but never reads.
    pub tag: u8,
}

/// Whoever stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Party(usize),
    One(Target),
}

/// The target of a blow or a wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Champion(u8),
    Monster(usize),
}

/// The first player's party, or the monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The champions.
    Party,
    /// The monsters.
    Foes,
}

impl Creature {
    /// A creature with no position and no team.
    pub const BLANK: Self = Self {
        position: Position { floor: 0, x: NONE, y: 0 },
        facing: 0,
        speed: 0,
        pose: 0,
        level: 0,
        spell_level: 0,
        hp: 0,
        kind: 0,
        form: 0,
        owner: NONE,
        team: NONE,
        tag: NONE,
    };

    pub fn is_projectile(&self) -> bool {
        self.form >= FIRST_MISSILE
    }

    pub(super) fn who(&self) -> Who {
        if self.is_projectile() { Who::Projectile(self.missile()) } else { Who::Monster(self.tag) }
    }

    pub(super) fn missile(&self) -> Missile {
        Missile { form: self.form, level: self.level }
    }
}

/// The cell one step away, if the floor has one there.
pub fn neighbour(from: Position, direction: u8) -> Option<Position> {
    let (east, south) = STEPS[usize::from(direction) % STEPS.len()];
    let to = Position { x: from.x.wrapping_add_signed(east), y: from.y.wrapping_add_signed(south), ..from };
    (to.x < SIDE && to.y < SIDE).then_some(to)
}

impl Scene {
    /// An empty floor, with all the given champions placed in another tower.
    pub fn empty(mut champions: [Champion; CHAMPIONS]) -> Self {
        for champion in &mut champions {
            champion.x = NONE;
            champion.tower = 1;
        }
        Self {
            dice: Dice::START,
            champions,
            practice: Default::default(),
            players: [Player::absent(0), Player::absent(1)],
            has_one_player: true,
            monsters: Vec::new(),
            team: [NONE; TEAM_PLACES],
            credit: NONE,
            rings: [NONE; 4],
            cooldown_clock: 0,
            forbids_magic: false,
            drops: Vec::new(),
        }
    }

    /// Makes this scene a copy of `start` again, without allocating.
    pub fn restore(&mut self, start: &Self) {
        let (mut monsters, mut drops) = (std::mem::take(&mut self.monsters), std::mem::take(&mut self.drops));
        monsters.clone_from(&start.monsters);
        drops.clone_from(&start.drops);
        *self = Self { monsters, drops, ..*start };
    }

    pub fn champion(&self, id: u8) -> &Champion {
        &self.champions[usize::from(id) % CHAMPIONS]
    }

    pub fn champion_mut(&mut self, id: u8) -> &mut Champion {
        &mut self.champions[usize::from(id) % CHAMPIONS]
    }

    /// The surviving side, once the other is dead.
    #[inline]
    pub fn winner(&self) -> Option<Side> {
        if !self.players[0].is_alive() {
            Some(Side::Foes)
        } else if self.monsters.iter().all(Creature::is_projectile) {
            Some(Side::Party)
        } else {
            None
        }
    }

    /// The occupant of a cell. Searches the parties first, then lone champions, then monsters.
    pub fn occupant(&self, cell: Position) -> Option<Occupant> {
        if let Some(player) = self.players.iter().position(|player| player.position == cell) {
            return Some(Occupant::Party(player));
        }
        let alone = self.champions.iter().position(|champion| champion.standing_place() == Some((0, cell)));
        let monster = || self.monsters.iter().position(|monster| monster.position == cell).map(Target::Monster);
        alone.map(|id| Target::Champion(id as u8)).or_else(monster).map(Occupant::One)
    }

    /// The index of the monster that holds the foes' position, and so acts for them.
    pub fn leading_foe(&self) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.position.x != NONE && !monster.is_projectile())
    }

    pub(super) fn fighter(&self, target: Target) -> Fighter {
        match target {
            Target::Champion(index) => Fighter::Champion { index, champion: *self.champion(index) },
            Target::Monster(index) => Fighter::monster(self.monsters[index].level),
        }
    }

    pub(super) fn who(&self, target: Target) -> Who {
        match target {
            Target::Champion(id) => Who::Champion(id),
            Target::Monster(index) => self.monsters[index].who(),
        }
    }

    /// The index of the monster in one place of the team.
    pub fn team_member(&self, place: usize) -> Option<usize> {
        Some(self.team[place]).filter(|index| *index < 0x80).map(usize::from)
    }

    /// Removes a monster. If it held its team's position, the survivor in the highest-numbered place takes over.
    pub(super) fn remove(&mut self, index: usize) -> Creature {
        let removed = self.monsters.remove(index);
        let was_member = self.team.contains(&(index as u8));
        for member in self.team.iter_mut().filter(|member| **member != NONE) {
            match usize::from(*member) {
                same if same == index => *member = NONE,
                later if later > index => *member -= 1,
                _ => {}
            }
        }
        let heir = (0..TEAM_PLACES).rev().find_map(|place| self.team_member(place));
        if let Some(heir) = heir.filter(|_| was_member && removed.team != NONE) {
            let heir = &mut self.monsters[heir];
            heir.position = removed.position;
            heir.facing = removed.facing;
            heir.team = removed.team;
        }
        removed
    }
}
