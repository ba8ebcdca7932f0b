//! One champion's fields, and what another object in a slot would do.

use serde::Serialize;

use super::Form;
use crate::analysis::Distribution;
use crate::check::{Problem, check_champion};
use crate::classic::{Armour, ArmourRules, Rules, Stance};
use crate::diagnostic::{About, Code, Diagnostic, Fallible};
use crate::edit::draft::Draft;
use crate::game::{CHAMPION_TABLE, Champion, ColumnKind, Fighter, champion_field};
use crate::law::{Bout, CLASSIC, Law, Mapping};
use crate::law_choice::DEFAULT_ATTACKER;
use crate::open::GameCopy;

const TWO_WEAPONS: &str = "with a weapon in each hand, only the left one counts";

/// One champion's form and combat figures.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sheet {
    /// The name, and every field of the record.
    pub form: Form,
    /// The champion's combat figures; `None` if the copy's rules are not available.
    pub standing: Option<Standing>,
}

/// How a champion does in a fight, under the rules that are installed, or else the classic ones.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Standing {
    /// The effective armour.
    pub armour: u8,
    /// The armour as the inventory screen shows it.
    pub displayed: i8,
    /// The terms that make up the armour.
    pub terms: Armour,
    /// The highest of the terms that do not stack: stored armour, a worn spell and body armour.
    pub base: u8,
    /// The name of the foe that `dealt` and `taken` are measured against.
    pub foe: String,
    /// Mean damage of the champion's blow; `None` in an edition whose attack wych does not model.
    pub dealt: Option<f64>,
    /// Mean damage taken from the foe's blow.
    pub taken: Option<f64>,
}

/// One object that a slot could hold.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Candidate {
    /// The object's code; 0 means an empty slot.
    pub code: u8,
    /// The champion's combat figures with this object in the slot.
    pub standing: Option<Standing>,
    /// The problems that the object would have or cause. An error means that the game would refuse the object.
    pub problems: Vec<Problem>,
    /// A note on the object, such as that a bow does nothing in melee.
    pub note: Option<String>,
}

impl Draft {
    pub(crate) fn champion_form(&self, champion: &str) -> Fallible<Sheet> {
        let (index, champion) = self.champion(champion)?;
        Ok(Sheet {
            form: self.form(&CHAMPION_TABLE, &self.copy().game().champion_row(index.into())),
            standing: ReferenceFoe::new(self.copy()).map(|reference_foe| reference_foe.measure(index, champion)),
        })
    }

    pub(crate) fn candidates_for(&self, champion: &str, slot: &str) -> Fallible<Vec<Candidate>> {
        let copy = self.copy();
        let game = copy.game();
        let (index, champion) = self.champion(champion)?;
        let field = champion_field(slot, game.edition()).about(copy.name())?;
        let ColumnKind::Object(allowed) = &field.kind else {
            let cause = format!("`{}` holds no object", field.name);
            return Err(Diagnostic::error(Code::WrongKind, cause, "name a hand, a pocket or a worn slot"));
        };
        let holding = |code: u8| {
            let mut champion = champion;
            field.set(&mut champion, code.into());
            champion
        };
        let problems_without = check_champion(game, index, &holding(0), None);
        let reference_foe = ReferenceFoe::new(copy);
        let note_on = |champion: Champion| {
            let of_a_bow = copy.bow_note(&Fighter::Champion { index, champion });
            let of_a_bow = of_a_bow.map(|note| copy.wording.message(&note.cause));
            of_a_bow.or_else(|| champion.has_two_weapons().then(|| TWO_WEAPONS.to_owned()))
        };
        let note_without = note_on(holding(0));
        let candidate = |code: u8| {
            let champion = holding(code);
            let mut problems = check_champion(game, index, &champion, None);
            problems.retain(|problem| !problems_without.contains(problem));
            let problems = problems.into_iter().map(|problem| problem.worded(copy.wording)).collect();
            Candidate {
                code,
                standing: reference_foe.as_ref().map(|reference_foe| reference_foe.measure(index, champion)),
                problems,
                note: note_on(champion).filter(|_| note_without.is_none()),
            }
        };
        Ok([0].into_iter().chain(allowed.clone().filter(|code| *code != 0)).map(candidate).collect())
    }

    fn champion(&self, written: &str) -> Fallible<(u8, Champion)> {
        let game = self.copy().game();
        let index = game.names().find_champion(written).about(self.copy().name())?;
        Ok((index as u8, game.champions()[index]))
    }
}

/// The rules and the reference foe with which all of a sheet's figures are computed.
struct ReferenceFoe {
    armour: ArmourRules,
    blows: Option<(Rules, Law)>,
    foe: Fighter,
    foe_name: String,
}

impl ReferenceFoe {
    fn new(copy: &GameCopy) -> Option<Self> {
        let game = copy.game();
        let foe = game.fighter(DEFAULT_ATTACKER).ok()?;
        // Code that was changed by hand would have to be run for each object, and might fault.
        let is_known = game.executable().identity().has_known_code();
        let law = if is_known { Law::of_known_code(game).ok() } else { Some(CLASSIC.clone()) };
        let blows = Rules::of(game).ok().zip(law);
        Some(Self { armour: ArmourRules::of_own_code(game).ok()?, blows, foe, foe_name: game.fighter_name(&foe) })
    }

    fn measure(&self, index: u8, champion: Champion) -> Standing {
        let fighter = Fighter::Champion { index, champion };
        let mean = |attacker, defender| {
            let (rules, law) = self.blows.as_ref()?;
            let bout = Bout::new(rules, attacker, defender, Stance::default());
            Some(Distribution::of(law, &bout, &Mapping::default()).mean().to_f64())
        };
        let terms = self.armour.terms(&champion);
        Standing {
            armour: terms.total(),
            displayed: Armour::displayed(terms.total()),
            terms,
            base: terms.base(),
            foe: self.foe_name.clone(),
            dealt: mean(&fighter, &self.foe),
            taken: mean(&self.foe, &fighter),
        }
    }
}
