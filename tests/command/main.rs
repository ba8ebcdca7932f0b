//! The command, run as a user runs it. Nothing here needs a real copy.

mod bad_input;
#[path = "../support/command.rs"]
mod desk;
mod extracting;
mod manual;
mod modding;
mod research;
mod snapshots;
mod stored_files;
#[path = "../support/mod.rs"]
mod support;
