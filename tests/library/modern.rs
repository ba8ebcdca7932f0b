//! Each rule of `docs/modern.md` that the vectors leave out.

use wych::modern::DamageType::{Blunt, Fire, Pierce, Slash};
use wych::modern::{
    Blow, Creature, DamageType, Dice, Kind, Profile, Protection, Strike, Xorshift32, damage_rate, effective_hp,
    fighter_power, mitigate,
};

const DRAWS_FROM_1: [u32; 3] = [270_369, 67_634_689, 2_647_435_461];

fn strike(count: u8, sides: u8, add: i32, percent: i32, luck: i32) -> Strike {
    Strike { dice: Dice { count, sides }, add, percent, luck }
}

/// What `roll` gives from seed 1, and how many draws it took.
fn from_seed_1<T>(roll: impl FnOnce(&mut Xorshift32) -> T) -> (T, usize) {
    let mut generator = Xorshift32::new(1);
    let result = roll(&mut generator);
    (result, [1].iter().chain(&DRAWS_FROM_1).position(|state| *state == generator.state()).unwrap())
}

fn blow(amount: i32, kind: Kind, attacker: u32) -> Blow {
    let mut blow = Blow::new(amount, Slash, kind);
    blow.attacker = Some(attacker);
    blow
}

#[test]
fn the_generator_is_xorshift32_and_seed_0_becomes_1() {
    for mut generator in [0, 1].map(Xorshift32::new) {
        assert_eq!([0; 3].map(|_| generator.draw()), DRAWS_FROM_1);
    }
}

#[test]
fn each_die_takes_one_draw_unless_it_has_one_side_or_none() {
    let roll = |count, sides| from_seed_1(|generator| Dice { count, sides }.roll(generator));
    assert_eq!(roll(3, 10), (10 + 10 + 2, 3));
    assert_eq!([roll(7, 1), roll(7, 0), roll(0, 6)], [(7, 0), (7, 0), (0, 0)]);
}

#[test]
fn a_crit_is_five_in_a_thousand_for_each_point_of_luck() {
    let crit = |luck| from_seed_1(|generator| generator.crit(luck));
    // The first draw ends in 369.
    assert_eq!(
        [-5, 0, 73, 74, 200, i32::MAX].map(crit),
        [(false, 0), (false, 0), (false, 1), (true, 1), (true, 1), (true, 1)]
    );
    assert!(!Xorshift32::new((1..).find(|seed| Xorshift32::new(*seed).draw() % 1000 == 5).unwrap()).crit(1));
}

#[test]
fn the_dice_come_before_the_crit_even_for_no_amount() {
    let roll = |strike: Strike| from_seed_1(|generator| strike.roll(generator));
    // The second draw ends in 689, so luck 100 fails on it where it would succeed on the first.
    let (rolled, draws) = roll(strike(1, 10, 0, 100, 100));
    assert_eq!((rolled.amount, rolled.critical, draws), (10, false, 2));
    let (rolled, draws) = roll(strike(1, 10, -50, 100, 138));
    assert_eq!((rolled.amount, rolled.critical, draws), (0, true, 2));
    assert_eq!(roll(strike(1, 10, 0, 100, 200)).0.amount, 10);
}

#[test]
fn a_negative_percent_truncates_toward_zero_and_sideless_dice_count_half() {
    assert_eq!(strike(1, 6, 0, -50, 0).amount(5), -2);
    assert_eq!(strike(4, 0, 0, 100, 0).mean_x2(), 4);
}

#[test]
fn mitigation_has_a_threshold_and_then_a_share() {
    assert_eq!([10, 11, 20, 21, 100].map(|damage| mitigate(damage, 10)), [0, 1, 10, 11, 50]);
    assert_eq!([mitigate(-5, 3), mitigate(5, -3), mitigate(i32::MAX, 510)], [0, 5, 41_297_763]);
}

#[test]
fn the_types_are_numbered_and_each_has_its_column() {
    assert_eq!(DamageType::ALL.map(DamageType::name).join(" "), "slash pierce blunt fire water air earth arcane void");
    let protection = Protection::new(Profile([0, 1, 2, 3, 4, 5, 6, 7, 8]));
    assert_eq!(
        DamageType::ALL.map(|column| Blow::new(9, column, Kind::Melee).wound(&protection)),
        [9, 8, 7, 6, 5, 4, 3, 2, 1]
    );
}

#[test]
fn worn_pieces_saturate_and_the_creatures_own_does_not() {
    assert_eq!([-1, 300].map(Profile::uniform), [Profile([0; 9]), Profile([255; 9])]);
    let mut protection = Protection::new(Profile::uniform(255));
    protection.wear(&Profile([200, 1, 0, 0, 0, 0, 0, 0, 0]));
    protection.wear(&Profile([200, 2, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!([Slash, Pierce, Fire].map(|column| protection.against(column)), [510, 258, 255]);
}

#[test]
fn the_kinds_decide_armour_and_blame() {
    let kinds =
        [(Kind::Melee, 50, 2), (Kind::Spell, 50, 2), (Kind::Fall, 100, 1), (Kind::Script, 100, 1), (Kind::Dev, 100, 2)];
    for (kind, amount, attacker) in kinds {
        let mut creature = Creature::new(1000, Profile::uniform(10));
        creature.take(&blow(100, Kind::Melee, 1));
        assert_eq!(
            (creature.take(&blow(100, kind, 2)).unwrap().amount, creature.last_attacker()),
            (amount, Some(attacker)),
            "{kind:?}"
        );
    }
}

#[test]
fn a_crit_passes_armour() {
    let mut critical = blow(8, Kind::Melee, 1);
    critical.critical = true;
    assert_eq!(critical.wound(&Protection::new(Profile::uniform(200))), 8);
}

#[test]
fn a_blow_that_does_nothing_leaves_no_trace() {
    let fresh = Creature::new(10, Profile::uniform(10));
    for harmless in [blow(10, Kind::Melee, 1), blow(-5, Kind::Dev, 1)] {
        let mut creature = fresh.clone();
        assert_eq!((creature.take(&harmless), creature), (None, fresh.clone()));
    }
}

#[test]
fn death_comes_at_zero_once_and_raises_no_event_for_the_player() {
    for (is_player, amount) in [(false, 10), (false, 25), (true, 10)] {
        let mut creature = Creature::new(11, Profile::default());
        creature.is_player = is_player;
        assert!(!creature.take(&blow(1, Kind::Melee, 1)).unwrap().lethal);
        let hit = creature.take(&blow(amount, Kind::Melee, 2)).unwrap();
        assert_eq!((hit.amount, hit.lethal, hit.death_event), (amount, true, !is_player));
        assert_eq!(
            (creature.take(&blow(5, Kind::Melee, 3)), creature.hp(), creature.last_attacker()),
            (None, 10 - amount, Some(2))
        );
    }
}

#[test]
fn an_execution_is_blunt_and_armour_can_survive_it() {
    let execute = |kind| {
        let mut creature = Creature::new(100, Profile([90, 90, 10, 0, 0, 0, 0, 0, 0]));
        creature.execute(kind, None);
        creature.hp()
    };
    assert_eq!([Kind::Melee, Kind::Spell, Kind::Script].map(execute), [50, 50, 0]);
}

#[test]
fn the_auto_resolve_sees_only_the_creatures_own_physical_mean() {
    let mut protection = Protection::new(Profile([10, 10, 12, 99, 99, 99, 99, 99, 99]));
    protection.wear(&Profile::uniform(50));
    assert_eq!(protection.against(Blunt), 62);
    let cases = [(30.9, 1.0), (30.0, 0.5), (30.0, 7.0), (30.0, -1.0), (0.2, 1.0)];
    assert_eq!(cases.map(|(hp, health)| effective_hp(hp, health, &protection)), [60.0, 30.0, 60.0, 0.0, 2.0]);

    let sword = strike(2, 6, 1, 100, 0);
    assert_eq!([2.0, 0.0].map(|cooldown| damage_rate(&sword, cooldown)), [4.0, 80.0]);
    assert_eq!(fighter_power(30.0, 1.0, &protection, &strike(2, 6, 1, 300, 200), 2.0), 240.0);
}
