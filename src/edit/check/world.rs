//! The checks of each tower: its list, its objects, its monsters and their teams.

use std::collections::{BTreeMap, HashMap};

use super::{Problem, Severity};
use crate::game::world::{
    Creature, Item, LAST_TYPE, LIST_ROOM, Map, Position, ROOMY_LIST, TRAP, Terrain, Tower, TowerMonster, World,
    list_bytes,
};
use crate::game::{Game, ITEMS, MONSTERS, TOWERS, objects};
use crate::release::{TEAM_PLACES, TEAMS};
use crate::text::plural;

use Severity::{Error, Warning};

pub const LIST_OVERFLOW: &str = "list_overflow";
pub const LIST_NEARLY_FULL: &str = "list_nearly_full";

/// Arrows and spells in flight take monsters' records too, and the game has 125 for them all.
const ROOMY_TOWER: usize = 115;

/// `before` is the copy without the edits. What a save has from play is a warning, and what an edit does an error.
pub fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let world = World::of(game);
    let earlier = before.map(World::of);
    let mut problems = Vec::new();
    for tower in &world.towers {
        let as_it_was = earlier.as_ref().and_then(|earlier| earlier.towers.get(tower.number)).unwrap_or(tower);
        let mut inspection = Inspection { game, world: &world, tower, problems: &mut problems };
        inspection.room(as_it_was);
        if tower.has_own_map() {
            inspection.items(as_it_was);
            inspection.monsters();
            inspection.teams();
        }
    }
    problems
}

struct Inspection<'a> {
    game: &'a Game,
    world: &'a World,
    tower: &'a Tower,
    problems: &'a mut Vec<Problem>,
}

/// What a problem is found in.
struct Subject {
    table: &'static str,
    index: usize,
    name: String,
}

/// The field at fault, and its value.
type Fault = (&'static str, usize);

impl Inspection<'_> {
    fn report(
        &mut self,
        severity: Severity,
        rule: &'static str,
        subject: Subject,
        fault: Fault,
        [reason, fix]: [String; 2],
    ) {
        self.problems.push(Problem {
            severity,
            rule,
            table: subject.table,
            tower: Some(self.tower.name.id),
            index: subject.index.try_into().unwrap_or(u8::MAX),
            champion: subject.name,
            field: fault.0,
            value: fault.1 as i64,
            reason,
            fix,
            is_new: false,
        });
    }

    fn whole_tower(&self) -> Subject {
        Subject { table: TOWERS.name, index: self.tower.number, name: self.tower.name.id.to_owned() }
    }

    fn monster(&self, slot: usize) -> Subject {
        Subject { table: MONSTERS.name, index: slot, name: self.tower.monster_name(slot) }
    }

    fn item(&self, slot: usize) -> Subject {
        Subject { table: ITEMS.name, index: slot, name: format!("{} {} {slot}", self.tower.name.id, ITEMS.row_name) }
    }

    fn room(&mut self, as_it_was: &Tower) {
        let tower = self.tower;
        let is_save = self.game.is_save();
        let length = tower.list_length;
        let fault = ("list_bytes", length);
        let fix = if is_save { "repair the save" } else { "remove some of its items" };
        let previous = tower.number.checked_sub(1).map(|previous| &self.world.towers[previous]);
        if tower.is_ruined && previous.is_none_or(|previous| previous.list_length <= LIST_ROOM) {
            let title = tower.name.title;
            let (severity, rule, advice) = match previous.filter(|_| is_save && as_it_was.is_ruined) {
                Some(previous) => {
                    let reason =
                        format!("the object list of {} once overflowed, and ruined the {title}", previous.name.id);
                    (Warning, LIST_OVERFLOW, [reason, fix.to_owned()])
                }
                None => {
                    let reason = format!("a floor of the {title} does not fit in its map");
                    (Error, "floor_too_large", [reason, "give it a sound map".to_owned()])
                }
            };
            self.report(severity, rule, self.whole_tower(), ("floors", tower.map.floors().len()), advice);
        }

        let next = self.world.towers.get(tower.number + 1);
        let victim =
            next.map_or("what follows it".to_owned(), |next| format!("the {} ({})", next.name.title, next.name.id));
        if length > LIST_ROOM {
            let severity = if is_save && length <= as_it_was.list_length { Warning } else { Error };
            let reason =
                format!("its object list has {length} bytes, with room for {LIST_ROOM}, and has ruined {victim}");
            self.report(severity, LIST_OVERFLOW, self.whole_tower(), fault, [reason, fix.to_owned()]);
        } else if length > ROOMY_LIST && tower.has_own_map() {
            let piles = plural((LIST_ROOM - length) / list_bytes(&[Item::default()]), "more pile");
            let reason = format!(
                "its object list has {length} bytes of {LIST_ROOM}, so after {piles} play will overflow it and ruin {victim}"
            );
            self.report(Warning, LIST_NEARLY_FULL, self.whole_tower(), fault, [reason, fix.to_owned()]);
        }
    }

    fn items(&mut self, as_it_was: &Tower) {
        let tower = self.tower;
        if tower.list_length <= LIST_ROOM && !tower.has_whole_piles {
            let advice =
                ["its object list ends within a pile".to_owned(), "correct the length word before it".to_owned()];
            self.report(Error, "broken_list", self.whole_tower(), ("list_bytes", tower.list_length), advice);
        }
        for (slot, item) in tower.items.iter().enumerate() {
            self.known_object(item.code, self.item(slot), "code");
            let object = self.game.names().object_and_code(item.code);
            let Some((position, cell)) = item.position.and_then(|position| Some((position, tower.map.cell(position)?)))
            else {
                let advice =
                    [format!("{object} lies on no floor"), "give it a floor, x and y, or remove it".to_owned()];
                self.report(Error, "off_floor", self.item(slot), ("floor", item.index), advice);
                continue;
            };
            match cell.shelf_corners() {
                None if cell.is_stone() => {
                    let advice =
                        [format!("{object} at {position} is in solid rock"), "put it on a floor or a shelf".to_owned()];
                    let is_from_play = as_it_was.items.contains(item) && self.is_walled_up_by_play(position);
                    let severity = if is_from_play { Warning } else { Error };
                    self.report(severity, "object_in_rock", self.item(slot), ("x", position.x.into()), advice);
                }
                Some([upper, lower]) if ![upper, lower].contains(&item.corner) => {
                    let reason = format!("{object} at {position} is behind the shelf, where it cannot be reached");
                    let fix = format!("give corner {upper} for the upper board, or {lower} for the lower");
                    self.report(
                        Warning,
                        "behind_shelf",
                        self.item(slot),
                        ("corner", item.corner.into()),
                        [reason, fix],
                    );
                }
                _ => {}
            }
        }
    }

    /// A switch can close a wall over an object.
    fn is_walled_up_by_play(&self, position: Position) -> bool {
        let stock = Map::read(self.game.executable(), self.tower.number);
        stock.cell(position).is_some_and(|cell| !cell.is_stone())
    }

    fn known_object(&mut self, code: u8, subject: Subject, field: &'static str) {
        if code == 0 || !objects::ALL.contains(&code) {
            let advice = [format!("{code:#04X} is no object"), format!("give 0x01 to {:#04X}", objects::ALL.end())];
            self.report(Error, "unknown_object", subject, (field, code.into()), advice);
        }
    }

    fn monsters(&mut self) {
        let count = self.tower.monsters.len();
        if count > ROOMY_TOWER {
            let reason =
                format!("it has {count} monsters, which leaves too few records for arrows and spells in flight");
            let fix = format!("keep to {ROOMY_TOWER}");
            self.report(Warning, "tower_nearly_full", self.whole_tower(), ("creatures", count), [reason, fix]);
        }
        let mut taken: HashMap<Position, usize> = HashMap::new();
        for (slot, monster) in self.tower.creatures() {
            self.form_and_type(slot, monster);
            if let Some(code) = monster.carried {
                self.known_object(code, self.monster(slot), "carries");
            }
            let Some(position) = monster.position() else { continue };
            self.standing_place(slot, monster, position);
            if monster.is_hidden() && slot > 0 {
                let reason =
                    "an x from 128 hides it, and the stock triggers wake only a tower's first monster".to_owned();
                let fix = format!("give {} to show it", position.x);
                self.report(Warning, "hidden_monster", self.monster(slot), ("x", monster.x.into()), [reason, fix]);
            }
            if let Some(other) = taken.insert(position, slot).filter(|_| !monster.is_hidden()) {
                let advice =
                    [format!("another monster stands at {position}"), format!("move it, or give `joins = {other}`")];
                self.report(Warning, "shared_cell", self.monster(slot), ("x", position.x.into()), advice);
            }
        }
    }

    fn form_and_type(&mut self, slot: usize, monster: &TowerMonster) {
        if Creature::of(monster.form, self.game.edition()).is_none() {
            let reason = format!("the game has no creature of form {}", monster.form);
            let fix = "give a creature's name, or the form of another monster".to_owned();
            self.report(Error, "unknown_form", self.monster(slot), ("form", monster.form.into()), [reason, fix]);
        }
        if monster.kind > LAST_TYPE {
            let advice = [format!("type {} would crash the game", monster.kind), format!("give 0 to {LAST_TYPE}")];
            self.report(Error, "unknown_type", self.monster(slot), ("type", monster.kind.into()), advice);
        }
    }

    fn standing_place(&mut self, slot: usize, monster: &TowerMonster, position: Position) {
        let map = &self.tower.map;
        let written = Position { x: monster.x, ..position };
        let fault = ("x", position.x.into());
        match map.cell(position) {
            None => {
                let fault = match map.floor(position.floor) {
                    None => ("floor", position.floor.into()),
                    Some(floor) if position.y >= floor.height => ("y", position.y.into()),
                    Some(_) => fault,
                };
                self.report(Error, "off_floor", self.monster(slot), fault, map.why_outside(written).into());
            }
            Some(cell) if monster.kind != TRAP && (cell.is_stone() || cell.terrain() == Terrain::Pillar) => {
                let what = if cell.is_stone() { "a wall" } else { "a pillar" };
                let fix = format!("move it; only type {TRAP}, a trap, may stand there");
                self.report(
                    Error,
                    "inside_wall",
                    self.monster(slot),
                    fault,
                    [format!("{position} is inside {what}"), fix],
                );
            }
            Some(_) => {}
        }
    }

    fn teams(&mut self) {
        let mut teams: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (slot, monster) in self.tower.monsters.iter().enumerate() {
            if let Some(team) = monster.team_number() {
                teams.entry(team).or_insert_with(|| self.tower.team_of(monster));
            } else if monster.is_follower() {
                self.broken_team(slot, "it has no position of its own, and is in no team".to_owned());
            }
        }
        for (team, members) in &teams {
            if let Some((slot, reason)) = self.team_fault(*team, members, teams.len()) {
                self.broken_team(slot, reason);
            }
        }
    }

    fn team_fault(&self, team: usize, members: &[usize], teams: usize) -> Option<(usize, String)> {
        for (place, slot) in members.iter().enumerate() {
            let member = &self.tower.monsters[*slot];
            let reason = if member.place_in_team() != place || place >= TEAM_PLACES {
                "the places in its team are not filled once each, from 0"
            } else if place == 0 && member.is_follower() {
                "it leads its team, but has no position"
            } else if place > 0 && !member.is_follower() {
                "it has a position of its own, though it stands with its team's leader"
            } else {
                continue;
            };
            return Some((*slot, reason.to_owned()));
        }
        let reason = if team >= TEAMS {
            format!("a tower has room for {TEAMS} teams")
        } else if team >= teams {
            "the teams' numbers have a gap, so the game leaves its team out".to_owned()
        } else if members.len() == 1 && !self.tower.is_current {
            "it is alone in its team".to_owned()
        } else {
            return None;
        };
        Some((members[0], reason))
    }

    fn broken_team(&mut self, slot: usize, reason: String) {
        let fix = "move a team by its leader, and change it with `joins = SLOT` or `joins = \"none\"`".to_owned();
        let fault = ("team", self.tower.monsters[slot].team.into());
        self.report(Error, "broken_team", self.monster(slot), fault, [reason, fix]);
    }
}
