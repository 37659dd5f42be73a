//! Ways to see what a value's fields hold, whatever its type.

use di_core::ErrorKind;
use di_core::prelude::*;

use super::stage::{self, Hook};

/// Tells apart all the values of one game.
pub type Tag = u32;
/// What a handle leads to.
pub type Sight = Result<Tag, ErrorKind>;
/// What each marked field of a value holds.
pub type Fields = Vec<Vec<Sight>>;

pub trait Probe: 'static {
    fn tag(&self) -> Tag;
    fn fields(&self) -> Fields;
}

/// A `Dep` of any type.
pub trait Handle {
    fn see(&self) -> Sight;
    fn fields(&self) -> Fields;
    fn object(&self) -> ObjectId;
    fn while_borrowed(&self, mutably: bool, body: &mut dyn FnMut());
    fn call_later(&self, cx: &mut Context);
}

impl<T: Probe + ?Sized> Handle for Dep<T> {
    fn see(&self) -> Sight {
        self.try_borrow().map(|value| value.tag()).map_err(|error| error.kind())
    }

    fn fields(&self) -> Fields {
        self.borrow().fields()
    }

    fn object(&self) -> ObjectId {
        Dep::object(self)
    }

    fn while_borrowed(&self, mutably: bool, body: &mut dyn FnMut()) {
        let _guards = (mutably.then(|| self.borrow_mut()), (!mutably).then(|| self.borrow()));
        body();
    }

    fn call_later(&self, cx: &mut Context) {
        cx.later(self, |value, cx| stage::improvise(Hook::Later, value, cx));
    }
}

pub type One<T> = Dep<T>;
pub type Maybe<T> = Option<Dep<T>>;
pub type Every<T> = Vec<Dep<T>>;

/// The type of a marked field.
pub trait Shape {
    fn sights(&self) -> Vec<Sight>;
}

impl<T: Probe + ?Sized> Shape for One<T> {
    fn sights(&self) -> Vec<Sight> {
        vec![self.see()]
    }
}

impl<T: Probe + ?Sized> Shape for Maybe<T> {
    fn sights(&self) -> Vec<Sight> {
        self.iter().map(Handle::see).collect()
    }
}

impl<T: Probe + ?Sized> Shape for Every<T> {
    fn sights(&self) -> Vec<Sight> {
        self.iter().map(Handle::see).collect()
    }
}
