//! The engine as plain data.
