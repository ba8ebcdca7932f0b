//! The difference between two laws over two axes.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Area, CHARACTER, Drawn, Frame, Heading, INK, LINE, MARGIN, WIDTH, font, label, svg};
use crate::analysis::{Axis, Surface};
use crate::law::Mapping;
use crate::text::shorten;

const LEAST_HEIGHT: i32 = 360;
const MOST_HEIGHT: i32 = 720;
const KEY_HEIGHT: i32 = 74;
/// Blue to orange through white, which is readable with every kind of colour vision.
const ENDS: [RGBColor; 2] = [RGBColor(5, 80, 150), RGBColor(190, 80, 0)];

/// An SVG heat map of the second law's mean damage minus the first's.
pub fn plot_surface(surface: &Surface, title: &str, mapping: &Mapping) -> String {
    let [rows, columns] = &surface.axes;
    let left = MARGIN + LINE + 14 + longest(rows);
    let height = (LINE * rows.labels().len() as i32).clamp(LEAST_HEIGHT, MOST_HEIGHT);
    let below = LINE + if columns.is_numeric() { LINE } else { longest(columns) + 8 };
    let extreme = surface.differences.iter().fold(0.01, |most: f64, difference| most.max(difference.abs()));
    let laws = surface.laws.iter().collect();
    let heading = Heading { title, mapping, laws, has_legend: false, is_exact: true, notes: Vec::new() };
    svg(&heading, height + below + KEY_HEIGHT, |area, top| {
        let frame = Frame { left, right: WIDTH - 2 * MARGIN, top, bottom: top + height };
        let edge = |start: i32, end: i32, axis: &Axis, index: usize| {
            start + (end - start) * index as i32 / axis.labels().len() as i32
        };
        let x = |column| edge(frame.left, frame.right, columns, column);
        let y = |row| edge(frame.bottom, frame.top, rows, row);
        for (row, differences) in surface.differences.chunks(columns.labels().len()).enumerate() {
            for (column, difference) in differences.iter().enumerate() {
                // A pixel of overlap hides the seams that scaling opens.
                let corners = [(x(column), y(row + 1)), (x(column + 1) + 1, y(row) + 1)];
                area.draw(&Rectangle::new(corners, shade(difference / extreme).filled()))?;
            }
        }
        area.draw(&Rectangle::new([(frame.left, frame.top), (frame.right + 1, frame.bottom + 1)], INK))?;
        for (row, text) in thinned(rows, height / LINE) {
            label(area, &text, (left - 8, (y(row) + y(row + 1)) / 2), HPos::Right)?;
        }
        let (room, style, gap) = if columns.is_numeric() {
            (longest(columns) + CHARACTER, font().pos(Pos::new(HPos::Center, VPos::Center)), 16)
        } else {
            (LINE, font().transform(FontTransform::Rotate270).pos(Pos::new(HPos::Right, VPos::Center)), 8)
        };
        for (column, text) in thinned(columns, (frame.right - left) / room) {
            area.draw_text(&text, &style, ((x(column) + x(column + 1)) / 2, frame.bottom + gap))?;
        }
        let [row_name, column_name] = [rows, columns].map(|axis| axis.name().replace('_', " "));
        frame.name_axes(area, &column_name, below - 2, &row_name)?;
        key(area, frame.bottom + below + LINE, extreme, surface.laws.each_ref().map(|law| &*law.name))
    })
}

fn key(area: &Area<'_>, top: i32, extreme: f64, [first, second]: [&str; 2]) -> Drawn {
    const STEPS: i32 = 20;
    const STEP_WIDTH: i32 = 10;
    let middle = WIDTH / 2;
    label(area, &format!("mean damage: {second} minus {first}"), (middle, top + 6), HPos::Center)?;
    for step in -STEPS..=STEPS {
        let x = middle + step * STEP_WIDTH - STEP_WIDTH / 2;
        let fill = shade(f64::from(step) / f64::from(STEPS)).filled();
        area.draw(&Rectangle::new([(x, top + 20), (x + STEP_WIDTH + 1, top + 34)], fill))?;
    }
    let ticks = [(-1, format!("−{extreme:.2}")), (0, "0".to_owned()), (1, format!("+{extreme:.2}"))];
    for (end, text) in ticks {
        label(area, &text, (middle + end * STEPS * STEP_WIDTH, top + 47), HPos::Center)?;
    }
    Ok(())
}

/// The colour for a share from −1 to 1.
fn shade(share: f64) -> RGBColor {
    let RGBColor(red, green, blue) = ENDS[usize::from(share > 0.0)];
    let [red, green, blue] =
        [red, green, blue].map(|end| (247.0 + (f64::from(end) - 247.0) * share.abs()).round() as u8);
    RGBColor(red, green, blue)
}

/// At most `most` of an axis's labels, evenly spaced, with their indexes.
fn thinned(axis: &Axis, most: i32) -> impl Iterator<Item = (usize, String)> {
    let labels = axis.labels().iter().map(|text| shorten(text, 20)).enumerate();
    labels.step_by(axis.labels().len().div_ceil(most.max(1) as usize))
}

/// The width of an axis's longest label.
fn longest(axis: &Axis) -> i32 {
    (CHARACTER + 1) * thinned(axis, i32::MAX).map(|(_, text)| text.chars().count()).max().unwrap_or(0) as i32
}
