//! A test that a game plays the same after a rollback and after a load.

use std::fmt;

use di_core::Engine;
use di_core::state::LeftOut;

use super::EngineSnapshots;
use crate::{Diff, Snapshot};

type Cause = Box<dyn std::error::Error>;

/// Checks that a game depends on nothing but its saved state and its inputs.
///
/// It calls `play` for each frame of `0..frames` on an engine from `new_engine`. Then, from the
/// start of each quarter of that run, it plays the rest twice more: after rolling that engine
/// back, and after loading a save into a new one. Every frame must end as it first did.
///
/// `play` sets the inputs of the frame whose number it is given, and updates the engine.
///
/// ```
/// use di_core::prelude::*;
///
/// memento::check_replay(Engine::new, 100, |engine, _frame| engine.update(1.0 / 60.0))?;
/// # Ok::<(), memento::ReplayError>(())
/// ```
pub fn check_replay<E: Into<Box<dyn std::error::Error>>>(
    mut new_engine: impl FnMut() -> Result<Engine, E>,
    frames: u32,
    mut play: impl FnMut(&mut Engine, u32) -> Result<(), E>,
) -> Result<(), ReplayError> {
    let mut new_engine = || new_engine().map_err(Into::into);
    let mut play = |engine: &mut Engine, frame| play(engine, frame).map_err(Into::into);
    let mut check = Check { play: &mut play, states: Vec::new(), pass: Pass::First, frame: 0 };
    let (diff, cause) = match check.run(&mut new_engine, frames) {
        Ok(()) => return Ok(()),
        Err(Stop::Differs(diff)) => (Some(diff), None),
        Err(Stop::Failed(cause)) => (None, Some(cause)),
    };
    let unsaved = check.unsaved_globals();
    Err(ReplayError(Box::new(Report {
        pass: check.pass,
        frame: check.frame,
        diff,
        cause,
        unsaved,
    })))
}

struct Check<'a> {
    play: &'a mut dyn FnMut(&mut Engine, u32) -> Result<(), Cause>,
    /// The first run's state before each frame, and after the last.
    states: Vec<Snapshot<Engine>>,
    pass: Pass,
    frame: u32,
}

#[derive(Clone, Copy)]
enum Pass {
    First,
    RolledBackTo(u32),
    LoadedAt(u32),
}

enum Stop {
    Differs(Diff),
    Failed(Cause),
}

impl<E: Into<Cause>> From<E> for Stop {
    fn from(cause: E) -> Self {
        Self::Failed(cause.into())
    }
}

impl Check<'_> {
    fn run(
        &mut self,
        new_engine: &mut dyn FnMut() -> Result<Engine, Cause>,
        frames: u32,
    ) -> Result<(), Stop> {
        let mut engine = new_engine()?;
        self.states.push(engine.snapshot()?);
        for frame in 0..frames {
            self.frame = frame;
            (self.play)(&mut engine, frame)?;
            self.states.push(engine.snapshot()?);
        }
        let starts = || (0..frames).step_by(frames.div_ceil(4).max(1) as usize);
        for start in starts() {
            (self.pass, self.frame) = (Pass::RolledBackTo(start), start);
            engine.restore(&self.states[start as usize])?;
            self.replay(&mut engine, start..frames)?;
        }
        // `instance()` needs each new engine to be the only one on the thread.
        drop(engine);
        for start in starts() {
            (self.pass, self.frame) = (Pass::LoadedAt(start), start);
            let mut engine = new_engine()?;
            engine.restore(&Snapshot::from_bytes(&self.states[start as usize].to_bytes()?)?)?;
            self.replay(&mut engine, start..frames)?;
        }
        Ok(())
    }

    fn replay(&mut self, engine: &mut Engine, frames: std::ops::Range<u32>) -> Result<(), Stop> {
        for frame in frames {
            self.frame = frame;
            (self.play)(engine, frame)?;
            let (first, again) = (&self.states[frame as usize + 1], engine.snapshot()?);
            if first.checksum() != again.checksum() {
                return Err(Stop::Differs(first.diff(&again)));
            }
        }
        Ok(())
    }

    fn unsaved_globals(&self) -> Vec<String> {
        let global = |left_out: &LeftOut| match left_out {
            LeftOut::Service(name) | LeftOut::Separate(name) => Some(name.clone()),
            _ => None,
        };
        self.states.last().iter().flat_map(|state| state.left_out()).filter_map(global).collect()
    }
}

/// Why [`check_replay`] failed. `Debug` prints the same text as `Display`.
pub struct ReplayError(Box<Report>);

struct Report {
    pass: Pass,
    frame: u32,
    diff: Option<Diff>,
    cause: Option<Cause>,
    unsaved: Vec<String>,
}

impl ReplayError {
    /// The first frame that ended differently, or that failed.
    pub fn frame(&self) -> u32 {
        self.0.frame
    }

    /// From the first run to the replay, at the end of that frame. `None` if the frame failed:
    /// then [`source`](std::error::Error::source) says why.
    pub fn diff(&self) -> Option<&Diff> {
        self.0.diff.as_ref()
    }

    /// The globals that snapshots leave out, which are the usual suspects.
    pub fn unsaved_globals(&self) -> &[String] {
        &self.0.unsaved
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { pass, frame, diff, cause, unsaved } = &*self.0;
        write!(
            f,
            "frame {frame} {} ",
            if diff.is_some() { "ended differently" } else { "failed" }
        )?;
        match pass {
            Pass::First => write!(f, "in the first run:"),
            Pass::RolledBackTo(start) => write!(f, "after a rollback to frame {start}:"),
            Pass::LoadedAt(start) => write!(f, "in a new engine, loaded at frame {start}:"),
        }?;
        let details = diff.iter().map(Diff::to_string).chain(cause.iter().map(Cause::to_string));
        for line in details.collect::<String>().lines() {
            write!(f, "\n  {line}")?;
        }
        if matches!(pass, Pass::First) {
            return Ok(());
        }
        if !unsaved.is_empty() {
            write!(f, "\n  globals that are not saved: {}", unsaved.join(", "))?;
        }
        f.write_str(
            "\n  help: play must not depend on an unsaved global, a skipped field, a static, \
             the clock or the order of a hash map",
        )
    }
}

impl fmt::Debug for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ReplayError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref()
    }
}
