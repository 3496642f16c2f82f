//! Splits a line into what the built-in font sets a character at a time, and what the system shapes as a whole.
//!
//! The runs of a line always stand from left to right, so a right-to-left name never moves the game's own words.

use super::font::{ELLIPSIS, Face};
use powderline_ports::{ISOLATE_END, ISOLATE_START, clusters};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run<'a> {
    BuiltIn(&'a str),
    /// It has a direction of its own.
    Shaped(&'a str),
}

/// Text between isolates is one shaped run. Elsewhere such a run holds only what the font lacks, and the spaces in it.
pub fn runs(line: &str, face: Face) -> impl Iterator<Item = Run<'_>> {
    let mut rest = line;
    std::iter::from_fn(move || {
        if let Some(inside) = rest.strip_prefix(ISOLATE_START) {
            let (isolate, after) = inside.split_once(ISOLATE_END).unwrap_or((inside, ""));
            rest = after;
            return Some(Run::Shaped(isolate));
        }
        let before_isolate = rest.split(ISOLATE_START).next().filter(|text| !text.is_empty())?;
        let (length, is_built_in) = first_run(before_isolate, face);
        let (run, after) = rest.split_at(length);
        rest = after;
        Some(if is_built_in { Run::BuiltIn(run) } else { Run::Shaped(run) })
    })
}

/// The length of the first run of text that has no isolates, and whether the font has it.
fn first_run(text: &str, face: Face) -> (usize, bool) {
    if text.is_ascii() {
        return (text.len(), true);
    }
    let is_built_in = |text: &str| text.chars().all(|character| face.advance(character).is_some());
    let starts_built_in = clusters(text).next().is_some_and(is_built_in);
    let mut length = 0;
    let mut spaces = 0;
    for cluster in clusters(text) {
        if is_built_in(cluster) == starts_built_in {
            length += std::mem::take(&mut spaces) + cluster.len();
        } else if cluster == " " {
            spaces += 1;
        } else {
            break;
        }
    }
    (length, starts_built_in)
}

/// The width of a line in ems. `shaped_ems` gives that of a shaped run.
pub fn line_ems(line: &str, face: Face, shaped_ems: &mut dyn FnMut(&str) -> f32) -> f32 {
    let ems = |run| match run {
        Run::BuiltIn(text) => text.chars().filter_map(|character| face.advance(character)).sum(),
        Run::Shaped(text) => shaped_ems(text),
    };
    runs(line, face).map(ems).sum()
}

/// Whether an isolate has begun in `line` and not ended.
pub fn ends_in_isolate(line: &str) -> bool {
    line.chars().rfind(|&character| character == ISOLATE_START || character == ISOLATE_END) == Some(ISOLATE_START)
}

/// The first `count` clusters of a line, and an ellipsis. In an isolate, that stands where its text would go on.
pub fn cut_short(line: &str, count: usize) -> String {
    let mut kept: String = clusters(line).take(count).collect();
    kept.push(ELLIPSIS);
    if ends_in_isolate(&kept) {
        kept.push(ISOLATE_END);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::Run::{BuiltIn, Shaped};
    use super::*;
    use crate::ui::test_support::{canvas, viewports};
    use crate::ui::{TextStyle, wrap};
    use glam::Vec2;
    use powderline_ports::isolated;

    fn split(line: &str) -> Vec<Run<'_>> {
        runs(line, Face::Plain).collect()
    }

    #[test]
    fn a_name_is_shaped_whole_and_takes_none_of_the_games_words_with_it() {
        let line = format!("1. {}, 25 points", isolated("علي 99!"));
        assert_eq!(split(&line), [BuiltIn("1. "), Shaped("علي 99!"), BuiltIn(", 25 points")]);
        assert_eq!(split("عبد الله, דנה 2nd"), [Shaped("عبد الله"), BuiltIn(", "), Shaped("דנה"), BuiltIn(" 2nd")]);
    }

    #[test]
    fn at_any_width_a_line_is_cut_between_clusters_and_fits() {
        for name in ["लक्ष्मी श्रीवास्तव", "น้ำเพชร ใจดี", "مُحَمَّد 99 Ali"]
        {
            let name = isolated(name);
            let mut cuts = Vec::new();
            for width in 20..260 {
                let mut canvas = canvas(&viewports()[7]);
                let rect = canvas.text(&name, Vec2::ZERO, TextStyle::plain(17.0).max_width(width as f32));
                let (drawn, _) = canvas.lines()[0].clone();
                assert!(rect.width() <= width as f32 && !ends_in_isolate(&drawn), "{drawn:?} in {width}");
                if let Some((kept, _)) = drawn.split_once(ELLIPSIS) {
                    let whole = clusters(&name).take(clusters(kept).count());
                    assert_eq!(whole.collect::<String>(), kept);
                    cuts.push(kept.len());
                }
            }
            cuts.dedup();
            assert!(cuts.len() > 3 && cuts.is_sorted(), "{cuts:?}");
        }
    }

    #[test]
    fn a_name_that_is_wrapped_is_isolated_on_each_of_its_lines() {
        let lines = wrap(&format!("For {} now", isolated("عبد الله 7")), TextStyle::plain(10.0).max_width(62.0), 1.0);
        assert_eq!(lines, ["For \u{2068}عبد\u{2069}", "\u{2068}الله 7\u{2069}", "now"]);
    }
}
