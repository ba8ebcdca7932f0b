//! The new code for each rule. The stock code jumps to each routine, which then jumps back.

use super::armour_routine::{ArmourRoutine, stop_at_255};
use super::{Fix, InstalledLaw, RuleMod, law_domain, level_domain};
use crate::codegen::AddressRegister::{A4, A6};
use crate::codegen::Code;
use crate::codegen::Condition::{Always, LowerOrSame};
use crate::codegen::DataRegister::{self, D0, D3, D5};
use crate::codegen::Instruction::*;
use crate::codegen::Operand::{self, Absolute, At, Data, Number, Pop, Push};
use crate::codegen::Size::{Byte, Long, Word};
use crate::formula::{Expression, Formula, Operator, Scale, Term, Variable};
use crate::game::fields::HP;
use crate::game::numbers::LEAST_DRAW;
use crate::release::{Edition, Layout, PatchSpace, Registers, Site, Symbol, WORKING_ARMOUR, WORKING_LEVEL};

/// During a blow, a6 points to its working values.
const DEFENDERS_ARMOUR: Operand = At(A6, WORKING_ARMOUR as i16);
const ATTACKERS_LEVEL: Operand = At(A6, WORKING_LEVEL as i16);

pub struct Routine {
    /// The routine's title in a listing.
    pub title: &'static str,
    /// The site from which the stock code jumps to the routine. The demo has no site for a member's wound.
    pub site: Option<&'static Site>,
    pub code: Code,
}

/// Generates the routines for `rules`. `pieces` is the address of the table of body armour and gloves, if there is one.
pub fn for_rules(rules: &RuleMod, space: &'static PatchSpace, layout: &Layout, pieces: Option<u32>) -> Vec<Routine> {
    let registers = &space.registers;
    let mut routines = Vec::new();
    if rules.fixes.has(Fix::LowByteOfDamage) {
        let (title, site) = ("a member's wound", space.member_wound.as_ref());
        let mut code = member_wound(layout.edition());
        code.add_words(site.map_or(&[], |site| site.signature));
        code.add(&[site.map_or(Rts, |site| Jmp(site.resume))]);
        routines.push(Routine { title, site, code });
    }
    let mut add = |title, site: &'static Site, mut code: Code| {
        code.add(&[Jmp(site.resume)]);
        routines.push(Routine { title, site: Some(site), code });
    };
    if let Some(law) = &rules.law {
        add("the law", &space.armour_step, armour_step(law, layout.edition()));
    }
    if pieces.is_some() || rules.fixes.has(Fix::ArmourWraps) || rules.fixes.has(Fix::AnythingIsArmour) {
        let routine = ArmourRoutine { rules, layout, pockets: registers.pockets, pieces };
        add("a champion's armour", &space.champion_armour, routine.code());
    }
    if let Some(formula) = rules.monster_formula() {
        add("a monster's armour", &space.monster_armour, monster_armour(formula, &space.monster_armour, registers));
    }
    if rules.fixes.has(Fix::SharedBackstabFlag) {
        add("loading the defender", &space.load_defender, load_defender(layout));
    }
    if rules.fixes.has(Fix::DamageWraps) {
        add("level and weapon", &space.level_and_weapon, level_and_weapon(&space.level_and_weapon, registers));
        add("the damage's sum", &space.damage_sum, damage_sum(registers));
    }
    routines
}

fn armour_step(law: &InstalledLaw, edition: Edition) -> Code {
    let expression = law.definition.formula.expression();
    let [raw, armour, quality] = [Variable::Raw, Variable::Armour, Variable::Quality].map(DataRegister::of);
    let mut code = Code::default();
    if expression.uses(Variable::Raw) {
        code.add(&[Moveq(0, raw), Move(Word, Data(D0), Data(raw))]);
    }
    if expression.uses(Variable::Quality) {
        code.add(&[ExtLong(quality)]);
    }
    if expression.uses(Variable::Armour) {
        code.add(&[Moveq(0, armour), Move(Byte, DEFENDERS_ARMOUR, Data(armour))]);
        if law.scale != Scale::default() {
            code.value(&scaled_armour(law.scale), &law_domain(0, Scale::default()).bounds());
            code.add(&[Move(Long, Data(D0), Data(armour))]);
        }
    }
    code.result(expression, &law.domain(edition).bounds());
    code
}

fn scaled_armour(scale: Scale) -> Expression {
    let (numerator, denominator) = scale.as_fraction();
    let number = |value: u32| Term::Number(value as i32).into();
    let product = Expression::operation(Operator::Multiply, Term::Variable(Variable::Armour).into(), number(numerator));
    Expression::operation(Operator::Divide, product, number(denominator))
}

fn monster_armour(formula: &Formula, site: &Site, registers: &Registers) -> Code {
    let level = DataRegister::of(Variable::Level);
    let mut code = Code::default();
    code.add_words(site.signature);
    code.add(&[Save(&DataRegister::USED_BY_FORMULAS), Moveq(0, level), Move(Word, Data(registers.level), Data(level))]);
    code.result(formula.expression(), &level_domain().bounds());
    code.add(&[Move(Word, Data(D0), Data(D3)), Restore(&DataRegister::USED_BY_FORMULAS)]);
    code
}

/// Loads the defender with the backstab flag turned off, then restores the flag. A flag of 0 means a backstab.
fn load_defender(layout: &Layout) -> Code {
    let address = |symbol| layout.symbol(symbol).expect("a release with patch space has every routine of the blow");
    let backstab = Absolute(address(Symbol::Backstab));
    Code::of(&[
        Move(Word, Pop, Data(D0)),
        Move(Word, backstab, Push),
        Set(Always, backstab),
        Jsr(address(Symbol::LoadCombatant)),
        Move(Word, Pop, backstab),
    ])
}

/// Warpower can raise the level itself above 255, so it is added to the weapon's damage while it is still a word.
fn level_and_weapon(site: &Site, registers: &Registers) -> Code {
    let sum = registers.fixed_damage;
    let mut code = Code::default();
    code.add_words(site.signature);
    code.add(&[Cmp(Word, Number(u8::MAX.into()), registers.level)]);
    code.unless(LowerOrSame, Code::of(&[Set(Always, Data(sum))]));
    code.add(&[Add(Byte, Data(registers.level), sum)]);
    stop_at_255(&mut code, sum);
    code.add(&[Move(Byte, Data(sum), ATTACKERS_LEVEL)]);
    code
}

fn damage_sum(registers: &Registers) -> Code {
    let mut code = Code::of(&[Addq(Word, LEAST_DRAW, D0), Add(Byte, ATTACKERS_LEVEL, D0)]);
    stop_at_255(&mut code, D0);
    if registers.damage_sum != D0 {
        code.add(&[Move(Word, Data(D0), Data(registers.damage_sum))]);
    }
    code
}

/// The game keeps one byte of damage per member, and a member with 255 hit points would survive even 255 damage. So a
/// blow above 255 first sets the hit points to zero.
fn member_wound(edition: Edition) -> Code {
    let hit_points = At(A4, HP.place(edition).start as i16);
    let mut code = Code::of(&[Cmp(Word, Number(u8::MAX.into()), D5)]);
    code.unless(LowerOrSame, Code::of(&[Set(Always, Data(D5)), Move(Byte, Number(0), hit_points)]));
    code
}
