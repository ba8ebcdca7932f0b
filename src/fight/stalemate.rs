//! Detects stalemates: fights in which neither side can hurt the other.

use crate::classic::Generator;
use crate::classic::harm::{Blows, Dice, Die, Event, HarmRules, Magic, NONE, Play, Scene, ticks_between_actions};
use crate::game::world::player_record::PLACES;

/// The cache size. The runs of one fight stall in only a few distinct scenes.
const CACHE_CAPACITY: usize = 32;

/// A cache of recently checked scenes, each with whether anyone can be hurt in it.
#[derive(Default)]
pub struct StalemateCache(Vec<(Scene, bool)>);

impl StalemateCache {
    /// Call this only after everyone has had an action. The answer may be a false yes, but never a false no.
    pub fn can_anyone_be_hurt(&mut self, rules: &HarmRules, blows: &mut dyn Blows, scene: &Scene) -> bool {
        let scene = without_tick_state(scene);
        if let Some((_, verdict)) = self.0.iter().find(|(known, _)| *known == scene) {
            return *verdict;
        }
        let mut trial = Trial { rules, blows };
        let verdict = trial.can_the_party_hurt(&scene) || trial.can_the_foes_hurt(&scene);
        if self.0.len() == CACHE_CAPACITY {
            self.0.remove(0);
        }
        self.0.push((scene, verdict));
        verdict
    }
}

/// A copy of the scene with the dice, timers and other per-tick state reset, so that quiet scenes compare equal.
fn without_tick_state(scene: &Scene) -> Scene {
    let mut scene = Scene { dice: Dice::START, cooldown_clock: 0, credit: NONE, ..scene.clone() };
    scene.players[0].guards = 0;
    for champion in &mut scene.champions {
        champion.speed &= 0xF0;
        champion.attack_cooldown = 0;
    }
    for monster in &mut scene.monsters {
        monster.speed &= 0xF0;
        monster.pose = 0;
    }
    scene
}

/// Whether a member guards before each of its actions, and so loses them all.
fn is_always_guarding(scene: &Scene, id: u8) -> bool {
    let Some(monster) = scene.leading_foe().map(|team_leader| scene.monsters[team_leader]) else { return false };
    let keeps_up = ticks_between_actions(monster.speed) <= ticks_between_actions(scene.champion(id).speed);
    let is_picked = |coin| scene.clone().pick(0, monster.facing, coin) == (id, true);
    keeps_up && !monster.is_caster() && is_picked(0) && is_picked(1)
}

struct Trial<'a> {
    rules: &'a HarmRules,
    blows: &'a mut dyn Blows,
}

impl Trial<'_> {
    /// Whether an action wounds from any state of the generator.
    fn hurts(&mut self, scene: &Scene, die: Die, action: impl Fn(&mut Play<'_>)) -> bool {
        Generator::CYCLE.into_iter().any(|rng| {
            let mut scene = Scene { dice: Dice { rng, die }, ..scene.clone() };
            let mut play = Play::new(self.rules, self.blows, &mut scene).with_events();
            action(&mut play);
            play.take_events().iter().any(|event| matches!(event, Event::Wound { damage: 1.., .. }))
        })
    }

    fn can_the_party_hurt(&mut self, scene: &Scene) -> bool {
        (0..PLACES).any(|slot| {
            let acting = scene.players[0].active(slot).filter(|id| !is_always_guarding(scene, *id));
            acting.is_some_and(|id| self.hurts(scene, Die::START, |play| play.member_action(0, slot, id)))
        })
    }

    fn can_the_foes_hurt(&mut self, scene: &Scene) -> bool {
        let Some(team_leader) = scene.leading_foe() else { return false };
        let monster = scene.monsters[team_leader];
        let (mut blows, spells): (Vec<_>, Vec<_>) =
            self.rules.monster_missiles(&monster).into_iter().partition(|missile| missile.strikes_a_blow());
        // Some dice get past any save.
        if spells.into_iter().any(|spell| Magic::of(spell, self.rules.edition).hurts()) {
            return true;
        }
        blows.dedup();
        // Blows that do not wound still tire the members, which a mod's own code may count.
        let mut tired = scene.clone();
        for champion in &mut tired.champions {
            champion.vitality = 0;
        }
        let cell = scene.players[0].position;
        // The die's lowest bit affects the choice of victim.
        [(scene, 0), (scene, 1), (&tired, 0), (&tired, 1)].into_iter().any(|(scene, die)| {
            let strikes =
                monster.is_striker() && self.hurts(scene, Die(die), |play| play.monster_blow(team_leader, cell));
            strikes
                || blows
                    .iter()
                    .any(|blow| self.hurts(scene, Die(die), |play| play.launch_monster_spell(team_leader, *blow)))
        })
    }
}
