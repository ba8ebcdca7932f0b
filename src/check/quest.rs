//! Checks that each switch and pad in use has an action that the game has, and that nothing leads off the map.

use std::collections::BTreeSet;

use super::Problem;
use super::fault::Fault;
use crate::diagnostic::{Term, message};
use crate::game::quest::{Action, Control, Mechanism, Quest, SocketUse};
use crate::game::world::{Cell, CellKind, Position, Tower};
use crate::game::{Game, SWITCHES, TRIGGERS};
use crate::route::Rules;

pub fn find(game: &Game) -> Vec<Problem> {
    let Ok(quest) = Quest::of(game) else { return Vec::new() };
    let mut problems = Vec::new();
    for tower in game.world().towers.iter().filter(|tower| tower.has_own_map()) {
        let mut checked = BTreeSet::new();
        for (position, cell) in tower.map.cells() {
            let is_unchecked = |it: &Mechanism| checked.insert((it.control.name(), it.slot, position.floor));
            let mechanism = quest.mechanism_of(tower.number, cell).filter(is_unchecked);
            problems.extend(mechanism.and_then(|mechanism| check(game, quest, tower, position, &mechanism)));
            problems.extend(check_cell(quest, tower, position, cell));
        }
    }
    problems
}

/// Checks where stairs, a pit or a socket lead.
fn check_cell(quest: Quest<'_>, tower: &Tower, position: Position, cell: Cell) -> Option<Problem> {
    let rules = Rules { quest, tower: tower.number, map: &tower.map };
    let (reason, fix) = match (cell.kind(), cell.socket_object()) {
        (CellKind::Stairs, _) if rules.far_end(position, cell).is_none() => {
            let fix = message!["change ", Term::Key("leads"), " or ", Term::Key("facing"), ", or move them"];
            (format!("the stairs at {position} lead off the map"), fix)
        }
        (CellKind::Pit, _) if rules.landing(position).is_none() => {
            (format!("the pit at {position} has no cell below it"), "move it".into())
        }
        (_, Some(object)) => {
            let (cells, fix) = match quest.socket_use(tower.number, object) {
                SocketUse::Clears(cells) => {
                    (Vec::from_iter(cells.iter().filter_map(|cell| quest.fixed_cell(*cell))), "correct its fixed cell")
                }
                SocketUse::Moves(cells) => (cells.map(|cell| cell.map(u16::from)).into(), "correct its gem's cells"),
                _ => return None,
            };
            let [width, height] = tower.map.size_of(position.floor).map(u16::from);
            let [x, y] = cells.into_iter().find(|[x, y]| *x >= width || *y >= height)?;
            (format!("the target of the socket at {position} is off the map, at ({x}, {y})"), fix.into())
        }
        _ => return None,
    };
    Some(Fault::of_tower(tower, "map", tower.map.index(position)?).warning(OFF_THE_MAP, reason, fix))
}

fn check(game: &Game, quest: Quest<'_>, tower: &Tower, position: Position, mechanism: &Mechanism) -> Option<Problem> {
    let Mechanism { control, slot, code, .. } = *mechanism;
    let (table, noun) = if control == Control::Switch { (&SWITCHES, "switch") } else { (&TRIGGERS, "pad") };
    let fault = |field, value: u8| Fault {
        table: table.name,
        index: slot,
        name: tower.row_title(table.row_name, slot),
        ..Fault::of_tower(tower, field, value.into())
    };
    let Some(action) = mechanism.action else {
        let reason = format!("the {noun} at {position} has the action {code:#04X}, at which the game would crash");
        return Some(fault("action", code).error("unknown_action", reason, "give it another action"));
    };
    let is_off = |tower: &Tower, cell: &Position| tower.has_own_map() && tower.map.cell(*cell).is_none();
    let arrival = quest.arrival(tower.number, mechanism);
    let arrivals = arrival.iter().flat_map(|arrival| {
        let is_alone = matches!(action, Action::Enter | Action::Leave);
        let cells = if is_alone { [arrival.midway(); 2] } else { arrival.cells };
        cells.map(|cell| (&game.world().towers[arrival.tower], cell))
    });
    let changes_tower = matches!(action, Action::Enter | Action::Leave | Action::EnterTogether | Action::LeaveTogether);
    if changes_tower && arrival.is_none() {
        let reason = format!("the pad at {position} leads to no tower");
        return Some(fault("parameter", mechanism.parameter).warning(
            OFF_THE_MAP,
            reason,
            "correct its action or its parameter",
        ));
    }
    let mut targets = mechanism.target(position.floor).map(|target| (tower, target)).into_iter().chain(arrivals);
    let (in_tower, target) = targets.find(|(tower, cell)| is_off(tower, cell))?;
    let (cause, help) = in_tower.map.why_outside(target);
    let place = if in_tower.number == tower.number { String::new() } else { format!(" in {}", in_tower.name) };
    let reason = format!("the target of the {noun} at {position} is off the map{place}: {cause}");
    let (field, value) = in_tower.map.coordinate_outside(target);
    Some(fault(field, value).warning(OFF_THE_MAP, reason, help))
}

const OFF_THE_MAP: &str = "target_off_the_map";
