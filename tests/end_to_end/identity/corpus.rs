//! The rules on a real archive.

use std::process::Command;

use super::archive::games;
use crate::support::{Sandbox, shared};

#[test]
#[ignore = "needs the shared folder, and tar with xz"]
fn the_corpus_has_each_game_and_each_champion_once() {
    let sandbox = Sandbox::new();
    let unpacked =
        Command::new("tar").arg("-xf").arg(shared().join("corpus/ccpd.tar.xz")).current_dir(sandbox.path("")).status();
    assert!(unpacked.unwrap().success());
    sandbox.ok(&["import", "ccpd"]);
    let games = games(&sandbox);
    assert!((25_500..=28_300).contains(&games.len()), "{} games", games.len());
    let identified = games.iter().filter(|game| !game["red"].is_empty() && !game["black"].is_empty()).count();
    assert!(identified * 100 >= games.len() * 97, "{identified} identified");
    let played = |name: &str| games.iter().filter(|game| game["red"] == name || game["black"] == name).count();
    for (name, least) in
        [("呂欽", 1900), ("胡榮華", 1650), ("許銀川", 1550), ("洪智", 490), ("卜鳳波", 450), ("王斌（江蘇）", 280)]
    {
        assert!(played(name) >= least, "{name} has {} games", played(name));
    }
    assert_eq!(["卜風波", "閆文清", "楊官麟", "王斌"].map(played), [0; 4]);
}
