//! The range track: the examples of `docs/reference/skirmish.md`, then the rules of movement and rank that they leave out.

use wych::skirmish::Move::{Close, Retreat, Withdraw};
use wych::skirmish::{Action, Declaration, Event, Group, Member, Morale, Move, Reason, Side, Track};

pub const A: usize = 0;
pub const B: usize = 1;
pub const C: usize = 2;
pub const D: usize = 3;
pub const G: usize = 0;
pub const H: usize = 1;

/// Rates 20, 20, 30 and 40, width 2, and groups of rate 20 at these distances.
pub fn track(distances: &[u16]) -> Track {
    let groups = distances.iter().map(|distance| Group::new(3, *distance, 20)).collect();
    Track::new([20, 20, 30, 40].map(Member::new).into(), groups, Some(2))
}

/// In round 2, with these advances from round 1.
pub fn advanced(distances: &[u16], advances: [i32; 4]) -> Track {
    let mut track = track(distances);
    track.round = 2;
    for (member, advance) in track.members_mut().iter_mut().zip(advances) {
        member.advance = advance;
        member.arrival = (advance != 0).into();
    }
    track
}

pub fn declare(member: usize, action: Action, movement: Option<Move>) -> Declaration {
    let still = Declaration::new(member, action).at(G);
    movement.map_or(still, |movement| still.moving(movement))
}

pub fn moves(member: usize, movement: Move) -> Declaration {
    declare(member, Action::Move, Some(movement))
}

pub fn attacks(member: usize) -> Declaration {
    declare(member, Action::Attack, None)
}

pub fn charges(member: usize) -> Declaration {
    declare(member, Action::Attack, Some(Close))
}

pub fn trades(member: usize, partner: usize) -> Declaration {
    moves(member, Withdraw).trading(partner)
}

pub fn others_hold(track: &Track, declarations: &[Declaration]) -> Vec<Declaration> {
    let silent =
        (0..4).filter(|member| track.is_declarer(*member) && declarations.iter().all(|own| own.member != *member));
    declarations.iter().copied().chain(silent.map(|member| declare(member, Action::Hold, None))).collect()
}

pub fn refusals(track: &Track, declarations: &[Declaration]) -> Vec<(usize, Reason)> {
    let refused = track.accept(&others_hold(track, declarations)).err();
    refused.into_iter().flat_map(|refused| refused.refusals).map(|refusal| (refusal.member, refusal.reason)).collect()
}

fn play(track: &mut Track, declarations: &[Declaration]) -> Vec<Event> {
    let accepted = track.accept(&others_hold(track, declarations)).unwrap();
    let mut events = Vec::new();
    track.move_party(&accepted, &mut |event| events.push(event));
    events
}

fn places(track: &Track) -> (Vec<i32>, Vec<i32>) {
    (
        track.members().iter().map(|member| member.advance).collect(),
        track.groups().iter().map(|group| group.distance).collect(),
    )
}

fn after(mut track: Track, declarations: &[Declaration]) -> (Vec<i32>, Vec<i32>) {
    play(&mut track, declarations);
    places(&track)
}

fn at(advances: [i32; 4], distances: &[i32]) -> (Vec<i32>, Vec<i32>) {
    (advances.into(), distances.into())
}

fn all(movement: Move) -> [Declaration; 4] {
    [A, B, C, D].map(|member| moves(member, movement))
}

fn closed(mut track: Track) -> (Vec<i32>, Vec<i32>) {
    track.close_group(G, &mut |_| ());
    places(&track)
}

fn melee_targets(track: &Track) -> Vec<usize> {
    track.melee_targets(G, &track.accept(&others_hold(track, &[])).unwrap())
}

#[test]
fn example_01_a_close_moves_only_its_declarer() {
    let mut track = track(&[30]);
    play(&mut track, &[moves(A, Close), moves(C, Close)]);
    assert_eq!((places(&track), track.front_rank(G)), (at([20, 0, 25, 0], &[30]), vec![C]));
}

#[test]
fn example_02_a_nearer_group_stops_a_close() {
    assert_eq!(after(track(&[60, 30]), &[moves(D, Close)]), at([0, 0, 0, 25], &[60, 30]));
}

#[test]
fn example_03_a_close_and_attack_must_end_in_reach() {
    assert_eq!(refusals(&track(&[30]), &[charges(A)]), [(A, Reason::OutOfReach(10))]);
    assert_eq!(refusals(&track(&[25]), &[charges(A)]), []);
}

#[test]
fn example_04_the_first_to_arrive_keeps_the_front_rank() {
    let mut track = advanced(&[30], [20, 20, 25, 0]);
    assert_eq!(refusals(&track, &[charges(A), charges(B)]), [(B, Reason::NotInFrontRank)]);
    play(&mut track, &[charges(A), moves(B, Close)]);
    assert_eq!(track.front_rank(G), [A, C]);
}

#[test]
fn example_05_a_trade_swaps_marching_places() {
    let mut track = track(&[5]);
    play(&mut track, &[trades(A, D)]);
    assert_eq!(
        (places(&track), track.order(), track.front_rank(G)),
        (at([-10, 0, 0, 0], &[5]), &[D, B, C, A][..], vec![D, B])
    );
}

#[test]
fn example_06_a_partner_is_named_once() {
    assert_eq!(refusals(&track(&[5]), &[trades(B, D), trades(A, D)]), [(B, Reason::ReplacementUnavailable)]);
}

#[test]
fn example_07_the_line_follows_the_foremost() {
    let declarations = [moves(A, Withdraw), moves(B, Retreat), moves(C, Retreat), moves(D, Retreat)];
    assert_eq!(after(track(&[40]), &declarations), at([0, -10, -20, -30], &[50]));
}

#[test]
fn example_08_the_invisible_do_not_hold_the_line() {
    let mut track = track(&[40]);
    track.members_mut()[D].conditions.invisible = true;
    assert_eq!(after(track, &all(Retreat)[..3]), at([0, 0, -10, 20], &[60]));
}

#[test]
fn example_09_only_a_complete_plan_is_a_formation_move() {
    let track = advanced(&[30], [0, 0, 25, 0]);
    let preview = track.preview(&all(Withdraw)[..3]);
    assert_eq!((preview.refusals, (preview.advances, preview.distances)), (vec![], at([-10, -10, 10, 0], &[30])));
    assert_eq!(after(track, &all(Withdraw)), at([0, 0, 25, 0], &[40]));
}

#[test]
fn example_10_only_a_group_that_can_follow_pursues() {
    let mut track = advanced(&[30, 60], [0, 0, 25, -40]);
    track.groups_mut()[G].conditions.helpless = true;
    play(&mut track, &all(Retreat));
    assert_eq!((places(&track).1, track.pursuit_gap()), (vec![50, 80], Some(55)));
}

#[test]
fn example_11_monsters_pass_the_invisible() {
    let mut track = advanced(&[40], [20, 0, 30, 0]);
    track.members_mut()[C].conditions.invisible = true;
    track.close_group(G, &mut |_| ());
    assert_eq!((track.groups()[G].distance, track.front_rank(G), melee_targets(&track)), (25, vec![A, C], vec![A]));
}

#[test]
fn example_12_a_back_stab_may_include_a_close() {
    let free_round = |distance, hasted| {
        let mut track = track(&[distance]);
        track.surprised = Some(Side::Monsters);
        track.members_mut()[C].can_back_stab = true;
        track.members_mut()[C].conditions.hasted = hasted;
        track
    };
    let back_stab = [charges(C).back_stabbing()];
    assert_eq!(after(free_round(35, false), &back_stab), at([0, 0, 30, 0], &[35]));
    assert_eq!(refusals(&free_round(40, false), &back_stab), [(C, Reason::OutOfReach(10))]);
    assert_eq!(refusals(&free_round(65, true), &back_stab), []);
}

#[test]
fn example_13_a_charge_at_a_group_that_ran_fizzles() {
    let mut track = track(&[30]);
    track.members_mut()[C].has_missile = true;
    let accepted = track.accept(&others_hold(&track, &[charges(C)])).unwrap();
    track.flee_group(G, &mut |_| ());
    track.move_party(&accepted, &mut |_| ());
    assert_eq!((places(&track), track.fizzle(&accepted, C)), (at([0, 0, 30, 0], &[90]), Some(Reason::OutOfReach(60))));
}

#[test]
fn example_14_a_paralysed_member_stays_in_the_way() {
    let mut track = track(&[5]);
    let accepted = track.accept(&others_hold(&track, &[trades(A, D), attacks(D)])).unwrap();
    let also = track.accept(&others_hold(&track, &[moves(A, Withdraw), attacks(C)])).unwrap();
    track.members_mut()[A].conditions.helpless = true;
    for accepted in [&accepted, &also] {
        track.move_party(accepted, &mut |event| panic!("{event:?}"));
    }
    assert_eq!((places(&track), track.order()), (at([0; 4], &[5]), &[A, B, C, D][..]));
    assert_eq!(track.fizzle(&also, C), Some(Reason::NotInFrontRank));
}

#[test]
fn example_15_one_refusal_rejects_the_round() {
    assert_eq!(
        refusals(&track(&[30]), &[declare(D, Action::Cast, Some(Close)), moves(A, Close)]),
        [(D, Reason::CastCannotMove)]
    );
}

#[test]
fn rules_1_to_3_only_an_own_move_sets_the_arrival() {
    let mut track = advanced(&[30], [0, 0, 25, 40]);
    assert_eq!([A, C, D].map(|member| track.distance(member, G)), [30, 5, -10]);
    play(&mut track, &[moves(A, Close), moves(C, Close)]);
    assert_eq!(track.members().iter().map(|member| member.arrival).collect::<Vec<_>>(), [2, 0, 1, 1]);
    assert_eq!(refusals(&track, &[attacks(D)]), [(D, Reason::OutOfReach(10))]);
}

#[test]
fn rule_5_a_close_never_goes_backward_and_passes_the_dead_and_the_fled() {
    assert_eq!(play(&mut advanced(&[30], [28, 25, 0, 0]), &[moves(A, Close), moves(B, Close)]), []);
    let mut track = track(&[60, 10, 20]);
    track.groups_mut()[1].living = 0;
    track.groups_mut()[2].morale = Morale::Fled;
    assert_eq!(after(track, &[moves(D, Close)]).0, [0, 0, 0, 40]);
}

#[test]
fn rules_6_and_10_haste_doubles_after_halving() {
    let mut track = track(&[200]);
    for member in track.members_mut() {
        member.rate = 25;
    }
    for member in [B, C, D] {
        track.members_mut()[member].conditions.hasted = true;
    }
    let alone = [moves(A, Withdraw), moves(B, Withdraw), moves(C, Retreat), moves(D, Close)];
    assert_eq!(after(track.clone(), &alone).0, [-12, -24, -50, 50]);
    assert_eq!(after(track.clone(), &all(Withdraw)).1, [212]);
    track.members_mut()[A].is_alive = false;
    assert_eq!(after(track, &all(Withdraw)[1..]).1, [224]);
}

#[test]
fn rules_7_8_and_11_fall_backs_come_first_and_report_what_was_before_rebasing() {
    let moved = |member, movement, advance, group, distance| Event::Moved {
        member,
        movement,
        advance,
        group: Some(group),
        distance: Some(distance),
    };
    let mut track = advanced(&[60, 40], [-30, -10, -10, -10]);
    let events = play(&mut track, &[moves(D, Retreat), moves(A, Close), moves(B, Withdraw)]);
    assert_eq!(events, [moved(B, Withdraw, -20, H, 60), moved(D, Retreat, -50, H, 90), moved(A, Close, -10, G, 70)]);
    assert_eq!((places(&track), track.members()[C].arrival), (at([0, -10, 0, -40], &[70, 50]), 1));
}

#[test]
fn rule_9_a_sole_declarer_moves_the_formation_at_the_slowest_living_rate() {
    let mut track = track(&[30, 30]);
    for member in [A, B, C] {
        track.members_mut()[member].conditions.helpless = true;
    }
    track.groups_mut()[H].morale = Morale::Fled;
    assert_eq!(after(track, &[moves(D, Retreat)]), at([0; 4], &[50, 30]));
}

#[test]
fn rule_11_with_everyone_invisible_nothing_shifts() {
    let mut track = advanced(&[30], [-10; 4]);
    for member in track.members_mut() {
        member.conditions.invisible = true;
    }
    assert_eq!(after(track, &[]), at([-10; 4], &[30]));
}

#[test]
fn rule_13_the_petrified_are_left_behind_and_without_a_follower_the_party_escapes() {
    let mut track = advanced(&[30], [0, 0, 25, 0]);
    track.members_mut()[C].conditions.petrified = true;
    assert_eq!(track.pursuit_gap(), Some(30));
    track.groups_mut()[G].morale = Morale::Fleeing;
    assert_eq!(track.pursuit_gap(), None);
}

#[test]
fn rules_14_15_and_27_rows_break_at_the_width_and_at_each_distance() {
    let mut track = advanced(&[30], [10, 10, 10, 0]);
    track.members_mut()[A].arrival = 2;
    assert_eq!(
        (track.rows(G), track.front_rank(G), track.missile_targets(G)),
        (vec![vec![B, C], vec![A], vec![D]], vec![], vec![B, C])
    );
    assert_eq!(Track::new(track.members().into(), track.groups().into(), None).rows(G), [vec![A, B, C], vec![D]]);
}

#[test]
fn rule_22_a_member_who_was_in_reach_strikes_a_fleeing_group() {
    let mut track = track(&[5]);
    let accepted = track.accept(&others_hold(&track, &[attacks(A)])).unwrap();
    track.flee_group(G, &mut |_| ());
    assert_eq!((track.groups()[G].distance, track.fizzle(&accepted, A)), (65, None));
}

#[test]
fn rule_23_a_group_stops_at_reach_and_at_the_petrified() {
    assert_eq!([50, 20, 3].map(|distance| closed(track(&[distance])).1[0]), [30, 5, 3]);
    let mut track = advanced(&[40], [0, 0, 30, 0]);
    track.members_mut()[C].conditions.petrified = true;
    assert_eq!(closed(track).1, [35]);
}

#[test]
fn rule_24_a_group_heads_for_the_line_when_unsure_and_pushes_it_back() {
    let mut unseen = advanced(&[15], [12; 4]);
    for member in unseen.members_mut() {
        member.conditions.invisible = true;
    }
    assert_eq!(closed(unseen).1, [5]);
    assert_eq!(closed(advanced(&[20], [0, 40, 0, 0])).1, [5]);
    assert_eq!(closed(advanced(&[20], [0, 39, 0, 0])).1, [34]);
    assert_eq!(closed(advanced(&[5], [-30; 4])), at([-15; 4], &[0]));
}

#[test]
fn rules_25_and_26_a_retreating_front_rank_can_be_struck_all_round() {
    for (movement, targets) in [(Retreat, vec![A, B]), (Withdraw, vec![])] {
        let mut track = track(&[5]);
        let accepted = track.accept(&all(movement)).unwrap();
        track.move_party(&accepted, &mut |_| ());
        assert_eq!(track.melee_targets(G, &accepted), targets);
    }
}

#[test]
fn rule_28_a_group_is_gone_past_120_feet() {
    let morale = |distance| {
        let mut track = advanced(&[distance], [0, 10, 0, 0]);
        track.flee_group(G, &mut |_| ());
        track.groups()[G].morale
    };
    assert_eq!([70, 71].map(morale), [Morale::Fleeing, Morale::Fled]);
}
