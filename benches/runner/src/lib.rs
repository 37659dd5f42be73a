//! What the runner shares with the programs that it starts: the options, and how a case answers.

use std::time::Duration;

use harness::Case;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The id of a case in the `crowd` program.
pub const THOUSAND_MANAGERS: &str = "wide/engine-new/1000";

const USAGE: &str = "\
cargo run --release -- [FILTER]... [OPTION]...

Runs the cases whose id starts with a filter, or all but the build times, which `build` selects.
In a filter, * stands for any text, and a final $ for the end of the id.

  --skip FILTER   leave these cases out; may be repeated
  --side NAME     run only this side, such as di-core
  --seconds N     time each case for this long (0.5)
  --limit N       give up on a case after this many seconds (120); builds have no limit
  --list          print the ids, and run nothing
  --prepare       build the programs that the cases need, and run nothing
  --publish       merge the results into results.jsonl, and redraw docs/performance.md from it
  --case ID       run one case in this process and print it as JSON, as for a profiler
";

pub struct Options {
    pub filters: Vec<String>,
    pub skip: Vec<String>,
    pub side: Option<String>,
    pub budget: Duration,
    pub limit: Duration,
    pub list: bool,
    pub prepare: bool,
    pub publish: bool,
    pub case: Option<String>,
}

impl Options {
    pub fn from_env() -> Result<Self> {
        let mut args = pico_args::Arguments::from_env();
        let mut seconds = |name, default| -> Result<Duration> {
            Ok(Duration::try_from_secs_f64(args.opt_value_from_str(name)?.unwrap_or(default))?)
        };
        let options = Self {
            budget: seconds("--seconds", 0.5)?,
            limit: seconds("--limit", 120.0)?,
            skip: args.values_from_str("--skip")?,
            side: args.opt_value_from_str("--side")?,
            case: args.opt_value_from_str("--case")?,
            list: args.contains("--list"),
            prepare: args.contains("--prepare"),
            publish: args.contains("--publish"),
            filters: args.finish().iter().map(|arg| arg.to_string_lossy().into()).collect(),
        };
        if options.filters.iter().any(|filter| filter.starts_with('-')) {
            return Err(USAGE.into());
        }
        Ok(options)
    }

    pub fn selects(&self, id: &str) -> bool {
        let any = |filters: &[String]| filters.iter().any(|filter| matches(filter, id));
        let wanted =
            if self.filters.is_empty() { !id.starts_with("build/") } else { any(&self.filters) };
        wanted && !any(&self.skip)
    }

    /// Runs the case that `--case` names, and prints its row.
    pub fn answer(&self, cases: Vec<Case>) -> Result {
        let case = cases.into_iter().find(|case| Some(case.id()) == self.case.as_deref());
        let row = case.ok_or("no such case; see --list")?.run(self.side.as_deref(), self.budget);
        println!("{}", serde_json::to_string(&row)?);
        Ok(())
    }
}

fn matches(filter: &str, id: &str) -> bool {
    let id = format!("{id}$");
    let mut parts = filter.split('*');
    let rest = parts.next().and_then(|start| id.strip_prefix(start));
    rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

#[test]
fn filters_match_from_the_start() {
    let selects = |filter| matches(filter, "wide/find/10000");
    assert_eq!(["wide", "*find", "*/10000$"].map(selects), [true; 3]);
    assert_eq!(["find", "*/100$"].map(selects), [false; 2]);
}
