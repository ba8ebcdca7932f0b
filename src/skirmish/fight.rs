//! One fight, round by round (rules 4 and 31 to 35).

use super::judge::Attack;
use super::setting::Setting;
use super::{
    Accepted, Action, Conditions, Declaration, Ending, Event, Morale, Move, Order, Plan, Refused, Side, Stroke, Track,
    Who,
};
use crate::law::Generators;
use crate::seed::SplitMix;

/// Hashed into the seed, to separate the law's generators from those for initiative and targets. Those use the round
/// number, which counts from 1.
const LAW_STREAM: u64 = 0;

/// A fight in progress.
#[derive(Clone, Debug)]
pub struct Fight<'a> {
    pub(super) setting: &'a Setting<'a>,
    pub(super) seed: u64,
    pub(super) run: u64,
    pub(super) track: Track,
    pub(super) member_hp: Vec<i32>,
    pub(super) monster_hp: Vec<Vec<i32>>,
    pub(super) generators: Generators,
    pub(super) ending: Option<Ending>,
}

impl<'a> Fight<'a> {
    pub(super) fn new(setting: &'a Setting<'a>, seed: u64, run: u64) -> Self {
        let scenario = setting.scenario;
        let mut fight = Self {
            setting,
            seed,
            run,
            track: scenario.track.clone(),
            member_hp: scenario.members.iter().map(|member| member.hp.into()).collect(),
            monster_hp: scenario
                .groups
                .iter()
                .map(|group| group.iter().map(|monster| monster.hp.into()).collect())
                .collect(),
            generators: Generators::seeded(SplitMix::derive(&[seed, run, LAW_STREAM])),
            ending: None,
        };
        fight.update_alive_state();
        fight.conclude(None);
        fight
    }

    /// The positions now.
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// The seed and run number that the fight started from.
    pub fn seed_and_run(&self) -> (u64, u64) {
        (self.seed, self.run)
    }

    /// A fighter's current hit points. Panics if there is no such fighter.
    pub fn hp(&self, who: Who) -> i32 {
        match who {
            Who::Member { member } => self.member_hp[member],
            Who::Monster { group, monster } => self.monster_hp[group][monster],
        }
    }

    /// Whether a fighter is alive, under the law's own death rule. Panics if there is no such fighter.
    pub fn is_alive(&self, who: Who) -> bool {
        !self.setting.law.is_dead(self.hp(who))
    }

    /// A member's conditions, which may be changed between rounds. Panics if there is no such member.
    pub fn conditions_mut(&mut self, member: usize) -> &mut Conditions {
        &mut self.track.members[member].conditions
    }

    /// How many rounds have been played.
    pub fn rounds(&self) -> u16 {
        self.track.round - 1
    }

    /// How the fight ended; `None` while it is in progress.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The plan for the next round: the script's, or the default policies' once the script has ended.
    ///
    /// In a scripted round the dead declare nothing, and members whom the script leaves out hold.
    pub fn plan(&self) -> Plan {
        let Some(scripted) = self.setting.scenario.script.get(usize::from(self.rounds())) else {
            return Plan::new(self.track.default_declarations());
        };
        let mut plan = scripted.clone();
        plan.declarations.retain(|declaration| self.track.members[declaration.member].is_alive);
        let silent = self.track.silent(&scripted.declarations);
        plan.declarations.extend(silent.map(|member| Declaration::new(member, Action::Hold)));
        plan
    }

    /// Plays each round's [`plan`](Self::plan) until the fight ends.
    pub fn finish(&mut self, report: &mut impl FnMut(Event)) -> Result<Ending, Refused> {
        loop {
            match self.ending {
                Some(ending) => return Ok(ending),
                None => self.play(&self.plan(), report)?,
            }
        }
    }

    /// Plays one round. A refused round changes nothing, and after the end nothing happens.
    pub fn play(&mut self, plan: &Plan, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        if self.ending.is_some() {
            return Ok(());
        }
        let accepted = self.track.accept(&plan.declarations)?;
        // Each round has a generator of its own, so that every law sees the same initiative in it.
        let mut table = SplitMix::derive(&[self.seed, self.run, self.track.round.into()]);
        let rolls = [0; 2].map(|_| table.within(1..=6));
        let sides = if rolls[0] >= rolls[1] { [Side::Party, Side::Monsters] } else { [Side::Monsters, Side::Party] };
        match self.track.surprised {
            Some(side) if self.track.loses_round(side) => report(Event::Surprised { side }),
            _ => report(Event::Initiative { rolls, first: sides[0] }),
        }
        let mut retreat = None;
        for side in sides {
            if self.track.loses_round(side) || self.track.is_party_dead() {
                continue;
            }
            match side {
                Side::Party => retreat = self.party_turn(&accepted, report),
                Side::Monsters => self.monsters_turn(&accepted, &plan.orders, &mut table, report),
            }
        }
        self.track.round += 1;
        self.conclude(retreat.map(|moved| self.pursuit(moved)));
        Ok(())
    }

    /// Ends the fight if rule 34 says so. A party that retreated has not won, whatever the monsters then did.
    pub(super) fn conclude(&mut self, retreat: Option<Ending>) {
        let defeat = self.track.is_party_dead().then_some(Ending::Defeat);
        let victory = self.track.present_groups().next().is_none().then_some(Ending::Victory);
        let draw = (self.rounds() >= self.setting.scenario.max_rounds).then_some(Ending::Draw);
        self.ending = defeat.or(retreat).or(victory).or(draw);
    }

    /// Decides the pursuit (rule 13), from the positions just after the party `moved` and the survivors at the round's
    /// end.
    fn pursuit(&self, mut moved: Track) -> Ending {
        for (then, now) in moved.members.iter_mut().zip(&self.track.members) {
            then.is_alive = now.is_alive;
        }
        for (then, now) in moved.groups.iter_mut().zip(&self.track.groups) {
            then.morale = now.morale;
        }
        moved.pursuit_gap().map_or(Ending::Escaped, Ending::Pursued)
    }

    /// Plays movement, missiles, magic and melee. After a formation retreat, returns the positions just after the move.
    fn party_turn(&mut self, accepted: &Accepted, report: &mut impl FnMut(Event)) -> Option<Track> {
        self.track.move_party(accepted, report);
        if accepted.formation == Some(Move::Retreat) {
            return Some(self.track.clone());
        }
        self.party_attacks(accepted, &[Stroke::Missile], report);
        for &Declaration { member, action, .. } in &accepted.declarations {
            if matches!(action, Action::Cast | Action::UseItem | Action::Turn) && self.track.is_declarer(member) {
                report(Event::NoEffect { member, action });
            }
        }
        self.party_attacks(accepted, &[Stroke::Melee, Stroke::BackStab], report);
        None
    }

    fn party_attacks(&mut self, accepted: &Accepted, strokes: &[Stroke], report: &mut impl FnMut(Event)) {
        for place in 0..self.track.order.len() {
            let member = self.track.order[place];
            let Some(Attack { group, stroke, .. }) = accepted.attacks[member] else { continue };
            if !strokes.contains(&stroke) || !self.track.is_declarer(member) {
                continue;
            }
            let is_gone = stroke == Stroke::Missile && !self.track.groups[group].is_present();
            let first = if is_gone { None } else { self.living_monsters(group).next() };
            match (self.track.fizzle(accepted, member), first) {
                (Some(reason), _) => report(Event::Fizzled { member, group, reason }),
                (None, None) => report(Event::ShotLost { member, group }),
                (None, Some(monster)) => {
                    self.strike(Who::Member { member }, Who::Monster { group, monster }, stroke, report);
                }
            }
        }
    }

    fn monsters_turn(
        &mut self,
        accepted: &Accepted,
        orders: &[Order],
        table: &mut SplitMix,
        report: &mut impl FnMut(Event),
    ) {
        for group in 0..self.track.groups.len() {
            let state = self.track.groups[group];
            let order = orders.get(group).copied().unwrap_or_default();
            if !state.is_present() || !state.conditions.can_act() || self.track.is_party_dead() {
                continue;
            }
            let scenario = self.setting.scenario;
            let lost = self.monster_hp[group].len() - state.living;
            let is_broken = scenario.breaking_points[group].is_some_and(|losses| lost >= losses);
            let can_run = state.conditions.can_move() && state.running > 0;
            if can_run && (is_broken || order == Order::Flee || state.morale == Morale::Fleeing) {
                self.track.flee_group(group, report);
                continue;
            }
            let can_shoot = scenario.groups[group][0].missile.is_some() && order != Order::Close;
            let has_a_shot = can_shoot && !self.track.missile_targets(group).is_empty();
            if order != Order::Hold && !has_a_shot {
                self.track.close_group(group, report);
            }
            self.group_attacks(group, can_shoot, accepted, table, report);
        }
    }

    fn group_attacks(
        &mut self,
        group: usize,
        can_shoot: bool,
        accepted: &Accepted,
        table: &mut SplitMix,
        report: &mut impl FnMut(Event),
    ) {
        let first = self.living_monsters(group).next().unwrap_or(0);
        for monster in first..self.monster_hp[group].len() {
            let mut targets = self.track.melee_targets(group, accepted);
            let mut stroke = Stroke::Melee;
            if targets.is_empty() && can_shoot {
                targets = self.track.missile_targets(group);
                stroke = Stroke::Missile;
            }
            if !targets.is_empty() && self.is_alive(Who::Monster { group, monster }) {
                let member = targets[table.below(targets.len())];
                self.strike(Who::Monster { group, monster }, Who::Member { member }, stroke, report);
            }
        }
    }

    fn strike(&mut self, attacker: Who, target: Who, stroke: Stroke, report: &mut impl FnMut(Event)) {
        let damage = self.setting.roll(attacker, target, stroke, &mut self.generators);
        let hp = match target {
            Who::Member { member } => &mut self.member_hp[member],
            Who::Monster { group, monster } => &mut self.monster_hp[group][monster],
        };
        *hp = hp.saturating_sub_unsigned(damage.unwrap_or(0));
        let hp = *hp;
        let lethal = self.setting.law.is_dead(hp);
        if lethal {
            self.update_alive_state();
        }
        report(Event::Blow { attacker, target, stroke, damage, hp, lethal });
    }

    fn living_monsters(&self, group: usize) -> impl Iterator<Item = usize> + use<'_> {
        let monsters = self.monster_hp[group].iter().enumerate();
        monsters.filter(|(_, hp)| !self.setting.law.is_dead(**hp)).map(|(monster, _)| monster)
    }

    /// Updates the track's record of who is alive, since the track knows nothing of hit points.
    pub(super) fn update_alive_state(&mut self) {
        for (member, hp) in self.track.members.iter_mut().zip(&self.member_hp) {
            member.is_alive = !self.setting.law.is_dead(*hp);
        }
        for group in 0..self.monster_hp.len() {
            self.track.groups[group].living = self.living_monsters(group).count();
        }
    }
}
