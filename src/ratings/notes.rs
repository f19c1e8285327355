//! What a run tells the user beside the list.

const MOST_EXAMPLES: usize = 20;

/// Lines for standard error. They hold users' text as it was read.
#[derive(Debug, Default)]
pub(super) struct Notes(pub Vec<String>);

impl Notes {
    pub fn push(&mut self, note: String) {
        self.0.push(note);
    }

    /// A heading with the first few of its cases below it, or nothing if there are none.
    pub fn list(&mut self, heading: &str, cases: impl ExactSizeIterator<Item = String>) {
        let total = cases.len();
        if total > 0 {
            self.push(format!("{heading} ({total}):"));
            self.0.extend(cases.take(MOST_EXAMPLES).map(|case| format!("  {case}")));
            self.0.extend((total > MOST_EXAMPLES).then(|| format!("  and {} more", total - MOST_EXAMPLES)));
        }
    }
}
