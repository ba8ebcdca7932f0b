mod hex;

use wych::edit::{champion_json, game_json};
use wych::game::{Champion, Field, Game, Unavailable, objects};
use wych::release::Resource;
use wych::report::Table;
use wych::text::choose;

use crate::cli::copy::{CopyArg, Opened};
use crate::cli::failure::Blame;
use crate::cli::terminal::{PLACE, place, table};
use crate::cli::{Answer, Context, Failure, Outcome};

/// List a copy's champions, objects, weapons, shields or monsters, or every field of one champion
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wych show demo weapons\n  wych show demo orla --hex")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// champions, objects, weapons, shields, monsters, or a champion's name or index
    #[arg(default_value = "champions")]
    what: String,
    /// Show the bytes, with each field in its own colour, and a legend
    #[arg(long)]
    hex: bool,
}

#[derive(Clone, Copy)]
enum What {
    Champions,
    Champion(usize),
    /// A key of the game's JSON, and its table.
    Table(&'static str, Resource),
}

const LISTS: [(&str, What); 5] = [
    ("champions", What::Champions),
    ("objects", What::Table("objects", Resource::ObjectDefinitions)),
    ("weapons", What::Table("weapons", Resource::Weapons)),
    ("shields", What::Table("shields", Resource::Shields)),
    ("monsters", What::Table("monsters", Resource::Monsters)),
];

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let (game, what) = (&copy.game, self.what(&copy)?);
        let (json, listing) = match what {
            What::Champions => (game_json(game)["champions"].take(), champions(game)),
            What::Champion(index) => {
                (champion_json(game, index as u8, &game.champions()[index]), champion(game, index))
            }
            What::Table(key, resource) => (game_json(game)[key].take(), rows(game, resource).blame(&copy.name)?),
        };
        if game.is_save() && matches!(what, What::Table(_, Resource::Monsters)) {
            context.terminal.note("these are the monsters of a new game; a save's own are not decoded");
        }
        let is_coloured = context.terminal.is_coloured();
        context.terminal.result(json, || match what {
            What::Champions if self.hex => hex::champions(game, 0..game.champions().len(), is_coloured),
            What::Champion(index) if self.hex => hex::champions(game, index..index + 1, is_coloured),
            What::Table(_, resource) if self.hex => hex::table(game.executable(), resource, is_coloured),
            What::Champion(index) => vec![heading(game, index), table(&listing)],
            _ => vec![table(&listing)],
        });
        Ok(Answer::Yes)
    }

    fn what(&self, copy: &Opened) -> Result<What, Failure> {
        choose("list", &self.what, LISTS).or_else(|as_list| {
            copy.game.names().find_champion(&self.what).map(What::Champion).map_err(|mut mistake| {
                if !mistake.is_suggestion() {
                    mistake.help += ", or show champions, objects, weapons, shields or monsters";
                }
                Failure::in_argument(&copy.name, if as_list.is_suggestion() { as_list } else { mistake })
            })
        })
    }
}

fn profession(game: &Game, index: usize) -> String {
    game.profession(index as u8, &game.champions()[index]).map_or("-".to_owned(), |profession| profession.to_string())
}

fn heading(game: &Game, index: usize) -> String {
    format!("{index}  {}  {}", game.names().whole(index), profession(game, index))
        .trim_end_matches([' ', '-'])
        .to_owned()
}

fn champions(game: &Game) -> Table {
    let row = |(index, champion): (usize, &Champion)| {
        let Champion { level, strength, agility, hp, vitality, pockets, .. } = *champion;
        let figures =
            [level.into(), strength.into(), agility.into(), hp, vitality.into()].map(|figure: u16| figure.to_string());
        let hands = [pockets.left, pockets.right].map(|code| game.names().object_label(code));
        [index.to_string(), game.names().whole(index), profession(game, index)].into_iter().chain(figures).chain(hands)
    };
    let headings = ["#", "name", "profession", "level", "strength", "agility", "hp", "vitality", "left", "right"];
    Table::new(&headings, game.champions().iter().enumerate().map(row))
}

fn field_place(game: &Game, index: usize, field: &Field) -> String {
    let offset = game.field_offsets(index, field).start;
    place(offset, game.layout().address(offset))
}

fn champion(game: &Game, index: usize) -> Table {
    let row = |field: &Field| {
        [
            field.name.to_owned(),
            field_place(game, index, field),
            game.format_value(field, field.get(&game.champions()[index])),
        ]
    };
    Table::new(&["field", PLACE, "value"], Field::all(game.edition()).map(row))
}

fn rows(game: &Game, resource: Resource) -> Result<Table, Unavailable> {
    let by_object = |codes: std::ops::RangeInclusive<u8>, values: Vec<Vec<u8>>| {
        let rows = codes.zip(values).map(|(code, values)| {
            let names = [format!("{code:#04X}"), game.names().object(code).unwrap_or("-").to_owned()];
            names.into_iter().chain(values.into_iter().map(|value| value.to_string()))
        });
        Table::new(&[&["code", "name"], resource.columns()].concat(), rows)
    };
    Ok(match resource {
        Resource::Shields => by_object(objects::SHIELDS, game.shields()?.map(|armour| vec![armour]).into()),
        Resource::Weapons => {
            by_object(objects::WEAPONS, game.weapons()?.map(|w| vec![w.range, w.fixed, w.attack, w.defence]).into())
        }
        Resource::ObjectDefinitions => by_object(
            objects::ALL,
            game.objects()?.iter().map(|o| vec![o.icon, o.colour, o.words[0], o.words[1]]).collect(),
        ),
        _ => {
            let rows = game.monsters()?.into_iter().flat_map(|(tower, monsters)| {
                monsters.into_iter().zip(0..).map(move |(m, slot)| {
                    let figures = [slot, m.kind(), m.floor(), m.x, m.y, m.level, m.form, m.team];
                    std::iter::once(tower.to_owned()).chain(figures.map(|figure| figure.to_string()))
                })
            });
            Table::new(&["tower", "slot", "type", "floor", "x", "y", "level", "form", "team"], rows)
        }
    })
}
