//! Objects that move at the scale of their parent.

use std::ops::Range;

use di_core::prelude::*;
use harness::model::{Body, STEP, Vec3, advance};
use harness::rollback::Flat;
use harness::scene::{self, Frames, Job, Scene};
use harness::{OURS, Side};

use crate::bodies::{FlatWorld, Scale, Time, Velocity, digest, engine, object};

pub fn side(name: &'static str, job: Job, objects: usize) -> Side {
    scene::side::<Tree>(name, job, objects)
}

/// The frame without the parent.
pub fn flat_frames(objects: usize) -> Side {
    scene::frames(OURS, objects, move || FlatWorld::new(objects))
}

#[derive(Behavior, Default)]
struct Mover {
    position: Vec3,
    #[inject]
    velocity: Dep<Velocity>,
    #[inject(parent)]
    scale: Dep<Scale>,
    #[inject_global]
    time: Dep<Time>,
}

impl Lifecycle for Mover {
    fn update(&mut self, _: &mut Context) {
        let factor = self.time.borrow().0 * self.scale.borrow().0;
        advance(&mut self.position, &self.velocity.borrow().value, factor);
    }
}

#[inline]
fn child(body: Body) -> GameObject {
    object(body, Mover { position: body.position, ..Default::default() })
}

struct Tree(Engine);

impl Default for Tree {
    fn default() -> Self {
        Self(engine())
    }
}

impl Frames for Tree {
    fn frame(&mut self) {
        self.0.update(STEP).unwrap();
    }

    fn digest(&mut self) -> u64 {
        digest::<Mover>(&self.0, |mover| mover.position)
    }
}

impl Scene for Tree {
    type Id = ObjectId;

    fn spawn_group(&mut self, scale: f32, seeds: Range<usize>) -> ObjectId {
        let parent = GameObject::new("group").with(Scale(scale));
        let group = seeds.map(Body::new).map(child).fold(parent, GameObject::child);
        self.0.spawn(self.0.root(), group).unwrap()
    }

    fn destroy_group(&mut self, parent: ObjectId) {
        self.0.destroy(parent).unwrap();
    }

    fn children(&self, parent: ObjectId) -> Vec<ObjectId> {
        self.0.children(parent).collect()
    }

    fn replace_child(&mut self, parent: ObjectId, old: ObjectId, new: Body) -> ObjectId {
        self.0.destroy(old).unwrap();
        self.0.spawn(parent, child(new)).unwrap()
    }
}
