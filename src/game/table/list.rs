//! Every table's descriptor.

use super::View::{People, Programs};
use super::rows::{Objects, TowerSlots};
use super::{Column, Descriptor, Store, TableValue};
use crate::game::{Game, Monster, objects};
use crate::release::{MONSTER_SLOTS, Resource};

/// In the order in which they are listed.
pub static TABLES: &[Descriptor] = &[
    Descriptor {
        name: "objects",
        row_name: "object",
        store: Store::Table(Resource::ObjectDefinitions),
        rows: &Objects(objects::ALL),
        columns: &[
            Column::byte("icon"),
            Column::byte("colour"),
            Column::byte("word_1").only_in(People),
            Column::byte("word_2").only_in(People),
            Column::derived("words", |_, row| TableValue::Numbers(vec![row[2].into(), row[3].into()]))
                .only_in(Programs),
        ],
        is_extracted_as_edits: false,
        note_for_saves: None,
    },
    Descriptor {
        name: "weapons",
        row_name: "weapon",
        store: Store::Table(Resource::Weapons),
        rows: &Objects(objects::WEAPONS),
        columns: &[Column::byte("range"), Column::byte("fixed"), Column::byte("attack"), Column::byte("defence")],
        is_extracted_as_edits: true,
        note_for_saves: None,
    },
    Descriptor {
        name: "body",
        row_name: "body",
        store: Store::Code("list of body armour"),
        rows: &Objects(objects::BODY_ARMOUR),
        columns: &[Column::byte("armour")],
        is_extracted_as_edits: true,
        note_for_saves: None,
    },
    Descriptor {
        name: "gloves",
        row_name: "gloves",
        store: Store::Code("list of gloves"),
        rows: &Objects(objects::GLOVES),
        columns: &[Column::byte("armour")],
        is_extracted_as_edits: true,
        note_for_saves: None,
    },
    Descriptor {
        name: "shields",
        row_name: "shield",
        store: Store::Table(Resource::Shields),
        rows: &Objects(objects::SHIELDS),
        columns: &[Column::byte("armour")],
        is_extracted_as_edits: true,
        note_for_saves: None,
    },
    Descriptor {
        name: "monsters",
        row_name: "monster",
        store: Store::Table(Resource::Monsters),
        rows: &TowerSlots { slots: MONSTER_SLOTS, used: Game::monster_counts },
        columns: &[
            Column::part("type", Monster::KIND),
            Column::part("floor", Monster::FLOOR),
            Column::byte("type_and_floor").only_in(Programs),
            Column::byte("x"),
            Column::byte("y"),
            Column::byte("level"),
            Column::byte("form"),
            Column::byte("team"),
        ],
        is_extracted_as_edits: false,
        note_for_saves: Some("these are the monsters of a new game; a save's own are not decoded"),
    },
];
