//! What every plot shares: its width, colours, font, heading and legend.

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::law::{Law, Mapping, Mark};
use crate::report::checksum;
use crate::report::laws::formulas;
use crate::text::{escape_markup, lines_of};

const BEFORE_TITLE: &str = " role=\"img\">\n<title>";

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Plots are narrow, so that their text is still legible when a phone scales them down.
pub const WIDTH: i32 = 640;
pub const MARGIN: i32 = 14;
pub const LINE: i32 = 22;
/// A generous estimate of one character's width, since no font is available to measure.
pub const CHARACTER: i32 = 10;
pub const INK: RGBColor = RGBColor(34, 34, 34);
pub const GRID: RGBColor = RGBColor(225, 225, 225);

pub fn colour(law: &Law) -> RGBColor {
    let [red, green, blue] = law.style.colour;
    RGBColor(red, green, blue)
}

pub fn marker(area: &Area<'_>, law: &Law, (x, y): (i32, i32)) -> Drawn {
    let filled = colour(law).filled();
    let outlined = colour(law).stroke_width(2);
    match law.style.mark {
        Mark::Circle => area.draw(&Circle::new((x, y), 4, filled)),
        Mark::Square => area.draw(&Rectangle::new([(x - 5, y - 5), (x + 5, y + 5)], outlined)),
        Mark::Triangle => area.draw(&TriangleMarker::new((x, y), 6, filled)),
        Mark::Cross => area.draw(&Cross::new((x, y), 4, outlined)),
        Mark::Diamond => area.draw(&Polygon::new([(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6)], filled)),
        Mark::Plus => {
            area.draw(&PathElement::new([(x - 6, y), (x + 6, y)], outlined))?;
            area.draw(&PathElement::new([(x, y - 6), (x, y + 6)], outlined))
        }
    }
}

pub fn font() -> TextStyle<'static> {
    ("sans-serif", 19).into_font().color(&INK)
}

/// Text whose left end, middle or right end is at `place`.
pub fn label(area: &Area<'_>, text: &str, place: (i32, i32), anchor: HPos) -> Drawn {
    area.draw_text(text, &font().pos(Pos::new(anchor, VPos::Center)), place)
}

/// A tick's text, without the noise of floating point.
pub fn figure(value: &f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// A tick's text on an axis of whole numbers.
pub fn integer_tick_label(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { figure(value) } else { String::new() }
}

/// The title, notes and legend above a plot.
pub struct Heading<'a> {
    pub title: &'a str,
    pub mapping: &'a Mapping,
    /// The laws that the plot shows. The heading states the formulas of user-defined laws.
    pub laws: Vec<&'a Law>,
    pub has_legend: bool,
    /// Whether all the plot's figures are exact, with none sampled. If so, the heading says that, with the mapping.
    pub is_exact: bool,
    pub notes: Vec<String>,
}

/// Where each law's mark goes, in as many lines as the names need.
fn legend_places(laws: &[&Law], mut y: i32) -> Vec<(i32, i32)> {
    const LEFT: i32 = MARGIN + 8;
    const LEAST_WIDTH: i32 = 112;
    let mut x = LEFT;
    let mut places = Vec::new();
    for law in laws {
        let width = LEAST_WIDTH.max((CHARACTER + 1) * law.name.len() as i32 + 35);
        if x > LEFT && x + width > WIDTH {
            x = LEFT;
            y += LINE;
        }
        places.push((x, y));
        x += width;
    }
    places
}

/// Renders an SVG with `heading` on top and `height` pixels below it. `draw` gets the whole area, and the y at which
/// its part starts.
pub fn svg(heading: &Heading<'_>, height: i32, draw: impl FnOnce(&Area<'_>, i32) -> Drawn) -> String {
    let title = lines_of(heading.title, 48);
    let method = Vec::from_iter(heading.is_exact.then(|| format!("Exact; {}.", heading.mapping)));
    let notes = [method, formulas(&heading.laws), heading.notes.clone()].concat();
    let notes: Vec<String> = notes.iter().flat_map(|note| lines_of(note, 72)).collect();
    let legend_top = MARGIN + LINE * (title.len() + notes.len()) as i32 + 6;
    let legend = legend_places(if heading.has_legend { &heading.laws } else { &[] }, legend_top + LINE / 2);
    let top = legend.last().map_or(legend_top - 6, |(_, y)| y + LINE / 2);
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
        for (law, (x, y)) in heading.laws.iter().zip(legend.iter().copied()) {
            marker(&area, law, (x, y))?;
            label(&area, &law.name, (x + 14, y), HPos::Left)?;
        }
        draw(&area, top + MARGIN)?;
        area.present()
    };
    let size = (WIDTH as u32, (top + height + 2 * MARGIN) as u32);
    render(SVGBackend::with_string(&mut text, size).into_drawing_area()).expect("drawing to a string cannot fail");
    checksum::add(&text.replacen('>', &format!("{BEFORE_TITLE}{}</title>", escape_markup(heading.title)), 1))
}

/// The opening `<svg>` tag and title that plots have, for a picture that is not drawn with plotters.
pub fn opening(height: i32, title: &str) -> String {
    let size = format!("width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\"");
    format!("<svg {size} xmlns=\"http://www.w3.org/2000/svg\"{BEFORE_TITLE}{}</title>\n", escape_markup(title))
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
    /// The space for tick labels.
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
