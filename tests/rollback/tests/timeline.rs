//! The ring of recent frames.

use memento::prelude::*;

use crate::Outcome;

#[derive(Memento)]
struct Clock(u64);

fn played(frames: u64, capacity: usize) -> Outcome<(Timeline<Clock>, Clock)> {
    let (mut timeline, mut clock) = (Timeline::new(capacity), Clock(0));
    for frame in 0..frames {
        assert_eq!(timeline.record(&clock)?, frame);
        clock.0 += 1;
    }
    Ok((timeline, clock))
}

#[test]
fn rewinding_goes_frame_by_frame_to_the_oldest() -> Outcome {
    let (mut timeline, mut clock) = played(10, 3)?;
    for frame in [9, 8, 7] {
        assert!(timeline.rewind(&mut clock)?);
        assert_eq!(clock.0, frame);
    }
    assert!(!timeline.rewind(&mut clock)?);
    assert_eq!((clock.0, timeline.record(&clock)?), (7, 7));
    Ok(())
}

#[test]
fn play_goes_on_from_the_frame_that_was_rolled_back_to() -> Outcome {
    let (mut timeline, mut clock) = played(10, 5)?;
    assert!(timeline.roll_back_to(7, &mut clock)?);
    assert_eq!((clock.0, timeline.frames()), (7, 5..7));
    assert_eq!(timeline.record(&clock)?, 7);
    Ok(())
}

#[test]
fn a_frame_that_is_not_held_changes_nothing() -> Outcome {
    for (capacity, frame) in [(5, 4), (5, 10), (5, u64::MAX), (0, 9)] {
        let (mut timeline, mut clock) = played(10, capacity)?;
        assert!(timeline.get(frame).is_none() && !timeline.roll_back_to(frame, &mut clock)?);
        assert_eq!((clock.0, timeline.frames()), (10, 10 - capacity as u64..10));
    }
    Ok(())
}

#[test]
fn scrubbing_forgets_nothing_and_clearing_keeps_the_count() -> Outcome {
    let (mut timeline, mut clock) = played(10, 10)?;
    for frame in [2, 9, 0] {
        clock.restore(timeline.get(frame).unwrap());
        assert_eq!(clock.0, frame);
    }
    timeline.clear();
    assert_eq!(timeline.frames(), 10..10);
    Ok(())
}
