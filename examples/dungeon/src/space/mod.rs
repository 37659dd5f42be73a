//! Where things are, and how they get about.

mod body;
mod map;
mod paths;
mod transform;

pub use body::Body;
pub use map::{Map, Tile};
pub use paths::Paths;
pub use transform::Transform;
pub(crate) use transform::orbit;
