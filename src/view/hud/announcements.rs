//! What the HUD announces: tricks, places, splits and how the run has ended.

use super::banner::Banner;
use super::figures::Figures;
use super::gap::Gap;
use super::layout::GAP;
use super::margins::{Margins, SpotChoice};
use super::{HudInfo, ending_name};
use crate::RaceView;
use crate::math::{real, smoothstep};
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER};
use crate::ui::{Canvas, Rect, ordinal, stopwatch};
use powderline_ports::isolated;
use powderline_sim::rider::LandingGrade;
use powderline_sim::tuning::{MAX_CRATES, TICK_RATE};
use powderline_sim::{CHECKPOINTS, Ending, Event, EventKind, Run};

const LIFE_SECONDS: f32 = 2.4;
const FADE_SECONDS: f32 = 0.35;
/// A headline grows by this share of its size as it appears.
const POP_GROWTH: f32 = 0.3;
const POP_SECONDS: f32 = 0.12;
/// A near miss, a carve or an air does not replace a feat that is younger than this.
const LESSER_FEAT_WAIT_SECONDS: f32 = 1.0;
/// A place or a region that starts within this distance of the finish is not announced.
const LAST_LOCALE_METRES: f32 = 120.0;

const NEWS_SIZE: f32 = 24.0;
const FEAT_SIZE: f32 = 23.0;
/// Carves and airs come often, so they take this share of a feat's size.
const SMALL_CALL_SCALE: f32 = 0.8;
const ENDING_SIZE: f32 = 48.0;
/// Where a banner does not fit, it is tried at these shares of its size in turn.
const SIZES_TRIED: [f32; 3] = [1.0, 0.8, 0.6];

/// One feat and one piece of news are up at a time.
#[derive(Default)]
pub struct Announcements {
    /// The seat of the rider whom they are about.
    focus: usize,
    /// What the rider has just done.
    feat: Option<Announcement>,
    /// Where on the course they have got to.
    news: Option<Announcement>,
    /// The name of the place or the region that they were last in, once a frame has been followed.
    locale: Option<Option<&'static str>>,
}

struct Announcement {
    banner: Banner,
    age_seconds: f32,
    /// Scales its text.
    scale: f32,
    spot: SpotChoice,
}

impl Announcements {
    pub fn follow(&mut self, view: &RaceView, locale: Option<&'static str>, seconds: f32) {
        if self.focus != view.focus {
            *self = Self { focus: view.focus, ..Self::default() };
        }
        for slot in [&mut self.feat, &mut self.news] {
            if let Some(announcement) = slot {
                announcement.age_seconds += seconds;
            }
            slot.take_if(|announcement| announcement.age_seconds > LIFE_SECONDS);
        }
        self.follow_locale(view, locale);
        for event in view.events.iter().filter(|event| event.rider() == view.focus) {
            self.follow_event(view, event);
        }
    }

    /// News goes against the sky, and a feat beside the rider. Each takes the other's room when its own is taken.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        margins: &mut Margins,
        figures: &Figures,
        view: &RaceView,
        info: &HudInfo,
    ) {
        let [left, right] = margins.beside_rider();
        let overhead = margins.overhead.unwrap_or(margins.shelf);
        let ending = ending_banner(view, info).map(Announcement::lasting);
        let has_ended = ending.is_some();
        if let Some(mut ending) = ending {
            ending.draw(
                canvas,
                margins,
                figures,
                ENDING_SIZE,
                [(overhead, 0.5), margins.shelf(), (margins.overflow, 0.5)],
            );
        } else if let Some(news) = &mut self.news {
            news.draw(canvas, margins, figures, NEWS_SIZE, [margins.shelf(), (overhead, 0.5), left]);
        }
        if let Some(feat) = self.feat.as_mut().filter(|_| !has_ended) {
            feat.draw(
                canvas,
                margins,
                figures,
                FEAT_SIZE,
                [right, left, (margins.underfoot, 0.5), (overhead, 0.5), margins.shelf()],
            );
        }
    }

    fn follow_locale(&mut self, view: &RaceView, locale: Option<&'static str>) {
        let has_changed = self.locale.replace(locale).is_some_and(|before| before != locale);
        let metres_left = real(view.race().length() - view.race().runs()[view.focus].progress);
        if let Some(name) = locale
            && has_changed
            && metres_left > LAST_LOCALE_METRES
        {
            self.news = Some(Announcement::new(Banner::new(name, PAPER)));
        }
    }

    fn follow_event(&mut self, view: &RaceView, event: &Event) {
        let feat_is_fresh = self.feat.as_ref().is_some_and(|feat| feat.age_seconds <= LESSER_FEAT_WAIT_SECONDS);
        match event.kind() {
            EventKind::Checkpoint => self.news = split_banner(view, event.amount as usize).map(Announcement::new),
            EventKind::NearMiss if feat_is_fresh => {}
            EventKind::Carve | EventKind::Air => {
                if !feat_is_fresh || self.feat.as_ref().is_some_and(|feat| feat.scale < 1.0) {
                    let name = if event.kind() == EventKind::Carve { "Carve" } else { "Air" };
                    let banner = Banner::new(&format!("{name} +{}", event.amount), GOOD);
                    self.feat = Some(Announcement { scale: SMALL_CALL_SCALE, ..Announcement::new(banner) });
                }
            }
            _ => {
                if let Some(banner) = feat_banner(event) {
                    self.feat = Some(Announcement::new(banner));
                }
            }
        }
    }
}

impl Announcement {
    fn new(banner: Banner) -> Self {
        Self { banner, age_seconds: 0.0, scale: 1.0, spot: SpotChoice::default() }
    }

    /// One that is made afresh for each frame, and so neither pops up nor fades.
    fn lasting(banner: Banner) -> Self {
        Self { age_seconds: POP_SECONDS, ..Self::new(banner) }
    }

    /// Hangs it in one of `areas`, each of which comes with the share of its spare width that goes to the left.
    fn draw<const AREAS: usize>(
        &mut self,
        canvas: &mut Canvas,
        margins: &mut Margins,
        figures: &Figures,
        text_size: f32,
        areas: [(Rect, f32); AREAS],
    ) {
        let space = canvas.space;
        let fit = |(area, across): (Rect, f32)| {
            SIZES_TRIED.iter().find_map(|share| {
                let set = self.banner.set(text_size * self.scale * share, area.width(), &space);
                area.hang(set.size, across).map(|spot| (spot, set))
            })
        };
        let fitted = areas.map(fit);
        let spots = fitted.each_ref().map(|fitted| fitted.as_ref().map(|(spot, _)| *spot));
        let Some((spot, clearance)) = self.spot.choose(&spots, canvas, figures) else { return };
        let Some((_, set)) = fitted.iter().flatten().find(|(other, _)| *other == spot) else { return };
        let opacity = smoothstep(self.age_seconds, LIFE_SECONDS, LIFE_SECONDS - FADE_SECONDS);
        let zoom = 1.0 - POP_GROWTH * smoothstep(self.age_seconds, POP_SECONDS, 0.0);
        canvas.faded(opacity * clearance, |canvas| set.draw(canvas, spot, zoom));
        margins.occupy(spot, GAP);
    }
}

fn feat_banner(event: &Event) -> Option<Banner> {
    match event.kind() {
        EventKind::Trick => Some(trick_banner(event)),
        EventKind::NearMiss => Some(Banner::new("Near miss", GOOD).with_detail(format!("+{}", event.amount))),
        EventKind::Wipeout => Some(Banner::new("Wipeout", BAD)),
        EventKind::Crate => Some(Banner::new("Crate", GOLD).with_detail(format!("{} of {MAX_CRATES}", event.amount))),
        EventKind::Slip => Some(Banner::new("Slipped off", MIST)),
        _ => None,
    }
}

fn trick_banner(event: &Event) -> Banner {
    let (grade, colour) = match event.grade() {
        LandingGrade::Perfect => ("Perfect", GOLD),
        LandingGrade::Clean => ("Clean", PAPER),
        LandingGrade::Sketchy | LandingGrade::Wipeout => ("Sketchy", MIST),
    };
    let mut detail = format!("{grade} +{}", event.amount);
    if event.combo > 0 {
        detail += &format!("  Combo\u{a0}×{}", u32::from(event.combo) + 1);
    }
    Banner::new(&event.trick.to_string(), colour).with_detail(detail)
}

/// The time at a checkpoint, against the best of those who are through it already, or else against the ghost.
fn split_banner(view: &RaceView, checkpoint: usize) -> Option<Banner> {
    let milliseconds = |run: &Run| run.splits().get(checkpoint).copied().map(Run::milliseconds);
    let ours = milliseconds(&view.race().runs()[view.focus])?;
    let leader = view.race().runs().iter().filter_map(milliseconds).min().filter(|&best| best < ours);
    let ghost = view.ghosts.first().and_then(|ghost| ghost.result.splits.get(checkpoint).copied());
    let mut detail = stopwatch(ours);
    let mut colour = GOOD;
    if let Some(theirs) = leader.or(ghost) {
        let gap = Gap { seconds: ours.abs_diff(theirs) as f32 / 1000.0, is_ahead: ours <= theirs };
        detail += &format!("  ·  {}{:.2}", gap.sign(), gap.seconds);
        colour = if leader.is_some() { PAPER } else { gap.colour() };
    }
    if leader.is_none()
        && let Some(stretch) = stretch_against_ghost(view, checkpoint)
    {
        detail += &stretch;
    }
    // The finish line counts as a checkpoint too.
    let is_last = checkpoint + 2 == CHECKPOINTS;
    Some(Banner::new(if is_last { "Last checkpoint" } else { "Checkpoint" }, colour).with_detail(detail))
}

/// Names the ghost that a split is against, if there are several, and tells what has changed since the last checkpoint.
fn stretch_against_ghost(view: &RaceView, checkpoint: usize) -> Option<String> {
    let ghost = view.ghosts.first()?;
    let behind_at = |checkpoint: usize| {
        let ours = Run::milliseconds(*view.race().runs()[view.focus].splits().get(checkpoint)?);
        Some((ours as f32 - *ghost.result.splits.get(checkpoint)? as f32) / 1000.0)
    };
    let behind = behind_at(checkpoint)?;
    let mut words =
        if view.ghosts.len() > 1 { format!(" to {}", isolated(ghost.setup.name.as_str())) } else { String::new() };
    if let Some(before) = checkpoint.checked_sub(1).and_then(behind_at) {
        let change = Gap::behind_by(behind - before);
        let verb = if change.is_ahead { "gained" } else { "lost" };
        words += &format!("  ·  {:.2}\u{a0}{verb}\u{a0}since\u{a0}the\u{a0}last", change.seconds);
    }
    Some(words)
}

fn ending_banner(view: &RaceView, info: &HudInfo) -> Option<Banner> {
    let (ending, _) = view.race().runs()[view.focus].ending()?;
    match ending {
        Ending::Finished if info.finish_confirmed => Some(finish_banner(view)),
        Ending::Finished => None,
        Ending::Survived => Some(Banner::new(ending_name(ending), GOLD)),
        _ => Some(Banner::new(ending_name(ending), BAD)),
    }
}

fn finish_banner(view: &RaceView) -> Banner {
    let race = view.race();
    // In a trick contest, those who are still riding may yet score more.
    if race.rules().tricks && race.riders_left() > 0 {
        return Banner::new("Finish", PAPER).with_detail(format!("{} points", race.score(view.focus)));
    }
    let place = race.standings().iter().position(|&seat| seat == view.focus).unwrap_or(0);
    let headline = if race.riders().len() > 1 { format!("{} place", ordinal(place)) } else { "Finish".into() };
    let banner = Banner::new(&headline, if place == 0 { GOLD } else { PAPER });
    let somebody_is_riding =
        race.runs().iter().zip(view.riders).any(|(run, rider)| rider.human && run.finish().is_none());
    if !somebody_is_riding {
        return banner;
    }
    let seconds_left = race.ticks_left().div_ceil(TICK_RATE as u32);
    banner.with_detail(format!("Waiting for the others, {seconds_left} s at most"))
}
