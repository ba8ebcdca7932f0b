//! A campaign's assumptions, as sentences.

use super::Results;
use crate::campaign::Protection;
use crate::fight::DEFAULT_TICKS;
use crate::law::Law;
use crate::report::fight::{CASTERS, STANDING_STILL};
use crate::text::{list_with, plural};

impl Results<'_> {
    pub fn assumptions(&self) -> Vec<String> {
        let levels = if self.has_set_levels {
            "The party's level in each tower is as given."
        } else {
            "The party kills every monster that it meets, shares the damage equally, and sleeps whenever a level is due. \
             A new level counts from the next stage."
        };
        let code = if self.chosen.laws.iter().any(Law::runs_code) {
            " Under own, the outfits are those of classic."
        } else {
            ""
        };
        let mut assumptions = vec![
            self.party_in_words(),
            self.order_in_words(),
            format!("{levels} Stats rise by the game's average gain per level."),
            format!(
                "The party has its starting gear, what lies in the stages so far, and what the monsters of earlier stages are sure to drop. \
                 In each stage and under each law, it shares these so as to win most often, by an estimate from the damage dealt and taken. \
                 The rear members shoot, once there is a bow.{code}"
            ),
            format!(
                "Each monster or team is fought {}, from seed {}. The party attacks, starts rested and with all its arrows, \
                 and casts nothing. A fight that reaches {DEFAULT_TICKS} ticks counts as not won.",
                plural(self.runs as usize, "time"),
                self.seed
            ),
            self.other_parties_in_words(),
            format!("{STANDING_STILL} {CASTERS}"),
        ];
        if self.setting.spell != Protection::None || self.grid.names().any(|axis| axis == "spell") {
            assumptions.push(
                "A spell is worn at the mean power of its caster's successful casts, as if the caster knew it. \
                 Each member wears Armour or Warpower. Only the best caster wears Antimage, which covers the party."
                    .to_owned(),
            );
        }
        assumptions
    }

    fn party_in_words(&self) -> String {
        let course = self.played[0].course;
        let (game, party) = (course.game(), &course.party);
        let names = |is_wanted: &dyn Fn(u8) -> bool| {
            let ids = party.members.iter().map(|(id, _)| *id).filter(|id| is_wanted(*id));
            list_with("and", &Vec::from_iter(ids.map(|id| game.names().champion(id.into()))))
        };
        let which = match (self.has_named_party, game.is_save()) {
            (true, _) => "the one you named",
            (false, true) => "the save's own, without its worn spells",
            (false, false) => "the game's quick start",
        };
        let front = Some(names(&|id| party.is_in_front(id))).filter(|names| !names.is_empty());
        format!("The party is {which}: {}, with {} in front.", names(&|_| true), front.as_deref().unwrap_or("nobody"))
    }

    fn order_in_words(&self) -> String {
        let own = &self.played[0];
        let from = if own.course.game().is_save() { ", from where the save is" } else { "" };
        let order = match own.itinerary().why_by_floor {
            None => format!(
                "The party follows the route stage by stage{from}. Monsters that the route never reaches are left out, as are"
            ),
            Some(_) => format!(
                "The party goes floor by floor{from}, and whether it can reach a monster or a piece by then is not checked. Left out are"
            ),
        };
        format!("{order} traders and type 4 traps.")
    }

    fn other_parties_in_words(&self) -> String {
        let start = if self.played[0].course.game().is_save() {
            " Each starts with the levels and the equipment of the save's party."
        } else {
            ""
        };
        format!(
            "The ranges are over {}, which fight each monster or team {}. Each has its best fighters in front, by profession.{start}",
            self.parties_in_words(),
            plural(self.runs_of_other_parties as usize, "time")
        )
    }
}
