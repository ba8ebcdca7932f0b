//! The descriptor of every table that has a row for each of some objects.

use super::View::{People, Programs};
use super::rows::Objects;
use super::{Column, Descriptor, Store, TableValue};
use crate::game::objects;
use crate::release::Resource;

/// In the order in which they are listed.
pub static TABLES: &[Descriptor] = &[
    Descriptor {
        name: "objects",
        row_name: "object",
        store: Store::Table(Resource::ObjectDefinitions),
        rows: Objects(objects::ALL),
        columns: &[
            Column::byte("icon"),
            Column::byte("colour"),
            Column::byte("word_1").only_in(People),
            Column::byte("word_2").only_in(People),
            Column::derived("words", |_, row| TableValue::Numbers(vec![row[2].into(), row[3].into()]))
                .only_in(Programs),
        ],
        is_extracted_as_edits: false,
    },
    Descriptor {
        name: "weapons",
        row_name: "weapon",
        store: Store::Table(Resource::Weapons),
        rows: Objects(objects::WEAPONS),
        columns: &[Column::byte("range"), Column::byte("fixed"), Column::byte("attack"), Column::byte("defence")],
        is_extracted_as_edits: true,
    },
    Descriptor {
        name: "body",
        row_name: "body",
        store: Store::Code("list of body armour"),
        rows: Objects(objects::BODY_ARMOUR),
        columns: &[Column::byte("armour")],
        is_extracted_as_edits: true,
    },
    Descriptor {
        name: "gloves",
        row_name: "gloves",
        store: Store::Code("list of gloves"),
        rows: Objects(objects::GLOVES),
        columns: &[Column::byte("armour")],
        is_extracted_as_edits: true,
    },
    Descriptor {
        name: "shields",
        row_name: "shield",
        store: Store::Table(Resource::Shields),
        rows: Objects(objects::SHIELDS),
        columns: &[Column::byte("armour")],
        is_extracted_as_edits: true,
    },
];
