//! Reading one spelling of a name: who is meant, and for which team.

mod chinese;
pub(super) mod gazetteer;
#[cfg(test)]
mod tests;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::chinese::team_key;
use super::fold::{fold_tidied, is_han, tidy};

/// No name is this long, and splitting one takes time that grows faster than its length.
const LONGEST_NAME: usize = 100;

/// Older formats keep 15 bytes of a name, two for a Chinese character.
const CUT_WIDTHS: [usize; 2] = [14, 15];

/// Who a spelling stands for. Names are as written, but tidied.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Who {
    /// A blank, a placeholder, or a team without a name.
    Nobody,
    /// Two or more people playing together.
    Group,
    /// A person, a program or a handle.
    Person(String),
    /// A name in a full field, so that its end may be missing.
    MaybeCut(String),
}

/// A spelling taken apart.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parts {
    pub who: Who,
    /// As written; may be empty.
    pub team: String,
}

impl Parts {
    fn of(who: Who) -> Self {
        Self { who, team: String::new() }
    }
}

/// The names and teams that an archive spells plainly somewhere, folded. They help to split its other spellings.
#[derive(Debug, Default)]
pub struct Vocabulary {
    people: FxHashSet<String>,
    teams: FxHashSet<String>,
}

impl Vocabulary {
    /// Learns from spellings, each with the team that a separate field gives.
    pub fn learn(spellings: &[(&str, &str)]) -> Self {
        let blank = Self::default();
        let tidied: Vec<String> = spellings.par_iter().map(|&(name, _)| tidy(name)).collect();
        let chinese: Vec<&String> = tidied.iter().filter(|name| name.chars().any(is_han)).collect();
        let mut known = Self::default();
        for (text, parts) in chinese.par_iter().map(|text| (text, blank.read(text))).collect::<Vec<_>>() {
            let (Who::Person(name) | Who::MaybeCut(name)) = &parts.who else { continue };
            let is_set_apart = text.strip_prefix(&parts.team).is_some_and(|rest| rest.starts_with(' '));
            let key = fold_tidied(name);
            if matches!(parts.who, Who::Person(_)) && (is_set_apart || gazetteer::is_shaped_like_name(&key)) {
                known.people.insert(key);
            }
            if is_set_apart {
                known.teams.insert(team_key(&parts.team));
            }
        }
        let mut followers: FxHashMap<String, FxHashSet<String>> = FxHashMap::default();
        for (first, rest) in chinese.iter().filter_map(|text| text.split_once(' ')) {
            let rest = fold_tidied(rest);
            if first.chars().nth(1).is_some() && gazetteer::is_shaped_like_name(&rest) {
                followers.entry(team_key(first)).or_default().insert(rest);
            }
        }
        known.teams.extend(followers.into_iter().filter(|(_, names)| names.len() > 1).map(|(team, _)| team));
        // A person who stands before several others is their partner in pair games.
        known.teams.retain(|team| !known.people.contains(team));
        let fields: FxHashSet<&str> = spellings.iter().map(|&(_, team)| team).filter(|team| !team.is_empty()).collect();
        known.teams.extend(fields.into_iter().map(team_key));
        known
    }

    /// Takes a spelling apart.
    pub fn read(&self, spelling: &str) -> Parts {
        let text = tidy(spelling);
        if text.chars().nth(LONGEST_NAME).is_some() || gazetteer::is_placeholder(&fold_tidied(&text)) {
            return Parts::of(Who::Nobody);
        }
        if joins_people(&text) {
            return Parts::of(Who::Group);
        }
        // A cut through the middle of a character leaves an unreadable one, and perhaps stray bytes after it.
        match spelling.split_once(char::REPLACEMENT_CHARACTER) {
            Some((kept, _)) if fills_field(kept) => self.read(kept),
            _ => self.read_brackets(&text, fills_field(spelling)),
        }
    }

    fn read_brackets(&self, text: &str, is_full: bool) -> Parts {
        let Some((outside, inside)) = last_brackets(text) else { return self.read_titles(text, is_full) };
        if outside.is_empty() {
            return self.read_brackets(inside, false);
        }
        let (key, mut parts) = (fold_tidied(inside), self.read_brackets(&outside, false));
        let is_cut = is_full && !text.ends_with(CLOSING) && text.ends_with(inside);
        if gazetteer::is_remark(&key) {
            return parts;
        }
        if self.is_team(&key) || gazetteer::ends_like_team(&key) {
            parts.team = inside.to_owned();
        } else if self.is_likely_person(&key) && outside.chars().any(is_han) {
            parts.who = Who::Group;
        } else if let Who::Person(name) = &mut parts.who
            && !is_cut
        {
            // Whatever it says may be all that tells two people apart.
            *name = format!("{name} ({inside})");
        }
        parts
    }

    fn read_titles(&self, text: &str, is_full: bool) -> Parts {
        if let Some((rest, is_set_apart)) = without_title(text) {
            let parts = self.read_plain(rest, false);
            let is_name = matches!(&parts.who, Who::Person(name) if gazetteer::is_shaped_like_name(&fold_tidied(name)));
            if is_set_apart || is_name {
                return parts;
            }
        }
        self.read_plain(text, is_full)
    }

    fn read_plain(&self, text: &str, is_full: bool) -> Parts {
        let mut parts = if text.chars().any(is_han) { chinese::split(text, is_full, self) } else { split_latin(text) };
        if matches!(&parts.who, Who::Person(name) if gazetteer::is_placeholder(&fold_tidied(name))) {
            parts.who = Who::Nobody;
        }
        if gazetteer::is_placeholder(&fold_tidied(&parts.team)) {
            parts.team.clear();
        }
        parts
    }

    /// Whether all of this folded text names a team.
    fn is_team(&self, key: &str) -> bool {
        let rest = gazetteer::after_places(key);
        !key.is_empty() && (rest.is_empty() || self.teams.contains(key) || self.teams.contains(rest))
            || gazetteer::body(key).is_some()
    }

    /// Whether folded text that could be a team or a partner is more likely a partner.
    fn is_likely_person(&self, key: &str) -> bool {
        self.people.contains(key) || gazetteer::is_shaped_like_name(key) && gazetteer::has_common_surname(key)
    }
}

fn fills_field(text: &str) -> bool {
    CUT_WIDTHS.contains(&text.trim().chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum())
}

const OPENING: [char; 4] = ['(', '[', '【', '〔'];
const CLOSING: [char; 4] = [')', ']', '】', '〕'];

/// The text around the last pair of brackets, and inside it. The closing one may have been cut off.
fn last_brackets(text: &str) -> Option<(String, &str)> {
    let (before, rest) = text.rsplit_once(OPENING)?;
    let (inside, after) = rest.split_once(CLOSING).unwrap_or((rest, ""));
    Some((tidy(&format!("{before} {after}")), inside.trim()))
}

/// Whether a sign or a word joins two names. A comma does so only between Chinese ones.
fn joins_people(text: &str) -> bool {
    let is_name = |part: &str| part.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let signs = text.match_indices(['+', '&', '/', '∕', '、', ',', ';']);
    signs.chain(text.match_indices(" and ")).chain(text.match_indices(" và ")).any(|(at, sign)| {
        let (before, after) = (text[..at].trim_end(), text[at + sign.len()..].trim_start());
        if before.ends_with(is_han) {
            // After a surname alone, or inside brackets, the sign separates the parts of one name.
            let is_inside = before.contains(OPENING) && !before.contains(CLOSING);
            is_name(before) && !is_inside && (is_name(after) || sign == "+")
        } else {
            !matches!(sign, "," | ";") && is_name(before) && is_name(after)
        }
    })
}

/// `text` without a title before or after it, or a grade after it, and whether a space set that apart.
fn without_title(text: &str) -> Option<(&str, bool)> {
    let is_title = |part: &str| gazetteer::TITLES.contains(&fold_tidied(part).as_str());
    let might = |c: char| matches!(c, '師' | '师' | '大' | '級' | '级' | '段' | '軍' | '军' | ' ');
    if !text.contains(might) {
        return None;
    }
    let cuts = || text.char_indices().skip(1).map(|(at, _)| text.split_at(at));
    let is_spaced = |head: &str, tail: &str| head.ends_with(' ') || tail.starts_with(' ');
    let is_boundary = |&(head, tail): &(&str, &str)| is_spaced(head, tail) || head.ends_with(is_han);
    let is_grade = |tail: &str| tail.ends_with(is_han) && gazetteer::is_grade(&fold_tidied(tail));
    let after = cuts().filter(is_boundary).find(|(_, tail)| is_title(tail) || is_grade(tail));
    let before = || cuts().filter(is_boundary).filter(|(head, _)| is_title(head)).last();
    let after = after.map(|(head, tail)| (head.trim_end(), is_spaced(head, tail)));
    after.or_else(|| before().map(|(head, tail)| (tail.trim_start(), is_spaced(head, tail))))
}

/// A name in an alphabet loses only a country before at least two more words. A three-letter code counts only in
/// brackets, as SIN, CAN and MAC are also surnames.
fn split_latin(text: &str) -> Parts {
    let splits = text.match_indices(' ').map(|(at, _)| (&text[..at], text[at..].trim_start_matches([' ', '-'])));
    let is_country = |team: &str| (team.len() > 3 || team == "CHN") && gazetteer::body(&fold_tidied(team)).is_some();
    let (team, name) = splits.take(2).find(|(team, name)| name.contains(' ') && is_country(team)).unwrap_or(("", text));
    Parts { who: Who::Person(name.to_owned()), team: team.to_owned() }
}
