//! The ratings that an experiment writes, and the lobby shows.

use std::collections::BTreeMap;

use crate::files::settings;

settings! {
    pub struct Ratings {
        /// By `commander:personality`.
        ratings: BTreeMap<String, i32> = BTreeMap::new(), in -10_000..=10_000;
    }
}
