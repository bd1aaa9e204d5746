//! Line charts as SVG, for a dark page.

use anyhow::Result;
use plotters::prelude::*;

pub const BLUE: RGBColor = RGBColor(66, 155, 255);
pub const RED: RGBColor = RGBColor(255, 104, 72);
pub const VIOLET: RGBColor = RGBColor(178, 120, 255);
pub const AMBER: RGBColor = RGBColor(255, 190, 40);
pub const SERIES: [RGBColor; 8] = [
    BLUE,
    RED,
    AMBER,
    VIOLET,
    RGBColor(98, 210, 140),
    RGBColor(255, 130, 200),
    RGBColor(80, 220, 230),
    RGBColor(230, 230, 230),
];
const PAPER: RGBColor = RGBColor(28, 34, 46);
const INK: RGBColor = RGBColor(200, 208, 222);

pub struct Line<'a> {
    pub name: &'a str,
    pub colour: RGBColor,
    pub points: Vec<(f64, f64)>,
    /// Each is a place along the first axis, and its low end, value and high end.
    pub intervals: Vec<[f64; 4]>,
}

impl<'a> Line<'a> {
    pub fn new(name: &'a str, colour: RGBColor, points: Vec<(f64, f64)>) -> Self {
        Self { name, colour, points, intervals: Vec::new() }
    }
}

pub fn draw(size: (u32, u32), [across, up]: [&str; 2], lines: &[Line]) -> Result<String> {
    let extent = |part: fn(&(f64, f64)) -> f64| {
        let ends =
            || lines.iter().flat_map(|line| &line.intervals).flat_map(|&[at, low, _, high]| [(at, low), (at, high)]);
        let values = || lines.iter().flat_map(|line| line.points.iter().copied()).chain(ends()).map(|it| part(&it));
        let (least, most) = (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0));
        let margin = if ends().next().is_some() { (most - least) / 20.0 } else { 0.0 };
        if most > least { least - margin..most + margin } else { least..least + 1.0 }
    };
    let (mut svg, font) = (String::new(), ("sans-serif", 15).into_font().color(&INK));
    {
        let paper = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        paper.fill(&PAPER)?;
        let mut frame = ChartBuilder::on(&paper);
        let mut chart = frame
            .margin(14)
            .x_label_area_size(38)
            .y_label_area_size(52)
            .build_cartesian_2d(extent(|it| it.0), extent(|it| it.1))?;
        let whole = |value: &f64| format!("{}", (value * 1000.0).round() / 1000.0 + 0.0);
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(across).y_desc(up).y_labels(5).x_label_formatter(&whole).y_label_formatter(&whole);
        mesh.label_style(font.clone())
            .axis_style(INK.mix(0.4))
            .bold_line_style(INK.mix(0.1))
            .max_light_lines(0)
            .draw()?;
        for &Line { name, colour, ref points, ref intervals } in lines {
            let bar =
                |&[at, low, value, high]: &[f64; 4]| ErrorBar::new_vertical(at, low, value, high, colour.filled(), 8);
            chart.draw_series(intervals.iter().map(bar))?;
            let drawn = chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
            drawn.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2)));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperLeft)
            .background_style(PAPER.mix(0.8))
            .label_font(font)
            .draw()?;
        paper.present()?;
    }
    Ok(svg)
}
