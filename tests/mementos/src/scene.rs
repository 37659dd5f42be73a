//! A small game that has one of everything an engine's file can hold.

use di_core::prelude::*;
use memento::prelude::*;

#[singleton]
#[derive(Memento, Default)]
pub struct Journal {
    pub lines: Vec<String>,
}

#[singleton]
#[derive(Memento, Default)]
#[memento(separate)]
pub struct Settings {
    pub brightness: u8,
}

#[derive(Behavior, Memento, Default)]
pub struct Health {
    pub hp: f32,
}

#[derive(Behavior, Memento, Default)]
pub struct Crier {
    pub cry: String,
    pub target: ObjectId,
    #[inject]
    pub health: Dep<Health>,
    #[inject_global]
    pub journal: Dep<Journal>,
}

impl Lifecycle for Crier {
    fn update(&mut self, _: &mut Context) {
        self.journal.borrow_mut().lines.push(self.cry.clone());
    }
}

#[derive(Memento, Default)]
#[memento(version = 2, was = "Channel")]
pub struct Volume(pub f32);

pub fn crier(name: &str) -> GameObject {
    GameObject::new(name)
        .with(Crier { cry: name.to_owned(), ..Crier::default() })
        .with(Health { hp: 10.0 })
}

/// The bat is attached last, and comes before the wolf in the tree. The rat refers to it.
pub fn scene() -> Engine {
    let mut engine = Engine::builder().with_named("music", Volume(0.5)).build().unwrap();
    let cave =
        GameObject::new("cave").with_named("echo", Volume(f32::INFINITY)).child(crier("rat"));
    let cave = engine.spawn(engine.root(), cave).unwrap();
    let forest = GameObject::new("forest").child(crier("wolf")).child(crier("owl").paused());
    engine.spawn(engine.root(), forest.child(crier("ghost").inactive())).unwrap();
    let bat = engine.spawn(cave, crier("bat")).unwrap();
    engine.get::<Crier>(engine.find("cave/rat").unwrap()).unwrap().borrow_mut().target = bat;
    engine.update(1.0).unwrap();
    engine
}
