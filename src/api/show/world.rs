//! The towers' lists and floors, and a save's party.

use super::{Request, Shown};
use crate::api::{Answer, Format, GameCopy, OutputFile};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::edit::PartyRecord;
use crate::game::RowFilter;
use crate::game::world::{Position, Tower};
use crate::release::Resource;
use crate::report::{FloorPlan, lists};

impl GameCopy {
    pub(super) fn filter(&self, request: &Request) -> Fallible<RowFilter> {
        let names = self.game.names();
        let objects = |written: &String| match names.objects_called(written) {
            several if several.len() > 1 => Ok(several),
            _ => names.find_object_or_colour(written).map(|code| vec![code]),
        };
        Ok(RowFilter {
            tower: request
                .tower
                .as_ref()
                .map(|name| self.game.edition().find_tower(name))
                .transpose()
                .about(Term::Tower)?,
            floor: request.floor,
            objects: request.object.as_ref().map(objects).transpose().about(Term::Object)?,
            conditions: Vec::new(),
        })
    }

    pub(super) fn note_on_monsters(&self, is_hex: bool, warnings: &mut Warnings) {
        if is_hex && self.game.is_save() {
            let cause = "these bytes are the packed monster records; the current tower's records are out of date";
            warnings.push(Diagnostic::note(Code::Partial, cause));
        } else if self.game.executable().is_save() {
            let cause = message!["without ", Term::Game, ", only the current tower's monsters have hit points"];
            warnings.push(Diagnostic::note(Code::NeedsGame, cause));
        }
    }

    pub(super) fn add_item_notes(&self, answer: &mut Answer<Shown>, filter: &RowFilter, warnings: &mut Warnings) {
        let world = self.game.world();
        warnings.extend(filter.towers(world).filter_map(ruin));
        if filter.objects.is_some() {
            answer.text.add(lists::bearers(&self.game, world, filter));
        }
    }

    pub(super) fn show_map(&self, request: &Request, warnings: &mut Warnings) -> Fallible<Answer<Shown>> {
        let plan = self.floor_plan(request, warnings)?;
        let svg = request.plot.then(|| OutputFile::new("map.svg", Format::Svg, plan.to_svg()));
        let text = plan.to_text();
        Ok(Answer::new(Shown::Map(plan), text).with_files(svg))
    }

    pub(in crate::api) fn floor_plan(&self, request: &Request, warnings: &mut Warnings) -> Fallible<FloorPlan> {
        let world = self.game.world_holding(Resource::Towers).about(self.name())?;
        let current = world.towers.iter().position(|tower| tower.is_current);
        let tower = &world.towers[self.filter(request)?.tower.or(current).unwrap_or(0)];
        warnings.extend(ruin(tower));
        let Some(main_floor) = world.main_floor(tower) else {
            let cause = format!("{} has no valid map", tower.name);
            return Err(Diagnostic::error(Code::Damaged, cause, "choose another tower").about(self.name()));
        };
        let number = request.floor.unwrap_or(main_floor.number);
        let floor = tower.map.floor(number).ok_or_else(|| {
            let (cause, help) = tower.map.why_outside(Position { floor: number, ..Position::default() });
            Diagnostic::error(Code::OutOfRange, cause, help).about(Term::Floor)
        })?;
        Ok(FloorPlan::new(&self.game, world, tower, floor))
    }

    pub(super) fn show_party(&self) -> Fallible<Answer<Shown>> {
        let party = PartyRecord::of(&self.game).ok_or_else(|| {
            let cause = if self.game.is_save() {
                "wych does not know how this edition's saves store the party"
            } else {
                "an executable has no party"
            };
            Diagnostic::error(Code::WrongKind, cause, "give a save of an Amiga copy").about(self.name())
        })?;
        let text = lists::party(&self.game, &party);
        Ok(Answer::new(Shown::Party(party), text))
    }
}

fn ruin(tower: &Tower) -> Option<Diagnostic> {
    let outcome = match tower.map.floors() {
        [] => message!["so its cells are not known; ", Term::Game, " supplies the game's map"],
        _ => message!["so the game's original map is used instead; ", Term::Repair, " restores it"],
    };
    let cause = message![format!("the map of {} is ruined, ", tower.name), outcome];
    tower.is_ruined.then(|| Diagnostic::warning(Code::Damaged, cause))
}
