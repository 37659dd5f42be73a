//! The look-ups, which an engine and a hook's context offer alike.

use std::panic::Location;

use super::context::Context;
use super::engine::Engine;
use crate::dep::Dep;
use crate::error::Error;
use crate::id::ObjectId;
use crate::meta::Behavior;
use crate::need::Call;
use crate::slot::SlotRef;
use crate::world::World;

impl Engine {
    #[inline(always)]
    fn world(&self) -> &World {
        &self.world
    }

    #[inline(always)]
    fn asker(&self) -> Option<SlotRef<'_>> {
        None
    }
}

impl Context<'_> {
    #[inline(always)]
    fn world(&self) -> &World {
        self.gate.owner()
    }

    #[inline(always)]
    fn asker(&self) -> Option<SlotRef<'_>> {
        self.gate.current()
    }
}

// A macro rather than a trait, so that the methods need no import and are documented in place.
macro_rules! lookups {
    ($host:ty) => {
        /// Look-ups. The iterators borrow nothing, so changes can be made while one is in use.
        impl $host {
            /// The object that all others are below. It is always there.
            #[inline]
            pub fn root(&self) -> ObjectId {
                ObjectId::ROOT
            }

            /// The first `T` on an object. `T` may be `dyn Trait`.
            ///
            /// # Errors
            /// If there is no such object, or it has no `T`.
            #[inline]
            #[track_caller]
            pub fn get<T: ?Sized + 'static>(&self, id: ObjectId) -> Result<Dep<T>, Error> {
                self.world().get(id, None, self.asker(), Location::caller())
            }

            /// As [`get`](Self::get), for a named value.
            #[track_caller]
            pub fn get_named<T: ?Sized + 'static>(
                &self,
                id: ObjectId,
                name: &str,
            ) -> Result<Dep<T>, Error> {
                self.world().get(id, Some(name), self.asker(), Location::caller())
            }

            /// Each `T` on an object, in attach order.
            pub fn get_all<T: ?Sized + 'static>(&self, id: ObjectId) -> std::vec::IntoIter<Dep<T>> {
                self.world().get_all(id, self.asker())
            }

            /// The manager or global `T`. `T` may be `dyn Trait`.
            ///
            /// # Errors
            /// If there is none or there are several, or it is lazy and cannot be built.
            #[inline(always)]
            #[track_caller]
            pub fn global<T: ?Sized + 'static>(&self) -> Result<Dep<T>, Error> {
                self.world().globals.get(self.asker(), Location::caller())
            }

            /// As [`global`](Self::global), for a named value.
            #[track_caller]
            pub fn global_named<T: ?Sized + 'static>(&self, name: &str) -> Result<Dep<T>, Error> {
                self.world().globals.find(Some(name), self.asker(), Location::caller())
            }

            /// Each `T` in the engine that is not inactive, named or not, in update order.
            #[track_caller]
            pub fn all<T: ?Sized + 'static>(&self) -> std::vec::IntoIter<Dep<T>> {
                self.world().all(self.asker(), Location::caller())
            }

            /// A new value that the caller owns: its `Default`, with every marked field filled
            /// from the globals, once.
            ///
            /// # Errors
            /// If a field is missing or ambiguous.
            #[inline]
            #[track_caller]
            pub fn create<T: Behavior + Default>(&self) -> Result<T, Error> {
                self.world().globals.fill(T::default(), Call::here(&"created"))
            }

            /// Whether the id names an object now.
            #[inline]
            pub fn exists(&self, id: ObjectId) -> bool {
                self.world().exists(id)
            }

            /// Whether the object exists, and neither it nor an ancestor is inactive.
            pub fn is_active(&self, id: ObjectId) -> bool {
                self.world().is_active(id)
            }

            /// Whether the object or an ancestor is paused.
            pub fn is_paused(&self, id: ObjectId) -> bool {
                self.world().is_paused(id)
            }

            /// An object's name. The root's is empty.
            pub fn name(&self, id: ObjectId) -> Option<&str> {
                self.world().name(id)
            }

            /// An object's parent. The root has none.
            pub fn parent(&self, id: ObjectId) -> Option<ObjectId> {
                self.world().parent(id)
            }

            /// An object's children in the order of their arrival, with transient ones last.
            pub fn children(&self, id: ObjectId) -> std::vec::IntoIter<ObjectId> {
                self.world().children(id)
            }

            /// The first object at a path of names from the root, such as `"level/goblin"`.
            /// Many siblings do not slow repeated searches, except for a name that several of them share.
            pub fn find(&self, path: &str) -> Option<ObjectId> {
                self.world().find(path)
            }
        }
    };
}

lookups!(Engine);
lookups!(Context<'_>);
