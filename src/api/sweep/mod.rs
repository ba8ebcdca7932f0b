//! The laws over a grid of fighters.

mod columns;
mod rows;

use std::sync::Arc;

use serde::Deserialize;

pub use columns::{Column, Stretch, Values};
pub use rows::{Reader, Rows, Writer};

use rows::{Grid, POINTS_AT_A_TIME};

use super::{Answer, Format, GameCopy, MappingRequest, OutputFile, Result, ThrowRequest};
use crate::analysis::{MAX_PLOTTED, Sweep, relative_to_varied_error};
use crate::classic::{Rules, Stance};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::game::Fighter;
use crate::law::{Law, RangedAttack};
use crate::law_choice::{Chosen, Wanted, note_unmodelled_effects, require_damage};
use crate::report::laws::{formulas, ranged_attack_note};
use crate::text::printable;

/// Which grid to sweep.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The fighter who strikes.
    pub attacker: String,
    /// The fighter who is struck.
    pub defender: String,
    /// The axes, such as `attacker.level=1..20`. The last changes fastest.
    pub vary: Vec<String>,
    /// Whether to leave out the outfits that the game does not allow.
    pub legal: bool,
    /// The laws' names. Empty, or `all`, means the edition's built-in laws, the user's laws, and `own` in a mod.
    pub laws: Vec<String>,
    /// How the game's numbers are fed to the laws.
    pub mapping: MappingRequest,
    /// The backstab, guard and double-damage flags.
    pub stance: Stance,
    /// A shot or spell to use instead of a melee blow.
    pub throw: ThrowRequest,
    /// Whether to plot the sweep too, as the answer's only file: curves for one axis, or a heat map for two.
    pub plot: bool,
}

impl GameCopy {
    /// Prepares a sweep. The answer's text states the copy's hash and any formulas, for which the rows have no column.
    pub fn sweep(&self, request: &Request) -> Result<Answer<Rows>> {
        Answer::gather(|warnings| {
            self.warn_of_other_rules(warnings);
            let rules = self.rules()?;
            let stance = request.stance;
            self.check_stance(stance)?;
            let prepared = self.prepared_attacker(&request.attacker, &request.throw)?;
            let mut sweep =
                Sweep::open(&self.game, [&request.attacker, &request.defender], prepared).about(self.name())?;
            for axis in &request.vary {
                sweep.vary(axis).about(message![Term::Vary, " ", printable(axis)])?;
            }
            let named = self.ranged_champion(&request.attacker, &request.throw)?;
            if named.is_some_and(|named| named.adds_to_a_derived_field()) && sweep.varies_the_attacker() {
                return Err(relative_to_varied_error("a field that the game works out, such as `spell_points`,"))
                    .about(Term::Vary);
            }
            sweep.require_fighters().about(self.name())?;
            sweep.limit_to_legal_outfits(request.legal).about(Term::Legal)?;
            sweep.ranged = self.sweep_ranged_attack(&sweep, request, &rules, warnings)?.map(Arc::new);
            let wanted = Wanted::new(&request.laws, &request.mapping);
            let mut chosen =
                self.choose_laws(&wanted, warnings, |fitting| fitting.add_sweep(&sweep, &rules, stance))?;
            chosen.drop_own_if(|own| early_fault(own, &sweep, &rules, stance).map(Into::into), warnings)?;
            let Chosen { laws, mapping, used, is_own_named, .. } = chosen;
            if !is_own_named && laws.iter().any(Law::runs_code) && sweep.points() > POINTS_AT_A_TIME {
                let cause = "the law `own` runs this copy's code at each point, which is slow";
                let help = message!["to skip it, name the other laws with ", Term::Laws];
                warnings.push(Diagnostic::note(Code::ChangedCode, cause).with_help(help));
            }
            // The rows have a column for the scale, but none for how it was found.
            warnings.extend(used.fit.map(|fit| Diagnostic::note(Code::FittedScale, fit.to_string())));

            let ranged_attack_note = Vec::from_iter(sweep.ranged.as_deref().map(ranged_attack_note));
            let text = [formulas(&laws), ranged_attack_note, vec![self.provenance()]].concat().join("\n");
            let grid = Grid { sweep, laws, rules, stance, mapping, is_own_named, first_fault: Default::default() };
            let svg = if request.plot { Some(grid.plot().about(Term::Plot)?) } else { None };
            let answer = Answer::new(Rows(Arc::new(grid)), text);
            Ok(answer.with_files(svg.map(|svg| OutputFile::new("plot.svg", Format::Svg, svg))))
        })
    }

    /// The request's shot or spell; `None` for a blow. For speed, only the sweep's first points are checked.
    fn sweep_ranged_attack(
        &self,
        sweep: &Sweep,
        request: &Request,
        rules: &Rules,
        warnings: &mut Warnings,
    ) -> Fallible<Option<RangedAttack>> {
        let mut first_fighters = Vec::new();
        sweep.walk(rules, request.stance, 0..POINTS_AT_A_TIME, |point| {
            first_fighters.push([*point.bout.attacker, *point.bout.defender])
        });
        let Some(ranged) = self.ranged_attack(&request.throw, request.stance, sweep.attackers_fields(), warnings)?
        else {
            let archers =
                first_fighters.iter().find(|fighters| fighters.iter().any(|fighter| self.bow_note(fighter).is_some()));
            self.note_bows(archers.into_iter().flatten(), warnings);
            return Ok(None);
        };
        require_damage(&ranged, &request.mapping)?;
        let attackers = Vec::from_iter(first_fighters.iter().map(|[attacker, _]| *attacker));
        self.require_any_ranged_attacker(sweep, &ranged, &attackers, warnings)?;
        note_unmodelled_effects(&ranged, warnings);
        if let Some(attacker) = attackers.first().filter(|_| !sweep.varies_the_attacker()) {
            self.note_casting_problems(&ranged, attacker, warnings);
        }
        Ok(Some(ranged))
    }

    /// Fails if the attacker has no such attack at any of the points. If only some lack it, they deal no damage.
    fn require_any_ranged_attacker(
        &self,
        sweep: &Sweep,
        ranged: &RangedAttack,
        attackers: &[Fighter],
        warnings: &mut Warnings,
    ) -> Fallible<()> {
        let mut refusals = attackers.iter().filter_map(|attacker| self.require_ranged_attacker(ranged, attacker).err());
        let Some(refusal) = refusals.next() else { return Ok(()) };
        let are_all_refused = 1 + refusals.count() == attackers.len();
        let has_more_attackers = sweep.points() > POINTS_AT_A_TIME && sweep.varies_the_attacker();
        if refusal.code == Code::NotEstablished || (are_all_refused && !has_more_attackers) {
            return Err(refusal);
        }
        warnings.push(Diagnostic::note(Code::Partial, message!["some points have no damage, since ", refusal.cause]));
        Ok(())
    }
}

/// Looks for a fault among the first points, as many as a plotted curve can have.
fn early_fault(own: &Law, sweep: &Sweep, rules: &Rules, stance: Stance) -> Option<String> {
    let mut fault = None;
    sweep.walk(rules, stance, 0..MAX_PLOTTED as u64, |point| fault = fault.take().or_else(|| own.fault(&point.bout)));
    fault
}
