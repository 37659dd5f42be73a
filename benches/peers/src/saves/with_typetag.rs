use harness::model::{Body, Vec3};
use harness::rollback::Flat;
use harness::saves::Format;
use serde::{Deserialize, Serialize};

// External tagging is the default, and the form that needs no buffering.
#[typetag::serde]
trait Behavior {
    fn copy_to(&self, body: &mut Body);
}

#[derive(Serialize, Deserialize)]
struct Position {
    value: Vec3,
}

#[derive(Serialize, Deserialize)]
struct Velocity {
    value: Vec3,
}

#[derive(Serialize, Deserialize)]
struct Health {
    hp: f32,
    max: f32,
}

#[typetag::serde]
impl Behavior for Position {
    fn copy_to(&self, body: &mut Body) {
        body.position = self.value;
    }
}

#[typetag::serde]
impl Behavior for Velocity {
    fn copy_to(&self, body: &mut Body) {
        body.velocity = self.value;
    }
}

#[typetag::serde]
impl Behavior for Health {
    fn copy_to(&self, body: &mut Body) {
        (body.hp, body.max_hp) = (self.hp, self.max);
    }
}

#[derive(Serialize, Deserialize)]
struct Object {
    id: usize,
    behaviors: Vec<Box<dyn Behavior>>,
}

fn object(id: usize, body: Body) -> Object {
    let behaviors: Vec<Box<dyn Behavior>> = vec![
        Box::new(Position { value: body.position }),
        Box::new(Velocity { value: body.velocity }),
        Box::new(Health { hp: body.hp, max: body.max_hp }),
    ];
    Object { id, behaviors }
}

pub struct Tagged(Vec<Object>);

impl Flat for Tagged {
    fn new(objects: usize) -> Self {
        Self((0..objects).map(|id| object(id, Body::new(id))).collect())
    }

    fn set(&mut self, index: usize, body: Body) {
        self.0[index] = object(index, body);
    }

    fn digest(&mut self) -> u64 {
        let digest = |object: &Object| {
            let mut body = Body::new(0);
            object.behaviors.iter().for_each(|behavior| behavior.copy_to(&mut body));
            body.digest()
        };
        self.0.iter().map(digest).sum()
    }
}

impl Format for Tagged {
    type World = Self;
    type File = Vec<u8>;

    fn save(world: &mut Self) -> Vec<u8> {
        rmp_serde::to_vec_named(&world.0).unwrap()
    }

    fn load(file: &Vec<u8>, empty: &mut Self) {
        empty.0 = rmp_serde::from_slice(file).unwrap();
    }
}
