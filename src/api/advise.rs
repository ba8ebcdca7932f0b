//! Advice for a player's save.

use serde::{Deserialize, Serialize};

use super::campaign::Member;
use super::skirmish::DEFAULT_SEED;
use super::{Answer, Format, GameCopy, MappingRequest, OutputFile, Result};
use crate::campaign::advice::{self, Adviser, SpellTrial, Trial};
use crate::campaign::{Course, Worker};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::edit::export::swaps_between;
use crate::fight::Group;
use crate::game::world::Position;
use crate::law_choice::rulebook::code_failed;
use crate::law_choice::{ByDefault, Wanted};
use crate::report::advice::Advised;

/// What to advise on.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The tower whose monsters the party is to fight, by its id or name. By default, the next one with any left.
    pub tower: Option<String>,
    /// Whether to give the swaps as a file of edits too. That is the answer's only file.
    pub edits: bool,
}

/// What a save's party should do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The party's win rate, and what the swaps gain, in a sentence or two.
    pub summary: String,
    /// The id of the tower whose monsters are fought.
    pub tower: &'static str,
    /// The law of the fights: `classic`, or `own` if the save's game has other code.
    pub law: String,
    /// The party as it is, but rested and without its worn spells.
    pub now: Standing,
    /// The party after the swaps. Its win rate is never lower.
    pub advised: Standing,
    /// The swaps, in order, as sentences.
    pub swaps: Vec<String>,
    /// Each protective spell that a member can cast, worn by the advised party. The most helpful is first.
    pub spells: Vec<SpellAdvice>,
    /// The monsters and teams that the advised party beats least often. The most dangerous is first.
    pub threats: Vec<Threat>,
    /// The names of the pieces within reach that are worth picking up.
    pub nearby: Vec<String>,
    /// The save's SHA-256.
    pub sha256: String,
    /// The SHA-256 of the save's game.
    pub game_sha256: Option<String>,
}

/// A party, and how it fares.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The members, in slot order.
    pub party: Vec<Member>,
    /// The share of the fights that the party wins. Each monster or team counts the same.
    pub win_rate: f64,
    /// The mean hit points that the party loses in a fight.
    pub mean_wounds: f64,
    /// The number of fights.
    pub fights: u64,
}

/// One member's protective spell.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SpellAdvice {
    /// The spell's name.
    pub spell: &'static str,
    /// The caster's name.
    pub caster: String,
    /// The mean power at which the caster wears the spell.
    pub power: u8,
    /// The advised party's win rate with the spell.
    pub win_rate: f64,
}

/// A dangerous monster or team.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Threat {
    /// The creatures, in words.
    pub name: String,
    /// The monsters' slots, team leader first.
    pub slots: Vec<usize>,
    /// The monsters' levels.
    pub levels: Vec<u8>,
    /// The floor; `None` for a monster that is not on the map.
    pub floor: Option<u8>,
    /// The column.
    pub x: Option<u8>,
    /// The row.
    pub y: Option<u8>,
    /// The advised party's win rate against the group.
    pub win_rate: f64,
    /// What makes the group dangerous.
    pub reasons: Vec<String>,
}

impl GameCopy {
    /// Advises the first player of a save on outfits, formation and spells, and names the most dangerous monsters.
    pub fn advise(&self, request: &Request) -> Result<Answer<Advice>> {
        Answer::gather(|warnings| {
            self.require_a_living_party(warnings)?;
            self.warn_of_other_rules(warnings);
            let course = self.course(&[], &[], warnings)?;
            let (tower, groups) = self.foes_to_advise_on(&course, request)?;
            let mapping = MappingRequest::default();
            let wanted = Wanted { by_default: ByDefault::ClassicAndOthers, ..Wanted::new(&[], &mapping) };
            let mut chosen = self.fighting_laws(&wanted, warnings, |_| Ok(()))?;
            let law = chosen.laws.pop().expect("`classic` is among them, and `own` follows it");
            let name = law.name.to_string();
            let adviser = Adviser::new(&course, Worker::new(law, chosen.mapping), DEFAULT_SEED, tower, groups);
            let advice = adviser.advise().map_err(|fault| code_failed(&fault))?;

            let advised = Advised { game: self.game(), advice: &advice };
            let mut text = advised.document();
            text.add(self.provenance());
            let edits = request.edits.then(|| self.swaps_as_edits(&advised)).transpose()?;
            Ok(Answer::new(Advice::new(&course, &advised, name), text).with_files(edits))
        })
    }

    fn require_a_living_party(&self, warnings: &mut Warnings) -> Fallible<()> {
        let players = self.game.world().party.as_ref().map_or(&[][..], |party| &party.players);
        let refusal = match players {
            [] => {
                let help = message!["give a save of an Amiga copy, and its executable with ", Term::Game];
                Diagnostic::error(Code::WrongKind, format!("this {} has no party to advise", self.kind()), help)
            }
            [first, ..] if !first.is_alive() => {
                Diagnostic::error(Code::Missing, "the first player's party is wiped out", "go back to an earlier save")
            }
            [_] => return Ok(()),
            _ => {
                warnings.push(
                    Diagnostic::note(Code::Partial, "this advice is for the first player's party alone")
                        .about(self.name()),
                );
                return Ok(());
            }
        };
        Err(refusal.about(self.name()))
    }

    /// The tower that is asked for, or else the next one with a fight, and the groups that are still to be met there.
    fn foes_to_advise_on(&self, course: &Course, request: &Request) -> Fallible<(usize, Vec<Group>)> {
        let (itinerary, edition) = (&course.itinerary, self.game.edition());
        let named = request.tower.as_ref().map(|name| edition.find_tower(name)).transpose().about(Term::Tower)?;
        let with_fights = || itinerary.stages.iter().filter(|stage| !stage.groups.is_empty());
        let Some(next) = with_fights().find(|stage| named.is_none_or(|tower| tower == stage.tower)) else {
            let place = named.map_or_else(|| "this game".to_owned(), |tower| edition.towers()[tower].to_string());
            let help = if with_fights().next().is_some() { "choose another tower" } else { "give an earlier save" };
            let cause = format!("the party has no more monsters to meet in {place}");
            return Err(Diagnostic::error(Code::Missing, cause, help).about(self.name()));
        };
        Ok((next.tower, itinerary.stages_in(next.tower).flat_map(|(_, stage)| stage.groups.clone()).collect()))
    }

    fn swaps_as_edits(&self, advised: &Advised<'_>) -> Fallible<OutputFile> {
        let swapped = self.game.reread(advised.advice.applied_to(&self.game)).about(self.name())?;
        let comments: String = advised.swaps().iter().map(|swap| format!("# {swap}\n")).collect();
        Ok(OutputFile::new("advice.toml", Format::Edits, comments + &swaps_between(&self.game, &swapped)))
    }
}

impl Advice {
    fn new(course: &Course, advised: &Advised<'_>, law: String) -> Self {
        let Advised { game, advice } = advised;
        let standing = |trial: &Trial| {
            let (total, levels) =
                (trial.total(), Vec::from_iter(trial.party.members.iter().map(|(_, member)| member.level)));
            Standing {
                party: Member::all(course, &trial.party, &levels),
                win_rate: total.share_won(),
                mean_wounds: total.per_run(total.total_wounds),
                fights: total.runs,
            }
        };
        let spell = |SpellTrial { spell, caster, power, tally }: &SpellTrial| SpellAdvice {
            spell: spell.name(),
            caster: game.names().champion((*caster).into()),
            power: *power,
            win_rate: tally.share_won(),
        };
        let threat = |threat: &advice::Threat| {
            let of_place = |part: fn(Position) -> u8| advised.place(&threat.group).map(part);
            Threat {
                name: advised.foes(&threat.group),
                slots: threat.group.slots(),
                levels: threat.group.foes.iter().map(|foe| foe.creature.level).collect(),
                floor: of_place(|place| place.floor),
                x: of_place(|place| place.x),
                y: of_place(|place| place.y),
                win_rate: threat.tally.share_won(),
                reasons: advised.reasons(threat),
            }
        };
        Self {
            summary: advised.headline(),
            tower: game.edition().towers()[advice.tower].id,
            law,
            now: standing(&advice.now),
            advised: standing(&advice.advised),
            swaps: advised.swaps(),
            spells: advice.spells.iter().map(spell).collect(),
            threats: advice.threats.iter().map(threat).collect(),
            nearby: advice
                .nearby
                .iter()
                .flat_map(|(pieces, _)| pieces)
                .map(|code| game.names().object_label(*code))
                .collect(),
            sha256: game.identity().sha256.clone(),
            game_sha256: course.copy.game_sha256(),
        }
    }
}
