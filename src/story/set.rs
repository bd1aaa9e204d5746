//! A story's own stage, in place of a map with two towns.

use crate::base::Cell;
use crate::files::{choices, settings};
use crate::game::scenario::Patch;

settings! {
    pub struct Set {
        /// Its width and height, in cells. It begins as bare grass.
        size: [u16; 2] = [48, 36], in 16..=256;
        /// Laid over that in order, as in a scenario.
        ground: Vec<Patch> = Vec::new();
        /// Scenery. It stops nobody.
        props: Vec<Prop> = Vec::new();
    }
}

settings! {
    pub struct Prop {
        /// What it is.
        kind: PropKind;
        /// The cell at the middle of its foot.
        at: Cell;
    }
}

choices! {
    #[derive(strum::IntoStaticStr)]
    #[strum(serialize_all = "snake_case")]
    pub enum PropKind {
        /// A school's front, eight cells wide.
        School,
        /// A bench.
        Bench,
        /// A slide.
        Slide,
        /// Swings.
        Swings,
        /// A football goal.
        Goal,
        /// Four cells of fence.
        Fence,
        /// A litter bin.
        Bin,
        /// A ball.
        Ball,
        /// A flower bed.
        Flowers,
        /// Chalk squares on the ground.
        Hopscotch,
    }
}
