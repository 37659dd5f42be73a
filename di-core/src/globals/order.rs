//! The orders in which globals wake, update and are torn down.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Global, Globals};
use crate::meta::FieldInfo;
use crate::order::providers_first;
use crate::sort::{sort_by, sort_by_number};

impl Globals {
    /// Providers before users, and otherwise by name.
    pub fn in_order(&self) -> Rc<[Rc<Global>]> {
        let known = self.order.borrow().clone();
        known.unwrap_or_else(|| {
            let mut members = self.members();
            sort_by(&mut members, |a, b| a.cmp_by_name(b));
            let order: Rc<[_]> = self.providers_first(&members).into();
            order.iter().enumerate().for_each(|(rank, global)| global.rank.set(rank));
            self.order.replace(Some(order.clone()));
            order
        })
    }

    /// Records that the present members wake together, so that teardown reverses their order.
    pub fn wake_together(&self) -> Rc<[Rc<Global>]> {
        let order = self.in_order();
        (1..).zip(order.iter()).for_each(|(joined, global)| global.joined.set(joined));
        order
    }

    /// Users before providers, and otherwise the last to join first.
    pub fn in_teardown_order(&self) -> Vec<Rc<Global>> {
        let mut members = self.members();
        sort_by_number(&mut members, |global| global.joined.get());
        let mut order = self.providers_first(&members);
        order.reverse();
        order
    }

    fn providers_first(&self, members: &[Rc<Global>]) -> Vec<Rc<Global>> {
        let groups = providers_first(&self.graph_of_needs(members));
        groups.concat().into_iter().map(|index| members[index].clone()).collect()
    }

    /// The [`graph`] of what fields and parameters find.
    pub(super) fn graph_of_needs(&self, members: &[Rc<Global>]) -> Vec<Vec<usize>> {
        graph(members, &|user| self.candidates_of(user, &mut user.needs()))
    }

    /// That of parameters alone.
    pub(super) fn graph_of_calls(&self, members: &[Rc<Global>]) -> Vec<Vec<usize>> {
        graph(members, &|user| self.candidates_of(user, &mut user.parameters().iter()))
    }

    /// What each of these fields of `user` finds, one after another.
    pub fn candidates_of(
        &self,
        user: &Rc<Global>,
        fields: &mut dyn Iterator<Item = &'static FieldInfo>,
    ) -> Vec<Rc<Global>> {
        let mut found = Vec::new();
        for field in fields {
            found.extend(self.candidates(user, field));
        }
        found
    }
}

/// For each of `members`, the indexes of the others among its `candidates`, ascending.
fn graph(
    members: &[Rc<Global>],
    candidates: &dyn Fn(&Rc<Global>) -> Vec<Rc<Global>>,
) -> Vec<Vec<usize>> {
    let index: HashMap<_, _> = members.iter().map(Rc::as_ptr).zip(0..).collect();
    let edges = |user: &Rc<Global>| {
        let found = candidates(user);
        let mut edges: Vec<usize> =
            found.iter().filter_map(|provider| index.get(&Rc::as_ptr(provider)).copied()).collect();
        sort_by_number(&mut edges, |&index| index as u64);
        edges
    };
    members.iter().map(edges).collect()
}
