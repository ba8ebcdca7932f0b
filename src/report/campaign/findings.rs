//! What a campaign shows, as sentences. A difference is stated only where it holds across the parties.

use super::tables::range;
use super::{Results, span};
use crate::analysis::percent;
use crate::campaign::{FEWEST_RUNS, Outcome, Played, Protection, Spread};
use crate::law::{Law, OWN};
use crate::release::TowerName;
use crate::text::{list_with, plural};

/// Undecided fights are reported only if they are at least this share of a tower's fights.
const NOTABLE: f64 = 0.01;

/// A difference holds only if it is at least this large at its weaker end, since sampling moves that end by up to a
/// point.
const MARGIN: f64 = 0.01;

/// Two sides in one tower: two laws, or two copies.
struct Gap {
    tower: &'static TowerName,
    /// The campaign's own party's win rate on each side.
    rates: [f64; 2],
    /// Each other party's win rate on the first side, less the same party's on the second.
    difference: Spread,
    is_precise: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Easier,
    Harder,
    Same,
    /// The difference does not hold across the parties.
    Unclear,
}

impl Gap {
    fn direction(&self) -> Direction {
        match self.difference {
            Spread { low, .. } if low >= MARGIN => Direction::Easier,
            Spread { high, .. } if high <= -MARGIN => Direction::Harder,
            Spread { low, high, .. }
                if [low, high, self.rates[0] - self.rates[1]].iter().all(|gap| gap.abs() < MARGIN)
                    && self.is_precise =>
            {
                Direction::Same
            }
            _ => Direction::Unclear,
        }
    }

    fn in_words(&self) -> String {
        let [own, other] = self.rates.map(percent);
        let own = if own == other { format!("{own} either way") } else { format!("{own} instead of {other}") };
        let [low, high] = [self.difference.low, self.difference.high].map(points);
        format!("this party wins {own}, and for nine in ten other parties the change is {low} to {high} points")
    }
}

/// A difference of win rates in points, with its sign. It is 0 only if it is exactly that.
fn points(difference: f64) -> String {
    match 100.0 * difference {
        0.0 => "0".to_owned(),
        points @ -0.95..0.95 => format!("{:+.1}", points.abs().max(0.1).copysign(points)),
        points => format!("{points:+.0}"),
    }
}

/// Whether each other party fights often enough in a tower for one fight to count a point or less.
fn is_precise(played: &Played<'_>, tower: usize, runs: u64) -> bool {
    let groups: usize = played.itinerary().stages_in(tower).map(|(_, stage)| stage.groups.len()).sum();
    (groups as u64 * runs) as f64 * MARGIN >= 1.0
}

/// Pairs two sides' win rates in each tower. Each side is a copy's campaign and the index of a law.
fn gaps([(first, first_law), (second, second_law)]: [(&Played<'_>, usize); 2], runs: u64) -> Vec<Gap> {
    let gap = |(number, tower)| {
        let rate = |played: &Played<'_>, law| played.in_tower(number, law).total().win_rate();
        let difference = first.parties[first_law].difference(&second.parties[second_law], number)?;
        let rates = [rate(first, first_law)?, rate(second, second_law)?];
        Some(Gap { tower, rates, difference, is_precise: is_precise(first, number, runs) })
    };
    first.towers().filter_map(gap).collect()
}

/// Where one side is easier or harder than `other`, as in `easier than classic in the Keep`. Empty if it is nowhere.
fn claims(other: &str, gaps: &[Gap]) -> Vec<String> {
    let with = |direction| gaps.iter().filter(move |gap| gap.direction() == direction);
    let towers = |direction| match with(direction).count() {
        count if count == gaps.len() && count > 1 => "every tower".to_owned(),
        _ => list_with("and", &Vec::from_iter(with(direction).map(|gap| gap.tower.to_string()))),
    };
    let claims = [(Direction::Easier, "easier"), (Direction::Harder, "harder")].into_iter();
    let claims = claims.filter(|(direction, _)| with(*direction).next().is_some());
    claims.map(|(direction, word)| format!("{word} than {other} in {}", towers(direction))).collect()
}

/// One clause on where `subject` is easier or harder than `other`.
fn verdict(subject: &str, other: &str, gaps: &[Gap]) -> String {
    let is_clear = |gap: &Gap| matches!(gap.direction(), Direction::Easier | Direction::Harder);
    match claims(other, gaps).join(", and ") {
        claims if claims.is_empty() => {
            format!("{subject} is neither clearly easier nor harder than {other} in any tower")
        }
        claims if gaps.iter().all(is_clear) => format!("{subject} is {claims}"),
        claims => format!("{subject} is {claims}, with no clear difference elsewhere"),
    }
}

/// Sentences on where `subject` is easier or harder than `other`, and where that depends on the party.
fn comparison(subject: &str, other: &str, gaps: &[Gap]) -> Option<String> {
    let with = |direction| gaps.iter().filter(move |gap| gap.direction() == direction);
    let clear = Vec::from_iter(with(Direction::Easier).chain(with(Direction::Harder)));
    let widest = greatest(clear.iter(), |gap| gap.difference.median.abs());
    let claim = widest.map(|widest| {
        let place =
            if clear.len() > 1 { format!(", and the gap is widest in {}", widest.tower) } else { String::new() };
        format!("{subject} is {}{place}. There, {}.", claims(other, gaps).join(", and "), widest.in_words())
    });
    let doubt = greatest(with(Direction::Unclear), |gap| gap.difference.high - gap.difference.low).map(|widest| {
        let example = format!("In {}, for example, {}.", widest.tower, widest.in_words());
        match claim {
            Some(_) => format!("Elsewhere, no difference holds across the parties. {example}"),
            None => format!("{subject} differs from {other} in no way that holds across the parties. {example}"),
        }
    });
    let same = || {
        (!gaps.is_empty())
            .then(|| format!("{subject} gives nine parties in ten the win rates of {other}, to within a point."))
    };
    claim.into_iter().chain(doubt).reduce(|claim, doubt| format!("{claim} {doubt}")).or_else(same)
}

/// The first of the items with the greatest key.
fn greatest<T>(items: impl DoubleEndedIterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    items.rev().max_by(|first, second| key(first).total_cmp(&key(second)))
}

impl Results<'_> {
    /// At most three sentences: what is easier or harder, the widest gap, and how the party fares.
    pub fn summary(&self) -> Vec<String> {
        let (own, baseline) = (&self.played[0], &*self.chosen.laws[self.baseline].name);
        // Two copies are compared as each one plays. That takes the law `own`, so without it the sentence names its law.
        let as_played = self.laws().find(|(_, law)| law.name == OWN).map(|(number, _)| number);
        let of_copies = self.played.get(1).map(|other| {
            let (name, law) = (&own.course.name, as_played.unwrap_or(self.baseline));
            let subject = if as_played.is_some() { name.clone() } else { format!("{name} under {baseline}") };
            (subject, other.course.name.as_str(), [(own, law), (other, law)])
        });
        let is_told = |number| number == self.baseline || of_copies.is_some() && Some(number) == as_played;
        let of_laws = Vec::from_iter(self.laws().filter(|(number, _)| !is_told(*number)).map(|(number, law)| {
            let subject =
                if law.name == OWN { format!("{} as it plays", own.course.name) } else { law.name.to_string() };
            (subject, baseline, [(own, number), (own, self.baseline)])
        }));
        let pairs = of_laws.into_iter().chain(of_copies);
        let pairs = Vec::from_iter(
            pairs.map(|(subject, other, sides)| (subject, other, gaps(sides, self.runs_of_other_parties))),
        );
        let pairs = Vec::from_iter(pairs.iter().filter(|(.., gaps)| !gaps.is_empty() && self.too_few().is_none()));

        let verdicts = Vec::from_iter(pairs.iter().map(|(subject, other, gaps)| verdict(subject, other, gaps)));
        let all_gaps = pairs.iter().flat_map(|(subject, _, gaps)| gaps.iter().map(move |gap| (subject, gap)));
        let clear = all_gaps.filter(|(_, gap)| matches!(gap.direction(), Direction::Easier | Direction::Harder));
        let widest = greatest(clear, |(_, gap)| gap.difference.median.abs())
            .map(|(subject, gap)| format!("The widest gap is for {subject} in {}: {}.", gap.tower, gap.in_words()));
        let verdicts = (!verdicts.is_empty()).then(|| format!("{}.", verdicts.join("; ")));
        verdicts.into_iter().chain(widest).chain(self.overview().into_iter().take(1)).collect()
    }

    /// How the party fares, where each law differs from the baseline, where two copies differ, and what cannot be hurt.
    pub fn findings(&self) -> Vec<String> {
        let own = &self.played[0];
        let mut findings = vec![self.overview().join(" ")];
        let baseline = &self.chosen.laws[self.baseline].name;
        let mut pairs = Vec::new();
        for played in &self.played {
            for (number, law) in self.laws().filter(|(number, _)| *number != self.baseline) {
                let subject = format!("{}{}", law.name, self.in_copy(played));
                pairs.push((subject, &**baseline, [(played, number), (played, self.baseline)]));
            }
        }
        if let Some(other) = self.played.get(1) {
            let subject = |law: &Law| format!("Under {}, {}", law.name, own.course.name);
            pairs.extend(
                self.laws().map(|(number, law)| (subject(law), &*other.course.name, [(own, number), (other, number)])),
            );
        }
        match self.too_few() {
            None => findings.extend(pairs.into_iter().filter_map(|(subject, other, sides)| {
                comparison(&subject, other, &gaps(sides, self.runs_of_other_parties))
            })),
            Some(few) => findings.extend(
                (!pairs.is_empty())
                    .then(|| format!("With only {few}, no difference can be said to hold across parties.")),
            ),
        }
        findings.extend(self.played.iter().flat_map(|played| self.immune(played)));
        findings.extend(self.played.iter().flat_map(|played| self.undecided(played)));
        let caveats = self.played.iter().flat_map(|played| played.itinerary().caveats(&played.course.name));
        findings.extend(caveats.map(|caveat| format!("{caveat}.")));
        findings
    }

    /// The parties or the runs, if there are too few of them to claim anything of all parties.
    fn too_few(&self) -> Option<String> {
        let runs = self.runs_of_other_parties;
        let of_runs = (runs < FEWEST_RUNS).then(|| format!("{} against each group", plural(runs as usize, "fight")));
        (!self.played[0].parties[0].are_enough()).then(|| self.parties_in_words()).or(of_runs)
    }

    /// The main setting, where it is not the usual one: `with Antimage`, `2 levels higher`.
    pub(in crate::report) fn setting_in_words(&self) -> Vec<String> {
        let (spell, level) = (self.setting.spell, self.setting.level);
        let spell = (spell != Protection::None).then(|| format!("the spell {}", spell.name()));
        spell.into_iter().chain((level != 0).then(|| format!("its levels moved by {level:+}"))).collect()
    }

    /// The party's best and worst tower under the baseline, and the tower in which the choice of party matters most.
    fn overview(&self) -> Vec<String> {
        let (own, law) = (&self.played[0], self.baseline);
        let rate = |(number, tower)| Some((own.in_tower(number, law).total().win_rate()?, tower, number));
        let towers = Vec::from_iter(own.towers().filter_map(rate));
        let extremes = greatest(towers.iter(), |(rate, ..)| -rate).zip(greatest(towers.iter(), |(rate, ..)| *rate));
        let Some(((worst, hardest, _), (best, easiest, _))) = extremes else {
            return vec!["The party has no monsters to fight.".to_owned()];
        };
        let setting = self.setting_in_words();
        let with = if setting.is_empty() { String::new() } else { format!(", with {}", list_with("and", &setting)) };
        let mut text = format!("Under {}{}{with}, the party wins ", self.chosen.laws[law].name, self.in_copy(own));
        text += &match towers.len() {
            1 => format!("{} of its fights in {easiest}.", percent(*best)),
            _ if best == worst => format!("{} of its fights in every tower.", percent(*best)),
            _ => format!("from {} of its fights in {easiest} to {} in {hardest}.", percent(*best), percent(*worst)),
        };
        let precise = towers.iter().filter(|(.., number)| is_precise(own, *number, self.runs_of_other_parties));
        let spreads = precise.filter_map(|(_, tower, number)| Some((tower, own.parties[law].spread(*number)?)));
        let widest =
            greatest(spreads, |(_, spread)| spread.high - spread.low).filter(|(_, spread)| spread.high > spread.low);
        let of_champions = widest.filter(|_| self.too_few().is_none()).map(|(tower, spread)| {
            format!(
                "The choice of champions matters most in {tower}, where nine parties in ten win {}.",
                range(&spread)
            )
        });
        [text].into_iter().chain(of_champions).collect()
    }

    /// The words ` in NAME` when two copies are compared; otherwise empty.
    fn in_copy(&self, played: &Played<'_>) -> String {
        if self.played.len() > 1 { format!(" in {}", played.course.name) } else { String::new() }
    }

    /// Sentences on the fights that nobody won. The table shows only wins, and the other fights are not all losses.
    fn undecided(&self, played: &Played<'_>) -> Vec<String> {
        self.by_law(played, "some fights end with no winner", |_, tower, outcome| {
            let total = outcome.total();
            let rate = Some(total.per_run(total.draws + total.out_of_time)).filter(|rate| *rate >= NOTABLE)?;
            Some(format!("{} in {tower}", percent(rate)))
        })
    }

    fn immune(&self, played: &Played<'_>) -> Vec<String> {
        self.by_law(played, "no blow or arrow can hurt these monsters", |number, tower, outcome| {
            let immune = &outcome.damage.immune;
            let all = played.itinerary().stages_in(number).flat_map(|(_, stage)| stage.monsters()).count();
            let levels = span(immune.iter().map(|(_, level)| *level));
            (!immune.is_empty()).then(|| format!("{} of {all} in {tower} (level {levels})", immune.len()))
        })
    }

    /// For each law, a sentence that lists what `find` says of the towers, if it says anything.
    fn by_law(
        &self,
        played: &Played<'_>,
        what: &str,
        find: impl Fn(usize, &TowerName, &Outcome) -> Option<String>,
    ) -> Vec<String> {
        let whose = self.in_copy(played);
        let sentence = |(number, law): (usize, &Law)| {
            let towers = Vec::from_iter(
                played.towers().filter_map(|(tower, name)| find(tower, name, &played.in_tower(tower, number))),
            );
            (!towers.is_empty()).then(|| format!("Under {}{whose}, {what}: {}.", law.name, list_with("and", &towers)))
        };
        self.laws().filter_map(sentence).collect()
    }
}
