//! What several modules use.

use std::cell::RefCell;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use di_core::prelude::*;
use di_core::{EngineBuilder, Error, ErrorKind};

pub type Outcome = Result<(), Error>;

#[singleton]
#[derive(Default)]
pub struct Score(pub u32);

/// A builder with no manager but [`Score`].
pub fn builder() -> EngineBuilder {
    Engine::builder().only::<Score>()
}

pub fn engine() -> Engine {
    builder().build().unwrap()
}

/// A new engine, and this object in it.
pub fn engine_with(object: GameObject) -> (Engine, ObjectId) {
    let mut engine = engine();
    let id = engine.spawn(engine.root(), object).unwrap();
    (engine, id)
}

pub fn object(name: &str) -> GameObject {
    GameObject::new(name)
}

#[track_caller]
pub fn kind<T: Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

/// A message with each `folder/file.rs:12` cut down to `file.rs`.
pub fn without_lines(message: impl ToString) -> String {
    let cut = |word: &str| match word.split_once(".rs:") {
        Some((path, rest)) => {
            let file = path.rsplit(['/', '\\']).next().unwrap();
            format!("{file}.rs{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
        }
        None => word.to_owned(),
    };
    message.to_string().split_inclusive([' ', '\n']).map(cut).collect()
}

#[track_caller]
pub fn panic_message<R>(body: impl FnOnce() -> R) -> String {
    let panic = catch_unwind(AssertUnwindSafe(body)).err().expect("it panics");
    panic
        .downcast_ref::<&str>()
        .map_or_else(|| panic.downcast_ref::<String>().unwrap().clone(), |text| (*text).to_owned())
}

thread_local! {
    static DIARY: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn note(line: impl Into<String>) {
    DIARY.with_borrow_mut(|diary| diary.push(line.into()));
}

/// What this thread has noted since the last call.
pub fn notes() -> String {
    DIARY.take().join(", ")
}

/// Implements hooks that note the type's name.
macro_rules! noting {
    ($($ty:ident),*) => {$(
        impl Lifecycle for $ty {
            fn awake(&mut self, _: &mut Context) {
                $crate::support::note(concat!("awake ", stringify!($ty)));
            }

            fn update(&mut self, _: &mut Context) {
                $crate::support::note(concat!("update ", stringify!($ty)));
            }

            fn destroy(&mut self, _: &mut Context) {
                $crate::support::note(concat!("destroy ", stringify!($ty)));
            }
        }
    )*};
}
pub(crate) use noting;

/// Notes each of its hooks, and its drop.
#[derive(Behavior)]
pub struct Noisy(pub &'static str);

impl Lifecycle for Noisy {
    fn awake(&mut self, _: &mut Context) {
        note(format!("awake {}", self.0));
    }

    fn update(&mut self, _: &mut Context) {
        note(format!("update {}", self.0));
    }

    fn destroy(&mut self, _: &mut Context) {
        note(format!("destroy {}", self.0));
    }
}

impl Drop for Noisy {
    fn drop(&mut self) {
        note(format!("drop {}", self.0));
    }
}

type Body = Option<Box<dyn FnOnce(&mut Context)>>;

/// Runs a closure in one of its hooks, once.
#[derive(Behavior, Default)]
pub struct Script {
    awake: Body,
    update: Body,
    destroy: Body,
}

pub fn on_awake(body: impl FnOnce(&mut Context) + 'static) -> Script {
    Script { awake: Some(Box::new(body)), ..Script::default() }
}

pub fn on_update(body: impl FnOnce(&mut Context) + 'static) -> Script {
    Script { update: Some(Box::new(body)), ..Script::default() }
}

pub fn on_destroy(body: impl FnOnce(&mut Context) + 'static) -> Script {
    Script { destroy: Some(Box::new(body)), ..Script::default() }
}

impl Lifecycle for Script {
    fn awake(&mut self, cx: &mut Context) {
        self.awake.take().into_iter().for_each(|body| body(cx));
    }

    fn update(&mut self, cx: &mut Context) {
        self.update.take().into_iter().for_each(|body| body(cx));
    }

    fn destroy(&mut self, cx: &mut Context) {
        self.destroy.take().into_iter().for_each(|body| body(cx));
    }
}

#[derive(Behavior, Debug)]
pub struct Health(pub u32);

#[derive(Behavior, Default)]
pub struct Poison {
    #[inject]
    pub health: Dep<Health>,
}

noting!(Poison);

pub trait Weapon {
    fn name(&self) -> &'static str;
}

#[derive(Behavior)]
pub struct Sword;

#[provides]
impl Weapon for Sword {
    fn name(&self) -> &'static str {
        "sword"
    }
}

#[derive(Behavior)]
pub struct Bow;

#[provides]
impl Weapon for Bow {
    fn name(&self) -> &'static str {
        "bow"
    }
}

#[derive(Behavior, Default)]
pub struct Fighter {
    #[inject(recursive)]
    pub weapon: Dep<dyn Weapon>,
}
