//! A new `Calculate_CharacterArmourLevel`: d0 is the champion, a4 its record, and d3.b the result.
//!
//! Callers keep values in the other registers, so this routine changes only those that the stock one does: d2 and d3,
//! plus d0 and the pockets pointer if the pockets are a separate table.

use std::ops::RangeInclusive;

use super::{Fix, RuleMod};
use crate::codegen::AddressRegister::{self, A2, A4};
use crate::codegen::Code;
use crate::codegen::Condition::{Always, CarryClear, Zero};
use crate::codegen::DataRegister::{self, D0, D2, D3};
use crate::codegen::Instruction::*;
use crate::codegen::Operand::{self, Address, At, Data, Indexed, Number, Pop, Push};
use crate::codegen::Size::{Byte, Long, Word};
use crate::game::fields::{BODY, GLOVES, SHIELD, SPELL_BOOST, STORED_ARMOUR, WORN_SPELL};
use crate::game::numbers::ArmourNumbers;
use crate::game::spells::TYPE_BITS;
use crate::game::{Column, objects};
use crate::release::{Layout, POCKET_BYTES, Resource};

const TERM: DataRegister = D2;
const TOTAL: DataRegister = D3;
/// The register that points to lookup tables. The routine saves and restores it.
const TABLE: AddressRegister = A2;

pub struct ArmourRoutine<'a> {
    pub rules: &'a RuleMod,
    pub layout: &'a Layout,
    pub pockets: AddressRegister,
    /// The address of the table of armour values: each body armour, then each pair of gloves.
    pub pieces: Option<u32>,
}

impl ArmourRoutine<'_> {
    pub fn code(&self) -> Code {
        let numbers = ArmourNumbers::of(self.layout.edition());
        let mut code = Code::of(&[Move(Long, Address(TABLE), Push)]);
        if self.layout.edition().has_pocket_table() {
            let pockets = Lea(self.address(Resource::Pockets), self.pockets);
            code.add(&[pockets, Lsl(Word, POCKET_BYTES.ilog2() as u8, D0), Adda(D0, self.pockets)]);
        }
        // The term's high bytes stay 0 throughout, so that it can be an index.
        code.add(&[Moveq(0, TERM), Clr(Word, TOTAL), Move(Byte, self.field(STORED_ARMOUR), Data(TOTAL))]);
        self.spell(&mut code, numbers.spell_factor);

        let mut body = self.grade(objects::BODY_ARMOUR, self.pieces, numbers.body_factor, numbers.body_base);
        keep_the_better(&mut body);
        code.add(&[Move(Byte, self.field(BODY), Data(TERM))]);
        code.unless(Zero, body);

        let gloves_table = self.pieces.map(|table| table + objects::BODY_ARMOUR.len() as u32);
        let mut gloves = self.grade(objects::GLOVES, gloves_table, numbers.gloves_factor, 0);
        self.add(&mut gloves, Data(TERM), TOTAL);
        code.add(&[Move(Byte, self.field(GLOVES), Data(TERM))]);
        code.unless(Zero, gloves);

        self.shield(&mut code);
        code.add(&[Move(Long, Pop, Address(TABLE))]);
        code
    }

    fn spell(&self, code: &mut Code, factor: u8) {
        let mut armour_spell = Code::default();
        if self.layout.edition().has_spell_boost() {
            self.add(&mut armour_spell, self.field(SPELL_BOOST), TERM);
        }
        for _ in 0..factor.ilog2() {
            self.add(&mut armour_spell, Data(TERM), TERM);
        }
        keep_the_better(&mut armour_spell);
        // With the type rotated to the top, an Armour spell, whose type is 0, leaves just its power.
        code.add(&[Move(Byte, self.field(WORN_SPELL), Data(TERM)), Ror(Byte, TYPE_BITS, TERM)]);
        code.add(&[Cmp(Byte, Number(1 << (8 - TYPE_BITS)), TERM)]);
        code.unless(CarryClear, armour_spell);
    }

    /// Code that converts an object's code to its armour, for a slot meant for `kind`. `factor` must be a power of two.
    fn grade(&self, kind: RangeInclusive<u8>, table: Option<u32>, factor: u8, base: u8) -> Code {
        let mut stock = Code::default();
        if factor > 1 {
            stock.add(&[Lsl(Byte, factor.ilog2() as u8, TERM)]);
        }
        if base > 0 {
            stock.add(&[Addq(Byte, base, TERM)]);
        }
        let from_table = |table| Code::of(&[Lea(table, TABLE), Move(Byte, Indexed(TABLE, TERM), Data(TERM))]);
        let right_kind = table.map_or_else(|| stock.clone(), from_table);
        let wrong_kind = if self.rules.fixes.has(Fix::AnythingIsArmour) { Code::of(&[Moveq(0, TERM)]) } else { stock };

        let mut code = Code::of(&[Sub(Byte, Number((*kind.start()).into()), TERM)]);
        if right_kind == wrong_kind {
            code.append(right_kind);
        } else {
            code.add(&[Cmp(Byte, Number(kind.len() as i32), TERM)]);
            code.choose(CarryClear, wrong_kind, right_kind);
        }
        code
    }

    fn shield(&self, code: &mut Code) {
        let mut shield = Code::of(&[Lea(self.address(Resource::Shields), TABLE)]);
        self.add(&mut shield, Indexed(TABLE, TERM), TOTAL);
        code.add(&[
            Move(Byte, self.field(SHIELD), Data(TERM)),
            Sub(Byte, Number((*objects::SHIELDS.start()).into()), TERM),
            Cmp(Byte, Number(objects::SHIELDS.len() as i32), TERM),
        ]);
        code.unless(CarryClear, shield);
    }

    fn add(&self, code: &mut Code, term: Operand, sum: DataRegister) {
        code.add(&[Add(Byte, term, sum)]);
        if self.rules.fixes.has(Fix::ArmourWraps) {
            stop_at_255(code, sum);
        }
    }

    fn field(&self, field: &Column) -> Operand {
        let edition = self.layout.edition();
        let offset = field.place(edition).start;
        match offset.checked_sub(edition.record_bytes()) {
            Some(in_pockets) => At(self.pockets, in_pockets as i16),
            None => At(A4, offset as i16),
        }
    }

    fn address(&self, resource: Resource) -> u32 {
        let table = self.layout.table(resource).expect("a release with patch space has every table of the blow");
        self.layout.address(table.start).expect("an executable has addresses")
    }
}

fn keep_the_better(code: &mut Code) {
    code.add(&[Cmp(Byte, Data(TERM), TOTAL)]);
    code.unless(CarryClear, Code::of(&[Move(Byte, Data(TERM), Data(TOTAL))]));
}

/// Saturates `sum` at 255. This must directly follow a byte addition, whose carry it tests.
pub fn stop_at_255(code: &mut Code, sum: DataRegister) {
    code.unless(CarryClear, Code::of(&[Set(Always, Data(sum))]));
}
