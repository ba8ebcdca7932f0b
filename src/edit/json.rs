//! A copy's records as JSON, for programs.

use serde_json::{Map, Value, json};

use crate::game::{Champion, Field, FieldKind, Game, Monster, objects};
use crate::text::{FORMAT, hex};

/// One champion: every field as a number, the names of those that have one, and the record's bytes.
pub fn champion_json(game: &Game, index: u8, champion: &Champion) -> Value {
    let all = Field::all(game.edition()).map(|field| (field, field.get(champion)));
    let number = |field: &Field, value| if field.kind == FieldKind::Signed { i64::from(value as i8) } else { value };
    let fields: Map<_, _> =
        all.clone().map(|(field, value)| (field.name.to_owned(), number(field, value).into())).collect();
    let has_name = |field: &Field| {
        matches!(field.kind, FieldKind::Object(_) | FieldKind::WornSpell | FieldKind::Spell | FieldKind::SpellBook)
    };
    let named = all.filter(|(field, _)| has_name(field));
    let names: Map<_, _> =
        named.map(|(field, value)| (field.name.to_owned(), game.format_value(field, value).into())).collect();
    let offset = game.layout().champion(index.into())[0].start;
    let name = game.names().first(index.into());
    json!({
        "index": index,
        "name": name,
        "whole_name": name.map(|_| game.names().whole(index.into())),
        "profession": game.profession(index, champion),
        "offset": offset,
        "address": game.layout().address(offset),
        "fields": fields,
        "names": names,
        "bytes": hex(&champion.to_bytes(game.edition())),
    })
}

/// `champions`, `objects`, `weapons`, `shields` and `monsters`; each is null where the copy does not have it.
pub fn game_json(game: &Game) -> Value {
    let champions = game.champions().iter().zip(0..).map(|(champion, index)| champion_json(game, index, champion));
    let object = |code: u8, rest: Value| joined(json!({"code": code, "name": game.names().object(code)}), rest);
    let monster = |tower, (slot, monster): (usize, Monster)| {
        joined(json!({"tower": tower, "slot": slot, "type": monster.kind(), "floor": monster.floor()}), json!(monster))
    };
    let monsters = game.monsters().ok().map(|towers| {
        let all = towers
            .into_iter()
            .flat_map(|(tower, list)| list.into_iter().enumerate().map(move |entry| monster(tower, entry)));
        all.collect::<Value>()
    });
    json!({
        "format": FORMAT,
        "release": game.identity().release.map(|release| release.id),
        "edition": game.edition(),
        "sha256": game.identity().sha256,
        "champions": champions.collect::<Value>(),
        "objects": game.objects().ok().map(|all| objects::ALL.zip(all).map(|(code, row)| object(code, json!(row))).collect::<Value>()),
        "weapons": game.weapons().ok().map(|all| objects::WEAPONS.zip(all).map(|(code, row)| object(code, json!(row))).collect::<Value>()),
        "shields": game.shields().ok().map(|all| objects::SHIELDS.zip(all).map(|(code, armour)| object(code, json!({"armour": armour}))).collect::<Value>()),
        "monsters": monsters,
    })
}

fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
