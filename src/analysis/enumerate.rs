//! Computes a model's distribution without visiting every roll.

use num_bigint::BigUint;
use num_integer::Integer;

use super::Distribution;
use crate::classic::{Generator, quality, scale};
use crate::game::numbers::{ROLL_BOUND, WORST_QUALITY};
use crate::law::{Bout, DiceKind, DoorModel, Law, Mapping, Model, Opposed};
use crate::modern::{Dice, crit_chance_per_mille};

/// The work limit for one query, in machine-word operations: a few seconds' worth.
pub const MAX_WORK: u128 = 4_000_000_000;
/// The cost of creating one big integer, in the same unit.
const WORK_PER_NUMBER: u128 = 32;

/// The cost of running a copy's code from every state of the generator.
pub const WORK_OF_RUNNING_CODE: u128 = 1_000_000;

const WIDEST_DIFFERENCE: usize = ROLL_BOUND as usize - 1;

/// How many of the 2¹⁶ pairs of bytes give each difference of the two opposed rolls, from −99 up.
static ROLL_DIFFERENCES: [u32; 2 * WIDEST_DIFFERENCE + 1] = {
    let mut counts = [0; 2 * WIDEST_DIFFERENCE + 1];
    let mut pair = 0_u32;
    while pair < 1 << 16 {
        let ours = scale(pair as u8, ROLL_BOUND);
        let theirs = scale((pair >> 8) as u8, ROLL_BOUND);
        counts[WIDEST_DIFFERENCE + ours as usize - theirs as usize] += 1;
        pair += 1;
    }
    counts
};

pub fn distribution(model: &Model<'_>, dice: DiceKind) -> Distribution {
    let counts = match (model, dice) {
        (Model::Door(door), _) => return door_distribution(door),
        (Model::Opposed(opposed), DiceKind::Lfsr) => over_the_cycle(|mut rng| opposed.roll(|| rng.step())),
        (Model::Opposed(opposed), DiceKind::Ideal) => over_ideal_bytes(opposed),
        (Model::Measured(measured), _) => over_the_cycle(|rng| measured.blow(rng.state())?.damage.map(u32::from)),
        (Model::Mixture(blows), _) => return mixture(blows, dice),
        (Model::Spell(counts), _) => Counts(counts.to_vec()),
    };
    Distribution::from_ascending(
        (0..).zip(counts.0).filter(|(_, count)| *count > 0).map(|(damage, count)| (damage, count.into())),
    )
}

/// The approximate cost of [`distribution`]. Only the door's dice can make it slow.
pub fn work(model: &Model<'_>) -> u128 {
    let Model::Door(door) = model else { return 0 };
    let count = u128::from(door.strike.dice.count);
    let sides = u128::from(door.strike.dice.sides.max(1));
    let words = count * u128::from(sides.ilog2() + 1) / 64;
    (count / 2 + 2) * count * sides * (WORK_PER_NUMBER + words)
}

/// Weights, indexed by damage.
struct Counts(Vec<u32>);

impl Counts {
    fn add(&mut self, damage: u32, weight: u32) {
        let damage = damage as usize;
        if damage >= self.0.len() {
            self.0.resize(damage + 64, 0);
        }
        self.0[damage] += weight;
    }
}

fn over_the_cycle(damage: impl Fn(Generator) -> Option<u32>) -> Counts {
    let mut counts = Counts(Vec::new());
    for generator in Generator::CYCLE {
        counts.add(damage(generator).unwrap_or(0), 1);
    }
    counts
}

/// Combines weighted blows, after scaling each blow's weights to a common total.
fn mixture(blows: &[(u32, Option<Model<'_>>)], dice: DiceKind) -> Distribution {
    let harmless = || Distribution::from_ascending([(0, Generator::CYCLE.len().into())].into_iter());
    let part =
        |(weight, blow): &(u32, Option<Model<'_>>)| (*weight, blow.as_ref().map(|blow| distribution(blow, dice)));
    let parts: Vec<(u32, Option<Distribution>)> = blows.iter().map(part).collect();
    let totals = parts.iter().filter_map(|(_, part)| Some(part.as_ref()?.total().clone()));
    let Some(common) = totals.reduce(|first, second| first.lcm(&second)) else { return harmless() };
    let mut weights = Vec::new();
    for (weight, part) in &parts {
        match part {
            Some(part) => weights
                .extend(part.weights().iter().map(|(damage, ways)| (*damage, ways * &common / part.total() * weight))),
            None => weights.push((0, &common * weight)),
        }
    }
    Distribution::from_unordered(weights.into_iter())
}

/// The first two bytes matter only through the quality, and the third only through the draw.
fn over_ideal_bytes(model: &Opposed<'_>) -> Counts {
    let mut counts = Counts(Vec::new());
    let mut qualities = [0_u32; WORST_QUALITY as usize + 1];
    for (margin, pairs) in (model.exchange.lead - WIDEST_DIFFERENCE as i32..).zip(ROLL_DIFFERENCES) {
        match quality(margin) {
            Some(quality) => qualities[usize::from(quality)] += pairs,
            None => counts.add(0, pairs * 256),
        }
    }
    let mut draws = vec![0_u32; usize::from(model.exchange.range.max(1))];
    for byte in 0..=255 {
        draws[usize::from(scale(byte, model.exchange.range))] += 1;
    }
    for (quality, pairs) in (0..=WORST_QUALITY).zip(qualities).filter(|(_, pairs)| *pairs > 0) {
        for (draw, bytes) in (0..=255).zip(&draws) {
            counts.add(model.damage(quality, draw), pairs * bytes);
        }
    }
    counts
}

fn door_distribution(model: &DoorModel) -> Distribution {
    let crits = crit_chance_per_mille(model.strike.luck);
    let branches: &[(bool, u32)] = match crits {
        0 => &[(false, 1)],
        1000 => &[(true, 1)],
        _ => &[(false, 1000 - crits), (true, crits)],
    };
    let sums = dice_sums(model.strike.dice);
    let totals = (u32::from(model.strike.dice.count)..).zip(&sums);
    Distribution::from_unordered(totals.flat_map(|(total, ways)| {
        let amount = model.strike.amount(total);
        branches.iter().map(move |(critical, weight)| (model.damage(amount, *critical), ways * weight))
    }))
}

/// The number of ways to roll each sum, from the lowest sum up. Each die is one pass of a sliding window.
fn dice_sums(dice: Dice) -> Vec<BigUint> {
    let sides = usize::from(dice.sides.max(1));
    (0..dice.count).fold(vec![BigUint::from(1_u8)], |ways, _| {
        let mut window = BigUint::ZERO;
        let slide = |sum: usize| {
            window += ways.get(sum).unwrap_or(&BigUint::ZERO);
            if let Some(left_behind) = sum.checked_sub(sides) {
                window -= &ways[left_behind];
            }
            window.clone()
        };
        (0..ways.len() + sides - 1).map(slide).collect()
    })
}

impl Distribution {
    /// The damage of one blow under a law.
    pub fn of(law: &Law, bout: &Bout<'_>, mapping: &Mapping) -> Self {
        distribution(&law.model(bout, mapping), mapping.dice)
    }
}

/// A blow's mean damage. It is quicker than the mean of its [`distribution`].
pub fn mean(blow: &Opposed<'_>, dice: DiceKind) -> f64 {
    let (sum, total) = match dice {
        DiceKind::Lfsr => {
            let damages = Generator::CYCLE.into_iter().filter_map(|mut rng| blow.roll(|| rng.step()));
            (damages.map(u64::from).sum::<u64>(), Generator::CYCLE.len())
        }
        DiceKind::Ideal => {
            ((0..).zip(over_ideal_bytes(blow).0).map(|(damage, count)| damage * u64::from(count)).sum(), 1 << 24)
        }
    };
    sum as f64 / total as f64
}
