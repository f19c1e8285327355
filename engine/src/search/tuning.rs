//! The numbers that steer the search.

use serde::Deserialize;

/// Margins are centipawns and depths are plies. The trainer's matches compare one set of values with another.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// Half the first window around the last iteration's score.
    pub aspiration: i32,
    /// Reverse futility: the lead over beta, for each ply, at which a node is not searched.
    pub reverse_futility: i32,
    /// The least depth for a null move.
    pub null_move_depth: i32,
    /// The plies by which every null move is reduced.
    pub null_move_reduction: i32,
    /// Futility: what a quiet move might gain, to begin with.
    pub futility_base: i32,
    /// Futility: what it might gain with each ply.
    pub futility_per_ply: i32,
    /// Late-move pruning: the moves that are searched at any depth.
    pub late_moves: i32,
    /// What a capture may lose in the exchange, for each ply.
    pub losing_capture: i32,
    /// What a quiet move may lose in the exchange, for the square of the depth.
    pub losing_quiet: i32,
    /// The least depth for a singular extension.
    pub singular_depth: i32,
    /// The least depth at which a node with no hash move is searched a ply less.
    pub unhashed_depth: i32,
    /// Late-move reduction, in 1024ths of a ply: the part that every late move gets.
    pub reduction_base: i32,
    /// The part that grows with the logarithms of depth and move number.
    pub reduction_growth: i32,
    /// The history that saves a ply of reduction.
    pub history_per_ply: i32,
    /// The reduction that a check is spared.
    pub check_relief: i32,
    /// What a capture in quiescence might gain beyond its victim.
    pub delta: i32,
    /// How much of the learnt error of the evaluation is corrected, in 64ths.
    pub correction: i32,
    /// How much a quiet move gains in the ordering by leaving an attacked point, for each centipawn of the piece.
    pub flight: i32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            aspiration: 20,
            reverse_futility: 55,
            null_move_depth: 2,
            null_move_reduction: 3,
            futility_base: 220,
            futility_per_ply: 60,
            late_moves: 16,
            losing_capture: 90,
            losing_quiet: 15,
            singular_depth: 6,
            unhashed_depth: 4,
            reduction_base: 800,
            reduction_growth: 440,
            history_per_ply: 9000,
            check_relief: 1024,
            delta: 130,
            correction: 64,
            flight: 24,
        }
    }
}
