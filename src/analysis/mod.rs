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
mod legal;
mod outfits;
mod side;
mod survey;
mod sweep;
mod wrapping;

pub use axis::Axis;
/// Public only for the benchmarks.
#[doc(hidden)]
pub use cache::Cache;
pub(crate) use comparison::QUANTILES;
pub use comparison::{AutoResolve, Comparison, Finding};
pub use curve::{Crossover, Curves, Surface};
pub(crate) use curve::{MAX_PLOTTED, means_by_armour};
pub use distribution::{Distribution, Summary};
pub use fit::Fit;
pub(crate) use fit::{Fitting, MEASURE};
pub use fraction::Fraction;
pub(crate) use fraction::percent;
pub use kill::MAX_BLOWS;
pub(crate) use kill::kill_chances;
/// The integer type of weights.
pub use num_bigint::BigUint;
pub(crate) use survey::Survey;
pub use sweep::{Point, Sweep};
pub(crate) use sweep::{relative_to_varied_error, title};
pub(crate) use wrapping::WrappingBlows;
