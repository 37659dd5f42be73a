//! What needs a program of its own: plain `Engine::new()`, and an allocator that counts.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use di_core::Error;
use di_core::prelude::*;

thread_local! {
    static BYTES: Cell<isize> = const { Cell::new(0) };
    static DROPS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call is passed on to `System` unchanged, and the counter does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.set(BYTES.get() + layout.size().cast_signed());
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size().cast_signed());
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[singleton]
#[derive(Default)]
struct Clock(f32);

impl Lifecycle for Clock {
    fn update(&mut self, cx: &mut Context) {
        self.0 += cx.dt();
    }
}

mod far_away {
    #[di_core::singleton]
    pub fn title() -> String {
        "Dungeon".to_owned()
    }
}

#[test]
fn a_new_engine_has_every_manager_of_the_program() -> Result<(), Error> {
    let mut engine = Engine::new()?;
    engine.update(0.5)?;
    assert_eq!(Clock::instance()?.borrow().0, 0.5);
    assert_eq!(*engine.global::<String>()?.borrow(), far_away::title());
    Ok(())
}

#[singleton(manual)]
#[derive(Default)]
struct Level(#[inject_global] Dep<Clock>);

/// Twins hold each other, a cycle that reference counts would leak.
#[derive(Behavior, Default)]
struct Twin {
    #[inject]
    _other: Dep<Twin>,
    #[inject(recursive)]
    _levels: Vec<Dep<Level>>,
}

impl Lifecycle for Twin {
    fn update(&mut self, cx: &mut Context) {
        cx.register(cx.object(), vec![0_u8; 16]);
    }
}

impl Drop for Twin {
    fn drop(&mut self) {
        DROPS.set(DROPS.get() + 1);
    }
}

fn play_level(engine: &mut Engine, number: usize) -> Result<(), Error> {
    let pair = GameObject::new("twins").with(Twin::default()).with(Twin::default());
    let level = GameObject::new(format!("the level with the number {number:05}"))
        .with(Level::default())
        .with_named(&number.to_string(), number)
        .child(pair)
        .child(GameObject::new("hud").transient());
    let level = engine.spawn(engine.root(), level)?;
    engine.update(1.0)?;
    engine.destroy(level)
}

#[test]
fn memory_is_flat_over_ten_thousand_levels_and_every_drop_runs_once() -> Result<(), Error> {
    let mut engine = Engine::new()?;
    (0..100).try_for_each(|number| play_level(&mut engine, number))?;
    let warm = BYTES.get();
    (100..10_000).try_for_each(|number| play_level(&mut engine, number))?;
    assert_eq!((BYTES.get() - warm, DROPS.get()), (0, 20_000));
    Ok(())
}

#[test]
fn a_dropped_engine_frees_all_its_memory() -> Result<(), Error> {
    let play_games = || (0..100).try_for_each(|number| play_level(&mut Engine::new()?, number));
    // The first engines set up the program's tables and the thread's spare buffers, which stay.
    play_games()?;
    let before = BYTES.get();
    play_games()?;
    assert_eq!(BYTES.get(), before);
    Ok(())
}
