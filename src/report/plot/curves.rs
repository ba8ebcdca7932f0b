//! Mean damage along one axis: a line chart for a numeric axis, and rows of dots for an axis of names.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{
    Area, CHARACTER, Drawn, Frame, GRID, Heading, INK, LINE, MARGIN, WIDTH, colour, figure, integer_tick_label, label,
    marker, mesh, svg,
};
use crate::analysis::Curves;
use crate::law::Mapping;
use crate::text::shorten;

const MEAN: &str = "mean damage of one blow";
const HEIGHT: i32 = 380;
const BELOW: i32 = 50;
const ROW: i32 = 26;
const MOST_MARKERS: usize = 20;

/// An SVG of each law's mean. On a numeric axis, the point where each law first crosses the first law is circled and
/// listed.
pub fn plot_curves(curves: &Curves, title: &str, mapping: &Mapping) -> String {
    let laws = curves.means.iter().map(|(law, _)| law).collect();
    let highest = curves.means.iter().flat_map(|(_, means)| means).copied().fold(1.0, f64::max) * 1.06;
    let heading = Heading { title, mapping, laws, has_legend: true, is_exact: true, notes: Vec::new() };
    match &curves.values {
        Some(values) if values.len() > 1 => {
            let heading = Heading { notes: crossings(curves), ..heading };
            svg(&heading, HEIGHT + BELOW, |area, top| lines(area, top, curves, values, highest))
        }
        _ => svg(&heading, ROW * curves.labels.len() as i32 + BELOW, |area, top| dots(area, top, curves, highest)),
    }
}

fn crossings(curves: &Curves) -> Vec<String> {
    let [(first, _), _, ..] = &curves.means[..] else { return Vec::new() };
    let places = curves.crossovers().into_iter().map(|at| format!("{} at {}", at.law.name, curves.labels[at.point]));
    vec![match places.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("No law crosses {} in this range.", first.name),
        places => format!("Ringed where a law first crosses {}: {places}.", first.name),
    }]
}

fn lines(area: &Area<'_>, top: i32, curves: &Curves, values: &[i64], highest: f64) -> Drawn {
    let frame = Frame { left: 84, right: WIDTH - 2 * MARGIN, top, bottom: top + HEIGHT };
    let mut chart = frame.chart(area, values[0] as f64..values[values.len() - 1] as f64, 0.0..highest)?;
    mesh(&mut chart, [9, 8], &integer_tick_label, &figure)?;
    for (law, means) in &curves.means {
        let points = || values.iter().zip(means).map(|(value, mean)| (*value as f64, *mean));
        chart.draw_series(LineSeries::new(points(), colour(law).stroke_width(2)))?;
        for point in points().step_by(values.len().div_ceil(MOST_MARKERS)) {
            marker(area, law, chart.backend_coord(&point))?;
        }
    }
    for crossover in curves.crossovers() {
        let (x, y) = chart.backend_coord(&(values[crossover.point] as f64, crossover.mean));
        area.draw(&Circle::new((x, y), 11, INK.stroke_width(2)))?;
        area.draw(&PathElement::new([(x, (y + 11).min(frame.bottom)), (x, frame.bottom)], INK))?;
    }
    frame.name_axes(area, &curves.axis, BELOW - 6, MEAN)
}

fn dots(area: &Area<'_>, top: i32, curves: &Curves, highest: f64) -> Drawn {
    let labels: Vec<String> = curves.labels.iter().map(|text| shorten(text, 22)).collect();
    let longest = labels.iter().map(|text| text.chars().count()).max().unwrap_or(0) as i32;
    let left = MARGIN + LINE + 18 + CHARACTER * longest.max(2) + longest;
    let frame = Frame { left, right: WIDTH - 2 * MARGIN, top, bottom: top + ROW * labels.len() as i32 };
    let mut chart = frame.chart(area, 0.0..highest, 0.0..1.0)?;
    mesh(&mut chart, [7, 0], &figure, &figure)?;
    for ((point, text), y) in labels.iter().enumerate().zip((top + ROW / 2..).step_by(ROW as usize)) {
        label(area, text, (left - 14, y), HPos::Right)?;
        area.draw(&PathElement::new([(left, y), (frame.right, y)], GRID))?;
        for (law, means) in &curves.means {
            marker(area, law, (chart.backend_coord(&(means[point], 0.0)).0, y))?;
        }
    }
    // The name of a short axis would not fit beside it.
    let has_room = frame.bottom - top >= CHARACTER * curves.axis.len() as i32;
    frame.name_axes(area, MEAN, BELOW - 6, if has_room { &curves.axis } else { "" })
}
