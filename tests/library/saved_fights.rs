//! Stopping and resuming a fight (rule 30).

use proptest::prelude::*;
use wych::law::{CLASSIC, DOOR, DiceKind, LAWS};
use wych::skirmish::{Ending, Saved};

use crate::fights::{SHIPPED, STALEMATE, finish, in_arena, shipped};
use crate::support::seeded;

#[test]
fn rule_30_a_save_without_places_puts_everyone_on_the_line_and_a_foreign_one_is_refused() {
    let saved = in_arena(&shipped("ambush"), &CLASSIC, DiceKind::Lfsr, |arena| {
        let mut fight = arena.fight(1, 0);
        fight.play(&fight.plan(), &mut |_| ()).unwrap();
        let saved = fight.save().to_json();
        let placeless: String =
            saved.lines().filter(|line| !line.contains("advance") && !line.contains("arrival")).collect();
        let restored = arena.restore(&Saved::parse(&placeless).unwrap()).unwrap();
        assert!(
            fight.track().members()[0].advance == 20
                && restored.track().members().iter().all(|member| (member.advance, member.arrival) == (0, 0))
        );
        for (sound, impossible) in [
            ("\"round\": 2", "\"round\": 0"),
            ("\"order\": [", "\"order\": [7,"),
            ("\"advance\": 20", "\"advance\": 2147483647"),
        ] {
            assert!(arena.restore(&Saved::parse(&saved.replace(sound, impossible)).unwrap()).is_err(), "{impossible}");
        }
        Saved::parse(&saved).unwrap()
    });
    assert!(in_arena(&shipped("ambush"), &DOOR, DiceKind::Lfsr, |arena| arena.restore(&saved).is_err()));
    assert!(in_arena(&shipped("volley"), &CLASSIC, DiceKind::Lfsr, |arena| arena.restore(&saved).is_err()));
}

fn saved_after(text: &str, rounds: u16) -> Saved {
    in_arena(text, &CLASSIC, DiceKind::Lfsr, |arena| {
        let mut fight = arena.fight(1, 0);
        for _ in 0..rounds {
            fight.play(&fight.plan(), &mut |_| ()).unwrap();
        }
        fight.save()
    })
}

#[test]
fn rule_30_a_fight_resumes_only_with_the_same_cast() {
    let saved = saved_after(STALEMATE, 1);
    let resumes = |text: &str| in_arena(text, &CLASSIC, DiceKind::Lfsr, |arena| arena.restore(&saved).is_ok());
    for (own, other) in [
        ("=200", "=201"),
        ("rate = 20 }]\n", "rate = 21 }]\n"),
        ("level = 20", "level = 21"),
        ("5, rate = 20", "5, rate = 21"),
        ("count = 1", "missile = '1d4'"),
        ("count = 1", "flees_at = 1"),
        ("count = 1", "running = 1"),
        ("count = 1", "conditions = 'hasted'"),
        ("member", "width = 1\nmember"),
        ("member", "surprised = 'party'\nmember"),
    ] {
        assert!(!resumes(&STALEMATE.replace(own, other)), "{other}");
    }
    assert!(resumes(&format!("title = 'New'\nmax_rounds = 9\n{STALEMATE}\n[[round]]")));
}

#[test]
fn rule_34_a_resumed_fight_has_the_round_limit_that_stands_now() {
    let limited = |rounds: u16| format!("max_rounds = {rounds}\n{STALEMATE}");
    let drawn = saved_after(&limited(4), 4);
    let rounds_played = |limit| {
        in_arena(&limited(limit), &CLASSIC, DiceKind::Lfsr, |arena| {
            let mut fight = arena.restore(&drawn).unwrap();
            assert_eq!(fight.finish(&mut |_| ()), Ok(Ending::Draw));
            fight.rounds()
        })
    };
    assert_eq!([2, 4, 7].map(rounds_played), [4, 4, 7]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rule_30_a_fight_restored_at_any_round_ends_identically(name in 0..3_usize, law in 0..LAWS.len(), is_ideal: bool, seed: u64) {
        in_arena(&shipped(SHIPPED[name]), LAWS[law], if is_ideal { DiceKind::Ideal } else { DiceKind::Lfsr }, |arena| {
            let mut fight = arena.fight(seed, 0);
            let whole = finish(arena.fight(seed, 0));
            let mut so_far = Vec::new();
            while fight.ending().is_none() {
                fight.play(&fight.plan(), &mut |event| so_far.push(event)).unwrap();
                let (ending, rest) = finish(arena.restore(&Saved::parse(&fight.save().to_json()).unwrap()).unwrap());
                assert_eq!((ending, [&so_far[..], &rest].concat()), whole);
            }
        });
    }
}
