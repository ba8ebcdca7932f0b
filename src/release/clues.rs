//! The code signatures used to read an unknown build, and the items that their operands locate.
//!
//! Each signature occurs exactly once in every known release of the editions that it lists. The comment above it names
//! the instructions that it matches, with the located items in capitals. Equivalent encodings match too.

use super::Edition::{self, Extended, Retail, StDemo};
use super::Resource::{self, *};
use super::Symbol::{self, *};
use super::{HarmSymbol, QuestSymbol};
use Item::{Harm, Label, Quest, Table};
use Operand::{AddressIn, At, NamedBy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Table(Resource),
    Label(Symbol),
    Harm(HarmSymbol),
    Quest(QuestSymbol),
}

impl Item {
    pub fn title(self) -> &'static str {
        match self {
            Table(resource) => resource.title(),
            Label(symbol) => symbol.name(),
            Harm(symbol) => symbol.title(),
            Quest(symbol) => symbol.title(),
        }
    }
}

/// How an item is located from one instruction of a match. Instructions are counted from 0.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// The item starts at the instruction.
    At(usize),
    /// The instruction's operand points to the item.
    NamedBy(usize),
    /// The item is the instruction's operand field itself, if that is a full 32-bit address.
    AddressIn(usize),
    /// The item is the 32-bit number that the instruction loads.
    NumberIn(usize),
    /// The item lies this many bytes after the location that the instruction's operand points to.
    After(usize, u32),
}

pub struct Clue {
    pub editions: &'static [Edition],
    pub pattern: &'static str,
    pub gives: &'static [(Item, Operand)],
}

const ALL: &[Edition] = &[Retail, Extended, StDemo];
pub const AMIGA: &[Edition] = &[Retail, Extended];
const SHORT_RECORDS: &[Edition] = &[Retail, StDemo];

pub const fn clue(editions: &'static [Edition], pattern: &'static str, gives: &'static [(Item, Operand)]) -> Clue {
    Clue { editions, pattern, gives }
}

/// Where the loader copies the game from: `lea SOURCE(pc),a6`, then `move.l #$90`.
pub const STUB_SOURCE: &str = "4dfa ????, 23fc 0000 0090 ???? ????";
/// Where the loader copies the game to: `lea DESTINATION,a0`, then a loop of `move.b`, `subq.l` and `bcc.s`.
pub const STUB_DESTINATION: &str = "41f9 ???? ????, 10de, 5380, 64??";

#[rustfmt::skip]
pub const CLUES: &[Clue] = &[
    // andi.w #15; asl.w #5; lea STATS; adda.w; rts
    clue(SHORT_RECORDS, "0240 000f, eb40, 49f9 ???? ????, d8c0, 4e75", &[(Label(RecordLookup), At(0)), (Table(Stats), NamedBy(2))]),
    // The same with asl.w #6, for records of twice the size
    clue(&[Extended], "0240 000f, ed40, 49f9 ???? ????, d8c0, 4e75", &[(Label(RecordLookup), At(0)), (Table(Stats), NamedBy(2))]),
    // lea POCKETS; asl.w #4; adda.w; move.b of the worn spell
    clue(SHORT_RECORDS, "43f9 ???? ????, e940, d2c0, 162c 0011", &[(Label(Armour), At(0)), (Table(Pockets), NamedBy(0))]),
    // move.b of the worn spell; move.w; lsr.b #3; add.b of the spell boost
    clue(&[Extended], "162c 0015, 3403, e60a, d42c 0025", &[(Label(Armour), At(0))]),
    // cmpi.w #7; bcc.s; add.b SHIELDS(pc,d2); rts
    clue(ALL, "0c42 0007, 64??, d63b 20??, 4e75", &[(Table(Shields), NamedBy(2))]),
    // lea WEAPONS; asl.w #2; adda.w; two move.b from the entry
    clue(ALL, "41f9 ???? ????, e540, d0c0, 1818, 1a18", &[(Table(Weapons), NamedBy(0))]),
    // moveq; move.b of the left hand; subi.b #$30
    clue(SHORT_RECORDS, "7000, 1011, 0400 0030", &[(Label(Weapon), At(0))]),
    // The same, with the hand inside the record
    clue(&[Extended], "7000, 102c 0030, 0400 0030", &[(Label(Weapon), At(0))]),
    // moveq #2; bsr.w SOUND; bsr.s; bsr.w; clr.w of the damage
    clue(AMIGA, "7002, 6100 ????, 61??, 6100 ????, 426e 0000", &[(Label(Resolve), At(0)), (Label(Sound), NamedBy(1))]),
    // lsr.w #3; add.w; tst.w BACKSTAB; bne.s
    clue(AMIGA, "e649, d041, 4a79 ???? ????, 66??", &[(Label(Backstab), NamedBy(2))]),
    // Two add.w; tst.w DOUBLE_DAMAGE; beq.s; add.w; moveq
    clue(&[Extended], "d040, d041, 4a79 ???? ????, 67??, d040, 7800", &[(Label(DoubleDamage), NamedBy(2))]),
    // Four moveq; cmpi.w #16; bcs.s; subi.w #16; asl.w #4; lea LIVE_MONSTERS
    clue(AMIGA, "7800, 7a00, 7c00, 7e00, 0c40 0010, 65??, 0440 0010, e940, 49f9 ???? ????", &[(Label(LoadCombatant), At(0)), (Label(Symbol::LiveMonsters), NamedBy(8))]),
    // lea WORKING; move.w to the stack; move.w; bsr.s
    clue(AMIGA, "4df9 ???? ????, 3f01, 3003, 61??", &[(Label(Prepare), At(0)), (Label(Working), NamedBy(0))]),
    // bsr.w; two move.b to the working values
    clue(AMIGA, "6100 ????, 1d46 000b, 1d45 000a", &[(Label(AttackerScore), At(0))]),
    // move.b of the weapon's defence; add.w; tst.w GUARD; beq.s
    clue(AMIGA, "122e 000c, d041, 4a79 ???? ????, 67??", &[(Label(Guard), NamedBy(2))]),
    // move.w #100 * 256; swap; moveq; move.b GENERATOR
    clue(AMIGA, "323c 6400, 4841, 7000, 1039 ???? ????", &[(Label(Draw100), At(0)), (Label(Draw), At(1)), (Label(Generator), NamedBy(3))]),
    // movem.l to the stack; lea PLAYER_1; bsr.s; lea PLAYER_2
    clue(AMIGA, "48e7 5004, 4bf9 ???? ????, 61??, 4bf9 ???? ????", &[(Label(PlayerCheck), At(0)), (Label(Player1), NamedBy(1)), (Label(Player2), NamedBy(3))]),
    // andi.w #3; move.b (pc,d1); bpl.s; moveq; then move.b, add.w and add.b, which triple the level
    clue(&[Retail], "0241 0003, 123b 10??, 6a??, 7000, 1014, d040, d014", &[(Label(ProfessionLevel), At(0))]),
    // The same, with a call that finds the profession in place of the andi.w
    clue(&[Extended], "61??, 123b 10??, 6a??, 7000, 1014, d040, d014", &[(Label(ProfessionLevel), At(0))]),
    // moveq; move.b of the form; move.l to the stack; lea FORMS; move.b; lea PROFESSIONS
    clue(&[Extended], "7200, 122c 0001, 2f08, 41f9 ???? ????, 1230 1000, 41f9 ???? ????", &[(Label(ProfessionLookup), At(0)), (Table(Forms), NamedBy(3)), (Table(Professions), NamedBy(5))]),
    // lea WORDS; andi.w #255; moveq; adda.w; move.b of a word's length
    clue(ALL, "47f9 ???? ????, 0240 00ff, 7a00, d6c5, 1a1b", &[(Table(Words), NamedBy(0))]),
    // adda.w; move.b of a word's length; dbra; rts; lea OBJECT_TEXT
    clue(ALL, "d6c5, 1a1b, 51c8 ????, 4e75, 47f9 ???? ????", &[(Table(ObjectText), NamedBy(4)), (Table(ObjectTextAddress), AddressIn(4))]),
    // bpl.s; moveq #$68; asl.w #2; lea OBJECT_DEFINITIONS
    clue(ALL, "6a??, 7068, e540, 43f9 ???? ????", &[(Table(ObjectDefinitions), NamedBy(3))]),
    // subi.w #$1B; bcs.s; move.b RENDER_OVERRIDES(pc,xn); bra.s
    clue(SHORT_RECORDS, "0447 001b, 65??, 1c3b ?0??, 60??", &[(Table(RenderOverrides), NamedBy(2))]),
    // The same, with subi.b and one more move.b
    clue(&[Extended], "0407 001b, 65??, 1c07, 1c3b ?0??, 60??", &[(Table(RenderOverrides), NamedBy(3))]),
    // rol.b #2; andi.w #3; beq.s; move.b PALETTE(pc,d1)
    clue(ALL, "e519, 0241 0003, 67??, 123b 10??", &[(Table(Palette), NamedBy(3))]),
];

/// Signatures for the towers and pictures. If one is ambiguous, the build is still read, without that table.
#[rustfmt::skip]
pub const WORLD_CLUES: &[Clue] = &[
    // move.w; add.w; lea MONSTER_COUNTS; move.w of a count
    clue(AMIGA, "3200, d040, 49f9 ???? ????, 3c34 0000", &[(Table(MonsterCounts), NamedBy(2))]),
    // add.w; asl.w #8; lea MONSTERS; adda.w; moveq
    clue(AMIGA, "d041, e140, 47f9 ???? ????, d6c0, 7800", &[(Table(Monsters), NamedBy(2))]),
    // move.w #250; cmpi.b #16; bcc.s; move.b HIT_POINTS(pc,d0)
    clue(&[Retail], "323c 00fa, 0c00 0010, 64??, 123b 00??", &[(Table(HitPoints), NamedBy(3))]),
    // The same, with #200 and #24
    clue(&[Extended], "323c 00c8, 0c00 0018, 64??, 123b 00??", &[(Table(HitPoints), NamedBy(3))]),
    // lea TOWERS; adda.w of the tower's offset
    clue(AMIGA, "4df9 ???? ????, dcf0 0000", &[(Table(Towers), NamedBy(0))]),
    // lea CARRIED_OBJECTS; move.w of the tower; add.w; move.w of its offset; lea of its list; lea of the teams
    clue(&[Extended], "45f9 ???? ????, 3039 ???? ????, d040, 3032 0000, 45f2 0008, 49f9 ???? ????", &[(Table(CarriedObjects), NamedBy(0))]),
    // lea of the colour registers; lea SCREEN_PALETTE; moveq #31; move.w
    clue(AMIGA, "43f9 ???? ????, 41f9 ???? ????, 701f, 32d8", &[(Table(ScreenPalette), NamedBy(1))]),
    // lea PORTRAITS; then move.w, asl.w #5, two sub.w and asl.w #4, which multiply by 480
    clue(&[Retail], "43f9 ???? ????, 3007, eb40, 9047, 9047, e940", &[(Table(Portraits), NamedBy(0))]),
    // The same, with another register
    clue(&[Extended], "43f9 ???? ????, 3200, eb40, 9041, 9041, e940", &[(Table(Portraits), NamedBy(0))]),
    // lea FACES; move.w; asl.w #8; adda.w
    clue(&[Retail], "43f9 ???? ????, 3007, e140, d2c0", &[(Table(Faces), NamedBy(0))]),
    // asl.w #8; lea FACES; adda.w; move.l of the size
    clue(&[Extended], "e140, 43f9 ???? ????, d2c0, 2a3c 0001 000f", &[(Table(Faces), NamedBy(1))]),
    // lea ICONS; andi.w #255; cmpi.b #20
    clue(AMIGA, "43f9 ???? ????, 0240 00ff, 0c00 0014", &[(Table(Icons), NamedBy(0))]),
    // Two add.w; asl.w #2; lea INKS
    clue(&[Extended], "d042, d042, e540, 4df9 ???? ????", &[(Table(Inks), NamedBy(3))]),
];
