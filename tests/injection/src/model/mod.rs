//! Plays random games on an engine and on a naive model of the rules, and compares them.
//!
//! Hooks improvise: they queue random changes, fetch a lazy manager and panic, and write down what
//! they saw and did. The [`oracle`] then follows that record, and checks each entry against the rules.
//!
//! `MODEL_CASES` sets the number of games. Miri hides it, unless it is given `-Zmiri-env-forward`.

mod audit;
mod dice;
mod kinds;
mod naive;
mod op;
mod oracle;
mod order;
mod probe;
mod stage;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use di_core::prelude::*;

use self::kinds::{Apple, Bank, Cache, Clock, Kind};
use self::naive::World;
use self::op::{Op, Value};
use self::oracle::{Oracle, Outcome};
use self::probe::{Handle, Tag};
use self::stage::{Improvised, with_stage};

const STEPS: usize = if cfg!(miri) { 15 } else { 60 };

#[test]
fn the_engine_agrees_with_a_naive_model() {
    let usual = if cfg!(miri) { 2 } else { 100 };
    let cases = std::env::var("MODEL_CASES").map_or(usual, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let mut story = Vec::new();
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| play(seed, &mut story))) {
            story.iter().for_each(|step| eprintln!("{step:?}"));
            eprintln!("the game with seed {seed} failed in the last of these steps");
            resume_unwind(panic);
        }
    }
}

/// A call of the engine, or a frame, and the value that is borrowed meanwhile.
type Step = (Option<Op>, Option<(Tag, bool)>);

fn play(seed: u64, story: &mut Vec<Step>) {
    stage::reset(seed);
    let (mut engine, mut world) = start();
    for _ in 0..STEPS {
        let handles = audit::compare(&engine, &world);
        let (op, loan) = with_stage(|stage| {
            stage.prepare(&handles);
            (stage.dice.step(), stage.dice.loan(&handles))
        });
        let borrowed = loan.as_ref().map(|(tag, _, mutably)| (*tag, *mutably));
        story.push((op.clone(), borrowed));

        let mut outcome = None;
        let mut call = || outcome = Some(attempt(&mut engine, op.as_ref()));
        match loan {
            Some((_, handle, mutably)) => handle.while_borrowed(mutably, &mut call),
            None => call(),
        }
        let errors = engine.take_errors().len();
        Oracle::new(&mut world, borrowed).follow_call(op.as_ref(), outcome.unwrap(), errors);
    }
    let handles = audit::compare(&engine, &world);
    finish(engine, &mut world, &handles);
}

fn start() -> (Engine, World) {
    let [plain, named] = [None, Some("a")]
        .map(|name| Value { name, ..with_stage(|stage| stage.dice.value_of(Kind::Apple)) });
    let engine = Engine::builder()
        .only::<Bank>()
        .only::<Cache>()
        .only::<Clock>()
        .with(Apple::new(plain.tag))
        .with_named("a", Apple::new(named.tag))
        .build()
        .unwrap();
    let mut world = World::new([plain, named]);
    Oracle::new(&mut world, None).follow_start();
    (engine, world)
}

fn attempt(engine: &mut Engine, op: Option<&Op>) -> Outcome {
    let call = || match op {
        Some(op) => op.apply(engine),
        None => engine.update(1.0),
    };
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => Outcome::Returned(result),
        Err(panic) if panic.is::<Improvised>() => Outcome::Panicked,
        Err(panic) => resume_unwind(panic),
    }
}

/// Drops the engine, sometimes from under a borrow, while handles to all its values are held.
fn finish(engine: Engine, world: &mut World, handles: &[(Tag, Rc<dyn Handle>)]) {
    let loan = with_stage(|stage| {
        stage.prepare(handles);
        stage.dice.loan(handles)
    });
    let borrowed = loan.as_ref().map(|(tag, _, mutably)| (*tag, *mutably));
    let mut engine = Some(engine);
    let mut quit = || {
        let panicked = catch_unwind(AssertUnwindSafe(|| drop(engine.take()))).is_err();
        Oracle::new(world, borrowed).follow_end(panicked);
        let kept = borrowed.map(|(tag, _)| tag);
        assert_eq!(stage::living(), Vec::from_iter(kept), "only a borrow delays a drop");
    };
    match loan {
        Some((_, handle, mutably)) => handle.while_borrowed(mutably, &mut quit),
        None => quit(),
    }
    assert_eq!(stage::living(), []);
    audit::compare_handles(handles, |_| false);
    audit::compare_handles(&with_stage(|stage| std::mem::take(&mut stage.dice.handles)), |_| false);
}
