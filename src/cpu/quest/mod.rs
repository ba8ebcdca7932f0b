//! The proof of the quest's rules: a step, each action of a switch or a pad, keys and sockets.

mod cases;
mod proof;
mod stage;

pub(super) use proof::{QuestBatch, QuestProof};
