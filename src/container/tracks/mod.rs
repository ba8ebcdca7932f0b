//! Images of a floppy's raw tracks: IPF, HFE, extended ADF, SCP and KryoFlux. `docs/formats.md` has the formats.
//!
//! Each format's reader gives one track at a time as cells. All formats share the code that finds and rewrites
//! sectors in those cells. A track without such sectors is only ever copied.

mod cells;
mod decoding;
mod extended_adf;
mod flux;
mod hfe;
mod ipf;
mod kryoflux;
mod patching;
mod reader;
mod scp;
mod sector;
mod track;

pub(crate) use decoding::TrackImage;
pub(crate) use ipf::SpsRelease;
pub(super) use kryoflux::streams_in;
pub(crate) use kryoflux::{Dumps, StreamName};
pub(super) use track::{SECTORS, TRACK_BYTES, TRACKS, Track, sector_name};
