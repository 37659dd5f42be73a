use std::cell::RefCell;
use std::rc::Rc;

use harness::model::{Body, STEP, Vec3, advance, scale};
use harness::scene::{Frames, GROUP};

type Shared<T> = Rc<RefCell<T>>;

fn shared<T>(value: T) -> Shared<T> {
    Rc::new(RefCell::new(value))
}

struct Mover {
    position: Vec3,
    velocity: Shared<Vec3>,
    health: Shared<(f32, f32)>,
    time: Shared<f32>,
    scale: Shared<f32>,
}

/// Only the values that move are listed, and they are called without a trait object.
pub struct List(Vec<Shared<Mover>>);

impl List {
    pub fn new(objects: usize) -> Self {
        let time = shared(STEP);
        let scales: Vec<_> = (0..objects / GROUP).map(scale).map(shared).collect();
        let mover = |seed| {
            let body = Body::new(seed);
            shared(Mover {
                position: body.position,
                velocity: shared(body.velocity),
                health: shared((body.hp, body.max_hp)),
                time: Rc::clone(&time),
                scale: Rc::clone(&scales[seed / GROUP]),
            })
        };
        let mut list = Self((0..objects).map(mover).collect());
        // Every scene has played one frame before it is timed.
        list.frame();
        list
    }
}

impl Frames for List {
    fn frame(&mut self) {
        for mover in &self.0 {
            let mover = &mut *mover.borrow_mut();
            let factor = *mover.time.borrow() * *mover.scale.borrow();
            advance(&mut mover.position, &mover.velocity.borrow(), factor);
        }
    }

    fn digest(&mut self) -> u64 {
        let digest = |mover: &Shared<Mover>| {
            let mover = mover.borrow();
            let (velocity, (hp, max_hp)) = (*mover.velocity.borrow(), *mover.health.borrow());
            Body { position: mover.position, velocity, hp, max_hp }.digest()
        };
        self.0.iter().map(digest).sum()
    }
}
