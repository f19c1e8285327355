// The site's English. `words-zh.js` has the same keys.

/** @import {Site} from "./types.js" */

/** @type {(count: number, noun: string) => string} */
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const ENGLISH = {
  otherLanguage: "中文",
  madeWith: "Made with xqrank",
  demo: "Generated demo league",
  pages: { board: "Rankings", plots: "Plots", method: "Method" },
  groups: { quality: "Quality", style: "Style", results: "Results" },
  boards: {
    overall: "Overall",
    opening: "Opening",
    middlegame: "Middlegame",
    endgame: "Endgame",
    excitement: "Excitement",
    volatility: "Volatility",
    ratings: "Rating list",
  },
  boardTitles: {
    overall: "Overall quality",
    opening: "Opening quality",
    middlegame: "Middlegame quality",
    endgame: "Endgame quality",
    excitement: "Excitement",
    volatility: "Volatility",
    ratings: "Rating list",
  },
  boardLeads: {
    overall: "How well each player plays, with every move compared with an engine's best.",
    opening: "How well each player plays the opening.",
    middlegame: "How well each player plays the middlegame.",
    endgame: "How well each player plays the endgame.",
    excitement: "Whose games are the fiercest. This measures style, not strength.",
    volatility: "Whose games vary most between calm and fierce. This measures style, not strength.",
    ratings: "Whom each player has beaten, from results alone.",
  },
  totals: { analysed: "Games analysed", players: "Players", threshold: "Games to be listed" },
  columns: {
    rank: ["Rank"],
    player: ["Player"],
    quality: ["Quality", "The corrected score from 1 to 10, by which the board is sorted"],
    interval: ["95% interval", "Where the quality plausibly lies, given the luck of which games were played"],
    ranks: ["Rank range", "The ranks that the intervals allow"],
    rawMean: ["Raw mean", "The plain mean of the game scores"],
    residual: ["Residual", "How far above or below players of the same rating"],
    games: ["Games", "Games that count on this board"],
    ratedGames: ["Games", "All rated games so far"],
    drawRate: ["Draws"],
    errors: ["Errors", "Mistakes and blunders per game"],
    plies: ["Length", "Mean moves per game, both sides together"],
    rating: ["Rating"],
    change: ["Change", "Since the previous list"],
    excitement: ["Excitement", "From 0 to 100, drawn towards the library's mean when games are few"],
    volatility: ["Volatility", "The standard deviation of excitement"],
    meanExcitement: ["Mean excitement"],
  },
  estimatedRating: "Rating (est.)",
  estimateNote: "Ratings are an estimate from the games in this library, not an official list.",
  provisional: " Provisional: this month is not yet published.",
  intervalNote: "Bars are 95% intervals. Where two overlap widely, the games so far cannot tell those players apart.",
  newEntry: "new",
  searchHint: "Search: name or pinyin",
  filters: { sex: "All players", team: "All teams" },
  sexFilters: { M: "Men", F: "Women" },
  sexes: { M: "Male", F: "Female" },
  noMatch: "No player matches.",
  notListed: "Not on this list",
  ratingStatus: {
    unrated: "Not yet rated",
    inactive: "Inactive: no recent rated game",
    delisted: "Delisted: the rating fell below the list's floor",
  },
  notFound: "Not found",
  notFoundAdvice: "This player or game is not on the site. Try the search on the rankings page.",
  loadFailedTitle: "Could not load this page",
  loadFailed: "The connection was lost, or the site has been updated. Please reload.",
  unknownPlayer: "unknown",
  sides: { red: "Red", black: "Black" },
  playing: { red: "As Red", black: "As Black" },
  results: { win: "W", draw: "D", loss: "L", unknown: "?" },
  outcomes: { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "*": "v" },
  judgements: {
    good: "Good",
    best: "Best",
    forced: "Forced",
    inaccuracy: "Inaccuracy",
    mistake: "Mistake",
    blunder: "Blunder",
  },
  exclusions: {
    "short-game": "too short",
    "short-draw": "short draw",
    "short-phase": "too few moves to score",
    "no-result": "no result",
    unidentified: "a player is unidentified",
    "set-position": "handicap or set position",
    excluded: "excluded by the organiser",
    "not-analysed": "not yet analysed",
  },
  openings: {
    "screen-horses": "Central Cannon v Screen Horses",
    "sandwiched-horses": "Central Cannon v Sandwiched Horses",
    "same-direction-cannons": "Same-Direction Cannons",
    "opposite-direction-cannons": "Opposite-Direction Cannons",
    "central-cannon": "Central Cannon, other replies",
    elephant: "Elephant Opening",
    "pawn-against-pawn": "Pawn v Pawn",
    "pawn-against-cannon": "Pawn v Pawn-Base Cannon",
    pawn: "Pawn Opening, other replies",
    horse: "Horse Opening",
    "cross-palace-cannon": "Cross-Palace Cannon",
    "palace-corner-cannon": "Palace-Corner Cannon",
    other: "Other openings",
  },
  /** @type {(date: string) => string} */
  gamesThrough: (date) => `Games up to ${date}`,
  /** @type {(engine: string, nodes: string) => string} */
  analysedBy: (engine, nodes) => `Analysed by ${engine} at ${nodes} nodes a position`,
  /** @type {(month: string) => string} */
  listMonth: (month) => ` Games up to ${month}.`,
  /** @type {(count: string) => string} */
  showMore: (count) => `Show more (${count} left)`,
  /** @type {(count: string) => string} */
  andMore: (count) => `And ${count} more.`,
  /** @type {(places: number) => string} */
  movedHint: (places) =>
    `${places > 0 ? "Up" : "Down"} ${plural(Math.abs(places), "place")} since the last published list`,
  /** @type {(shown: number, all: number) => string} */
  playerCount: (shown, all) => `${shown === all ? "" : `${shown} of `}${plural(all, "player")} listed`,
  /** @type {(count: number) => string} */
  gameCount: (count) => plural(count, "game"),
  /** @type {(needed: number) => string} */
  nobodyListed: (needed) => `Nobody yet has the ${plural(needed, "counted game")} needed.`,
  /** @type {(counted: number, needed: number, missing: number) => string} */
  lacks: (counted, needed, missing) => `Needs ${plural(missing, "more counted game")}: has ${counted} of ${needed}`,
  /** @type {(count: number) => string} */
  waiting: (count) => `, and ${count} not yet analysed`,
  plots: {
    lead: "Every listed player at a glance. Choose a dot to open that player.",
    rating: "Who is underrated?",
    ratingNote:
      "Players above the dashed trend play better than their results say. Green is above their rating band's level, red below it.",
    noRatings: "No listed player has a rating yet.",
    underrated: "Better than their rating",
    overrated: "Results ahead of their play",
    style: "Fierce or calm, and how accurate?",
    styleNote: "The upper right is the rarest kind of play: sharp games with few errors.",
    fiercest: "Fiercest",
    calmest: "Calmest",
  },
  player: {
    overallRank: "Overall rank",
    field: "Against the listed players",
    fieldNote: "The columns are all listed players; the dot and bar are this player and the 95% interval.",
    styleNote: "How fierce the games are, and how much that varies.",
    unlisted: "Not listed",
    trend: "Score by year",
    trendNote: "Raw means. A larger dot has more games; the dashed line is the library's mean.",
    ratingHistory: "Rating history",
    ratingNote: "At the end of each month played.",
    repertoire: "By colour and opening",
    repertoireNote: "Counted games only.",
    colour: "Colour",
    opening: "Opening",
    tally: "W / D / L",
    points: "Points",
    meanScore: "Score",
    extremes: "Best and worst games",
    best: "Highest scores",
    worst: "Lowest scores",
    games: "All games",
    date: "Date",
    opponent: "Opponent",
    result: "Result",
    event: "Event",
    leftOut: "Not counted",
    /** @type {(rank: number, field: string) => string} */
    place: (rank, field) => `No. ${rank} of ${field}`,
    /** @type {(all: string, counted: string, reasons: string[]) => string} */
    gamesNote: (all, counted, reasons) =>
      `${all} found, ${counted} counted.${reasons.length ? ` Left out: ${reasons.join("; ")}.` : ""}`,
  },
  steps: {
    title: "From raw mean to rank",
    adjustedTitle: "Like for like",
    adjusted: "Reweighted to the library's mix of drawn and decisive, calm and fierce games.",
    shrunkTitle: "Shrinkage",
    excitementTitle: "Excitement term",
    /** @type {(games: string) => string} */
    raw: (games) => `The plain mean of ${games} counted games.`,
    /** @type {(games: number, adjusted: string, prior: number, mean: string) => string} */
    shrunk: (games, adjusted, prior, mean) =>
      `(${games} × ${adjusted} + ${prior} × library mean ${mean}) ÷ ${games + prior}`,
    /** @type {(own: string, library: string) => string} */
    excitement: (own, library) => `Mean excitement ${own}, against the library's ${library}.`,
    /** @type {(quality: string, interval: string, ranks: string) => string} */
    outcome: (quality, interval, ranks) => `Quality ${quality}, 95% interval ${interval}, rank range ${ranks}.`,
    strata: {
      title: "Show the strata",
      note: "The result is the library's mean plus the weighted mean of the differences, over the strata in which the player has games.",
      draw: "Draw",
      decisive: "Decisive",
      bucket: "Excitement band",
      weight: "Weight",
      libraryMean: "Library",
      ownMean: "Player",
      lead: "Difference",
    },
  },
  game: {
    board: "The position",
    start: "Starting position",
    keys: "Step with ← and →, or tap or swipe the board.",
    better: "Better was",
    graph: "Red's expected score",
    moves: "Moves",
    chinese: "中文",
    scores: "Scores",
    score: "Score",
    errors: "Errors",
    plies: "Moves",
    scoreOf: { red: "Red's score", black: "Black's score" },
    notAnalysed: "This game has not been analysed.",
    controls: {
      first: "Start (Home)",
      previous: "Back (←)",
      next: "Forward (→)",
      last: "End (End)",
      error: "Next error (E)",
      flip: "Flip the board (F)",
    },
    /** @type {(share: string) => string} */
    expected: (share) => `Red's expected score ${share}`,
    /** @type {(share: string) => string} */
    loss: (share) => `the move gave up ${share}`,
    /** @type {(count: number) => string} */
    errorCount: (count) => plural(count, "error"),
    /** @type {(reason: string) => string} */
    leftOut: (reason) => `Not counted on the boards: ${reason}.`,
  },
  method: {
    lead: "How a game becomes a score, and scores become a rank.",
    facts: {
      title: "The profile in use",
      note: "Every game is measured with this one ruler. The same games and profile give the same figures on any machine.",
      engine: "Engine",
      nodes: "Mean nodes a position",
      profile: "Profile",
      scoring: "Scoring version",
      games: "Games in the library",
      meanScore: "Library mean score",
      meanExcitement: "Library mean excitement",
    },
    /** @type {(site: Site) => string[][]} */
    sections: ({ rules }) => [
      [
        "Scoring a game",
        `An engine compares every move with its own best. The expected score that the move gives up is its loss: an inaccuracy from 5%, a mistake from 10% and a blunder from 20%. Mistakes and blunders are counted as errors.`,
        "Each side scores from 1 to 10 for the game and for each phase that it reached; 10 means no loss. Names, ratings and the result play no part. Excitement, from 0 to 100, measures the fight on the board and is the same for both players.",
        "These two measures are xqrank's own, and cannot be compared with another site's.",
      ],
      [
        "Which games count",
        `A game needs a known result, two identified players, the standard start and at least ${rules.min_plies} moves, or ${rules.min_draw_plies} if drawn, counting both sides' moves. A phase needs ${rules.min_phase_plies}. A player is listed on a board with ${rules.min_games} games that count on it.`,
      ],
      [
        "Three corrections",
        `Like for like. Games are split into draws and decisive games, and into ${rules.excitement_buckets} equal bands of excitement. A player's scores are reweighted to the library's mix of these ${2 * rules.excitement_buckets} strata.`,
        `Shrinkage. ${rules.prior_games} games at the library's mean are added to the player's n, so that a short lucky run cannot top the board.`,
        `Excitement. Calm games are easier to play without error, so ${rules.excitement_weight} × n ÷ (n + ${rules.prior_games}) × (the player's mean excitement − the library's) is added. The result is the quality.`,
      ],
      [
        "Uncertainty",
        "Another set of games would give another figure. The 95% interval shows by how much, allowing for the reweighting and the shrinkage, and the rank range shows what that means for the rank. Neither covers the engine's own errors.",
      ],
      [
        "Residual and style",
        `The residual compares a player with the listed players in the same ${rules.rating_band}-point rating band. Above zero, the play is better than the rating. It is empty for a player who is unrated or alone in a band.`,
        "The excitement board is a player's mean excitement, shrunk in the same way. The volatility board is its standard deviation.",
      ],
    ],
  },
};
