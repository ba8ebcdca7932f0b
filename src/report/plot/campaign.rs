//! A campaign: the win rate, and the damage in both directions, along the towers.

use plotters::prelude::*;
use plotters::series::DashedLineSeries;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn, Frame, Heading, MARGIN, WIDTH, colour, figure, label, marker, mesh, svg};
use crate::campaign::Outcome;
use crate::release::TowerName;
use crate::report::campaign::Results;
use crate::text::{plural, shorten};

const PANEL: i32 = 190;
const BETWEEN: i32 = 46;

/// One of the three stacked plots.
struct Panel {
    name: &'static str,
    value: fn(&Outcome) -> f64,
    /// The top of the y axis. If `None`, the highest value sets it.
    top: Option<f64>,
}

const PANELS: [Panel; 3] = [
    Panel { name: "fights won (%)", value: |outcome| 100.0 * outcome.win_rate().unwrap_or(0.0), top: Some(100.0) },
    Panel { name: "damage dealt", value: |outcome| outcome.damage.dealt.to_f64(), top: None },
    Panel { name: "damage taken", value: |outcome| outcome.damage.taken.to_f64(), top: None },
];

fn plot_campaign(results: &Results<'_>) -> String {
    let runs = plural(results.runs as usize, "fight");
    let mut notes =
        vec![format!("Damage is the mean of one attack. Win rates are sampled: {runs} against each monster or team.")];
    if let [own, other] = &results.played[..] {
        notes.push(format!("Solid: {}. Dashed: {}.", shorten(own.name, 40), shorten(other.name, 40)));
    }
    let laws = results.laws.iter().collect();
    let heading = Heading {
        title: "The whole game, tower by tower",
        mapping: results.mapping,
        laws,
        has_legend: true,
        is_exact: false,
        notes,
    };
    let is_played = |tower: &&TowerName| results.played.iter().any(|played| played.in_tower(tower).is_some());
    let towers: Vec<&TowerName> = results.played[0].game.edition().towers().iter().filter(is_played).collect();
    svg(&heading, (PANEL + BETWEEN) * PANELS.len() as i32, |area, top| {
        let tops = (top..).step_by((PANEL + BETWEEN) as usize);
        PANELS.iter().zip(tops).try_for_each(|(panel, top)| draw(area, top, panel, results, &towers))
    })
}

fn draw(area: &Area<'_>, top: i32, panel: &Panel, results: &Results<'_>, towers: &[&TowerName]) -> Drawn {
    let outcomes = results.played.iter().flat_map(|played| played.outcomes.iter().flatten());
    let highest = panel.top.unwrap_or_else(|| outcomes.map(panel.value).fold(1.0, f64::max));
    let frame = Frame { left: 84, right: WIDTH - 2 * MARGIN, top, bottom: top + PANEL };
    let mut chart = frame.chart(area, -0.5..towers.len() as f64 - 0.5, -0.04 * highest..1.06 * highest)?;
    mesh(&mut chart, [0, 6], &figure, &figure)?;
    for (place, tower) in towers.iter().enumerate() {
        // Whole titles would overlap.
        let name = tower.title.trim_end_matches(" Tower");
        label(area, name, (chart.backend_coord(&(place as f64, 0.0)).0, frame.bottom + 16), HPos::Center)?;
    }
    // The first law of the copy's own campaign is drawn last, and so lies on top.
    for (copy, played) in results.played.iter().enumerate().rev() {
        for (number, law) in results.laws.iter().enumerate().rev() {
            let point = |(place, tower): (usize, &&TowerName)| {
                let outcome = &played.in_tower(tower)?.1[number];
                outcome.win_rate().map(|_| (place as f64, (panel.value)(outcome)))
            };
            let points: Vec<(f64, f64)> = towers.iter().enumerate().filter_map(point).collect();
            let style = colour(law).stroke_width(2);
            if copy > 0 {
                chart.draw_series(DashedLineSeries::new(points, 7, 6, style))?;
                continue;
            }
            chart.draw_series(LineSeries::new(points.iter().copied(), style))?;
            for point in &points {
                marker(area, law, chart.backend_coord(point))?;
            }
        }
    }
    frame.name_axes(area, "", 0, panel.name)
}

impl Results<'_> {
    pub fn plot(&self) -> String {
        plot_campaign(self)
    }
}
