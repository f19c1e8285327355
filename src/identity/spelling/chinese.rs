//! Finding where the team ends and the name begins in Chinese, where spaces come and go.
//!
//! An unknown word is never taken for a team unless a space sets it apart: 小吕钦 and 我爱吕钦 are not 吕钦.

use super::gazetteer::{self, Level, is_shaped_like_name};
use super::{Parts, Vocabulary, Who};
use crate::identity::fold::{fold, is_han};

/// One way to cut a spelling in two.
struct Cut<'a> {
    head: &'a str,
    tail: &'a str,
    head_key: String,
    tail_key: String,
    is_spaced: bool,
}

impl Cut<'_> {
    fn tail_length(&self) -> usize {
        self.tail_key.chars().count()
    }

    fn team_then_name(&self, is_full: bool) -> Parts {
        let whole_length = if gazetteer::has_compound_surname(&self.tail_key) { 4 } else { 3 };
        let is_short = self.tail.chars().any(is_han) && self.tail_length() < whole_length;
        let name = close_up(self.tail);
        let who = if self.tail_length() == 1 || is_full && is_short { Who::MaybeCut(name) } else { Who::Person(name) };
        // Titles put codes for the round and board there: MR3T2 中国.
        let team = self.head.find(is_han).map_or(self.head, |start| {
            let (code, rest) = self.head.split_at(start);
            if code.ends_with(' ') || code.contains(|c: char| c.is_ascii_digit()) { rest } else { self.head }
        });
        Parts { who, team: close_up(team) }
    }
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ':' | '-')
}

/// The key of a team's name.
pub fn team_key(team: &str) -> String {
    fold(team).replace(is_separator, "")
}

/// `text` without the spaces that pad Chinese characters.
fn close_up(text: &str) -> String {
    let mut closed = String::with_capacity(text.len());
    for word in text.split(' ') {
        if !closed.is_empty() && !closed.ends_with(is_han) && !word.starts_with(is_han) {
            closed.push(' ');
        }
        closed.push_str(word);
    }
    closed
}

/// Splits tidy text that has Chinese characters. `is_full` says that it fills a field of fixed width.
pub fn split(text: &str, is_full: bool, known: &Vocabulary) -> Parts {
    let text = text.trim_matches(|c| is_separator(c) || matches!(c, '/' | '.' | ')' | '`' | '?' | '"' | '“' | '”'));
    let key = team_key(text);
    let whole = || Parts::of(Who::Person(close_up(text)));
    let team_only = || Parts { who: Who::Nobody, team: close_up(text) };
    let is_province = gazetteer::body(&key).is_some_and(|body| body.name == key);
    if is_shaped_like_name(&key) && !is_province && !gazetteer::ends_like_team(&key) {
        return whole();
    }
    if known.is_team(&key) {
        return team_only();
    }
    let cuts: Vec<Cut> = text.char_indices().skip(1).filter_map(|(at, _)| cut_at(text, at)).collect();
    let splitter = Splitter { cuts: &cuts, is_full, known };
    let found = splitter
        .name_then_team()
        .or_else(|| splitter.at_space())
        .or_else(|| splitter.after_known_team(|name| known.people.contains(name)))
        .or_else(|| splitter.surname_only())
        // In a full field, what looks like a rare name is more often the rest of the team.
        .or_else(|| splitter.after_known_team(|name| !is_full || gazetteer::has_common_surname(name)))
        .or_else(|| splitter.before_known_name());
    let is_team = gazetteer::ends_like_team(&key)
        || is_full && (gazetteer::leading_place(&key).is_some() || gazetteer::ends_like_place(&key));
    found.unwrap_or_else(|| if is_team { team_only() } else { whole() })
}

fn cut_at(text: &str, at: usize) -> Option<Cut<'_>> {
    let (before, tail) = text.split_at(at);
    let head = before.trim_end_matches(is_separator);
    // A change of script sets a romanised name of several words apart as well as a space does.
    let is_romanised = head.ends_with(is_han) && tail.contains(' ') && !tail.contains(is_han);
    let is_spaced = is_romanised || before[head.len()..].contains([' ', ':']);
    let is_boundary = is_spaced || head.ends_with(is_han) || tail.starts_with(is_han);
    (is_boundary && !tail.starts_with(is_separator)).then(|| Cut {
        head,
        tail,
        head_key: team_key(head),
        tail_key: team_key(tail),
        is_spaced,
    })
}

/// The rules, each of which may recognise a spelling. The cuts run from left to right.
struct Splitter<'a> {
    cuts: &'a [Cut<'a>],
    is_full: bool,
    known: &'a Vocabulary,
}

impl Splitter<'_> {
    fn is_name(&self, key: &str) -> bool {
        is_shaped_like_name(key) && !gazetteer::ends_like_team(key) || self.known.people.contains(key)
    }

    /// Whether what stands before a name has another person in it, as in 黑龙江郭莉萍广东吕钦.
    fn has_partner(&self, cut: &Cut) -> bool {
        let rest = gazetteer::after_places(&cut.head_key);
        let is_before_team = |(at, _)| self.known.people.contains(&rest[..at]) && self.known.is_team(&rest[at..]);
        let is_person = if rest == cut.head_key && !gazetteer::ends_like_place(rest) {
            self.known.is_likely_person(rest)
        } else {
            self.known.people.contains(rest)
        };
        !self.known.is_team(&cut.head_key) && (is_person || rest.char_indices().any(is_before_team))
    }

    fn accept(&self, cut: &Cut) -> Parts {
        if self.has_partner(cut) { Parts::of(Who::Group) } else { cut.team_then_name(self.is_full) }
    }

    /// 吕钦 广东, 沈浩美国
    fn name_then_team(&self) -> Option<Parts> {
        let cut = self.cuts.iter().find(|cut| {
            let body = gazetteer::leading_place(&cut.tail_key).map(|(body, _)| body);
            let is_clear = body.is_some_and(|body| cut.is_spaced || body.level == Level::Representative);
            let is_name = self.is_name(&cut.head_key) || !cut.head.chars().any(is_han) && cut.head.contains(' ');
            is_clear && is_name && self.known.is_team(&cut.tail_key) && !self.known.is_team(&cut.head_key)
        })?;
        let is_also_name = is_shaped_like_name(&cut.tail_key) && !self.known.is_likely_person(&cut.head_key);
        (!is_also_name).then(|| Parts { who: Who::Person(close_up(cut.head)), team: close_up(cut.tail) })
    }

    /// 广东王老吉 吕钦, 德国 KNAB
    fn at_space(&self) -> Option<Parts> {
        let spaced = || self.cuts.iter().rev().filter(|cut| cut.is_spaced && cut.tail_length() > 1);
        let follows_word = |cut: &Cut| {
            let word = cut.head.rsplit(' ').next().unwrap_or_default();
            word.chars().nth(1).is_some() || self.known.is_team(&cut.head_key)
        };
        let is_team = |cut: &Cut| self.known.is_team(&cut.head_key) || gazetteer::ends_like_team(&cut.head_key);
        let cut = spaced()
            .find(|cut| self.is_name(&cut.tail_key) && follows_word(cut))
            .or_else(|| spaced().find(|cut| is_team(cut) && !gazetteer::ends_like_team(&cut.tail_key)))?;
        if !self.is_name(&cut.tail_key) {
            // The name may follow more of the team: 中国 广东吕钦.
            return self.after_known_team(|_| true).or_else(|| Some(self.accept(cut)));
        }
        Some(self.accept(cut))
    }

    /// 广东吕钦, 河南中峰集团队李林
    fn after_known_team(&self, is_credible: impl Fn(&str) -> bool) -> Option<Parts> {
        let named = || {
            self.cuts
                .iter()
                .filter(|cut| cut.tail_length() > 1 && self.is_name(&cut.tail_key) && is_credible(&cut.tail_key))
        };
        let cut = named()
            .find(|cut| self.known.is_team(&cut.head_key))
            .or_else(|| named().find(|cut| gazetteer::ends_like_place(&cut.head_key)))?;
        Some(self.accept(cut))
    }

    /// 河北金环钢构 阎
    fn surname_only(&self) -> Option<Parts> {
        let cut = self.cuts.last().filter(|cut| cut.tail_length() == 1 && cut.tail.starts_with(is_han))?;
        let is_team = self.known.is_team(&cut.head_key);
        let is_surname = cut.tail_key.starts_with(gazetteer::is_surname);
        (cut.is_spaced && (self.is_full || is_team) || self.is_full && is_team && is_surname)
            .then(|| cut.team_then_name(self.is_full))
    }

    /// 上海八建胡荣华, where a sponsor follows the place; 郭莉萍吕钦
    fn before_known_name(&self) -> Option<Parts> {
        self.cuts.iter().filter(|cut| self.known.people.contains(&cut.tail_key)).find_map(|cut| {
            let sponsor = gazetteer::leading_place(&cut.head_key).map(|(_, sponsor)| sponsor);
            let has_sponsor = sponsor.is_some_and(|sponsor| sponsor.chars().nth(1).is_some());
            (has_sponsor || self.has_partner(cut)).then(|| self.accept(cut))
        })
    }
}
