//! The part of a rebuild that cannot be undone, and so comes last.

use std::sync::Arc;

use crate::slot::{Handle, prefetch_bytes};
use crate::state::copier::Page;
use crate::state::difference::Difference;
use crate::state::image::Contents;
use crate::state::mirror::Mirror;
use crate::state::value::SavedValue;
use crate::world::World;

/// The live values that stay, to be written once the change stands.
#[derive(Default)]
pub(super) struct Overwrites<'a> {
    pub values: Vec<(Handle, SavedValue<'a>)>,
    /// With their indexes in the mirror.
    pub globals: Vec<(usize, Handle, Arc<Page>)>,
}

impl Overwrites<'_> {
    pub fn write(
        self,
        world: &World,
        mirror: &mut Mirror,
        image: &Contents,
        difference: &Difference<'_>,
    ) {
        for (index, &(live, kept, page)) in difference.pages.iter().enumerate().rev() {
            // Saved pages lie scattered. Each is fetched in two steps, as it leads to its values.
            if let [.., (.., later), _, (.., soon), _] = difference.pages[..index] {
                prefetch_bytes::<128>(std::ptr::from_ref(later).cast());
                prefetch_bytes::<768>(soon.saved.start());
            }
            (page.copier.0.apply_page)(&world.store[live].page, kept, page);
        }
        for &column in &difference.settled {
            mirror.columns[usize::from(column)].clone_from(&image.columns[usize::from(column)]);
            world.column(column).pools[0].mark_clean(&world.store);
        }
        for (handle, saved) in self.values {
            (saved.page.copier.0.apply)(handle.slot(), saved.page, saved.index as usize);
        }
        for (index, handle, page) in self.globals {
            (mirror.globals[index].copier.0.apply)(handle.slot(), &page, 0);
            handle.slot().take_changed();
            mirror.globals[index].page = Some(page);
        }
    }
}
