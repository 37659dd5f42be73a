//! The rules, tested with stand-ins for the keyboard, the disk and the victims.

mod combat;
mod levels;
mod saving;
mod stand_ins;
mod whole_run;
