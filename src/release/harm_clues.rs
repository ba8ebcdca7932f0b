//! Signatures for turns, wounds, arrows, spells and levels, in the same format as `clues`. A build is still read if one
//! of these is ambiguous.

use super::Edition::{Extended, Retail};
use super::HarmSymbol::*;
use super::clues::Item::Harm;
use super::clues::Operand::{After, At, NamedBy};
use super::clues::{AMIGA, Clue, clue};

#[rustfmt::skip]
pub const HARM_CLUES: &[Clue] = &[
    // Two moveq; bsr.s ROLL_DIE; add.w; dbra: three dice for a spell
    clue(AMIGA, "7c03, 7a02, 61??, dc40, 51cd ????", &[(Harm(RollDie), NamedBy(2))]),
    // clr.w; swap; move.w to DIE; moveq #6
    clue(AMIGA, "4240, 4840, 33c0 ???? ????, 7206", &[(Harm(Die), NamedBy(2))]),
    // moveq #1; bsr.s; swap; add.b of the die's state
    clue(AMIGA, "7201, 61??, 4840, d03a ????", &[(Harm(RandomByte), At(0))]),
    // bsr.w; lea of the teams; moveq #-1; move.w to their count
    clue(&[Retail], "6100 ????, 49f9 ???? ????, 7cff, 3946 fffe", &[(Harm(Spawn), At(0))]),
    // bsr.w; lea of the carried objects; move.w of the tower; add.w; move.w of its offset; lea of its list
    clue(&[Extended], "6100 ????, 45f9 ???? ????, 3039 ???? ????, d040, 3032 0000, 45f2 0008", &[(Harm(Spawn), At(0))]),
    // sub.w of the party's facing; addq.w #2; eori.w #1
    clue(AMIGA, "9069 0020, 5440, 0a42 0001", &[(Harm(Pick), At(0))]),
    // clr.w of the guard; bsr.w; bcc.w; tst.b; bmi.w; cmpi.b #16
    clue(AMIGA, "4279 ???? ????, 6100 ????, 6400 ????, 4a00, 6b00 ????, 0c00 0010", &[(Harm(MonsterBlow), At(0))]),
    // bsr.w; move.w of the slot to the stack; bsr.s MEMBER_ACTION; move.w back; dbra; rts
    clue(AMIGA, "6100 ????, 3f07, 61??, 3e1f, 51cf ????, 4e75", &[(Harm(MemberAction), NamedBy(2))]),
    // tst.w of the frames left; bne.w; move.w #7 to them
    clue(AMIGA, "4a79 ???? ????, 6600 ????, 33fc 0007 ???? ????", &[(Harm(Tick), At(0))]),
    // swap; clr.w; swap; cmpi.w #16
    clue(AMIGA, "4845, 4245, 4845, 0c40 0010", &[(Harm(Wound), At(0))]),
    // tst.w of the slot; bne.w SHOOT; andi.b #1 with the mode
    clue(AMIGA, "4a47, 6600 ????, 0215 0001", &[(Harm(Shoot), NamedBy(1))]),
    // cmpi.b #$88 with the form; bcs.s; cmpi.b #$8B
    clue(AMIGA, "0c2c 0088 000b, 65??, 0c2c 008b 000b", &[(Harm(Impact), At(0))]),
    // bsr.w COST; move.b of the spell points; sub.b
    clue(&[Retail], "6100 ????, 122c 0009, 9200", &[(Harm(Cost), NamedBy(0))]),
    clue(&[Extended], "6100 ????, 122c 000c, 9200", &[(Harm(Cost), NamedBy(0))]),
    // subq.b of a ring's charges; bsr.w DRAWING; bsr.w QUALITY
    clue(AMIGA, "5330 0000, 6100 ????, 6100 ????", &[(Harm(Quality), NamedBy(2)), (Harm(Drawing(10)), NamedBy(1))]),
    // bmi.s; bsr.w CAST; moveq #3
    clue(AMIGA, "6b??, 6100 ????, 7803", &[(Harm(Cast), NamedBy(1))]),
    // bsr.w; andi.w #15; move.b of the spell level
    clue(&[Retail], "6100 ????, 0240 000f, 162c 0007", &[(Harm(MonsterCast), At(0))]),
    // The same, after a move.b to the credit
    clue(&[Extended], "13fc 00ff ???? ????, 6100 ????, 0240 000f, 162c 0007", &[(Harm(MonsterCast), At(0))]),
    // addq.b to the level; moveq; move.b of the level
    clue(&[Retail], "5214, 7200, 1214", &[(Harm(LevelUp), At(0))]),
    // cmpi.b #16 with the form; bcc.s; addq.b to the level
    clue(&[Extended], "0c2c 0010 0001, 64??, 5214", &[(Harm(LevelUp), At(0))]),
    // addi.l of one set of remains; moveq; bra.w DROP_OBJECT
    clue(AMIGA, "0685 0001 0040, 7c00, 6000 ????", &[(Harm(DropObject), NamedBy(2))]),
    // movea.l of the practice's distance from a record; adda.l of the record; moveq; move.b of the spell
    clue(&[Retail], "227c ???? ????, d3cc, 7c00, 1c2c 0013", &[(Harm(FindPractice), At(0))]),
    // lsr.w #1; lea of the practice; adda.w; moveq; move.b of the form
    clue(&[Extended], "e248, 43f9 ???? ????, d2c0, 7000, 102c 0001", &[(Harm(FindPractice), At(1))]),
    // tst.w WHOLE_TEAM; beq.s; moveq; move.b of the team
    clue(AMIGA, "4a79 ???? ????, 67??, 7200, 1229 000d", &[(Harm(WholeTeam), NamedBy(0))]),
    // move.w PARTY; cmp.b with a champion's tower; bne.s; bsr.w
    clue(&[Retail], "3039 ???? ????, b02c 001f, 66??, 6100 ????", &[(Harm(Party), NamedBy(0))]),
    clue(&[Extended], "3039 ???? ????, b02c 0023, 66??, 6100 ????", &[(Harm(Party), NamedBy(0))]),

    // bsr.w DRAWING; movem.w; bsr.w DRAWING; movem.w; bra.w DRAWING: the end of a member's action
    clue(AMIGA, "6100 ????, 4c97 00f0, 6100 ????, 4c9f 00f0, 6000 ????", &[(Harm(Drawing(0)), NamedBy(0)), (Harm(Drawing(1)), NamedBy(2)), (Harm(Drawing(2)), NamedBy(4))]),
    // move.w; two bsr.w DRAWING; movem.l: the death of a champion alone
    clue(AMIGA, "3e01, 6100 ????, 6100 ????, 4cdf 0210", &[(Harm(Drawing(3)), NamedBy(1)), (Harm(Drawing(4)), NamedBy(2))]),
    // bsr.w DRAWING; bra.w; two moveq; move.b of the roster: a wound that the leader survives
    clue(AMIGA, "6100 ????, 6000 ????, 7200, 7000, 1035 1018", &[(Harm(Drawing(5)), NamedBy(0))]),
    // bsr.w DRAWING; andi.b #1 with the mode; clr.w; clr.b; bsr.w DRAWING: the end of a party
    clue(AMIGA, "6100 ????, 0215 0001, 426d 0014, 422d 003e, 6100 ????", &[(Harm(Drawing(6)), NamedBy(0)), (Harm(Drawing(7)), NamedBy(4))]),
    // move.b that ends a conversation; two bsr.w DRAWING; movea.l from the stack
    clue(AMIGA, "1b7c 00ff 0035, 6100 ????, 6100 ????, 2a5f", &[(Harm(Drawing(8)), NamedBy(1)), (Harm(Drawing(9)), NamedBy(2))]),
    // move.w of the leader; bsr.w DRAWING; movea.l from the stack: after a spell
    clue(AMIGA, "3e2d 0006, 6100 ????, 285f", &[(Harm(Drawing(11)), NamedBy(1))]),
    // tst.b; bne.s; jsr DRAWING; moveq; rts: the spell's message
    clue(AMIGA, "4a39 ???? ????, 66??, 4eb9 ???? ????, 7000, 4e75", &[(Harm(Drawing(12)), NamedBy(2))]),

    // move.b of the level; lea NEED; move.b; lsr.b #1
    clue(AMIGA, "1414, 41f9 ???? ????, 1630 2000, e20b", &[(Harm(Need), NamedBy(1))]),
    // lea GAIN_DICE; move.w; andi.w #3; asl.w #2
    clue(&[Retail], "45f9 ???? ????, 3004, 0240 0003, e540", &[(Harm(GainDice), NamedBy(0))]),
    // The same, where four bytes of offsets come before the table
    clue(&[Extended], "4df9 ???? ????, 3004, 0240 0003, e540", &[(Harm(GainDice), After(0, 4))]),
    // move.b LOOT(pc,d0); beq.s; cmpi.w #5
    clue(AMIGA, "1a3b 00??, 67??, 0c45 0005", &[(Harm(Loot), NamedBy(0))]),
    // subi.w #$5C; move.b BOW_SHIFTS(pc,d5); lsr.w; add.b BOW_BONUSES(pc,d5)
    clue(AMIGA, "0445 005c, 143b 50??, e468, d03b 50??", &[(Harm(BowShifts), NamedBy(1)), (Harm(BowBonuses), NamedBy(3))]),
    // move.w; andi.w #3; move.b AFFINITIES(pc,d2)
    clue(&[Retail], "3401, 0242 0003, 1e3b 20??", &[(Harm(Affinities), NamedBy(2))]),
    // bsr.w; move.b AFFINITIES(pc,d1); moveq
    clue(&[Extended], "6100 ????, 1e3b 10??, 7c00", &[(Harm(Affinities), NamedBy(1))]),
    // add.b; sub.b DIFFICULTIES(pc,d6); rts
    clue(AMIGA, "de00, 9e3b 60??, 4e75", &[(Harm(Difficulties), NamedBy(1))]),
    // ext.w of the boost; bmi.s; move.b BOOST_COSTS(pc,d1)
    clue(AMIGA, "4881, 6b??, 123b 10??", &[(Harm(BoostCosts), NamedBy(2))]),
    // lea BASE_COSTS; move.b; addq.w #1; add.w
    clue(AMIGA, "41f9 ???? ????, 1030 0000, 5240, d040", &[(Harm(BaseCosts), NamedBy(0))]),
    // move.b MONSTER_SPELLS(pc,d0); move.w; ori.w #$80
    clue(AMIGA, "103b 00??, 3800, 0044 0080", &[(Harm(MonsterSpells), NamedBy(0))]),
];
