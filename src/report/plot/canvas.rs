//! What every plot shares: its width, colours, type, heading and legend.

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::law::{Law, Mapping, Mark};
use crate::text::{escape_markup, wrap};

const BEFORE_TITLE: &str = " role=\"img\">\n<title>";

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Narrow, so that the type is still legible when a phone scales it down.
pub const WIDTH: i32 = 640;
pub const MARGIN: i32 = 14;
pub const LINE: i32 = 22;
/// A generous width for one character, since no font is at hand to measure.
pub const CHARACTER: i32 = 10;
pub const INK: RGBColor = RGBColor(34, 34, 34);
pub const GRID: RGBColor = RGBColor(225, 225, 225);

pub fn colour(law: &Law) -> RGBColor {
    let [red, green, blue] = law.style().colour;
    RGBColor(red, green, blue)
}

pub fn marker(area: &Area<'_>, law: &Law, (x, y): (i32, i32)) -> Drawn {
    let filled = colour(law).filled();
    let outlined = colour(law).stroke_width(2);
    match law.style().mark {
        Mark::Circle => area.draw(&Circle::new((x, y), 4, filled)),
        Mark::Square => area.draw(&Rectangle::new([(x - 5, y - 5), (x + 5, y + 5)], outlined)),
        Mark::Triangle => area.draw(&TriangleMarker::new((x, y), 6, filled)),
        Mark::Cross => area.draw(&Cross::new((x, y), 4, outlined)),
    }
}

pub fn font() -> TextStyle<'static> {
    ("sans-serif", 19).into_font().color(&INK)
}

/// Text whose left end, middle or right end is at `place`.
pub fn label(area: &Area<'_>, text: &str, place: (i32, i32), anchor: HPos) -> Drawn {
    area.draw_text(text, &font().pos(Pos::new(anchor, VPos::Center)), place)
}

/// At most `most` characters.
pub fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// A tick's text, without the noise of floating point.
pub fn figure(value: &f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// A tick's text on an axis of whole numbers.
pub fn whole_figure(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { figure(value) } else { String::new() }
}

fn lines_of(text: &str, width: usize) -> Vec<String> {
    wrap(text, width).lines().map(|line| shorten(line, width)).collect()
}

/// What stands above a plot.
pub struct Heading<'a> {
    pub title: &'a str,
    pub mapping: &'a Mapping,
    pub legend: Vec<&'a Law>,
    pub notes: Vec<String>,
}

/// An SVG with `heading` on top, and `height` below it for `draw`, which gets the whole area and where its part starts.
pub fn svg(heading: &Heading<'_>, height: i32, draw: impl FnOnce(&Area<'_>, i32) -> Drawn) -> String {
    let title = lines_of(heading.title, 48);
    let notes = std::iter::once(format!("Exact; {}.", heading.mapping)).chain(heading.notes.iter().cloned());
    let notes: Vec<String> = notes.flat_map(|note| lines_of(&note, 72)).collect();
    let top = MARGIN + LINE * (title.len() + notes.len()) as i32 + if heading.legend.is_empty() { 0 } else { LINE + 6 };
    let mut text = String::new();
    let render = |area: Area<'_>| -> Drawn {
        area.fill(&WHITE)?;
        let bold = ("sans-serif", 21, FontStyle::Bold).into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
        let mut lines = (MARGIN + LINE / 2..).step_by(LINE as usize);
        for (line, y) in title.iter().zip(&mut lines) {
            area.draw_text(line, &bold, (MARGIN, y))?;
        }
        for (line, y) in notes.iter().zip(&mut lines) {
            label(&area, line, (MARGIN, y), HPos::Left)?;
        }
        for (law, x) in heading.legend.iter().zip((MARGIN + 8..).step_by(112)) {
            marker(&area, law, (x, top - LINE / 2))?;
            label(&area, law.name, (x + 14, top - LINE / 2), HPos::Left)?;
        }
        draw(&area, top + MARGIN)?;
        area.present()
    };
    let size = (WIDTH as u32, (top + height + 2 * MARGIN) as u32);
    render(SVGBackend::with_string(&mut text, size).into_drawing_area()).expect("drawing to a string cannot fail");
    text.replacen('>', &format!("{BEFORE_TITLE}{}</title>", escape_markup(heading.title)), 1)
}

/// Whether `text` starts as the result of [`svg`] does. A drawing program that saves it again writes another start.
pub fn is_own_plot(text: &str) -> bool {
    text.starts_with(&format!("<svg width=\"{WIDTH}\"")) && text.contains(BEFORE_TITLE)
}

/// The pixels of a chart's plotting area; its labels lie outside them.
#[derive(Clone, Copy)]
pub struct Frame {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}

impl Frame {
    /// Room for tick labels.
    const GUTTER: i32 = 30;

    pub fn chart<'a, 'b>(
        self,
        area: &'a Area<'b>,
        x: std::ops::Range<f64>,
        y: std::ops::Range<f64>,
    ) -> Drawn<Chart<'a, 'b>> {
        ChartBuilder::on(area)
            .margin_left(self.left - Self::GUTTER)
            .margin_right(WIDTH - self.right)
            .margin_top(self.top)
            .margin_bottom(area.dim_in_pixel().1 as i32 - self.bottom - Self::GUTTER)
            .x_label_area_size(Self::GUTTER)
            .y_label_area_size(Self::GUTTER)
            .build_cartesian_2d(x, y)
    }

    /// Names the axes; `below` is how far under the frame the horizontal one's name goes.
    pub fn name_axes(self, area: &Area<'_>, x: &str, below: i32, y: &str) -> Drawn {
        label(area, x, ((self.left + self.right) / 2, self.bottom + below), HPos::Center)?;
        let upright = font().transform(FontTransform::Rotate270).pos(Pos::new(HPos::Center, VPos::Center));
        area.draw_text(y, &upright, (MARGIN + 4, (self.top + self.bottom) / 2))
    }
}

/// The grid and the ticks, with up to `ticks` on each axis.
pub fn mesh(
    chart: &mut Chart<'_, '_>,
    ticks: [usize; 2],
    x: &dyn Fn(&f64) -> String,
    y: &dyn Fn(&f64) -> String,
) -> Drawn {
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(ticks[0]).y_labels(ticks[1]).x_label_formatter(x).y_label_formatter(y);
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(INK).label_style(font()).draw()
}
