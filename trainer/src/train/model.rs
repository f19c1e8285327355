//! The network in floating point: its output, its gradient and its quantised file.

use engine::cpu::natively;
use engine::eval::{ACTIVATION_ONE, BOARD_WIDTH, CENTIPAWNS_PER_UNIT, OUTPUT_WEIGHT_ONE, PLAY_WIDTH, STAGES, features};
use fastrand::Rng;
use xiangqi::{Piece, Role, Side, Square};

use super::samples::{Sample, Samples, sigmoid};

const BOARD_WEIGHTS: usize = features::BOARD * BOARD_WIDTH;
const HIDDEN_WEIGHTS: usize = BOARD_WEIGHTS + features::PLAY * PLAY_WIDTH;
const HIDDEN: usize = 2 * BOARD_WIDTH + PLAY_WIDTH;
/// The output weights of one stage, with its bias.
const OUTPUT: usize = HIDDEN + 1;
const WEIGHTS: usize = HIDDEN_WEIGHTS + STAGES * OUTPUT;

/// Each weight is the sum of a part of its own and parts that it shares: with the same piece on every point, on its
/// rank, and on its file, or with the other stages. Rare features so start from what their neighbours have learnt.
const SHARED_ROWS: usize = Piece::COUNT * (1 + 10 + 9);
pub const PARAMETERS: usize = WEIGHTS + SHARED_ROWS * BOARD_WIDTH + OUTPUT;

/// Small random values for the weights' own parts.
pub fn initial_parameters(rng: &mut Rng) -> Vec<f32> {
    let mut parameters = vec![0.0; PARAMETERS];
    parameters[..WEIGHTS].fill_with(|| 0.1 * (rng.f32() - 0.45));
    parameters
}

/// Calls `visit` with the start of a run of weights, the start of a shared part of them, and its length.
fn each_share(mut visit: impl FnMut(usize, usize, usize)) {
    for feature in 0..features::BOARD {
        let (piece, square) = (feature / Square::COUNT, feature % Square::COUNT);
        for part in [0, 1 + square / 9, 11 + square % 9] {
            visit(feature * BOARD_WIDTH, WEIGHTS + (piece * 20 + part) * BOARD_WIDTH, BOARD_WIDTH);
        }
    }
    (0..STAGES).for_each(|stage| visit(HIDDEN_WEIGHTS + stage * OUTPUT, PARAMETERS - OUTPUT, OUTPUT));
}

pub struct Model {
    /// In the order of the network's file.
    weights: Vec<f32>,
    /// For a position as it is and mirrored, and for the mover and the opponent: the row of each mover's feature.
    rows: [[Vec<u16>; 2]; 2],
}

impl Model {
    pub fn new() -> Self {
        let rows = [false, true].map(|mirror| Side::ALL.map(|viewer| view_rows(viewer, mirror)));
        Self { weights: vec![0.0; WEIGHTS], rows }
    }

    pub fn set_parameters(&mut self, parameters: &[f32]) {
        self.weights.copy_from_slice(&parameters[..WEIGHTS]);
        each_share(|own, shared, length| add(&mut self.weights[own..][..length], &parameters[shared..][..length]));
        let largest = 127.0 / f32::from(OUTPUT_WEIGHT_ONE);
        self.weights[HIDDEN_WEIGHTS..].iter_mut().for_each(|weight| *weight = weight.clamp(-largest, largest));
    }

    /// The sum of squared errors over `batch`. Its gradient by the parameters is written to `gradient`, if given.
    pub fn loss(&self, samples: &Samples, batch: &[Sample], rng: &mut Rng, mut gradient: Option<&mut [f32]>) -> f32 {
        gradient.iter_mut().for_each(|gradient| gradient.fill(0.0));
        let loss = natively(
            #[inline(always)]
            || pass(self, samples, batch, rng, gradient.as_deref_mut()),
        );
        if let Some((own, shares)) = gradient.map(|gradient| gradient.split_at_mut(WEIGHTS)) {
            each_share(|from, to, length| add(&mut shares[to - WEIGHTS..][..length], &own[from..][..length]));
        }
        loss
    }

    /// The file that `Network::from_bytes` reads.
    pub fn quantised(&self) -> Vec<u8> {
        let scale = |index: usize| match index.checked_sub(HIDDEN_WEIGHTS) {
            None => f32::from(ACTIVATION_ONE),
            Some(output) if output % OUTPUT == HIDDEN => CENTIPAWNS_PER_UNIT as f32,
            Some(_) => f32::from(OUTPUT_WEIGHT_ONE),
        };
        let integers = self.weights.iter().enumerate().map(|(index, weight)| (weight * scale(index)).round() as i16);
        integers.flat_map(i16::to_le_bytes).collect()
    }
}

/// Takes the mover for Red.
fn view_rows(viewer: Side, mirror: bool) -> Vec<u16> {
    let mut rows = vec![0; features::BOARD];
    for piece in Side::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| Piece { side, role })) {
        for square in Square::all() {
            let seen = features::board(viewer, piece, if mirror { square.mirrored() } else { square });
            rows[features::board(Side::Red, piece, square)] = seen as u16;
        }
    }
    rows
}

#[inline(always)]
fn pass(model: &Model, samples: &Samples, batch: &[Sample], rng: &mut Rng, mut gradient: Option<&mut [f32]>) -> f32 {
    let mut loss = 0.0;
    // Gathering a batch first lets its cache misses overlap.
    let gathered: Vec<u16> = batch.iter().flat_map(|&sample| samples.features(sample)).copied().collect();
    let mut rest = &gathered[..];
    for &sample in batch {
        let (board, play) = sample.split_features(&mut rest);
        let views = &model.rows[usize::from(rng.bool())];
        let view = |viewer: usize| board.iter().map(move |&feature| usize::from(views[viewer][usize::from(feature)]));
        let plays = || play.iter().map(|&feature| usize::from(feature));

        let mut hidden = [0.0; HIDDEN];
        hidden[..BOARD_WIDTH].copy_from_slice(&sum_rows::<BOARD_WIDTH>(&model.weights, view(0)));
        hidden[BOARD_WIDTH..][..BOARD_WIDTH].copy_from_slice(&sum_rows::<BOARD_WIDTH>(&model.weights, view(1)));
        hidden[2 * BOARD_WIDTH..].copy_from_slice(&sum_rows::<PLAY_WIDTH>(&model.weights[BOARD_WEIGHTS..], plays()));
        let output = HIDDEN_WEIGHTS + usize::from(sample.stage) * OUTPUT;
        let weights = &model.weights[output..][..OUTPUT];
        let mut lanes = [0.0_f32; 16];
        for (values, weights) in hidden.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
            (0..16).for_each(|lane| lanes[lane] += values[lane].clamp(0.0, 1.0).powi(2) * weights[lane]);
        }
        let predicted = sigmoid(lanes.iter().sum::<f32>() + weights[HIDDEN]);
        let error = predicted - sample.target;
        loss += error * error;

        let Some(gradient) = gradient.as_deref_mut() else { continue };
        let slope = 2.0 * error * predicted * (1.0 - predicted);
        let output_gradient = &mut gradient[output..][..OUTPUT];
        output_gradient[HIDDEN] += slope;
        for unit in 0..HIDDEN {
            let clipped = hidden[unit].clamp(0.0, 1.0);
            output_gradient[unit] += slope * clipped * clipped;
            hidden[unit] = if clipped < 1.0 { 2.0 * clipped * slope * weights[unit] } else { 0.0 };
        }
        add_to_rows::<BOARD_WIDTH>(gradient, view(0), &hidden);
        add_to_rows::<BOARD_WIDTH>(gradient, view(1), &hidden[BOARD_WIDTH..]);
        add_to_rows::<PLAY_WIDTH>(&mut gradient[BOARD_WEIGHTS..], plays(), &hidden[2 * BOARD_WIDTH..]);
    }
    loss
}

/// Floats that fit in registers together.
const TILE: usize = 32;

#[inline(always)]
fn sum_rows<const WIDTH: usize>(table: &[f32], rows: impl Iterator<Item = usize> + Clone) -> [f32; WIDTH] {
    let mut sum = [0.0; WIDTH];
    for (tile, out) in sum.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
        let mut part = [0.0; TILE];
        for row in rows.clone() {
            add(&mut part, &table[row * WIDTH + tile * TILE..][..TILE]);
        }
        *out = part;
    }
    sum
}

#[inline(always)]
fn add_to_rows<const WIDTH: usize>(table: &mut [f32], rows: impl Iterator<Item = usize>, values: &[f32]) {
    for row in rows {
        add(&mut table[row * WIDTH..][..WIDTH], &values[..WIDTH]);
    }
}

#[inline(always)]
fn add(sum: &mut [f32], values: &[f32]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_the_size_that_the_engine_reads() {
        engine::eval::Network::from_bytes(&Model::new().quantised()).unwrap();
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut samples = Samples::default();
        samples.add(&Default::default(), 0.9).unwrap();
        let (mut model, mut gradient) = (Model::new(), vec![0.0; PARAMETERS]);
        let mut parameters = initial_parameters(&mut Rng::with_seed(1));
        let mut loss = |parameters: &[f32], gradient: Option<&mut [f32]>| {
            model.set_parameters(parameters);
            model.loss(&samples, &samples.list, &mut Rng::with_seed(1), gradient)
        };
        let before = loss(&parameters, Some(&mut gradient));
        let step = 1e-3;
        parameters.iter_mut().zip(&gradient).for_each(|(parameter, slope)| *parameter -= step * slope);
        let expected = step * gradient.iter().map(|slope| slope * slope).sum::<f32>();
        assert!(((before - loss(&parameters, None)) / expected - 1.0).abs() < 0.05);
    }
}
