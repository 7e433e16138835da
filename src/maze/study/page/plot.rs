//! Line plots with error bars, drawn by plotters as inline SVG.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::maze::study::StudyError;
use crate::maze::study::estimate::Estimate;
use crate::maze::study::words::tick;

/// Plotters rounds to whole units, so a plot is drawn at about twice the size that it is shown.
const SIZE: (u32, u32) = (880, 660);
const FONT: &str = "system-ui, Arial, sans-serif";
const INK: RGBColor = RGBColor(0x3d, 0x44, 0x4d);

/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x22, 0x22, 0x22),
    RGBColor(0x56, 0xb4, 0xe9),
];

/// The corners of each marker, so that series differ in grey too.
const MARKERS: [&[(i32, i32)]; 4] = [
    &[(-6, -6), (6, -6), (6, 6), (-6, 6)],
    &[(0, -8), (8, 6), (-8, 6)],
    &[(0, -8), (8, 0), (0, 8), (-8, 0)],
    &[(0, 8), (8, -6), (-8, -6)],
];

/// What an axis shows, and how it is spaced.
#[derive(Clone, Copy)]
pub(in crate::maze::study) enum Axis {
    Linear(&'static str),
    /// Values that are not positive are left out.
    Log(&'static str),
}

/// One panel of a figure.
pub(in crate::maze::study) struct Plot {
    title: String,
    axes: [Axis; 2],
    series: Vec<Series>,
    marks: Vec<(f64, &'static str)>,
}

struct Series {
    name: String,
    style: usize,
    points: Vec<(f64, Estimate)>,
}

impl Plot {
    pub(in crate::maze::study) fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), axes: [x, y], series: Vec::new(), marks: Vec::new() }
    }

    /// Adds a line through the points that have a value. `style` numbers its colour and marker.
    pub(in crate::maze::study) fn series(
        &mut self,
        name: impl Into<String>,
        style: usize,
        points: impl IntoIterator<Item = (f64, Option<Estimate>)>,
    ) {
        let points = points.into_iter().filter_map(|(x, y)| Some((x, y?)));
        let points = points.filter(|&(x, y)| self.axes[0].shows(x) && self.axes[1].shows(y.value));
        self.series.push(Series { name: name.into(), style, points: points.collect() });
    }

    /// Adds a dashed upright line at `x`.
    pub(in crate::maze::study) fn mark(&mut self, x: f64, label: &'static str) {
        self.marks.push((x, label));
    }

    /// The legend is HTML under the plots, where it can wrap and cannot cover a line.
    pub(super) fn legend(&self) -> String {
        let entry = |series: &Series| {
            let (RGBColor(r, g, b), corners) = series.look();
            let corner = |&(x, y): &(i32, i32)| format!("{}% {}%", 50 + 6 * x, 50 + 6 * y);
            let shape = corners.iter().map(corner).collect::<Vec<_>>().join(",");
            format!(
                "<span><i style=\"background:rgb({r},{g},{b});clip-path:polygon({shape})\"></i>{}</span>",
                series.name
            )
        };
        format!("<div class=\"legend\">{}</div>", self.series.iter().map(entry).collect::<String>())
    }

    pub(super) fn to_svg(&self) -> Result<String, StudyError> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(StudyError::writing)?;
        Ok(svg.replacen("<svg", &format!("<svg role=\"img\" aria-label=\"{}\"", self.title), 1))
    }

    fn draw(&self, svg: &mut String) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = Scale::new(self.axes[0], points().map(|point| point.0));
        let y = Scale::new(self.axes[1], points().flat_map(|(_, y)| [y.value, y.ends().1]));
        let (floor, ceiling, xs) = (y.range.start, y.range.end, x.range.clone());

        let root = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let font = |size| (FONT, size).into_font().color(&INK);
        let mut chart = ChartBuilder::on(&root)
            .caption(&self.title, (FONT, 37, FontStyle::Bold).into_font().color(&INK))
            .margin(12)
            .margin_right(36)
            .x_label_area_size(84)
            .y_label_area_size(136)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .x_desc(self.axes[0].label())
            .y_desc(self.axes[1].label())
            .x_label_formatter(&|&x| tick(x))
            .y_label_formatter(&|&y| tick(y))
            .label_style(font(32))
            .axis_desc_style(font(34))
            .axis_style(INK.stroke_width(2))
            .bold_line_style(RGBColor(0xe1, 0xe4, 0xe8).stroke_width(2))
            .draw()?;

        for &(x, label) in self.marks.iter().filter(|(x, _)| xs.contains(x)) {
            let line = [(x, floor), (x, ceiling)];
            chart.draw_series(DashedLineSeries::new(line, 10, 8, INK.stroke_width(2)))?;
            let style = font(32).pos(Pos::new(HPos::Left, VPos::Top));
            chart.draw_series([EmptyElement::at(line[1]) + Text::new(label, (8, 4), style)])?;
        }
        for series in &self.series {
            let (colour, corners) = series.look();
            let line = series.points.iter().map(|&(x, y)| (x, y.value));
            chart.draw_series(LineSeries::new(line.clone(), colour.stroke_width(3)))?;
            chart.draw_series(series.points.iter().map(|&(x, y)| {
                let (low, high) = y.ends();
                PathElement::new([(x, low.max(floor)), (x, high)], colour.stroke_width(2))
            }))?;
            chart.draw_series(
                line.map(|point| EmptyElement::at(point) + Polygon::new(corners, colour.filled())),
            )?;
        }
        root.present()
    }
}

impl Series {
    fn look(&self) -> (RGBColor, &'static [(i32, i32)]) {
        (COLOURS[self.style % COLOURS.len()], MARKERS[self.style % MARKERS.len()])
    }
}

impl Axis {
    fn label(self) -> &'static str {
        let (Self::Linear(label) | Self::Log(label)) = self;
        label
    }

    fn shows(self, value: f64) -> bool {
        matches!(self, Self::Linear(_)) || value > 0.0
    }

    /// Where `value` lies along the axis, in the axis's own unit.
    fn position(self, value: f64) -> f64 {
        match self {
            Self::Linear(_) => value,
            Self::Log(_) => value.log10(),
        }
    }
}

/// An axis fitted to its data. One type serves both spacings, so that plots are drawn by one routine.
struct Scale {
    axis: Axis,
    range: Range<f64>,
}

impl Scale {
    fn new(axis: Axis, values: impl Iterator<Item = f64>) -> Self {
        let widen = |(low, high): (f64, f64), (value, _)| (low.min(value), high.max(value));
        let (low, high) = values.map(|value| (value, value)).reduce(widen).unwrap_or((1.0, 1.0));
        let span = axis.position(high) - axis.position(low);
        let pad = if span > 0.0 { span * 0.04 } else { 0.5 };
        let range = match axis {
            Axis::Linear(_) => low - pad..high + pad,
            Axis::Log(_) => low / 10_f64.powf(pad)..high * 10_f64.powf(pad),
        };
        Self { axis, range }
    }
}

impl Ranged for Scale {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, &value: &f64, (from, to): (i32, i32)) -> i32 {
        let [start, end, at] =
            [self.range.start, self.range.end, value].map(|v| self.axis.position(v));
        from + (f64::from(to - from) * (at - start) / (end - start)).round() as i32
    }

    /// Round numbers: the finest such series that has at most seven within the range.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        const MOST: usize = 7;
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        let Range { start, end } = self.range;
        let by_decade = |digits: &[f64]| -> Vec<f64> {
            let decades = (-9..12).map(|power| 10_f64.powi(power));
            let ticks = decades.flat_map(|decade| digits.iter().map(move |digit| digit * decade));
            ticks.filter(|tick| self.range.contains(tick)).collect()
        };
        if matches!(self.axis, Axis::Log(_)) && end / start > 10.0 {
            let mut series = [&[1.0, 2.0, 5.0][..], &[1.0, 3.0]].map(by_decade).into_iter();
            return series.find(|ticks| ticks.len() <= MOST).unwrap_or_else(|| by_decade(&[1.0]));
        }
        plotters::coord::types::RangedCoordf64::from(start..end).key_points(MOST)
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}
