//! The laws side by side. Every distribution is exact: integer weights, never samples.
//!
//! ```
//! use wych::analysis::Distribution;
//! use wych::classic::{Rules, Stance};
//! use wych::game::{Fighter, Game};
//! use wych::law::{Bout, CLASSIC, Mapping};
//!
//! let game = Game::demo();
//! let rules = Rules::of(&game)?;
//! let orla = game.fighter("orla")?;
//! let monster = Fighter::monster(5);
//! let bout = Bout::new(&rules, &orla, &monster, Stance::default());
//! let damage = Distribution::of(&CLASSIC, &bout, &Mapping::default());
//! assert_eq!(damage.total().to_string(), "217");
//! println!("mean {}", damage.mean());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod cache;
mod comparison;
mod curve;
mod distribution;
mod enumerate;
mod fit;
mod fraction;
mod kill;
mod outfits;
mod side;
mod survey;
mod sweep;
mod wrapping;

pub use axis::Axis;
pub use cache::Cache;
pub(crate) use comparison::QUANTILES;
pub use comparison::{AutoResolve, Comparison, Finding};
pub(crate) use curve::MAX_PLOTTED;
pub(crate) use curve::means_by_armour;
pub use curve::{Crossover, Curves, Surface};
pub use distribution::{Distribution, Summary};
pub use fit::{Fit, Fitting};
pub use fraction::{Fraction, percent};
pub use kill::{MAX_BLOWS, kill_chances};
/// The integer type of weights.
pub use num_bigint::BigUint;
pub use survey::Survey;
pub(crate) use sweep::adds_to_what_varies;
pub(crate) use sweep::title;
pub use sweep::{MAX_SWEEP_POINTS, Point, Sweep};
pub(crate) use wrapping::WrappingBlows;
