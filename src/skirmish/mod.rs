//! Whole fights on a range track.
//!
//! The track is a study model from tabletop rules. It is **not** how Bloodwych moves; only the blows are the game's.
//! [`Track`] holds positions and knows nothing of damage. [`Fight`] adds hit points under any law.
//! Comments here cite the numbered rules of `docs/reference/skirmish.md`.
//!
//! ```
//! use wych::game::Game;
//! use wych::law::{CLASSIC, Mapping};
//! use wych::skirmish::{Arena, Ending, Scenario};
//!
//! let game = Game::demo();
//! let text = r#"
//!     member = [{ fighter = "gudrun", rate = 20 }]
//!     group = [{ level = 1, count = 2, distance = 30, rate = 20 }]
//! "#;
//! let scenario = Scenario::parse(text, &game)?;
//! let arena = Arena::new(&game, &scenario, &CLASSIC, &Mapping::default())?;
//! let ending = arena.fight(1, 0).finish(&mut |event| println!("{event:?}"))?;
//! assert_eq!(ending, Ending::Victory);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod declaration;
mod event;
mod fight;
mod judge;
mod monsters;
mod movement;
mod policy;
mod refusal;
mod saved;
mod scenario;
mod scenario_file;
mod script;
mod setting;
mod tally;
mod track;

pub use arena::Arena;
pub use declaration::{Action, Declaration, Move, Order, Plan, Weapon};
pub use event::{Ending, Event, Side, Stroke, Who};
pub use fight::Fight;
pub use judge::{Accepted, Preview};
pub use refusal::{Reason, Refusal, Refused};
pub use saved::Saved;
pub(crate) use scenario::MAX_MEMBERS;
pub use scenario::{MAX_ROUNDS, Scenario};
pub use tally::{RefusedRun, Tally};
pub(crate) use track::REACH;
pub use track::{Conditions, Group, Member, Morale, Track};
