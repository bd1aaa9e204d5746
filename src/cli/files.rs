//! `list` and `init`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::base::notify;
use crate::champion::Character;
use crate::commander::Doctrine;
use crate::files::{FileKind, Library};
use crate::game::{Campaign, Personality, Scenario};
use crate::lab::evolution::EvolutionConfig;
use crate::lab::experiment::Design;
use crate::map;
use crate::story::Story;

pub(super) fn list(library: &Library) -> Result<()> {
    let campaign = Campaign::load(library).unwrap_or_default();
    let about = |file_kind, name: &str| match file_kind {
        FileKind::Maps => map::load(library, name).map(|map::Loaded { map, .. }| {
            format!("{}×{}, {} teams. {}", map.torus().width, map.torus().height, map.starts.len(), map.about)
        }),
        FileKind::Commanders => Ok(library.source(file_kind, name)?.parse::<Doctrine>()?.about),
        FileKind::Champions => Ok(library.source(file_kind, name)?.parse::<Character>()?.about),
        FileKind::Scenarios => match campaign.find(name) {
            Some(index) => Ok(campaign.missions[index].load(library)?.file.about),
            None => Ok(Scenario::load(library, name)?.0.file.about),
        },
        FileKind::Stories => Ok(library.source(file_kind, name)?.parse::<Story>()?.about),
        FileKind::Experiments => Ok(library.source(file_kind, name)?.parse::<Design>()?.about),
        FileKind::Evolutions => Ok(library.source(file_kind, name)?.parse::<EvolutionConfig>()?.about),
        _ => Ok(library.source(file_kind, name)?.parse::<Personality>()?.about),
    };
    let mut out = io::stdout();
    for (title, file_kind) in [
        ("Maps", FileKind::Maps),
        ("Commanders", FileKind::Commanders),
        ("Personalities", FileKind::Personalities),
        ("Champions", FileKind::Champions),
        ("Scenarios", FileKind::Scenarios),
        ("Stories", FileKind::Stories),
        ("Experiments", FileKind::Experiments),
        ("Evolutions", FileKind::Evolutions),
    ] {
        writeln!(out, "{title}")?;
        for name in library.names(file_kind) {
            writeln!(
                out,
                "  {name:<17} {}",
                about(file_kind, &name).unwrap_or_else(|error| format!("(broken: {error})"))
            )?;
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
