//! Adam with weight decay, and the checkpoint that holds its state.

use engine::cpu::natively;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;

pub struct Adam {
    pub epochs_done: u32,
    pub parameters: Vec<f32>,
    momenta: Vec<f32>,
    variances: Vec<f32>,
}

impl Adam {
    pub fn new(parameters: Vec<f32>) -> Self {
        Self {
            epochs_done: 0,
            momenta: vec![0.0; parameters.len()],
            variances: vec![0.0; parameters.len()],
            parameters,
        }
    }

    pub fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        natively(
            #[inline(always)]
            || step(self, gradient, rate, decay),
        );
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let floats = [&self.parameters, &self.momenta, &self.variances].into_iter().flatten();
        self.epochs_done.to_le_bytes().into_iter().chain(floats.flat_map(|value| value.to_le_bytes())).collect()
    }

    /// `None` if the checkpoint is not of this many parameters.
    pub fn from_bytes(bytes: &[u8], count: usize) -> Option<Self> {
        let (epochs, floats) = bytes.as_chunks().0.split_first().filter(|(_, floats)| floats.len() == 3 * count)?;
        let part = |index: usize| floats[index * count..][..count].iter().copied().map(f32::from_le_bytes).collect();
        Some(Self {
            epochs_done: u32::from_le_bytes(*epochs),
            parameters: part(0),
            momenta: part(1),
            variances: part(2),
        })
    }
}

#[inline(always)]
fn step(adam: &mut Adam, gradient: &[f32], rate: f32, decay: f32) {
    /// Keeps the state of unused features from sinking into subnormal numbers, which are very slow.
    const FLOOR: f32 = 1e-12;
    let state = adam.momenta.iter_mut().zip(&mut adam.variances);
    for ((parameter, slope), (momentum, variance)) in adam.parameters.iter_mut().zip(gradient).zip(state) {
        let slope = slope + FLOOR;
        *momentum += (1.0 - MOMENTUM) * (slope - *momentum);
        *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope - *variance);
        *parameter -= rate * (*momentum / (variance.sqrt() + 1e-5) + decay * *parameter);
    }
}
