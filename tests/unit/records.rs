//! Records, the field table and the fighter grammar.

use proptest::prelude::*;
use wych::game::{Champion, Fighter, Game, champion_field, champion_fields};
use wych::release::Edition;

use crate::support::seeded;

const EDITIONS: [(Edition, usize); 2] = [(Edition::Retail, 48), (Edition::Extended, 64)];

#[test]
fn the_fields_cover_each_byte_once_and_in_order() {
    for (edition, size) in EDITIONS {
        assert!(champion_fields(edition).flat_map(|field| field.place(edition)).eq(0..size));
    }
}

#[test]
fn fields_stand_where_the_game_has_them() {
    let places = [
        ("strength", 0x01, 0x02),
        ("hp", 0x05, 0x06),
        ("max_hp", 0x06, 0x08),
        ("vitality", 0x07, 0x0A),
        ("stored_armour", 0x0B, 0x0E),
        ("spell_book", 0x0C, 0x10),
        ("worn_spell", 0x11, 0x15),
        ("gloves", 0x12, 0x16),
        ("attack_cooldown", 0x1B, 0x1F),
        ("left", 0x20, 0x30),
        ("shield", 0x23, 0x33),
        ("elf_arrows", 0x2F, 0x3F),
    ];
    for (name, retail, extended) in places {
        assert_eq!(
            EDITIONS.map(|(edition, _)| champion_field(name, edition).unwrap().place(edition).start),
            [retail, extended],
            "{name}"
        );
    }
}

#[test]
fn a_fighter_is_read_loosely() {
    let game = Game::demo();
    let expected = game.fighter("12:body=29,worn_spell=0x60,spell_book=0xC0000000").unwrap();
    for text in [
        "Old Tom:body=Plate Mail,worn_spell=Armour 12,spell_book=armour+terror",
        " old-tom-barley : BODY = $1d , Worn Spell = armour12 , spellbook = Terror + Armour ,",
    ] {
        assert_eq!(game.fighter(text), Ok(expected), "{text}");
    }
    assert_eq!(game.fighter("Monster:level=0x10"), Ok(Fighter::monster(16)));
}

#[test]
fn a_mistake_in_a_fighter_says_what_to_do() {
    let cases = [
        ("olra", "did you mean `ORLA`?"),
        ("monstre", "did you mean `monster`?"),
        ("16", "give a whole number from 0 to 15"),
        ("orla:strenght=1", "did you mean `strength`?"),
        ("orla:hp=256", "give a whole number from 0 to 255"),
        ("orla:body=plate-mial", "did you mean `PLATE MAIL`?"),
        ("orla:left=bread", "give a code: 0x05, 0x06, 0x07"),
        ("orla:form=1", "leave it out"),
        ("orla:level", "write NAME or NAME:field=value,field=value"),
        ("monster:body=1", "choose one of level, hp"),
    ];
    for (text, help) in cases {
        assert_eq!(Game::demo().fighter(text).unwrap_err().help.to_string(), help, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_record_loses_no_byte(bytes in prop::collection::vec(any::<u8>(), 64)) {
        for (edition, size) in EDITIONS {
            let champion = Champion::from_bytes(&bytes[..size], edition).unwrap();
            let mut rebuilt = Champion::default();
            for field in champion_fields(edition) {
                field.set(&mut rebuilt, field.get(&champion));
            }
            prop_assert_eq!(&rebuilt.to_bytes(edition), &bytes[..size]);
        }
    }

    #[test]
    fn a_fighters_phrase_reads_back(index in 0..16_u8, bytes in prop::collection::vec(any::<u8>(), 48)) {
        let game = Game::demo();
        let champion = Champion::from_bytes(&bytes, Edition::Retail).unwrap();
        let fighter = Fighter::Champion { index, champion };
        prop_assert_eq!(game.fighter(&game.fighter_phrase(&fighter)), Ok(fighter));
    }

    #[test]
    fn a_mistake_in_any_text_lies_inside_it(text in "(orla|0|monster|é)?[:=,$xé\\-0-9a-z ()]{0,24}") {
        if let Err(mistake) = Game::demo().fighter(&text) {
            prop_assert!(text.get(mistake.span.unwrap()).is_some());
        }
    }
}
