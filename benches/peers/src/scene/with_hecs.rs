use std::ops::Range;

use harness::model::{Body, STEP, Vec3, advance};
use harness::scene::{Frames, Scene};
use hecs::{Entity, World};

struct Position(Vec3);
struct Velocity(Vec3);
struct Health(f32, f32);
struct Scale(f32);
struct Parent(Entity);
struct Children(Vec<Entity>);

#[inline]
fn child(body: Body, parent: Entity) -> (Position, Velocity, Health, Parent) {
    (Position(body.position), Velocity(body.velocity), Health(body.hp, body.max_hp), Parent(parent))
}

fn digest(world: &mut World) -> u64 {
    let body = |(position, velocity, health): (&Position, &Velocity, &Health)| {
        Body { position: position.0, velocity: velocity.0, hp: health.0, max_hp: health.1 }.digest()
    };
    world.query_mut::<(&Position, &Velocity, &Health)>().into_iter().map(body).sum()
}

/// hecs has neither a hierarchy nor resources, so both are made by hand.
pub struct Tree {
    world: World,
    time: f32,
}

impl Default for Tree {
    fn default() -> Self {
        Self { world: World::new(), time: STEP }
    }
}

impl Frames for Tree {
    fn frame(&mut self) {
        let (scales, step) = (self.world.view::<&Scale>(), self.time);
        for (position, velocity, parent) in
            &mut self.world.query::<(&mut Position, &Velocity, &Parent)>()
        {
            advance(&mut position.0, &velocity.0, step * scales.get(parent.0).unwrap().0);
        }
    }

    fn digest(&mut self) -> u64 {
        digest(&mut self.world)
    }
}

impl Scene for Tree {
    type Id = Entity;

    fn spawn_group(&mut self, scale: f32, seeds: Range<usize>) -> Entity {
        let parent = self.world.spawn((Scale(scale), Children(Vec::new())));
        let children = seeds.map(|seed| child(Body::new(seed), parent));
        let children = self.world.spawn_batch(children).collect();
        self.world.query_one_mut::<&mut Children>(parent).unwrap().0 = children;
        parent
    }

    fn destroy_group(&mut self, parent: Entity) {
        let children = self.world.query_one_mut::<&mut Children>(parent).unwrap();
        for entity in std::mem::take(&mut children.0).into_iter().chain([parent]) {
            self.world.despawn(entity).unwrap();
        }
    }

    fn children(&self, parent: Entity) -> Vec<Entity> {
        self.world.get::<&Children>(parent).unwrap().0.clone()
    }

    fn replace_child(&mut self, parent: Entity, old: Entity, new: Body) -> Entity {
        self.world.despawn(old).unwrap();
        let new = self.world.spawn(child(new, parent));
        let children = self.world.query_one_mut::<&mut Children>(parent).unwrap();
        children.0.retain(|&child| child != old);
        children.0.push(new);
        new
    }
}

pub struct Flat(Tree);

impl Flat {
    pub fn new(objects: usize) -> Self {
        let mut tree = Tree::default();
        for body in (0..objects).map(Body::new) {
            let (position, velocity, health, _) = child(body, Entity::DANGLING);
            tree.world.spawn((position, velocity, health));
        }
        Self(tree)
    }
}

impl Frames for Flat {
    fn frame(&mut self) {
        let step = self.0.time;
        for (position, velocity) in self.0.world.query_mut::<(&mut Position, &Velocity)>() {
            advance(&mut position.0, &velocity.0, step);
        }
    }

    fn digest(&mut self) -> u64 {
        self.0.digest()
    }
}
