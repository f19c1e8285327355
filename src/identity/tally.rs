//! Counting votes.

/// Each distinct value with its count, the most frequent first and ties in the values' order.
pub fn tally<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<(T, u32)> {
    weigh(values.into_iter().map(|value| (value, 1)))
}

/// [`tally`] for values that each count several times.
pub fn weigh<T: Ord>(votes: impl IntoIterator<Item = (T, u32)>) -> Vec<(T, u32)> {
    let mut votes: Vec<(T, u32)> = votes.into_iter().collect();
    votes.sort_unstable();
    votes.dedup_by(|next, first| {
        let is_same = next.0 == first.0;
        if is_same {
            first.1 += next.1;
        }
        is_same
    });
    votes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    votes
}

/// The most frequent value, and of those the least.
pub fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter().peekable();
    let first = values.next()?;
    if values.peek().is_none() {
        return Some(first);
    }
    tally(values.chain([first])).into_iter().next().map(|(value, _)| value)
}
