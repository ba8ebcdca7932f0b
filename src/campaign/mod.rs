//! The whole game: each tower's monsters, against a party that has come that far.
//!
//! `docs/campaign.md` states the assumptions.

mod damage;
mod growth;
mod outcome;
mod outfit;
mod visit;

pub use damage::Damage;
pub use growth::starting_party;
pub use outcome::{DIVERGENCE_THRESHOLD, Outcome, Played};
pub use visit::Visit;

use growth::Growth;
use outfit::Finds;

use crate::classic::Rules;
use crate::classic::harm::HarmRules;
use crate::fight::{Group, Party};
use crate::game::world::{TRADERS, TRAP, TowerMonster};
use crate::game::{Game, Unavailable};
use crate::release::Resource;

/// Traders never strike, and a trap stands in a wall, where no blow reaches it.
fn is_fought(monster: &TowerMonster) -> bool {
    !TRADERS.contains(&monster.form) && monster.kind != TRAP
}

/// The number of the tower in which a campaign starts: a save's current tower, or else the first.
pub fn first_tower(game: &Game) -> usize {
    let towers = game.world().towers.len();
    game.world().party.as_ref().map(|party| party.tower).filter(|tower| *tower < towers).unwrap_or(0)
}

/// The campaign's visit to each tower. `levels` gives the party's level in each, starting with the first; if it is
/// empty, experience decides.
pub fn visits(game: &Game, rules: &HarmRules, party: &Party, levels: &[u8]) -> Result<Vec<Visit>, Unavailable> {
    let blow_rules = Rules::of(game)?;
    game.world_holding(Resource::Monsters)?;
    let towers = &game.world_holding(Resource::Towers)?.towers[first_tower(game)..];
    let mut growth = Growth::new(rules, party);
    let mut finds = Finds::of(party);
    let mut visits = Vec::new();
    for (number, tower) in towers.iter().enumerate() {
        let groups = Group::all_of(rules, tower, is_fought);
        if let Some(level) = levels.get(number) {
            growth.set_level(*level);
        }
        let mut party = growth.party();
        finds.dress(game, &blow_rules, rules, &mut party, &groups);
        growth.kill(&groups);
        finds.gather(game, tower);
        visits.push(Visit { name: tower.name, party, levels_after: growth.levels(), groups });
    }
    Ok(visits)
}
