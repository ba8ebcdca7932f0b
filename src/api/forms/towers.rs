//! A floor of a tower, and the monsters and items in one of its cells.

use serde::Serialize;

use super::{Cell, Form, Input, Storey, Takes};
use crate::api::answer::{Step, Warnings};
use crate::api::draft::Draft;
use crate::api::{Answer, Result, show};
use crate::diagnostic::{About, Term};
use crate::edit::{Problem, RowEdit};
use crate::game::world::{BEHAVIOURS, CORNERS, Creature, FIRST_MISSILE, Item, Position, Tower, TowerMonster};
use crate::game::{Game, ITEMS, MONSTERS, ValueKind, WorldRow, WorldTable};
use crate::report::{Board, Document};

/// A monster or an item.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Occupant {
    /// What it is, in words.
    pub title: String,
    /// Its fields, but for its place. An edit that adds `remove` as `true` removes it.
    pub form: Form,
    /// Whether an edit can give it another `floor`, `x` and `y`. A team moves with its leader.
    pub can_move: bool,
    /// For a monster, the fighter that names it.
    pub fighter: Option<String>,
}

impl Draft {
    /// Draws a floor.
    pub fn floor(&self, storey: &Storey) -> Result<Answer<Board>> {
        Answer::gather(|warnings: &mut Warnings| {
            let tower = Some(storey.tower.clone());
            let request = show::Request { tower, floor: Some(storey.floor), ..show::Request::default() };
            Ok(Answer::new(self.copy().floor_plan(&request, warnings)?.to_board(), Document::default()))
        })
    }

    /// The monsters in a cell, and then its items.
    pub fn occupants(&self, cell: &Cell) -> Result<Vec<Occupant>> {
        let tower = self.tower(&cell.storey.tower)?;
        let here = Some(Position { floor: cell.storey.floor, x: cell.x, y: cell.y });
        let monsters = tower.creatures().filter(|(_, monster)| tower.standing_place(monster) == here);
        let monsters = monsters.map(|(slot, monster)| self.monster(tower, slot, monster));
        let items = tower.items.iter().enumerate().filter(|(_, item)| item.position == here);
        Ok(monsters.chain(items.map(|(slot, item)| self.item(tower, slot, item))).collect())
    }

    fn tower(&self, name: &str) -> Step<&Tower> {
        let game = self.copy().game();
        Ok(&game.world().towers[game.edition().find_tower(name).about(Term::Tower)?])
    }

    fn monster(&self, tower: &Tower, slot: usize, monster: &TowerMonster) -> Occupant {
        let game = self.copy().game();
        let row = WorldRow { game, tower, slot, record: monster };
        let role = match tower.team_of(monster)[..] {
            [leader, _, ..] if leader == slot => ", leads a team",
            [_, _, ..] => ", in a team",
            _ => "",
        };
        Occupant {
            title: format!("slot {slot}: level {} {}{role}", monster.level, monster.creature_name(game.edition())),
            form: self.form(&MONSTERS, &row, &["level", "hp", "form", "type", "carries"]),
            can_move: !monster.is_follower(),
            fighter: Some(format!("monster:tower={},slot={slot}", tower.name.id)),
        }
    }

    fn item(&self, tower: &Tower, slot: usize, item: &Item) -> Occupant {
        let game = self.copy().game();
        let row = WorldRow { game, tower, slot, record: item };
        let form = self.form(&ITEMS, &row, &["object", "count", "corner"]);
        Occupant { title: item.in_words(game), form, can_move: true, fighter: None }
    }

    fn form<R>(&self, table: &WorldTable<R>, row: &WorldRow<'_, R>, keys: &[&'static str]) -> Form {
        let id = row.tower.name.id;
        let selectors = RowEdit::new(table.row_name, [("tower", id.to_owned()), ("slot", row.slot.to_string())]);
        let is_its_own = |problem: &&Problem| {
            problem.table == table.name && problem.tower == Some(id) && usize::from(problem.index) == row.slot
        };
        let inputs = keys.iter().filter_map(|key| input(table, row, key)).collect();
        Form::new(selectors, inputs, self.problems().iter().filter(is_its_own))
    }
}

/// `None` for a field that cannot be set here, and has nothing to show.
fn input<R>(table: &WorldTable<R>, row: &WorldRow<'_, R>, key: &'static str) -> Option<Input> {
    let column = table.column(key).ok()?;
    let why_fixed = column.setter(row.game, row.tower).err();
    let value = (column.cell)(row).number().or(why_fixed.is_none().then_some(0))?;
    let numbered = |names: &'static [&str]| (0..).zip(names.iter().map(|name| (*name).to_owned()));
    let input = match column.kind()? {
        ValueKind::Number(..) if key == "type" => Input::one_of(key, value, numbered(&BEHAVIOURS)),
        ValueKind::Number(least, most) => Input::new(key, value, Takes::Number { least, most }),
        ValueKind::Team => Input::new(key, value, Takes::Number { least: 0, most: u8::MAX.into() }),
        ValueKind::Object => Input::new(key, value, Takes::Object { is_optional: false }),
        ValueKind::OptionalObject => Input::new(key, value, Takes::Object { is_optional: true }),
        ValueKind::Corner => Input::one_of(key, value, numbered(&CORNERS)),
        ValueKind::Form => Input::one_of(key, value, forms(row.game)),
    };
    Some(input.fixed_if(why_fixed.map(str::to_owned)))
}

/// Each form that the game can draw, by the name of its creature.
fn forms(game: &Game) -> Vec<(i64, String)> {
    let named = |form| Some((Creature::of(form, game.edition())?.name, form));
    let mut forms: Vec<_> = (0..FIRST_MISSILE).filter_map(named).collect();
    forms.sort_by_key(|(name, form)| (name.to_lowercase(), *form));
    forms.into_iter().map(|(name, form)| (form.into(), format!("{name} ({form})"))).collect()
}
