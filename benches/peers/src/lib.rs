//! Each case, written for the libraries that di-core is compared with.
//!
//! Nothing public here is generic, so a change in di-core never compiles a peer again.

mod bevy;
pub mod injection;
pub mod rollback;
pub mod saves;
pub mod scene;
pub mod wide;
