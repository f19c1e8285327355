//! Joins the script modules into one, since a page opened from disk may not import any.
//!
//! The modules share one phase, so their top-level names must differ; a browser refuses the script if they do not.

macro_rules! modules {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("scripts/", $name)))),*] };
}

const MODULES: &[(&str, &str)] = modules![
    "address.js",
    "board-columns.js",
    "chart.js",
    "data.js",
    "diagram.js",
    "dom.js",
    "evaluation.js",
    "format.js",
    "frame.js",
    "language.js",
    "page-boards.js",
    "page-game.js",
    "page-method.js",
    "page-player.js",
    "page-plots.js",
    "player-career.js",
    "player-standing.js",
    "review.js",
    "scatter.js",
    "search.js",
    "site.js",
    "statistics.js",
    "table.js",
    "timeline.js",
    "unpack.js",
    "viewer.js",
    "words-en.js",
    "words-zh.js",
];

/// `entry` after everything that it imports, without the `import` and `export` words, comments and indentation.
pub fn bundle(entry: &str) -> String {
    let mut script = String::new();
    append(entry, &mut Vec::new(), &mut script);
    script
}

fn append<'a>(module: &'a str, included: &mut Vec<&'a str>, script: &mut String) {
    if included.contains(&module) {
        return;
    }
    included.push(module);
    let (_, source) = MODULES.iter().find(|(name, _)| *name == module).expect("every imported module is listed");
    let mut lines = source.lines().map(str::trim);
    while let Some(line) = lines.next() {
        if line.starts_with("import ") {
            let mut statement = std::iter::once(line).chain(&mut lines);
            let (_, path) = statement.find_map(|line| line.split_once(" from \"./")).expect("an import has a path");
            append(path.trim_end_matches("\";"), included, script);
        } else if !is_comment_or_blank(line) {
            script.push_str(line.strip_prefix("export ").unwrap_or(line));
            script.push('\n');
        }
    }
}

fn is_comment_or_blank(line: &str) -> bool {
    let whole_block = line.starts_with("/**") && line.find("*/").is_none_or(|end| end + 2 == line.len());
    line.is_empty() || line.starts_with("//") || line.starts_with('*') || whole_block
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_module_follows_its_imports_once() {
        let script = bundle("review.js");
        assert_eq!(script.matches("function html(").count(), 1);
        assert!(script.find("function html(") < script.find("function gamePage("));
        assert!(!script.contains("function boardPage("), "a review carries only the viewer");
    }

    #[test]
    fn the_bundle_has_no_imports_and_cannot_end_its_element() {
        for script in ["site.js", "review.js"].map(bundle) {
            assert!(!script.lines().any(|line| line.starts_with("import") || line.starts_with("export")));
            assert!(!script.contains("</script") && !script.contains("<!--"));
        }
    }

    #[test]
    fn top_level_names_are_unique() {
        let declared = |line: &'static str| {
            let line = line.trim_start_matches("export ").trim_start_matches("async ");
            let rest = ["function ", "const ", "let "].iter().find_map(|word| line.strip_prefix(word))?;
            rest.split(['(', ' ']).next()
        };
        let names = MODULES.iter().flat_map(|(_, source)| source.lines()).filter_map(declared);
        assert_eq!(names.duplicates().collect_vec(), [""; 0]);
    }
}
