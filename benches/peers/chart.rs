//! The ratios as an SVG bar chart, on a logarithmic scale.

use itertools::Itertools;

use crate::report::{Row, figure};

const LINE: f64 = 22.0;
const TOP: f64 = 44.0;

pub(crate) fn svg(rows: &[Row]) -> String {
    let x = |ratio: f64| 250.0 + 120.0 * ratio.log10();
    let (mut y, mut marks) = (TOP, Vec::new());
    for (row, ratio) in rows.iter().filter_map(|row| Some((row, row.ratio()?))) {
        let colour = if row.shortfall().is_some() { "#d55e00" } else { "#0072b2" };
        let (left, right, aim) = (x(ratio.min(1.0)), x(ratio.max(1.0)), x(row.aim));
        let (baseline, label) = (y + 12.0, right.max(aim) + 6.0);
        marks.extend([
            format!("<text x='165' y='{baseline}' text-anchor='end'>{}</text>", row.work),
            format!(
                "<rect x='{left:.1}' y='{y}' width='{:.1}' height='15' fill='{colour}'/>",
                right - left
            ),
            format!("<text x='{label:.1}' y='{baseline}'>{}x</text>", figure(ratio)),
            format!("<path d='M{aim:.1} {}v19' stroke='black' stroke-width='2'/>", y - 2.0),
        ]);
        y += LINE;
    }
    let scale = [1.0, 10.0, 100.0, 1000.0, 10000.0].map(|ratio| {
        let (x, label) = (x(ratio), y + 14.0);
        format!("<path d='M{x} {TOP}V{y}' stroke='#ccc'/><text x='{x}' y='{label}' text-anchor='middle'>{ratio}x</text>")
    });
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='{}' font-family='sans-serif' font-size='13'>
<rect width='100%' height='100%' fill='white'/>
<text x='12' y='24'>Times faster than the peer. A black tick is the aim; a row that misses it is orange.</text>
{}
</svg>
",
        y + 26.0,
        scale.iter().chain(&marks).join("\n")
    )
}
