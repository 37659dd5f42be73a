//! A bad network inside one process: it drops, delays and reorders.

use std::cell::RefCell;
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};

struct Packet {
    from: usize,
    to: usize,
    due: u32,
    message: Message,
}

pub struct Network {
    in_flight: Vec<Packet>,
    now: u32,
    random: fastrand::Rng,
    pub dropped: u32,
}

impl Network {
    pub fn new(seed: u64) -> Rc<RefCell<Self>> {
        let random = fastrand::Rng::with_seed(seed);
        Rc::new(RefCell::new(Self { in_flight: Vec::new(), now: 0, random, dropped: 0 }))
    }

    pub fn tick(&mut self) {
        self.now += 1;
    }
}

pub struct LossySocket {
    pub network: Rc<RefCell<Network>>,
    pub address: usize,
}

impl NonBlockingSocket<usize> for LossySocket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let mut network = self.network.borrow_mut();
        if network.random.u8(..5) == 0 {
            network.dropped += 1;
            return;
        }
        let due = network.now + network.random.u32(1..=5);
        network.in_flight.push(Packet { from: self.address, to, due, message: message.clone() });
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let mut network = self.network.borrow_mut();
        let now = network.now;
        let has_arrived = |packet: &mut Packet| packet.to == self.address && packet.due <= now;
        network.in_flight.extract_if(.., has_arrived).map(|p| (p.from, p.message)).collect()
    }
}
