//! Results as tables, SVG plots and one HTML page. Text from a copy stays text in all of them.
//!
//! ```
//! use wych::analysis::Curves;
//! use wych::classic::{Rules, Stance};
//! use wych::game::{Fighter, Game};
//! use wych::law::{Bout, CLASSIC, HYBRID, Mapping};
//!
//! let game = Game::demo();
//! let (rules, monster, orla) = (Rules::of(&game)?, Fighter::monster(5), game.fighter("orla")?);
//! let (bout, mapping) = (Bout::new(&rules, &monster, &orla, Stance::default()), Mapping::default());
//! let curves = Curves::against_armour(&[&CLASSIC, &HYBRID], &bout, &mapping);
//! assert!(wych::report::plot_curves(&curves, "What armour buys", &mapping).starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod curves;
mod distributions;
mod heat;
mod html;
mod page;
mod table;

pub use curves::plot_curves;
pub use distributions::plot_distributions;
pub use heat::plot_surface;
pub use page::Page;
pub use table::Table;
