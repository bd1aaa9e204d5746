//! The one dark theme, and the teams' colours.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy_egui::egui::{self, Color32, FontFamily, FontId, Frame, Panel, RichText, Stroke, TextStyle, Ui, Vec2, vec2};

use crate::base::{MAX_TEAMS, TeamId};
use crate::commander::emotions::Emotion;
use crate::emotion::{FEAR_COLOUR, FRUSTRATION_COLOUR};

pub const PANEL: Color32 = Color32::from_rgb(22, 27, 36);
pub const CARD: Color32 = Color32::from_rgb(32, 40, 54);
pub const CONTROL: Color32 = Color32::from_rgb(49, 60, 80);
pub const WELL: Color32 = Color32::from_rgb(14, 18, 25);
pub const TEXT: Color32 = Color32::from_rgb(234, 238, 245);
pub const FAINT: Color32 = Color32::from_rgb(160, 172, 190);
pub const ACCENT: Color32 = Color32::from_rgb(44, 104, 186);
pub const FEAR: Color32 = rgb(FEAR_COLOUR);
/// Faint fear, on the ground.
pub const DUSK: Color32 = Color32::from_rgb(88, 62, 146);
pub const FRUSTRATION: Color32 = rgb(FRUSTRATION_COLOUR);
pub const GOOD: Color32 = Color32::from_rgb(98, 210, 140);
pub const BAD: Color32 = Color32::from_rgb(255, 116, 104);

/// Violet and amber belong to the emotions.
const TEAMS: [(&str, [u8; 3]); MAX_TEAMS] = [
    ("Blue", [66, 155, 255]),
    ("Red", [255, 104, 72]),
    ("Mint", [96, 235, 190]),
    ("Pink", [255, 140, 200]),
    ("White", [240, 240, 240]),
    ("Lime", [190, 235, 70]),
    ("Brown", [180, 125, 80]),
    ("Cyan", [90, 225, 255]),
    ("Crimson", [215, 45, 85]),
    ("Slate", [130, 142, 165]),
    ("Teal", [25, 160, 155]),
    ("Peach", [255, 200, 160]),
];

/// The same hues, parted by lightness and by blue against yellow, which red-green colour blindness spares.
const TEAMS_FOR_THE_COLOUR_BLIND: [[u8; 3]; MAX_TEAMS] = [
    [70, 160, 255],
    [240, 105, 20],
    [190, 255, 170],
    [220, 170, 170],
    [255, 255, 255],
    [215, 240, 40],
    [160, 95, 50],
    [90, 210, 245],
    [185, 35, 110],
    [115, 105, 170],
    [5, 160, 130],
    [245, 190, 120],
];

/// There is one window, and colours are asked for in places that have no egui context.
static IS_COLOUR_BLIND: AtomicBool = AtomicBool::new(false);

pub const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn choose_palette(colour_blind: bool) {
    IS_COLOUR_BLIND.store(colour_blind, Ordering::Relaxed);
}

#[inline]
pub fn is_colour_blind() -> bool {
    IS_COLOUR_BLIND.load(Ordering::Relaxed)
}

#[inline]
pub fn team_colour(team: TeamId) -> Color32 {
    let [red, green, blue] =
        if is_colour_blind() { TEAMS_FOR_THE_COLOUR_BLIND[team.index()] } else { TEAMS[team.index()].1 };
    Color32::from_rgb(red, green, blue)
}

pub fn emotion_colour(emotion: Emotion) -> Color32 {
    colour_of(emotion, is_colour_blind())
}

fn colour_of(emotion: Emotion, colour_blind: bool) -> Color32 {
    match (emotion, colour_blind) {
        (Emotion::Happiness, false) => GOOD,
        (Emotion::Happiness, true) => Color32::from_rgb(225, 245, 110),
        (Emotion::Sadness, false) => Color32::from_rgb(120, 190, 235),
        (Emotion::Sadness, true) => Color32::from_rgb(185, 230, 255),
        (Emotion::Anger, false) => BAD,
        (Emotion::Anger, true) => Color32::from_rgb(240, 105, 40),
        (Emotion::Fear, _) => FEAR,
    }
}

pub fn team_name(team: TeamId) -> &'static str {
    TEAMS[team.index()].0
}

pub fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    // The text font has no arrows.
    fonts.families.entry(FontFamily::Proportional).or_default().insert(1, "Hack".to_owned());
    context.set_fonts(fonts);
    // The ground is fitted in the window's own units, so egui must keep to them.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // Otherwise a slow hand, or one long frame, would turn a click into nothing.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 19.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(8.0, 5.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.combo_height = 380.0;
        style.interaction.selectable_labels = false;
        // Within this of a plate's edge, egui would pass input to the map beneath.
        style.interaction.interact_radius = 0.0;
        style.interaction.tooltip_delay = 0.2;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.window_stroke = Stroke::new(1.0, CONTROL);
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = CONTROL;
        let lit = Color32::from_rgb(68, 84, 112);
        for (widget, fill) in [
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, ACCENT),
            (&mut widgets.open, lit),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            widget.corner_radius = 5.into();
        }
    });
}

/// It has no fill, since the window is cleared to the panels' colour, which is far cheaper in software.
pub fn bar() -> Frame {
    Frame::new().inner_margin(8)
}

pub const TOP_BAR: f32 = 40.0;

/// A panel of a fixed size, along an edge.
pub fn docked(panel: Panel, size: f32) -> Panel {
    panel.exact_size(size).resizable(false).show_separator_line(false).frame(bar())
}

/// For what floats over the map.
pub fn plate() -> Frame {
    Frame::new().fill(PANEL).corner_radius(7).inner_margin(8)
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    card_with_margin(ui, vec2(9.0, 9.0), contents)
}

pub fn slim_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    card_with_margin(ui, vec2(8.0, 5.0), contents)
}

fn card_with_margin<R>(ui: &mut Ui, margin: Vec2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(CARD).corner_radius(7).inner_margin(margin);
    frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui)
        })
        .inner
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    ui.label(faint(text.to_uppercase()).small());
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From linear RGB to what is seen with no red cones, and with no green ones.
    const DICHROMATS: [[[f32; 3]; 3]; 2] = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    ];

    /// The least distance in Oklab between two of the colours, to either kind of viewer.
    fn least_gap(colours: &[[u8; 3]]) -> f32 {
        use bevy::color::{LinearRgba, Oklaba, Srgba, color_difference::EuclideanDistance};
        let seen = |[red, green, blue]: [u8; 3], eye: [[f32; 3]; 3]| {
            let it = LinearRgba::from(Srgba::rgb_u8(red, green, blue));
            let [red, green, blue] = eye.map(|row| (row[0] * it.red + row[1] * it.green + row[2] * it.blue).max(0.0));
            Oklaba::from(LinearRgba::rgb(red, green, blue))
        };
        let pairs = (0..colours.len()).flat_map(|a| (0..a).map(move |b| (colours[a], colours[b])));
        pairs.flat_map(|(a, b)| DICHROMATS.map(|eye| seen(a, eye).distance(&seen(b, eye)))).fold(1.0, f32::min)
    }

    #[test]
    fn the_colour_blind_palette_keeps_teams_and_emotions_apart() {
        let rgb = |colour: Color32| [colour.r(), colour.g(), colour.b()];
        let emotions = [Emotion::Happiness, Emotion::Sadness, Emotion::Anger, Emotion::Fear];
        assert!(least_gap(&TEAMS.map(|(_, colour)| colour)) < 0.03, "the usual palette would do");
        assert!(least_gap(&TEAMS_FOR_THE_COLOUR_BLIND) > 0.06);
        assert!(least_gap(&TEAMS_FOR_THE_COLOUR_BLIND[..4]) > 0.11);
        assert!(least_gap(&emotions.map(|emotion| rgb(colour_of(emotion, true)))) > 0.11);
        assert!(least_gap(&[FEAR, FRUSTRATION].map(rgb)) > 0.25);
    }

    #[test]
    fn the_font_has_every_sign_that_the_window_uses() {
        let context = egui::Context::default();
        apply(&context);
        let mut output = context.run_ui(egui::RawInput::default(), |ui| {
            for sign in "→×¼½−…·".chars() {
                let width = ui.fonts_mut(|fonts| fonts.glyph_width(&FontId::proportional(14.0), sign));
                assert!(width > 0.0, "{sign}");
            }
            assert_eq!(ui.fonts_mut(|fonts| fonts.glyph_width(&FontId::proportional(14.0), '漢')), 0.0);
        });
        output.textures_delta.clear();
    }
}
