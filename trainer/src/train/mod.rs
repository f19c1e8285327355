//! Fits the network to labelled positions.

mod model;
mod optimiser;
mod samples;

use std::path::PathBuf;

use anyhow::Context;
use fastrand::Rng;

use self::model::{Model, PARAMETERS};
use self::optimiser::Adam;
use self::samples::{Samples, Targets};

const BATCH: usize = 4096;
/// Steps over which the rate rises from zero, while Adam learns the size of each gradient.
const WARM_UP: f32 = 300.0;

/// Train a network. A checkpoint beside it is written after each epoch, and picked up when the command is repeated
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Shards from `label`
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Shards that only measure the fit
    #[arg(long, required = true, num_args = 1..)]
    validation: Vec<PathBuf>,
    #[command(flatten)]
    targets: Targets,
    /// Passes over the positions
    #[arg(long, default_value_t = 20)]
    epochs: u32,
    /// The learning rate, which falls in a straight line to zero
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// Weight decay
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
    /// The network file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let load = |paths: &[PathBuf], targets: Targets| -> anyhow::Result<Samples> {
        let mut samples = Samples::default();
        paths.iter().try_for_each(|path| samples.add_shard(path, targets))?;
        Ok(samples)
    };
    let (training, validation) = (load(&args.shards, args.targets)?, load(&args.validation, Targets::SEARCHES_ALONE)?);
    eprintln!("{} positions", training.list.len());

    let checkpoint = args.out.with_added_extension("checkpoint");
    let mut adam = if checkpoint.exists() {
        Adam::from_bytes(&std::fs::read(&checkpoint)?, PARAMETERS)
            .with_context(|| format!("{} belongs to a network of another shape", checkpoint.display()))?
    } else {
        Adam::new(model::initial_parameters(&mut Rng::with_seed(0)))
    };
    let (mut model, mut gradient) = (Model::new(), vec![0.0; PARAMETERS]);
    model.set_parameters(&adam.parameters);
    let batches = training.list.len().div_ceil(BATCH);
    for epoch in adam.epochs_done..args.epochs {
        // An epoch depends only on its number and the checkpoint, so a resumed run ends with the same bytes.
        let (mut rng, mut order, mut loss) = (Rng::with_seed(epoch.into()), training.list.clone(), 0.0);
        rng.shuffle(&mut order);
        for (batch, step) in order.chunks(BATCH).zip(epoch as usize * batches..) {
            loss += model.loss(&training, batch, &mut rng, Some(&mut gradient));
            let remaining = 1.0 - step as f32 / (args.epochs as usize * batches) as f32;
            adam.step(&gradient, args.rate * remaining.min(step as f32 / WARM_UP), args.decay);
            model.set_parameters(&adam.parameters);
        }
        adam.epochs_done += 1;
        crate::write_whole(&checkpoint, &adam.to_bytes())?;
        let held_out = model.loss(&validation, &validation.list, &mut rng, None) / validation.list.len() as f32;
        eprintln!("epoch {}: training {:.6}, validation {held_out:.6}", epoch + 1, loss / order.len() as f32);
    }
    crate::write_whole(&args.out, &model.quantised())
}
