//! The events file.

use rustc_hash::FxHashMap;

use super::Input;
use crate::identity::fold;
use crate::ratings::eligibility::Facts;
use crate::tabular::{Column, Error, headings};

const COLUMNS: &[Column] = &[
    Column::required("event", headings::EVENT),
    Column::optional("official", &["官方", "是否官方", "官方赛事", "官方性质"]),
    Column::optional("first_prize", &["winner's prize", "冠军奖金", "第一名奖金"]),
    Column::optional("total_prize", &["prize fund", "total prizes", "总奖金", "奖金总额"]),
    Column::optional("rounds", &["轮数", "总轮数", "轮次"]),
    Column::optional("standings", &["final standings", "最终排名", "排名完整"]),
];
const EVENT: usize = 0;
const OFFICIAL: usize = 1;
const FIRST_PRIZE: usize = 2;
const TOTAL_PRIZE: usize = 3;
const ROUNDS: usize = 4;
const STANDINGS: usize = 5;

/// The facts of each event, by its folded name.
pub(in crate::ratings) fn read_events(input: Input) -> Result<FxHashMap<String, Facts>, Error> {
    let mut table = input.open(COLUMNS)?;
    let mut events = FxHashMap::default();
    while let Some(row) = table.next_row()? {
        let facts = Facts {
            is_official: row.flag(OFFICIAL)?.unwrap_or(false),
            first_prize: row.number(FIRST_PRIZE)?.unwrap_or(0.0),
            total_prize: row.number(TOTAL_PRIZE)?.unwrap_or(0.0),
            rounds: row.integer(ROUNDS)?,
            has_standings: row.flag(STANDINGS)?.unwrap_or(true),
        };
        if events.insert(fold(row.required(EVENT)?), facts).is_some_and(|earlier| earlier != facts) {
            return Err(row.error(EVENT, "is listed twice with different facts; give each edition its own name"));
        }
    }
    Ok(events)
}
