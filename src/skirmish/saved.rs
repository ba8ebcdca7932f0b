//! A fight between two rounds, as a file (rule 30).

use serde::{Deserialize, Serialize};

use super::setting::Setting;
use super::{Arena, Conditions, Ending, Fight, MAX_ROUNDS, Morale, Side};
use crate::diagnostic::{Code, Message, Term, message};
use crate::game::Fighter;
use crate::law::{DiceKind, Generators};
use crate::release::{demo, sha256};
use crate::text::{FORMAT, Mistake, printable};

/// The limit on saved hit points and positions: far above what the longest fight can reach, and far below overflow.
const MAX_MAGNITUDE: i32 = 100_000_000;

/// Everything that has changed since a fight began, and the settings that it began with.
///
/// The scenario is not saved, so its script can be extended before the fight is resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Saved {
    format: u32,
    /// The fight's seed.
    pub seed: u64,
    run: u64,
    /// The name of the fight's law.
    pub law: String,
    /// The law's formula, if it is user-defined.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// The dice that the law rolls.
    pub dice: DiceKind,
    /// The armour scale, as an exact decimal.
    pub armour_scale: String,
    rules_crc32: Option<u32>,
    copy_sha256: String,
    /// A checksum of everything in the scenario that the rest of the fight depends on, except the script and round
    /// limit.
    cast_crc32: u32,
    /// The round to play next.
    round: u16,
    ending: Option<Ending>,
    order: Vec<usize>,
    members: Vec<SavedMember>,
    groups: Vec<SavedGroup>,
    generators: Generators,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMember {
    name: String,
    hp: i32,
    #[serde(default)]
    advance: i32,
    #[serde(default)]
    arrival: u16,
    #[serde(default)]
    conditions: Conditions,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedGroup {
    hp: Vec<i32>,
    distance: i32,
    morale: Morale,
}

impl Saved {
    /// Reads what [`to_json`](Self::to_json) wrote.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let not_a_fight = |error: serde_json::Error| {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
            let cause = format!("this is not a saved fight: {}", printable(&error.to_string()));
            Mistake::of(Code::WrongKind, cause, message!["give a file that ", Term::SaveFight, " wrote"]).at(&(at..at))
        };
        match serde_json::from_str::<Versioned>(text).map_err(not_a_fight)?.format {
            FORMAT => serde_json::from_str(text).map_err(not_a_fight),
            other => Err(Mistake::unknown_format(other, FORMAT)),
        }
    }

    /// The file's text.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are all text") + "\n"
    }

    /// Names the first setting that differs between this saved fight and `fresh`.
    fn first_different_setting(&self, fresh: &Self) -> Option<Message> {
        let differences = [
            (self.copy_sha256 != fresh.copy_sha256, "another copy".into()),
            (self.roster() != fresh.roster(), "other members or groups".into()),
            (self.cast_crc32 != fresh.cast_crc32, "other fighters, rates, missiles, width or surprise".into()),
            (self.law != fresh.law || self.formula != fresh.formula, "another law".into()),
            (self.dice != fresh.dice, "other dice".into()),
            (self.armour_scale != fresh.armour_scale, "another armour scale".into()),
            (self.rules_crc32 != fresh.rules_crc32, message!["other ", Term::Rules]),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, setting)| setting)
    }

    /// The members' names, and each group's size.
    fn roster(&self) -> (Vec<&str>, Vec<usize>) {
        let names = self.members.iter().map(|member| member.name.as_str()).collect();
        let sizes = self.groups.iter().map(|group| group.hp.len()).collect();
        (names, sizes)
    }

    fn is_sound(&self) -> bool {
        let mut order = self.order.clone();
        order.sort_unstable();
        let members = self.members.iter().flat_map(|member| [member.hp, member.advance]);
        let mut numbers =
            members.chain(self.groups.iter().flat_map(|group| group.hp.iter().copied().chain([group.distance])));
        order.into_iter().eq(0..self.members.len())
            && (1..=MAX_ROUNDS + 1).contains(&self.round)
            && self.groups.iter().all(|group| group.distance >= 0)
            && numbers.all(|number| (-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&number))
    }
}

impl Fight<'_> {
    /// A snapshot of the fight's current state.
    pub fn save(&self) -> Saved {
        let Setting { game, scenario, law, mapping, .. } = self.setting;
        let members = self.track.members.iter().zip(&self.member_hp).zip(&scenario.members);
        let groups = self.track.groups.iter().zip(&self.monster_hp);
        let formula = law.definition().map(|definition| definition.formula.to_string());
        Saved {
            format: FORMAT,
            seed: self.seed,
            run: self.run,
            law: law.name.to_string(),
            dice: law.dice(mapping),
            armour_scale: mapping.armour_scale.to_string(),
            // A user-defined law takes only its formula from the rules file, so the file's checksum is not needed.
            rules_crc32: mapping.door.checksum.filter(|_| formula.is_none()),
            formula,
            copy_sha256: game.identity().sha256.clone(),
            cast_crc32: self.setting.cast_crc32(),
            round: self.track.round,
            ending: self.ending,
            order: self.track.order.clone(),
            members: members
                .map(|((member, hp), entrant)| SavedMember {
                    name: entrant.name.clone(),
                    hp: *hp,
                    advance: member.advance,
                    arrival: member.arrival,
                    conditions: member.conditions,
                })
                .collect(),
            groups: groups
                .map(|(group, hp)| SavedGroup { hp: hp.clone(), distance: group.distance, morale: group.morale })
                .collect(),
            generators: self.generators,
        }
    }
}

impl Setting<'_> {
    /// Saved fights store this checksum, so the bytes that it covers are part of their file format.
    fn cast_crc32(&self) -> u32 {
        let scenario = self.scenario;
        let track = &scenario.track;
        let mut hasher = crc32fast::Hasher::new();
        // Consecutive monsters of the same level are hashed once.
        let monsters = scenario.groups.iter().flat_map(|group| group.chunk_by(|one, next| one.fighter == next.fighter));
        for entrant in scenario.members.iter().chain(monsters.map(|alike| &alike[0])) {
            match &entrant.fighter {
                Fighter::Champion { index, champion } => {
                    hasher.update(&[*index]);
                    hasher.update(&champion.to_bytes(self.game.edition()));
                }
                Fighter::Monster { level, .. } => hasher.update(&[*level]),
            }
            hasher.update(&entrant.missile.map_or([0; 3], |dice| [1, dice.count, dice.sides]));
        }
        let groups = track.groups.iter().zip(&scenario.breaking_points).flat_map(|(group, breaking_point)| {
            let Conditions { hasted, invisible, immobile, helpless, petrified } = group.conditions;
            let conditions = [hasted, invisible, immobile, helpless, petrified].map(u16::from);
            let breaking_point = breaking_point.map_or(u16::MAX, |losses| losses as u16);
            [group.rate, group.running, breaking_point].into_iter().chain(conditions)
        });
        let surprise = [Side::Party, Side::Monsters].map(|side| u16::from(track.surprised == Some(side)));
        let width = track.width.try_into().unwrap_or(u16::MAX);
        let words = track.members.iter().map(|member| member.rate).chain(groups).chain(surprise).chain([width]);
        for word in words {
            hasher.update(&word.to_be_bytes());
        }
        hasher.finalize()
    }
}

impl Arena<'_> {
    /// Continues a saved fight. The copy, law, mapping, members and groups must match those that it was saved with.
    pub fn restore(&self, saved: &Saved) -> Result<Fight<'_>, Mistake> {
        let mut fight = self.fight(saved.seed, saved.run);
        let mut fresh = fight.save();
        if demo::earlier_versions(self.setting.game.bytes()).any(|earlier| sha256(&earlier) == saved.copy_sha256) {
            fresh.copy_sha256.clone_from(&saved.copy_sha256);
        }
        if let Some(difference) = saved.first_different_setting(&fresh) {
            let cause = message!["the fight was saved with ", difference];
            return Err(Mistake::of(
                Code::WrongSource,
                cause,
                "resume it with the copy, scenario and options that it started with",
            ));
        }
        if !saved.is_sound() {
            let cause = "the saved fight's round, marching order, hit points or positions are impossible";
            return Err(Mistake::of(Code::Damaged, cause, message!["give the file as ", Term::SaveFight, " wrote it"]));
        }
        for (member, saved) in fight.track.members.iter_mut().zip(&saved.members) {
            member.advance = saved.advance;
            member.arrival = saved.arrival;
            member.conditions = saved.conditions;
        }
        for (group, saved) in fight.track.groups.iter_mut().zip(&saved.groups) {
            group.distance = saved.distance;
            group.morale = saved.morale;
        }
        fight.member_hp = saved.members.iter().map(|member| member.hp).collect();
        fight.monster_hp = saved.groups.iter().map(|group| group.hp.clone()).collect();
        fight.track.round = saved.round;
        fight.track.order = saved.order.clone();
        fight.generators = saved.generators;
        fight.update_alive_state();
        // The round limit may have changed, so only a retreat is taken from the file.
        fight.conclude(saved.ending.filter(|ending| ending.is_retreat()));
        Ok(fight)
    }
}
