//! The site's files, and its pages in a browser.

#[cfg(unix)]
pub mod browser;
mod files;
pub mod league;
#[cfg(unix)]
mod pages;
