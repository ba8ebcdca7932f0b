//! What `check` finds.

use std::sync::Arc;

use wych::edit::{Severity, check};
use wych::game::Game;

use crate::support::editing::Editing;
use crate::support::{read, save};

fn edited(game: &Game, phrase: &str) -> Game {
    let mut editing = Editing::new(game);
    editing.set(phrase).unwrap();
    editing.game().clone()
}

/// The problems that an edit brings in, as `severity rule field`.
fn brought_in(game: &Game, phrase: &str) -> String {
    let problems = check(&edited(game, phrase), Some(game)).into_iter().filter(|problem| problem.is_new);
    problems
        .map(|problem| format!("{:?} {} {}", problem.severity, problem.rule, problem.field))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn each_rule_starts_at_its_edge() {
    let cases = [
        ("sefa:body=0x23", "sefa:body=0x24", "Error wrong_object body"),
        ("sefa:body=0x1B", "sefa:body=0x1A", "Error wrong_object body"),
        ("orla:shield=0x2A", "orla:shield=0x2B", "Error wrong_object shield"),
        ("sefa:gloves=0x2F", "sefa:gloves=0x30", "Error wrong_object gloves"),
        ("sefa:pocket_8=0x6D", "sefa:pocket_8=0x6E", "Error wrong_object pocket_8"),
        ("sefa:shield=0x26", "sefa:shield=0x27", "Error large_shield shield"),
        ("tamsin:shield=0x2A", "quill:shield=0x2A", "Error large_shield shield"),
        ("orla:coins=99", "orla:coins=100", "Error count_too_large coins"),
        ("orla:arrows=5,right=3", "orla:arrows=5", "Warning count_without_object arrows"),
        ("orla:food=1", "orla:spell_points=9", "Warning overwritten spell_points"),
        ("orla:hp=200,max_hp=200", "orla:hp=201,max_hp=200", "Warning above_maximum hp"),
        ("orla:vitality=9,max_vitality=9", "orla:max_vitality=9", "Warning above_maximum vitality"),
        ("orla:left=0x37,gloves=0x2B", "orla:left=0x37", "Warning weak_ace left"),
        ("orla:right=0x37", "sefa:right=0x37", "Warning weak_ace right"),
        ("orla:stored_armour=253", "orla:stored_armour=254", "Warning armour_wraps stored_armour"),
        ("orla:strength=247", "orla:strength=248", "Warning damage_wraps strength"),
        ("orla:level=246", "orla:level=247", "Warning damage_wraps level"),
        ("quill:level=250", "quill:level=251", "Warning damage_wraps level"),
        ("corvin:agility=247", "corvin:agility=248", "Warning agility_wraps agility"),
        ("2:level=85", "2:level=86", "Warning level_wraps level"),
        ("dirk:word_1=89", "dirk:word_1=90", "Error unknown_word word_1"),
        ("dirk:word_2=255", "dirk:word_2=254", "Error unknown_word word_2"),
    ];
    for (allowed, faulty, problem) in cases {
        assert_eq!([allowed, faulty].map(|phrase| brought_in(&Game::demo(), phrase)), ["", problem], "{faulty}");
    }
}

#[test]
fn a_weapons_edit_can_make_its_wielders_damage_wrap() {
    assert_eq!(brought_in(&Game::demo(), "broad blade:fixed=250"), "Warning damage_wraps level");
}

#[test]
fn a_save_keeps_what_a_new_game_overwrites() {
    let game = read(save(false)).with_game(Arc::new(Game::demo())).unwrap();
    assert_eq!(brought_in(&game, "orla:spell_points=9,worn_spell=armour 5"), "");
}

#[test]
fn the_profession_rule_is_not_applied_to_the_extended_levels() {
    assert_eq!(brought_in(&read(save(true)), "1:shield=0x27"), "");
}

#[test]
fn an_error_that_was_there_is_not_new_until_it_changes() {
    let faulty = edited(&Game::demo(), "sefa:body=0x34");
    assert_eq!(check(&faulty, None)[0].severity, Severity::Error);
    assert_eq!(
        ["sefa:level=2", "sefa:body=0x35"].map(|phrase| brought_in(&faulty, phrase)),
        ["", "Error wrong_object body"]
    );
}

#[test]
fn a_monsters_strength_and_hit_points_wrap_at_their_levels() {
    let found = |level: u8| {
        let mut editing = Editing::new(&Game::demo());
        editing.apply_file(format!("[[monster]]\ntower = 'serp'\nslot = 1\nlevel = {level}")).unwrap();
        let problems = check(editing.game(), Some(&Game::demo())).into_iter().filter(|problem| problem.is_new);
        problems.map(|problem| problem.to_string()).collect::<String>()
    };
    assert_eq!([found(56), found(163)], ["", ""]);
    assert!(found(57).contains("Serpent Tower monster 1, level: strength comes to 258, which wraps to 2"));
    assert!(found(164).ends_with("hit points come to 65625, which wraps to 89; give 163 or less"));
}
