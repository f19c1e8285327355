// The data that the Rust side writes.

/** @typedef {"zh" | "en"} Language */
/** @typedef {"red" | "black"} Side */
/** @typedef {"overall" | "opening" | "middlegame" | "endgame"} Phase */
/** @typedef {"excitement" | "volatility"} Style */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Fault */
/** @typedef {"good" | "best" | "forced" | Fault} Judgement */
/** @typedef {"M" | "F"} Sex */

/**
 * What every page is told in its `#boot` element.
 * @typedef {object} Boot
 * @property {[chinese: string, english: string]} titles
 * @property {Language} lang
 * @property {boolean} demo
 */

/**
 * @typedef {object} Site
 * @property {Record<Phase | Style | "ratings" | "spellings" | "shelves", string>} files
 * @property {{games: number, analysed: number, players: number, latest: string}} totals
 * @property {Record<Phase, Library>} libraries
 * @property {Rules} rules
 * @property {Profile} profile
 * @property {number} scoringVersion
 * @property {{month: string, estimate: boolean, provisional: boolean} | null} ratingList
 * @property {boolean} boardRatingsEstimated
 */

/** @typedef {{engine: string, nodes: number, id: string}} Profile */
/** @typedef {{meanScore: number, meanExcitement: number, strata: Stratum[]}} Library */
/** @typedef {{draw: boolean, bucket: number, weight: number, mean: number | null}} Stratum */

/**
 * The `[boards]` section of the config file.
 * @typedef {object} Rules
 * @property {number} min_games
 * @property {number} min_plies
 * @property {number} min_draw_plies
 * @property {number} min_phase_plies
 * @property {number} excitement_buckets
 * @property {number} prior_games
 * @property {number} excitement_weight
 * @property {number} rating_band
 */

/**
 * @typedef {object} Listing
 * @property {number} rank
 * @property {number | null} moved Places gained since the last published list.
 * @property {boolean} new
 * @property {string} player
 * @property {string | null} team
 * @property {Sex | null} sex
 * @property {number} games
 * @property {number} value What the list is sorted by.
 */

/**
 * @typedef {object} QualityFigures
 * @property {[number, number]} interval
 * @property {[number, number]} ranks
 * @property {number} rawMean
 * @property {number} adjusted
 * @property {number} shrunk
 * @property {number | null} residual
 * @property {number} drawRate
 * @property {number} errors
 * @property {number} plies
 * @property {number} meanExcitement
 * @property {number | null} rating
 */

/** @typedef {Listing & QualityFigures} QualityRow */
/** @typedef {Listing & {meanExcitement: number}} StyleRow */
/** @typedef {Listing & {change: number | null}} RatingRow */

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {string[]} aliases
 * @property {string | null} team
 * @property {Sex | null} sex
 * @property {number} waiting Games that have yet to be analysed.
 * @property {Record<Phase, number>} counted
 * @property {{value: number | null, rank: number | null, status: string} | null} rating
 */

/** @typedef {{folds: Record<string, string>, readings: Record<string, string[]>}} Spellings */

/** @typedef {Record<Phase, [games: number, mean: number | null][]>} Samples A player's part of each stratum. */

/**
 * One game as one of its players had it.
 * @typedef {object} Outing
 * @property {string} id
 * @property {string} date
 * @property {string} event
 * @property {string} opponent
 * @property {Side} side
 * @property {"win" | "draw" | "loss" | "unknown"} result
 * @property {string | null} opening
 * @property {string | null} excluded Why the overall board leaves the game out.
 * @property {number | null} score
 * @property {number | null} errors
 */

/** @typedef {{name: string, known: boolean}} Seat */

/**
 * @typedef {object} PhaseScore
 * @property {Phase} phase
 * @property {number} plies
 * @property {number} excitement
 * @property {{score: number, errors: number}} red
 * @property {{score: number, errors: number}} black
 */

/**
 * @typedef {object} PackedGame
 * @property {string} id
 * @property {Seat} red
 * @property {Seat} black
 * @property {string} result
 * @property {string} date
 * @property {string} event
 * @property {string | null} opening
 * @property {string | null} excluded
 * @property {number} before The turns before the first move, counted from Red's move 1.
 * @property {PhaseScore[]} phases Empty until the game is analysed.
 * @property {string} numbers The start position and the moves; see `unpack.js`.
 */

/** @typedef {{words: string[], games: PackedGame[]}} GamePack */
/** @typedef {{from: number, to: number, chinese: string, wxf: string}} Move */
/** @typedef {{expected: number, loss: number, judgement: Judgement, fault: Fault | null, best: Move | null}} Verdict */
/** @typedef {Move & {side: Side, number: number, verdict: Verdict | null}} Ply */
/** @typedef {PackedGame & {start: string, plies: Ply[]}} Game */

export {};
