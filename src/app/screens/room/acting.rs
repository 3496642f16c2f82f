//! Does what is pressed in a room.

use super::action::{Page, RoomAction, RoomCommand};
use super::cup_plan::CupPlan;
use super::state::RoomScreen;
use super::{cup_table, emotes, lobby};
use crate::choices::{RaceChoices, TypedSeed};
use crate::context::Context;
use crate::screen::{Activity, Next};
use crate::screens::locker::{LockerScreen, edit_name};
use crate::screens::look_change::change_look;
use crate::screens::pause::PauseScreen;
use crate::screens::race_hud::{HudButton, tapped_button};
use crate::screens::replay_details::ReplayDetailsScreen;
use powderline_net::{Room, RoomSettings};
use powderline_ports::{Control, UiInput};
use powderline_view::hud::HudInfo;

impl RoomScreen {
    pub(super) fn perform(&mut self, action: RoomAction, context: &mut Context) -> Next {
        match action {
            RoomAction::Show(page) => return self.show(page, context),
            RoomAction::ShowResults(page) => self.race.turn_to(page),
            RoomAction::Watch => self.race.is_put_away = false,
            RoomAction::ShareInvite => self.share_invite(context),
            RoomAction::ShareHomeInvite => {
                context.outbox.share(self.session.invite().link(), "The link for friends at home is copied.");
            }
            RoomAction::OpenToInternet(open) => self.session.open_to_internet(open),
            RoomAction::TypeName => return edit_name(context),
            RoomAction::Rider(step) => {
                let Some(room) = self.session.room() else { return Next::Stay };
                return change_look(lobby::step_rider(room, &self.wardrobe, step, context), &self.wardrobe, context);
            }
            RoomAction::Locker => {
                // The locker begins from the rider that the room has given the player.
                if let Some(room) = self.session.room() {
                    context.store.settings.look = lobby::racing_look(room, context);
                }
                return Next::open(LockerScreen::default());
            }
            RoomAction::Option(option) => return self.change_settings(|choices| option.apply(choices, context)),
            RoomAction::Room(command) => {
                if let Some(room) = self.session.room_mut() {
                    obey(command, room, context);
                }
                if matches!(command, RoomCommand::HandOver(_) | RoomCommand::Remove(_)) {
                    return self.show(Page::Home, context);
                }
            }
            RoomAction::Cup(action) => {
                if let Some((plan, room)) = self.cup_plan.as_mut().zip(self.session.room_mut()) {
                    let page = plan.act(action, room, context);
                    return self.show(page, context);
                }
            }
            RoomAction::CopyStandings => {
                if let Some(progress) = self.session.room().and_then(Room::cup) {
                    let text = cup_table::as_text(&progress, context);
                    context.outbox.copy(text, "The standings are copied.");
                }
            }
            RoomAction::Replay => {
                if let Some(run) = self.race.last_run.clone() {
                    return Next::open(ReplayDetailsScreen::new(run, None, context));
                }
            }
            RoomAction::SaveDesyncReport => {
                let report = self.session.desync_report().unwrap_or_default();
                let message = "Please attach the report to a bug. It is in";
                context.outbox.save_file("powderline-desync.txt".into(), report.into(), message);
            }
            RoomAction::AnotherStranger => return Next::Close,
            RoomAction::Leave => {
                context.outbox.copy = None;
                return Next::Title;
            }
        }
        Next::Stay
    }

    /// Takes what is pressed over a race, other than the riding itself.
    pub(super) fn work_hud(&mut self, info: &HudInfo, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        let button = tapped_button(info, ui_input, context).or_else(|| pressed_button(info, ui_input, context))?;
        match button {
            // A spectator has no race to pause, and has a name and a rider to choose for the next.
            HudButton::Pause if self.session.own_seat().is_none() => return Some(self.show(Page::Home, context)),
            HudButton::Pause => return Some(Next::open(PauseScreen { again: None })),
            HudButton::Emote(emote) => emotes::make(emote, self.session.room_mut()?),
            HudButton::Watch(step) => self.race.following.step(self.session.view()?.race(), step),
            HudButton::Broadcast => self.race.following.toggle_broadcast(),
            HudButton::Restart => return None,
        }
        Some(Next::Stay)
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut RaceChoices) -> Next) -> Next {
        let Some(room) = self.session.room_mut() else { return Next::Stay };
        let mut choices = RaceChoices::from_room(room.settings());
        let next = change(&mut choices);
        room.set_settings(choices.to_room());
        next
    }

    /// Goes to a page of the lobby. From another menu altogether, the focus begins afresh.
    fn show(&mut self, page: Page, context: &mut Context) -> Next {
        let fills_screen = |page: Page| matches!(page, Page::CupPlan | Page::Member(_) | Page::EndCup);
        let is_same_menu = page == self.page || !(fills_screen(page) || fills_screen(self.page));
        let was_in_lobby = self.activity == Activity::Lobby;
        if page == Page::CupPlan && !fills_screen(self.page) {
            context.load_courses();
            self.cup_plan = self.session.room().map(|room| {
                let has_been_ridden =
                    room.heat().is_some_and(|heat| heat.start().settings.seed == room.settings().seed);
                CupPlan::new(if has_been_ridden {
                    TypedSeed::random((context.random)()).seed
                } else {
                    room.settings().seed
                })
            });
        }
        self.page = page;
        self.race.is_put_away = true;
        self.activity = Activity::Lobby;
        if was_in_lobby && is_same_menu { Next::Stay } else { Next::Raise }
    }
}

fn obey(command: RoomCommand, room: &mut Room, context: &mut Context) {
    match command {
        RoomCommand::ToggleReady => {
            room.set_ready(!room.is_ready());
            prepare_to_ride(context);
        }
        RoomCommand::NewMountain => {
            let seed = TypedSeed::random((context.random)()).seed;
            room.set_settings(RoomSettings { seed, ..room.settings().clone() });
            room.set_ready(true);
            prepare_to_ride(context);
        }
        RoomCommand::ToggleCountdown if room.countdown().is_some() => room.cancel_countdown(),
        RoomCommand::ToggleCountdown => {
            room.start_countdown();
            prepare_to_ride(context);
        }
        RoomCommand::ToggleSpectating => room.set_spectating(!room.is_spectating()),
        RoomCommand::Emote(emote) => emotes::make(emote, room),
        RoomCommand::ToggleLock => room.set_locked(!room.is_locked()),
        RoomCommand::HandOver(player) => room.hand_over(player),
        RoomCommand::Remove(player) => room.remove(player),
    }
}

/// Readying up also says that the player is content with their name.
fn prepare_to_ride(context: &mut Context) {
    if context.asks_name() {
        context.store.settings.ask_name = false;
    }
    context.fill_a_touch_screen();
}

/// The HUD's button that a key or a pad stands for.
fn pressed_button(info: &HudInfo, ui_input: &UiInput, context: &Context) -> Option<HudButton> {
    let is_pressed = |control| context.is_pressed(control, ui_input);
    if context.wants_pause(ui_input) {
        Some(HudButton::Pause)
    } else if info.watching.is_none() {
        None
    } else if ui_input.step.x < 0 || is_pressed(Control::Left) {
        Some(HudButton::Watch(-1))
    } else if ui_input.step.x > 0 || is_pressed(Control::Right) {
        Some(HudButton::Watch(1))
    } else {
        (ui_input.accept || is_pressed(Control::Jump)).then_some(HudButton::Broadcast)
    }
}
