//! Human-readable results: documents of tables and sentences, SVG plots and one HTML page.
//!
//! Text from a copy is never treated as markup in any of them.
//!
//! ```
//! use wych::analysis::Curves;
//! use wych::classic::{Rules, Stance};
//! use wych::game::{Fighter, Game};
//! use wych::law::{Bout, CLASSIC, HYBRID, Mapping};
//!
//! let game = Game::demo();
//! let rules = Rules::of(&game)?;
//! let monster = Fighter::monster(5);
//! let orla = game.fighter("orla")?;
//! let bout = Bout::new(&rules, &monster, &orla, Stance::default());
//! let mapping = Mapping::default();
//! let curves = Curves::against_armour(&[&CLASSIC, &HYBRID], &bout, &mapping);
//! assert!(wych::report::plot_curves(&curves, "What armour buys", &mapping).starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod advice;
pub(crate) mod armour;
pub(crate) mod blow;
mod builds;
pub(crate) mod campaign;
pub(crate) mod checksum;
mod document;
pub(crate) mod edits;
pub(crate) mod fight;
pub(crate) mod hex;
pub(crate) mod identity;
pub(crate) mod installation;
pub(crate) mod json;
pub(crate) mod laws;
pub(crate) mod lists;
mod narration;
mod page;
mod place;
mod plan;
mod plot;
pub(crate) mod proof;
pub(crate) mod ranged;
pub(crate) mod route;
pub(crate) mod rows;
pub(crate) mod runs;
pub(crate) mod skirmish;
mod table;
pub(crate) mod tracks;

pub use document::{Block, Document, HexRow, LegendLine};
pub(crate) use page::Page;
pub(crate) use plan::plot_stages;
pub use plan::{Board, FloorPlan, Key, Spot};
pub use plot::{plot_curves, plot_distributions, plot_surface};
pub use rows::RowFormat;
pub use table::Table;
