//! Sizes past which input is refused. Each is far above what real records need.

/// Plies in one game.
pub const PLIES: usize = 5_000;

/// Bytes in one record, comments and variations included.
pub const RECORD_BYTES: usize = 8 << 20;

/// Bytes in one name, title or other field.
pub const FIELD_BYTES: usize = 4_096;

/// Variations inside variations.
pub const VARIATION_DEPTH: usize = 1_000;

/// Layers of packing around a file; a `.tar.gz` is two.
pub const ARCHIVE_DEPTH: usize = 8;

/// Bytes to which any archive may expand.
pub const EXPANSION_BYTES: u64 = 256 << 20;

/// Further bytes of expansion for each byte of the archive.
pub const EXPANSION_RATIO: u64 = 100;
