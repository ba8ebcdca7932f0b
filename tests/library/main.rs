//! The library, through its public interface. Nothing here needs a real copy.

mod binary_patches;
mod builds;
mod checks;
mod containers;
mod cpu;
mod declarations;
mod demo;
mod edits;
mod exports;
mod fights;
mod layers;
mod made_laws;
mod modern;
mod positions;
mod recognition;
mod report;
mod saved_fights;
mod sheets;
#[path = "../support/mod.rs"]
mod support;
mod track_images;
mod world;
