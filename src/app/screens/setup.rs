//! The page on which a way to ride alone is chosen.

use super::{Action, Context, Field, choice};
use crate::app::mode::{self, Mode};
use crate::app::replays::Filing;
use crate::app::store::courses::Courses;
use crate::app::targets::{Targets, figure};
use crate::view::ui::{MenuRow, stopwatch};
use powderline_sim::course::CourseDesign;

pub fn setup(context: &Context) -> Vec<Vec<MenuRow<Action>>> {
    let chosen = context.mode;
    let tabs = Mode::ALL.chunks(4).map(|modes| {
        let buttons = modes.iter().map(|&(mode, _, title, _)| (title.into(), Action::Mode(mode))).collect();
        MenuRow::Tabs(buttons, modes.iter().position(|&(mode, ..)| mode == chosen))
    });
    let mut rows = vec![MenuRow::Heading("Ride solo".into())];
    rows.extend(tabs.chain((chosen != Mode::Stage).then(|| MenuRow::Note(chosen.about().into()))));

    let mountain = context.field("Mountain", context.mountain(context.plan.seed), Field::Seed);
    rows.extend(match chosen {
        Mode::Race => context.plan_rows(context.plan, true),
        Mode::Trial => vec![mountain, choice("Length", context.plan.length, Action::Length)],
        Mode::Daily => vec![MenuRow::Choice { label: "Mountain".into(), value: mode::today(), steps: None }],
        Mode::Endless | Mode::Free | Mode::Derby => vec![mountain],
        Mode::Stage => context.stage.map(stage).unwrap_or_default(),
    });
    if let Some(targets) = context.targets.filter(|targets| targets.counts) {
        let best = targets.record.as_ref().map(|record| {
            format!("{}{}", figure(record), if record.is_current() { "" } else { ", under other rules" })
        });
        rows.push(MenuRow::fact("Your best", best.unwrap_or("None yet".into())));
        rows.extend(medals(targets, targets.medal_held()));
    }
    let (open, back) = (("Open a course", Action::File(Filing::OpenFile)), ("Back", Action::Back));
    rows.push(MenuRow::Primary("Ride".into(), Action::Ride));
    rows.push(match chosen {
        Mode::Daily => MenuRow::button(back.0, back.1),
        Mode::Stage if context.stage.is_some_and(|(index, _)| index >= Courses::STAGES) => {
            MenuRow::three([open, ("Forget", Action::ForgetCourse), back])
        }
        Mode::Stage => MenuRow::pair(open, back),
        _ => MenuRow::pair(("Another mountain", Action::NewMountain), back),
    });
    vec![rows]
}

fn stage((index, design): (usize, &CourseDesign)) -> Vec<MenuRow<Action>> {
    let name = if index < Courses::STAGES { format!("{}. {}", index + 1, design.name) } else { design.name.clone() };
    let author = if design.author.is_empty() { String::new() } else { format!(", by {}", design.author) };
    let about = format!("{} m and {} coins{author}. {}", design.metres(), design.coin_count(), design.description);
    vec![choice("Stage", name, Action::Stage), MenuRow::Note(about)]
}

pub(super) fn medals(targets: &Targets, earned: Option<usize>) -> Option<MenuRow<Action>> {
    targets.medals.map(|medals| MenuRow::Medals { times: medals.times().map(stopwatch), earned })
}
