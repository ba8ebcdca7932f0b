//! The hybrid armour law and its damage door, as the game Timaert had them in September 2026.
//!
//! This module stands alone: it knows nothing of Bloodwych. `docs/modern.md` states its rules.
//!
//! ```
//! use wych::modern::{Blow, Creature, DamageType, Kind, Profile, mitigate};
//!
//! assert_eq!(mitigate(21, 10), 11);
//!
//! let mut troll = Creature::new(30, Profile::uniform(10));
//! let hit = troll.take(&Blow::new(100, DamageType::Slash, Kind::Melee)).unwrap();
//! assert_eq!((hit.amount, hit.lethal, troll.hp()), (50, true, -20));
//! ```

mod armour;
mod auto_resolve;
mod dice;
mod door;
mod strike;

pub use armour::{DamageType, Profile, Protection, mitigate};
pub use auto_resolve::{damage_rate, effective_hp, fighter_power};
pub use dice::{Dice, Xorshift32, crit_chance_per_mille};
pub use door::{Blow, Creature, Hit, Kind};
pub use strike::{Rolled, Strike};
