//! The Chinese names of the boards and their columns, the published ones where there are any.

const CHINESE: [(&str, &str); 24] = [
    ("overall", "全局"),
    ("opening", "开局"),
    ("middlegame", "中局"),
    ("endgame", "残局"),
    ("excitement", "激烈度"),
    ("volatility", "波动度"),
    ("rank", "名次"),
    ("player", "棋手"),
    ("quality", "质量分"),
    ("raw_mean", "原始均分"),
    ("residual", "超额表现"),
    ("games", "谱数"),
    ("draw_rate", "和棋率"),
    ("errors_per_game", "平均失误"),
    ("mean_plies", "平均着数"),
    ("rating", "等级分"),
    ("adjusted", "个人校正均分"),
    ("shrunk", "校正分"),
    ("mean_excitement", "平均激烈度"),
    ("quality_low", "95%区间下限"),
    ("quality_high", "95%区间上限"),
    ("rank_best", "可能最高名次"),
    ("rank_worst", "可能最低名次"),
    ("rating_note", "等级分说明"),
];

/// A board's or a column's name in simplified Chinese; any other name stays as it is.
pub fn chinese(name: &str) -> &str {
    CHINESE.iter().find(|(english, _)| *english == name).map_or(name, |(_, chinese)| chinese)
}
