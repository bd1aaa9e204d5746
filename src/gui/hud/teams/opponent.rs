//! What a player can read of an opponent: why it feels as it does, what it will do, and how to beat it.

use bevy_egui::egui::{Button, Label, RichText, Ui};

use crate::base::TICKS_PER_SECOND;
use crate::colony::{Order, Team};
use crate::commander::emotions::{EmotionEffects, Feelings, Journal};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::sight::Sight;
use crate::gui::widgets::{theme, words};

/// It keeps to two lines, so that nothing below it moves.
pub fn reading(ui: &mut Ui, sight: Sight, own: &Team, opponent: &Team) {
    let (game, personality) = (sight.game, sight.game.personality(opponent.id));
    let has_one_enemy = sight.colony.teams.all().iter().all(|it| it.id == own.id || !opponent.is_enemy(it.id));
    let mind = game.of_commander::<Feelings>(opponent.id).zip(game.of_commander::<Journal>(opponent.id));
    let cause = mind.and_then(|(feelings, journal)| words::mood_cause(feelings, journal, has_one_enemy));
    let intention = game.of_commander::<EmotionEffects>(opponent.id).and_then(|it| words::intention(it, game.tick()));
    let told: Vec<String> = cause.into_iter().chain(intention).map(|part| part + ".").collect();
    let text = match opponent.is_playing() {
        true if game.commander(opponent.id).is_none() => theme::faint(""),
        true if told.is_empty() => theme::faint(&personality.flaw),
        true => RichText::new(told.join(" ")),
        false => theme::faint(words::capitalised(opponent.fate())),
    };
    let tip =
        [("Strength", &personality.strength), ("Flaw", &personality.flaw)].map(|(name, it)| format!("{name}: {it}"));
    ui.vertical(|ui| {
        ui.set_min_height(30.0);
        ui.add(Label::new(text.small()).wrap()).on_hover_text(if personality.flaw.is_empty() {
            personality.about.clone()
        } else {
            tip.join("\n")
        });
    });
}

pub fn truce(ui: &mut Ui, sight: Sight, own: &Team, opponent: &Team, outbox: &mut Outbox) {
    let seconds_to = |tick: u32| tick.saturating_sub(sight.game.tick()) / TICKS_PER_SECOND;
    let (label, order) = match (own.truces.get(&opponent.id), own.truce_offers.get(&opponent.id)) {
        (Some(&ends), _) => (format!("Break the truce ({} s left)", seconds_to(ends)), Order::BreakTruce(opponent.id)),
        _ if sight.colony.check_truce(own.id, opponent.id).is_err() => return,
        (_, Some(_)) => ("Accept its truce".to_owned(), Order::OfferTruce(opponent.id)),
        _ if opponent.truce_offers.contains_key(&own.id) => {
            ui.label(theme::faint("It has not answered your offer").small());
            return;
        }
        _ => ("Offer a truce".to_owned(), Order::OfferTruce(opponent.id)),
    };
    let about =
        "In a truce neither strikes the other. A frightened commander accepts one, and an angry one may break it.";
    if ui.add(Button::new(label).small()).on_hover_text(about).clicked() {
        outbox.order(order);
    }
}
