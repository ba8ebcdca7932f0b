//! A copy's champions, tables and party, as lists.

use std::collections::BTreeSet;

use super::place::{PLACE, place_in};
use super::{Document, Table};
use crate::edit::{MemberRecord, PartyRecord, PlayerRecord};
use crate::game::world::World;
use crate::game::{Champion, Column, Game, RowFilter, TableRow, champion_fields};
use crate::text::list_with;

/// A table of the champions with these indexes. For a save, it also gives each champion's role in a party.
pub fn champions(game: &Game, indexes: &[usize]) -> Table {
    let party = PartyRecord::of(game);
    let row = |(index, champion): (usize, &Champion)| {
        let cells = [
            index.to_string(),
            game.names().whole(index),
            profession(game, index).unwrap_or("-".to_owned()),
            champion.level.to_string(),
            champion.strength.to_string(),
            champion.agility.to_string(),
            champion.hp.to_string(),
            champion.vitality.to_string(),
            game.names().object_label(champion.pockets.left),
            game.names().object_label(champion.pockets.right),
        ];
        cells.into_iter().chain(party.as_ref().map(|party| place_in_party(party, index)))
    };
    let mut headings =
        vec!["#", "name", "profession", "level", "strength", "agility", "hp", "vitality", "left", "right"];
    headings.extend(party.as_ref().map(|_| "party"));
    Table::new(&headings, indexes.iter().map(|index| row((*index, &game.champions()[*index]))))
}

fn place_in_party(party: &PartyRecord, index: usize) -> String {
    for (player, number) in party.players.iter().zip(1..) {
        if let Some(member) = player.members.iter().find(|member| member.index == index) {
            let whose = if party.players.len() > 1 { format!("player {number}: ") } else { String::new() };
            return whose + &role(player, member);
        }
    }
    if party.fallen.iter().any(|fallen| fallen.index == index) { "dead" } else { "" }.to_owned()
}

fn role(player: &PlayerRecord, member: &MemberRecord) -> String {
    let mut words = vec![if member.index == player.leader { "leader" } else { "member" }];
    words.extend(member.in_front.then_some("in front"));
    words.extend(member.apart.then_some("apart"));
    words.extend((!member.alive).then_some("dead"));
    words.join(", ")
}

/// A sentence on where each player is.
pub fn places_of_players(game: &Game, party: &PartyRecord) -> Vec<String> {
    let tower = game.edition().towers().iter().find(|tower| Some(tower.id) == party.tower);
    let tower = tower.map_or("no known tower".to_owned(), ToString::to_string);
    let place = |(player, number): (&PlayerRecord, usize)| {
        let PlayerRecord { floor, x, y, facing, .. } = player;
        if player.wiped_out {
            format!("The party of player {number} is wiped out, in {tower}.")
        } else {
            format!("Player {number} is in {tower}, at ({x}, {y}) on floor {floor}, facing {facing}.")
        }
    };
    party.players.iter().zip(1..).map(place).collect()
}

pub fn party(game: &Game, party: &PartyRecord) -> Document {
    let mut document = Document::default();
    for (player, place) in party.players.iter().zip(places_of_players(game, party)) {
        document.add(place);
        let row = |member: &MemberRecord| {
            let champion = &game.champions()[member.index];
            [
                member.index.to_string(),
                game.names().whole(member.index),
                profession(game, member.index).unwrap_or("-".to_owned()),
                champion.level.to_string(),
                format!("{}/{}", champion.hp, champion.max_hp),
                role(player, member),
            ]
        };
        document.add(Table::new(&["#", "name", "profession", "level", "hp", ""], player.members.iter().map(row)));
    }
    let fallen = party.fallen.iter().map(|fallen| {
        format!("{} is dead, and in no party. The remains are {}.", game.names().champion(fallen.index), fallen.remains)
    });
    document.add(fallen.collect::<Vec<_>>().join("\n"));
    document
}

/// A sentence on who carries the objects that `filter` selects; empty if nobody does.
pub fn bearers(game: &Game, world: &World, filter: &RowFilter) -> String {
    let is_wanted = |code: u8| code != 0 && filter.objects.iter().flatten().any(|wanted| *wanted == code);
    let mut bearers = Vec::new();
    for tower in filter.towers(world) {
        let on_the_floor =
            tower.creatures().filter(|(_, monster)| filter.floor.is_none_or(|floor| floor == monster.floor));
        let carriers = on_the_floor.filter(|(_, monster)| monster.carries(game.edition()).is_some_and(is_wanted));
        bearers.extend(carriers.map(|(slot, _)| tower.row_title("monster", slot)));
    }
    if filter.tower.is_none() && filter.floor.is_none() {
        let holders =
            filter.objects.iter().flatten().filter(|code| **code != 0).flat_map(|code| game.holders_of(*code));
        bearers.extend(BTreeSet::from_iter(holders).into_iter().map(|index| game.names().champion(index)));
    }
    if bearers.is_empty() { String::new() } else { format!("Carried by {}.", list_with("and", &bearers)) }
}

/// Every field of one champion.
pub fn champion(game: &Game, index: usize) -> Document {
    let row = |field: &Column| {
        let [place, value] = place_and_value(game, index, field);
        [field.name.to_owned(), place, value]
    };
    let mut document = Document::from(heading(game, index));
    document.add(Table::new(&["field", PLACE, "value"], champion_fields(game.edition()).map(row)));
    document
}

pub(super) fn place_and_value(game: &Game, index: usize, field: &Column) -> [String; 2] {
    let place = place_in(game, game.field_offsets(index, field).start);
    [place, field.in_words(game, Some(field.get(&game.champions()[index])))]
}

pub(super) fn heading(game: &Game, index: usize) -> String {
    let heading = format!("{index}  {}  {}", game.names().whole(index), profession(game, index).unwrap_or_default());
    heading.trim_end().to_owned()
}

fn profession(game: &Game, index: usize) -> Option<String> {
    game.profession(index as u8, &game.champions()[index]).map(|profession| profession.to_string())
}

/// Lays out rows as a table. There must be at least one row.
pub fn table(rows: Vec<TableRow>) -> Table {
    let headings = Vec::from_iter(rows[0].keys().copied());
    Table::new(
        &headings,
        rows.into_iter().map(|row| row.into_values().map(|cell| cell.text().unwrap_or("-".to_owned()))),
    )
}
