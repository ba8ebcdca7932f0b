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
    /// The laws' names. Empty, or `all`, means every law that keeps the game's blow.
    pub laws: Vec<String>,
    /// How the game's numbers are fed to the laws.
    pub mapping: MappingRequest,
    /// The number of fights against each group under each law; [`DEFAULT_RUNS`] by default.
    pub runs: Option<u64>,
    /// Seeds the generators' states; [`DEFAULT_SEED`](crate::api::skirmish::DEFAULT_SEED) by default.
    pub seed: Option<u64>,
    /// Whether the text lists each group too. The result always does.
    pub groups: bool,
    /// Whether to plot the campaign too. The plot is the answer's only file.
    pub plot: bool,
}
