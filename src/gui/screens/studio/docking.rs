//! The studio beside a match, whose teams it keeps in step with their drafts.

use bevy::prelude::*;
use bevy_egui::egui::{Panel, Ui, vec2};

use super::{APPLY_PERIOD, DOCK_WIDTH, Studio, Tab, teams_of};
use crate::base::TeamId;
use crate::game::{Command, Match};
use crate::gui::app::frame::{Draw, DrawSet, RootUi};
use crate::gui::app::outbox::Outbox;
use crate::gui::app::screen::{Dialog, Screen, shows_hud};
use crate::gui::app::session::{ActiveSession, OnOpen, Viewer};
use crate::gui::hud::open_panels::OpenPanels;
use crate::gui::widgets::atlas::Atlas;
use crate::gui::widgets::theme;
use crate::runtime::{Sender, Session, Timer};

pub fn plugin(app: &mut App) {
    app.add_systems(OnOpen, leave_match)
        .add_systems(OnExit(Screen::MATCH), leave_match)
        .add_systems(Draw, dock.in_set(DrawSet::Columns).run_if(shows_hud));
}

/// Drafts wait for the next match's studio to open before they touch it.
fn leave_match(mut studio: ResMut<Studio>) {
    (studio.is_open, studio.renamed) = (false, None);
    studio.applied.clear();
}

fn dock(
    (viewer, dialog, atlas): (Res<Viewer>, Res<State<Dialog>>, Res<Atlas>),
    (mut root, mut studio, mut panels): (ResMut<RootUi>, ResMut<Studio>, ResMut<OpenPanels>),
    mut session: ResMut<ActiveSession>,
    mut outbox: ResMut<Outbox>,
) {
    // After a save under a new name, the teams that had the old file follow the new one.
    if let Some((old, new)) = studio.renamed.take() {
        session.rename_personality(&old, &new, &studio.library);
    }
    match (std::mem::take(&mut panels.toggles_studio), studio.is_open) {
        (true, true) => studio.close(),
        (true, false) => {
            studio.open_beside(session.game(), viewer.team.unwrap_or(TeamId(0)));
            // On a small window the two together would leave little of the map.
            panels.commander.take_if(|_| root.available_width() < 2.0 * DOCK_WIDTH);
        }
        (false, _) => {}
    }
    if studio.is_open {
        if **dialog == Dialog::None {
            studio.keep_up(&root);
        }
        theme::docked(Panel::left("studio"), DOCK_WIDTH).show(&mut root, |ui| studio.column(ui, &session, &atlas));
    }
    panels.has_studio = studio.is_open;
    if session.is_live() {
        studio.apply(session.game(), &mut outbox);
    }
}

impl Studio {
    fn open_beside(&mut self, game: &Match, team: TeamId) {
        (self.is_open, self.message) = (true, None);
        self.applied.clear();
        if teams_of(game, &self.chosen).next().is_none() {
            self.chosen.clone_from(&game.info.players[team.index()].personality);
        }
    }

    fn column(&mut self, ui: &mut Ui, session: &Session, atlas: &Atlas) {
        self.header(ui, Some(session));
        // On a short window, a question needs the room more.
        if let Some(draft) =
            self.drafts.get(&self.chosen).filter(|_| ui.available_height() > 300.0 && self.tab != Tab::Text)
        {
            let panel = Panel::bottom("preview").exact_size(176.0).resizable(false);
            panel.frame(theme::bar().inner_margin(vec2(0.0, 4.0))).show(ui, |ui| match self.tab {
                Tab::Traits | Tab::Emotions => self.sparring.show(ui, draft, atlas),
                Tab::Commander => self.defeat.show(ui, draft),
                Tab::Units | Tab::General | Tab::Text => self.scare.show(ui, draft),
            });
        }
        self.form(ui, true);
    }

    /// Keeps the match's teams in step with their drafts.
    fn apply(&mut self, game: &Match, outbox: &mut Outbox) {
        for (name, draft) in &mut self.drafts {
            let Some(first) = teams_of(game, name).next() else { continue };
            if !self.applied.contains_key(name) {
                if !self.is_open {
                    continue;
                }
                // A loaded match may hold other values than the file, and opening the studio must not change them.
                if !draft.is_changed() && !draft.poll() && !draft.poll() {
                    draft.adopt(game.personality(first));
                }
                self.applied.insert(name.clone(), game.personality(first).clone());
            }
            // The match takes a saved file whole, so unsaved changes may need giving again.
            let Some(wanted) = draft.personality().ok().filter(|&it| draft.is_changed() || *it != self.applied[name])
            else {
                continue;
            };
            if self.applied_at.elapsed() >= APPLY_PERIOD {
                let stale = teams_of(game, name).filter(|&team| game.personality(team) != wanted);
                stale.for_each(|team| {
                    outbox.send(Sender::Host, Command::SetPersonality(team, Box::new(wanted.clone())))
                });
                self.applied.insert(name.clone(), wanted.clone());
            }
        }
        if self.applied_at.elapsed() >= APPLY_PERIOD {
            self.applied_at = Timer::default();
            // A closed studio stops following the files, so it gives its last values and then lets go.
            self.applied.retain(|_, _| self.is_open);
        }
    }
}
