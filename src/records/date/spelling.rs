//! Reads a date by trying every order that its numbers allow and keeping what all valid readings share.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use xiangqi::notation::fold;

use super::Date;

/// Two-digit years from here on are 19xx, and those below are 20xx.
const CENTURY_PIVOT: i16 = 40;
/// Year 1 of the Republic of China calendar is 1912.
const MINGUO_OFFSET: i16 = 1911;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub struct Reading {
    pub date: Date,
    /// No stated part had to be dropped.
    pub is_whole: bool,
}

/// A run of digits, in which `?` is an unknown one, and the text up to the next run.
#[derive(Clone, Copy, Default)]
struct Number<'a> {
    digits: &'a str,
    mark: &'a str,
}

pub fn read(text: &str) -> Option<Reading> {
    let text = in_digits(text);
    let numbers = numbers(&text);
    let first = *numbers.first()?;
    let (date, stated) = if let Some(month) = named_month(&text) {
        (with_named_month(month, &numbers)?, numbers.len() + 1)
    } else if first.digits.len() > 4 {
        (compact(first.digits, &numbers[1..])?, first.digits.len() / 2 - 1)
    } else if first.digits.len() == 4 || first.mark.contains('年') {
        let minguo = || first.digits.parse::<u8>().ok().map(|year| i16::from(year) + MINGUO_OFFSET);
        let year = if text.contains(['国', '國']) && first.digits.len() < 4 { minguo() } else { year(first.digits) }?;
        (year_first(year, &numbers)?, numbers.len())
    } else {
        (in_any_order(&numbers)?, numbers.len())
    };
    let parts = 1 + usize::from(date.month.is_some()) + usize::from(date.day.is_some());
    Some(Reading { date, is_whole: parts >= stated.min(3) })
}

/// Lower-case text with ASCII digits for all numerals, and without the time of day.
fn in_digits(text: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let time = "[-t ][0-9]{1,2}:[0-9:]*(?:[-+][0-9:]+)?";
        [time, "[〇○零一二三四五六七八九十元]+ *[年月日号號]", "[a-z]+"]
            .map(|pattern| Regex::new(pattern).expect("valid"))
    });
    let [time, numeral, word] = &*PATTERNS;
    let text: String = text.chars().map(|symbol| fold(symbol).to_ascii_lowercase()).collect();
    let text = time.replace(&text, " ");
    let text = numeral.replace_all(&text, |found: &Captures| chinese_number(&found[0]));
    // Scanned and hand-typed records have letters for the digits that they resemble.
    let lookalike = |letter| [('l', '1'), ('o', '0'), ('x', '?')].into_iter().find(|pair| pair.0 == letter);
    let digits = |word: &str| word.chars().map(|letter| Some(lookalike(letter)?.1)).collect::<Option<String>>();
    word.replace_all(&text, |found: &Captures| digits(&found[0]).unwrap_or_else(|| found[0].to_owned())).into_owned()
}

fn chinese_number(text: &str) -> String {
    let digit = |symbol| match symbol {
        '元' => '1',
        '○' | '零' => '0',
        _ => "〇一二三四五六七八九".chars().zip('0'..='9').find(|pair| pair.0 == symbol).map_or(symbol, |pair| pair.1),
    };
    let text: String = text.chars().map(digit).collect();
    let Some((tens, rest)) = text.split_once('十') else { return text };
    let zero = if rest.starts_with(|symbol: char| symbol.is_ascii_digit()) { "" } else { "0" };
    format!("{}{zero}{rest}", if tens.is_empty() { "1" } else { tens })
}

fn numbers(text: &str) -> Vec<Number<'_>> {
    let is_digit = |symbol: char| symbol.is_ascii_digit() || symbol == '?';
    let mut rest = text.trim_start_matches(|symbol| !is_digit(symbol));
    let mut numbers = Vec::new();
    while !rest.is_empty() {
        let (digits, tail) = rest.split_at(rest.find(|symbol| !is_digit(symbol)).unwrap_or(rest.len()));
        let (mark, tail) = tail.split_at(tail.find(is_digit).unwrap_or(tail.len()));
        numbers.push(Number { digits, mark });
        rest = tail;
    }
    numbers
}

fn named_month(text: &str) -> Option<i8> {
    let mut words = text.split(|symbol: char| !symbol.is_ascii_alphabetic());
    words.find_map(|word| (1..).zip(MONTHS).find(|(_, name)| word.starts_with(name))).map(|(month, _)| month)
}

fn year(digits: &str) -> Option<i16> {
    match (digits.len(), digits.parse().ok()?) {
        (4, year @ 1000..2200) => Some(year),
        (2, year @ CENTURY_PIVOT..) => Some(1900 + year),
        (2, year) => Some(2000 + year),
        _ => None,
    }
}

fn part(digits: &str) -> Option<i8> {
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

/// The date down to its last valid part.
fn valid_parts(year: i16, month: Option<i8>, day: Option<i8>) -> Option<Date> {
    Date::new(year, month, day).or_else(|| Date::new(year, month, None)).or_else(|| Date::new(year, None, None))
}

fn exact([y, m, d]: [&str; 3]) -> Option<Date> {
    Date::new(year(y)?, Some(part(m)?), Some(part(d)?))
}

fn agreed(readings: impl IntoIterator<Item = Option<Date>>) -> Option<Date> {
    let mut valid = readings.into_iter().flatten();
    let first = valid.next()?;
    valid.try_fold(first, Date::common)
}

fn with_named_month(month: i8, numbers: &[Number]) -> Option<Date> {
    let (year_digits, day) = match *numbers {
        [first, ref rest @ ..] if first.digits.len() == 4 => (first.digits, rest.first().copied()),
        [day, year] => (year.digits, Some(day)),
        [day, year, ..] if year.digits.len() == 4 => (year.digits, Some(day)),
        [.., year] if year.digits.len() == 4 => (year.digits, None),
        _ => return None,
    };
    valid_parts(year(year_digits)?, Some(month), day.and_then(|day| part(day.digits)))
}

/// A date with no separators.
fn compact(digits: &str, rest: &[Number]) -> Option<Date> {
    let full_year = year(&digits[..4]).filter(|year| (1900..2100).contains(year));
    let year_month_day = |day: &str| valid_parts(full_year?, part(&digits[4..6]), part(day));
    match digits.len() {
        6 => match rest.first() {
            Some(day) => year_month_day(day.digits),
            None => agreed([year_month_day(""), exact([&digits[..2], &digits[2..4], &digits[4..]])]),
        },
        8 | 12 | 14 => {
            let (a, b, year) = (&digits[..2], &digits[2..4], &digits[4..8]);
            let year_last = || agreed([exact([year, b, a]), exact([year, a, b])]);
            year_month_day(&digits[6..8]).filter(|date| date.month.is_some()).or_else(year_last).or(year_month_day(""))
        }
        _ => Date::new(full_year?, None, None),
    }
}

/// A range of days is known only as far as its ends agree.
fn year_first(first_year: i16, numbers: &[Number]) -> Option<Date> {
    let number = |index| numbers.get(index).copied().unwrap_or_default();
    let (month, day): (Number, Number) = (number(1), number(2));
    if month.digits.len() == 4 && year(month.digits).is_some() {
        return None;
    }
    let month_is_missing = numbers[0].mark.contains('月');
    let start = valid_parts(first_year, part(month.digits).filter(|_| !month_is_missing), part(day.digits))?;
    let end = match numbers.get(3..).filter(|_| day.mark.contains(['-', '~', '至', '到'])) {
        Some([day]) => valid_parts(first_year, start.month, part(day.digits)),
        Some([month, day]) => valid_parts(first_year, part(month.digits), part(day.digits)),
        Some([y, month, day]) => year(y.digits).and_then(|y| valid_parts(y, part(month.digits), part(day.digits))),
        _ => None,
    };
    agreed([Some(start), end])
}

fn in_any_order(numbers: &[Number]) -> Option<Date> {
    match *numbers {
        [month, last] if last.digits.len() == 4 => valid_parts(year(last.digits)?, part(month.digits), None),
        [a, b, c, ..] if a.mark.contains('月') => {
            exact([c.digits, a.digits, b.digits]).filter(|_| c.digits.len() == 4)
        }
        [Number { digits: a, .. }, Number { digits: b, .. }, Number { digits: c, .. }, ..] => {
            let only_year = || Date::new(year(c).filter(|_| c.len() == 4)?, None, None);
            agreed([[a, b, c], [c, b, a], [c, a, b]].map(exact)).or_else(only_year)
        }
        _ => None,
    }
}
