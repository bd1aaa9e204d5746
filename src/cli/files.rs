//! `list` and `init`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::base::notify;
use crate::champion::{Character, Story};
use crate::commander::Doctrine;
use crate::files::{Library, Shelf};
use crate::game::Personality;
use crate::lab::evolution::Regime;
use crate::lab::experiment::Design;
use crate::map;

pub(super) fn list(library: &Library) -> Result<()> {
    let about = |shelf, name: &str| match shelf {
        Shelf::Maps => map::load(library, name).map(|map::Loaded { map, .. }| {
            format!("{}×{}, {} teams. {}", map.torus().width, map.torus().height, map.starts.len(), map.about)
        }),
        Shelf::Commanders => Ok(library.source(shelf, name)?.parse::<Doctrine>()?.about),
        Shelf::Champions => Ok(library.source(shelf, name)?.parse::<Character>()?.about),
        Shelf::Stories => Ok(library.source(shelf, name)?.parse::<Story>()?.about),
        Shelf::Experiments => Ok(library.source(shelf, name)?.parse::<Design>()?.about),
        Shelf::Evolutions => Ok(library.source(shelf, name)?.parse::<Regime>()?.about),
        _ => Ok(library.source(shelf, name)?.parse::<Personality>()?.about),
    };
    let mut out = io::stdout();
    for (title, shelf) in [
        ("Maps", Shelf::Maps),
        ("Commanders", Shelf::Commanders),
        ("Personalities", Shelf::Personalities),
        ("Champions", Shelf::Champions),
        ("Stories", Shelf::Stories),
        ("Experiments", Shelf::Experiments),
        ("Evolutions", Shelf::Evolutions),
    ] {
        writeln!(out, "{title}")?;
        for name in library.names(shelf) {
            writeln!(out, "  {name:<17} {}", about(shelf, &name).unwrap_or_else(|error| format!("(broken: {error})")))?;
        }
    }
    library.describe_overrides().into_iter().try_for_each(|line| writeln!(out, "\nNote: {line}"))?;
    library.strays().iter().for_each(|stray| notify!("warning: {stray}"));
    Ok(())
}

pub(super) fn init(folder: &Path) -> Result<()> {
    for (path, is_new) in Library::unpack(folder)? {
        writeln!(io::stdout(), "{} {}", if is_new { "wrote" } else { "kept " }, path.display())?;
    }
    Ok(())
}
