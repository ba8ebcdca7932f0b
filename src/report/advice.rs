//! Advice for a save, in words.

use indexmap::IndexMap;

use super::campaign::{OUTFIT_HEADINGS, outfit_cells};
use super::fight::STANDING_STILL;
use super::{Block, Document, Table};
use crate::analysis::percent;
use crate::campaign::advice::{Advice, Swap, Threat};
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
    percent(tally.per_run(tally.victories))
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
            document.add("The party then stands so:").add_below(Table::new(&OUTFIT_HEADINGS, rows));
        }
        if let Some((pieces, tally)) = &advice.nearby {
            let pieces = list_with("and", &counted(pieces.iter().map(|code| self.game.names().object_label(*code))));
            let sentence =
                format!("With what lies within reach, behind no coloured door, it would win {}: {pieces}.", won(tally));
            document.add(Block::Prose(sentence));
        }
        if advice.spells.is_empty() {
            document.add(Block::Prose("No member can cast Armour, Antimage, Warpower or Deflect.".to_owned()));
        } else {
            let before = advice.advised.total();
            let rows = advice.spells.iter().map(|trial| {
                let gain = 100.0 * (trial.tally.per_run(trial.tally.victories) - before.per_run(before.victories));
                [
                    trial.spell.name().to_owned(),
                    self.name(trial.caster),
                    trial.power.to_string(),
                    won(&trial.tally),
                    format!("{gain:+.1}"),
                ]
            });
            document.add("Spells to cast before a fight, the best first:");
            document.add_below(Table::new(&["spell", "caster", "power", "won", "points gained"], rows));
        }
        document.add("The most dangerous monsters:");
        for threat in &advice.threats {
            let place = self.place(&threat.group).map_or_else(String::new, |place| format!(" at {place}"));
            let (foes, reasons) = (self.foes(&threat.group), self.reasons(threat).join("; "));
            document.add_below(Block::Prose(format!("- {foes}{place}: {} won. It {reasons}.", won(&threat.tally))));
        }
        document.add(Block::Prose(format!("The party starts each fight rested, and casts nothing in it. {STANDING_STILL} So a careful player wins more often.")));
        document
    }

    fn headline(&self) -> String {
        let Advice { tower, groups, now, advised, swaps, .. } = self.advice;
        let count = groups.iter().map(|group| group.foes.len()).sum();
        let monsters = if count == 1 { "one monster".to_owned() } else { plural(count, "monster") };
        let against = format!("the {monsters} left in {}", self.game.edition().towers()[*tower]);
        let [now, advised] = [now, advised].map(|trial| trial.total());
        if swaps.is_empty() {
            return format!(
                "The party wins {} of its fights against {against}. No swap of what it owns does better.",
                won(&now)
            );
        }
        let [before, after] = [now, advised].map(|tally| tally.per_run(tally.total_wounds));
        format!(
            "With {}, the party wins {} of its fights against {against}, where it now wins {}. It loses {after:.0} hit points in a fight, where it now loses {before:.0}.",
            plural(swaps.len(), "swap"),
            won(&advised),
            won(&now),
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
            Swap::Arrows { member, code, from, count } => {
                format!("{} gives {} {count} {}.", self.name(from), self.name(member), object(code))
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
        if let Some((id, champion)) = weakest.filter(|_| *taken >= 0.5) {
            let twice = if group.foes.iter().filter(|foe| foe.place < FRONT_PLACES).count() > 1 {
                "twice at a time, "
            } else {
                ""
            };
            let blows = plural((f64::from(champion.hp) / taken) as usize + 1, "blow");
            reasons.push(format!(
                "strikes {twice}for about {taken:.0} a blow, and {} falls to about {blows}",
                self.name(*id)
            ));
        }
        let hp: u32 = group.foes.iter().map(|foe| u32::from(foe.creature.hp)).sum();
        reasons.push(if *dealt > 0.0 {
            format!(
                "has {hp} hit points, which take the party about {}",
                plural((f64::from(hp) / dealt) as usize + 1, "attack")
            )
        } else {
            "takes no damage from any member's blow or shot".to_owned()
        });
        reasons
    }
}
