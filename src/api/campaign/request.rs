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
    /// Up to four champions as they set out, leader first. By default, a save's party or the game's quick start.
    pub party: Vec<String>,
    /// The party's level in each tower, or one for all. By default, experience decides.
    pub levels: Vec<u8>,
    /// The laws' names. None, or `all`, means every law that keeps the game's blow.
    pub laws: Vec<String>,
    /// How the game's numbers are fed to them.
    pub mapping: MappingRequest,
    /// The fights against each group under each law; [`DEFAULT_RUNS`] by default.
    pub runs: Option<u64>,
    /// Chooses the generators' states; [`DEFAULT_SEED`](crate::api::skirmish::DEFAULT_SEED) by default.
    pub seed: Option<u64>,
    /// Whether the text lists each group too. The result always does.
    pub groups: bool,
    /// Also draw it, as the answer's one file.
    pub plot: bool,
}
