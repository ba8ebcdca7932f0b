//! The demo's maps and object lists, from `fixtures/demo/towers.toml`.

use serde::Deserialize;

use super::quest::Quest;

const SOURCE: &str = include_str!("../../fixtures/demo/towers.toml");

pub const TOWER_BYTES: usize = 0x1402;
/// The cells that cannot be entered.
const SOLID: &str = "#=!Ib";
const WIDTH: usize = 11;
const HEIGHT: usize = 10;
/// North, east, south and west.
const STEPS: [[isize; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/// The corner of the upper board of a shelf on each of those sides.
const UPPER_BOARDS: [usize; 4] = [1, 3, 2, 0];

#[derive(Deserialize)]
struct Source {
    tower: Vec<Tower>,
}

#[derive(Deserialize)]
pub struct Tower {
    floors: String,
    /// Floor, x, y, object and count.
    pub items: Vec<[usize; 5]>,
    /// The cells that the quest replaces, by their offset in the tower.
    #[serde(skip)]
    of_the_quest: Vec<(usize, [u8; 2])>,
}

pub fn all() -> Vec<Tower> {
    let mut towers = toml::from_str::<Source>(SOURCE).expect("towers.toml is valid").tower;
    for [tower, floor, x, y, detail, flags] in Quest::read().cells {
        towers[tower].of_the_quest.push((0x38 + index(floor, x, y), [detail as u8, flags as u8]));
    }
    towers
}

/// How far a cell's flags are from the start of its tower.
pub fn flags_offset(floor: usize, x: usize, y: usize) -> usize {
    0x38 + index(floor, x, y) + 1
}

fn index(floor: usize, x: usize, y: usize) -> usize {
    2 * ((floor * HEIGHT + y) * WIDTH + x)
}

impl Tower {
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; TOWER_BYTES];
        for floor in 0..self.floor_count() {
            bytes[floor] = WIDTH as u8;
            bytes[8 + floor] = HEIGHT as u8;
            bytes[0x10 + 2 * floor..][..2].copy_from_slice(&(index(floor, 0, 0) as u16).to_be_bytes());
            self.require_connected(floor);
            for (x, y) in cells() {
                bytes[0x38 + index(floor, x, y)..][..2].copy_from_slice(&self.cell(floor, x, y));
            }
        }
        for (offset, cell) in &self.of_the_quest {
            bytes[*offset..][..2].copy_from_slice(cell);
        }
        let list = self.list();
        bytes[0x1000..][..2].copy_from_slice(&(list.len() as u16).to_be_bytes());
        bytes[0x1002..][..list.len()].copy_from_slice(&list);
        bytes
    }

    fn floor_count(&self) -> usize {
        self.floors.split_whitespace().count() / HEIGHT
    }

    /// Outside the floors is wall.
    fn symbol(&self, floor: usize, x: usize, y: usize) -> char {
        let row = self.floors.lines().nth(y).and_then(|line| line.split_whitespace().nth(floor));
        row.and_then(|row| row.chars().nth(x)).unwrap_or('#')
    }

    /// Each side of a cell from which it can be reached, with the cell there.
    fn open_sides(&self, floor: usize, x: usize, y: usize) -> Vec<(usize, (usize, usize))> {
        let beside = |[east, south]: [isize; 2]| (x.wrapping_add_signed(east), y.wrapping_add_signed(south));
        let is_open = |(_, (x, y)): &(usize, (usize, usize))| !SOLID.contains(self.symbol(floor, *x, *y));
        STEPS.map(beside).into_iter().enumerate().filter(is_open).collect()
    }

    fn side(&self, floor: usize, x: usize, y: usize) -> usize {
        self.open_sides(floor, x, y).first().unwrap_or_else(|| panic!("({x}, {y}) of floor {floor} is walled in")).0
    }

    fn require_connected(&self, floor: usize) {
        let open: Vec<_> = cells().filter(|(x, y)| !SOLID.contains(self.symbol(floor, *x, *y))).collect();
        let mut reached = vec![open[0]];
        let mut done = 0;
        while let Some(&(x, y)) = reached.get(done) {
            done += 1;
            for (_, cell) in self.open_sides(floor, x, y) {
                if !reached.contains(&cell) {
                    reached.push(cell);
                }
            }
        }
        let cut_off: Vec<_> = open.iter().filter(|cell| !reached.contains(cell)).collect();
        assert!(cut_off.is_empty(), "{cut_off:?} of floor {floor} cannot be reached in\n{}", self.floors);
    }

    /// Its detail, and its flags.
    fn cell(&self, floor: usize, x: usize, y: usize) -> [u8; 2] {
        let side = || self.side(floor, x, y) as u8;
        let door_axis = || (side() & 1) << 2;
        let symbol = self.symbol(floor, x, y);
        if self.symbol(floor + 1, x, y) == 'O' {
            assert_eq!(symbol, '.', "a pit needs floor below it, at ({x}, {y}) of floor {floor} in\n{}", self.floors);
            return [4, 6];
        }
        match symbol {
            '.' => [0, 0],
            '#' => [0, 1],
            '=' => [0, 0x81 | side() << 4],
            '!' => [1, 0x81 | side() << 4],
            '|' => [1 << 6, 2],
            '+' => [3 << 6, 2],
            '_' => [1 << 4, 2],
            'b' => [0, 3],
            'I' => [1, 3],
            '<' => [side() << 1, 4],
            '>' => [side() << 1 | 1, 4],
            '/' => [door_axis(), 5],
            'D' => [door_axis() | 1, 5],
            'L' => [0x10 | door_axis() | 1, 0x15],
            'O' => [1, 6],
            '^' => [2, 6],
            '%' => [2, 7],
            other => panic!("`{other}` is no cell"),
        }
    }

    fn list(&self) -> Vec<u8> {
        let pile = |items: &[[usize; 5]]| {
            let [floor, x, y, ..] = items[0];
            let corner = if self.symbol(floor, x, y) == '=' { UPPER_BOARDS[self.side(floor, x, y)] } else { 0 };
            let mut pile = ((corner << 14 | index(floor, x, y)) as u16).to_be_bytes().to_vec();
            pile.push(items.len() as u8 - 1);
            pile.extend(items.iter().flat_map(|[.., code, count]| [*code as u8, *count as u8]));
            pile
        };
        self.items.chunk_by(|one, next| one[..3] == next[..3]).flat_map(pile).collect()
    }
}

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}
