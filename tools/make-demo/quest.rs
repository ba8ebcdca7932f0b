//! The demo's quest, from `fixtures/demo/quest.toml`.

use serde::Deserialize;

const SOURCE: &str = include_str!("../../fixtures/demo/quest.toml");

#[derive(Deserialize)]
pub struct Quest {
    /// Tower, floor, x, y, detail and flags.
    pub cells: Vec<[usize; 6]>,
    switches: Vec<[u8; 6]>,
    triggers: Vec<[u8; 6]>,
    entrances: Vec<[u8; 4]>,
    return_floors: Vec<u8>,
    returns: Vec<[u8; 4]>,
    fixed_cells: Vec<[u8; 2]>,
    quick_start: QuickStart,
}

#[derive(Deserialize)]
struct QuickStart {
    champions: [u8; 4],
    cell: [u8; 2],
}

impl Quest {
    pub fn read() -> Self {
        toml::from_str(SOURCE).expect("quest.toml is valid")
    }

    /// Each table with its address. The gems' cells, from `$170B4`, are all zeros.
    pub fn parts(&self) -> [(usize, Vec<u8>); 7] {
        let QuickStart { champions, cell: [x, y] } = self.quick_start;
        [
            (0x1_6C00, records(&self.switches, 16)),
            (0x1_6D80, records(&self.triggers, 32)),
            (0x1_7080, self.entrances.concat()),
            (0x1_7098, [self.return_floors.clone(), self.returns.concat()].concat()),
            (0x1_70E4, self.fixed_cells.iter().flat_map(|[x, y]| [0, *x, 0, *y]).collect()),
            (0x1_7112, champions.into()),
            (0x1_712B, vec![x, 0, 0, 0, 0, 0, y]),
        ]
    }
}

fn records(given: &[[u8; 6]], slots: usize) -> Vec<u8> {
    let mut table = vec![[0; 4]; 6 * slots];
    for [tower, slot, record @ ..] in given {
        table[usize::from(*tower) * slots + usize::from(*slot)] = *record;
    }
    table.concat()
}
