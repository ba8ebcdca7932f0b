//! Detects when an installed law or stronger monsters make blows overflow the one byte of damage that a retail party
//! member loses.

use std::collections::BTreeMap;

use super::{Distribution, Fraction};
use crate::classic::{Rules, Stance};
use crate::game::world::{TRADERS, Tower};
use crate::game::{Fighter, Game};
use crate::law::{Bout, CLASSIC, Law, Mapping};
use crate::release::TowerName;

/// Blows wrap clearly more often if their share exceeds the usual share by both this factor and this margin. One
/// monster is a little over a hundredth of a stock tower.
const CLEAR_FACTOR: f64 = 1.5;
const CLEAR_MARGIN: f64 = 0.01;

/// The share of blows that wrap in one tower, averaged over its monsters and the copy's sixteen champions.
pub(crate) struct WrappingBlows {
    pub tower: &'static TowerName,
    pub share: f64,
    /// The baseline that `share` is compared with.
    pub usual_share: f64,
}

impl WrappingBlows {
    /// The tower where the copy's law most raises the share of wrapping blows above `classic`'s, if any rise is clear.
    pub fn by_the_law(game: &Game) -> Option<Self> {
        game.installed().rules.law.as_ref()?;
        let (own, rules) = wrapping_law(game)?;
        Self::worst(game.world().towers.iter().map(|tower| {
            let [share, usual_share] = [&own, &CLASSIC].map(|law| share_that_wraps(game, tower, &rules, law));
            Self { tower: tower.name, share, usual_share }
        }))
    }

    /// The tower whose changed monsters most raise the share of wrapping blows above that in `before`, if any rise is
    /// clear.
    pub fn by_the_monsters(game: &Game, before: &Game) -> Option<Self> {
        let towers = game.world().towers.iter().zip(&before.world().towers);
        let mut changed = towers.filter(|(tower, earlier)| tower.monsters != earlier.monsters).peekable();
        changed.peek()?;
        let (own, rules) = wrapping_law(game)?;
        Self::worst(changed.map(|(tower, earlier)| {
            let [share, usual_share] = [tower, earlier].map(|tower| share_that_wraps(game, tower, &rules, &own));
            Self { tower: tower.name, share, usual_share }
        }))
    }

    fn worst(towers: impl Iterator<Item = Self>) -> Option<Self> {
        let clear =
            towers.filter(|tower| tower.added() > CLEAR_MARGIN && tower.share > CLEAR_FACTOR * tower.usual_share);
        clear.reduce(|worst, next| if next.added() > worst.added() { next } else { worst })
    }

    fn added(&self) -> f64 {
        self.share - self.usual_share
    }
}

/// The copy's own law and rules, if a party member loses only the low byte of the damage under that law.
fn wrapping_law(game: &Game) -> Option<(Law, Rules)> {
    let own = Law::of_known_code(game).ok().filter(|own| !own.takes_full_damage(game.edition()))?;
    Some((own, Rules::of(game).ok()?))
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
