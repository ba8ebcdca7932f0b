//! A game's two usual routes, each solved at most once.

use std::sync::OnceLock;

use super::outcome::Route;
use super::solve::solve;
use super::start::Start;
use crate::game::Game;

/// The routes of one game that have been solved so far.
#[derive(Debug, Default)]
pub(crate) struct KnownRoutes {
    usual: OnceLock<Option<Route>>,
    for_two: OnceLock<Option<Route>>,
}

/// A game with its routes. A route is `None` if the game has no known quest.
#[derive(Clone, Copy)]
pub(crate) struct Routed<'a> {
    pub game: &'a Game,
    /// These must never have been used with another game.
    pub known: &'a KnownRoutes,
}

impl<'a> Routed<'a> {
    /// The route from [`Start::usual`].
    pub fn usual(self) -> Option<&'a Route> {
        self.known.usual.get_or_init(|| solve(self.game, Start::usual(self.game)).ok()).as_ref()
    }

    /// The route for two players, which a save for one does not have.
    pub fn for_two(self) -> Option<&'a Route> {
        let solved = || solve(self.game, Start::chosen(self.game, None, Some(2)).ok()?).ok();
        self.known.for_two.get_or_init(solved).as_ref()
    }
}
