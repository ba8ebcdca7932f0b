//! Whether a draft can be finished, and where the way is blocked.

use serde::Serialize;

use super::{Place, Sighting};
use crate::edit::Problem;
use crate::edit::draft::Draft;
use crate::game::Game;
use crate::game::quest::cell_in_words;
use crate::report;
use crate::route::{Doubt, Route, Routed, Spot, Verdict};

/// Whether the game can be finished.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outlook {
    /// The verdict; `None` if the copy has no known quest, like a save without its game.
    pub verdict: Option<Verdict>,
    /// The verdict in a few words.
    pub headline: &'static str,
    /// The verdict in a few sentences, with what the route lacks.
    pub summary: String,
    /// Where the way is blocked, the likeliest place first. Empty if the route reaches the end.
    pub obstacles: Vec<Sighting>,
    /// How many errors of any kind the edits have introduced. [`Draft::review`] lists them.
    pub errors: usize,
}

impl Draft {
    /// The verdict for one player. If the edits shut only a second player out, it is the verdict for two.
    pub fn outlook(&self) -> Outlook {
        let game = self.copy().game();
        let errors = self.problems().iter().filter(|problem| problem.is_new && problem.is_error()).count();
        let Some(usual) = self.routed().usual() else {
            let why = if self.copy().needs_game() {
                "this save is open without its game"
            } else {
                "this copy's switches and pads are not known"
            };
            let summary = format!("No route can be followed, since {why}.");
            return Outlook { verdict: None, headline: "Route not checked", summary, obstacles: Vec::new(), errors };
        };
        let is_lost_for_two =
            usual.verdict == Verdict::Finishable && self.problems().iter().any(Problem::blocks_the_route);
        let solved = if is_lost_for_two { Routed::for_two } else { Routed::usual };
        let route = solved(self.routed()).unwrap_or(usual);
        let headline = match (route.verdict, route.doubt) {
            (Verdict::Finishable, _) => "Can be finished",
            _ if is_lost_for_two => "Only for one player",
            (Verdict::Unfinishable, _) => "Cannot be finished",
            (_, Some(Doubt::Ruined(_))) if game.is_save() && route.end.is_some() => "Needs a repair",
            _ => "May not be finishable",
        };
        let blocked =
            route.end.is_none().then(|| obstacles(game, route, self.original().game(), solved(self.original_routed())));
        let summary = report::route::verdict(game, route);
        Outlook { verdict: Some(route.verdict), headline, summary, obstacles: blocked.unwrap_or_default(), errors }
    }
}

/// The locks that stop the route, and the cell at which its way on is cut, in the order in which `earlier` reached them.
fn obstacles(game: &Game, route: &Route, before: &Game, earlier: Option<&Route>) -> Vec<Sighting> {
    let earlier_cells = Vec::from_iter(earlier.into_iter().flat_map(Route::cells));
    let lost = earlier.and_then(|earlier| route.first_loss(earlier, before));
    let locks = route.locked.iter().chain(&route.empty_sockets).map(|lock| lock.spot);
    let doubted = match route.doubt {
        Some(Doubt::UnknownCell(spot) | Doubt::Trap(spot)) => Some(spot),
        _ => None,
    };
    let mut spots = Vec::from_iter(locks.chain(lost).chain(doubted));
    spots.sort_by_key(|spot| (earlier_cells.iter().position(|cell| cell == spot).unwrap_or(usize::MAX), *spot));
    spots.dedup();
    let sighting = |spot: Spot| {
        let tower = &game.world().towers[spot.tower];
        let what = cell_in_words(game, tower.map.cell(spot.position)?);
        Some(Sighting {
            words: format!("{}: {what}", spot.in_words(game)),
            place: Place::in_tower(tower, spot.position),
        })
    };
    spots.into_iter().filter_map(sighting).collect()
}
