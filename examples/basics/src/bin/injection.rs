//! Injection: a behavior marks what it needs, and the engine keeps those fields filled.
//!
//! `cargo run -p basics --bin injection`

use di_core::prelude::*;

trait Weapon {
    fn name(&self) -> &str;
}

#[derive(Behavior)]
struct Sword;

/// Wherever a `Sword` is, it also answers for `dyn Weapon`.
#[provides]
impl Weapon for Sword {
    fn name(&self) -> &str {
        "sword"
    }
}

/// Any type can be injected.
struct Banner(&'static str);

#[singleton]
#[derive(Default)]
struct Battle {
    blows: u32,
}

#[derive(Behavior, Default)]
struct Soldier {
    /// From its own object.
    #[inject]
    weapon: Dep<dyn Weapon>,
    /// From the nearest object at or above it that has one.
    #[inject(recursive)]
    banner: Dep<Banner>,
    /// From the managers.
    #[inject_global]
    battle: Dep<Battle>,
}

impl Lifecycle for Soldier {
    fn update(&mut self, _: &mut Context) {
        let mut battle = self.battle.borrow_mut();
        battle.blows += 1;
        let (weapon, banner) = (self.weapon.borrow(), self.banner.borrow());
        println!("Blow {}: a {} for the {} army.", battle.blows, weapon.name(), banner.0);
    }
}

fn main() -> Result<(), di_core::Error> {
    let mut engine = Engine::new()?;
    let red = engine.spawn(engine.root(), GameObject::new("red").with_value(Banner("red")))?;
    let blue = engine.spawn(engine.root(), GameObject::new("blue").with_value(Banner("blue")))?;

    let soldier = GameObject::new("soldier").with(Soldier::default()).with(Sword);
    let soldier = engine.spawn(red, soldier)?;
    engine.update(1.0)?;

    // The field follows the tree.
    engine.set_parent(soldier, blue)?;
    engine.update(1.0)?;

    // A change that would leave a field empty is refused, and nothing happens.
    if let Err(error) = engine.spawn(red, GameObject::new("recruit").with(Soldier::default())) {
        println!("Refused: {error}");
    }
    Ok(())
}
