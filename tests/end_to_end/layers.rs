//! The flow goes one way: a module of the library uses only those that come before it.

use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

const FLOW: &str = "terminal output records tabular identity verdicts store import analysis queue scoring metrics \
                    ratings boards export review site demo config cli lib main";

#[test]
fn no_module_uses_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let place = |module: &str| FLOW.split_whitespace().position(|known| known == module);
    let paths = Regex::new(r"\bcrate::(?:\{([^;]*)\};|(\w+))").unwrap();
    let mut uses = 0;
    for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let module = Path::new(file.strip_prefix(&source).unwrap().iter().next().unwrap()).file_stem().unwrap();
        let own = place(module.to_str().unwrap()).unwrap_or_else(|| panic!("{module:?} has no place in the flow"));
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<String>();
        for (_, [names]) in paths.captures_iter(&code).map(|found| found.extract()) {
            for used in names.split(',').map(str::trim) {
                assert!(place(used).is_some_and(|used| used <= own), "{} uses {used}", file.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 100, "the pattern has stopped finding uses");
}
