//! The commanders and personalities on offer, and a card for each.

use bevy_egui::egui::{
    Align2, Color32, ComboBox, FontId, Label, Rect, Response, RichText, Sense, StrokeKind, Ui, UiBuilder, Vec2, pos2,
    vec2,
};

use crate::base::{Milli, TICKS_PER_MINUTE};
use crate::colony::{BuildingKind, FlagKind};
use crate::commander::Doctrine;
use crate::files::{FileError, FileKind, Library};
use crate::game::NOBODY;
use crate::game::{Personality, Player};
use crate::gui::input::tools::Tool;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::theme;
use crate::gui::widgets::words::file_title;
use crate::lab::Ratings;

pub const DEFAULT_COMMANDER: &str = "strategist";
pub const CARD_HEIGHT: f32 = 130.0;
/// The minute at which a commander's wants are compared.
const MID_GAME: u32 = 15;

pub struct PlayerCards {
    pub commanders: Vec<Card>,
    pub personalities: Vec<Card>,
    ratings: Ratings,
}

#[derive(Clone)]
pub struct Card {
    /// Of its file; `None` for the person at the window.
    pub name: Option<String>,
    pub title: String,
    /// Or why the file cannot be used.
    pub about: String,
    face: &'static str,
    badge: Option<Tool>,
    /// Each with its meaning, and its share of a bar.
    traits: Vec<(&'static str, &'static str, f32)>,
}

impl PlayerCards {
    pub fn read(library: &Library) -> Self {
        let list = |file_kind, read: &dyn Fn(Card, &str) -> Result<Card, FileError>| {
            let card = |name: String| {
                let blank = Card::blank(Some(name.clone()), file_title(&name));
                read(blank.clone(), &name).unwrap_or_else(|error| Card { about: error.to_string(), ..blank })
            };
            library.names(file_kind).into_iter().map(card).collect::<Vec<_>>()
        };
        let mut commanders = list(FileKind::Commanders, &|card, name| {
            Ok(card.of_doctrine(library.source(FileKind::Commanders, name)?.parse()?))
        });
        let about = "Place the buildings and flags yourself. The personality is then your units' and your champion's.";
        commanders.insert(0, Card { about: about.to_owned(), face: "happiness_1", ..Card::blank(None, "You".into()) });
        let about = "No orders are given. The units follow their flags, their needs and their feelings.";
        commanders.push(Card { about: about.to_owned(), ..Card::blank(Some(NOBODY.to_owned()), "Nobody".into()) });
        let personalities = list(FileKind::Personalities, &|card, name| {
            Ok(card.of_personality(library.source(FileKind::Personalities, name)?.parse()?))
        });
        // `moodswarm check` reports a damaged file of them, and a match needs none.
        let ratings = library.source(FileKind::Rules, "ratings").and_then(|source| source.parse()).unwrap_or_default();
        Self { commanders, personalities, ratings }
    }

    /// From the ladder. A person has none.
    pub fn rating(&self, player: &Player) -> Option<i32> {
        player.commander.as_ref().and(self.ratings.ratings.get(&player.to_string())).copied()
    }
}

/// A person has one seat at most, so taking another hands the last one to a commander.
pub fn appoint(players: &mut [Player], seat: usize, commander: Option<String>) {
    if commander.is_none() {
        players.iter_mut().for_each(|it| _ = it.commander.get_or_insert_with(|| DEFAULT_COMMANDER.to_owned()));
    }
    players[seat].commander = commander;
}

/// A list in place of the cards, where there is no room for them.
pub fn pick<'a>(ui: &mut Ui, salt: (&str, usize), chosen: Option<&str>, cards: &'a [Card]) -> Option<&'a Card> {
    let list =
        ComboBox::from_id_salt(salt).width(160.0).truncate().selected_text(chosen.map_or("You".into(), file_title));
    let mut picked = None;
    list.show_ui(ui, |ui| {
        for card in cards {
            if ui.selectable_label(card.name.as_deref() == chosen, &card.title).on_hover_text(&card.about).clicked() {
                picked = Some(card);
            }
        }
    });
    picked
}

impl Card {
    fn blank(name: Option<String>, title: String) -> Self {
        Self { name, title, about: String::new(), face: "numb", badge: None, traits: Vec::new() }
    }

    fn of_doctrine(self, Doctrine { about, economy, town, war, .. }: Doctrine) -> Self {
        let at = |minute| minute * TICKS_PER_MINUTE;
        let marches = (1..=30).find(|&minute| war.warriors.at(at(minute)) >= war.attacks_with.at(at(minute)));
        let (size, army) =
            (economy.workers.at(at(MID_GAME)) as f32 / 130.0, war.warriors.at(at(MID_GAME)) as f32 / 100.0);
        let (haste, towers) = (marches.map_or(0.0, |minute| 1.1 - minute as f32 / 16.0), town.tower.most as f32 / 10.0);
        let leanings = [
            (size, Tool::Build(BuildingKind::Swarm), "happiness_2"),
            (army, Tool::Build(BuildingKind::Barracks), "calm"),
            (haste, Tool::Flag(FlagKind::War), "anger_1"),
            (towers, Tool::Build(BuildingKind::Tower), "fear_1"),
        ];
        let (_, badge, face) = leanings.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(leanings[0]);
        let traits = vec![
            ("Economy", "the workers that it wants by the middle of a match", size),
            ("Army", "the warriors that it wants by then", army),
            ("Haste", "how early its army is large enough to march", haste),
            ("Towers", "how many it builds", towers),
        ];
        Self { about, face, badge: Some(badge), traits, ..self }
    }

    fn of_personality(self, Personality { about, strength, flaw, units, commander, .. }: Personality) -> Self {
        let about = if flaw.is_empty() { about } else { format!("{strength} {flaw}") };
        let felt = |factor: Milli| if commander.enabled { factor.to_f64() as f32 / 1.6 } else { 0.0 };
        let [happiness, sadness, anger, fear] = {
            let it = &commander.sensitivity;
            [it.happiness, it.sadness, it.anger, it.fear].map(felt)
        };
        let faces = [(happiness, "happiness_3"), (sadness, "sadness_2"), (anger, "anger_2"), (fear, "fear_2")];
        let mean = (happiness + sadness + anger + fear) / 4.0;
        let leading = faces.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(most, _)| most > mean + 0.15);
        let face = leading.map_or(if commander.enabled { "calm" } else { "numb" }, |(_, face)| face);
        let bears = |is_felt: bool, limit: Milli| if is_felt { limit.to_f64() as f32 / 100.0 } else { 1.0 };
        let traits = vec![
            (
                "Nerve",
                "the fear that its workers bear before they run",
                bears(units.fear.enabled, units.fear.worker_flees),
            ),
            (
                "Patience",
                "the frustration that its units bear",
                bears(units.frustration.enabled, units.frustration.gives_up),
            ),
            ("Temper", "how easily its commander is angered", anger),
            ("Gloom", "how easily its commander is saddened", sadness),
        ];
        Self { about, face, traits, ..self }
    }

    pub fn show(
        &self,
        ui: &mut Ui,
        atlas: &Atlas,
        width: f32,
        team: Color32,
        is_chosen: bool,
        rating: Option<i32>,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
        let (painter, inner) = (ui.painter().clone(), rect.shrink(9.0));
        painter.rect_filled(rect, 7, if response.hovered() { theme::CONTROL } else { theme::CARD });
        if is_chosen {
            painter.rect_stroke(rect, 7, (2.0, team), StrokeKind::Inside);
        }
        let portrait = Rect::from_min_size(inner.min, Vec2::splat(64.0));
        painter.rect_filled(portrait, 7, theme::WELL);
        for layer in ["portraits/bust", &format!("portraits/{}", self.face)] {
            atlas.icon(&painter, layer, portrait, team);
        }
        if let Some(tool) = self.badge {
            atlas.icon(
                &painter,
                &tool.art(),
                Rect::from_center_size(portrait.max - vec2(9.0, 6.0), Vec2::splat(28.0)),
                team,
            );
        }
        let rated = rating.map_or(inner.right(), |rating| {
            let (corner, font) = (inner.right_top() + vec2(0.0, 4.0), FontId::proportional(12.0));
            painter.text(corner, Align2::RIGHT_TOP, format!("Rated {rating}"), font, theme::TEXT).left() - 4.0
        });
        let bars = inner.with_min_y(inner.bottom() - if self.traits.is_empty() { 0.0 } else { 30.0 });
        let words = inner.with_min_x(portrait.right() + 10.0).with_max_y(bars.top());
        let text = &mut ui.new_child(UiBuilder::new().max_rect(words.with_max_x(rated)).layout(Default::default()));
        text.spacing_mut().item_spacing.y = 2.0;
        text.add(Label::new(RichText::new(&self.title).size(17.0)).truncate());
        let mut about = bevy_egui::egui::text::LayoutJob::simple(
            self.about.clone(),
            FontId::proportional(12.0),
            theme::FAINT,
            words.width(),
        );
        about.wrap.max_rows = 4;
        painter.galley(text.cursor().min, painter.layout_job(about), theme::FAINT);
        for (index, &(name, _, share)) in self.traits.iter().enumerate() {
            let half = (bars.width() + 10.0) / 2.0;
            let left = pos2(bars.left() + half * (index % 2) as f32, bars.top() + 8.0 + 16.0 * (index / 2) as f32);
            painter.text(left, Align2::LEFT_CENTER, name, FontId::proportional(12.0), theme::TEXT);
            let bar = Rect::from_min_size(left + vec2(56.0, -3.0), vec2(half - 66.0, 6.0));
            painter.rect_filled(bar, 3, theme::WELL);
            painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0)), 3, team);
        }
        response.on_hover_ui(|ui| {
            ui.label(&self.about);
            self.traits
                .iter()
                .for_each(|(name, meaning, _)| _ = ui.label(theme::faint(format!("{name}: {meaning}")).small()));
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pairing_that_the_ladder_played_has_a_rating() {
        let text = r#"(ratings: {"rusher:timid": 1432, "human:timid": 9})"#;
        let cast = PlayerCards::read(&Library::packed([(FileKind::Rules.place("ratings"), text.into())].into()));
        let players = ["rusher:timid".parse().unwrap(), "rusher:stoic".parse().unwrap(), Player::person("timid")];
        assert_eq!(players.map(|player| cast.rating(&player)), [Some(1432), None, None]);
    }
}
