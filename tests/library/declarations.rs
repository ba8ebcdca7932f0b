//! Refusals and previews (rules 12 and 16 to 20, and 29).

use proptest::prelude::*;
use wych::skirmish::Move::{Close, Retreat, Withdraw};
use wych::skirmish::Reason::*;
use wych::skirmish::{Action, Conditions, Declaration, Group, Member, Morale, Side, Track, Weapon};

use crate::positions::{A, B, C, D, G, H, attacks, charges, declare, moves, others_hold, refusals, track, trades};
use crate::support::{project, seeded};

#[test]
fn rule_18_mending_each_fault_uncovers_the_next() {
    let mut track = track(&[40]);
    track.members_mut()[C].conditions.immobile = true;
    track.groups_mut()[G].conditions.invisible = true;
    let mut own = Declaration::new(C, Action::Cast).moving(Withdraw).wielding(Weapon::Missile).back_stabbing();
    let mut expect = |reason, mend: fn(&mut Track, &mut Declaration)| {
        assert_eq!(refusals(&track, &[own]), [(C, reason)]);
        mend(&mut track, &mut own);
    };
    expect(BackStabNotAttack, |_, own| own.action = Action::Attack);
    expect(BackStabNoAbility, |track, _| track.members_mut()[C].can_back_stab = true);
    expect(BackStabTargetAware, |_, own| (own.back_stab, own.action) = (false, Action::Cast));
    expect(CastCannotMove, |_, own| own.action = Action::Attack);
    expect(MoveNotCombinable, |_, own| (own.action, own.movement) = (Action::Move, None));
    expect(MissingMove, |track, own| {
        own.action = Action::Attack;
        own.movement = Some(Close);
        own.back_stab = true;
        track.surprised = Some(Side::Monsters);
    });
    expect(UnknownGroup, |_, own| own.group = Some(G));
    expect(NoTarget, |track, _| track.groups_mut()[G].conditions.invisible = false);
    expect(WeaponNotWielded, |track, _| track.members_mut()[C].has_missile = true);
    expect(CannotMove, |track, _| track.members_mut()[C].conditions.immobile = false);
    expect(BackStabNotMelee, |track, own| {
        track.members_mut()[C].weapon = Some(0x30);
        own.weapon = Some(Weapon::Object(0x30));
    });
    expect(OutOfReach(10), |track, _| track.groups_mut()[G].distance = 5);
    expect(NotInFrontRank, |track, _| track.members_mut()[A].is_alive = false);
    assert_eq!(refusals(&track, &[own]), []);
}

#[test]
fn rule_18_other_causes_of_the_same_codes() {
    let mut track = track(&[5, 5, 5]);
    track.groups_mut()[H].morale = Morale::Fled;
    track.groups_mut()[2].living = 0;
    let cases = [
        (declare(A, Action::Hold, Some(Close)), MoveNotCombinable),
        (declare(A, Action::UseItem, Some(Retreat)), MoveNotCombinable),
        (declare(A, Action::Turn, Some(Close)), MoveNotCombinable),
        (moves(A, Close).at(H), UnknownGroup),
        (attacks(A).at(9), UnknownGroup),
        (attacks(A).at(2), NoTarget),
        (attacks(A).wielding(Weapon::Object(0x33)), WeaponNotWielded),
    ];
    for (declaration, reason) in cases {
        assert_eq!(refusals(&track, &[declaration]), [(A, reason)]);
    }
}

#[test]
fn rule_18_a_roster_mismatch_is_the_only_refusal() {
    let mut track = track(&[30]);
    track.members_mut()[D].conditions.helpless = true;
    let faulty = others_hold(&track, &[attacks(A)]);
    for (declarations, member) in [
        (faulty[..2].into(), C),
        ([&faulty[..], &[attacks(B)]].concat(), B),
        ([&faulty[..], &[attacks(D)]].concat(), D),
    ] {
        let refusals = track.accept(&declarations).unwrap_err().refusals;
        assert_eq!(
            refusals.iter().map(|refusal| (refusal.member, refusal.reason)).collect::<Vec<_>>(),
            [(member, RosterMismatch)]
        );
    }
}

#[test]
fn rule_16_the_projected_distance_chooses_the_weapon() {
    let mut track = track(&[25]);
    for member in track.members_mut() {
        member.has_missile = true;
    }
    assert_eq!(refusals(&track, &[charges(A), charges(B), attacks(C)]), []);
    assert_eq!(refusals(&track, &[charges(A), charges(B), charges(C)]), [(C, NotInFrontRank)]);
    assert_eq!(refusals(&crate::positions::track(&[5]), &[trades(A, D), attacks(D)]), []);
}

#[test]
fn rule_17_the_free_round_is_the_first_only() {
    let mut track = track(&[5]);
    track.surprised = Some(Side::Monsters);
    track.round = 2;
    track.members_mut()[A].can_back_stab = true;
    assert_eq!(refusals(&track, &[attacks(A).back_stabbing()]), [(A, BackStabTargetAware)]);
}

#[test]
fn rules_12_and_19_a_bad_trade_is_listed_last() {
    let mut track = track(&[30]);
    track.members_mut()[C].conditions.immobile = true;
    track.members_mut()[D].conditions.helpless = true;
    assert_eq!(refusals(&track, &[trades(A, C), declare(C, Action::Cast, None)]), []);
    for bad in [vec![trades(A, A)], vec![trades(A, D)], vec![trades(A, 9)], vec![trades(A, B), moves(B, Retreat)]] {
        assert_eq!(
            refusals(&track, &[&bad[..], &[attacks(C)]].concat()),
            [(C, OutOfReach(30)), (A, ReplacementUnavailable)]
        );
    }
    let formation = [trades(A, B), moves(B, Withdraw), moves(C, Withdraw), moves(D, Withdraw)];
    assert_eq!(refusals(&crate::positions::track(&[30]), &formation), [(A, ReplacementUnavailable)]);
}

#[test]
fn rules_18_and_19_the_codes_are_those_of_the_table() {
    let in_order = [
        BackStabNotAttack,
        BackStabNoAbility,
        BackStabTargetAware,
        CastCannotMove,
        MoveNotCombinable,
        MissingMove,
        UnknownGroup,
        NoTarget,
        WeaponNotWielded,
        CannotMove,
        BackStabNotMelee,
        OutOfReach(6),
        NotInFrontRank,
    ];
    let rules = std::fs::read_to_string(project("docs/reference/skirmish.md")).unwrap();
    for (reason, number) in in_order.into_iter().zip(1..) {
        let (prefix, name) = reason.code().rsplit_once('.').unwrap();
        assert_eq!(prefix, if number == 12 { "combat.attack" } else { "battle.declaration" });
        assert!(rules.contains(&format!("| {number} | `{name}` |")), "{name}");
    }
    assert_eq!(
        [RosterMismatch, ReplacementUnavailable].map(|reason| reason.code()),
        ["battle.declaration.roster_mismatch", "battle.declaration.replacement_unavailable"]
    );
}

fn conditions() -> impl Strategy<Value = Conditions> {
    (0..16_u8).prop_map(|which| {
        let mut conditions = Conditions::default();
        conditions.hasted = which == 0;
        conditions.invisible = which == 1;
        conditions.immobile = which == 2;
        conditions.helpless = which == 3;
        conditions
    })
}

fn any_track() -> impl Strategy<Value = Track> {
    let member =
        (0..9_u16, -6..6, 0..3_u16, conditions(), 0..8_u8).prop_map(|(rate, advance, arrival, conditions, luck)| {
            let mut member = Member::new(5 * rate);
            member.advance = 5 * advance;
            member.arrival = arrival;
            member.conditions = conditions;
            member.is_alive = luck > 0;
            member.has_missile = luck == 1;
            member.can_back_stab = luck == 2;
            member
        });
    let group = (0..3_usize, 0..10_u16, conditions()).prop_map(|(living, distance, conditions)| {
        let mut group = Group::new(living, 5 * distance, 20);
        group.conditions = conditions;
        group
    });
    (prop::collection::vec(member, 4), prop::collection::vec(group, 1..3), prop::option::of(1..4_usize), any::<bool>())
        .prop_map(|(members, groups, width, is_free)| {
            let mut track = Track::new(members, groups, width);
            track.surprised = is_free.then_some(Side::Monsters);
            track
        })
}

/// One declaration for each of four members; sound often enough that whole plans are.
pub fn any_declarations() -> impl Strategy<Value = Vec<Declaration>> {
    let kinds = [
        declare(A, Action::Hold, None),
        declare(A, Action::Cast, None),
        moves(A, Close),
        moves(A, Withdraw),
        moves(A, Retreat),
        trades(A, C),
        trades(A, B),
        charges(A),
        attacks(A),
        charges(A).back_stabbing(),
        attacks(A).wielding(Weapon::Missile),
    ];
    let one = (prop::sample::select(kinds.to_vec()), prop_oneof![5 => Just(G), 1 => Just(H)])
        .prop_map(|(own, group)| own.at(group));
    // Chance alone would hardly ever give a formation move.
    let all = prop_oneof![4 => prop::collection::vec(one.clone(), 4), 1 => one.prop_map(|own| vec![own; 4])];
    all.prop_map(|mut all| {
        for (own, member) in all.iter_mut().zip(0..) {
            own.member = member;
        }
        all
    })
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn rule_29_a_complete_plan_goes_as_its_preview_says(mut track in any_track(), mut declarations in any_declarations()) {
        declarations.retain(|declaration| track.is_declarer(declaration.member));
        let preview = track.preview(&declarations);
        match track.accept(&declarations) {
            Err(refused) => prop_assert!(!preview.refusals.is_empty() && refused.refusals == preview.refusals),
            Ok(accepted) => {
                track.move_party(&accepted, &mut |_| ());
                prop_assert!(preview.refusals.is_empty() && (0..4).all(|member| track.fizzle(&accepted, member).is_none()));
                prop_assert_eq!(preview.advances, track.members().iter().map(|member| member.advance).collect::<Vec<_>>());
                prop_assert_eq!(&preview.front_ranks[G], &track.front_rank(G));
            }
        }
    }

    #[test]
    fn rule_11_rebasing_changes_no_distance(mut track in any_track()) {
        let distances = |track: &Track| (0..4 * track.groups().len()).map(|pair| track.distance(pair % 4, pair / 4)).collect::<Vec<_>>();
        let before = distances(&track);
        track.rebase();
        prop_assert_eq!(distances(&track), before);
        let seen = track.members().iter().filter(|member| member.is_alive && !member.conditions.invisible);
        prop_assert!(seen.map(|member| member.advance).max().is_none_or(|foremost| foremost >= 0));
    }

    #[test]
    fn the_default_policy_is_always_accepted(track in any_track()) {
        prop_assert_eq!(track.accept(&track.default_declarations()).err(), None);
    }
}
