//! Each law's distribution, one above the other on the same axes.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Frame, Heading, INK, LINE, MARGIN, WIDTH, colour, figure, integer_tick_label, label, mesh, svg};
use crate::analysis::{Comparison, Finding, percent};
use crate::law::Mapping;

const PANEL: i32 = 150;
/// Wider ranges are gathered into bins, so that every bar can be seen.
const MOST_BARS: u32 = 160;

/// An SVG with one bar chart for each law.
pub fn plot_distributions(comparison: &Comparison, title: &str, mapping: &Mapping) -> String {
    let findings = &comparison.findings;
    let most = findings.iter().map(|finding| finding.summary.max).max().unwrap_or(0).max(4);
    let bin = (most + 1).div_ceil(MOST_BARS);
    let bars: Vec<Vec<f64>> = findings.iter().map(|finding| percentages(finding, bin)).collect();
    let tallest = bars.iter().flatten().copied().fold(0.0, f64::max);
    let binning = if bin > 1 { format!(" Each bar covers {bin} points of damage.") } else { String::new() };
    let notes = vec![format!("The triangle marks each mean.{binning}")];
    let laws = findings.iter().map(|finding| &finding.law).collect();
    let heading = Heading { title, mapping, laws, has_legend: false, is_exact: true, notes };
    svg(&heading, PANEL * findings.len() as i32 + LINE, |area, top| {
        let whole = Frame { left: 84, right: WIDTH - 2 * MARGIN, top, bottom: top + PANEL * findings.len() as i32 };
        for ((finding, bars), top) in findings.iter().zip(&bars).zip((top..).step_by(PANEL as usize)) {
            let frame = Frame { top: top + LINE + 4, bottom: top + PANEL - 34, ..whole };
            let law = &finding.law;
            let summary = &finding.summary;
            let width = f64::from(bin);
            area.draw(&Rectangle::new([(frame.left, top + 3), (frame.left + 12, top + 15)], colour(law).filled()))?;
            let key = format!("{}: mean {:.2}, no damage {}", law.name, summary.mean, percent(summary.no_damage));
            label(area, &key, (frame.left + 20, top + 9), HPos::Left)?;
            let mut chart = frame.chart(area, -0.6..f64::from(most) + width, 0.0..tallest * 1.15)?;
            mesh(&mut chart, [9, 4], &integer_tick_label, &figure)?;
            chart.draw_series((0..).zip(bars).filter(|(_, height)| **height > 0.0).map(|(index, height)| {
                let start = f64::from(index) * width - 0.5;
                Rectangle::new([(start + 0.1 * width, 0.0), (start + 0.9 * width, *height)], colour(law).filled())
            }))?;
            let x = chart.backend_coord(&(summary.mean, 0.0)).0;
            area.draw(&Polygon::new([(x - 5, frame.top), (x + 5, frame.top), (x, frame.top + 9)], INK.filled()))?;
        }
        whole.name_axes(area, "damage of one blow", 8, "chance (%)")
    })
}

fn percentages(finding: &Finding, bin: u32) -> Vec<f64> {
    let mut bars = vec![0.0; (finding.summary.max / bin + 1) as usize];
    for (damage, _) in finding.distribution.weights() {
        bars[(damage / bin) as usize] += 100.0 * finding.distribution.chance(*damage).to_f64();
    }
    bars
}
