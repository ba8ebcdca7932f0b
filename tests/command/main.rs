//! The command, run as a user runs it. Nothing here needs a real copy.

mod advice;
mod bad_input;
mod block_names;
mod campaign;
mod campaign_grid;
mod champion_places;
mod collection;
mod combining;
mod damaged_copies;
mod extracting;
mod fights;
mod formulas;
mod harm_proof;
mod inputs;
mod ips_releases;
mod layers;
mod low_byte;
mod manual;
mod misreading;
mod mod_files;
mod mod_folders;
mod modding;
mod names;
mod one_model;
mod opening;
mod outputs;
mod own_law;
mod parameters;
mod pictures;
mod platforms;
mod quest;
mod relative_values;
mod research;
mod route;
mod rule_mods;
#[path = "../support/sandbox.rs"]
mod sandbox;
mod save_disks;
mod saves;
mod selecting;
mod snapshots;
mod stored_files;
#[cfg(unix)]
mod streams_and_signals;
#[path = "../support/mod.rs"]
mod support;
mod throwing;
mod towers;
mod track_images;
