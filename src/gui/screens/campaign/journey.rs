//! The map of missions.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Context, FontId, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, TextureOptions, Ui,
    Vec2, WidgetInfo, WidgetType, pos2, vec2,
};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::game::{Campaign, Mission};
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::landmarks::Marked;
use crate::gui::widgets::theme;
use crate::runtime::Record;

const PICTURE: &[u8] = include_bytes!("../../../../assets/campaign_map.svg");
/// Texels to a unit of the drawing.
const SCALE: f32 = 1.3;
const MARKER: f32 = 17.0;

pub fn picture(context: &Context) -> Option<TextureHandle> {
    let tree = Tree::from_data(PICTURE, &Options::default()).ok()?;
    let size = tree.size().to_int_size().scale_by(SCALE)?;
    let mut sheet = Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut sheet.as_mut());
    let image = ColorImage::from_rgba_premultiplied([size.width() as usize, size.height() as usize], sheet.data());
    Some(context.load_texture("campaign", image, TextureOptions::LINEAR))
}

pub struct Journey<'a> {
    pub campaign: &'a Campaign,
    /// One for each mission.
    pub titles: Vec<&'a str>,
    pub record: &'a Record,
    pub chosen: usize,
}

impl Journey<'_> {
    /// Gives the mission that was clicked.
    pub fn show(&self, ui: &mut Ui, atlas: &Atlas, picture: &TextureHandle) -> Option<usize> {
        let room = ui.available_rect_before_wrap();
        let size = picture.size_vec2() * (room.size() / picture.size_vec2()).min_elem();
        let map = Rect::from_min_size(room.min, size);
        ui.painter().image(picture.id(), map, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        let place = |it: &Mission| map.lerp_inside(vec2(it.at[0].into(), it.at[1].into()) / 100.0);
        let (missions, open) = (&self.campaign.missions, self.record.open_missions(self.campaign));
        for (index, pair) in missions.windows(2).enumerate() {
            let stroke = Stroke::new(2.5, Color32::from_white_alpha(if index + 1 < open { 200 } else { 60 }));
            ui.painter().extend(Shape::dashed_line(&[place(&pair[0]), place(&pair[1])], stroke, 6.0, 6.0));
        }
        let clicked =
            (0..missions.len()).filter(|&index| self.marker(ui, atlas, index, place(&missions[index]), index < open));
        clicked.max()
    }

    /// True if it was clicked.
    fn marker(&self, ui: &Ui, atlas: &Atlas, index: usize, centre: Pos2, is_open: bool) -> bool {
        let (past, name) =
            (self.record.mission(&self.campaign.missions[index].scenario), format!("Mission {}", index + 1));
        let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * MARKER));
        let response = ui.interact(rect, ui.id().with(index), Sense::click()).marked(&name);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_open, &name));
        let (fill, ink) = match past.wins {
            1.. => (theme::GOOD, theme::WELL),
            0 if is_open => (theme::ACCENT, theme::TEXT),
            0 => (theme::CARD, theme::FAINT),
        };
        let is_lit = index == self.chosen || is_open && response.hovered();
        let painter = ui.painter();
        let rim = if is_lit { Stroke::new(3.0, theme::TEXT) } else { Stroke::new(2.0, theme::WELL) };
        painter.circle(centre, if is_open { MARKER } else { 0.7 * MARKER }, fill, rim);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            index + 1,
            FontId::proportional(if is_open { 17.0 } else { 13.0 }),
            ink,
        );
        for star in 0..past.optional.len() {
            let at = centre + MARKER * Vec2::angled(0.9 * star as f32 - 0.9);
            atlas.icon(painter, "signs/star", Rect::from_center_size(at, Vec2::splat(18.0)), theme::TEXT);
        }
        if is_lit {
            let title = painter.layout_no_wrap(self.titles[index].to_owned(), FontId::proportional(14.0), theme::TEXT);
            let plate = Align2::CENTER_TOP.anchor_size(centre + vec2(0.0, MARKER + 6.0), title.size());
            painter.rect_filled(plate.expand2(vec2(6.0, 2.0)), 5, theme::WELL);
            painter.galley(plate.min, title, theme::TEXT);
        }
        let is_chosen = is_open && response.clicked();
        if !is_open {
            response.on_hover_text("Win one of the two before it");
        }
        is_chosen
    }
}
