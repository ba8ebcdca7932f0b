//! Revives a dead champion in a save, as the game's Vivify does.

use crate::diagnostic::{Code, Term, message};
use crate::game::world::{Direction, Position, StandingChampion, Terrain, World};
use crate::game::{Champion, Game, objects};
use crate::text::Mistake;

/// What Vivify gives a champion whom the party carries.
const HIT_POINTS_AND_VITALITY: u8 = 5;

/// Returns the new bytes, and a description of what was done. Hit points or vitality are kept if an edit has raised
/// them since `original` to more than Vivify gives.
pub fn revive(game: &Game, original: &Game, index: usize) -> Result<(Vec<u8>, String), Mistake> {
    let world = game.world();
    let name = game.names().champion(index);
    let Some(party) = &world.party else {
        return Err(Mistake::of(Code::WrongKind, "an executable has no dead champions", "give a save"));
    };
    let alive =
        || Mistake::of(Code::Conflict, format!("{name} is not dead"), message![Term::List("party"), " says who is"]);
    let mut bytes = game.bytes().to_vec();
    let mut champions = *game.champions();
    let is_carried = match party.member(index) {
        Some((_, _, member)) if !member.is_dead => return Err(alive()),
        Some((number, player, _)) if !player.is_alive() => {
            let cause =
                format!("the party of player {} is wiped out, so there is nowhere to revive the champion", number + 1);
            return Err(Mistake::of(Code::Conflict, cause, "go back to an earlier save"));
        }
        Some((_, player, member)) => {
            player.raise(member, &mut bytes);
            !member.is_apart
        }
        None if world.has_fallen(game, index) => false,
        None => return Err(alive()),
    };
    let outcome = if is_carried {
        let (champion, unedited) = (&mut champions[index], original.champions()[index]);
        if champion.hp <= unedited.hp.max(HIT_POINTS_AND_VITALITY.into()) {
            champion.hp = HIT_POINTS_AND_VITALITY.into();
        }
        if champion.vitality <= unedited.vitality.max(HIT_POINTS_AND_VITALITY) {
            champion.vitality = HIT_POINTS_AND_VITALITY;
        }
        format!("{name} is revived in the party, with {} hit points and {} vitality", champion.hp, champion.vitality)
    } else {
        let (tower, position) = raise_outside(game, world.clone(), index, &mut champions, &mut bytes)?;
        let tower = world.towers[tower].name;
        format!("{name} is revived in {tower} at {position}, with hit points and vitality unchanged")
    };
    for (index, champion) in champions.iter().enumerate() {
        game.write_champion(index, champion, &mut bytes);
    }
    Ok((bytes, outcome))
}

/// Removes the remains, and places the champion in the nearest free cell.
fn raise_outside(
    game: &Game,
    mut world: World,
    index: usize,
    champions: &mut [Champion],
    bytes: &mut [u8],
) -> Result<(usize, Position), Mistake> {
    let remains = objects::remains(index);
    let beside_party = world
        .party
        .as_ref()
        .and_then(|party| Some((party.tower, party.players.iter().find(|player| player.is_alive())?.position)));
    let places = world.remains_of(index).into_iter().chain(beside_party);
    let free = places.filter_map(|(tower, near)| Some((tower, free_cell(&world, tower, near)?))).next();
    let (tower, position) = free.ok_or_else(|| {
        let cause = "there is no free cell for the champion near the remains or near a living party";
        Mistake::of(Code::Conflict, cause, message!["if the tower is ruined, try ", Term::Repair, " first"])
    })?;

    for tower in &mut world.towers {
        tower.items.retain(|item| item.code != remains);
    }
    for slot in champions.iter_mut().flat_map(|champion| champion.pockets.slots_mut()) {
        if *slot == remains {
            *slot = 0;
        }
    }
    champions[index].stand_at(tower, position, Direction::West);
    world.champions.push(StandingChampion { index, tower, position });
    world.write(game, bytes)?;
    Ok((tower, position))
}

/// The nearest free floor cell that can be walked to, or else the nearest free one whether reachable or not.
fn free_cell(world: &World, number: usize, near: Position) -> Option<Position> {
    let tower = world.towers.get(number).filter(|tower| tower.has_own_map())?;
    let occupied = world.occupied(number);
    let is_free = |position: &Position| {
        tower.map.cell(*position).is_some_and(|cell| cell.terrain() == Terrain::Floor) && !occupied.contains(position)
    };
    let distance =
        |position: &Position| u16::from(position.x.abs_diff(near.x)) + u16::from(position.y.abs_diff(near.y));
    let walked = tower.map.walk_from(near).into_iter().find(is_free);
    walked.or_else(|| tower.map.floor(near.floor)?.positions().filter(is_free).min_by_key(distance))
}
