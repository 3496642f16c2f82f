//! The files that are built into the game.
//!
//! The fonts have no layout tables (GDEF, GPOS and GSUB), since the game reads none.

/// The font for running text.
pub const PLAIN_FONT: &[u8] = include_bytes!("font/BarlowSemiCondensed-SemiBold.ttf");
/// The font for headings and figures.
pub const BOLD_FONT: &[u8] = include_bytes!("font/BarlowSemiCondensed-ExtraBoldItalic.ttf");

/// The course files of the stages, in the order in which they are ridden.
pub const STAGES: [&str; 10] = [
    include_str!("courses/1-first-tracks.json"),
    include_str!("courses/2-rock-garden.json"),
    include_str!("courses/3-glacier.json"),
    include_str!("courses/4-giants-stairs.json"),
    include_str!("courses/5-the-serpent.json"),
    include_str!("courses/6-air-mail.json"),
    include_str!("courses/7-pipe-dream.json"),
    include_str!("courses/8-timberline.json"),
    include_str!("courses/9-razorback.json"),
    include_str!("courses/10-big-dipper.json"),
];

/// The course on which the tour's lesson is ridden: wide and gentle, with nothing to hit.
pub const LESSON: &str = include_str!("lesson.json");
