//! What the HUD announces: tricks, places, splits and how the run has ended.

use super::banner::{Banner, BannerPose};
use super::gap::Gap;
use super::{HudInfo, ending_name};
use crate::RaceView;
use crate::math::{real, smoothstep};
use crate::palette::{BAD, GOLD, GOOD, MIST, PAPER};
use crate::ui::{Canvas, Rect, ordinal, stopwatch};
use glam::Vec2;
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
const FEAT_SIZE: f32 = 32.0;
/// Carves and airs come often, and just where the rider must see ahead, so they take this share of a feat's size.
const SMALL_CALL_SCALE: f32 = 0.55;
const ENDING_SIZE: f32 = 56.0;
/// A banner keeps this far from each side of the HUD's area, where the buttons and the progress line are.
const SIDE_CLEARANCE: f32 = 40.0;
/// News is this share of the way down the area, but no lower than `MAX_NEWS_Y`.
const NEWS_LEVEL: f32 = 0.2;
const MAX_NEWS_Y: f32 = 100.0;
/// A feat is this share of the way down, but always beneath the news, which takes more room on a tall screen.
const FEAT_LEVEL: f32 = 0.3;
const MIN_FEAT_Y: f32 = 112.0;
const MIN_FEAT_Y_WHEN_TALL: f32 = 160.0;
const TALL_HEIGHT: f32 = 480.0;

/// One feat and one piece of news are up at a time.
#[derive(Default)]
pub struct Announcements {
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
}

impl Announcements {
    pub fn follow(&mut self, view: &RaceView, locale: Option<&'static str>, seconds: f32) {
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

    /// `gap_ahead` hides the feat, which would cover the lip and its prompt.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, view: &RaceView, info: &HudInfo, gap_ahead: bool) {
        let min_feat_y = if area.height() > TALL_HEIGHT { MIN_FEAT_Y_WHEN_TALL } else { MIN_FEAT_Y };
        let feat_y = (area.height() * FEAT_LEVEL).max(min_feat_y);
        let news_y = (area.height() * NEWS_LEVEL).min(MAX_NEWS_Y);
        let pose = |y: f32, text_size: f32| BannerPose {
            centre: area.at(0.5, 0.0) + Vec2::Y * y,
            text_size,
            max_width: area.width() - 2.0 * SIDE_CLEARANCE,
            opacity: 1.0,
            zoom: 1.0,
        };
        if let Some(ending) = ending_banner(view, info) {
            ending.draw(canvas, pose(feat_y, ENDING_SIZE));
            return;
        }
        if let Some(news) = &self.news {
            news.draw(canvas, pose(news_y, NEWS_SIZE));
        }
        if let Some(feat) = self.feat.as_ref().filter(|_| !gap_ahead) {
            feat.draw(canvas, pose(feat_y, FEAT_SIZE));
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
                    let banner = Banner::new(&format!("{name}  +{}", event.amount), GOOD);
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
        Self { banner, age_seconds: 0.0, scale: 1.0 }
    }

    fn draw(&self, canvas: &mut Canvas, pose: BannerPose) {
        let opacity = smoothstep(self.age_seconds, LIFE_SECONDS, LIFE_SECONDS - FADE_SECONDS);
        let zoom = 1.0 - POP_GROWTH * smoothstep(self.age_seconds, POP_SECONDS, 0.0);
        self.banner.draw(canvas, BannerPose { opacity, zoom, text_size: pose.text_size * self.scale, ..pose });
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
    let mut detail = format!("{grade}  +{}", event.amount);
    if event.combo > 0 {
        detail += &format!("  ·  Combo ×{}", u32::from(event.combo) + 1);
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
    // The finish line counts as a checkpoint too.
    let is_last = checkpoint + 2 == CHECKPOINTS;
    Some(Banner::new(if is_last { "Last checkpoint" } else { "Checkpoint" }, colour).with_detail(detail))
}

fn ending_banner(view: &RaceView, info: &HudInfo) -> Option<Banner> {
    let (ending, _) = view.race().runs()[view.focus].ending()?;
    match ending {
        Ending::Finished if info.finish_confirmed => Some(finish_banner(view)),
        Ending::Finished => None,
        _ => Some(Banner::new(ending_name(ending), BAD)),
    }
}

fn finish_banner(view: &RaceView) -> Banner {
    let race = view.race();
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
