//! The one HTML file of the site, and of a review: styles, scripts and first data, all inline.

use askama::Template;
use serde::Serialize;

use super::bundle::bundle;
use super::{Language, Settings};

const BASE_STYLE: &str = include_str!("styles/base.css");
const SITE_STYLE: &str = include_str!("styles/site.css");
const GAME_STYLE: &str = include_str!("styles/game.css");

/// Which page to write.
#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Site,
    Review,
}

#[derive(Serialize)]
struct Boot<'a> {
    titles: [&'a str; 2],
    lang: Language,
    demo: bool,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: &'a str,
    boot: Boot<'a>,
    styles: &'a [&'a str],
    plain_rows: &'a [Vec<String>],
    data: String,
    script: String,
}

/// The page. `plain_rows` is the table for readers without scripts, such as search engines.
pub fn render(kind: Kind, settings: &Settings, data: &impl Serialize, plain_rows: &[Vec<String>]) -> String {
    let (entry, styles): (_, &[&str]) = match kind {
        Kind::Site => ("site.js", &[BASE_STYLE, SITE_STYLE, GAME_STYLE]),
        Kind::Review => ("review.js", &[BASE_STYLE, GAME_STYLE]),
    };
    let title = settings.title(settings.lang);
    let boot = Boot {
        titles: [Language::Zh, Language::En].map(|lang| settings.title(lang)),
        lang: settings.lang,
        demo: settings.demo,
    };
    Page { title, boot, styles, plain_rows, data: inert_json(data), script: bundle(entry) }.to_string()
}

/// JSON in which no text can end a script element or open a comment.
fn inert_json(value: &impl Serialize) -> String {
    to_json(value).replace('<', "\\u003c")
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the site's data has only text keys")
}
