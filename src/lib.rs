//! x
pub mod analysis;
pub mod classic;
pub mod container;
pub mod game;
pub mod law;
pub mod modern;
pub mod release;
mod seed;
pub mod text;
