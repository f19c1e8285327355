//! The `tabular` stage.
