//! Seeded properties of a campaign's parts: the quick fights, the choice of outfits, and the spread.

use super::Spread;
use super::inventory::Inventory;
use super::outfit::{Outfitter, Wardrobe};
use super::rating::{Means, Rater};
use crate::classic::harm::{Dice, HarmRules, NONE};
use crate::classic::{ArmourRules, Rules};
use crate::fight::{Ending, Group, Party, Referee, Start, Tally};
use crate::game::{Champion, Game, Weapon, fields, objects};
use crate::law::{CLASSIC, HYBRID, Law, Mapping, WIKI};
use crate::release::Edition;
use crate::seed::SplitMix;

fn pick<T: Copy>(random: &mut SplitMix, items: &[T]) -> T {
    items[random.below(items.len())]
}

fn any_law(random: &mut SplitMix) -> &'static Law {
    pick(random, &[&CLASSIC, &HYBRID, &WIKI])
}

/// One to four members with any stats, in any places.
fn any_party(game: &Game, rules: &HarmRules, random: &mut SplitMix) -> Party {
    let (first, mut places) = (random.within(0..=15), [NONE; 4]);
    let member = |slot: u8| {
        let id = (first + 5 * slot) % 16;
        let (level, agility, hp) = (random.within(1..=14), random.within(10..=99), random.within(5..=250).into());
        let mut champion = Champion { level, agility, ..game.champions()[usize::from(id)] };
        champion = Champion { hp, max_hp: hp, ..rules.in_a_new_game(id, champion) };
        let free = Vec::from_iter((0..4).filter(|place| places[*place] == NONE));
        places[if random.one_in(4) { pick(random, &free) } else { free[0] }] = id;
        (id, champion)
    };
    let members = (0..=first % 4).chain(first % 4 + 1..if first < 10 { 4 } else { 0 }).map(member).collect();
    Party { members, places }
}

fn any_group(game: &Game, rules: &HarmRules, random: &mut SplitMix) -> Group {
    let (count, level) = (pick(random, &[1, 1, 2, 3, 4]), pick(random, &[0, 1, 2, 3, 4, 6, 8, 12, 20, 60]));
    let foe = |_| format!("monster:level={},type={}", level + random.within(0..=2), pick(random, &[0, 0, 1, 2, 3, 4]));
    Group::named(game, rules, &Vec::from_iter((0..count).map(foe))).unwrap()
}

#[test]
fn a_sampled_fight_comes_out_as_it_does_tick_by_tick() {
    let (game, mapping) = (Game::demo(), Mapping::default());
    let mut endings = Vec::new();
    for case in 0..1500 {
        let random = &mut SplitMix::derive(&[case]);
        let edition = pick(random, &[Edition::Retail, Edition::Retail, Edition::Extended]);
        let rules = HarmRules { edition, ..HarmRules::of(&game).unwrap() };
        let blow_rules = Rules::new(ArmourRules::new(edition, game.shields().unwrap()), game.weapons().unwrap(), None);
        let mut party = any_party(&game, &rules, random);
        for (_, champion) in &mut party.members {
            let is_archer = random.one_in(2);
            champion.pockets.left = random.within(if is_archer { objects::BOWS } else { objects::WEAPONS });
            champion.pockets.right = if is_archer { random.within(3..=4) } else { 0 };
            champion.pockets.counts = [0, 0, random.within(0..=9), random.within(0..=99)];
            champion.stored_armour = pick(random, &[0, 0, 5, 20, 200]);
            champion.worn_spell = if random.one_in(3) { random.byte() } else { 0 };
            champion.spell_boost = random.within(0..=1);
            champion.speed |= random.within(0..=15);
        }
        let start = Start::new(&game, &party, &any_group(&game, &rules, random), random.one_in(5));
        let mut referee =
            Referee::new(&rules, any_law(random).blows(&blow_rules, &mapping), pick(random, &[70, 2000, 2000]));

        let tally = Tally::of(&mut referee, &start, [case, 0], 0..3).unwrap();
        let fights =
            [0, 1, 2].map(|run| referee.play(&start, Dice::sampled(&mut SplitMix::derive(&[case, 0, run]))).unwrap());
        let count = |ending| fights.iter().filter(|fight| fight.ending == ending).count() as u64;
        let left = fights
            .iter()
            .flat_map(|fight| party.members.iter().map(|(id, champion)| (champion.hp, fight.member_hp(*id))));
        let expected = Tally {
            runs: 3,
            victories: count(Ending::Victory),
            defeats: count(Ending::Defeat),
            draws: count(Ending::Stalemate),
            out_of_time: count(Ending::OutOfTime),
            total_ticks: fights.iter().map(|fight| u64::from(fight.ticks)).sum(),
            total_wounds: left.clone().map(|(before, after)| u64::from(before - after.unwrap_or(0))).sum(),
            total_deaths: left.filter(|(_, after)| after.is_none()).count() as u64,
        };
        assert_eq!(tally, expected, "case {case}");
        endings.push(tally);
    }
    let all: Tally = endings.into_iter().sum();
    assert!([all.victories, all.defeats, all.draws, all.out_of_time].iter().all(|count| *count > 10), "{all:?}");
}

/// A party, a heap of equipment and some foes, in a game with any tables.
#[derive(Clone)]
struct Case {
    weapons: [Weapon; 16],
    shields: [u8; 7],
    pieces: Vec<u8>,
    party: Party,
    groups: Vec<Group>,
    law: &'static Law,
}

impl Case {
    fn new(game: &Game, rules: &HarmRules, random: &mut SplitMix, most_pieces: usize) -> Self {
        let kinds = [
            objects::WEAPONS,
            objects::WEAPONS,
            objects::BODY_ARMOUR,
            objects::SHIELDS,
            objects::GLOVES,
            objects::BOWS,
        ];
        let mut pieces = Vec::from_iter((0..=random.below(most_pieces)).map(|_| {
            let kind = kinds[random.below(kinds.len())].clone();
            random.within(kind)
        }));
        pieces.extend(
            [objects::ACE_OF_SWORDS, objects::CHAOS_GLOVES, objects::ARROWS, objects::ELF_ARROWS]
                .into_iter()
                .filter(|_| random.one_in(2)),
        );
        Self {
            weapons: std::array::from_fn(|_| Weapon::new([16, 12, 40, 40].map(|most| random.within(0..=most)))),
            shields: std::array::from_fn(|_| random.within(0..=9)),
            pieces,
            party: any_party(game, rules, random),
            groups: (0..=random.below(3)).map(|_| any_group(game, rules, random)).collect(),
            law: any_law(random),
        }
    }

    fn rules(&self) -> Rules {
        Rules::new(ArmourRules::new(Edition::Retail, self.shields), self.weapons, None)
    }

    fn with_rater<T>(&self, rules: &HarmRules, work: impl FnOnce(&mut Rater<'_>) -> T) -> T {
        let (blow_rules, mapping) = (self.rules(), Mapping::default());
        work(&mut Rater::new(
            rules,
            &self.law.blows(&blow_rules, &mapping),
            &mut Means::default(),
            &self.party,
            &self.groups,
        ))
    }

    fn dressed(&self, game: &Game, rules: &HarmRules) -> (Party, f64) {
        let (mut inventory, mut party, blow_rules) = (Inventory::NOTHING, self.party.clone(), self.rules());
        self.pieces.iter().for_each(|code| inventory.add(*code, 12));
        let outfitter =
            Outfitter { game, rules: &blow_rules, wardrobe: &Wardrobe::of(&blow_rules), inventory: &inventory };
        let rating = self.with_rater(rules, |rater| outfitter.dress(&mut party, rater));
        (party, rating)
    }
}

#[test]
fn a_strictly_better_piece_never_lowers_the_rating() {
    let game = Game::demo();
    let rules = HarmRules::of(&game).unwrap();
    let mut gains = 0;
    for number in 0..1500 {
        let random = &mut SplitMix::derive(&[number]);
        let case = Case::new(&game, &rules, random, 12);
        let (mut better, amount) = (case.clone(), pick(random, &[1, 1, 2, 9]));
        let piece = &mut better.pieces[random.below(case.pieces.len())];
        if objects::WEAPONS.contains(piece) {
            let Weapon { range, fixed, attack, defence } = &mut better.weapons[usize::from(*piece & 15)];
            *[range, fixed, attack, defence][random.below(4)] += amount;
        } else if objects::SHIELDS.contains(piece) {
            better.shields[usize::from(*piece - objects::SHIELDS.start())] += amount;
        } else if (0x1B..0x23).contains(piece) || (0x2C..0x2F).contains(piece) {
            // The next code has more armour. Chaos Gloves are left out, since the Ace needs them.
            *piece += 1;
        }
        let [(_, before), (_, after)] = [&case, &better].map(|case| case.dressed(&game, &rules));
        assert!(after >= before - 1e-12, "case {number}: {before} became {after}");
        gains += u32::from(after > before);
    }
    assert!(gains > 300, "only {gains} changes mattered");
}

#[test]
fn no_way_to_share_the_pieces_rates_higher_than_the_chosen_outfit() {
    let game = Game::demo();
    let rules = HarmRules::of(&game).unwrap();
    for number in 0..150 {
        let random = &mut SplitMix::derive(&[number]);
        let mut case = Case::new(&game, &rules, random, 6);
        case.pieces.retain(|code| objects::is_armour(*code) || objects::WEAPONS.contains(code));
        case.party.members.truncate(2);
        case.party.places = std::array::from_fn(|place| case.party.members.get(place).map_or(NONE, |(id, _)| *id));
        let slots = [
            (fields::LEFT, objects::WEAPONS),
            (fields::BODY, objects::BODY_ARMOUR),
            (fields::SHIELD, objects::SHIELDS),
            (fields::GLOVES, objects::GLOVES),
        ];

        // Each piece goes to the first member, to the second, or to nobody.
        let best = case.with_rater(&rules, |rater| {
            let rating = |way: u32| {
                let mut members = case.party.members.clone();
                for (_, champion) in &mut members {
                    (champion.pockets, champion.gloves) = Default::default();
                }
                for (code, place) in case.pieces.iter().zip(0..) {
                    let Some((id, champion)) = members.get_mut((way / 3_u32.pow(place) % 3) as usize) else { continue };
                    let (field, _) = slots.iter().find(|(_, codes)| codes.contains(code))?;
                    field.set(champion, (*code).into());
                    game.refusal(*id, champion, field).is_none().then_some(())?;
                }
                let estimates = Vec::from_iter(
                    members.iter().enumerate().map(|(slot, (id, member))| rater.in_front(slot, *id, member)),
                );
                Some(rater.rate(&Vec::from_iter(&estimates), &[]))
            };
            (0..3_u32.pow(case.pieces.len() as u32)).filter_map(rating).fold(0.0, f64::max)
        });
        let (_, chosen) = case.dressed(&game, &rules);
        assert!((chosen - best).abs() < 1e-12, "case {number}: {chosen}, and {best} by trying all");
    }
}

#[test]
fn the_spread_has_numpys_percentiles() {
    // numpy.percentile([1, 2, 4, 8, 16, 32], [5, 50, 95])
    let spread = Spread::of([8.0, 1.0, 32.0, 4.0, 2.0, 16.0].into_iter());
    assert_eq!(spread, Some(Spread { low: 1.25, median: 6.0, high: 28.0 }));
    assert_eq!(Spread::of(std::iter::empty()), None);
}
