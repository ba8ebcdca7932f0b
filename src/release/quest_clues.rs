//! Signatures for the quest's tables and routines, in the same format as `clues`. A build is still read if one of these
//! is ambiguous.

use super::Edition::{Extended, Retail};
use super::QuestSymbol::*;
use super::Resource::*;
use super::clues::Item::{Quest, Table};
use super::clues::Operand::{At, NamedBy, NumberIn};
use super::clues::{AMIGA, Clue, clue};

#[rustfmt::skip]
pub const QUEST_CLUES: &[Clue] = &[
    // asl.w #6; lea SWITCHES; adda.w; moveq
    clue(AMIGA, "ed40, 43f9 ???? ????, d2c0, 7000", &[(Table(Switches), NamedBy(1))]),
    // lsr.b #1; lea TRIGGERS; move.w of the tower
    clue(AMIGA, "e209, 43f9 ???? ????, 3439 ???? ????", &[(Table(Triggers), NamedBy(1))]),
    // move.b of the trigger's parameter; lea ENTRANCES; two moveq
    clue(&[Retail], "102a 0001, 41f9 ???? ????, 7200, 7400", &[(Table(Entrances), NamedBy(1))]),
    // lea ENTRANCES; moveq; move.b of the floor; asl.w #2; moveq
    clue(&[Extended], "41f9 ???? ????, 7200, 1230 001c, e540, 7400", &[(Table(Entrances), NamedBy(0))]),
    // move.b RETURN_FLOORS(pc,d2); asl.w #2; lea RETURNS; adda.w; moveq; bra.w; tst.w
    clue(&[Retail], "123b 20??, e542, 41f9 ???? ????, d0c2, 7000, 6000 ????, 4a79 ???? ????", &[(Table(ReturnFloors), NamedBy(0)), (Table(Returns), NamedBy(2))]),
    // lea TAN_GEM; bra.s; lea BLUISH_GEM; move.w of the tower
    clue(AMIGA, "41f9 ???? ????, 60??, 41f9 ???? ????, 3239 ???? ????", &[(Table(TanGem), NamedBy(0)), (Table(BluishGem), NamedBy(2))]),

    // moveq of the crystal's flash; bsr; cmpi.w with the last tower; bne.s; move.l of each CELL
    clue(&[Retail], "7c12, 6100 ????, 0c79 0005 ???? ????, 66??, 2e3c #### ####", &[(Table(SerpentCrystalCell), NumberIn(4))]),
    clue(&[Extended], "7c12, 6100 ????, 0c79 0003 ???? ????, 66??, 2e3c #### ####", &[(Table(SerpentCrystalCell), NumberIn(4))]),
    clue(&[Retail], "7c11, 61??, 0c79 0005 ???? ????, 66??, 2e3c #### ####, 61??, 2e3c #### ####", &[(Table(DragonCrystalCell), NumberIn(4)), (Table(SecondDragonCrystalCell), NumberIn(6))]),
    clue(&[Extended], "7c11, 61??, 0c79 0003 ???? ????, 66??, 2e3c #### ####", &[(Table(DragonCrystalCell), NumberIn(4))]),
    clue(&[Retail], "7c13, 61??, 0c79 0005 ???? ????, 66??, 2e3c #### ####, 61??, 2e3c #### ####", &[(Table(MoonCrystalCell), NumberIn(4)), (Table(SecondMoonCrystalCell), NumberIn(6))]),
    clue(&[Extended], "7c13, 61??, 0c79 0003 ???? ????, 66??, 2e3c #### ####", &[(Table(MoonCrystalCell), NumberIn(4))]),
    // andi.b #$7F with Entropy's x; move.l ENTROPY_CELL; bsr.w; bset #7; move.l CHAOS_CRYSTAL_CELL
    clue(&[Retail], "0210 007f, 2e3c #### ####, 6100 ????, 08f6 0007 0001, 2e3c #### ####", &[(Table(EntropyCell), NumberIn(1)), (Table(ChaosCrystalCell), NumberIn(4))]),
    // movem.l from the stack; cmpi.w with the last tower; bne.s; move.l CHAOS_CRYSTAL_CELL
    clue(&[Extended], "4cdf 4001, 0c79 0003 ???? ????, 66??, 2e3c #### ####", &[(Table(ChaosCrystalCell), NumberIn(3))]),
    // move.l WOOD_TRAP_CELL; bsr.w; bset #2, or in the second trap bclr #2 and bset #6
    clue(AMIGA, "2e3c #### ####, 6100 ????, 08f6 0002 0000", &[(Table(WoodTrapCell), NumberIn(0))]),
    clue(AMIGA, "2e3c #### ####, 6100 ????, 08b6 0002 0000, 08f6 0006 0002", &[(Table(SecondWoodTrapCell), NumberIn(0))]),
    // START: move.l of the quick start's members; move.l of them to the formation
    clue(&[Retail], "2b7c #### #### 0018, 2b6d 0018 0026", &[(Table(Start), At(0))]),
    // lea of player 1; START: move.w of that player's cell; bsr.s; tst.w
    clue(&[Extended], "4bf9 ???? ????, 3a3c ####, 61??, 4a79 ???? ????", &[(Table(Start), At(1))]),
    // ENTROPY_DROP: move.w of the object; cmpi.b #$6B with the form; beq.s
    clue(&[Retail], "3a3c ####, 0c02 006b, 67??", &[(Table(EntropyDrop), At(0))]),

    // STEP: andi.b #1 with the mode; move.w to the stack; bsr.s DRAWING; move.w back
    clue(AMIGA, "0215 0001, 3f00, 61??, 3c1f", &[(Quest(Step), At(0)), (Quest(Drawing(0)), NamedBy(2))]),
    // CLICK: bsr.w; the tests of both edges of the floor; move.w of the cell ahead
    clue(AMIGA, "6100 ????, be79 ???? ????, 64??, 4847, be79 ???? ????, 64??, 4847, 3436 0000", &[(Quest(Click), At(0))]),
    // END: move.l to the stack; bsr.s; clr.w
    clue(AMIGA, "2f0d, 61??, 4279 ???? ????", &[(Quest(End), At(0))]),
    // move.l of the other player to the stack; bsr.w LEAVE_TOWER; movem.l; moveq, or move.w of the tower
    clue(&[Retail], "2f09, 6100 ????, 4cdf 0600, 7000", &[(Quest(LeaveTower), NamedBy(1))]),
    clue(&[Extended], "2f09, 6100 ????, 4cdf 0600, 3039 ???? ????", &[(Quest(LeaveTower), NamedBy(1))]),
    // clr.b; bsr.w DRAWING; move.w of the menu; bmi.s: the end of a step
    clue(AMIGA, "422d 003e, 6100 ????, 302d 0042, 6b??", &[(Quest(Drawing(1)), NamedBy(1))]),
    // clr.l of the hand; movem.l; bsr.w DRAWING: an object goes into a socket
    clue(AMIGA, "42ad 002c, 48e7 8002, 6100 ????", &[(Quest(Drawing(2)), NamedBy(2))]),
    // movem.l; bsr.w DRAWING; movem.l; subq.w: a key is used up
    clue(AMIGA, "48e7 a002, 6100 ????, 4cdf 4005, 5342", &[(Quest(Drawing(3)), NamedBy(1))]),
    // moveq; bsr.w of the sound; bra.w DRAWING; lea of the message; bra.w DRAWING: a door opens, or is locked
    clue(AMIGA, "7001, 6100 ????, 6000 ????, 4df9 ???? ????, 6000 ????", &[(Quest(Drawing(4)), NamedBy(2)), (Quest(Drawing(5)), NamedBy(4))]),
    // move.w; bsr.w DRAWING; bra.w or bsr.w DRAWING: a crystal's flash
    clue(&[Retail], "3e06, 6100 ????, 6000 ????, 41f9 ???? ????", &[(Quest(Drawing(6)), NamedBy(1)), (Quest(Drawing(7)), NamedBy(2))]),
    clue(&[Extended], "3e06, 6100 ????, 6100 ????, 4cdf 4001", &[(Quest(Drawing(6)), NamedBy(1)), (Quest(Drawing(7)), NamedBy(2))]),
];
