//! The executable's armour and attack, bit for bit. The functions are pure and allocate nothing.
//!
//! `docs/combat.md` states the rules, and `docs/quirks.md` the original's bugs, all of which are kept.
//!
//! ```
//! use wych::classic::{Generator, Rules, Stance};
//! use wych::game::{Fighter, Game};
//!
//! let game = Game::demo();
//! let matchup = Rules::of(&game)?.matchup(&game.fighter("orla")?, &Fighter::monster(1), Stance::default());
//! let mut generator = Generator::START;
//! let blow = matchup.strike(&mut generator);
//! assert!(blow.hit.is_some());
//! assert_eq!(generator.state(), 31);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod armour;
mod blow;
mod combatant;
mod generator;
pub(crate) mod harm;
mod rules;
mod scores;

pub use armour::{Armour, ArmourRules};
pub use blow::{Blow, Hit};
pub(crate) use blow::{Exchange, armour_cut, multiplier, quality};
pub use combatant::Combatant;
pub(crate) use combatant::{adventurer_level, starting_hit_points, unwrapped_agility, unwrapped_strength};
pub use generator::Generator;
pub(crate) use generator::scale;
pub use rules::Rules;
pub(crate) use scores::stale_byte;
pub use scores::{Matchup, Stance};
