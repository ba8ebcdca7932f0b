//! Starts a fight, lets its ticks pass, and says when it is over.

use super::quick::QuickFight;
use super::stalemate::StalemateCache;
use super::{Group, Party};
use crate::classic::harm::{ATTACK, Blows, Call, DEFEND, Dice, Event, HarmRules, Play, Scene, Side};
use crate::game::Game;
use crate::game::world::Position;
use crate::law::{BlowTables, LawBlows};

const NORTH: u8 = 0;
const SOUTH: u8 = 2;
const PARTYS_CELL: Position = Position { floor: 0, x: 3, y: 4 };
const FOES_CELL: Position = Position { floor: 0, x: 3, y: 3 };
/// After this many ticks without a wound, the referee checks for a stalemate. Everyone has acted by then.
const QUIET_TICKS: u16 = 64;

/// A fight before its first tick. [`Referee::play`] supplies the states of the random number generators.
#[derive(Clone, Debug)]
pub struct Start(Scene);

/// Runs a scene's ticks on a copy's own code, up to a limit. Returns the number of ticks run, or how the code failed.
pub type TickRunner<'a> = Box<dyn FnMut(&mut Scene, u16) -> Result<u16, String> + 'a>;

pub struct Referee<'a> {
    end_check: EndCheck<'a>,
    blows: LawBlows<'a>,
    /// The blows that earlier fights under this law have worked out.
    pub tables: BlowTables,
    /// Runs the ticks on the copy's code. If `None`, the native rules run them.
    pub core: Option<TickRunner<'a>>,
    /// The event log, under the native rules only. `None` turns logging off.
    pub events: Option<Vec<Event>>,
}

/// Why one of the game's own fights ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The foes are dead.
    Victory,
    /// The party is dead.
    Defeat,
    /// Neither side can hurt the other.
    Stalemate,
    /// The fight reached its tick limit.
    OutOfTime,
}

#[derive(Clone, Debug)]
pub struct FinishedFight {
    pub ticks: u32,
    pub ending: Ending,
    pub scene: Scene,
}

impl Start {
    /// Sets up a one-player game, with the party and the foes facing each other.
    pub fn new(game: &Game, party: &Party, group: &Group, is_defending: bool) -> Self {
        let mut scene = Scene { practice: game.practice(), rings: game.rings(), ..Scene::empty(*game.champions()) };
        scene.seat(0, &party.members);
        let player = &mut scene.players[0];
        player.places = party.places;
        player.mode = if is_defending { DEFEND } else { ATTACK };
        player.position = PARTYS_CELL;
        player.facing = NORTH;
        group.enter(&mut scene, FOES_CELL, SOUTH);
        Self(scene)
    }

    pub fn scene(&self) -> &Scene {
        &self.0
    }

    fn begun(&self, dice: Dice) -> FinishedFight {
        FinishedFight { ticks: 0, ending: Ending::OutOfTime, scene: Scene { dice, ..self.0.clone() } }
    }
}

/// The total hit points of the living, plus one each, so that every wound and every death lowers it.
fn life(scene: &Scene) -> u32 {
    let player = &scene.players[0];
    let members = (0..player.roster.len()).filter_map(|slot| player.active(slot)).map(|id| scene.champion(id).hp);
    members.chain(scene.monsters.iter().map(|monster| monster.hp)).map(|hp| u32::from(hp) + 1).sum()
}

/// A way to let the ticks of a fight pass.
trait Ticks {
    /// Plays until one side is dead, or for `limit` ticks. Returns the number of ticks played.
    fn advance(&mut self, scene: &mut Scene, limit: u16) -> Result<u16, String>;

    fn blows(&mut self) -> &mut dyn Blows;
}

/// Plays every tick, on a copy's code or by the native rules.
struct EachTick<'a, 'law> {
    rules: &'a HarmRules,
    blows: &'a mut LawBlows<'law>,
    core: &'a mut Option<TickRunner<'law>>,
    events: &'a mut Option<Vec<Event>>,
}

impl Ticks for EachTick<'_, '_> {
    fn advance(&mut self, scene: &mut Scene, limit: u16) -> Result<u16, String> {
        if let Some(core) = self.core {
            return core(scene, limit);
        }
        let mut play = Play::new(self.rules, self.blows, scene);
        play.events = self.events.take();
        let [ticks, _] = play.call(Call::Ticks { limit });
        *self.events = play.events;
        self.blows.fault.take().map_or(Ok(ticks), Err)
    }

    fn blows(&mut self) -> &mut dyn Blows {
        self.blows
    }
}

impl Ticks for QuickFight<'_, '_> {
    fn advance(&mut self, scene: &mut Scene, limit: u16) -> Result<u16, String> {
        Ok(QuickFight::advance(self, scene, limit))
    }

    fn blows(&mut self) -> &mut dyn Blows {
        QuickFight::blows(self)
    }
}

/// Says when a fight is over.
struct EndCheck<'a> {
    rules: &'a HarmRules,
    most_ticks: u32,
    stalemate_cache: StalemateCache,
}

impl EndCheck<'_> {
    fn play_out(&mut self, fight: &mut FinishedFight, player: &mut impl Ticks) -> Result<(), String> {
        let FinishedFight { ticks, ending, scene } = fight;
        *ending = loop {
            match scene.winner() {
                Some(Side::Party) => break Ending::Victory,
                Some(Side::Foes) => break Ending::Defeat,
                None if *ticks >= self.most_ticks => break Ending::OutOfTime,
                None => {}
            }
            let life_before = life(scene);
            let ran = player.advance(scene, (self.most_ticks - *ticks).min(QUIET_TICKS.into()) as u16)?;
            *ticks += u32::from(ran);
            let was_quiet = ran == QUIET_TICKS && life(scene) == life_before;
            if was_quiet && !self.stalemate_cache.can_anyone_be_hurt(self.rules, player.blows(), scene) {
                break Ending::Stalemate;
            }
        };
        Ok(())
    }
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a HarmRules, blows: LawBlows<'a>, most_ticks: u32) -> Self {
        let end_check = EndCheck { rules, most_ticks, stalemate_cache: StalemateCache::default() };
        Self { end_check, blows, tables: BlowTables::default(), core: None, events: None }
    }

    /// Plays one fight to its end, tick by tick. An error describes how a copy's code failed to return.
    pub fn play(&mut self, start: &Start, dice: Dice) -> Result<FinishedFight, String> {
        let Self { end_check, blows, core, events, .. } = self;
        let mut fight = start.begun(dice);
        end_check.play_out(&mut fight, &mut EachTick { rules: end_check.rules, blows, core, events })?;
        Ok(fight)
    }

    /// Plays a fight once from each state of the dice. `count` may rely only on the ticks, the ending and the hit
    /// points.
    pub(super) fn play_many(
        &mut self,
        start: &Start,
        mut dice: impl Iterator<Item = Dice>,
        mut count: impl FnMut(&FinishedFight),
    ) -> Result<(), String> {
        let quick = QuickFight::new(self.end_check.rules, &mut self.blows, &mut self.tables, start.scene());
        let Some(mut quick) = quick.filter(|_| self.core.is_none()) else {
            return dice.try_for_each(|dice| self.play(start, dice).map(|fight| count(&fight)));
        };
        let mut fight = start.begun(Dice::START);
        for dice in dice {
            fight.scene.restore(start.scene());
            (fight.scene.dice, fight.ticks) = (dice, 0);
            quick.begin(&fight.scene);
            self.end_check.play_out(&mut fight, &mut quick)?;
            count(&fight);
        }
        Ok(())
    }
}

impl FinishedFight {
    /// A member's hit points; `None` if it is dead.
    pub fn member_hp(&self, id: u8) -> Option<u16> {
        let player = &self.scene.players[0];
        player.slot_of(id).and_then(|slot| player.active(slot)).map(|id| self.scene.champion(id).hp)
    }

    /// The hit points of the foe with this index in its group; `None` if it is dead.
    pub fn foe_hp(&self, number: usize) -> Option<u16> {
        self.scene.monsters.iter().find(|monster| usize::from(monster.tag) == number).map(|monster| monster.hp)
    }
}
