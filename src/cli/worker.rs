//! `xqrank worker`.

use std::num::NonZeroUsize;

use super::Context;
use super::analyze::{EngineOptions, job_count, jobs};
use crate::analysis::Stop;
use crate::queue;

const EXAMPLES: &str = "\
Examples:
  xqrank worker --queue nats://10.0.0.5:4222
  xqrank worker --queue tls://10.0.0.5:4222 --queue-ca ca.pem --engine ./pikafish --jobs 8";

/// Analyse queued games for a coordinator; needs no store
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("queue", |queue| queue.required(true)))]
#[command(mut_arg("engine", |engine| engine.help("`builtin`, or a UCI or UCCI program [default: builtin]")))]
pub struct Args {
    #[command(flatten)]
    engine: EngineOptions,
    /// How many engines run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = job_count)]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    queue: queue::Access,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let settings = &context.config.analysis;
    let choice = args.engine.request(settings).choice(None);
    Ok(queue::work(&args.queue, &choice, jobs(args.jobs, settings), settings, &Stop::on_signals()?)?)
}
