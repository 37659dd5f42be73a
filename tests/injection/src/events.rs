//! `emit` and `Listener`.

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

struct Died(u32);
struct Won;

#[derive(Behavior)]
struct Ear(&'static str);

#[provides]
impl Listener<Died> for Ear {
    fn on(&mut self, died: &Died, _: &mut Context) {
        note(format!("{} hears {}", self.0, died.0));
    }
}

#[provides]
impl Listener<Won> for Ear {
    fn on(&mut self, _: &Won, cx: &mut Context) {
        note(format!("{} cheers", cx.name(cx.object()).unwrap()));
        cx.emit(Died(0));
    }
}

#[test]
fn listeners_hear_in_update_order_unless_inactive() -> Outcome {
    let level = object("level")
        .with(Ear("first"))
        .child(object("inactive").inactive().with(Ear("inactive")))
        .child(object("paused").paused().with(Ear("paused")));
    let (mut engine, _) = engine_with(level);
    engine.register_global(Ear("global"))?;
    engine.emit(Died(1))?;
    assert_eq!(notes(), "global hears 1, first hears 1, paused hears 1");
    Ok(())
}

#[test]
fn a_listener_hears_its_own_event_after_everyone_heard_the_first() -> Outcome {
    let (mut engine, _) = engine_with(object("a").with(Ear("a")).child(object("b").with(Ear("b"))));
    engine.emit(Won)?;
    assert_eq!(notes(), "a cheers, b cheers, a hears 0, b hears 0, a hears 0, b hears 0");
    Ok(())
}

#[test]
fn events_take_their_turn_among_queued_changes() -> Outcome {
    let (mut engine, _) = engine_with(object("a").with(Ear("a")).with(on_update(|cx| {
        cx.emit(Died(1));
        cx.destroy(cx.object());
        cx.emit(Died(2));
    })));
    engine.update(0.0)?;
    assert_eq!(notes(), "a hears 1");
    Ok(())
}

#[test]
fn nobody_hears_an_event_while_a_listener_is_borrowed() -> Outcome {
    let (mut engine, _) = engine_with(object("a").with(Ear("free")).with(Ear("busy")));
    let busy = engine.all::<Ear>().next_back().unwrap();
    let _held = busy.borrow();
    assert_eq!(kind(engine.emit(Died(1))), ErrorKind::Borrowed);
    assert_eq!(notes(), "");
    engine.emit("an event without listeners")
}
