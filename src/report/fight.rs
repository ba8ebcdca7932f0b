//! The game's own fight in words: who is in it, its log, and the rates of many.

use super::laws::formulas;
use super::{Block, Document, Table};
use crate::analysis::percent;
use crate::classic::harm::{Casting, Dice, Event, Idle, Who, ticks_between_actions};
use crate::fight::{Ending, FinishedFight, Group, Party, SECONDS_PER_TICK, Tally};
use crate::game::world::Creature;
use crate::game::{Champion, Game, objects};
use crate::law::{Law, Mapping};
use crate::seed::wilson_interval;
use crate::text::plural;

pub(super) const STANDING_STILL: &str = "Nobody moves, heals or flees, and no worn spell fades.";
pub(super) const CASTERS: &str = "Monsters decide when to cast by a rule taken from the game's code. \
    A spell that wych does not model, such as Confuse or Spelltap, uses up the action and does nothing.";
const ON_THE_CPU: &str = "The copy's own tick routine ran this, so there is no log. It does whatever that code does: \
    a monster's Confuse or Spelltap takes effect, unlike under the native rules.";

/// Who fights, and under which laws.
pub struct Lineup<'a> {
    pub game: &'a Game,
    pub party: &'a Party,
    pub group: &'a Group,
    pub is_defending: bool,
    pub is_on_the_cpu: bool,
    pub laws: &'a [Law],
    pub mapping: &'a Mapping,
}

/// The weapons, bows and arrows in a champion's hands, or "bare hands".
pub(super) fn hands(game: &Game, champion: &Champion) -> String {
    let is_armament = |code: &u8| {
        objects::WEAPONS.contains(code)
            || objects::BOWS.contains(code)
            || [objects::ARROWS, objects::ELF_ARROWS].contains(code)
    };
    let label = |code: u8| {
        let name = game.names().object_label(code);
        if objects::COUNTED.contains(&code) {
            format!("{} {name}", champion.pockets.counts[objects::count_index(code)])
        } else {
            name
        }
    };
    let held =
        Vec::from_iter([champion.pockets.left, champion.pockets.right].into_iter().filter(is_armament).map(label));
    if held.is_empty() { "bare hands".to_owned() } else { held.join(", ") }
}

fn duration(ticks: f64) -> String {
    format!("{:.1}", ticks * SECONDS_PER_TICK)
}

impl Lineup<'_> {
    pub fn foe_name(&self, number: usize) -> String {
        let foe = &self.group.foes[number];
        let creature = foe.origin.and(Creature::of(foe.creature.form, self.game.edition()));
        let kind = creature.map_or("monster", |creature| creature.name);
        if self.group.foes.len() > 1 { format!("{kind} {}", number + 1) } else { kind.to_owned() }
    }

    fn name(&self, who: Who) -> String {
        match who {
            Who::Champion(id) => self.game.names().champion(id.into()),
            Who::Monster(tag) => self.foe_name(tag.into()),
            Who::Projectile(missile) => format!("the {}", missile.name()),
        }
    }

    /// What a reader must know to trust a result.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = vec![STANDING_STILL.to_owned()];
        if self.is_on_the_cpu {
            caveats.push(ON_THE_CPU.to_owned());
        } else if self.group.has_caster() {
            caveats.push(CASTERS.to_owned());
        }
        caveats
    }

    /// A table of both sides. With `finished`, it also shows the hit points that each fighter has left.
    fn sides(&self, finished: Option<&FinishedFight>) -> Table {
        let left = |hp: Option<u16>| hp.map_or("dead".to_owned(), |hp| hp.to_string());
        let mut rows = Vec::new();
        for (id, champion) in &self.party.members {
            let place = if self.party.is_in_front(*id) { "in front" } else { "behind" };
            let speed = ticks_between_actions(champion.speed);
            let mut row =
                vec![self.name(Who::Champion(*id)), place.to_owned(), champion.level.to_string(), speed.to_string()];
            row.extend([hands(self.game, champion), champion.hp.to_string()]);
            row.extend(finished.map(|finished| left(finished.member_hp(*id))));
            rows.push(row);
        }
        for (number, foe) in self.group.foes.iter().enumerate() {
            let creature = &foe.creature;
            let place = foe.origin.map_or("foe".to_owned(), |(tower, slot)| {
                format!("{}, slot {slot}", self.game.edition().towers()[tower].title)
            });
            let speed = ticks_between_actions(creature.speed);
            let mut row = vec![self.foe_name(number), place, creature.level.to_string(), speed.to_string()];
            row.extend([
                if creature.is_caster() { "blows and spells" } else { "blows" }.to_owned(),
                creature.hp.to_string(),
            ]);
            row.extend(finished.map(|finished| left(finished.foe_hp(number))));
            rows.push(row);
        }
        let headings = ["\nfighter", "\nwhere", "\nlevel", "ticks per\naction", "\nwith", "\nhp", "hp\nleft"];
        Table::new(&headings[..rows[0].len()], rows)
    }

    fn stance(&self) -> &'static str {
        if self.is_defending { "The party defends" } else { "The party attacks" }
    }

    /// Each action with its tick.
    pub fn log(&self, events: &[Event]) -> Vec<(u32, String)> {
        let mut lines: Vec<(u32, String)> = Vec::new();
        let mut tick = 0;
        for event in events {
            tick += u32::from(*event == Event::Tick);
            match (self.action(event), self.consequence(event), lines.last_mut()) {
                (Some(action), ..) => lines.push((tick, action)),
                (None, Some(consequence), Some((last, line))) if *last == tick => *line += &format!("; {consequence}"),
                (None, Some(consequence), _) => lines.push((tick, consequence)),
                (None, None, _) => {}
            }
        }
        lines
    }

    /// The text that starts a new log line, if the event is an action.
    fn action(&self, event: &Event) -> Option<String> {
        let member = |id| self.name(Who::Champion(id));
        Some(match *event {
            Event::Idle { champion, why: Idle::Guarded } => {
                format!("{} has guarded, which uses up this action", member(champion))
            }
            Event::Idle { champion, why: Idle::OutOfArrows } => format!("{} is out of arrows", member(champion)),
            Event::Blow { attacker: Who::Projectile(_), .. } => return None,
            Event::Blow { attacker, defender, stance, damage, .. } => {
                let verb = match damage {
                    None => "misses",
                    Some(_) if stance.backstab => "backstabs",
                    Some(_) => "hits",
                };
                let guard = if stance.guard { ", who guards" } else { "" };
                format!("{} {verb} {}{guard}{}", self.name(attacker), self.name(defender), harmless(damage))
            }
            Event::Shot { champion, shot } => {
                format!("{} shoots a level {} arrow", member(champion), shot.missile.level)
            }
            Event::MonsterCast { monster, missile } => {
                format!("{} casts a level {} {}", self.name(monster), missile.shown_level(), missile.name())
            }
            Event::Cast { champion, casting: Casting { spell, rolled, power, .. } } => match (rolled, power) {
                (None, _) => format!("{} cannot pay for {}", member(champion), spell.name()),
                (_, None) => format!("{} casts {}, which fails", member(champion), spell.name()),
                (_, Some(power)) => format!("{} casts {} at power {power}", member(champion), spell.name()),
            },
            _ => return None,
        })
    }

    fn consequence(&self, event: &Event) -> Option<String> {
        Some(match *event {
            Event::Blow { defender, damage: None, .. } => format!("it misses {}", self.name(defender)),
            Event::Blow { defender, damage: damage @ Some(0), .. } => {
                format!("it hits {}{}", self.name(defender), harmless(damage))
            }
            Event::Deflected { champion } => format!("{} deflects it", self.name(Who::Champion(champion))),
            Event::Saves { who, after: 0, .. } => format!("{} is unharmed", self.name(who)),
            Event::Wound { damage: 0, .. } => return None,
            Event::Wound { who, damage, hp: Some(hp) } => {
                format!("{} loses {damage} and has {hp} left", self.name(who))
            }
            Event::Wound { who, damage, hp: None } => format!("{} takes {damage} and dies", self.name(who)),
            Event::DamageTruncated { damage } => format!("the game keeps only the low byte of the {damage} damage"),
            Event::AlreadyDead { champion } => format!("{} is already dead", self.name(Who::Champion(champion))),
            Event::NewLeader { champion } => format!("{} now leads", self.name(Who::Champion(champion))),
            Event::NotEstablished { what } => format!("{what} is not modelled, and does nothing here"),
            _ => return None,
        })
    }

    pub fn one(&self, dice: Dice, log: &[(u32, String)], finished: &FinishedFight) -> Document {
        let law = if self.is_on_the_cpu {
            "on the copy's own code".to_owned()
        } else {
            format!("under {}", self.law_name(&self.laws[0]))
        };
        let states = format!("the generator at {} and the die at {}", dice.rng.state(), dice.die.0);
        let mut document = Document::from(format!("{} {law}, with {states}.", self.stance()));
        if !log.is_empty() {
            document.add(Table::new(&["tick", ""], log.iter().map(|(tick, text)| [tick.to_string(), text.clone()])));
        }
        document.add(self.sides(Some(finished)));
        let ending = match finished.ending {
            Ending::Victory => "The party wins",
            Ending::Defeat => "The foes win",
            Ending::Stalemate => "Neither side can hurt the other, so it is a draw",
            Ending::OutOfTime => "Nobody has won",
        };
        let ticks = finished.ticks;
        document.add(format!("{ending} after {} ({} s).", plural(ticks as usize, "tick"), duration(ticks.into())));
        self.close(&mut document);
        document
    }

    fn law_name(&self, law: &Law) -> String {
        match self.mapping.armour_scale {
            scale if law.is_scaled() && scale != Default::default() => format!("{} at armour scale {scale}", law.name),
            _ => law.name.to_string(),
        }
    }

    /// The report on many fights. `tallies` has one entry per law.
    pub fn many(&self, seed: u64, tallies: &[Tally]) -> Document {
        let row = |(law, tally): (&Law, &Tally)| {
            let share = |count| percent(tally.per_run(count));
            [
                self.law_name(law),
                share(tally.victories),
                wilson_interval(tally.victories, tally.runs).map(percent).join("–"),
                share(tally.defeats),
                share(tally.draws),
                share(tally.out_of_time),
                format!("{:.1}", tally.per_run(tally.total_ticks)),
                duration(tally.per_run(tally.total_ticks)),
                format!("{:.1}", tally.per_run(tally.total_wounds)),
                format!("{:.2}", tally.per_run(tally.total_deaths)),
            ]
        };
        let fights = plural(tallies[0].runs as usize, "fight");
        let mut document = Document::from(format!("{}: {fights} under each law, from seed {seed}.", self.stance()));
        document.add(self.sides(None));
        let headings =
            ["law", "won", "95% interval", "lost", "drawn", "out of time", "ticks", "seconds", "wounds", "deaths"];
        document.add(Table::new(&headings, self.laws.iter().zip(tallies).map(row)));
        document.add(Block::Prose(
            "These figures are sampled over the generators' states, which are the same under each law. The win rate has a 95% Wilson interval. \
             Wounds are the hit points that the party loses in a fight, and deaths the members who die."
                .to_owned(),
        ));
        self.close(&mut document);
        document
    }

    fn close(&self, document: &mut Document) {
        document.add(Block::Prose([formulas(self.laws), self.caveats()].concat().join("\n")));
    }
}

fn harmless(damage: Option<u16>) -> &'static str {
    if damage == Some(0) { ", but armour stops it all" } else { "" }
}
