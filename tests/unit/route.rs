//! The solver against a plain search over exact game states, on small random towers.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::change::{Change, has_wooden_door};
use super::dungeon::Dungeon;
use super::solve::generous;
use super::{Play, Start, Verdict, solve};
use crate::game::Game;
use crate::game::quest::{Control, Quest, QuestTable};
use crate::game::world::{Cell, CellKind, Direction, Partition, Position};
use crate::release::{DEMO, Resource};
use crate::seed::SplitMix;

const CASES: u64 = 400;
/// The search stops after this many states, so it may reach less than a player could.
const MOST_STATES: usize = 400;
const SIDE: u8 = 4;
const CELLS: usize = 2 * (SIDE * SIDE) as usize;
/// The Keep, a second tower, and the last, in which the crystals work.
const TOWERS: [usize; 3] = [0, 1, 5];
/// Two coloured keys, a common key, a crystal and a gem.
const OBJECTS: [u8; 5] = [0x50, 0x51, 0x02, 0x60, 0x65];

fn random_cell(random: &mut SplitMix) -> [u8; 2] {
    let (side, slot, lock) = (random.within(0..=3) << 4, random.within(1..=3) << 3, random.within(0..=1) << 4);
    match random.below(24) {
        0..=8 => [0, 0],
        9 => [0, 1],
        10 => [[0, 7, 0x2B, 0x2F][random.below(4)], 0x81 | side],
        11 | 12 => [slot | 2, 0x81 | side],
        13 | 14 => [random.byte() & random.byte(), 2 | lock],
        15 => [1, 3],
        16 => [random.within(0..=7), 4],
        17 => [[0x11, 0x21, 0x09][random.below(3)], 0x15],
        18 => [1, 5 | lock],
        19 => [random.within(0..=1), 6],
        20..=22 => [slot | 2, 6],
        _ => [random.within(2..=3), 7],
    }
}

fn random_game(seed: u64) -> Game {
    let (random, demo) = (&mut SplitMix::derive(&[seed]), Game::demo());
    let (layout, mut file) = (demo.layout(), DEMO.to_vec());
    file[layout.table(Resource::MonsterCounts).unwrap()].fill(0xFF);
    for index in 0..16 {
        let [record, pockets] = layout.champion(index);
        file[record.start + 0x16..][..2].copy_from_slice(&if index == 0 { [1, 1] } else { [0xFF, 0] });
        file[pockets].fill(0);
    }
    for tower in TOWERS {
        let bytes = &mut file[layout.tower_table(Resource::Towers, tower).unwrap()];
        bytes.fill(0);
        (bytes[0], bytes[1], bytes[8], bytes[9], bytes[0x13]) = (SIDE, SIDE, SIDE, SIDE, 2 * SIDE * SIDE);
        for cell in 0..CELLS {
            let is_the_start = tower == 0 && cell == usize::from(SIDE) + 1;
            bytes[0x38 + 2 * cell..][..2].copy_from_slice(&if is_the_start { [0, 0] } else { random_cell(random) });
        }
        let pile =
            |(number, code): (u8, u8)| [random.within(0..=3) << 6, 2 * (6 * number + random.within(0..=5)), 0, code, 1];
        let list = Vec::from_iter((0..).zip(OBJECTS).flat_map(pile));
        bytes[0x1001] = list.len() as u8;
        bytes[0x1002..][..list.len()].copy_from_slice(&list);

        let mut put = |table: QuestTable, number: usize, values: &[u8]| {
            let offsets = table.offsets(layout, tower, number).into_iter().flatten();
            offsets.zip(values).for_each(|(offset, value)| file[offset] = *value);
        };
        for (control, slot) in
            [Control::Switch, Control::Trigger].into_iter().flat_map(|it| [(it, 1), (it, 2), (it, 3)])
        {
            let code = 2 * random.below(control.actions(demo.edition()).count()) as u8;
            let code =
                if control == Control::Trigger && random.one_in(4) { [0x14, 0x3A][random.below(2)] } else { code };
            let parameter = if code == 0x14 { [4, 20][random.below(2)] } else { random.within(0..=1) };
            put(QuestTable::of(control), slot, &[code, parameter, random.within(0..=3), random.within(0..=3)]);
        }
        for (table, number) in
            [(QuestTable::Entrances, 0), (QuestTable::Entrances, 1), (QuestTable::Gems, 0), (QuestTable::FixedCells, 0)]
        {
            put(table, number, &[3, 3, 3, 3, 1].map(|most| random.within(0..=most)));
        }
    }
    demo.reread(file).unwrap()
}

#[derive(Clone)]
struct State {
    play: Play,
    pockets: Vec<u8>,
    taken: BTreeSet<(usize, usize)>,
    levitates: bool,
}

impl State {
    fn cell(&self, position: Position) -> Option<Cell> {
        self.play.maps[self.play.tower].cell(position)
    }

    fn kind(&self) -> Option<CellKind> {
        self.cell(self.play.party).map(Cell::kind)
    }

    fn key(&self) -> impl std::hash::Hash + Eq + use<> {
        let cells = TOWERS.map(|tower| Vec::from_iter(self.play.maps[tower].cells().map(|(_, cell)| cell)));
        (cells, self.play.tower, self.play.party, self.pockets.clone(), self.taken.clone(), self.levitates)
    }

    fn fall(&mut self) -> Option<()> {
        let below = Position { floor: self.play.party.floor.checked_sub(1)?, ..self.play.party };
        self.levitates = false;
        self.play.move_to(below).ok()
    }

    /// Picks up what lies in the party's cell, and within reach in the cell ahead.
    fn pick_up(&mut self, game: &Game, way: Direction) {
        let (here, tower) = (self.play.party, self.play.tower);
        let ahead = self.cell(here.wrapping_step(way)).filter(|_| !self.cell(here).unwrap().is_shut_at(way));
        let is_open = |cell: Cell| {
            !cell.is_shut_at(way.opposite()) && (!cell.is_stone() || cell.shelf_side() == Some(way.opposite()))
        };
        for (slot, item) in game.world().towers[tower].items.iter().enumerate() {
            let is_near =
                item.position == Some(here.wrapping_step(way)) && way.opposite().corners().contains(&item.corner);
            if (item.position == Some(here) || is_near && ahead.is_some_and(is_open))
                && self.taken.insert((tower, slot))
            {
                self.pockets.push(item.code);
            }
        }
        self.pockets.sort_unstable();
    }

    fn step(&mut self, quest: Quest<'_>, way: Direction) -> Option<()> {
        let (tower, ahead) = (self.play.tower, self.play.party.wrapping_step(way));
        let entered = self.cell(ahead).map(Cell::kind);
        self.play.step(quest, 0).ok()?;
        if self.play.tower != tower {
            let left = &mut self.play.maps[tower];
            left.set_cell(ahead, Change::VACATE.apply(left.cell(ahead)?));
        } else if self.play.party == ahead && entered == Some(CellKind::Fizzle) {
            self.levitates = false;
        } else if self.play.party == ahead && entered == Some(CellKind::Pit) && !self.levitates {
            self.fall()?;
        }
        Some(())
    }

    /// Clicks with an object in hand, or with none. Nobody clicks through a partition.
    fn click(&mut self, quest: Quest<'_>, way: Direction, object: u8, is_on_a_door: bool) -> Option<()> {
        if object != 0 {
            self.pockets.remove(self.pockets.iter().position(|own| *own == object)?);
            self.play.held = (object, 1);
        }
        match is_on_a_door {
            true if self.cell(self.play.party)?.partition(way) != Some(Partition::Wall) => {
                self.play.click_door().ok()?
            }
            false if !self.cell(self.play.party)?.is_shut_at(way) => self.play.click(quest).ok()?,
            _ => return None,
        }
        self.pockets.extend(Some(std::mem::take(&mut self.play.held).0).filter(|object| *object != 0));
        self.pockets.sort_unstable();
        Some(())
    }

    fn successors(&self, game: &Game, quest: Quest<'_>) -> Vec<Self> {
        let mut all = Vec::new();
        let mut attempt = |way: Direction, act: &dyn Fn(&mut Self) -> Option<()>| {
            let mut next = self.clone();
            next.play.facing = Some(way);
            all.extend(act(&mut next).map(|()| next));
        };
        let can_cast = self.kind() != Some(CellKind::Fizzle);
        attempt(Direction::North, &|next| (next.kind() == Some(CellKind::Pit)).then(|| next.fall())?);
        attempt(Direction::North, &|next| next.play.take_any_stairs(quest, next.play.party).ok());
        for way in Direction::ALL {
            let ahead = self.play.party.wrapping_step(way);
            for levitates in BTreeSet::from([false, can_cast || self.levitates]) {
                attempt(way, &|next| {
                    next.pick_up(game, way);
                    next.levitates = levitates;
                    next.step(quest, way)
                });
            }
            let has_a_door = self.kind() == Some(CellKind::Wooden);
            if !has_a_door && !self.cell(ahead).is_some_and(Cell::is_notable) {
                continue;
            }
            let is_a_wall = self.cell(ahead).is_some_and(Cell::is_stone);
            for object in BTreeSet::from_iter(self.pockets.iter().copied().chain([0])) {
                for is_on_a_door in BTreeSet::from([!is_a_wall, has_a_door || !is_a_wall]) {
                    attempt(way, &|next| next.click(quest, way, object, is_on_a_door));
                }
            }
            let is_in_sight = !self.cell(self.play.party).unwrap().is_shut_at(way);
            for spell in [Change::Unlock, Change::Dispel].into_iter().filter(|_| can_cast && is_in_sight) {
                // Magelock has nothing to work on where a wooden cell shows the party no door.
                let is_blank = |cell: Cell| cell.kind() == CellKind::Wooden && !has_wooden_door(cell, way.opposite());
                attempt(way, &|next| (!is_blank(next.cell(ahead)?)).then(|| next.play.change(ahead, spell).ok())?);
            }
        }
        all
    }
}

/// The cells on which the search stands, and whether it ends the game.
fn search(game: &Game) -> (BTreeSet<(usize, Position)>, bool) {
    let (quest, party) = (Quest::of(game).unwrap(), Position { floor: 0, x: 1, y: 1 });
    let maps = game.world().towers.iter().map(|tower| tower.map.clone()).collect();
    let mut play = Play {
        maps,
        tower: 0,
        party,
        facing: None,
        other: None,
        held: (0, 0),
        is_entropy_hidden: false,
        has_ended: false,
    };
    play.move_to(party).unwrap();
    let mut queue = VecDeque::from([State { play, pockets: Vec::new(), taken: BTreeSet::new(), levitates: false }]);
    let (mut seen, mut cells, mut has_ended) = (HashSet::new(), BTreeSet::new(), false);
    while let Some(state) = queue.pop_front() {
        let is_new_cell = cells.insert((state.play.tower, state.play.party));
        has_ended |= state.play.has_ended;
        // A party that is walled in gives the wall a feature, which no solver should count on.
        if state.cell(state.play.party).is_some_and(Cell::is_stone) || !is_new_cell && seen.len() > MOST_STATES {
            continue;
        }
        queue.extend(
            state.successors(game, quest).into_iter().filter(|next| seen.insert((next.key(), next.play.has_ended))),
        );
    }
    (cells, has_ended)
}

#[test]
fn the_solver_reaches_every_cell_that_a_plain_search_reaches() {
    let (mut searched, mut solved, mut ends, mut hopeless) = (0, 0, 0, 0);
    for seed in 0..CASES {
        let game = random_game(seed);
        let (cells, has_ended) = search(&game);
        let dungeon = Dungeon::new(&game, Start::usual(&game)).unwrap();
        let walk = generous(&dungeon);
        let reached: BTreeSet<_> =
            walk.stages.iter().flat_map(|stage| stage.cells.iter().map(|cell| (stage.tower, *cell))).collect();
        assert_eq!(cells.difference(&reached).next(), None, "seed {seed}");
        let verdict = solve(&game, Start::usual(&game)).unwrap().verdict;
        assert!(!(has_ended && verdict == Verdict::Unfinishable), "seed {seed}");
        (searched, solved) = (searched + cells.len(), solved + reached.len());
        ends += u64::from(has_ended);
        hopeless += u64::from(verdict == Verdict::Unfinishable);
    }
    // Neither side may be trivial: the search gets nearly as far, and both verdicts are common.
    assert!(searched * 10 > solved * 8, "{searched} of {solved}");
    assert!(ends > CASES / 10 && hopeless > CASES / 10, "{ends} and {hopeless}");
}
