//! Text for the terminal.

/// `text` with every control and direction-override character replaced, so that users' text cannot steer a terminal.
pub fn plain(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, "\u{fffd}")
}

/// `1 game`, `2 games`.
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_line_breaks_are_replaced() {
        assert_eq!(super::plain("呂欽\x1b[2J\n\u{202e}"), "呂欽\u{fffd}[2J\u{fffd}\u{fffd}");
    }
}
