//! The order in which a campaign meets the monsters and finds the equipment.

use super::inventory::Inventory;
use crate::classic::harm::HarmRules;
use crate::diagnostic::Diagnose;
use crate::fight::{Foe, Group};
use crate::game::world::{SUMMONED, TRADERS, TRAP, Tower, TowerMonster};
use crate::game::{Game, Unavailable};
use crate::release::Resource;
use crate::route::{Route, Start, Verdict, solve};
use crate::text::plural;

/// The fights of a whole game, in order.
#[derive(Clone, Debug)]
pub struct Itinerary {
    /// Each stage that has a fight. A tower without any has one stage with no groups.
    pub stages: Vec<Stage>,
    /// The numbers of the towers to report: those from the first one on, and then any earlier one that has a fight.
    pub towers: Vec<usize>,
    /// Why the stages are floors, and not those of a route. `None` if they are a route's.
    pub why_by_floor: Option<String>,
    /// How many monsters that could be fought are left out, because the route never reaches them.
    unmet: usize,
    /// What lies in the route's first stage. Without a route, nothing is known to be within reach.
    pub(super) within_reach: Inventory,
}

/// One stage of the route, or one floor.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The stage's index in the route, or among the floors.
    pub number: usize,
    pub tower: usize,
    pub groups: Vec<Group>,
    /// What lies in this stage and the earlier ones, and what the monsters of the earlier ones have dropped.
    pub(super) found: Inventory,
}

/// The slots of the monsters and items that one stage reaches.
struct Reach {
    tower: usize,
    monsters: Vec<usize>,
    items: Vec<usize>,
}

/// Traders never strike, and a trap stands in a wall, where no blow reaches it.
fn is_fought(monster: &TowerMonster) -> bool {
    !TRADERS.contains(&monster.form) && monster.kind != TRAP
}

/// The number of the tower in which a campaign starts: a save's current tower, or else the first.
pub fn first_tower(game: &Game) -> usize {
    let towers = game.world().towers.len();
    game.world().party.as_ref().map(|party| party.tower).filter(|tower| *tower < towers).unwrap_or(0)
}

impl Itinerary {
    pub fn of(game: &Game, rules: &HarmRules) -> Result<Self, Unavailable> {
        game.world_holding(Resource::Monsters)?;
        let towers = &game.world_holding(Resource::Towers)?.towers;
        let first = first_tower(game);
        let (reaches, why_by_floor) = match finishable_route(game) {
            Ok(route) => {
                let stages = route.stages.into_iter();
                (
                    stages
                        .map(|stage| Reach { tower: stage.tower, monsters: stage.monsters, items: stage.items })
                        .collect(),
                    None,
                )
            }
            Err(why) => (Vec::from_iter(towers[first..].iter().flat_map(|tower| floors(game, tower))), Some(why)),
        };
        let mut waiting = Vec::from_iter(towers.iter().map(|tower| Group::all_of(rules, tower, is_fought)));
        let mut found = Inventory::NOTHING;
        let mut stages = Vec::new();
        for (number, Reach { tower, monsters, items }) in reaches.into_iter().enumerate() {
            for item in items.iter().filter_map(|slot| towers[tower].items.get(*slot)) {
                found.add(item.code, item.count);
            }
            let is_met = |group: &mut Group| group.slots().iter().any(|slot| monsters.contains(slot));
            let stage =
                Stage { number, tower, groups: waiting[tower].extract_if(.., is_met).collect(), found: found.clone() };
            let killed = stage.groups.iter().flat_map(Group::slots).map(|slot| &towers[tower].monsters[slot]);
            for code in
                killed.filter(|monster| monster.form != SUMMONED).filter_map(|monster| monster.carries(game.edition()))
            {
                found.add(code, 1);
            }
            stages.push(stage);
        }

        let within_reach =
            stages.first().filter(|_| why_by_floor.is_none()).map_or(Inventory::NOTHING, |stage| stage.found.clone());
        let has_fights = |tower: &usize| stages.iter().any(|stage| stage.tower == *tower && !stage.groups.is_empty());
        let reported = Vec::from_iter((first..towers.len()).chain((0..first).filter(has_fights)));
        let mut peaceful = Vec::from_iter(reported.iter().copied().filter(|tower| !has_fights(tower)));
        let unmet = reported.iter().flat_map(|tower| &waiting[*tower]).map(|group| group.foes.len()).sum();
        let last = stages.len();
        stages.retain(|stage| {
            !stage.groups.is_empty() || peaceful.extract_if(.., |tower| *tower == stage.tower).count() > 0
        });
        // The route never enters these.
        stages.extend(peaceful.into_iter().map(|tower| Stage {
            number: last,
            tower,
            groups: Vec::new(),
            found: found.clone(),
        }));
        Ok(Self { stages, towers: reported, why_by_floor, unmet, within_reach })
    }

    /// Clauses on how the fights fall short of a whole route through the copy with this name.
    pub fn caveats(&self, name: &str) -> Vec<String> {
        let by_floor = self.why_by_floor.as_ref().map(|why| format!("{name} is played floor by floor, because {why}"));
        let unmet = format!(
            "{name} has {} that its route never reaches, and that the figures leave out",
            plural(self.unmet, "monster")
        );
        by_floor.into_iter().chain((self.unmet > 0).then_some(unmet)).collect()
    }

    /// A tower's stages, each with its index. There is at least one for a tower that is reported.
    pub fn stages_in(&self, tower: usize) -> impl Iterator<Item = (usize, &Stage)> + Clone {
        self.stages.iter().enumerate().filter(move |(_, stage)| stage.tower == tower)
    }

    pub fn groups(&self) -> usize {
        self.stages.iter().map(|stage| stage.groups.len()).sum()
    }
}

impl Stage {
    pub fn monsters(&self) -> impl Iterator<Item = &Foe> + Clone {
        self.groups.iter().flat_map(|group| &group.foes)
    }
}

/// The route from a save's party, or else from the quick start, or else from the usual start. An error says why there
/// is none.
fn finishable_route(game: &Game) -> Result<Route, String> {
    let from = |start| solve(game, start).map_err(|why| why.diagnostic().cause.to_string());
    let quick = Start::quick_start(game).map(from).transpose()?.filter(|route| route.verdict == Verdict::Finishable);
    let route = quick.map_or_else(|| from(Start::usual(game)), Ok)?;
    match (route.verdict, route.obstacles(game).pop()) {
        (Verdict::Finishable, _) => Ok(route),
        (Verdict::Unknown, Some(why)) => Err(format!("its route is unknown: {why}")),
        (Verdict::Unknown, None) => Err("its route is unknown".to_owned()),
        (Verdict::Unfinishable, _) => Err("no route reaches its end".to_owned()),
    }
}

/// A tower's floors by their numbers, but a saved party's own floor first. Whatever has no floor comes last.
fn floors(game: &Game, tower: &Tower) -> Vec<Reach> {
    let start = game.world().players_in(tower.number).next().map(|player| player.position.floor);
    let turn = |floor: Option<u8>| (floor.is_none() || floor != start, floor.is_none(), floor);
    let monsters = Vec::from_iter(tower.creatures().map(|(slot, monster)| (slot, tower.standing_place(monster))));
    let items = Vec::from_iter(tower.items.iter().map(|item| item.position).enumerate());
    let mut floors = Vec::from_iter(monsters.iter().chain(&items).map(|(_, place)| place.map(|place| place.floor)));
    floors.sort_by_key(|floor| turn(*floor));
    floors.dedup();
    let reach = |floor| {
        let [monsters, items] = [&monsters, &items].map(|things| {
            let here = things.iter().filter(|(_, place)| place.map(|place| place.floor) == floor);
            here.map(|(slot, _)| *slot).collect()
        });
        Reach { tower: tower.number, monsters, items }
    };
    floors.into_iter().map(reach).collect()
}
