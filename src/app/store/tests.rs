//! The shelf, the wallet and the courses, in a real folder. There is one test, since the folder is
//! named by the environment.

use super::archive::{self, Archive};
use super::courses::Courses;
use super::shelf::{RECENT, Row, Shelf};
use super::wallet::Wallet;
use crate::platform::files;
use powderline_sim::Ending;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::Replay;

fn run(time: u32, rules: u32) -> Replay {
    let mut replay = Replay::from_bytes(include_bytes!("../../../tests/samples/replay-1.powder")).unwrap();
    (replay.rules, replay.terrain) = (rules, powderline_sim::TERRAIN_ID);
    replay.results[0].ending = Some((Ending::Finished, time));
    replay
}

#[test]
fn what_is_stored_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    // SAFETY: no other test reads the environment but through `std`, which locks it.
    unsafe { std::env::set_var("XDG_CONFIG_HOME", folder.path()) };
    the_pinned_export_opens_whole();
    a_record_is_beaten_only_under_its_own_rules();
    what_cannot_be_read_is_set_aside_and_comes_back_when_it_can();
    an_imported_course_takes_the_place_of_its_namesake_which_is_kept();
    only_the_recent_row_forgets();
    two_wallets_lose_no_coin();
}

fn best(shelf: &mut Shelf) -> Option<(u32, u32)> {
    let setup = run(0, 0).setup;
    shelf.record(setup.seed, &setup.ground).map(|record| (record.own_result().finish().unwrap(), record.rules))
}

fn the_pinned_export_opens_whole() {
    let archive = Archive::parse(include_str!("../../../tests/samples/export-1.json")).unwrap();
    assert_eq!([(); 2].map(|()| archive.import().unwrap()), [6, 0]);
    let (mut shelf, mut wallet, mut courses) = (Shelf::default(), Wallet::new(), Courses::default());
    wallet.count(&mut shelf.troubles);
    courses.load(&mut shelf.troubles);
    assert_eq!((best(&mut shelf), wallet.coins()), (Some((21_126, 2)), 62));
    assert_eq!(shelf.looks(), ["0BEVP-NJV4W".parse().unwrap()]);
    assert_eq!(courses.get(courses.slopes()[5]).unwrap().1.name, "Ζωή's 雪");
    assert_eq!((shelf.names(Row::Kept).len(), &shelf.troubles[..]), (1, &[][..]));
    files::remove(&shelf.names(Row::Records)[0]).unwrap();
}

fn a_record_is_beaten_only_under_its_own_rules() {
    let (mut shelf, now) = (Shelf::default(), powderline_sim::RULES_ID);
    let offers = [(10_000, 1), (30_000, now), (31_000, now), (29_000, now)];
    let after =
        offers.map(|(time, rules)| (shelf.offer_record(&run(time, rules)).unwrap(), best(&mut shelf).unwrap()).1);
    assert_eq!(after, [(10_000, 1), (30_000, now), (30_000, now), (29_000, now)]);
    assert_eq!(shelf.names(Row::Records).len(), 2, "the one under other rules is still there");
    let earlier = String::from_utf8(archive::export().unwrap().0).unwrap();
    shelf.offer_record(&run(28_000, now)).unwrap();
    assert_eq!(Archive::parse(&earlier).unwrap().import().unwrap(), 0, "a beaten record does not come back");
}

fn an_imported_course_takes_the_place_of_its_namesake_which_is_kept() {
    let (mut courses, earlier) = (Courses::default(), String::from_utf8(archive::export().unwrap().0).unwrap());
    let text = r#"{"name": "Ζωή's 雪", "sections": [{"length": 999}]}"#;
    let edited = courses.add(CourseDesign::from_json(text).unwrap().into(), &mut Vec::new());
    courses.keep(edited, text).unwrap();
    Archive::parse(&earlier).unwrap().import().unwrap();
    courses.reload(&mut Vec::new());
    assert!(courses.get(edited).is_none() && courses.slopes().len() == 6);
    courses.forget(courses.slopes()[5]).unwrap();
    archive::restore_set_aside().unwrap();
    let left: Vec<String> = files::list().unwrap().into_iter().filter(|name| name.contains("course")).collect();
    assert!(
        left.len() == 1 && left[0].starts_with("aside-") && files::load(&left[0]).unwrap().unwrap() == text.as_bytes()
    );
}

fn what_cannot_be_read_is_set_aside_and_comes_back_when_it_can() {
    let mut shelf = Shelf::default();
    let name = shelf.put(Row::Kept, &run(1, 1)).unwrap();
    let whole = files::load(&name).unwrap().unwrap();
    for (bytes, cause) in [(whole[..99].to_vec(), "cut short"), ([b"PWDR\x09", &whole[5..]].concat(), "newer")] {
        files::save(&name, &bytes).unwrap();
        assert!(shelf.replay(&name).is_none() && shelf.troubles.pop().unwrap().contains(cause));
        archive::restore_set_aside().unwrap();
        assert_eq!(
            (files::load(&name).unwrap(), files::load(&super::name_aside(&name, &bytes)).unwrap()),
            (None, Some(bytes))
        );
    }
    // As an older game would have left a file of ours.
    super::set_aside(&name, &whole).unwrap();
    archive::restore_set_aside().unwrap();
    assert!(shelf.replay(&name).is_some());
}

fn only_the_recent_row_forgets() {
    let mut shelf = Shelf::default();
    let mut fill = |row| (100..130).map(|time| shelf.put(row, &run(time, 1)).unwrap()).last().unwrap();
    let (latest, _) = (fill(Row::Recent), fill(Row::Kept));
    assert_eq!([Row::Recent, Row::Kept].map(|row| shelf.names(row).len()), [RECENT, 32]);
    assert!(shelf.names(Row::Recent).contains(&latest));
}

fn two_wallets_lose_no_coin() {
    let mut wallets = [Wallet::new(), Wallet::new(), Wallet::new()];
    [(0, 5), (1, 7), (0, 1)].into_iter().for_each(|(wallet, coins)| wallets[wallet].bank(coins).unwrap());
    let earlier = String::from_utf8(archive::export().unwrap().0).unwrap();
    wallets[1].bank(100).unwrap();
    Archive::parse(&earlier).unwrap().import().unwrap();
    wallets[2].count(&mut Vec::new());
    assert_eq!(wallets[2].coins(), 62 + 113);
}
