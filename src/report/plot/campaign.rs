//! A campaign: the win rate with its range over the parties, and the damage in both directions, along the towers.

use plotters::prelude::*;
use plotters::series::DashedLineSeries;
use plotters::style::text_anchor::HPos;

use super::canvas::{
    Area, Drawn, Frame, Heading, LINE, MARGIN, WIDTH, colour, figure, integer_tick_label, label, marker, mesh, svg,
};
use crate::campaign::Outcome;
use crate::law::Law;
use crate::law_choice::ParameterFit;
use crate::report::campaign::Results;
use crate::text::{list_with, printable, shorten};

const TITLE: &str = "The whole game, tower by tower";
/// The room under a panel, for the towers' names.
const BELOW: i32 = 64;
const FIT_HEIGHT: i32 = 150;
const BAND_OPACITY: f64 = 0.18;

/// One of the stacked plots.
struct Panel {
    name: &'static str,
    height: i32,
    value: fn(&Outcome) -> f64,
    /// Whether the values are win rates, which go up to 100 and have a band.
    is_won: bool,
}

const PANELS: [Panel; 3] = [
    Panel {
        name: "fights won (%)",
        height: 290,
        value: |outcome| 100.0 * outcome.total().win_rate().unwrap_or(0.0),
        is_won: true,
    },
    Panel { name: "damage dealt", height: 140, value: |outcome| outcome.damage.dealt().to_f64(), is_won: false },
    Panel { name: "damage taken", height: 140, value: |outcome| outcome.damage.taken().to_f64(), is_won: false },
];

fn frame(top: i32, height: i32) -> Frame {
    Frame { left: 84, right: WIDTH - 2 * MARGIN, top, bottom: top + height }
}

impl Results<'_> {
    pub fn plot(&self, title: Option<&str>) -> String {
        let own = &self.played[0];
        let party = match (self.has_named_party, own.course.game().is_save()) {
            (true, _) => "the named party",
            (false, true) => "the save's party",
            (false, false) => "the game's quick-start party",
        };
        let setting = Some(list_with("and", &self.setting_in_words())).filter(|words| !words.is_empty());
        let mut notes = vec![
            format!("Lines: {party}{}.", setting.map_or_else(String::new, |words| format!(", with {words}"))),
            format!("Bands: other choices of champions (nine in ten of {}).", self.parties_in_words()),
            "Damage is the exact mean of one attack by a member, or at one.".to_owned(),
        ];
        if self.laws().any(|(_, law)| law.is_scaled()) {
            notes.push(format!("Armour scale {}.", self.setting.armour_scale));
        }
        if self.played.iter().any(|played| played.itinerary().why_by_floor.is_some()) {
            notes.push("Played floor by floor, without a route.".to_owned());
        }
        if let [own, other] = &self.played[..] {
            notes.push(format!(
                "Solid, with bands: {}. Dashed: {}.",
                shorten(&own.course.name, 40),
                shorten(&other.course.name, 40)
            ));
        }
        let title = printable(title.unwrap_or(TITLE));
        let laws = self.laws().map(|(_, law)| law).collect();
        let heading =
            Heading { title: &title, mapping: &self.chosen.mapping, laws, has_legend: true, is_exact: false, notes };
        let fitted = Vec::from_iter(
            self.chosen.parameter_fit.iter().flat_map(|fit| fit.best.iter().map(move |(name, _)| (fit, name))),
        );
        let height =
            PANELS.iter().map(|panel| panel.height + BELOW).sum::<i32>() + (FIT_HEIGHT + BELOW) * fitted.len() as i32;
        svg(&heading, height, |area, mut top| {
            for panel in &PANELS {
                self.draw(area, frame(top, panel.height), panel)?;
                top += panel.height + BELOW;
            }
            for (fit, name) in fitted {
                let (_, law) =
                    self.laws().find(|(_, law)| law.name == fit.law).expect("the fitted law is a chosen one");
                draw_errors(area, frame(top, FIT_HEIGHT), fit, name, law)?;
                top += FIT_HEIGHT + BELOW;
            }
            Ok(())
        })
    }

    fn draw(&self, area: &Area<'_>, frame: Frame, panel: &Panel) -> Drawn {
        let towers = self.all_towers();
        let places = || (0..).map(f64::from).zip(towers.keys().copied());
        // The first law of the copy's own campaign is drawn last, and so lies on top.
        let mut lines = Vec::new();
        for (copy, played) in self.played.iter().enumerate().rev() {
            for (number, law) in self.laws().rev() {
                let outcomes = places().map(|(place, tower)| (place, played.in_tower(tower, number)));
                let points = outcomes.filter(|(_, outcome)| !outcome.tallies.is_empty());
                lines.push((
                    copy,
                    law,
                    Vec::from_iter(points.map(|(place, outcome)| (place, (panel.value)(&outcome)))),
                ));
            }
        }
        let values = lines.iter().flat_map(|(.., points)| points).map(|(_, value)| *value);
        let highest = if panel.is_won { 100.0 } else { values.fold(1.0, f64::max) };
        let mut chart = frame.chart(area, -0.5..towers.len() as f64 - 0.5, -0.04 * highest..1.06 * highest)?;
        mesh(&mut chart, [0, if panel.is_won { 6 } else { 4 }], &figure, &figure)?;
        for (place, name) in (0..).map(f64::from).zip(towers.values()) {
            let x = chart.backend_coord(&(place, 0.0)).0;
            for (word, y) in name.title.split(' ').zip((frame.bottom + 16..).step_by(LINE as usize - 3)) {
                label(area, word, (x, y), HPos::Center)?;
            }
        }
        for (number, law) in self.laws().rev().filter(|_| panel.is_won) {
            let mut band = Vec::from_iter(
                places().filter_map(|(place, tower)| Some((place, self.played[0].parties[number].spread(tower)?))),
            );
            // A band over one tower would have no width.
            if let [(place, spread)] = band[..] {
                band = vec![(place - 0.1, spread), (place + 0.1, spread)];
            }
            let upper = band.iter().map(|(place, spread)| (*place, 100.0 * spread.high));
            let outline =
                Vec::from_iter(upper.chain(band.iter().rev().map(|(place, spread)| (*place, 100.0 * spread.low))));
            chart.draw_series([Polygon::new(outline, colour(law).mix(BAND_OPACITY))])?;
        }
        for (copy, law, points) in lines {
            let style = colour(law).stroke_width(2);
            if copy > 0 {
                chart.draw_series(DashedLineSeries::new(points, 7, 6, style))?;
                continue;
            }
            chart.draw_series(LineSeries::new(points.iter().copied(), style))?;
            points.iter().try_for_each(|point| marker(area, law, chart.backend_coord(point)))?;
        }
        frame.name_axes(area, "", 0, panel.name)
    }
}

/// The least error at each value of one fitted parameter, with a mark at the best.
fn draw_errors(area: &Area<'_>, frame: Frame, fit: &ParameterFit, name: &str, law: &Law) -> Drawn {
    let curve = Vec::from_iter(fit.curve(name).into_iter().map(|(value, error)| (f64::from(value), error)));
    let (first, last) = (curve[0].0, curve[curve.len() - 1].0);
    let (margin, highest) =
        (0.5_f64.max(0.02 * (last - first)), curve.iter().map(|(_, error)| *error).fold(0.1, f64::max));
    let mut chart = frame.chart(area, first - margin..last + margin, -0.04 * highest..1.06 * highest)?;
    mesh(&mut chart, [6, 4], &integer_tick_label, &figure)?;
    chart.draw_series(LineSeries::new(curve, colour(law).stroke_width(2)))?;
    let best = fit.best.get(name).unwrap_or_default();
    marker(area, law, chart.backend_coord(&(best.into(), fit.error)))?;
    frame.name_axes(area, &format!("{name}: closest to classic at {best}"), 46, "error of the fit")
}
