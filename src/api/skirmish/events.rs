//! A fight's events, produced on demand by replaying the fight.

use std::sync::Arc;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::Prepared;
use crate::game::Game;
use crate::report::{Document, skirmish};
use crate::skirmish::{Arena, Event, Fight, Refused, Saved};

/// What happened in a fight, in order. It serialises as an array of [`RoundEvent`].
///
/// A fight may have half a million events. It is deterministic, so the events are replayed instead of stored, and a
/// serialiser that writes to a stream needs memory for only one round.
#[derive(Clone, Debug)]
pub struct Events {
    pub(super) game: Arc<Game>,
    /// The scenario, prepared with exactly one law.
    pub(super) prepared: Arc<Prepared>,
    /// The fight's state before the first round that this request played.
    pub(super) start: Saved,
    pub(super) rounds_at_end: u16,
}

/// An event, with its round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RoundEvent {
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// The round, from 1.
    pub round: u16,
}

impl Events {
    /// Calls `take` with each event in turn.
    pub fn for_each(&self, mut take: impl FnMut(RoundEvent)) {
        self.replay(|mut fight| {
            _ = play_rounds(&mut fight, self.rounds_at_end, |fight, events| {
                for event in events {
                    take(RoundEvent { event: *event, round: fight.rounds() });
                }
            });
        });
    }

    /// Calls `take` with the narrative, in parts: the opening, then each round. The answer's text holds the ending.
    pub fn tell(&self, mut take: impl FnMut(Document)) {
        let Prepared { scenario, laws, mapping, .. } = &*self.prepared;
        self.replay(|mut fight| {
            take(skirmish::opening(scenario, &fight, &laws[0], mapping));
            _ = play_rounds(&mut fight, self.rounds_at_end, |fight, events| {
                take(skirmish::round(scenario, fight, events))
            });
        });
    }

    fn replay(&self, play: impl FnOnce(Fight<'_>)) {
        let Prepared { scenario, laws, mapping, .. } = &*self.prepared;
        let arena = Arena::new(&self.game, scenario, &laws[0], mapping).expect("the fight was played in this arena");
        play(arena.restore(&self.start).expect("the fight was saved in this arena"));
    }
}

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut array = serializer.serialize_seq(None)?;
        let mut written = Ok(());
        self.for_each(|event| {
            if written.is_ok() {
                written = array.serialize_element(&event);
            }
        });
        written?;
        array.end()
    }
}

/// Plays until the fight ends, `last_round` is over or a round is refused.
pub(super) fn play_rounds(
    fight: &mut Fight<'_>,
    last_round: u16,
    mut after_round: impl FnMut(&Fight<'_>, &[Event]),
) -> Result<(), Refused> {
    while fight.ending().is_none() && fight.rounds() < last_round {
        let mut events = Vec::new();
        fight.play(&fight.plan(), &mut |event| events.push(event))?;
        after_round(fight, &events);
    }
    Ok(())
}
