//! Results, byes and rounds as organisers write them.

use crate::identity::fold;
use crate::ratings::results::Outcome;
use crate::records::GameResult;

const BYES: [&str; 5] = ["bye", "(bye)", "轮空", "輪空", "(轮空)"];
const FORFEITS: [&str; 20] = [
    "+/-", "-/+", "-/-", "+:-", "-:+", "-:-", "+-", "-+", "--", "+--", "--+", "0-0", "0:0", "0:00", "ff", "w/o", "wo",
    "walkover", "default", "双负",
];
const UNPLAYED_WORDS: [&str; 5] = ["bye", "forfeit", "轮空", "弃权", "缺席"];
const CHINESE_DIGITS: [&str; 9] = ["一", "二", "三", "四", "五", "六", "七", "八", "九"];

/// Whether this stands where the opponent's name would.
pub(super) fn is_bye(name: &str) -> bool {
    BYES.iter().any(|bye| bye.eq_ignore_ascii_case(name))
}

/// `None` for text that is not a result.
pub(super) fn outcome(text: &str) -> Option<Outcome> {
    let folded = fold(text).replace(['\u{2212}', '–', '—'], "-");
    let word = folded.trim_start_matches('\'').trim_end_matches(['.', '。']);
    let is_marked_score =
        word.contains('f') && matches!(word.replace('f', "").as_str(), "1-0" | "0-1" | "0-0" | "2-0" | "0-2");
    if is_marked_score || FORFEITS.contains(&word) || UNPLAYED_WORDS.iter().any(|unplayed| word.contains(unplayed)) {
        return Some(Outcome::Unplayed);
    }
    // A spreadsheet takes 2:0 for a time of day.
    let time = word.strip_prefix('0').filter(|rest| !rest.starts_with(':')).unwrap_or(word);
    match time.get(4..).filter(|seconds| *seconds == ":00").map_or(time, |_| &time[..4]) {
        "2:00" | "1:00" => Some(Outcome::RedWin),
        "0:02" | "0:01" => Some(Outcome::BlackWin),
        "1:01" => Some(Outcome::Draw),
        _ if word.is_empty() => Some(Outcome::Missing),
        _ => GameResult::parse(text).or_else(|| GameResult::parse(word)).map(Outcome::from),
    }
}

/// One spelling for `3`, `03`, `3.0`, `R3`, `Round 3`, `第3轮` and `第三轮`; nothing for a round that is not given.
pub(super) fn round(text: &str) -> String {
    let folded = fold(text);
    let bare = ["round", "rd", "r", "第"].iter().find_map(|prefix| folded.strip_prefix(prefix)).unwrap_or(&folded);
    let bare = ["轮", ".0"].iter().find_map(|suffix| bare.strip_suffix(suffix)).unwrap_or(bare);
    match bare.parse().ok().or_else(|| chinese_number(bare)) {
        Some(number) => number.to_string(),
        None if matches!(bare, "-" | "?") => String::new(),
        None => folded,
    }
}

fn chinese_number(text: &str) -> Option<usize> {
    let digit = |text: &str| CHINESE_DIGITS.iter().position(|digit| *digit == text).map(|index| index + 1);
    let digit_or = |text: &str, absent| if text.is_empty() { Some(absent) } else { digit(text) };
    match text.split_once('十') {
        Some((tens, units)) => Some(10 * digit_or(tens, 1)? + digit_or(units, 0)?),
        None => digit(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_read_in_every_spelling() {
        for (expected, spellings) in [
            (Some(Outcome::RedWin), &["1-0", "红胜", "紅勝", "2:0", "2 : 0", "02:00", "2:00:00", "１－０"][..]),
            (Some(Outcome::BlackWin), &["0-1", "黑胜", "0:2", "0:02", "00:02"]),
            (Some(Outcome::Draw), &["1/2-1/2", "½-½", "和", "1:1", "1:01", "0.5-0.5"]),
            (Some(Outcome::Unplayed), &["BYE", "Forfeit.", "+/-", "'-/+", "0-0", "1F-0F", "红方弃权", "輪空"]),
            (Some(Outcome::Missing), &["", "*"]),
            (None, &["2-1", "maybe", "Jan-00"]),
        ] {
            spellings.iter().for_each(|text| assert_eq!(outcome(text), expected, "{text}"));
        }
    }

    #[test]
    fn rounds_have_one_spelling() {
        for text in ["13", "013", "13.0", "R13", "Round 13", "第13轮", "第十三輪"] {
            assert_eq!(round(text), "13");
        }
        assert_eq!([round("Rapid"), round("3.1"), round("?")], ["rapid", "3.1", ""]);
    }
}
