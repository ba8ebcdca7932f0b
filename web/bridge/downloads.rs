//! The files that the page offers, and their names.

use std::path::Path;

use serde::Deserialize;
use wych::api::draft::Draft;
use wych::api::{Format, MappingRequest, extract, patch, report};

use crate::laws::with_parameters;
use crate::reply::{Reply, ReplyResult};
use crate::session::{Progress, complete};

/// A request for one download.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wanted {
    product: Product,
    /// Whether the user has overridden the errors.
    force: bool,
    /// The mapping options, used only for the report.
    mapping: MappingRequest,
}

/// What a download holds.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Product {
    /// The disk if there is one, or else the executable or the save.
    Patched,
    /// The executable or the save, without its disk.
    Unwrapped,
    Bps,
    Ips,
    Extraction,
    Report,
}

impl Wanted {
    pub fn make(self, draft: &Draft, progress: Progress<'_>) -> ReplyResult<()> {
        let original = draft.original();
        let file = stem(original.name());
        let game = original.inside().map_or(file, stem);
        let mut patch = patch::Request::default();
        patch.force = self.force;
        match (self.product, original.patched_format()) {
            (Product::Patched, Format::Container(disk)) => {
                let is_own = |own: &&str| disk.has_extension(own);
                let own = Path::new(original.name()).extension().and_then(|own| own.to_str()).filter(is_own);
                patch.output = Some(format!("{file}-modded.{}", own.map_or_else(|| disk.extension(), str::to_owned)));
            }
            (Product::Patched | Product::Unwrapped, _) => {
                patch.output = Some(format!("{game}-modded"));
                patch.unwrap = true;
            }
            (Product::Bps, _) => patch.bps = Some(format!("{file}-mod.bps")),
            (Product::Ips, _) => patch.ips = Some(format!("{file}-mod.ips")),
            (Product::Extraction, _) => {
                let mut request = extract::Request::default();
                request.output = Some(format!("{file}-extracted"));
                return Ok(Reply::with_part(draft.copy().extract_as_zip(&request), drop));
            }
            (Product::Report, _) => {
                let mut request = report::Request::default();
                request.output = Some(format!("{file}-report.html"));
                request.mapping = with_parameters(self.mapping)?;
                return Ok(Reply::with_part(complete(draft.copy().report(&request)?, progress)?, drop));
            }
        }
        Ok(Reply::with_part(draft.patch(&patch)?, drop))
    }
}

pub fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
}
