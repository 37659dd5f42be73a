//! A bar for each target: the measured ratio on a logarithmic axis, and a tick at the goal.

use harness::{OURS, Row, Target};

use super::figures::number;

const WIDTH: f64 = 900.0;
const TOP: f64 = 76.0;
const PITCH: f64 = 18.0;
/// Where the axis starts and ends, in pixels and as ratios.
const AXIS: [(f64, f64); 2] = [(340.0, 1.0 / 16.0), (840.0, 256.0)];

fn x(ratio: f64) -> f64 {
    let [(left, least), (right, most)] = AXIS;
    (left + (right - left) * (ratio.clamp(least, most) / least).log(most / least)).round()
}

struct Bar<'a> {
    id: &'a str,
    peer: &'a str,
    ratio: f64,
    goal: f64,
}

fn bars(row: &Row) -> impl Iterator<Item = Bar<'_>> {
    row.targets.iter().filter_map(|target| match target {
        Target::Ratio { peer, ratio: goal } if !peer.contains(OURS) => {
            Some(Bar { id: &row.id, peer, ratio: row.ratio(peer)?, goal: *goal })
        }
        _ => None,
    })
}

impl Bar<'_> {
    fn draw(&self, y: f64) -> String {
        let Self { id, peer, ratio, goal } = *self;
        let (left, right, tick) = (x(ratio.min(1.0)), x(ratio.max(1.0)), x(goal));
        let color = if ratio >= goal { "#2b7bba" } else { "#e08a1e" };
        let (width, label, base) = ((right - left).max(1.0), right.max(tick) + 6.0, y + 10.0);
        format!(
            "<text x='16' y='{base}'>{id}</text><text x='230' y='{base}' fill='#666'>{peer}</text>\
             <rect x='{left}' y='{y}' width='{width}' height='12' fill='{color}'/>\
             <path d='M{tick} {}v16' stroke='#111' stroke-width='2'/>\
             <text x='{label}' y='{base}'>{}×</text>\n",
            y - 2.0,
            number(ratio),
        )
    }
}

pub fn draw(rows: &[Row]) -> String {
    let bars: Vec<Bar> = rows.iter().flat_map(bars).collect();
    let length = PITCH * bars.len() as f64 + 6.0;
    let grid = [0.0625, 0.25, 1.0, 4.0, 16.0, 64.0, 256.0].map(|ratio| {
        let (x, color) = (x(ratio), if ratio == 1.0 { "#666" } else { "#e4e4e4" });
        format!(
            "<path d='M{x} {}v{length}' stroke='{color}'/>\
             <text x='{x}' y='{}' text-anchor='middle' fill='#666'>{ratio}×</text>\n",
            TOP - 6.0,
            TOP - 12.0,
        )
    });
    let bars: String =
        (0..).zip(&bars).map(|(at, bar)| bar.draw(TOP + PITCH * f64::from(at))).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {}' font-family='sans-serif' \
         font-size='12' fill='#111'>\n<rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='16' y='24' font-size='15' font-weight='bold'>The peer's cost divided by {OURS}'s</text>\n\
         <text x='16' y='42' fill='#666'>Right of 1×, {OURS} is ahead. A tick marks the target: \
         blue bars meet it, orange bars miss it.</text>\n{}{bars}</svg>\n",
        TOP + length + 10.0,
        grid.concat(),
    )
}
