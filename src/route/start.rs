//! Where a party starts, and what it has then.

use crate::diagnostic::Code;
use crate::game::Game;
use crate::game::quest::Quest;
use crate::game::world::Position;
use crate::text::{Mistake, fold};

/// The word for retail's quick start, in place of a champion's name.
const QUICK: &str = "quick";

/// The state from which a route begins.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    /// What the start is, for a sentence: `ORLA's cell`.
    pub title: String,
    pub tower: usize,
    /// The cell of each party that can move.
    pub cells: Vec<Position>,
    pub has_two_players: bool,
    /// The champions whose pockets the party has.
    pub members: Vec<usize>,
    /// The objects in the players' hands.
    pub held: Vec<u8>,
}

impl Start {
    /// A save's party, or else a new game for one player: with champion 0, or transferred to the Extended Levels.
    pub fn usual(game: &Game) -> Self {
        Self::of_party(game).unwrap_or_else(|| Self::of_new_game(game, false))
    }

    /// The start that a user asks for. `champion` is a name, an index or `quick`.
    pub fn chosen(game: &Game, champion: Option<&str>, players: Option<u8>) -> Result<Self, Mistake> {
        let refusal = |cause: &str| Err(Mistake::of(Code::Conflict, cause, "leave it out"));
        let has_two_players = players == Some(2);
        match (Self::of_party(game), champion) {
            (Some(_), Some(_)) => refusal("a save starts from its party"),
            (Some(start), None) if players.is_some() && start.has_two_players != has_two_players => {
                refusal("this save is for another number of players")
            }
            (Some(start), None) => Ok(start),
            (None, None) => Ok(Self::of_new_game(game, has_two_players)),
            (None, Some(_)) if game.edition().has_towers_in_a_row() => {
                refusal("every party starts the Extended Levels in the same place")
            }
            (None, Some(word)) if fold(word) == QUICK && game.names().champions_called(word).is_empty() => {
                Self::quick(game, has_two_players).map_or_else(|| refusal("this copy has no known quick start"), Ok)
            }
            (None, Some(name)) => Ok(Self::of_champion(game, game.names().find_champion(name)?, has_two_players)),
        }
    }

    /// The quick start of a new retail game for one player, if the copy has one.
    pub fn quick_start(game: &Game) -> Option<Self> {
        Self::quick(game, false).filter(|_| !game.is_save() && !game.edition().has_towers_in_a_row())
    }

    fn of_party(game: &Game) -> Option<Self> {
        let party = game.world().party.as_ref()?;
        let alive = || party.players.iter().filter(|player| player.is_alive());
        let members = alive().flat_map(|player| &player.members).filter(|member| !member.is_apart);
        Some(Self {
            title: "this save".to_owned(),
            tower: party.tower,
            cells: alive().map(|player| player.position).collect(),
            has_two_players: party.players.len() > 1,
            members: members.map(|member| member.index).collect(),
            held: alive().map(|player| player.held).collect(),
        })
    }

    fn of_new_game(game: &Game, has_two_players: bool) -> Self {
        if !game.edition().has_towers_in_a_row() {
            return Self::of_champion(game, 0, has_two_players);
        }
        // A transfer empties the pockets.
        let cells = Quest::of(game).ok().and_then(|quest| quest.transfer_cells()).into_iter().flatten();
        let cells = cells.take(1 + usize::from(has_two_players)).collect();
        Self { title: "the start".to_owned(), tower: 0, cells, has_two_players, members: Vec::new(), held: Vec::new() }
    }

    /// A new game opens in the Keep, whichever tower the champion's record names.
    fn of_champion(game: &Game, index: usize, has_two_players: bool) -> Self {
        Self {
            title: format!("{}'s cell", game.names().champion(index)),
            tower: 0,
            cells: game.champions()[index].standing_place().map(|(_, position)| position).into_iter().collect(),
            has_two_players,
            members: vec![index],
            held: Vec::new(),
        }
    }

    fn quick(game: &Game, has_two_players: bool) -> Option<Self> {
        let (members @ [leader, ..], [x, y]) = Quest::of(game).ok()?.quick_start()?;
        Some(Self {
            title: "the quick start".to_owned(),
            cells: vec![Position { floor: game.champions()[leader].floor, x, y }],
            members: members.into(),
            ..Self::of_champion(game, leader, has_two_players)
        })
    }
}
