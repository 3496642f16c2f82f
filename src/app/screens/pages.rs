//! The pages that open over a screen.

use super::{Action, Context, Field, Page, choice, locker, replays, setup};
use crate::app::replays::Filing;
use crate::app::teaching;
use crate::platform::controls::{Control, Device};
use crate::platform::system;
use crate::view::ui::{Anchor, Key, Menu, Row};

pub fn page(page: &Page, context: &Context) -> Menu<Action> {
    let heading = |text: &str| Row::Heading(text.into());
    let done = Row::Primary("Done".into(), Action::Back);
    let columns = match page {
        Page::Setup => setup::setup(context),
        Page::Locker(drawer) => locker::locker(context, *drawer),
        Page::Replays => replays::list(context),
        Page::Replay => context.opened.map(|held| replays::one(held, context)).unwrap_or_default(),
        Page::Delete => question("Delete it?", "It cannot be brought back, unless you have saved its file.", ("Delete", Filing::Delete)),
        Page::Import => question("Import?", "Its records, replays, looks and coins are added to yours. Its settings take the place of yours, of which a copy is kept.", ("Import", Filing::Import)),
        Page::Open => vec![vec![heading("Open a file"), Row::Note("Drop it on the window, or type or paste its path.".into()), context.field("Path", "Press to type".into(), Field::Link), Row::button("Back", Action::Back)]],
Page::Settings => settings(context, done),
        Page::Keys => {
            let row = |control: Control| match context.editing {
                Some((Field::Key(waiting), _)) if waiting == control => Row::Field(teaching::meaning(control).into(), "Press a key".into(), true, Action::Edit(Field::Key(control))),
                _ => context.field(teaching::meaning(control), teaching::name(control, Device::Keyboard, &context.settings.keys), Field::Key(control)),
            };
            let (first, second) = Control::ALL.split_at(6);
            let rows = |controls: &[Control]| controls.iter().copied().map(row).collect::<Vec<_>>();
            vec![[vec![heading("Keys")], rows(first)].concat(), [rows(second), vec![Row::button("The usual keys", Action::UsualKeys), done]].concat()]
        }
        Page::Controls => controls(context, done),
        Page::Join => {
            let ask = if context.has_home { "Type the room's code or paste its link." } else { "Paste or type the invite's link." };
            vec![vec![heading("Join a room"), Row::Note(ask.into()), context.field("Invite", "Press to type".into(), Field::Code), Row::pair(("Join", Action::Join), ("Back", Action::Back))]]
        }
        Page::Strangers => vec![vec![
            heading("Quick match"),
            Row::Note("You will race the next stranger who asks. Players connect directly, so they will see your network address and your name, and you theirs.".into()),
            Row::Primary("Find a rider".into(), Action::FindStranger),
            Row::button("Back", Action::Back),
        ]],
        Page::Pause => {
            let mut rows = vec![heading(if context.online { "The race goes on" } else { "Paused" }), Row::Primary("Resume".into(), Action::Back)];
            let reset = ("Reset rider", Action::ResetRider);
            rows.push(if context.online { Row::button(reset.0, reset.1) } else { Row::pair(("Restart", Action::Restart), reset) });
            rows.extend([Row::pair(("Controls", Action::Open(Page::Controls)), ("Settings", Action::Open(Page::Settings))), Row::button("Leave the race", Action::Leave)]);
            vec![rows]
        }
        Page::Error => {
            let rows = vec![heading("No luck"), Row::Note(context.error.into()), Row::Primary("Back to the menu".into(), Action::Leave)];
            return Menu { columns: vec![rows], anchor: Anchor::Middle, back: Some(Action::Leave) };
        }
    };
    Menu {
        columns,
        anchor: if matches!(page, Page::Setup | Page::Locker(_) | Page::Replays | Page::Replay) {
            Anchor::Aside
        } else {
            Anchor::Middle
        },
        back: Some(Action::Back),
    }
}

fn question(heading: &str, note: &str, (label, action): (&str, Filing)) -> Vec<Vec<Row<Action>>> {
    vec![vec![
        Row::Heading(heading.into()),
        Row::Note(note.into()),
        Row::pair((label, Action::File(action)), ("Back", Action::Back)),
    ]]
}

fn settings(context: &Context, done: Row<Action>) -> Vec<Vec<Row<Action>>> {
    let settings = context.settings;
    let toggle = |label: &str, value: &str, action| Row::Choice(label.into(), value.into(), Some([action; 2]));
    let on_or_off = |on: bool| if on { "On" } else { "Off" };
    let quality = settings.quality.map_or("Automatic", |quality| ["Low", "Medium", "High"][quality as usize]);
    let motion =
        settings.reduced_motion.map_or(if system::IS_BROWSER { "As the browser" } else { "Automatic" }, |reduced| {
            if reduced { "Reduced" } else { "Full" }
        });
    vec![
        vec![
            Row::Heading("Settings".into()),
            choice("Quality", quality, Action::Quality),
            choice("Motion", motion, Action::Motion),
            toggle("Units", if settings.miles { "mph" } else { "km/h" }, Action::Units),
            toggle("Full screen", on_or_off(context.fullscreen), Action::Fullscreen),
        ],
        vec![
            toggle("Sound", on_or_off(!settings.muted), Action::Mute),
            choice("Music", settings.music, Action::Music),
            choice("Effects", settings.effects, Action::Effects),
            Row::button("Keys", Action::Open(Page::Keys)),
            done,
        ],
    ]
}

fn controls(context: &Context, done: Row<Action>) -> Vec<Vec<Row<Action>>> {
    let key = |control, meaning: &str| {
        Row::Key(Key(teaching::name(control, context.device, &context.settings.keys), meaning.into()))
    };
    let trick = |control: &str, meaning: &str| Row::Key(Key(control.into(), meaning.into()));
    vec![
        vec![
            Row::Heading("On the snow".into()),
            key(Control::Left, "Carve left"),
            key(Control::Right, "Carve right"),
            key(Control::Tuck, "Tuck, and pull the gate"),
            key(Control::Brake, "Brake"),
            key(Control::Jump, "Hold, then let go to jump"),
            key(Control::Boost, "Spend the boost meter"),
            key(Control::Reset, "Reset to the run"),
            key(Control::Restart, "Restart, when alone"),
            key(Control::Pause, "Pause"),
        ],
        vec![
            Row::Heading("In the air".into()),
            trick("Carve", "Spin"),
            trick("Tuck, brake", "Flip forward, flip back"),
            key(Control::Grab, "Grab"),
            Row::Note("Let go before you land and the board levels out. On a rail, carve against the lean. Tricks, grinds and near misses fill the meter.".into()),
            done,
        ],
    ]
}
