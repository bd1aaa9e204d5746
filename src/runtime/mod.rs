//! Running a match for someone: the parts that need no renderer.

mod interrupt;

pub use interrupt::Interrupt;
