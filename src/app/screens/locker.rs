//! The locker, where a name and a look are chosen.

use super::look_change::{change_look, read_wardrobe};
use super::question::QuestionScreen;
use super::rows::{buttons, choice, field};
use crate::context::Context;
use crate::screen::{HasMenu, Next, Screen, TextField};
use crate::store::looks;
use crate::text::counted;
use crate::wardrobe::{self, Earnings, Price, Wardrobe, choice_name};
use anyhow::Result;
use powderline_sim::{Look, LookPart};
use powderline_view::Framing;
use powderline_view::ui::{Anchor, Menu, MenuRow};

pub const NAME_FIELD: &str = "Name";
const CODE_FIELD: &str = "Code";

#[derive(Default)]
pub struct LockerScreen {
    tab: LockerTab,
    wardrobe: Wardrobe,
}

/// The locker is in short parts of one height, so that on a phone the rider can be seen above it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum LockerTab {
    #[default]
    You,
    Outfit,
    Deck,
}

/// A number is a step back or on.
#[derive(Clone, Copy)]
pub enum LockerAction {
    Tab(LockerTab),
    TypeName,
    TypeCode,
    Rider(i8),
    Board(i8),
    Part(LookPart, i8),
    CopyCode,
    Keep,
    Forget,
    Done,
}

/// Has the player type their name.
pub fn edit_name(context: &Context) -> Next {
    // The random name that a newcomer is given is not one to correct.
    type_name(if context.asks_name() { String::new() } else { context.profile().name.to_string() })
}

/// Has the player go on typing a name that begins with `text`.
pub fn type_name(text: String) -> Next {
    Next::Edit(TextField { label: NAME_FIELD, question: "Your name", text })
}

impl HasMenu for LockerScreen {
    type Action = LockerAction;

    fn menu(&self, context: &Context) -> Option<Menu<LockerAction>> {
        let tabs = [("You", LockerTab::You), ("Outfit", LockerTab::Outfit), ("Deck", LockerTab::Deck)];
        let chosen = tabs.iter().position(|&(_, tab)| tab == self.tab);
        let mut rows =
            vec![MenuRow::Tabs(tabs.map(|(label, tab)| (label.into(), LockerAction::Tab(tab))).into(), chosen)];
        rows.extend(self.tab_rows(context));

        rows.push(MenuRow::Status(next_unlocks(Earnings::of(&context.store))));
        // Each button keeps its place and its meaning, so that a second tap does nothing new.
        rows.push(buttons([
            Some(("Copy", LockerAction::CopyCode)),
            Some(("Keep", LockerAction::Keep)),
            Some(("Forget", LockerAction::Forget)),
            Some(("Done", LockerAction::Done)),
        ]));
        Some(Menu { columns: vec![rows], anchor: Anchor::Aside, back: Some(LockerAction::Done) })
    }

    fn act(&mut self, action: LockerAction, context: &mut Context) -> Result<Next> {
        let look = context.store.settings.look;
        let wardrobe = &self.wardrobe;
        match action {
            LockerAction::Tab(tab) => self.tab = tab,
            LockerAction::TypeName => return Ok(edit_name(context)),
            LockerAction::TypeCode => {
                return Ok(Next::Edit(TextField { label: CODE_FIELD, question: "A look's code", text: String::new() }));
            }
            LockerAction::Rider(step) => {
                return Ok(change_look(wardrobe.step_rider(look, step, |_| true), wardrobe, context));
            }
            LockerAction::Board(step) => return Ok(change_look(wardrobe.step_board(look, step), wardrobe, context)),
            LockerAction::Part(part, step) => {
                context.store.settings.look = wardrobe::step_part(look, part, step, Earnings::of(&context.store));
            }
            LockerAction::CopyCode => {
                context.outbox.copy(look.to_string(), "The code is copied. A friend types it into their locker.");
            }
            LockerAction::Keep => self.keep(look, context)?,
            LockerAction::Forget if wardrobe.kept.contains(&look) => return Ok(ask_to_forget(look)),
            LockerAction::Forget => context.say("Only a look that you have kept can be forgotten."),
            LockerAction::Done => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for LockerScreen {
    fn come_to_top(&mut self, context: &mut Context) -> Next {
        self.wardrobe = read_wardrobe(context);
        context.store.wallet.recount(&context.store.files);
        context.store.stars.recount(&context.store.files);
        Next::Stay
    }

    fn take_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        if field.label == NAME_FIELD {
            return context.set_name(&field.text).map(|()| Next::Stay);
        }
        let look: Look = field.text.parse()?;
        wardrobe::ensure_unlocked(look, Earnings::of(&context.store))?;
        Ok(change_look(look, &self.wardrobe, context))
    }

    fn framing(&self) -> Option<Framing> {
        Some(Framing::Wardrobe)
    }
}

impl LockerScreen {
    fn tab_rows(&self, context: &Context) -> [MenuRow<LockerAction>; 4] {
        let settings = &context.store.settings;
        let look = settings.look;
        let part =
            |label, part| choice(label, choice_name(part, look.get(part)), |step| LockerAction::Part(part, step));
        let board = choice("Board", self.wardrobe.board_name(look), LockerAction::Board);
        match self.tab {
            LockerTab::You => [
                field(NAME_FIELD, context.profile().name, LockerAction::TypeName),
                choice("Rider", self.wardrobe.rider_name(look), LockerAction::Rider),
                board,
                field(CODE_FIELD, look, LockerAction::TypeCode),
            ],
            LockerTab::Outfit => [
                part("Jacket", LookPart::Jacket),
                part("Pattern", LookPart::Pattern),
                part("Trousers", LookPart::Trousers),
                part("Helmet", LookPart::Crest),
            ],
            LockerTab::Deck => [
                board,
                part("Colour", LookPart::Deck),
                part("Graphic", LookPart::Graphic),
                part("Trim", LookPart::Trim),
            ],
        }
    }

    fn keep(&mut self, look: Look, context: &mut Context) -> Result<()> {
        if !self.wardrobe.holds(look) {
            looks::keep(&context.store.files, look)?;
            self.wardrobe = read_wardrobe(context);
        }
        context.say(format!("It is among your riders, as {}.", self.wardrobe.rider_name(look)));
        Ok(())
    }
}

/// What the player has earned, and the next thing that coins unlock and that stars do.
fn next_unlocks(earnings: Earnings) -> String {
    let mut for_coins = String::new();
    let mut for_stars = String::new();
    for unlock in wardrobe::still_locked(earnings).iter().rev() {
        let (Price::Coins(price) | Price::Stars(price)) = unlock.price;
        let next = if matches!(unlock.price, Price::Coins(_)) { &mut for_coins } else { &mut for_stars };
        *next = format!(": {price} unlock {}", unlock.name);
    }
    let coins = counted(earnings.coins as usize, "coin");
    format!("{coins}{for_coins}. {}{for_stars}.", counted(earnings.stars as usize, "tour star"))
}

fn ask_to_forget(look: Look) -> Next {
    let explanation = format!("It can be brought back only by its code, which is {look}.");
    Next::open(QuestionScreen::new("Forget it?", explanation).answer("Forget", move |context| {
        looks::forget(&context.store.files, look)?;
        context.store.settings.look = Look::default();
        Ok(Next::Stay)
    }))
}
