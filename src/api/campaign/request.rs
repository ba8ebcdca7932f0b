//! Which campaign to play.

use serde::Deserialize;

use crate::api::MappingRequest;

/// How many fights each group gets under each law, by default.
pub const DEFAULT_RUNS: u64 = 100;

/// Which campaign to play.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CampaignRequest", optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The starting party: up to four champions, leader first. By default, a save's party or the game's quick start.
    pub party: Vec<String>,
    /// The party's level in each tower, or one level for all towers. By default, levels follow from experience.
    pub levels: Vec<u8>,
    /// The laws' names. Empty, or `all`, means every law that keeps the game's blow. With no names, `wiki` is in the
    /// result but not in the text or the plot.
    pub laws: Vec<String>,
    /// How the game's numbers are fed to the laws.
    pub mapping: MappingRequest,
    /// The axes of a grid, each as `AXIS=VALUES`: `party`, `spell`, `level`, `armour_scale` or a formula's parameter.
    pub vary: Vec<String>,
    /// The parameters to fit, each with the values to try, such as `k=1..30`.
    pub fit: Vec<String>,
    /// The number of fights against each group under each law; [`DEFAULT_RUNS`] by default.
    pub runs: Option<u64>,
    /// Seeds the generators' states and the sample of parties; [`DEFAULT_SEED`](crate::api::skirmish::DEFAULT_SEED) by
    /// default.
    pub seed: Option<u64>,
    /// Whether the text lists each group too. The result always does.
    pub groups: bool,
    /// Whether the text lists each stage too. The result always does.
    pub stages: bool,
    /// Whether the text lists the party's outfits too. The result always does.
    pub outfits: bool,
    /// Whether the text lists the assumptions too. The result always does.
    pub assumptions: bool,
    /// Whether to plot the campaign too. The plot is the answer's first file.
    pub plot: bool,
    /// The plot's title.
    pub title: Option<String>,
    /// Whether to give a row of CSV for each point, stage and law. The rows are the answer's last file, except those
    /// that were [taken](super::Campaigning::take_csv) on the way. The rows need no sample of parties, so without
    /// `plot` none is played.
    pub csv: bool,
}
