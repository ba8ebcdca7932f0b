//! The calls of the Laws screen, and the parts of their results that it draws.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wych::api::campaign::{Spread, Towers};
use wych::api::compare::{self, Compared, Pair};
use wych::api::fight::{Fought, Side};
use wych::api::forms::{self, FighterSheet, ListedLaw};
use wych::api::{File, MappingRequest, Result, attack, campaign, fight};
use wych::diagnostic::{Code, Diagnostic};

use crate::reply::{Reply, ReplyResult};
use crate::session::{Progress, Session, complete};
use crate::source::only_copy_in;

/// The value of a parameter whose slider has not been moved.
const FIRST_VALUE: i32 = 10;

/// A fighter string, and optionally the key and the new value of one field.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FighterCall {
    fighter: String,
    change: Option<[String; 2]>,
}

/// One blow's damage, and the generators' states for the next. A blow of the copy's code that faults has neither.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BlowResult {
    damage: Option<u16>,
    rng: Option<u8>,
    die: u16,
}

/// A fight request. A single fight with a `seed` starts from the states of the generators that the seed picks.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightCall {
    request: fight::Request,
    seed: Option<u64>,
}

/// The outcome of one fight, or the win rates of many.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FightOutcome {
    One { law: String, has_won: Option<bool>, fighters: Vec<FighterAtEnd> },
    Many(Vec<WinRate>),
}

/// A member or a foe at the end of a fight.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FighterAtEnd {
    name: String,
    /// The hit points left; `None` for the dead.
    hp: Option<u16>,
}

/// One law's share of fights won, with its 95% interval.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WinRate {
    law: String,
    won: f64,
    interval: [f64; 2],
    mean_wounds: f64,
}

/// A campaign request, with an optional second copy to compare with.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CampaignCall {
    request: campaign::Request,
    beside: Option<Beside>,
}

/// The copy that a campaign is compared with.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Beside {
    /// The open copy, without the edits.
    Original,
    /// The one copy in this file.
    Other(File),
}

/// What the page draws of a campaign.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CampaignChart {
    summary: Vec<String>,
    towers: Vec<&'static str>,
    lines: Vec<CampaignLine>,
    /// What to call the copy that the campaign is compared with.
    beside: Option<String>,
}

/// One law in one copy.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CampaignLine {
    law: String,
    /// Whether the line is that of the copy which the campaign is compared with.
    is_beside: bool,
    /// The win rate and its range over the parties, in each tower that has a fight.
    towers: Vec<Option<(f64, Option<Spread>)>>,
}

/// The armour scale and the parameters after a fit.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fitted {
    armour_scale: String,
    parameters: BTreeMap<String, i32>,
}

/// The mapping with a value for each parameter that its formulas use, and for no other.
pub fn with_parameters(mut mapping: MappingRequest) -> Result<MappingRequest> {
    let used = forms::parameters(&mapping, FIRST_VALUE)?;
    mapping.param = used.iter().map(|(name, value)| format!("{name}={value}")).collect();
    Ok(mapping)
}

impl Session {
    pub fn parameters(&self, mapping: MappingRequest) -> ReplyResult<Vec<(String, i32)>> {
        forms::parameters(&mapping, FIRST_VALUE).map(Reply::bare)
    }

    pub fn laws(&self, mapping: MappingRequest) -> ReplyResult<Vec<ListedLaw>> {
        self.draft()?.laws(&with_parameters(mapping)?).map(Reply::whole)
    }

    pub fn fighter(&self, FighterCall { fighter, change }: FighterCall) -> ReplyResult<FighterSheet> {
        let change = change.as_ref().map(|change| change.each_ref().map(String::as_str));
        self.draft()?.fighter(&fighter, change).map(Reply::bare)
    }

    pub fn compare(&self, mut request: compare::Request) -> ReplyResult<Pair> {
        request.mapping = with_parameters(request.mapping)?;
        let answer = self.draft()?.copy().compare(&request)?;
        let Compared::Pair(pair) = answer.result.compared.clone() else {
            return Err(Diagnostic::error(Code::Missing, "no defender is named", "choose one").into());
        };
        Ok(Reply::with_part(answer, |_| pair))
    }

    pub fn attack(&self, request: attack::Request) -> ReplyResult<BlowResult> {
        Ok(Reply::with_part(self.draft()?.copy().attack(&request)?, |resolved| BlowResult {
            damage: resolved.outcome.map(|outcome| outcome.damage).or(resolved.without_blow.map(|other| other.damage)),
            rng: resolved.rng_after(),
            die: resolved.thrown.map_or(request.die, |thrown| thrown.die_after),
        }))
    }

    pub fn fight(
        &self,
        FightCall { mut request, seed }: FightCall,
        progress: Progress<'_>,
    ) -> ReplyResult<FightOutcome> {
        request.mapping = with_parameters(request.mapping)?;
        seed.into_iter().for_each(|seed| request.sample_dice(seed));
        Ok(Reply::with_part(complete(self.draft()?.copy().fight(&request)?, progress)?, FightOutcome::from))
    }

    pub fn campaign(
        &self,
        CampaignCall { mut request, beside }: CampaignCall,
        progress: Progress<'_>,
    ) -> ReplyResult<CampaignChart> {
        let draft = self.draft()?;
        let name = beside.as_ref().map(|beside| match beside {
            Beside::Original => "without my edits".to_owned(),
            Beside::Other(file) => format!("in {}", file.name),
        });
        let other = match beside {
            None => None,
            Some(Beside::Original) => Some(draft.original().clone()),
            Some(Beside::Other(file)) => Some(only_copy_in(file)?.result),
        };
        request.mapping = with_parameters(request.mapping)?;
        let answer = complete(draft.copy().campaign(other.as_ref(), &request)?, progress)?;
        Ok(Reply::with_part(answer, |campaign| CampaignChart::new(campaign, name)))
    }

    /// Fits the parameters that `request.fit` lists, or the armour scale, over the campaign's match-ups.
    pub fn fit(&self, mut request: campaign::Request) -> ReplyResult<Fitted> {
        request.mapping = with_parameters(request.mapping)?;
        let name = |text: &str| text.split('=').next().map(str::to_owned);
        request.mapping.param.retain(|given| request.fit.iter().all(|fitted| name(fitted) != name(given)));
        Ok(Reply::with_part(self.draft()?.copy().campaign(None, &request)?.fitted(), |used| Fitted {
            armour_scale: used.armour_scale.to_string(),
            parameters: used.parameters.iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        }))
    }
}

impl From<Fought> for FightOutcome {
    fn from(fought: Fought) -> Self {
        match fought {
            Fought::One(fight) => {
                let members = fight.party.into_iter().map(|member| (member.name, member.alive.then_some(member.hp)));
                let foes = fight.foes.into_iter().map(|foe| (foe.name, foe.alive.then_some(foe.hp)));
                let fighters = members.chain(foes).map(|(name, hp)| FighterAtEnd { name, hp }).collect();
                Self::One { law: fight.law, has_won: fight.winner.map(|side| side == Side::Party), fighters }
            }
            Fought::Many(rates) => Self::Many(Vec::from_iter(rates.laws.into_iter().map(|(law, rates)| WinRate {
                law,
                won: rates.win_rate,
                interval: rates.win_interval,
                mean_wounds: rates.mean_wounds,
            }))),
            _ => Self::Many(Vec::new()),
        }
    }
}

impl CampaignChart {
    fn new(campaign: campaign::Campaign, beside: Option<String>) -> Self {
        let towers = Vec::from_iter(campaign.own.towers.iter().map(|tower| tower.name));
        let line = |played: &Towers, law: &String, is_beside| {
            let in_tower = |name: &&str| {
                let figures = played.towers.iter().find(|tower| tower.name == *name)?.laws.get(law)?;
                Some((figures.win_rate?, figures.spread))
            };
            CampaignLine { law: law.clone(), is_beside, towers: towers.iter().map(in_tower).collect() }
        };
        let copies = [(&campaign.own, false)].into_iter().chain(campaign.against.iter().map(|other| (other, true)));
        let lines = copies
            .flat_map(|(played, is_beside)| campaign.shown_laws.iter().map(move |law| line(played, law, is_beside)));
        Self { lines: lines.collect(), summary: campaign.summary, towers, beside }
    }
}
