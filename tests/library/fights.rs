//! Whole fights (rules 4, 20, 21, 25 and 31 to 35), and their scenarios.

use std::collections::BTreeSet;

use proptest::prelude::*;
use wych::analysis::Distribution;
use wych::classic::{Rules, Stance};
use wych::game::{Fighter, Game};
use wych::law::{Bout, CLASSIC, DOOR, DiceKind, LAWS, Law, Mapping};
use wych::skirmish::{Arena, Ending, Event, Fight, Plan, Reason, Scenario, Side, Stroke, Tally, Who};

use crate::declarations::any_declarations;
use crate::support::{fixture_text, project, seeded};

pub const SHIPPED: [&str; 3] = ["ambush", "rearguard", "volley"];
/// Two who cannot hurt each other.
pub const STALEMATE: &str = "member = [{ fighter = 'sefa:stored_armour=200', rate = 20 }]
    group = [{ level = 20, count = 1, distance = 5, rate = 20 }]";

pub fn in_arena<T>(text: &str, law: &'static Law, dice: DiceKind, play: impl FnOnce(&Arena<'_>) -> T) -> T {
    let game = Game::demo();
    let mut mapping = Mapping::default();
    mapping.dice = dice;
    play(&Arena::new(&game, &Scenario::parse(text, &game).unwrap(), law, &mapping).unwrap())
}

pub fn finish(mut fight: Fight<'_>) -> (Ending, Vec<Event>) {
    let mut events = Vec::new();
    (fight.finish(&mut |event| events.push(event)).unwrap(), events)
}

fn fought(text: &str, law: &'static Law, seed: u64) -> (Ending, Vec<Event>) {
    in_arena(text, law, DiceKind::Lfsr, |arena| finish(arena.fight(seed, 0)))
}

fn blows(events: &[Event]) -> Vec<(Who, Who, Stroke, Option<u32>)> {
    let blow = |event: &Event| match *event {
        Event::Blow { attacker, target, stroke, damage, .. } => Some((attacker, target, stroke, damage)),
        _ => None,
    };
    events.iter().filter_map(blow).collect()
}

pub fn shipped(name: &str) -> String {
    fixture_text(&format!("skirmish/{name}.toml"))
}

#[test]
fn rule_4_the_party_moves_then_shoots_then_casts_then_strikes() {
    let text = "surprised = 'monsters'
        max_rounds = 1
        member = [{ fighter = 0, rate = 20 }, { fighter = 1, rate = 20 }, { fighter = 2, rate = 20, missile = '1d6' }, { fighter = 3, rate = 20 }]
        group = [{ level = 1, hp = 999, distance = 5, rate = 20 }]
        [[round]]
        declare = [{ member = 'A', action = 'attack' }, { member = 'B', action = 'cast' },
                   { member = 'C', action = 'attack', weapon = 'missile' }, { member = 'quill', move = 'retreat' }]";
    let (ending, events) = fought(text, &CLASSIC, 1);
    assert_eq!(ending, Ending::Draw);
    assert!(
        matches!(
            events[..],
            [
                Event::Surprised { side: Side::Monsters },
                Event::Moved { member: 3, .. },
                Event::Blow { stroke: Stroke::Missile, .. },
                Event::NoEffect { member: 1, .. },
                Event::Blow { stroke: Stroke::Melee, .. },
            ]
        ),
        "{events:?}"
    );
}

#[test]
fn rule_31_the_higher_die_acts_first_and_the_party_wins_a_tie() {
    let (ending, events) = fought(&format!("max_rounds = 400\n{STALEMATE}"), &CLASSIC, 1);
    let mut seen = BTreeSet::new();
    for round in events.chunks(3) {
        let [Event::Initiative { rolls, first }, Event::Blow { attacker, .. }, _] = *round else { panic!("{round:?}") };
        assert_eq!([first == Side::Party, attacker == Who::Member { member: 0 }], [rolls[0] >= rolls[1]; 2]);
        seen.insert(rolls);
    }
    assert_eq!((ending, events.len(), seen.len(), seen.last()), (Ending::Draw, 1200, 36, Some(&[6, 6])));
}

#[test]
fn rules_25_31_and_32_each_monster_closes_and_strikes_a_surprised_front_rank() {
    let text = "surprised = 'party'
        max_rounds = 1
        member = [{ fighter = 8, rate = 20 }, { fighter = 8, rate = 20 }, { fighter = 8, rate = 20 }]
        group = [{ level = 0, count = 60, distance = 25, rate = 20 }, { level = 0, distance = 26, rate = 20 }]";
    let blows = blows(&fought(text, &CLASSIC, 1).1);
    assert!(blows.iter().map(|blow| blow.0).eq((0..60).map(|monster| Who::Monster { group: 0, monster })));
    let struck = [0, 1, 2].map(|member| blows.iter().filter(|blow| blow.1 == Who::Member { member }).count());
    assert!(struck[0] > 15 && struck[1] > 15 && struck[2] == 0, "{struck:?}");
}

#[test]
fn rules_32_and_34_members_strike_the_first_living_monster_until_its_group_breaks() {
    let text = "member = [{ fighter = 8, rate = 0 }]
        group = [{ level = 0, count = 10, hp = 1, distance = 5, rate = 50, flees_at = 0.3 }]";
    let (ending, events) = fought(text, &DOOR, 1);
    let targets: Vec<Who> =
        blows(&events).iter().map(|blow| blow.1).filter(|target| matches!(target, Who::Monster { .. })).collect();
    assert!(
        (3..=4).contains(&targets.len())
            && targets.iter().zip(0..).all(|(target, monster)| *target == Who::Monster { group: 0, monster })
    );
    assert!(ending == Ending::Victory && events.contains(&Event::GroupRan { group: 0, distance: 155, gone: true }));
}

#[test]
fn rules_13_and_34_a_formation_retreat_ends_the_fight() {
    let retreat = "\n[[round]]\ndeclare = [{ member = 'A', move = 'retreat' }]\norders = { 1 = 'hold' }";
    assert_eq!(fought(&format!("{STALEMATE}{retreat}"), &CLASSIC, 1).0, Ending::Pursued(25));
    assert_eq!(
        fought(&format!("{}{retreat}", STALEMATE.replace("count = 1", "conditions = 'immobile'")), &CLASSIC, 1).0,
        Ending::Escaped
    );
}

#[test]
fn rule_13_a_party_that_retreats_from_a_group_that_flees_escapes() {
    let text = STALEMATE.replace("count = 1", "running = 300")
        + "\n[[round]]\ndeclare = [{ member = 'A', move = 'retreat' }]\norders = { 1 = 'flee' }";
    assert!((1..20).all(|seed| fought(&text, &CLASSIC, seed).0 == Ending::Escaped));
}

#[test]
fn rule_21_attacks_on_a_group_that_has_died_say_so() {
    let text = "surprised = 'monsters'
        member = [{ fighter = 8, rate = 0 }, { fighter = 8, rate = 0, missile = '9d9' }, { fighter = 8, rate = 0, missile = '9d9' }]
        group = [{ level = 0, hp = 1, distance = 5, rate = 0 }]
        [[round]]
        declare = [{ member = 'A', action = 'attack' }, { member = 'B', action = 'attack', weapon = 'missile' },
                   { member = 'C', action = 'attack', weapon = 'missile' }]";
    assert_eq!(
        fought(text, &DOOR, 1).1[2..],
        [Event::ShotLost { member: 2, group: 0 }, Event::Fizzled { member: 0, group: 0, reason: Reason::NoTarget }]
    );
}

#[test]
fn rules_27_and_28_a_group_follows_its_order_as_far_as_it_can() {
    let turn = |first_member: &str, group: &str, order: &str| {
        let text = format!(
            "surprised = 'party'
            member = [{{ fighter = 8, rate = 0, advance = 10, {first_member} }}, {{ fighter = 8, rate = 0 }}]
            group = [{{ level = 0, distance = 60, rate = 20, missile = '1d4', {group} }}]
            max_rounds = 1
            round = [{{ orders = {{ 1 = '{order}' }} }}]"
        );
        fought(&text, &DOOR, 1).1.split_off(1)
    };
    let is_shot = |events: Vec<Event>| {
        matches!(events[..], [Event::Blow { stroke: Stroke::Missile, target: Who::Member { member: 0 }, .. }])
    };
    let closed = [Event::GroupClosed { group: 0, distance: 40 }];
    assert!(is_shot(turn("", "", "attack")) && is_shot(turn("", "running = 0", "flee")));
    assert_eq!(turn("", "", "close"), closed);
    assert_eq!(turn("conditions = 'invisible'", "", "attack"), closed);
    assert_eq!(turn("conditions = 'invisible'", "", "hold"), []);
    assert_eq!(turn("", "", "flee"), [Event::GroupRan { group: 0, distance: 120, gone: false }]);
}

#[test]
fn a_member_paralysed_between_rounds_stops_striking() {
    in_arena(&format!("max_rounds = 3\n{STALEMATE}"), &CLASSIC, DiceKind::Lfsr, |arena| {
        let mut fight = arena.fight(1, 0);
        fight.conditions_mut(0).helpless = true;
        let attackers: Vec<Who> = blows(&finish(fight).1).iter().map(|blow| blow.0).collect();
        assert_eq!(attackers, [Who::Monster { group: 0, monster: 0 }; 3]);
    });
}

#[test]
fn events_keep_their_names() {
    let mut names = BTreeSet::new();
    let scripted =
        format!("max_rounds = 1\n{STALEMATE}\nround = [{{ declare = [{{ member = 'A', action = 'cast' }}] }}]");
    for (text, seed) in
        SHIPPED.map(shipped).iter().chain([&scripted]).flat_map(|text| (0..40).map(move |seed| (text, seed)))
    {
        let events = fought(text, &CLASSIC, seed).1;
        names.extend(events.iter().map(|event| serde_json::json!(event)["event"].as_str().unwrap().to_owned()));
    }
    let manual = std::fs::read_to_string(project("docs/reference/skirmish.md")).unwrap();
    let events = manual.split("\n## ").find(|section| section.starts_with("Events")).unwrap();
    let documented = events.split('`').filter(|word| word.starts_with("battle.")).map(str::to_owned);
    assert_eq!(names, documented.collect());
}

#[test]
fn rule_33_hit_points_come_from_the_copy_unless_given() {
    let text = "member = [{ fighter = 'orla', rate = 20 }, { fighter = 'orla', rate = 20, hp = 7 }]
        group = [{ level = 2, distance = 5, rate = 20 }, { level = 2, distance = 5, rate = 20, hp = 9 }]";
    let everyone = [
        Who::Member { member: 0 },
        Who::Member { member: 1 },
        Who::Monster { group: 0, monster: 0 },
        Who::Monster { group: 1, monster: 0 },
    ];
    assert_eq!(
        in_arena(text, &CLASSIC, DiceKind::Lfsr, |arena| everyone.map(|who| arena.fight(1, 0).hp(who))),
        [58, 7, 2 * 22 + 25, 9]
    );
}

#[test]
fn each_law_has_its_own_death() {
    let mut at_zero = BTreeSet::new();
    for (law, seed) in LAWS.iter().flat_map(|law| (0..100).map(move |seed| (law, seed))) {
        for event in fought(&shipped("ambush"), law, seed).1 {
            match event {
                Event::Blow { hp: 0, lethal, .. } => _ = at_zero.insert((&*law.name, lethal)),
                Event::Blow { hp, lethal, .. } => assert_eq!(lethal, hp < 0),
                _ => {}
            }
        }
    }
    assert_eq!(at_zero, [("classic", false), ("wiki", false), ("hybrid", false), ("door", true)].into());
}

#[test]
fn a_fights_blows_follow_the_exact_distribution_and_a_back_stab_is_the_classic_one() {
    let text = "surprised = 'monsters'
        max_rounds = 1
        member = [{ fighter = 'quill', rate = 20 }]
        group = [{ level = 6, distance = 5, rate = 20 }]";
    let game = Game::demo();
    let rules = Rules::of(&game).unwrap();
    let quill = game.fighter("quill").unwrap();
    let monster = Fighter::monster(6);
    let bout = Bout::new(&rules, &quill, &monster, Stance { backstab: true, ..Stance::default() });
    for (law, dice) in LAWS.iter().flat_map(|law| [(law, DiceKind::Lfsr), (law, DiceKind::Ideal)]) {
        let mut mapping = Mapping::default();
        mapping.dice = dice;
        let exact = Distribution::of(law, &bout, &mapping);
        let first_blow = |arena: &Arena<'_>, run| blows(&finish(arena.fight(1, run)).1)[0].3.unwrap_or(0);
        let damages: Vec<u32> =
            in_arena(text, law, dice, |arena| (0..4000).map(|run| first_blow(arena, run)).collect());
        let mean = f64::from(damages.iter().sum::<u32>()) / 4000.0;
        let summary = exact.summary();
        assert!(damages.iter().all(|damage| exact.chance(*damage).to_f64() > 0.0), "{}", law.name);
        assert!((mean - summary.mean).abs() < 4.0 * summary.sd / 4000_f64.sqrt(), "{}: {mean}", law.name);
    }
}

#[test]
fn a_missile_rolls_the_scenarios_dice() {
    let text = "max_rounds = 200
        member = [{ fighter = 'gudrun:level=30', rate = 20, missile = '2d3' }]
        group = [{ level = 0, hp = 60000, distance = 500, rate = 0 }]";
    let damages = |law| blows(&fought(text, law, 1).1).iter().filter_map(|blow| blow.3).collect::<BTreeSet<u32>>();
    assert_eq!(damages(&DOOR), (2..=6).collect());
    assert!(damages(&CLASSIC).len() > 2 && damages(&CLASSIC).is_subset(&(2..=6).map(|sum| 4 * sum).collect()));
}

#[test]
fn rule_35_the_law_does_not_disturb_initiative_and_the_games_dice_have_217_sequences() {
    let initiative = |law| {
        fought(&shipped("ambush"), law, 7)
            .1
            .into_iter()
            .filter(|event| matches!(event, Event::Initiative { .. }))
            .take(4)
    };
    assert!(initiative(&CLASSIC).eq(initiative(&DOOR)));

    let text = "max_rounds = 8
        member = [{ fighter = 'orla', rate = 20 }]
        group = [{ level = 3, hp = 60000, distance = 5, rate = 20, conditions = ['helpless'] }]";
    let sequences = |dice| {
        let damages = |arena: &Arena<'_>, run| {
            blows(&finish(arena.fight(1, run)).1).iter().map(|blow| blow.3).collect::<Vec<_>>()
        };
        in_arena(text, &CLASSIC, dice, |arena| (0..3000).map(|run| damages(arena, run)).collect::<BTreeSet<_>>().len())
    };
    assert!(sequences(DiceKind::Lfsr) == 217 && sequences(DiceKind::Ideal) > 2900);
}

#[test]
fn the_shipped_scenarios_are_never_refused_and_tallies_add_up() {
    for (name, law) in SHIPPED.iter().flat_map(|name| LAWS.iter().map(move |law| (name, law))) {
        in_arena(&shipped(name), law, DiceKind::Ideal, |arena| {
            let [whole, start, rest] = [0..500, 0..123, 123..500].map(|runs| Tally::of(arena, 3, runs).unwrap());
            assert_eq!(
                (
                    {
                        let mut sum = start;
                        sum += rest;
                        sum
                    },
                    whole.victories + whole.defeats + whole.retreats + whole.draws
                ),
                (whole, 500)
            );
        });
    }
}

#[test]
fn a_mistake_in_a_scenario_has_its_line() {
    let crowd = format!("member = [{}]", "{ fighter = 0, rate = 1 },".repeat(17));
    let cases = [
        (format!("{STALEMATE}\nwidht = 2"), 3, "did you mean `width`?"),
        (format!("{STALEMATE}\nmax_rounds = 1001"), 3, "from 1 to 1000"),
        (STALEMATE.replace("sefa", "sfea"), 1, "did you mean `SEFA`?"),
        (STALEMATE.replace("count = 1", "count = 129"), 2, "from 1 to 128"),
        (STALEMATE.replace("count = 1", "flees_at = 50"), 2, "from 0 to 1"),
        (STALEMATE.replace("distance = 5, ", ""), 2, "add `distance = …`"),
        (
            format!("{STALEMATE}\n[[round]]\ndeclare = [{{ member = 'A', move = 'withdrew' }}]"),
            4,
            "did you mean `withdraw`?",
        ),
        (format!("{STALEMATE}\n[[round]]\norders = {{ 1 = 'hold', group-1 = 'flee' }}"), 4, "keep one"),
        (crowd, 1, "list fewer"),
    ];
    for (text, line, help) in cases {
        let mistake = Scenario::parse(&text, &Game::demo()).unwrap_err();
        assert!(
            mistake.position(&text).unwrap().0 == line && mistake.help.to_string().contains(help),
            "{text}: {mistake:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rules_20_and_29_a_refusal_and_a_preview_change_nothing_and_draw_nothing(seed: u64, plans in prop::collection::vec(any_declarations(), 30)) {
        in_arena(&shipped("ambush"), &CLASSIC, DiceKind::Lfsr, |arena| {
            let mut fight = arena.fight(seed, 0);
            let mut events = Vec::new();
            for declarations in plans {
                let before = fight.save();
                if !fight.track().preview(&declarations).refusals.is_empty() && fight.ending().is_none() {
                    assert!(fight.play(&Plan::new(declarations), &mut |event| panic!("{event:?}")).is_err());
                }
                assert_eq!(fight.save(), before);
                fight.play(&fight.plan(), &mut |event| events.push(event)).unwrap();
            }
            events.extend(finish(fight).1);
            assert_eq!(events, finish(arena.fight(seed, 0)).1);
        });
    }
}
