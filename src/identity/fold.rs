//! The form in which names are compared.

use std::sync::LazyLock;

use hanconv::RawDictionary;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// Character by character, because a conversion by phrases would treat one name differently after another team.
static SIMPLIFIED: LazyLock<FxHashMap<char, char>> = LazyLock::new(|| {
    let first = |(from, to): (&str, &str)| Some((from.chars().next()?, to.chars().next()?));
    let mut table: FxHashMap<char, char> = RawDictionary::TSCharacters.iter().filter_map(first).collect();
    table.extend([('陜', '陕'), ('锺', '钟'), ('馀', '余'), ('裡', '里')]);
    table
});

/// Whether this is a Chinese character.
pub(super) fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// The simplified form of a traditional character; any other character unchanged.
pub fn simplify(c: char) -> char {
    if is_han(c) { SIMPLIFIED.get(&c).copied().unwrap_or(c) } else { c }
}

fn is_invisible(c: char) -> bool {
    c.is_control() && !c.is_whitespace()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// `text` with full-width forms narrowed, accents composed, and single spaces between words.
pub(super) fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut push = |c: char| {
        if c.is_whitespace() {
            if !tidied.is_empty() && !tidied.ends_with(' ') {
                tidied.push(' ');
            }
        } else if !is_invisible(c) {
            tidied.push(c);
        }
    };
    if text.chars().all(|c| c.is_ascii() || matches!(c, '\u{4e00}'..='\u{9fff}')) {
        text.chars().for_each(&mut push);
    } else {
        text.nfkc().for_each(&mut push);
    }
    tidied.truncate(tidied.trim_end().len());
    tidied
}

/// `text` without the differences of spacing, width, letter case and Chinese script. Accents are kept, since they
/// tell Vietnamese names apart.
///
/// ```
/// use xqrank::identity::fold;
///
/// assert_eq!(fold("呂　欽"), fold("吕钦"));
/// assert_eq!(fold("ＷＵ Guilin"), "wuguilin");
/// assert_ne!(fold("Lê Hùng"), fold("Lê Hưng"));
/// ```
pub fn fold(text: &str) -> String {
    fold_tidied(&tidy(text))
}

/// [`fold`] for text that is already tidy.
pub(super) fn fold_tidied(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| c != ' ') {
        if is_han(c) {
            folded.push(simplify(c));
        } else {
            folded.extend(c.to_lowercase());
        }
    }
    folded
}
