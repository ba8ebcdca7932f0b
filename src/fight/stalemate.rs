//! Whether a fight can still go anywhere.

use crate::classic::Generator;
use crate::classic::harm::{Blows, Die, Event, HarmRules, Magic, NONE, Play, Scene};
use crate::game::world::player_record::PLACES;

/// Tries everyone's next action from each state of the generator. It errs only towards yes.
pub fn can_anyone_be_hurt(rules: &HarmRules, blows: &mut dyn Blows, scene: &Scene) -> bool {
    let mut hurts = |scene: &Scene, action: &dyn Fn(&mut Play<'_>)| {
        let mut trial = scene.clone();
        let mut play = Play::new(rules, blows, &mut trial).with_events();
        action(&mut play);
        play.take_events().iter().any(|event| match event {
            Event::Wound { damage, .. } => *damage > 0,
            // Other dice might get past the saves that these did not.
            Event::MonsterCast { missile, .. } => {
                !missile.strikes_a_blow() && Magic::of(*missile, rules.edition).hurts()
            }
            _ => false,
        })
    };
    let holder = scene.monsters.iter().position(|monster| monster.position.x != NONE && !monster.is_projectile());
    let mut scene = scene.clone();
    scene.players[0].guards = 0;
    for rng in Generator::CYCLE {
        scene.dice.rng = rng;
        for slot in 0..PLACES {
            if scene.players[0].active(slot).is_some_and(|id| hurts(&scene, &|play| play.member_action(0, slot, id))) {
                return true;
            }
        }
        let Some(holder) = holder else { continue };
        // The die's lowest bit turns the choice of a victim, and its next three that of a spell.
        let states = if scene.monsters[holder].is_caster() { 16 } else { 2 };
        for die in (0..states).map(Die) {
            scene.dice.die = die;
            let monster = scene.monsters[holder];
            let strikes = hurts(&scene, &|play| play.monster_action(holder));
            if strikes || monster.is_caster() && hurts(&scene, &|play| play.monster_spell(holder)) {
                return true;
            }
        }
    }
    false
}
