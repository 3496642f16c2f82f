//! The page on which a way to ride alone is chosen.

use super::{Action, Context, Field, choice};
use crate::app::mode::{self, Mode};
use crate::app::replays::Filing;
use crate::app::store::courses::Courses;
use crate::app::targets::{Targets, figure};
use crate::view::ui::{Row, stopwatch};
use powderline_sim::course::CourseDesign;

pub fn setup(context: &Context) -> Vec<Vec<Row<Action>>> {
    let chosen = context.mode;
    let tabs = Mode::ALL.chunks(4).map(|modes| {
        let buttons = modes.iter().map(|&(mode, _, title, _)| (title.into(), Action::Mode(mode))).collect();
        Row::Tabs(buttons, modes.iter().position(|&(mode, ..)| mode == chosen))
    });
    let mut rows = vec![Row::Heading("Ride solo".into())];
    rows.extend(tabs.chain((chosen != Mode::Stage).then(|| Row::Note(chosen.about().into()))));

    let mountain = context.field("Mountain", context.mountain(context.plan.seed), Field::Seed);
    rows.extend(match chosen {
        Mode::Race => context.plan_rows(context.plan, true),
        Mode::Trial => vec![mountain, choice("Length", context.plan.length, Action::Length)],
        Mode::Daily => vec![Row::Choice("Mountain".into(), mode::today(), None)],
        Mode::Endless | Mode::Free | Mode::Derby => vec![mountain],
        Mode::Stage => context.stage.map(stage).unwrap_or_default(),
    });
    if let Some(targets) = context.targets.filter(|targets| targets.counts) {
        let best = targets.record.as_ref().map(|record| {
            format!("{}{}", figure(record), if record.is_current() { "" } else { ", under other rules" })
        });
        rows.push(Row::fact("Your best", best.unwrap_or("None yet".into())));
        rows.extend(medals(targets, targets.medal_held()));
    }
    let (open, back) = (("Open a course", Action::File(Filing::OpenFile)), ("Back", Action::Back));
    rows.push(Row::Primary("Ride".into(), Action::Ride));
    rows.push(match chosen {
        Mode::Daily => Row::button(back.0, back.1),
        Mode::Stage if context.stage.is_some_and(|(index, _)| index >= Courses::STAGES) => {
            Row::three([open, ("Forget", Action::ForgetCourse), back])
        }
        Mode::Stage => Row::pair(open, back),
        _ => Row::pair(("Another mountain", Action::NewMountain), back),
    });
    vec![rows]
}

fn stage((index, design): (usize, &CourseDesign)) -> Vec<Row<Action>> {
    let name = if index < Courses::STAGES { format!("{}. {}", index + 1, design.name) } else { design.name.clone() };
    let author = if design.author.is_empty() { String::new() } else { format!(", by {}", design.author) };
    let about = format!("{} m and {} coins{author}. {}", design.metres(), design.coin_count(), design.description);
    vec![choice("Stage", name, Action::Stage), Row::Note(about)]
}

pub(super) fn medals(targets: &Targets, earned: Option<usize>) -> Option<Row<Action>> {
    targets.medals.map(|medals| Row::Medals(medals.times().map(stopwatch), earned))
}
