//! What an engine remembers of its last image.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use super::copier::{Catalog, Copier, Copiers, Entry, Page, Selection};
use super::image::{Contents, Image, LeftOut, SavedColumn, SavedGlobal, TreePage};
use super::pages::Pages;
use crate::globals::{Global, Globals, Origin};
use crate::id::ObjectId;
use crate::ledger::Changes;
use crate::meta::Mode;
use crate::name::bare;
use crate::record::Record;
use crate::runtime::Engine;
use crate::slot::{self, SlotRef};
use crate::sort::sort_by;
use crate::world::Column;

/// Each page that has not changed since is equal to the live one.
#[derive(Default)]
pub(super) struct Mirror {
    /// Tells this engine's images from those of others.
    pub source: u64,
    pub tree: Pages<TreePage>,
    pub columns: Vec<Option<SavedColumn>>,
    /// The globals without an object that images hold, by type and name.
    pub globals: Vec<Tracked>,
    pub unsaved_globals: Arc<[LeftOut]>,
    globals_version: Option<u64>,
    /// The values that the builder was given, as a new engine has them.
    pub given: Vec<SavedGlobal>,
    pub last_restored: Weak<Contents>,
    /// The same state, laid out as the engine is now. What a rebuild revives lands in new places, so
    /// each return to one checkpoint would otherwise find more pages that differ.
    pub twin: Option<Image>,
}

pub(super) struct Tracked {
    pub global: Rc<Global>,
    pub copier: Copier,
    /// `None` once the value has changed.
    pub page: Option<Arc<Page>>,
}

pub(super) type Shared = Rc<RefCell<Mirror>>;

impl Mirror {
    pub fn of(engine: &Engine) -> Shared {
        static NEXT_SOURCE: AtomicU64 = AtomicU64::new(1);
        let new = || {
            Rc::new(RefCell::new(Self {
                source: NEXT_SOURCE.fetch_add(1, Relaxed),
                ..Self::default()
            })) as _
        };
        engine.mirror.get_or_init(new).clone().downcast().expect("only a mirror is kept there")
    }

    /// Borrows the mirror with its list of globals up to date.
    pub fn open<'a>(shared: &'a Shared, globals: &Globals, copiers: Copiers) -> RefMut<'a, Self> {
        let mut mirror = shared.borrow_mut();
        if mirror.globals_version.replace(globals.version()) != Some(globals.version()) {
            mirror.list_globals(globals, copiers);
        }
        for tracked in &mut mirror.globals {
            if tracked.global.handle().is_some_and(|handle| handle.slot().take_changed()) {
                tracked.page = None;
            }
        }
        mirror
    }

    fn list_globals(&mut self, globals: &Globals, copiers: Copiers) {
        let (mut members, mut unsaved) = (globals.members(), Vec::new());
        members.retain(|global| global.object().is_none());
        sort_by(&mut members, |a, b| a.cmp_by_name(b));
        let mut before = std::mem::take(&mut self.globals).into_iter().peekable();
        for global in members {
            let label = || {
                let ty = bare(global.info.ty.name());
                global.name().map_or_else(|| ty.clone(), |name| format!("{ty} {name:?}"))
            };
            let is_lazy = global.recipe().is_some_and(|recipe| recipe.mode == Mode::Lazy);
            match copiers(global.info.ty.id()).filter(|_| !is_lazy) {
                None => unsaved.push(LeftOut::Service(label())),
                Some(copier) if copier.is_separate() => unsaved.push(LeftOut::Separate(label())),
                Some(copier) => {
                    while before.next_if(|old| old.global.cmp_by_name(&global).is_lt()).is_some() {}
                    let page = before
                        .next_if(|old| Rc::ptr_eq(&old.global, &global))
                        .and_then(|old| old.page);
                    self.globals.push(Tracked { global, copier, page });
                }
            }
        }
        self.unsaved_globals = unsaved.into();
    }
}

impl Tracked {
    /// `None` if the value is borrowed mutably.
    pub fn capture(&mut self) -> Option<SavedGlobal> {
        if self.page.is_none() {
            self.page = self.copy_of(self.global.handle()?.slot());
        }
        Some(SavedGlobal { page: self.page.clone()? })
    }

    /// Saves a value of this global's type, under its name.
    pub fn copy_of(&self, slot: SlotRef<'_>) -> Option<Arc<Page>> {
        let entry = Entry {
            serial: 0,
            owner: ObjectId::NONE,
            name: self.global.name.clone().map(Box::new),
        };
        self.copier.capture(Selection::Slots(&[slot]), Arc::new([entry]))
    }

    pub fn is(&self, saved: &SavedGlobal) -> bool {
        saved.key() == (self.global.info.ty.id(), self.global.name.as_ref())
    }
}

#[inline]
pub(super) fn entry_of(column: &Column, Record { serial, owner }: Record) -> Entry {
    Entry { serial, owner, name: column.name_by_serial(serial).cloned().map(Box::new) }
}

/// The mirrored copy of a live page, if that still has the same members.
#[inline]
pub(super) fn known_page<'a>(
    page: &slot::Page,
    mirrored: Option<&'a Arc<Page>>,
) -> Option<&'a Arc<Page>> {
    mirrored.filter(|_| page.changes() != Changes::Members)
}

/// Keeps the state of a new engine's given values, for a load of a save that lacks them.
pub(crate) fn remember_given(engine: &Engine) {
    let is_given = |global: &Global| matches!(global.origin, Origin::Builder);
    let globals = &engine.world.globals;
    if let Some(copiers) =
        Catalog::copiers().filter(|_| globals.members().iter().any(|global| is_given(global)))
    {
        let shared = Mirror::of(engine);
        let mut mirror = Mirror::open(&shared, globals, copiers);
        let given = mirror.globals.iter_mut().filter(|tracked| is_given(&tracked.global));
        mirror.given = given.filter_map(Tracked::capture).collect();
    }
}
