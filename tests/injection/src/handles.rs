//! No handle dangles or changes identity. These also run under the sanitizers.

use std::fmt::Debug;
use std::mem::forget;

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

#[test]
fn an_unfilled_handle_is_an_error_or_a_panic_that_names_its_type() {
    fn check<T: ?Sized>(name: &str) {
        let dep = Dep::<T>::default().clone();
        assert!(!dep.is_alive() && !dep.ptr_eq(&dep) && dep.object() == ObjectId::default());
        assert_eq!(format!("{dep:?}"), format!("Dep<{name}>(unfilled)"));
        assert_eq!(kind(dep.try_borrow().map(drop)), ErrorKind::Unfilled);
        assert!(
            panic_message(|| dep.borrow_mut())
                .starts_with(&format!("`{name}` has not been injected"))
        );
    }
    // Unfilled handles share one header, which no thread may write.
    std::thread::scope(|scope| {
        scope.spawn(|| check::<Health>("Health"));
        check::<Aligned>("Aligned");
        check::<dyn Weapon>("dyn Weapon");
    });
}

#[test]
fn a_gone_handle_never_finds_a_successor() -> Outcome {
    let (mut engine, id) = engine_with(object("goblin").with(Health(0)));
    let first = engine.get::<Health>(id)?;
    for hp in 1..200 {
        engine.replace::<Health>(id, Health(hp))?;
        assert_eq!(kind(first.try_borrow_mut()), ErrorKind::Gone);
    }
    assert_eq!(first.object(), ObjectId::default());
    Ok(())
}

#[test]
fn a_handle_outlives_its_engine_but_its_value_does_not() -> Outcome {
    let (engine, id) = engine_with(object("a").with(Noisy("a")));
    let (noisy, score) = (engine.get::<Noisy>(id)?, engine.global::<Score>()?);
    drop(engine);
    assert_eq!(notes(), "awake a, destroy a, drop a");
    assert_eq!(format!("{:?} {score:?}", noisy.clone()), "Dep<Noisy>(gone) Dep<Score>(gone)");
    Ok(())
}

#[test]
fn borrows_of_a_few_among_thousands_outlive_their_engine() -> Outcome {
    #[repr(align(128))]
    struct Tile(Box<usize>);

    let (mut engine, map) = engine_with(object("map"));
    for number in 0..5_000 {
        engine.spawn(map, object("tile").with_value(Tile(Box::new(number))))?;
    }
    let kept: Vec<Dep<Tile>> = engine.all::<Tile>().step_by(37).collect();
    let borrows: Vec<_> = kept.iter().map(Dep::borrow).collect();
    drop(engine);
    assert!(borrows.iter().all(|tile| std::ptr::from_ref::<Tile>(tile).is_aligned()));
    assert!(borrows.into_iter().map(|tile| *tile.0).eq((0..5_000).step_by(37)));
    assert!(!kept.iter().any(Dep::is_alive));
    Ok(())
}

#[test]
fn a_borrow_that_outlives_its_owner_delays_the_drop() -> Outcome {
    let container = Container::new();
    container.register(Noisy("a"))?;
    let dep = container.resolve::<Noisy>()?;
    let (first, second) = (dep.borrow(), dep.borrow());
    drop((container, first));
    assert_eq!((dep.is_alive(), second.0, notes().as_str()), (false, "a", ""));
    drop(second);
    assert_eq!(notes(), "drop a");
    Ok(())
}

#[test]
fn a_conflict_names_the_type_and_in_a_debug_build_both_lines() -> Outcome {
    let (engine, id) = engine_with(object("goblin").with(Health(1)));
    let health = engine.get::<Health>(id)?;
    let (_held, first) = (health.borrow_mut(), line!());
    let (message, second) = (panic_message(|| health.borrow()), line!());
    assert!(message.starts_with("`Health` is already borrowed mutably"), "{message}");
    assert!(message.contains(&format!("used at {}:{second}", file!())), "{message}");
    assert_eq!(
        message.contains(&format!("borrowed at {}:{first}", file!())),
        cfg!(debug_assertions)
    );
    Ok(())
}

#[test]
fn only_a_real_removal_is_named_as_one() -> Outcome {
    let (mut engine, id) = engine_with(object("goblin").with(Health(1)).with(Health(2)));
    let deps: Vec<_> = engine.get_all::<Health>(id).collect();
    let (_, line) = (engine.detach::<Health>(id)?, line!());
    drop(deps[1].borrow());
    drop(engine);
    let [detached, outlived] = [0, 1].map(|index| panic_message(|| deps[index].borrow()));
    assert_eq!(
        detached.contains(&format!("removed at {}:{line}", file!())),
        cfg!(debug_assertions)
    );
    assert!(!outlived.contains("removed at"), "{outlived}");
    Ok(())
}

#[test]
fn leaked_borrows_never_add_up_to_a_mutable_one() -> Outcome {
    let container = Container::new();
    container.register(1_u8)?;
    let dep = container.resolve::<u8>()?;
    let leaked = (0..70_000).map_while(|_| dep.try_borrow().map(forget).ok()).count();
    assert!(leaked > 30_000 && dep.is_alive());
    assert_eq!(kind(dep.try_borrow_mut()), ErrorKind::Borrowed);
    Ok(())
}

#[derive(Clone, Debug, PartialEq)]
#[repr(align(256))]
struct Aligned(String);

#[provides]
impl Weapon for Aligned {
    fn name(&self) -> &'static str {
        if self.0 == "pike" { "pike" } else { "garbled" }
    }
}

fn assert_stored_intact<T: Clone + Debug + PartialEq + 'static>(value: T, copies: usize) {
    // The byte between them leaves the values unaligned on their way in.
    let add = |object: GameObject, _| object.with_value(0_i8).with_value(value.clone());
    let (mut engine, _) = engine_with((0..copies).fold(object("store"), add));
    let siblings = (0..copies).map(|index| add(object("sibling"), index));
    engine.spawn(engine.root(), object("group").children(siblings)).unwrap();
    engine.register_global(value.clone()).unwrap();
    let intact = |dep: &Dep<T>| *dep.borrow() == value && (&raw const *dep.borrow()).is_aligned();
    assert_eq!(engine.all::<T>().filter(intact).count(), 2 * copies + 1);
    drop((0..2).fold(object("never spawned"), add));
}

#[test]
fn values_of_any_size_and_alignment_are_stored_intact() {
    assert_stored_intact((), 80);
    assert_stored_intact([7_u8; 3], 80);
    assert_stored_intact(Aligned("pike".to_owned()), 80);
    assert_stored_intact([7_u8; 3_000], 40);
    assert_stored_intact([7_u8; 70_000], 3);
}

#[test]
fn an_overaligned_value_is_seen_through_its_trait() -> Outcome {
    let (engine, id) = engine_with(object("rack").with_value(Aligned("pike".to_owned())));
    assert_eq!(engine.get::<dyn Weapon>(id)?.borrow().name(), "pike");
    Ok(())
}

/// Holds the last handle to itself, and uses it while it is dropped.
struct Ouroboros(Dep<Ouroboros>);

impl Drop for Ouroboros {
    fn drop(&mut self) {
        note(format!("{:?}", kind(self.0.try_borrow().map(drop))));
    }
}

#[test]
fn a_value_that_is_being_dropped_is_already_gone() -> Outcome {
    let (engine, id) = engine_with(object("snake").with_value(Ouroboros(Dep::default())));
    engine.get::<Ouroboros>(id)?.borrow_mut().0 = engine.get(id)?;
    drop(engine);
    assert_eq!(notes(), "Gone");
    Ok(())
}

#[test]
fn objects_may_be_spawned_while_their_thread_ends() {
    struct Farewell(std::sync::mpsc::Sender<usize>);
    impl Drop for Farewell {
        fn drop(&mut self) {
            let (engine, id) = engine_with(object("pack").children([object("a"), object("b")]));
            self.0.send(engine.children(id).count()).unwrap();
        }
    }
    thread_local!(static LAST: std::cell::Cell<Option<Farewell>> = const { std::cell::Cell::new(None) });

    let (sender, receiver) = std::sync::mpsc::channel();
    let play = || {
        // Set first, so that it is dropped after what a spawn keeps on the thread.
        LAST.set(Some(Farewell(sender)));
        drop(engine_with(object("a")));
    };
    std::thread::spawn(play).join().unwrap();
    assert_eq!(receiver.recv(), Ok(2));
}

#[test]
fn an_engine_may_live_in_a_thread_local() {
    thread_local! {
        static ENGINE: Engine = engine_with(object("a").with(on_destroy(|_| _ = Score::instance()))).0;
    }
    std::thread::spawn(|| ENGINE.with(|_| Score::instance().is_ok()))
        .join()
        .map(|ok| assert!(ok))
        .unwrap();
}
