//! Where two results of one call differ, by name.

use indexmap::IndexMap;

use crate::classic::harm::{Returned, Scene};
use crate::cpu::Readings;
use crate::game::champion_fields;
use crate::release::Edition;

/// Every value of a result, by name. Several values can share a name, such as each champion's hit points.
fn values(scene: &Scene, returned: Returned, edition: Edition) -> IndexMap<&'static str, Vec<u16>> {
    let mut values = IndexMap::<_, Vec<u16>>::new();
    let mut add = |name, found: &[u16]| values.entry(name).or_default().extend(found);
    add("result", &returned);
    add("rng_after", &[scene.dice.rng.state().into()]);
    add("die_after", &[scene.dice.die.0]);
    add("credit", &[scene.credit.into()]);
    add("cooldown_clock", &[scene.cooldown_clock.into()]);
    add("ring_charges", &scene.rings.map(u16::from));
    add("team", &scene.team.map(u16::from));
    for (champion, practice) in scene.champions.iter().zip(&scene.practice) {
        add("practice", &practice.map(u16::from));
        for field in champion_fields(edition) {
            let value = field.get(champion);
            add(field.name, &[value as u16, (value >> 16) as u16, (value >> 32) as u16, (value >> 48) as u16]);
        }
    }
    for player in &scene.players {
        add("party_mode", &[player.mode, player.page].map(u16::from));
        add("party_leader", &[player.leader.into()]);
        add("party_roster", &player.roster.map(u16::from));
        add("party_places", &player.places.map(u16::from));
        add("party_guards", &[player.guards.into()]);
        add(
            "party_position",
            &[player.position.x, player.position.y, player.position.floor, player.facing].map(u16::from),
        );
    }
    add("monsters", &[scene.monsters.len() as u16]);
    for monster in &scene.monsters {
        add("monster_hp", &[monster.hp]);
        add("monster_level", &[monster.level, monster.spell_level].map(u16::from));
        add("monster_form", &[monster.form, monster.kind, monster.tag].map(u16::from));
        add("monster_timers", &[monster.speed, monster.pose].map(u16::from));
        add("monster_links", &[monster.owner, monster.team].map(u16::from));
        add(
            "monster_position",
            &[monster.position.x, monster.position.y, monster.position.floor, monster.facing].map(u16::from),
        );
    }
    add("drops", &[scene.drops.len() as u16]);
    for dropped in &scene.drops {
        add("dropped", &[dropped.object, dropped.count].map(u16::from));
    }
    values
}

/// The first differing value under each name. Returns the native readings, then the copy's.
pub fn differences(results: [(&Scene, Returned); 2], edition: Edition) -> [Readings; 2] {
    let [native, cpu] = results.map(|(scene, returned)| values(scene, returned, edition));
    let mut readings = [Readings::new(), Readings::new()];
    for (name, ours) in &native {
        let Some(theirs) = cpu.get(name) else { continue };
        if let Some((ours, theirs)) = ours.iter().zip(theirs).find(|(ours, theirs)| ours != theirs) {
            readings[0].push((name, Some(*ours)));
            readings[1].push((name, Some(*theirs)));
        }
    }
    readings
}
