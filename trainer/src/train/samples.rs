//! Labelled positions, reduced to the network's features.

use std::path::Path;

use anyhow::Context;
use engine::eval::{features, is_book_draw};
use xiangqi::Position;

use crate::walk::{Step, Walk};

/// How the labels become targets.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Targets {
    /// The share of a real game's result in the target
    #[arg(long, default_value_t = 0.1)]
    result_weight: f32,
    /// How many positions along each expected line share its score
    #[arg(long, default_value_t = 4)]
    line_plies: usize,
}

impl Targets {
    /// The teacher's own scores and nothing else, so that fits with different targets can be compared.
    pub const SEARCHES_ALONE: Self = Self { result_weight: 0.0, line_plies: 1 };
}

/// One position. Its features lie in the shared pool: the mover's view of the board, then the play features.
#[derive(Clone, Copy)]
pub struct Sample {
    start: u32,
    pieces: u8,
    plays: u8,
    pub stage: u8,
    /// The mover's expected score.
    pub target: f32,
}

#[derive(Default)]
pub struct Samples {
    pub list: Vec<Sample>,
    pool: Vec<u16>,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Samples {
    pub fn add_shard(&mut self, path: &Path, targets: Targets) -> anyhow::Result<()> {
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        for (line, number) in text.lines().zip(1..) {
            let added = line.parse().and_then(|walk| self.add_walk(&walk, targets));
            added.with_context(|| format!("{}, line {number}", path.display()))?;
        }
        Ok(())
    }

    fn add_walk(&mut self, walk: &Walk, targets: Targets) -> anyhow::Result<()> {
        let mut position = walk.lead_in.end().clone();
        for step in &walk.steps {
            let searched = sigmoid(step.centipawns as f32 / Step::SCALE as f32);
            let mut target =
                step.result.map_or(searched, |result| searched + targets.result_weight * (result - searched));
            // Where the walk follows the line, its positions get searches of their own.
            let plies = if step.pv.first() == Some(&step.played) { 1 } else { targets.line_plies };
            let mut along = position.clone();
            for &mv in step.pv.iter().take(plies) {
                // The search settles captures and checks, so the network is only asked about calm positions.
                if along.role_at(mv.to).is_none() && !along.is_check() {
                    self.add(&along, target)?;
                }
                along.try_play(mv)?;
                target = 1.0 - target;
            }
            position.try_play(step.played)?;
        }
        Ok(())
    }

    pub fn add(&mut self, position: &Position, target: f32) -> anyhow::Result<()> {
        let mover = position.turn();
        if is_book_draw(position, if target > 0.5 { mover } else { !mover }) {
            return Ok(());
        }
        let start = self.pool.len();
        self.pool.extend(position.placement().map(|(square, piece)| features::board(mover, piece, square) as u16));
        let pieces = self.pool.len() - start;
        self.pool.extend(features::PlayFeatures::default().of(position));
        self.list.push(Sample {
            start: start.try_into().context("there are too many positions")?,
            pieces: pieces as u8,
            plays: (self.pool.len() - start - pieces) as u8,
            stage: features::stage(position) as u8,
            target,
        });
        Ok(())
    }

    #[inline]
    pub fn features(&self, sample: Sample) -> &[u16] {
        &self.pool[sample.start as usize..][..usize::from(sample.pieces + sample.plays)]
    }
}

impl Sample {
    /// Takes this sample's board features and play features from the front of `features`.
    #[inline]
    pub fn split_features<'a>(self, features: &mut &'a [u16]) -> (&'a [u16], &'a [u16]) {
        let mut take = |count: u8| features.split_off(..count.into()).expect("the features were gathered");
        (take(self.pieces), take(self.plays))
    }
}
