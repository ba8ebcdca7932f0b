//! The signatures by which an unknown build is read, and what each one's operands give.
//!
//! Each occurs exactly once in every known release of the editions that it lists. The comment above a signature
//! names the instructions that it matches, with what they give in capitals.

use super::Edition::{self, Extended, Retail, StDemo};
use super::Resource::{self, *};
use super::Symbol::{self, *};
use Item::{Label, Table};
use Operand::{Absolute, Called, Here, PcIndexed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Table(Resource),
    Label(Symbol),
}

impl Item {
    pub fn title(self) -> &'static str {
        match self {
            Table(resource) => resource.title(),
            Label(symbol) => symbol.name(),
        }
    }
}

/// How an item's place is read, in bytes from the start of the hit.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// The item stands there.
    Here(isize),
    /// A long there is its address.
    Absolute(usize),
    /// The extension word of a `d8(pc,xn)` operand stands there.
    PcIndexed(usize),
    /// The displacement of a `bsr.w` stands there.
    Called(usize),
}

pub struct Clue {
    pub editions: &'static [Edition],
    pub pattern: &'static str,
    pub gives: &'static [(Item, Operand)],
}

const ALL: &[Edition] = &[Retail, Extended, StDemo];
const AMIGA: &[Edition] = &[Retail, Extended];
const SHORT_RECORDS: &[Edition] = &[Retail, StDemo];

const fn clue(editions: &'static [Edition], pattern: &'static str, gives: &'static [(Item, Operand)]) -> Clue {
    Clue { editions, pattern, gives }
}

/// Where the loader copies the game from: `lea SOURCE(pc),a6`, then `move.l #$90`.
pub const STUB_SOURCE: &str = "4dfa ???? 23fc 0000 0090";
/// Where it copies it to: `lea DESTINATION,a0`, then a loop of `move.b`, `subq.l` and `bcc.s`.
pub const STUB_DESTINATION: &str = "41f9 ???? ???? 10de 5380 64fa";

#[rustfmt::skip]
pub const CLUES: &[Clue] = &[
    // andi.w #15; asl.w #5; lea STATS; adda.w; rts
    clue(SHORT_RECORDS, "0240 000f eb40 49f9 ???? ???? d8c0 4e75", &[(Label(RecordLookup), Here(0)), (Table(Stats), Absolute(8))]),
    // The same with asl.w #6, for records of twice the size
    clue(&[Extended], "0240 000f ed40 49f9 ???? ???? d8c0 4e75", &[(Label(RecordLookup), Here(0)), (Table(Stats), Absolute(8))]),
    // lea POCKETS; asl.w #4; adda.w; move.b of the worn spell
    clue(SHORT_RECORDS, "43f9 ???? ???? e940 d2c0 162c 0011", &[(Label(Armour), Here(0)), (Table(Pockets), Absolute(2))]),
    // move.b of the worn spell; move.w; lsr.b #3; add.b of the spell boost
    clue(&[Extended], "162c 0015 3403 e60a d42c 0025", &[(Label(Armour), Here(0))]),
    // cmpi.w #7; bcc.s; add.b SHIELDS(pc,d2); rts
    clue(ALL, "0c42 0007 6404 d63b 20?? 4e75", &[(Table(Shields), PcIndexed(8))]),
    // lea WEAPONS; asl.w #2; adda.w; two move.b from the entry
    clue(ALL, "41f9 ???? ???? e540 d0c0 1818 1a18", &[(Table(Weapons), Absolute(2))]),
    // moveq; move.b of the left hand; subi.b #$30
    clue(SHORT_RECORDS, "7000 1011 0400 0030", &[(Label(Weapon), Here(0))]),
    // The same, with the hand inside the record
    clue(&[Extended], "7000 102c 0030 0400 0030", &[(Label(Weapon), Here(0))]),
    // moveq #2; bsr.w SOUND; bsr.s; bsr.w; clr.w of the damage
    clue(AMIGA, "7002 6100 ???? 61?? 6100 ???? 426e 0000", &[(Label(Resolve), Here(0)), (Label(Sound), Called(4))]),
    // lsr.w #3; add.w; tst.w BACKSTAB; bne.s
    clue(AMIGA, "e649 d041 4a79 ???? ???? 66??", &[(Label(Backstab), Absolute(6))]),
    // Two add.w; tst.w DOUBLE_DAMAGE; beq.s; add.w; moveq
    clue(&[Extended], "d040 d041 4a79 ???? ???? 6702 d040 7800", &[(Label(DoubleDamage), Absolute(6))]),
    // Four moveq; cmpi.w #16; bcs.s; subi.w #16; asl.w #4; lea LIVE_MONSTERS
    clue(AMIGA, "7800 7a00 7c00 7e00 0c40 0010 65?? 0440 0010 e940 49f9 ???? ????", &[(Label(LoadCombatant), Here(0)), (Label(LiveMonsters), Absolute(22))]),
    // lea WORKING; move.w to the stack; move.w; bsr.s
    clue(AMIGA, "4df9 ???? ???? 3f01 3003 61??", &[(Label(Prepare), Here(0)), (Label(Working), Absolute(2))]),
    // bsr.w; two move.b to the working values
    clue(AMIGA, "6100 ???? 1d46 000b 1d45 000a", &[(Label(AttackerScore), Here(0))]),
    // move.b of the weapon's defence; add.w; tst.w GUARD; beq.s
    clue(AMIGA, "122e 000c d041 4a79 ???? ???? 67??", &[(Label(Guard), Absolute(8))]),
    // move.w #100 * 256; swap; moveq; move.b GENERATOR
    clue(AMIGA, "323c 6400 4841 7000 1039 ???? ????", &[(Label(Draw100), Here(0)), (Label(Draw), Here(4)), (Label(Generator), Absolute(10))]),
    // movem.l to the stack; lea PLAYER_1; bsr.s; lea PLAYER_2
    clue(AMIGA, "48e7 5004 4bf9 ???? ???? 610e 4bf9 ???? ????", &[(Label(PlayerCheck), Here(0)), (Label(Player1), Absolute(6)), (Label(Player2), Absolute(14))]),
    // move.b (pc,d1); bpl.s; moveq; then move.b, add.w and add.b, which triple the level
    clue(&[Retail], "123b 1010 6a?? 7000 1014 d040 d014", &[(Label(ProfessionLevel), Here(-4))]),
    // The same, two bytes nearer the routine's start
    clue(&[Extended], "123b 1010 6a?? 7000 1014 d040 d014", &[(Label(ProfessionLevel), Here(-2))]),
    // move.l to the stack; lea FORMS; move.b; lea PROFESSIONS; move.b; andi.w
    clue(&[Extended], "2f08 41f9 ???? ???? 1230 1000 41f9 ???? ???? 1230 1000 0241", &[(Label(ProfessionLookup), Here(-6)), (Table(Forms), Absolute(4)), (Table(Professions), Absolute(14))]),
    // lea WORDS; andi.w #255; moveq; adda.w; move.b of a word's length
    clue(ALL, "47f9 ???? ???? 0240 00ff 7a00 d6c5 1a1b", &[(Table(Words), Absolute(2))]),
    // adda.w; move.b of a word's length; dbra; rts; lea OBJECT_TEXT
    clue(ALL, "d6c5 1a1b 51c8 fffa 4e75 47f9 ???? ????", &[(Table(ObjectText), Absolute(12))]),
    // bpl.s; moveq #$68; asl.w #2; lea OBJECT_DEFINITIONS
    clue(ALL, "6a02 7068 e540 43f9 ???? ????", &[(Table(ObjectDefinitions), Absolute(8))]),
    // The #$1B of the instruction before; bcs.s; move.b RENDER_OVERRIDES(pc,xn); bra.s
    clue(SHORT_RECORDS, "001b 65?? 1c3b ?0?? 60??", &[(Table(RenderOverrides), PcIndexed(6))]),
    // The same, with one more move.b
    clue(&[Extended], "001b 65?? 1c07 1c3b ?0?? 60??", &[(Table(RenderOverrides), PcIndexed(8))]),
    // rol.b #2; andi.w #3; beq.s; move.b PALETTE(pc,d1)
    clue(ALL, "e519 0241 0003 67?? 123b 10??", &[(Table(Palette), PcIndexed(10))]),
    // move.w; add.w; lea MONSTER_COUNTS; move.w of a count
    clue(&[Retail], "3200 d040 49f9 ???? ???? 3c34 0000", &[(Table(MonsterCounts), Absolute(6))]),
    // add.w; asl.w #8; lea MONSTERS; adda.w; moveq
    clue(&[Retail], "d041 e140 47f9 ???? ???? d6c0 7800", &[(Table(Monsters), Absolute(6))]),
    // move.w #250; cmpi.b #16; bcc.s; move.b HIT_POINTS(pc,d0)
    clue(&[Retail], "323c 00fa 0c00 0010 6404 123b 00??", &[(Table(HitPoints), PcIndexed(12))]),
];
