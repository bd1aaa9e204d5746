//! The `units.morale` part of a personality.

use crate::base::Milli;
use crate::files::settings;

settings! {
    pub struct MoraleSettings {
        /// Whether warriors stand and break as groups, under a banner. A group breaks at `fear.warrior_retreats`.
        enabled: bool = false;
        /// Fear with enemies on two sides. This and the next nine are points of 100, and add up.
        flanked: Milli = Milli::new(50.0), in 0..=100;
        /// Fear for a few seconds, when all of the enemy has come out of the fog.
        surprised: Milli = Milli::new(16.0), in 0..=100;
        /// Fear when all of its friends nearby are running.
        friends_running: Milli = Milli::new(40.0), in 0..=100;
        /// Fear for a while after its champion has fallen nearby.
        champion_fell: Milli = Milli::new(20.0), in 0..=100;
        /// Fear from a fresh war horn with an equal army behind it.
        horn: Milli = Milli::new(44.0), in 0..=100;
        /// Fear in a fight for having lost half of its health.
        wounds: Milli = Milli::new(62.0), in 0..=100;
        /// Fear in a fight for an untrained warrior away from its town.
        green: Milli = Milli::new(82.0), in 0..=100;
        /// Fear after a rout, until it has had a meal.
        shaken: Milli = Milli::new(14.0), in 0..=100;
        /// Fear in a fight under a flag that is set to terrorise or to feign.
        scattered: Milli = Milli::new(15.0), in 0..=100;
        /// Fear in a fight for each 50 by which its spirit is below 60. Above 60, it is taken away.
        low_spirit: Milli = Milli::new(34.0), in 0..=100;
        /// Fear taken away under a flag that has stood for a while, set to hold.
        hold: Milli = Milli::new(30.0), in 0..=100;
        /// Fear taken away in its own town.
        home: Milli = Milli::new(14.0), in 0..=100;
        /// Fear taken away near a cairn.
        cairn: Milli = Milli::new(14.0), in 0..=100;
        /// The shares of the breaking point at which a group is shaken, and wavering.
        banners: [Milli; 2] = [Milli::new(0.55), Milli::new(0.78)], in 0..=1;
        /// The least seconds for which a broken group runs.
        rout: u32 = 8, in 0..=120;
        /// Whether warriors gather before a fight, go to a friend's aid, and make room for the fresh.
        tactics: bool = true;
        /// A place's lasting fear.
        dread: DreadSettings = DreadSettings::default();
        /// A people with no swarm gives up when its mean spirit is below this. At 0 it never does.
        gives_up: Milli = Milli::new(20.0), in 0..=100;
    }
}

settings! {
    pub struct DreadSettings {
        /// What a friend's death leaves on a place, of 100.
        death: Milli = Milli::new(22.0), in 0..=100;
        /// What a flight leaves.
        flight: Milli = Milli::new(2.0), in 0..=100;
        /// What each enemy that terrorises leaves in a second.
        terror: Milli = Milli::new(6.0), in 0..=100;
        /// The seconds in which it halves.
        half_life: u32 = 75, in 1..=3600;
        /// Workers keep off a place above this, where they can.
        shunned: Milli = Milli::new(40.0), in 1..=100;
        /// A factor on how fast they work there, where they cannot.
        work: Milli = Milli::new(0.35), in 0.1..=1;
        /// The fear that a warrior feels in a fight where dread is at its worst.
        fear: Milli = Milli::new(14.0), in 0..=100;
    }
}
