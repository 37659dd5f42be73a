//! Markdown tables.

use harness::{OURS, Row};

use super::figures::{allocations, number, peak, ratio, value, verdict};

/// Leaving the caches makes a unit of work a few times dearer; beyond this, suspect the algorithm.
const STEEP: f64 = 8.0;

pub fn is_wide(row: &Row) -> bool {
    row.id.starts_with("wide/")
}

fn peers(row: &Row) -> impl Iterator<Item = &str> {
    row.readings.iter().map(|reading| reading.side.as_str()).filter(|&side| side != OURS)
}

fn table<const N: usize>(heading: [&str; N], lines: impl Iterator<Item = [String; N]>) -> String {
    let head = [heading.map(String::from), ["---"; N].map(String::from)];
    head.into_iter().chain(lines).map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

pub fn targets(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let first = peers(row).next().unwrap_or_default();
        [
            format!("`{}`", row.id),
            row.unit.clone(),
            value(row, OURS),
            list(
                peers(row)
                    .map(|peer| format!("{peer} {} ({})", value(row, peer), ratio(row, peer))),
            ),
            list(row.targets.iter().map(|target| verdict(row, target))),
            format!("{} / {}", allocations(row, OURS), allocations(row, first)),
            format!("{} / {}", peak(row, OURS), peak(row, first)),
        ]
    };
    let heading = ["Case", "Per", OURS, "Peers (ratio)", "Targets", "Allocations", "Peak"];
    table(heading, rows.iter().filter(|row| !is_wide(row)).map(line))
}

pub fn peer_wins(rows: &[Row]) -> String {
    let mut names: Vec<&str> =
        rows.iter().flat_map(peers).filter(|side| !side.contains(OURS)).collect();
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup();
    let line = |peer: &str| {
        let won = rows.iter().filter(|row| row.ratio(peer).is_some_and(|ratio| ratio < 1.0));
        let cases = list(won.map(|row| format!("`{}`", row.id)));
        (!cases.is_empty()).then(|| [peer.into(), cases])
    };
    table(["Peer", "Is ahead in"], names.into_iter().filter_map(line))
}

/// One line for each wide case, with its sizes side by side.
pub fn growth(rows: &[Row]) -> String {
    fn split(row: &Row) -> (&str, &str) {
        row.id["wide/".len()..].split_once('/').unwrap_or_default()
    }
    let wide: Vec<&Row> =
        rows.iter().filter(|row| is_wide(row) && row.reading(OURS).is_some()).collect();
    let line = |sizes: &[&Row]| {
        let largest = sizes[sizes.len() - 1];
        let costs: Vec<f64> =
            sizes.iter().filter_map(|row| Some(row.reading(OURS)?.value)).collect();
        let growth = costs.windows(2).map(|pair| pair[1] / pair[0]).reduce(f64::max);
        let flag = |growth| if growth > STEEP { "× STEEP" } else { "×" };
        let cost = |row: &&Row| {
            let beside: String =
                peers(row).map(|peer| format!(" ({peer} {})", value(row, peer))).collect();
            format!("{}: {}{beside}", split(row).1, value(row, OURS))
        };
        [
            format!("`{}`", split(largest).0),
            largest.unit.clone(),
            list(sizes.iter().map(cost)),
            growth.map_or("-".into(), |growth| number(growth) + flag(growth)),
            allocations(largest, OURS),
            peak(largest, OURS),
        ]
    };
    let heading = ["Case", "Per", "Size: cost", "Growth", "Allocations", "Peak"];
    table(heading, wide.chunk_by(|one, other| split(one).0 == split(other).0).map(line))
}
