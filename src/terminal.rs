//! Keeps users' text from steering the terminal.

/// `text` with every control and direction-override character replaced, so that it prints as one inert line.
pub fn plain(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_line_breaks_are_replaced() {
        assert_eq!(super::plain("呂欽\x1b[2J\n\u{202e}"), "呂欽\u{fffd}[2J\u{fffd}\u{fffd}");
    }
}
