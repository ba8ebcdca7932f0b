//! What the switches, pads and sockets of the towers are set to do, and where a party starts and arrives.

mod action;
mod labels;
mod places;
mod stages;
mod tables;
mod targets;
mod words;

pub(crate) use action::{Action, Control};
pub(crate) use places::{FIXED_CELL_NAMES, FIXED_CELLS, Gem, QuestTable, Way};
pub(crate) use stages::Stages;
pub(crate) use tables::{Arrival, Mechanism, Quest, SocketUse};
pub(crate) use words::cell_in_words;
