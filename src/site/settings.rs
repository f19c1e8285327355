//! The `[site]` section of the config file.

use serde::{Deserialize, Serialize};

/// A language of the site.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// Simplified Chinese
    #[default]
    Zh,
    /// English
    En,
}

impl Language {
    pub(super) fn tag(self) -> &'static str {
        match self {
            Self::Zh => "zh-Hans",
            Self::En => "en",
        }
    }
}

/// How the site presents itself.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The language that a new reader sees. Both are always there.
    pub lang: Language,
    /// The name in the masthead.
    pub title: Option<String>,
    /// The name for readers of English, where it differs.
    pub title_en: Option<String>,
    /// Whether to label every page as the generated demo league.
    #[serde(skip)]
    pub demo: bool,
}

impl Settings {
    pub(super) fn title(&self, language: Language) -> &str {
        match language {
            Language::Zh => self.title.as_deref().unwrap_or("象棋棋谱质量榜"),
            Language::En => self.title_en.as_deref().or(self.title.as_deref()).unwrap_or("Xiangqi Quality Rankings"),
        }
    }
}
