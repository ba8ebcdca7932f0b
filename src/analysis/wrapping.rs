//! Whether an installed law makes the monsters' blows too large for the byte that a retail party member loses.

use std::collections::BTreeMap;

use super::{Distribution, Fraction};
use crate::classic::{Rules, Stance};
use crate::game::world::{TRADERS, Tower};
use crate::game::{Fighter, Game};
use crate::law::{Bout, CLASSIC, Law, Mapping};
use crate::release::TowerName;

/// Blows wrap clearly more often under a law if their share is over this many times that under `classic`, and this much
/// more. One monster is a little over a hundredth of a stock tower.
const CLEAR_FACTOR: f64 = 1.5;
const CLEAR_MARGIN: f64 = 0.01;

/// The shares of the blows in one tower that wrap: over its monsters, and the sixteen champions as the copy has them.
pub(crate) struct WrappingBlows {
    pub tower: &'static TowerName,
    pub under_the_law: f64,
    pub under_classic: f64,
}

impl WrappingBlows {
    /// The tower in which the copy's law most raises that share, if it clearly does in any.
    pub fn of(game: &Game) -> Option<Self> {
        game.installed().rules.law.as_ref()?;
        let own = Law::of_known_code(game).ok().filter(|own| !own.wounds_in_full(game.edition()))?;
        let rules = Rules::of(game).ok()?;
        let towers = game.world().towers.iter().map(|tower| {
            let [under_the_law, under_classic] = [&own, &CLASSIC].map(|law| share_that_wraps(game, tower, &rules, law));
            Self { tower: tower.name, under_the_law, under_classic }
        });
        let clear = towers
            .filter(|tower| tower.added() > CLEAR_MARGIN && tower.under_the_law > CLEAR_FACTOR * tower.under_classic);
        clear.reduce(|worst, next| if next.added() > worst.added() { next } else { worst })
    }

    fn added(&self) -> f64 {
        self.under_the_law - self.under_classic
    }
}

fn share_that_wraps(game: &Game, tower: &Tower, rules: &Rules, law: &Law) -> f64 {
    let mut counts_by_level = BTreeMap::<u8, u32>::new();
    for (_, monster) in tower.creatures().filter(|(_, monster)| !TRADERS.contains(&monster.form)) {
        *counts_by_level.entry(monster.level).or_default() += 1;
    }
    let mut chances = Vec::new();
    for (level, count) in counts_by_level {
        let monster = Fighter::monster(level);
        for champion in game.fighters() {
            let bout = Bout::new(rules, &monster, &champion, Stance::default());
            chances.push((Distribution::of(law, &bout, &Mapping::default()).chance_to_wrap(law, &bout), count));
        }
    }
    Fraction::mean(&chances).to_f64()
}
