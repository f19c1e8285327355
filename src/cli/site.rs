//! `xqrank site`.

use std::io::{self, Write};

use indicatif::DecimalBytes;

use super::Context;
use crate::boards::Request;
use crate::site::{self, Language, Settings};
use crate::store::{Kind, Store};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  xqrank site                                   update xqrank-out/site
  xqrank site --lang en --title \"Riverside Xiangqi Club\"";

/// Write the static site: boards, players and games
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    options: Options,
}

/// What `site`, `run` and `review` take.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    /// The language that pages open in; readers can switch [default: zh]
    #[arg(long, value_enum)]
    lang: Option<Language>,
    /// The name at the top of every page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

impl Options {
    /// The config file's settings, with these options on top.
    pub fn settings(&self, context: &Context) -> Settings {
        let configured = context.config.site.clone();
        let settings = Settings { lang: self.lang.unwrap_or(configured.lang), ..configured };
        match &self.title {
            Some(title) => Settings { title: Some(title.clone()), title_en: None, ..settings },
            None => settings,
        }
    }
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    build(context, &Store::open(&context.store)?, &args.options)
}

/// Updates the site with the last ranking's settings.
pub fn build(context: &Context, store: &Store, options: &Options) -> anyhow::Result<()> {
    let request = Request::last(store, &context.config.boards)?;
    let settings = Settings { demo: store.kind()? == Kind::Demo, ..options.settings(context) };
    let report = site::build(store, &request, &settings, &context.out)?;
    let index = terminal::plain(&report.index.display().to_string());
    let (size, written) = (DecimalBytes(report.bytes), DecimalBytes(report.written_bytes));
    Ok(writeln!(
        io::stdout(),
        "Site: {index} ({} files, {size}; wrote {}, {written})",
        report.files,
        report.written_files
    )?)
}
