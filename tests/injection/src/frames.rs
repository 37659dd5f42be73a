//! A frame takes shortcuts for values that nothing else can reach. None of them may show.

use std::cell::Cell;
use std::rc::Rc;

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

#[derive(Clone, Copy, PartialEq, Default)]
enum Habit {
    #[default]
    Idle,
    LooksAround,
    Panics,
    LooksAroundAndPanics,
}

/// Takes the next number in each frame.
#[derive(Behavior, Default)]
struct Walker {
    habit: Habit,
    clock: Rc<Cell<usize>>,
    turns: Vec<usize>,
    friend: Dep<Walker>,
    friend_was: Option<Result<(), ErrorKind>>,
}

impl Lifecycle for Walker {
    fn update(&mut self, cx: &mut Context) {
        let habit = std::mem::take(&mut self.habit);
        if matches!(habit, Habit::LooksAround | Habit::LooksAroundAndPanics) {
            assert_eq!(kind(cx.get::<Self>(cx.object())), ErrorKind::Missing);
            cx.all::<Self>().for_each(|other| other.borrow_mut().friend_was = None);
        }
        assert!(!matches!(habit, Habit::Panics | Habit::LooksAroundAndPanics), "tripped");
        self.turns.push(self.clock.replace(self.clock.get() + 1));
        if self.friend.is_alive() {
            self.friend_was = Some(self.friend.try_borrow().map(drop).map_err(|it| it.kind()));
        }
    }
}

fn crowd(count: usize) -> (Engine, Vec<ObjectId>) {
    let (mut engine, clock) = (engine(), Rc::new(Cell::new(0)));
    let walker = || object("walker").with(Walker { clock: clock.clone(), ..Walker::default() });
    let ids = (0..count).map(|_| engine.spawn(engine.root(), walker()).unwrap()).collect();
    (engine, ids)
}

fn turns(engine: &Engine, id: ObjectId) -> Vec<usize> {
    engine.get::<Walker>(id).unwrap().borrow_mut().turns.clone()
}

#[test]
fn each_value_has_one_turn_in_order_whoever_holds_it_or_looks_around() -> Outcome {
    let sizes: &[usize] = if cfg!(miri) { &[80] } else { &[1, 8, 9, 72, 200, 4_040, 4_041, 9_000] };
    for (seed, &count) in sizes.iter().cycle().take(3 * sizes.len()).enumerate() {
        let (mut random, (mut engine, mut ids)) =
            (fastrand::Rng::with_seed(seed as u64), crowd(count));
        let mut held = Vec::new();
        for _ in 0..random.usize(..8) {
            let index = random.usize(..ids.len());
            let walker = engine.get::<Walker>(ids[index])?;
            match random.u8(..4) {
                0 => held.push(walker),
                1 if ids.len() > 1 => engine.destroy(ids.remove(index))?,
                2 if ids.len() > 1 => engine.set_paused(ids.remove(index), true)?,
                _ => walker.borrow_mut().habit = Habit::LooksAround,
            }
        }
        engine.update(0.0)?;
        engine.update(0.0)?;
        for (turn, &id) in ids.iter().enumerate() {
            assert_eq!(turns(&engine, id), [turn, ids.len() + turn], "seed {seed}");
        }
    }
    Ok(())
}

#[test]
fn a_panic_leaves_nothing_borrowed_whether_or_not_the_hook_looked_around() -> Outcome {
    for habit in [Habit::Panics, Habit::LooksAroundAndPanics] {
        let (mut engine, ids) = crowd(3);
        engine.get::<Walker>(ids[1])?.borrow_mut().habit = habit;
        assert_eq!(panic_message(|| engine.update(0.0)), "tripped");
        engine.update(0.0)?;
        let turns: Vec<_> = ids.iter().map(|&id| turns(&engine, id)).collect();
        assert_eq!(turns, [vec![0, 1], vec![2], vec![3]]);
    }
    Ok(())
}

#[test]
fn a_value_that_holds_its_own_handle_finds_itself_borrowed() -> Outcome {
    let (mut engine, ids) = crowd(4);
    for (holder, friend) in [(0, 3), (1, 1)] {
        engine.get::<Walker>(ids[holder])?.borrow_mut().friend = engine.get(ids[friend])?;
    }
    engine.update(0.0)?;
    let found: Vec<_> = engine.all::<Walker>().map(|walker| walker.borrow().friend_was).collect();
    assert_eq!(found, [Some(Ok(())), Some(Err(ErrorKind::Borrowed)), None, None]);
    Ok(())
}

#[test]
fn a_leaked_borrow_keeps_out_the_hook_after_its_handle_is_dropped() -> Outcome {
    let (mut engine, ids) = crowd(3);
    std::mem::forget(engine.get::<Walker>(ids[1])?.borrow());
    assert_eq!(kind(engine.update(0.0)), ErrorKind::Borrowed);
    assert_eq!([turns(&engine, ids[0]), turns(&engine, ids[2])], [[0], [1]]);
    Ok(())
}

#[test]
fn a_helper_may_keep_the_context_under_one_lifetime() -> Outcome {
    struct View<'a>(&'a Context<'a>);
    let look = |cx: &mut Context| note(View(cx).0.name(cx.object()).unwrap());
    engine_with(object("scout").with(on_update(look))).0.update(0.0)?;
    assert_eq!(notes(), "scout");
    Ok(())
}
