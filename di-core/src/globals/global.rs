//! One entry of an engine's globals.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::rc::Rc;

use crate::id::ObjectId;
use crate::meta::{FieldInfo, Recipe, TypeInfo};
use crate::name::{Name, quoted};
use crate::shelf::Stocked;
use crate::slot::{Handle, Owned};

pub(crate) struct Global {
    pub info: &'static TypeInfo,
    pub name: Option<Name>,
    pub origin: Origin,
    pub(super) value: RefCell<Value>,
    /// From the start of its constructor until its fields are filled.
    pub(super) is_building: Cell<bool>,
    /// Counts up as globals join.
    pub joined: Cell<u64>,
    /// Its place in the update order, once that is worked out.
    pub(super) rank: Cell<usize>,
}

/// How a global came to be there.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// A `#[singleton]`, or what `replace_global` put in its place.
    Recipe(&'static Recipe),
    /// Given to the builder.
    Builder,
    Registered,
    Object(ObjectId),
}

pub(crate) enum Value {
    /// Not built yet, or removed.
    Absent,
    Owned(Owned),
    OnObject(Handle),
}

impl Global {
    pub fn new(
        info: &'static TypeInfo,
        name: Option<Name>,
        origin: Origin,
        value: Value,
    ) -> Rc<Self> {
        let (is_building, joined, rank) = Default::default();
        Rc::new(Self { info, name, origin, value: RefCell::new(value), is_building, joined, rank })
    }

    #[inline]
    pub fn handle(&self) -> Option<Handle> {
        match &*self.value.borrow() {
            Value::Absent => None,
            Value::Owned(value) => Some(value.slot().handle()),
            Value::OnObject(handle) => Some(handle.clone()),
        }
    }

    /// Gives up the value, unless an object owns it.
    pub fn take(&self) -> Option<Owned> {
        match self.value.replace(Value::Absent) {
            Value::Owned(value) => Some(value),
            Value::Absent | Value::OnObject(_) => None,
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(Name::as_str)
    }

    pub fn object(&self) -> Option<ObjectId> {
        if let Origin::Object(id) = self.origin { Some(id) } else { None }
    }

    pub fn recipe(&self) -> Option<&'static Recipe> {
        if let Origin::Recipe(recipe) = self.origin { Some(recipe) } else { None }
    }

    /// The parameters of its `#[singleton]` function.
    pub fn parameters(&self) -> &'static [FieldInfo] {
        self.recipe().map_or(&[], |recipe| &recipe.parameters)
    }

    pub fn needs(&self) -> impl Iterator<Item = &'static FieldInfo> + use<> {
        self.parameters().iter().chain(&self.info.fields)
    }

    pub fn quoted(&self) -> String {
        quoted(self.info.ty.name(), self.name())
    }

    pub fn cmp_by_name(&self, other: &Self) -> Ordering {
        self.info.cmp_by_name(other.info).then_with(|| self.name().cmp(&other.name()))
    }
}

impl Stocked for Rc<Global> {
    fn type_id(&self) -> TypeId {
        self.info.ty.id()
    }

    fn ready(&self) -> Option<Handle> {
        self.handle().filter(|_| !self.is_building.get())
    }

    fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(self, other)
    }

    fn precedes(&self, newcomer: &Self) -> bool {
        self.cmp_by_name(newcomer).is_le()
    }
}
