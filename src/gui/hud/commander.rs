//! The commander panel: what one commander feels, why, and what that makes it do.

use bevy_egui::egui::{
    Align, Align2, Button, Color32, FontId, Layout, Rect, RichText, ScrollArea, Sense, Shape, Stroke, TextWrapMode, Ui,
    pos2, vec2,
};

use super::open_panels::OpenPanels;
use crate::base::{TICKS_PER_MINUTE, TeamId, Tick, clock_time};
use crate::commander::Experience;
use crate::commander::emotions::{CommanderEmotions, EffectKind, Emotion, EmotionEffects, Feelings, Journal, Note};
use crate::game::{SAMPLE_PERIOD, Sample};
use crate::gui::app::sight::Sight;
use crate::gui::settings::keys::Control;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::{gauges, portrait, theme, words};

const FULL: f32 = 1000.0;

pub fn show(ui: &mut Ui, sight: Sight, team: TeamId, panels: &mut OpenPanels, atlas: &Atlas) {
    let game = sight.game;
    tabs(ui, sight, panels);
    let is_open = sight.is_privy_to(team) || panels.reads_minds;
    let (feelings, emotion_effects) = (game.of_commander::<Feelings>(team), game.of_commander::<EmotionEffects>(team));
    let is_playing = sight.colony.teams[team].is_playing();
    ui.horizontal_top(|ui| {
        portrait::show(ui, atlas, game, team, 112.0).on_hover_text(&game.personality(team).about);
        ui.vertical(|ui| {
            ui.label(RichText::new(words::speaker(game, team, sight.player)).color(theme::team_colour(team)));
            let colour = feelings.and_then(Feelings::mood).map_or(theme::TEXT, theme::emotion_colour);
            ui.label(RichText::new(words::mood(feelings)).size(24.0).color(colour));
            if !is_playing {
                ui.colored_label(theme::BAD, words::downfall(&sight.colony.teams[team]));
            } else if let Some(emotion_effects) = emotion_effects.filter(|_| is_open) {
                ui.label(words::stance(emotion_effects));
            }
        });
    });
    if let Some(experience) = game.of_commander::<Experience>(team).filter(|it| is_open && !it.switches.is_empty()) {
        switches(ui, experience);
    }
    let (Some(feelings), Some(emotion_effects), Some(emotions), Some(journal)) =
        (feelings, emotion_effects, game.of_commander::<CommanderEmotions>(team), game.of_commander::<Journal>(team))
    else {
        ui.label(theme::faint("This personality gives its commander no emotions."));
        return;
    };
    if !sight.is_privy_to(team) {
        ui.checkbox(&mut panels.reads_minds, "Read its mind (gives away secrets)");
    }
    if !is_open {
        ui.label(theme::faint(
            "Its gauges, chart and causes tell what it has seen, built and lost, so they are hidden.",
        ));
        return;
    }
    for emotion in Emotion::ALL {
        gauge(ui, emotions, emotion, feelings.of(emotion));
    }
    chart(ui, game.chronicle().samples(team), feelings, game.tick());
    ScrollArea::vertical().id_salt(("causes", team.0)).auto_shrink(false).show(ui, |ui| {
        let effects = words::effects_in_force(emotion_effects);
        if is_playing {
            theme::caption(ui, "In force");
            let text = if effects.is_empty() { "Nothing sways it".to_owned() } else { effects.join(" · ") };
            ui.label(RichText::new(text).size(13.0));
        }
        causes(ui, journal);
    });
}

fn tabs(ui: &mut Ui, sight: Sight, panels: &mut OpenPanels) {
    let next = Control::Commander.key_name(ui.ctx());
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if ui.button("×").on_hover_text("Close the commander panel").clicked() {
            panels.commander = None;
        }
        ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
            for team in sight.commanded_teams() {
                let name = RichText::new(theme::team_name(team)).color(theme::team_colour(team));
                let rim = if panels.commander == Some(team) { theme::team_colour(team) } else { theme::CARD };
                let tab = Button::new(name).fill(theme::CARD).stroke((1.5, rim)).wrap_mode(TextWrapMode::Extend);
                if ui.add(tab).on_hover_text(format!("Show this commander ({next} for the next)")).clicked() {
                    panels.commander = Some(team);
                }
            }
        });
    });
}

fn switches(ui: &mut Ui, experience: &Experience) {
    theme::caption(ui, "Profiles, newest first");
    let height = (ui.available_height() * 0.2).max(50.0);
    ScrollArea::vertical().id_salt("profiles").max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for switch in experience.switches.iter().rev() {
            entry(ui, switch.tick, switch.to_string(), theme::TEXT);
        }
    });
}

fn entry(ui: &mut Ui, tick: Tick, text: String, colour: Color32) {
    ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
        ui.label(theme::faint(clock_time(tick)).size(13.0));
        ui.vertical(|ui| ui.label(RichText::new(text).color(colour).size(13.0)));
    });
}

fn gauge(ui: &mut Ui, emotions: &CommanderEmotions, emotion: Emotion, level: u32) {
    let effects = emotions.settings.effects.0.values().filter(|effect| effect.enabled);
    let mut marks: Vec<_> = effects
        .filter(|effect| emotions.may_quit || effect.effect != Some(EffectKind::RageQuit))
        .filter_map(|effect| Some((effect.threshold.0 / 1000, words::past_threshold(effect, emotion)?)))
        .collect();
    marks.sort();
    let (name, colour) = (words::capitalised(emotion.name()), theme::emotion_colour(emotion));
    let scope = ui.scope(|ui| gauges::meter(ui, &name, level as f32 / FULL, colour, &level.to_string()));
    let bar = gauges::bar_of(scope.response.rect);
    for &(threshold, _) in &marks {
        let x = bar.left() + bar.width() * threshold as f32 / FULL;
        ui.painter().vline(x, bar.y_range().expand(2.5), Stroke::new(1.5, theme::TEXT));
    }
    scope.response.on_hover_ui(|ui| {
        ui.label(format!("{name} is {level} of 1000."));
        marks.iter().for_each(|(threshold, what)| _ = ui.label(theme::faint(format!("Past {threshold}: {what}"))));
    });
}

fn chart(ui: &mut Ui, history: &[Sample], feelings: &Feelings, now: Tick) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 100.0), Sense::hover());
    let well = Rect::from_min_max(rect.min + vec2(32.0, 2.0), rect.max - vec2(0.0, 15.0));
    let present = (now, enum_map::EnumMap::from_fn(|emotion| feelings.of(emotion) as u16));
    let past = || (1..).zip(history).filter_map(|(number, it)| Some((number * SAMPLE_PERIOD, it.commander?)));
    let samples = || past().chain([present]);
    // A mild commander's lines would lie flat on the full scale.
    let top = samples().flat_map(|(_, levels)| levels.into_values()).max().unwrap_or(0).max(1).next_multiple_of(250);
    let end = now.max(TICKS_PER_MINUTE);
    let painter = ui.painter();
    painter.rect_filled(well, 4, theme::WELL);
    for (at, anchor, text) in [
        (pos2(well.left() - 4.0, well.top()), Align2::RIGHT_TOP, top.to_string()),
        (pos2(well.left() - 4.0, well.bottom()), Align2::RIGHT_BOTTOM, "0".to_owned()),
        (pos2(well.left(), rect.bottom()), Align2::LEFT_BOTTOM, clock_time(0)),
        (rect.right_bottom(), Align2::RIGHT_BOTTOM, clock_time(end)),
    ] {
        painter.text(at, anchor, text, FontId::proportional(11.0), theme::FAINT);
    }
    for emotion in Emotion::ALL {
        let points = samples().map(|(tick, levels)| {
            let height = f32::from(levels[emotion]) / f32::from(top);
            well.shrink(3.0).lerp_inside(vec2(tick as f32 / end as f32, 1.0 - height))
        });
        // Separate segments, since a joined line grows spikes at sharp turns.
        let (points, stroke): (Vec<_>, _) = (points.collect(), Stroke::new(1.5, theme::emotion_colour(emotion)));
        painter.extend(points.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], stroke)));
    }
}

fn causes(ui: &mut Ui, journal: &Journal) {
    ui.spacing_mut().item_spacing.y = 3.0;
    theme::caption(ui, "Causes and effects, newest first");
    if journal.notes.is_empty() {
        ui.label(theme::faint("Nothing has stirred it yet").size(13.0));
    }
    let notes: Vec<_> = journal.notes.iter().rev().collect();
    // A battle repeats one note many times, which would bury the rest.
    for run in notes.chunk_by(|a, b| a.1 == b.1) {
        let (tick, note) = run[0];
        let colour = match *note {
            Note::Stirred { emotion, .. } => theme::emotion_colour(emotion),
            Note::Relieved { .. } => theme::FAINT,
            _ => theme::TEXT,
        };
        let times = if run.len() > 1 { format!(" (×{})", run.len()) } else { String::new() };
        entry(ui, *tick, words::capitalised(&format!("{note}{times}")), colour);
    }
}
