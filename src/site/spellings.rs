//! The other ways to type the characters that occur in names, for the search.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use pinyin::ToPinyinMulti;
use serde::Serialize;

use crate::identity::simplify;

#[derive(Debug, Serialize)]
pub struct Spellings {
    /// Each traditional character whose simplified form is in a name, with that form.
    folds: BTreeMap<char, char>,
    /// Every pinyin reading of each simplified character: a family name is often not read the usual way.
    readings: BTreeMap<char, Vec<String>>,
}

impl Spellings {
    pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let written: BTreeSet<char> = names.flat_map(str::chars).collect();
        let simplified: BTreeSet<char> = written.iter().copied().map(simplify).collect();
        let typable = ('\u{3400}'..='\u{9fff}').chain(written).map(|form| (form, simplify(form)));
        Self {
            folds: typable.filter(|(form, simple)| form != simple && simplified.contains(simple)).collect(),
            readings: simplified.iter().filter_map(|&character| Some((character, readings(character)?))).collect(),
        }
    }
}

/// Without tones, and with ü in each way that keyboards and passports write it.
fn readings(character: char) -> Option<Vec<String>> {
    let plain = character.to_pinyin_multi()?.into_iter().map(|reading| reading.plain());
    Some(plain.flat_map(|reading| ["u", "v", "yu"].map(|vowel| reading.replace('ü', vowel))).unique().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_scripts_and_every_reading_lead_to_a_name() {
        let spellings = Spellings::of(["吕钦", "單霞麗", "Bot 1"].into_iter());
        assert_eq!(['呂', '欽', '單'].map(|form| spellings.folds[&form]), ['吕', '钦', '单']);
        assert_eq!(spellings.readings[&'吕'], ["lu", "lv", "lyu"]);
        assert!(spellings.readings[&'单'].contains(&"shan".to_owned()));
        assert!(!spellings.folds.contains_key(&'許'));
    }
}
