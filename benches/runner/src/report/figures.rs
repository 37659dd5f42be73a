//! Numbers and verdicts in words.

use harness::{Quantity, Row, Target};

/// About three significant digits, and never an exponent.
pub fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..0.1 => format!("{value:.3}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

pub fn amount(value: f64, quantity: Quantity) -> String {
    let units = match quantity {
        Quantity::Nanoseconds => ["ns", "µs", "ms", "s"],
        Quantity::Bytes => ["B", "kB", "MB", "GB"],
    };
    let step = (1..4).take_while(|&step| value >= 1000_f64.powi(step)).count();
    format!("{} {}", number(value / 1000_f64.powi(step as i32)), units[step])
}

pub fn value(row: &Row, side: &str) -> String {
    row.reading(side).map_or("-".into(), |reading| amount(reading.value, row.quantity))
}

pub fn allocations(row: &Row, side: &str) -> String {
    row.reading(side).and_then(|reading| reading.allocations).map_or("-".into(), number)
}

pub fn peak(row: &Row, side: &str) -> String {
    let counted = row.reading(side).filter(|reading| reading.allocations.is_some());
    counted.map_or("-".into(), |reading| amount(reading.peak as f64, Quantity::Bytes))
}

pub fn ratio(row: &Row, peer: &str) -> String {
    row.ratio(peer).map_or("-".into(), |ratio| number(ratio) + "×")
}

pub fn verdict(row: &Row, target: &Target) -> String {
    let goal = match target {
        Target::Ratio { peer, ratio } => format!("{}× {peer}", (ratio * 100.0).round() / 100.0),
        Target::NoAllocation => "no allocation".into(),
    };
    let outcome = row.meets(target).map_or("not run", |met| if met { "met" } else { "MISSED" });
    format!("{goal}: {outcome}")
}
