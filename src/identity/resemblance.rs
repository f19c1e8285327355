//! Whether one name could be a slip for another. This alone never joins them: a shared game must say so too.

use itertools::Itertools;
use pinyin::{ToPinyin, ToPinyinMulti};
use unicode_normalization::UnicodeNormalization;

use super::fold::is_han;
use super::spelling::gazetteer;

/// How two different names resemble each other, the weakest way first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resemblance {
    /// One is in Chinese and the other is not, so they cannot be compared.
    OtherScript,
    /// A character is wrong, missing or out of place.
    Slip,
    /// They sound the same, or are the same words in another order or without accents.
    Sound,
}

/// A name as written and folded.
#[derive(Debug, Clone, Copy)]
pub struct Written<'a> {
    pub shown: &'a str,
    pub key: &'a str,
}

pub fn resemblance(a: Written, b: Written) -> Option<Resemblance> {
    let digits = |name: Written| name.key.chars().filter(char::is_ascii_digit).collect::<String>();
    match (a.key.chars().any(is_han), b.key.chars().any(is_han)) {
        _ if digits(a) != digits(b) => None,
        (true, true) => chinese(without_place(a.key), without_place(b.key)),
        (false, false) => alphabetic(a, b),
        _ if is_romanised(a.key, b.key) || is_romanised(b.key, a.key) => Some(Resemblance::Sound),
        _ => Some(Resemblance::OtherScript),
    }
}

/// A mistyped surname leaves the place on the name: 江苏除天红.
fn without_place(key: &str) -> &str {
    Some(gazetteer::after_places(key)).filter(|name| name.chars().count() > 2).unwrap_or(key)
}

/// Whether `latin` is `chinese` in pinyin.
pub fn is_romanised(chinese: &str, latin: &str) -> bool {
    let plain = |syllables: &str| syllables.replace(['ü', 'v'], "u");
    let syllables: Option<String> = chinese.chars().map(|c| c.to_pinyin().map(|pinyin| pinyin.plain())).collect();
    syllables.is_some_and(|syllables| plain(&syllables) == plain(latin))
}

/// How a Chinese name is pronounced, without the distinctions that many speakers do not make.
pub fn sound(key: &str) -> Option<String> {
    key.chars().map(|c| c.to_pinyin().map(|pinyin| slur(pinyin.plain()) + " ")).collect()
}

fn slur(syllable: &str) -> String {
    let syllable = if syllable.ends_with("ang") { syllable } else { syllable.trim_end_matches('g') };
    syllable.replace("zh", "z").replace("ch", "c").replace("sh", "s")
}

fn sounds_alike(a: char, b: char) -> bool {
    let readings = |c: char| c.to_pinyin_multi().into_iter().flatten().map(|pinyin| slur(pinyin.plain())).collect_vec();
    a == b || readings(a).iter().any(|reading| readings(b).contains(reading))
}

fn chinese(a: &str, b: &str) -> Option<Resemblance> {
    let (short, long) = if a.chars().count() <= b.chars().count() { (a, b) } else { (b, a) };
    let (length, extra) = (short.chars().count(), long.chars().count() - short.chars().count());
    let pairs = || short.chars().zip(long.chars());
    let is_name = gazetteer::is_shaped_like_name(short) || gazetteer::is_shaped_like_name(long);
    let is_slip = if extra == 0 {
        if pairs().any(|(a, b)| a == b) && pairs().all(|(a, b)| sounds_alike(a, b)) {
            return Some(Resemblance::Sound);
        }
        length > 2 && (pairs().filter(|(a, b)| a != b).count() == 1 || short.chars().sorted().eq(long.chars().sorted()))
    } else {
        // One character before a short name makes a handle of it (小吕钦); a word there is a team that is not known.
        length > 1 && (extra == 1 && long.starts_with(short) || (extra > 1 || length > 2) && long.ends_with(short))
    };
    (is_name && is_slip).then_some(Resemblance::Slip)
}

fn alphabetic(a: Written, b: Written) -> Option<Resemblance> {
    let words = |name: Written| {
        let unaccented = name.shown.to_lowercase().replace('đ', "d").nfd().filter(char::is_ascii).collect::<String>();
        unaccented
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect_vec()
    };
    let (mut ours, mut theirs) = (words(a), words(b));
    // Two names that both have accents differ in them on purpose.
    if ours.is_empty() || theirs.is_empty() || !a.key.is_ascii() && !b.key.is_ascii() {
        return None;
    }
    if ours.concat() == theirs.concat() || ours.iter().sorted().eq(theirs.iter().sorted()) {
        return Some(Resemblance::Sound);
    }
    if ours.concat().len() > theirs.concat().len() {
        std::mem::swap(&mut ours, &mut theirs);
    }
    let is_cut = ours.concat().len() >= 8 && theirs.concat().starts_with(&ours.concat());
    let differing = ours.iter().zip(&theirs).filter(|(a, b)| a != b).exactly_one();
    let is_typo = ours.len() == theirs.len()
        && differing.is_ok_and(|(a, b)| a.len() >= 5 && strsim::damerau_levenshtein(a, b) == 1 && !ends_differ(a, b));
    (is_cut || is_typo).then_some(Resemblance::Slip)
}

/// Handles are told apart by their last letter: `playerA`, `playerB`.
fn ends_differ(a: &str, b: &str) -> bool {
    a.len() == b.len() && a[..a.len() - 1] == b[..b.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::Resemblance::*;
    use super::*;
    use crate::identity::fold;

    #[test]
    fn slips_resemble_and_other_names_do_not() {
        for (a, b, expected) in [
            ("卜鳳波", "卜風波", Some(Sound)),
            ("閻文清", "閆文清", Some(Sound)),
            ("许银川", "许银州", Some(Slip)),
            ("戴榮光", "榮戴光", Some(Slip)),
            ("孫勇", "孫勇徵", Some(Slip)),
            ("江蘇除天紅", "徐天紅", Some(Slip)),
            ("呂欽", "LV Qin", Some(Sound)),
            ("张三", "张四", None),
            ("呂欽", "小呂欽", None),
            ("棋手甲", "棋手乙", None),
            ("HENKE Simon", "Simon Henke", Some(Sound)),
            ("Nguyen Thanh Bao", "Nguyễn Thành Bảo", Some(Sound)),
            ("Lê Hùng", "Lê Hưng", None),
            ("SCHAEFER Nobert", "SCHAEFER Norbert", Some(Slip)),
            ("Player A", "Player B", None),
            ("playerA", "playerB", None),
            ("longhandle1", "longhandle12", None),
            ("耐格勒", "NAEGLER", Some(OtherScript)),
        ] {
            let found = resemblance(Written { shown: a, key: &fold(a) }, Written { shown: b, key: &fold(b) });
            assert_eq!(found, expected, "{a} {b}");
        }
    }
}
