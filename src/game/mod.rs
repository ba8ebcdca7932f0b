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
mod field;
pub(crate) mod fields;
mod fighter;
mod harm_tables;
mod named_champion;
mod names;
pub(crate) mod numbers;
pub mod objects;
mod outfit;
mod picture;
mod records;
pub(crate) mod rule_mod;
pub(crate) mod spells;
mod table;
mod value;
mod word_tables;
pub(crate) mod world;

pub use copy::Game;
pub use error::{Unavailable, WrongGame};
pub use field::{FIELDS, Field, FieldKind};
pub use fighter::Fighter;
pub(crate) use fighter::{FighterField, Phrase};
pub(crate) use harm_tables::HarmTables;
pub(crate) use named_champion::{NamedChampion, Step};
pub use names::Names;
pub(crate) use outfit::Refusal;
pub(crate) use picture::{Picture, is_picture};
pub use records::{Champion, Monster, ObjectDefinition, Pockets, Profession, Weapon};
pub(crate) use spells::{ARMOUR_SPELL, WARPOWER, is_spell, worn_power};
pub(crate) use table::world::{ITEMS, MONSTERS, Narrowing, TOWERS, ValueKind, WorldColumn, WorldRow, WorldTable};
pub(crate) use table::{Descriptor, FoundRow, Store, TABLES, View};
pub use table::{Heading, TableRow, TableValue};
pub(crate) use word_tables::{WordTables, follow_object_text};
