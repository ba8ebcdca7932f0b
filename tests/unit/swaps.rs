//! The swaps lead to the outfit that was wanted, from any inventory.

use super::{Swapping, contents, outfits, slot};
use crate::campaign::inventory::Inventory;
use crate::campaign::outfit::{Outfitter, Wardrobe};
use crate::campaign::rating::{Means, Rater};
use crate::classic::Rules;
use crate::classic::harm::HarmRules;
use crate::fight::{Group, Party};
use crate::game::{Champion, Game, objects};
use crate::law::{CLASSIC, Mapping};
use crate::seed::SplitMix;

/// Hands and pockets with any weapons, armour, bows, arrows and food, of which about one in `fullness` is empty.
fn fill(champion: &mut Champion, fullness: usize, random: &mut SplitMix) {
    champion.pockets.counts = [0; 4];
    for number in [0, 1, 5, 6, 7, 8, 9, 10, 11, 12] {
        *slot(champion, number) = 0;
    }
    for number in [0, 1, 5, 6, 7, 8, 9, 10, 11, 12] {
        let kinds = [0x1B..=0x2F, objects::WEAPONS, objects::BOWS, objects::COUNTED, objects::MEALS];
        let kind = kinds[random.below(kinds.len())].clone();
        let code = random.within(kind);
        if random.one_in(fullness) || objects::COUNTED.contains(&code) && champion.pockets.holds(code) {
            continue;
        }
        *slot(champion, number) = code;
        if objects::COUNTED.contains(&code) {
            champion.pockets.counts[objects::count_index(code)] = random.within(1..=99);
        }
    }
}

#[test]
fn unless_they_lack_room_the_swaps_give_each_member_what_it_is_to_fight_with() {
    let (game, mapping) = (Game::demo(), Mapping::default());
    let (rules, blow_rules) = (HarmRules::of(&game).unwrap(), Rules::of(&game).unwrap());
    let groups = [Group::named(&game, &rules, &["monster:level=6".to_owned()]).unwrap()];
    let mut blocked = 0;
    for case in 0..2000 {
        let random = &mut SplitMix::derive(&[case]);
        let mut party = Party::named(&game, &rules, &[]).unwrap();
        party.members.iter_mut().for_each(|(_, champion)| fill(champion, [2, 5, 30][case as usize % 3], random));
        let (mut wanted, blows, means) = (party.clone(), CLASSIC.blows(&blow_rules, &mapping), &mut Means::default());
        let outfitter = Outfitter {
            game: &game,
            rules: &blow_rules,
            wardrobe: &Wardrobe::of(&blow_rules),
            inventory: &Inventory::of(&party),
        };
        outfitter.dress(&mut wanted, &mut Rater::new(&rules, &blows, means, &party, &groups));

        let mut swapping =
            Swapping { game: &game, party: party.clone(), wanted: &wanted, swaps: Vec::new(), was_blocked: false };
        outfits(&wanted).into_iter().for_each(|swap| swapping.apply(swap));
        let others = |party: &Party| {
            let mut codes = Vec::from_iter(
                party.members.iter().flat_map(|(_, champion)| contents(champion)).filter(|code| *code > 4),
            );
            codes.sort_unstable();
            codes
        };
        assert_eq!(
            (Inventory::of(&swapping.party), others(&swapping.party)),
            (Inventory::of(&party), others(&party)),
            "case {case}"
        );
        blocked += u32::from(swapping.was_blocked);
        for ((id, got), (_, wanted)) in
            swapping.party.members.iter().zip(&wanted.members).filter(|_| !swapping.was_blocked)
        {
            let armour = |champion: &Champion| blow_rules.armour().terms(champion).total();
            assert!(armour(got) >= armour(wanted), "case {case}");
            assert!(wanted.weapon_code().is_none_or(|code| got.weapon_code() == Some(code)), "case {case}");
            let shot = |champion| rules.shot(*id, champion).map(|shot| (shot.bow, shot.arrows, shot.count));
            assert!(
                shot(wanted).is_none_or(|(bow, arrows, count)| shot(got)
                    .is_some_and(|got| (got.0, got.1) == (bow, arrows) && got.2 >= count)),
                "case {case}"
            );
        }
    }
    assert!(blocked < 100, "{blocked} parties lack room");
}
