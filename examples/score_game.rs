//! xqrank as a crate: reads a game, analyses it with the built-in engine and prints each side's scores.

use engine_adapters::{EngineSpec, Program};
use xiangqi::Side;
use xqrank::analysis::method::{self, Budget, Effort, OpeningCache};
use xqrank::{records, scoring};

const GAME: &str = "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 车一平二 炮８进４ 4. 炮五进四 马７进５ 0-1";

fn main() -> anyhow::Result<()> {
    let budget = Budget::from(Effort::Standard);
    let mut engine = engine_adapters::launch(&EngineSpec::new(Program::Builtin).sized_for(budget.nodes()))?;
    let calibration = method::calibrate(engine.as_mut())?;
    let openings = OpeningCache::default();

    for record in records::read_bytes(GAME.as_bytes(), None)? {
        let game = record.map_err(|reject| anyhow::anyhow!("{reject}"))?.game;
        let analysis = method::analyse(engine.as_mut(), &game, budget, calibration, &openings)?;
        for part in scoring::score_game(&game, &analysis, calibration).phases {
            println!("{}: Red {}, Black {}", part.phase, part.sides[Side::Red].score, part.sides[Side::Black].score);
        }
    }
    Ok(())
}
