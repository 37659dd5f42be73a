//! Managers: one of each for an engine, with no list to keep. The log shows who adds, fetches,
//! misses and removes them.
//!
//! `cargo run -p basics --bin managers`

use di_core::prelude::*;

/// Every engine builds this from its `Default`.
#[singleton]
#[derive(Default)]
struct Score {
    points: u32,
}

/// A manager may need other managers, and may have hooks.
#[singleton]
#[derive(Default)]
struct SurvivalBonus {
    #[inject_global]
    score: Dep<Score>,
}

impl Lifecycle for SurvivalBonus {
    fn update(&mut self, _: &mut Context) {
        self.score.borrow_mut().points += 5;
    }
}

/// This one is never built for you. It is a manager for as long as it is on an object.
#[singleton(manual)]
struct Weather {
    sky: &'static str,
}

fn main() -> Result<(), di_core::Error> {
    env_logger::builder().parse_filters("di_core=trace").init();

    let mut engine = Engine::new()?;
    engine.update(1.0)?;
    engine.global::<Score>()?.borrow_mut().points += 10;
    // Where there is no engine at hand, ask the type.
    println!("The score is {}.", Score::instance()?.borrow().points);

    let moor = GameObject::new("moor").with(Weather { sky: "rainy" });
    let moor = engine.spawn(engine.root(), moor)?;

    let desert = GameObject::new("desert").with(Weather { sky: "clear" });
    if let Err(error) = engine.spawn(engine.root(), desert) {
        println!("A second one is refused: {error}");
    }
    println!("The sky is still {}.", Weather::instance()?.borrow().sky);

    engine.destroy(moor)?;
    if let Err(error) = Weather::instance() {
        println!("It left with its object: {error}");
    }
    Ok(())
}
