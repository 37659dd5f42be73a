//! Reads an engine into flat lists that refer to each other by index.

use std::collections::HashMap;
use std::rc::Rc;

use crate::globals::{Global, Origin};
use crate::id::ObjectId;
use crate::meta::{FieldInfo, Mode, Recipe, TypeInfo};
use crate::need::Providers;
use crate::store::Member;
use crate::tree::{Pos, ROOT, Switches};
use crate::world::World;

pub(super) struct Survey<'a> {
    /// Depth first.
    pub objects: Vec<Object<'a>>,
    /// Those on objects, in the order of `objects`, and then the other globals.
    pub values: Vec<Value>,
    /// Indexes of `values`, in waking order.
    pub globals: Vec<usize>,
}

pub(super) struct Object<'a> {
    pub id: ObjectId,
    pub name: &'a str,
    pub parent: Option<usize>,
    pub switches: Switches,
}

pub(super) struct Value {
    pub info: &'static TypeInfo,
    pub name: Option<String>,
    pub object: Option<usize>,
    /// `None` unless it is a global.
    pub origin: Option<Origin>,
    pub is_built: bool,
    /// The providers of each parameter of its `#[singleton]` function, then of each marked field.
    pub providers: Vec<Vec<usize>>,
}

impl Value {
    pub fn recipe(&self) -> Option<&'static Recipe> {
        if let Some(Origin::Recipe(recipe)) = self.origin { Some(recipe) } else { None }
    }
}

impl<'a> Survey<'a> {
    pub fn of(world: &'a World) -> Self {
        let mut survey = Self { objects: Vec::new(), values: Vec::new(), globals: Vec::new() };
        let placed = survey.add_objects(world);
        let slots = placed.iter().map(|&(_, member)| world.slot(member).address());
        let mut by_slot: HashMap<usize, usize> = slots.zip(0..).collect();
        survey.add_globals(world, &mut by_slot);

        let mut found = Providers::new();
        for (value, (pos, member)) in survey.values.iter_mut().zip(placed) {
            let providers = |field: &FieldInfo| {
                // The engine has refused each change that would leave a need unmet.
                _ = world.resolve(field, world.slot(member), pos, &mut found, &mut Vec::new());
                found.drain(..).flatten().map(|handle| by_slot[&handle.slot().address()]).collect()
            };
            value.providers = value.info.fields.iter().map(providers).collect();
        }
        survey
    }

    /// Returns where each value is.
    fn add_objects(&mut self, world: &'a World) -> Vec<(Pos, Member)> {
        let (mut indexes, mut placed) = (HashMap::new(), Vec::new());
        for (index, pos) in world.tree.subtree(ROOT).enumerate() {
            let node = &world.tree[pos];
            let parent = world.tree.parent(pos).map(|parent| indexes[&parent]);
            indexes.insert(pos, index);
            let (id, name, switches) = (node.id, world.tree.name(pos).as_str(), node.effective);
            self.objects.push(Object { id, name, parent, switches });
            placed.extend(world.tree.members(pos).iter().map(|&member| (pos, member)));
            self.values.extend(world.tree.members(pos).iter().map(|&member| Value {
                info: world.info(member),
                name: world.name_of(member).map(str::to_owned),
                object: Some(index),
                origin: None,
                is_built: true,
                providers: Vec::new(),
            }));
        }
        placed
    }

    fn add_globals(&mut self, world: &World, by_slot: &mut HashMap<usize, usize>) {
        let globals = in_waking_order(world);
        for global in &globals {
            let address = global.handle().map(|handle| handle.slot().address());
            let next = self.values.len();
            let index = address.map_or(next, |address| *by_slot.entry(address).or_insert(next));
            if index == next {
                self.values.push(Value {
                    info: global.info,
                    name: global.name().map(str::to_owned),
                    object: None,
                    origin: None,
                    is_built: address.is_some(),
                    providers: Vec::new(),
                });
            }
            self.values[index].origin = Some(global.origin);
            self.globals.push(index);
        }

        let indexes: HashMap<_, _> = globals.iter().map(Rc::as_ptr).zip(&self.globals).collect();
        for user in globals.iter().filter(|global| global.object().is_none()) {
            let providers = |field| {
                let found = world.globals.candidates(user, field);
                found.iter().map(|provider| *indexes[&Rc::as_ptr(provider)]).collect()
            };
            self.values[*indexes[&Rc::as_ptr(user)]].providers =
                user.needs().map(providers).collect();
        }
    }
}

/// Lazy managers never wake, so they come last.
fn in_waking_order(world: &World) -> Vec<Rc<Global>> {
    let mut globals = world.globals.in_teardown_order();
    globals.reverse();
    // Managers that joined with one object woke providers first, which is their order so far.
    let mut arrivals = HashMap::new();
    globals.sort_by_cached_key(|global| {
        let (is_lazy, joined) =
            (global.recipe().is_some_and(|recipe| recipe.mode == Mode::Lazy), global.joined.get());
        (is_lazy, global.object().map_or(joined, |id| *arrivals.entry(id).or_insert(joined)))
    });
    globals
}
