//! Makes up the changes.

use std::rc::Rc;

use fastrand::Rng;

use super::kinds::Kind;
use super::op::{Blueprint, Op, Sought, Target, Value};
use super::probe::{Handle, Tag};

/// These need nothing, so a long chain of them is seldom refused.
const UNDEMANDING: &[Kind] =
    &[Kind::Apple, Kind::Berry, Kind::Cook, Kind::Guard, Kind::Hammer, Kind::Ivy];

pub struct Dice {
    pub rng: Rng,
    /// The objects that exist, and a few that are gone or only promised.
    pub targets: Vec<Target>,
    /// Handles that are kept across steps, so some are gone.
    pub handles: Vec<(Tag, Rc<dyn Handle>)>,
    chains_left: u8,
    serial: u32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let (rng, chains_left) = (Rng::with_seed(seed), (seed % 3) as u8);
        // Lower tags are those of the managers that the engine builds.
        let serial = Kind::ALL.len() as u32;
        Self { rng, targets: Vec::new(), handles: Vec::new(), chains_left, serial }
    }

    pub fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        self.rng.choice(items).cloned()
    }

    /// A change, or `None` for a frame.
    pub fn step(&mut self) -> Option<Op> {
        (!self.one_in(6)).then(|| self.op())
    }

    /// A value to keep borrowed, and whether mutably.
    pub fn loan(
        &mut self,
        handles: &[(Tag, Rc<dyn Handle>)],
    ) -> Option<(Tag, Rc<dyn Handle>, bool)> {
        let (tag, handle) = self.pick(handles).filter(|_| self.one_in(3))?;
        Some((tag, handle, self.rng.bool()))
    }

    pub fn op(&mut self) -> Op {
        let it = self.target();
        match self.rng.u8(..29) {
            0..=1 if self.chains_left > 0 => Op::Spawn(it, self.chain()),
            0..=6 => Op::Spawn(it, self.blueprint(2)),
            7 => Op::Destroy(it),
            8 => Op::ReplaceObject(it, self.blueprint(1)),
            9..=11 => Op::SetParent(it, self.target()),
            12 => Op::SetActive(it, self.rng.bool()),
            13 => Op::SetPaused(it, self.rng.bool()),
            14..=17 => Op::Attach(it, self.value()),
            18 => Op::Register(it, self.value()),
            19..=20 => Op::Detach(it, self.sought()),
            21..=22 => Op::Replace(it, self.value(), self.rng.bool()),
            23 => Op::RegisterGlobal(self.value()),
            24..=25 => Op::ReplaceGlobal(self.value()),
            26..=27 => Op::RemoveGlobal(self.sought()),
            _ => Op::Emit,
        }
    }

    pub fn value_of(&mut self, kind: Kind) -> Value {
        Value { kind, tag: self.fresh(), name: None }
    }

    fn fresh(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    fn target(&mut self) -> Target {
        self.targets[self.rng.usize(..self.targets.len())]
    }

    fn kind(&mut self) -> Kind {
        let kinds = match self.rng.u8(..8) {
            0 => &[Kind::Boss, Kind::Camp],
            1..=3 => UNDEMANDING,
            _ => Kind::ALL,
        };
        self.pick(kinds).unwrap()
    }

    fn value(&mut self) -> Value {
        let kind = self.kind();
        self.value_of(kind)
    }

    fn sought(&mut self) -> Sought {
        (!self.one_in(3)).then(|| self.kind())
    }

    fn blueprint(&mut self, depth: usize) -> Blueprint {
        let mut values: Vec<Value> = (0..self.rng.usize(..4)).map(|_| self.value()).collect();
        for (value, name) in values.iter_mut().zip(["a", "b"]) {
            value.name = self.one_in(5).then_some(name);
        }
        Blueprint {
            key: self.fresh(),
            values,
            children: (0..self.rng.usize(..=depth)).map(|_| self.blueprint(depth - 1)).collect(),
            transient: self.one_in(8),
            paused: self.one_in(12),
            inactive: self.one_in(12),
        }
    }

    /// Deep and sparse, so that fields at its end look a long way up.
    fn chain(&mut self) -> Blueprint {
        self.chains_left -= 1;
        let users = self.pick(&[[Kind::Cook, Kind::Farmer], [Kind::Ivy, Kind::Jar]]).unwrap();
        let values = users.map(|kind| self.value_of(kind)).into();
        let mut chain = Blueprint { key: self.fresh(), values, ..Default::default() };
        for _ in 0..self.rng.usize(18..40) {
            let kind = self.pick(UNDEMANDING).filter(|_| self.one_in(12));
            let values = kind.map(|kind| self.value_of(kind)).into_iter().collect();
            chain = Blueprint {
                key: self.fresh(),
                values,
                children: vec![chain],
                ..Default::default()
            };
        }
        chain
    }
}
