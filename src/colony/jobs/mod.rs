//! Who is hired, what each unit decides to do, and doing it.

pub(super) mod duty;
pub(super) mod hiring;
pub(super) mod labour;
