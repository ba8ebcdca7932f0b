//! A copy's champions, objects, weapons and monsters, and the names that people give them.
//!
//! ```
//! use wych::game::{Fighter, Game};
//!
//! let game = Game::demo();
//! let Fighter::Champion { champion, .. } = game.fighter("orla:level=9,body=plate-mail")? else { unreachable!() };
//! assert_eq!((champion.level, champion.pockets.body), (9, 0x1D));
//! # Ok::<(), wych::text::Mistake>(())
//! ```

mod copy;
mod error;
pub(crate) mod fields;
mod fighter;
mod fighter_text;
mod harm_tables;
mod named_champion;
mod names;
mod new_name;
pub(crate) mod numbers;
pub(crate) mod objects;
mod outfit;
mod phrase;
mod picture;
pub(crate) mod quest;
mod records;
pub(crate) mod rule_mod;
pub(crate) mod spells;
mod table;
mod word_tables;
pub(crate) mod world;

pub use copy::Game;
pub use error::{Unavailable, WrongGame};
pub use fighter::Fighter;
pub(crate) use fighter_text::FighterField;
pub(crate) use harm_tables::HarmTables;
pub(crate) use named_champion::{NamedChampion, Step};
pub use names::Names;
pub(crate) use new_name::{DIVIDER, champion_words, object_words, printable_name, suits_an_object};
pub(crate) use outfit::Refusal;
pub(crate) use phrase::{Phrase, split_where};
pub(crate) use picture::{Picture, PortraitSource, is_picture};
pub use records::{Champion, Monster, ObjectDefinition, Pockets, Profession, Weapon};
pub(crate) use spells::{ARMOUR_SPELL, WARPOWER, is_spell, worn_power};
pub(crate) use table::{
    CELLS, CHAMPION_TABLE, Column, ColumnKind, Condition, FIELDS, FOLLOWER, FormColumns, ITEMS, JOINS, KIND, MONSTERS,
    OBJECT_TABLE, OR, PORTRAIT, QUEST_TOML, RENAME, Record, Row, RowFilter, RowKind, SLOT, STAGE, SWITCHES, Store,
    TABLES, TABLES_TOML, TOWERS, TRIGGERS, Table, View, champion_field, champion_fields, field_in_words, list_checksum,
    rank_in_a_cell, rows_described, tables_in_file_order,
};
pub use table::{Heading, TableRow, TableValue};
pub(crate) use word_tables::{WordTables, follow_object_text};
