//! Which value must have its turn before which. Where the rules leave a choice, neither must.

use super::naive::{Placed, World};

pub struct Order<'a> {
    world: &'a World,
}

impl<'a> Order<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world }
    }

    /// Also the order of `all` and of events.
    pub fn updates_before(&self, a: Placed, b: Placed) -> bool {
        let rank = |it: Placed| (it.value.kind.order(), it.value.kind.name(), self.attached(it));
        match (a.is_global(), b.is_global()) {
            (true, true) => self.leads(a, b, Placed::is_global, Some(by_name(a) < by_name(b))),
            (false, false) => rank(a) < rank(b),
            (first, _) => first,
        }
    }

    /// Values are destroyed in the reverse order.
    pub fn wakes_before(&self, a: Placed, b: Placed) -> bool {
        match a.object {
            None => b.object.is_some() || self.leads(a, b, Placed::is_global, None),
            Some(key) if a.object != b.object => {
                self.world.lineage(b.object).any(|it| it.key == key)
            }
            Some(_) => {
                let is_older = self.attached(a) < self.attached(b);
                self.leads(a, b, |peer| peer.object == a.object, Some(is_older))
            }
        }
    }

    fn attached(&self, it: Placed) -> Option<usize> {
        self.world.values.iter().position(|&other| other == it)
    }

    /// Providers lead their users. `wins_tie` decides in a cycle, and where nothing may need `b`.
    fn leads(
        &self,
        a: Placed,
        b: Placed,
        is_peer: impl Fn(&Placed) -> bool,
        wins_tie: Option<bool>,
    ) -> bool {
        let peers: Vec<Placed> = self.world.values.iter().copied().filter(is_peer).collect();
        let may_use = |user: Placed, other: Placed| {
            user != other && user.value.kind.marks().iter().any(|mark| other.suits(mark))
        };
        let uses = |user: Placed, other: Placed| {
            may_use(user, other) && self.world.fields(user).concat().contains(&other.value.tag)
        };
        let wins_tie = wins_tie == Some(true);
        if reaches(&peers, b, a, uses) {
            !reaches(&peers, a, b, may_use) || wins_tie && reaches(&peers, a, b, uses)
        } else {
            wins_tie && !peers.iter().any(|&peer| may_use(peer, b))
        }
    }
}

fn by_name(it: Placed) -> (&'static str, Option<&'static str>) {
    (it.value.kind.name(), it.value.name)
}

fn reaches(
    peers: &[Placed],
    from: Placed,
    to: Placed,
    edge: impl Fn(Placed, Placed) -> bool,
) -> bool {
    let (mut unseen, mut open) = (peers.to_vec(), vec![from]);
    while let Some(user) = open.pop() {
        open.extend(unseen.extract_if(.., |other| edge(user, *other)));
    }
    !unseen.contains(&to)
}
