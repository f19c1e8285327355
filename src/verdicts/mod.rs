//! What an engine said and under which profile: the values that analysis makes, the store keeps and scoring reads.

mod analysis;
mod budget;
mod calibration;
mod engine_choice;
mod profile;

pub use analysis::{Analysis, InvalidAnalysis, Verdict};
pub use budget::{Budget, Effort};
pub use calibration::Calibration;
pub use engine_choice::EngineChoice;
pub use profile::Profile;
