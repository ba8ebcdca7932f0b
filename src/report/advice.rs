//! Advice for a save, in words.

use indexmap::IndexMap;

use super::campaign::{OUTFIT_HEADINGS, outfit_cells};
use super::fight::STANDING_STILL;
use super::{Block, Document, Table};
use crate::analysis::percent;
use crate::campaign::advice::{Advice, SpellTrial, Swap, Threat};
use crate::classic::harm::{FRONT_PLACES, NONE};
use crate::fight::{Group, Tally};
use crate::game::Game;
use crate::game::world::{Creature, Position};
use crate::text::{list_with, plural};

pub struct Advised<'a> {
    pub game: &'a Game,
    pub advice: &'a Advice,
}

fn won(tally: &Tally) -> String {
    percent(tally.share_won())
}

/// Each different item once, in order, with how often it occurs: `2 × SABRE`.
fn counted(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts = IndexMap::<String, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().map(|(item, count)| if count > 1 { format!("{count} × {item}") } else { item }).collect()
}

impl Advised<'_> {
    pub fn document(&self) -> Document {
        let advice = self.advice;
        let mut document = Document::from(Block::Prose(self.headline()));
        if !advice.swaps.is_empty() {
            let numbered = self.swaps().into_iter().zip(1..).map(|(swap, number)| format!("{number}. {swap}"));
            document.add(Block::Prose(Vec::from_iter(numbered).join("\n")));
            let party = &advice.advised.party;
            let rows = party.members.iter().map(|member| outfit_cells(self.game, party, member));
            document.add("The party after the swaps:").add_below(Table::new(&OUTFIT_HEADINGS, rows));
        }
        if advice.lacks_room {
            document.add("The pockets are too full for some swaps. With a free pocket each, the party may do better.");
        }
        if let Some((pieces, tally)) = &advice.nearby {
            let pieces = list_with("and", &counted(pieces.iter().map(|code| self.game.names().object_label(*code))));
            let sentence =
                format!("With what lies within reach, behind no coloured door, it would win {}: {pieces}.", won(tally));
            document.add(Block::Prose(sentence));
        }
        document.append(self.spells());
        let unbeaten = advice.advised.tallies.iter().filter(|tally| tally.victories == 0).count();
        let all = advice.groups.len();
        document.add(match unbeaten {
            0 | 1 => "The most dangerous monsters:".to_owned(),
            _ => format!("The party never beats {unbeaten} of the {all} monsters and teams. The most dangerous:"),
        });
        for threat in &advice.threats {
            let place = self.place(&threat.group).map_or_else(String::new, |place| format!(" at {place}"));
            let subject = if threat.group.foes.len() > 1 { "The team" } else { "It" };
            let (foes, reasons) = (self.foes(&threat.group), self.reasons(threat).join("; "));
            document
                .add_below(Block::Prose(format!("- {foes}{place}: {} won. {subject} {reasons}.", won(&threat.tally))));
        }
        document.add(Block::Prose(format!("The party starts each fight rested, and casts nothing in it. {STANDING_STILL} So a careful player wins more often.")));
        document
    }

    fn spells(&self) -> Document {
        /// The text leaves out a spell that gains fewer points than this.
        const LEAST_GAIN: f64 = 0.5;
        let Advice { spells, advised, .. } = self.advice;
        let gain = |trial: &SpellTrial| 100.0 * (trial.tally.share_won() - advised.total().share_won());
        let rows = Vec::from_iter(spells.iter().filter(|trial| gain(trial) >= LEAST_GAIN).map(|trial| {
            let row = if advised.party.is_in_front(trial.caster) { "front" } else { "back" };
            [
                trial.spell.name().to_owned(),
                self.name(trial.caster),
                row.to_owned(),
                trial.power.to_string(),
                won(&trial.tally),
                format!("{:+.1}", gain(trial)),
            ]
        }));
        match (spells.len(), rows.len()) {
            (0, _) => "No member can cast Armour, Antimage, Warpower or Deflect.".into(),
            (_, 0) => "No protective spell that the members know would help.".into(),
            _ => {
                let mut document =
                    Document::from("Spells to cast before a fight, the best first. A spell ends if its caster falls.");
                document.add_below(Table::new(&["spell", "caster", "row", "power", "won", "points gained"], rows));
                document
            }
        }
    }

    pub fn headline(&self) -> String {
        let Advice { tower, groups, now, advised, swaps, .. } = self.advice;
        let count = groups.iter().map(|group| group.foes.len()).sum();
        let monsters = if count == 1 { "one monster".to_owned() } else { plural(count, "monster") };
        let against = format!("the {monsters} left in {}", self.game.edition().towers()[*tower]);
        let [now, advised] = [now, advised].map(|trial| trial.total());
        if swaps.is_empty() {
            return format!(
                "The party wins {} of its fights against {against}. No worthwhile swap of what it owns was found.",
                won(&now)
            );
        }
        let [before, after] = [now, advised].map(|tally| format!("{:.0}", tally.per_run(tally.total_wounds)));
        let wounds = if before == after {
            String::new()
        } else {
            format!(" It loses {after} hit points in a fight, instead of {before}.")
        };
        let swaps = plural(swaps.len(), "swap");
        format!(
            "With {swaps}, the party wins {} of its fights against {against}, where it now wins {}.{wounds}",
            won(&advised),
            won(&now)
        )
    }

    fn name(&self, id: u8) -> String {
        self.game.names().champion(id.into())
    }

    /// Each swap as a sentence.
    pub fn swaps(&self) -> Vec<String> {
        let object = |code: u8| self.game.names().object_label(code);
        let sentence = |swap: &Swap| match *swap {
            Swap::Trade { members: [NONE, behind], .. } => format!("{} moves to the front.", self.name(behind)),
            Swap::Trade { members: [ahead, NONE], .. } => format!("{} moves to the back.", self.name(ahead)),
            Swap::Trade { members: [ahead, behind], .. } => {
                format!("{} moves to the front, and {} to the back.", self.name(behind), self.name(ahead))
            }
            Swap::Exchange { member, gives, other, gets } => {
                let back = if gets == 0 { "to free a pocket".to_owned() } else { format!("for the {}", object(gets)) };
                format!("{} gives {} the {}, {back}.", self.name(member), self.name(other), object(gives))
            }
            Swap::Arrows { member, code, from, count } => {
                format!("{} gives {} {count} of the {}.", self.name(from), self.name(member), object(code))
            }
            Swap::Take { member, code, from, replaced, keeper } => {
                let whose = if from == member { "the".to_owned() } else { format!("{}'s", self.name(from)) };
                let rest = match replaced {
                    0 => String::new(),
                    _ if keeper == member => format!(" in place of the {}", object(replaced)),
                    _ => format!(", and gives {} the {}", self.name(keeper), object(replaced)),
                };
                format!("{} equips {whose} {}{rest}.", self.name(member), object(code))
            }
        };
        self.advice.swaps.iter().map(sentence).collect()
    }

    pub fn place(&self, group: &Group) -> Option<Position> {
        let tower = &self.game.world().towers[self.advice.tower];
        tower.standing_place(&tower.monsters[*group.slots().first()?])
    }

    /// The group's creatures, such as `2 × level 9 beholder`.
    pub fn foes(&self, group: &Group) -> String {
        let foes = group.foes.iter().map(|foe| {
            let name = Creature::of(foe.creature.form, self.game.edition()).map_or("monster", |creature| creature.name);
            format!("level {} {name}", foe.creature.level)
        });
        list_with("and", &counted(foes))
    }

    /// What makes a group dangerous, as clauses that follow `it`.
    pub fn reasons(&self, threat: &Threat) -> Vec<String> {
        let Threat { group, dealt, taken, spells, spell_damage, .. } = threat;
        /// Blows are no danger if it takes more than this many to kill a member.
        const MOST_BLOWS: f64 = 50.0;
        let mut reasons = Vec::new();
        if !spells.is_empty() {
            let spells = list_with("and", spells);
            reasons.push(format!(
                "casts {spells}, which armour does not stop, for about {spell_damage:.0} to each member"
            ));
        }
        let party = &self.advice.advised.party;
        let weakest =
            party.members.iter().filter(|(id, _)| party.is_in_front(*id)).min_by_key(|(_, champion)| champion.hp);
        if let Some((id, champion)) = weakest.filter(|(_, champion)| *taken * MOST_BLOWS > f64::from(champion.hp)) {
            let twice = if group.foes.iter().filter(|foe| foe.place < FRONT_PLACES).count() > 1 {
                "twice at a time, "
            } else {
                ""
            };
            let blows = plural((f64::from(champion.hp) / taken) as usize + 1, "blow");
            reasons.push(format!(
                "strikes {twice}for about {taken:.0} a blow, so about {blows} would kill {}",
                self.name(*id)
            ));
        }
        let hp = threat.hit_points();
        reasons.push(if *dealt > 0.0 {
            format!(
                "has {hp} hit points, and takes about {} to kill",
                plural((f64::from(hp) / dealt) as usize + 1, "attack")
            )
        } else {
            "takes no damage from any member's blow or shot".to_owned()
        });
        reasons
    }
}
