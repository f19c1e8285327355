//! `xqrank profiles`.

use std::io::{self, Write};

use super::Context;
use crate::analysis::duration;
use crate::analysis::status::{ProfileStatus, Status};
use crate::output::{Column, Table};
use crate::store::{Store, StoreError};

const EXAMPLES: &str = "\
Examples:
  xqrank profiles
  xqrank profiles --use 3fa2    switch the boards and later runs to this profile";

/// List the engines and budgets that were used, and how far each has got
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Use this profile for the boards and for later runs, whether or not it has caught up
    #[arg(long = "use", value_name = "PROFILE")]
    switch: Option<String>,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let store = Store::open(&context.store)?;
    if let Some(wanted) = args.switch {
        store.switch_to(store.board_profile(Some(&wanted))?.key)?;
    }
    let profiles = Status::of(&store)?.profiles;
    if profiles.is_empty() {
        writeln!(io::stderr(), "{}", StoreError::NothingAnalysed)?;
    } else {
        writeln!(io::stdout(), "{}", table(&profiles))?;
    }
    Ok(())
}

pub(super) fn table(profiles: &[ProfileStatus]) -> Table<'static> {
    let columns = vec![
        Column::text("profile"),
        Column::text("used for"),
        Column::integer("analysed"),
        Column::integer("failed"),
        Column::integer("waiting"),
        Column::text("time left"),
        Column::text("engine and budget"),
    ];
    let row = |status: &ProfileStatus| {
        let uses = [(status.active, "analysis"), (status.boards, "boards")];
        let uses = itertools::join(uses.into_iter().filter_map(|(is_used, name)| is_used.then_some(name)), ", ");
        let time_left = status.seconds_left.filter(|_| status.waiting > 0).map(duration::rough);
        let [analysed, failed, waiting] =
            [status.analysed, status.failed, status.waiting].map(|games| (games as i64).into());
        let (id, described) = (status.id.clone(), status.profile.to_string());
        vec![id.into(), uses.into(), analysed, failed, waiting, time_left.into(), described.into()]
    };
    Table { name: "profiles", columns, rows: profiles.iter().map(row).collect() }
}
