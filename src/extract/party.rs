//! A save's party, for programs.

use serde::Serialize;

use crate::classic::harm::FRONT_PLACES;
use crate::game::Game;
use crate::game::world::{Player, World};
use crate::release::CHAMPIONS;

/// Where a save's one or two players are, and with whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PartyRecord {
    /// The id of the players' tower; `None` if a damaged save names no valid tower.
    pub tower: Option<&'static str>,
    /// The one or two players.
    pub players: Vec<PlayerRecord>,
    /// The champions who are dead, and in no party.
    pub fallen: Vec<FallenRecord>,
}

/// One player's party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerRecord {
    /// The leader's index.
    pub leader: usize,
    /// The party's members, leader first.
    pub members: Vec<MemberRecord>,
    /// Whether every member is dead. The party then has no position.
    pub wiped_out: bool,
    /// The party's floor.
    pub floor: u8,
    /// The party's column.
    pub x: u8,
    /// The party's row.
    pub y: u8,
    /// `north`, `east`, `south` or `west`.
    pub facing: &'static str,
}

/// One champion of a party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MemberRecord {
    /// The champion's index, from 0 to 15.
    pub index: usize,
    /// The first name, if the save's game is available.
    pub name: Option<String>,
    /// Whether the champion is alive. A champion with 0 hit points may still be alive.
    pub alive: bool,
    /// Whether the champion is away from the party, waiting or lying elsewhere.
    pub apart: bool,
    /// Whether the champion stands in the front row, and so strikes and is struck.
    pub in_front: bool,
}

/// A dead champion outside any party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FallenRecord {
    /// The champion's index, from 0 to 15.
    pub index: usize,
    /// The first name, if the save's game is available.
    pub name: Option<String>,
    /// Where the remains lie, or who has them, in words.
    pub remains: String,
}

impl PartyRecord {
    /// A save's party; `None` for an executable.
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let world = game.world();
        let party = world.party.as_ref()?;
        let fallen = (0..CHAMPIONS).filter(|index| world.has_fallen(game, *index));
        Some(Self {
            tower: world.towers.get(party.tower).map(|tower| tower.name.id),
            players: party.players.iter().map(|player| PlayerRecord::new(game, player)).collect(),
            fallen: fallen.map(|index| FallenRecord::new(game, world, index)).collect(),
        })
    }
}

impl PlayerRecord {
    fn new(game: &Game, player: &Player) -> Self {
        let front = &game.bytes()[player.formation()][..FRONT_PLACES];
        let members = player.members.iter().map(|member| MemberRecord {
            index: member.index,
            name: game.names().first(member.index).map(str::to_owned),
            alive: !member.is_dead,
            apart: member.is_apart,
            in_front: member.walks_with_the_party() && front.contains(&(member.index as u8)),
        });
        Self {
            leader: player.leader,
            members: members.collect(),
            wiped_out: !player.is_alive(),
            floor: player.position.floor,
            x: player.position.x,
            y: player.position.y,
            facing: player.facing.name(),
        }
    }
}

impl FallenRecord {
    fn new(game: &Game, world: &World, index: usize) -> Self {
        let bearer = game.bearer_of_remains(index);
        let remains = match (world.remains_of(index), bearer) {
            (Some((tower, position)), _) => format!("in {} at {position}", world.towers[tower].name),
            (None, Some(bearer)) => format!("with {}", game.names().champion(bearer)),
            (None, None) => "lost".to_owned(),
        };
        Self { index, name: game.names().first(index).map(str::to_owned), remains }
    }
}
