//! SVG plots.

mod campaign;
mod canvas;
mod curves;
mod distributions;
mod heat;

pub(super) use canvas::{WIDTH, opening};
pub use curves::plot_curves;
pub use distributions::plot_distributions;
pub use heat::plot_surface;
