//! A line for each side, printed as its case ends.

use harness::{OURS, Row, Target};

use super::{figures, tables};

fn line([case, side, value, ratio, allocations, peak, target]: [&str; 7]) {
    let line =
        format!("{case:<44} {side:<24} {value:>9} {ratio:>8} {allocations:>7} {peak:>9}  {target}");
    println!("{}", line.trim_end());
}

pub fn heading() {
    line(["case", "side", "cost", "ratio", "allocs", "peak", "target"]);
}

pub fn case(row: &Row) {
    let mut title = format!("{} ({})", row.id, row.unit);
    for side in row.readings.iter().map(|reading| reading.side.as_str()) {
        let target = row.targets.iter().find(|target| match target {
            Target::Ratio { peer, .. } => peer == side,
            Target::NoAllocation => side == OURS,
        });
        line([
            &std::mem::take(&mut title),
            side,
            &figures::value(row, side),
            &if side == OURS { String::new() } else { figures::ratio(row, side) },
            &figures::allocations(row, side),
            &figures::peak(row, side),
            &target.map_or(String::new(), |target| figures::verdict(row, target)),
        ]);
    }
}

pub fn summary(rows: &[Row]) {
    if rows.iter().any(tables::is_wide) {
        print!("\n{}", tables::growth(rows));
    }
    let verdicts =
        rows.iter().flat_map(|row| row.targets.iter().filter_map(|target| row.meets(target)));
    let (met, missed): (Vec<bool>, Vec<bool>) = verdicts.partition(|&met| met);
    println!("\ntargets: {} met, {} missed", met.len(), missed.len());
}
