//! New cells and sizes of floors. They come first, since the rows that follow are placed on the new map.

use crate::diagnostic::Code;
use crate::edit::changes::FloorEdit;
use crate::game::Game;
use crate::game::world::Tower;
use crate::text::{Mistake, Placed};

/// The copy with these floors; `None` if there are none. Every monster and item keeps its slot and its position.
pub fn with_floors(game: &Game, floors: &[FloorEdit]) -> Result<Option<Game>, Mistake> {
    let Some(last) = floors.last() else { return Ok(None) };
    let mut world = game.world().clone();
    for tower in &mut world.towers {
        let edits = Vec::from_iter(floors.iter().filter(|edit| edit.tower == tower.number));
        resize(tower, &edits)?;
        for edit in edits {
            let positions = tower.map.floor(edit.floor).into_iter().flat_map(|floor| floor.positions());
            for (position, cell) in positions.zip(&edit.cells) {
                cell.iter().for_each(|cell| tower.map.set_cell(position, *cell));
            }
        }
    }
    let mut bytes = game.bytes().to_vec();
    world.write(game, &mut bytes).at(&last.span)?;
    with_new_maps(game, bytes).map(Some).at(&last.span)
}

/// Decodes `game` after an edit of its maps. In a save, a new cell is marked with who stands in it and what lies there.
pub fn with_new_maps(game: &Game, bytes: Vec<u8>) -> Result<Game, Mistake> {
    let reread = |bytes| {
        let cause = "with these floors, the file is no longer recognised as the game";
        game.reread(bytes).map_err(|_| Mistake::of(Code::Conflict, cause, "leave them out"))
    };
    let edited = reread(bytes)?;
    if !game.is_save() {
        return Ok(edited);
    }
    let mut bytes = edited.bytes().to_vec();
    for (tower, _) in edited.world().towers.iter().zip(&game.world().towers).filter(|(new, old)| new.map != old.map) {
        edited.world().mark_cells(tower.number, &edited, &mut bytes);
    }
    reread(bytes)
}

fn resize(tower: &mut Tower, edits: &[&FloorEdit]) -> Result<(), Mistake> {
    let Some(last) = edits.iter().rfind(|edit| edit.size != tower.map.size_of(edit.floor)) else { return Ok(()) };
    let mut sizes = std::array::from_fn(|floor| tower.map.size_of(floor as u8));
    for edit in edits {
        sizes[usize::from(edit.floor)] = edit.size;
    }
    tower.map = tower.map.resized(sizes).ok_or_else(|| {
        let cells: usize = sizes.iter().map(|[width, height]| usize::from(*width) * usize::from(*height)).sum();
        let cause = format!(
            "the floors of {} would have {cells} cells, and there is room for {}",
            tower.name,
            tower.map.room()
        );
        Mistake::of(Code::NoRoom, cause, "make a floor smaller").at(&last.span)
    })?;
    for item in &mut tower.items {
        *item = item.on_resized(&tower.map);
    }
    Ok(())
}
