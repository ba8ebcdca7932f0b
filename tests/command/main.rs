//! The command, run as a user runs it. Nothing here needs a real copy.

mod bad_input;
mod campaign;
mod collection;
mod extracting;
mod fights;
mod formulas;
mod harm_proof;
mod inputs;
mod layers;
mod manual;
mod misreading;
mod modding;
mod names;
mod opening;
mod outputs;
mod own_law;
mod pictures;
mod research;
mod rule_mods;
#[path = "../support/sandbox.rs"]
mod sandbox;
mod saves;
mod snapshots;
mod stored_files;
#[cfg(unix)]
mod streams_and_signals;
#[path = "../support/mod.rs"]
mod support;
mod throwing;
mod towers;
