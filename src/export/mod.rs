//! The boards and the store's tables, as users get them.

mod board_tables;
mod publish;
pub mod store_tables;

pub use board_tables::{Headings, board_table};
pub use publish::publish;
