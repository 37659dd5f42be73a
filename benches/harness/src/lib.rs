//! Times the sides of a case in turn, checks that they agree, and holds the workloads they share.

mod case;
mod heap;
pub mod injection;
mod meter;
pub mod model;
pub mod rollback;
mod row;
pub mod saves;
pub mod scene;
pub mod wide;

pub use case::{Case, OURS, Side};
pub use meter::Meter;
pub use row::{Quantity, Reading, Row, Target};
