/** Made from the game's `view.py` files by `python scripts/view_types.py`. */

export type View =
  | AddedLaps
  | Address
  | AdviceView
  | CampaignView
  | CarriedByFile
  | ChoicesView
  | ClassListView
  | CollectedView
  | DailyView
  | DraftVerdict
  | HelpUsed
  | LinesView
  | LinkToSend
  | NewTrackView
  | OpenedFile
  | OpenedRace
  | OutcomeView
  | ParView
  | PrivateLink
  | PuzzleProgress
  | PuzzleProgressView
  | PuzzleView
  | ReviewView
  | RoomView
  | RosterView
  | StepView
  | SurroundingsView
  | TableView
  | TrackView
  | TrophiesView
  | VerdictView
  | WonCup;

export interface AddedLaps {
  added: number;
  refused: RefusedLap[];
}
export interface RefusedLap {
  name: string;
  reason: string;
}
export interface Address {
  /**
   * Of its page, from the game's root.
   */
  url: string;
}
export interface AdviceView {
  revision: number;
  /**
   * A best move for whoever is to move.
   *
   * @minItems 2
   * @maxItems 2
   */
  hint: [number, number];
  /**
   * The moves after which a crash cannot be avoided.
   */
  doomed: [number, number][];
  run_up: boolean;
}
export interface CampaignView {
  next: string;
  cups: CupView[];
  /**
   * How many they have under the other movement.
   */
  medals_otherwise: number;
}
export interface CupView {
  name: string;
  stages: StageView[];
}
export interface StageView {
  challenge: string;
  reference: string;
  name: string;
  idea: string;
  laps: number;
  targets: Targets;
  best: ScoreView | null;
  medal: "bronze" | "silver" | "gold" | "star" | null;
  perfect_ghost: boolean;
}
/**
 * The most rounds for each medal.
 */
export interface Targets {
  par: number;
  gold: number;
  silver: number;
}
export interface ScoreView {
  /**
   * Null if it did not finish.
   */
  rounds: number | null;
  used: HelpUsed;
  source: "screen" | "file" | "paper" | "link";
}
/**
 * The help that a driver has had in one race. Switching help off does not take it back.
 */
export interface HelpUsed {
  level: "none" | "warnings" | "rails";
  hints: number;
  undos: number;
  bot_moves: number;
}
export interface CarriedByFile {
  players: number;
  /**
   * How many were new.
   */
  results: number;
  tracks: number;
  /**
   * For the browser to keep.
   */
  rule_sets: [string, string][];
}
export interface ChoicesView {
  /**
   * Rises with each change. Send it with yours.
   */
  revision: number;
  /**
   * Whose turn: an index of `seats` and `cars`.
   */
  active: number | null;
  /**
   * Its free starts, or legal moves.
   */
  targets: TargetView[];
  /**
   * The moves that other cars rule out.
   */
  blocked: [number, number][];
  road_ahead: [number, number][];
  checkpoint: Checkpoint | null;
  pace_notes: PaceNotes | null;
}
/**
 * A free start point, or a legal move.
 */
export interface TargetView {
  /**
   * The point aimed at. To pick a start, send it as `point`.
   *
   * @minItems 2
   * @maxItems 2
   */
  to: [number, number];
  /**
   * dx and dy: the new velocity, to be sent as `move`. A start has none.
   *
   * @minItems 2
   * @maxItems 2
   */
  move?: [number, number];
  /**
   * What choosing it leads to.
   */
  event:
    "moved" | "finished" | "crashed" | "crashed-out" | "rammed" | "missed" | "retired" | "start";
  crashed: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  stop: [number, number];
  hit: number[];
  /**
   * How many turns it costs.
   */
  to_miss?: number;
  /**
   * Where a crash puts the car.
   */
  restart?: "last-point" | "move-start" | "start";
  /**
   * The points that the car could aim at after it.
   */
  next: [number, number][];
  oil?: boolean;
  /**
   * A crash cannot be avoided after it. Only a driver with help is told.
   */
  doomed?: boolean;
  /**
   * It is behind guard rails.
   */
  barred?: boolean;
  /**
   * It `misses` the checkpoint of that number, or `loses` it by driving back through it.
   */
  slip?: ["misses" | "loses", number] | null;
  /**
   * Cells by which it shortens the way by road to the next gate. Below 0 it loses ground.
   */
  gain?: number | null;
}
/**
 * One that the car to move must cross before any other.
 */
export interface Checkpoint {
  number: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  gate: [[number, number], [number, number]];
  missed: boolean;
}
export interface PaceNotes {
  /**
   * Which of the eight ways the road leads from the car.
   *
   * @minItems 2
   * @maxItems 2
   */
  heading: [number, number];
  is_wrong_way: boolean;
  notes: Note[];
  /**
   * Cells, if the car keeps its course and that soon leaves the road.
   */
  edge_in: number | null;
  /**
   * Cells.
   */
  oil_in: number | null;
}
export interface Note {
  shape: "straight" | "gentle" | "sharp" | "hairpin" | "long" | "finish";
  cells?: number;
  /**
   * As the driver sees it.
   */
  side?: "left" | "right" | null;
}
export interface ClassListView {
  id: string;
  name: string;
  rules: {
    [k: string]: unknown;
  };
  /**
   * By its challenge, which has other tracks or has been entered on a screen.
   */
  rules_are_fixed: boolean;
  par: number | null;
  /**
   * Whose table shows its valid laps.
   */
  challenge: string | null;
  /**
   * Those that could.
   */
  challenges: ChallengeChoice[];
  laps: LapView[];
}
export interface ChallengeChoice {
  id: string;
  title: string;
  has_same_rules: boolean;
}
export interface LapView {
  id: number | null;
  name: string;
  start: string;
  moves: string;
  /**
   * Null if it cannot be read.
   */
  mark: MarkView | null;
  /**
   * Someone of its name has entered the list's challenge, and the two share a row there.
   */
  on_screen: boolean;
}
export interface MarkView {
  illegal: number | null;
  finished_in: number | null;
  status: "racing" | "finished" | "out";
  crashes: number;
  checkpoint: number | null;
}
export interface CollectedView {
  /**
   * Of the table that the last went to.
   */
  url: string | null;
  receipts: Receipt[];
}
/**
 * What became of one result that was handed in.
 */
export interface Receipt {
  status: "added" | "known" | "refused";
  message: string;
}
export interface DailyView {
  day: string;
  today: string;
  first_day: string;
  challenge: string;
  reference: string | null;
  name: string;
  par: number | null;
  first: SharedAttempt | null;
  best: number | null;
  streak: number;
  /**
   * By date.
   */
  history: {
    [k: string]: FirstAttempt;
  };
}
export interface SharedAttempt {
  rounds: number | null;
  used: HelpUsed;
  source: "screen" | "file" | "paper" | "link";
  on_the_day: boolean;
  movement: "compass" | "vector";
  par: number | null;
  squares: string;
}
export interface FirstAttempt {
  rounds: number | null;
  used: HelpUsed;
  source: "screen" | "file" | "paper" | "link";
  on_the_day: boolean;
  movement: "compass" | "vector";
  par: number | null;
}
export interface DraftVerdict {
  line?: unknown;
  /**
   * To the draft, which follow from `tidy` or `mark`.
   */
  changes?: {
    [k: string]: unknown;
  };
  /**
   * The mark does nothing.
   */
  missed?: boolean;
  problem?: Problem;
  board?: string;
  circuit?: boolean;
  par?: number | null;
  solvable?: boolean;
}
export interface Problem {
  code: string;
  message: string;
  point: [number, number] | null;
}
export interface LinesView {
  /**
   * Until you have driven.
   */
  hidden: boolean;
  lines: LineView[];
}
export interface LineView {
  entry: number;
  car: number;
  path: [number, number][];
}
export interface LinkToSend {
  link: string;
  /**
   * As SVG, unless the link is too long for one.
   */
  qr: string | null;
}
export interface NewTrackView {
  code: string;
  name: string;
  character: string;
  par: number | null;
}
/**
 * A photo gives a `draft` and a `picture`, to be checked. A file that is unclear gives a
 * `doubt` and its `readings`. Anything else gives a `url`.
 */
export interface OpenedFile {
  notes?: string[];
  source?: SourceLines | null;
  draft?: Draft;
  url?: string;
  /**
   * The same lap on a larger sheet.
   */
  larger?: ImportReport;
  picture?: string;
  doubt?: string | null;
  doubt_at?: [number, number] | null;
  readings?: Reading[];
}
/**
 * The file's own lines, in the track's cells.
 */
export interface SourceLines {
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: [number, number];
  lap: number[][];
  others: number[][][];
}
/**
 * The road is given by its centre `line`, or else by its `edges`.
 */
export interface Draft {
  name?: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  size?: [number, number];
  line?: [number, number, number][];
  closed?: boolean;
  /**
   * @maxItems 200
   */
  edges?: [[number, number], [number, number], ...[number, number][]][];
  widen?: number;
  islands?: [[number, number], [number, number], ...[number, number][]][];
  oil?: [[number, number], [number, number], ...[number, number][]][];
  /**
   * @maxItems 200
   */
  checkpoints?: [[number, number], [number, number]][];
  start?: [number, number] | null;
  finish?: [number, number] | null;
  reverse?: boolean;
  source?: {
    [k: string]: unknown;
  } | null;
}
export interface ImportReport {
  /**
   * On what was read.
   */
  notes?: string[];
  source?: SourceLines | null;
  draft?: Draft;
}
export interface Reading {
  /**
   * Send the file again with this, to choose it.
   */
  take: string;
  label: string;
  source: SourceLines;
}
export interface OpenedRace {
  /**
   * Of the room, if this browser has one.
   */
  url?: string;
  /**
   * What there is to say of the link.
   */
  notice?: string;
  /**
   * Nothing has changed yet. Send the link again, with an `answer`.
   */
  question?: "join" | "which-car" | "are-they-mine";
  track?: string;
  rules?: string;
  drivers?: FriendView[];
}
export interface FriendView {
  name: string;
  car: number;
}
export interface OutcomeView {
  best_before: number | null;
  counts: boolean;
  next_counts?: boolean;
  tries_left?: number | null;
  next?: string | null;
  medal?: "bronze" | "silver" | "gold" | "star" | null;
  targets?: Targets;
  /**
   * The challenge came as a task, whose teacher has yet to be shown the result.
   */
  to_hand_in?: boolean;
  /**
   * The challenge's maker has taken the entry, or the challenge, away meanwhile.
   */
  void?: "removed" | "deleted";
}
export interface ParView {
  par: number | null;
  /**
   * False for a track past the solver's limit.
   */
  solvable: boolean;
}
export interface PrivateLink {
  link: string;
  /**
   * As SVG.
   */
  qr: string;
}
export interface PuzzleProgress {
  level: number;
  streak: number;
  rules: string;
  seed: number | null;
  /**
   * @maxItems 30
   */
  answers: [string, string][];
}
export interface PuzzleProgressView {
  puzzles: PuzzleProgress;
}
export interface PuzzleView {
  kind: "safe" | "fastest";
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  heading: [number, number];
  road: [number, number][];
  corners: [number, number][];
  mover: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  velocity: [number, number];
  round_last_move: boolean;
  starts: [number, number][];
  trail: TurnView[];
  targets: ChoiceView[];
  surroundings: SurroundingsView;
}
/**
 * What one car did in one round.
 */
export interface TurnView {
  car: number;
  round: number;
  event: "moved" | "finished" | "crashed" | "crashed-out" | "rammed" | "missed" | "retired";
  crashed: boolean;
  /**
   * Whether oil decided the move.
   */
  slid: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  origin: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  move: [number, number];
  /**
   * Where its line ends.
   *
   * @minItems 2
   * @maxItems 2
   */
  stop: [number, number];
  /**
   * Where the car is put.
   *
   * @minItems 2
   * @maxItems 2
   */
  end: [number, number];
  /**
   * The cars that it rammed.
   */
  hit: number[];
  /**
   * How many turns the car must miss after this one.
   */
  to_miss: number;
}
export interface ChoiceView {
  /**
   * @minItems 2
   * @maxItems 2
   */
  to: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  move?: [number, number];
  event:
    "moved" | "finished" | "crashed" | "crashed-out" | "rammed" | "missed" | "retired" | "start";
  crashed: boolean;
  /**
   * @minItems 2
   * @maxItems 2
   */
  stop: [number, number];
  hit: number[];
  to_miss?: number;
  restart?: "last-point" | "move-start" | "start";
  next: [number, number][];
  oil?: boolean;
  doomed?: boolean;
  barred?: boolean;
  slip?: ["misses" | "loses", number] | null;
  gain?: number | null;
  /**
   * 0 if it is right, and null if it ends in a crash.
   */
  lost: number | null;
  /**
   * How it plays out.
   */
  turns: TurnView[];
}
export interface SurroundingsView {
  pace_notes: PaceNotes | null;
  /**
   * For each of the eight ways, how many cells the car could go without touching the edge.
   */
  clear: [[number, number], number][];
}
export interface ReviewView {
  revision: number;
  /**
   * The revision at which this race began.
   */
  race: number;
  cars: CarReview[];
}
export interface CarReview {
  fastest: [number, number][];
  losses: ReviewedLoss[];
}
/**
 * A move that cost time.
 */
export interface ReviewedLoss {
  round: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  origin: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  end: [number, number];
  cost: number | null;
  cause: "start" | "line" | "crash" | "ram" | "rammed" | "blocked" | "out";
  /**
   * Whether it can be set as a puzzle.
   */
  try_again: boolean;
}
/**
 * A room as it stands. A field that has no description serves the game's own page.
 */
export interface RoomView {
  /**
   * Rises with each change. Send it with yours.
   */
  revision: number;
  /**
   * Whose turn: an index of `seats` and `cars`.
   */
  active: number | null;
  /**
   * Its free starts, or legal moves.
   */
  targets: TargetView[];
  /**
   * The moves that other cars rule out.
   */
  blocked: [number, number][];
  road_ahead: [number, number][];
  checkpoint: Checkpoint | null;
  pace_notes: PaceNotes | null;
  /**
   * The room's page is `/r/{id}`.
   */
  id: string;
  /**
   * `join` in the lobby, `pick` while picking, `move` while racing.
   */
  phase: "lobby" | "picking" | "racing" | "over";
  /**
   * In turn order, once the lobby closes.
   */
  seats: SeatView[];
  /**
   * Empty until everyone has picked a start.
   */
  cars: CarView[];
  /**
   * The latest. `history` has them all.
   */
  turns: TurnView[];
  /**
   * How many turns are left out of `turns`.
   */
  first_turn: number;
  /**
   * Turns from a revision before this may have been taken back.
   */
  rewound_at: number;
  /**
   * From 1. It is 0 before the race.
   */
  round: number;
  /**
   * The fewest moves to a clean finish, if known.
   */
  par: number | null;
  /**
   * When this turn's time runs out, by `/api/time`.
   */
  deadline: number | null;
  /**
   * A request to take back a move.
   */
  undo: UndoView | null;
  /**
   * After each of its races, `rematch` starts the next.
   */
  cup: FamilyCupView | null;
  /**
   * In a race by message. `message` gives the link to send.
   */
  mail: MailView | null;
  setup: string;
  host: string;
  acting_host: string;
  present: string[];
  away: string[];
  /**
   * Browsers that are connected, and neither host nor drive.
   */
  watchers: number;
  online: boolean;
  hints: boolean;
  review: boolean;
  solvable: boolean;
  vectors: "off" | "on" | "typed";
  timer: number | null;
  slow: boolean;
  late: number | null;
  next: number | null;
  reverse_picks: boolean;
  starts: ([number, number] | null)[];
  forced_start: number | null;
  notices: Notice[];
  reactions: Reaction[];
  may_not_fit: boolean;
  full: boolean;
  help: "none" | "warnings" | "rails";
  tag: Tag | null;
  ghost: GhostLap | null;
  score: number[];
  run_up: boolean;
  tip: Tip | null;
}
export interface SeatView {
  /**
   * What a request names as `seat`. It never changes.
   */
  id: number;
  /**
   * No two in a room are alike, so find yours by it.
   */
  name: string;
  /**
   * Stands for one cookie. Null for a bot, a friend by message, or someone who has left.
   */
  owner: string | null;
  player: string | null;
  /**
   * With an owner too, the bot is standing in.
   */
  bot: "learner" | "amateur" | "pro" | "champion" | null;
  help: "none" | "warnings" | "rails";
  used: HelpUsed;
  /**
   * Others may know that a move is planned, but not which.
   */
  plan: boolean;
  retiring: boolean;
  timed_out: boolean;
  has_usual_name: boolean;
}
export interface CarView {
  /**
   * x runs right and y up, in cells.
   *
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  /**
   * Its last move, or (0, 0) if it stands.
   *
   * @minItems 2
   * @maxItems 2
   */
  velocity: [number, number];
  /**
   * The larger of its velocity's two sizes.
   */
  speed: number;
  status: "racing" | "finished" | "out";
  /**
   * From 1, once it has finished.
   */
  place: number | null;
  rank: number | null;
  /**
   * The mishap by which it beat par.
   */
  shortcut: "start" | "line" | "crash" | "ram" | "rammed" | "blocked" | "out" | null;
  /**
   * The round in which it finished.
   */
  finished_in: number | null;
  lap: number;
  wrong_way: boolean;
  turns_to_miss: number;
  was_hit: boolean;
  sliding: boolean;
}
export interface UndoView {
  asker: string;
  /**
   * The owners who have yet to `vote`.
   */
  waiting: string[];
  choices: number;
}
export interface FamilyCupView {
  /**
   * Of the race that is on, from 1.
   */
  number: number;
  races: number;
  /**
   * Each seat's, with this race's once it is over.
   */
  points: number[];
  gained: number[];
  ranks: number[];
  winners: number[];
  /**
   * The id of each seat's, should it win.
   */
  trophies: string[];
}
export interface MailView {
  /**
   * How many seats have been taken.
   */
  joined: number;
  /**
   * How many moves the others have yet to be sent.
   */
  unsent: number;
  /**
   * In this stint, where a message carries several.
   */
  moves_left: number | null;
}
/**
 * Something that one browser must be told.
 */
export interface Notice {
  kind:
    | "undo-refused"
    | "undo-lapsed"
    | "undo-moved-on"
    | "handed-over"
    | "removed"
    | "plan-dropped"
    | "timed-out";
  name: string;
  to: string | null;
  revision: number;
}
export interface Reaction {
  number: number;
  seat: number;
  emotion: "good" | "bravo" | "wow" | "oops" | "waiting";
}
/**
 * Left by a feature that keeps the result of one player's drive. It is told when that ends.
 *
 * So a room with a tag has a fixed track, rules and driver.
 */
export interface Tag {
  key: string;
  player: string;
  /**
   * The feature's own. The room only carries them.
   */
  notes: {
    [k: string]: unknown;
  };
}
/**
 * A finished drive, to be raced against.
 */
export interface GhostLap {
  /**
   * Empty unless it is a friend's.
   */
  name: string;
  /**
   * Where the car is at the start, and after each round.
   */
  path: [number, number][];
}
/**
 * A fastest move from wherever the car is, and what kind of move that is.
 */
export interface Tip {
  advice: "go" | "faster" | "brake" | "turn" | "brake-and-turn" | "coast" | "finish" | "too-fast";
  /**
   * @minItems 2
   * @maxItems 2
   */
  move: [number, number];
  /**
   * Once in a drive: the line of a car that speeds on from here, up to the edge.
   */
  crash: [number, number][];
}
export interface RosterView {
  /**
   * By `/api/me/move-in` or a new player. From then on, somebody is always there.
   */
  is_set_up: boolean;
  people: PersonView[];
  removed: PersonView[];
  /**
   * Its only player has no name and has done nothing, so the first name takes their place.
   */
  is_fresh: boolean;
  /**
   * Who drives alone on this device.
   */
  picked: string | null;
  line_up: RacerView[];
  /**
   * Pairs of ids who may be one person.
   */
  namesakes: [string, string][];
  /**
   * To offer to a new player.
   */
  free_car: number;
}
export interface PersonView {
  id: string;
  /**
   * With those of the players who were merged into them.
   */
  ids: string[];
  /**
   * No two are alike.
   */
  name: string;
  /**
   * Or else they go by their car's colour.
   */
  is_named: boolean;
  car: number;
  help: "none" | "warnings" | "rails";
  tutorials: ("compass" | "vector")[];
}
export interface RacerView {
  id: string;
  name: string;
  bot: "learner" | "amateur" | "pro" | "champion" | null;
  /**
   * Their own, unless someone before them in the line-up has it.
   */
  car: number;
  help: "none" | "warnings" | "rails";
}
export interface StepView {
  round: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  velocity: [number, number];
  acceleration: [number, number] | null;
  event:
    "moved" | "finished" | "crashed" | "crashed-out" | "rammed" | "missed" | "retired" | "start";
  speed: number;
  length: number;
  note: string;
}
export interface TableView {
  closed: boolean;
  /**
   * The ids of your own players whom the maker has taken off.
   */
  removed: string[];
  rows: RowView[];
}
export interface RowView {
  entry: number;
  name: string;
  car: number;
  /**
   * Set on your own rows.
   */
  player: string | null;
  /**
   * Nobody has driven under its name on a screen.
   */
  on_paper: boolean;
  has_paper: boolean;
  place: number | null;
  points: number;
  scores: CellView[];
}
/**
 * One entry on one track.
 */
export interface CellView {
  best: ScoreView | null;
  tries: number;
  place: number | null;
  points: number;
}
export interface TrackView {
  /**
   * Its reference, in the usual spelling.
   */
  id: string;
  name: string;
  /**
   * Those that its link named.
   */
  rules?: string | null;
}
export interface TrophiesView {
  id: string;
  cups: WonCup[];
  /**
   * Both with the latest first.
   */
  medals: WonMedal[];
  streak: number;
  /**
   * How many days' tracks they have finished.
   */
  days: number;
  puzzle_level: number;
  races: RecentRace[];
  /**
   * The id and the name of each player who was merged into them.
   */
  merged: [string, string][];
}
/**
 * It names no rival, who may since have deleted all that was theirs.
 */
export interface WonCup {
  id: string;
  when: number;
  /**
   * @minItems 1
   * @maxItems 5
   */
  tracks:
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string];
  points: number;
  cars: number;
}
export interface WonMedal {
  reference: string;
  name: string;
  movement: "compass" | "vector";
  medal: "bronze" | "silver" | "gold" | "star";
  best: ScoreView;
  when: number;
}
export interface RecentRace {
  room: string;
  track: string;
  name: string;
  when: number;
  is_over: boolean;
  cars: number;
  place: number | null;
  rounds: number | null;
}
/**
 * `illegal`, `finished_in` and `par` are as from `paperrace check`.
 */
export interface VerdictView {
  illegal: number | null;
  finished_in: number | null;
  par: number | null;
  solvable: boolean;
  fault: FaultView | null;
  crashes: number[];
  status: "racing" | "finished" | "out";
  /**
   * The number of the one that it has yet to cross.
   */
  checkpoint: number | null;
  /**
   * The move by which it drove back through that one, if it did.
   */
  lost_on: number | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  start: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  position: [number, number];
  /**
   * All that were given.
   */
  moves: [number, number][];
  turns: TurnView[];
  targets: TargetView[];
  losses: Loss[];
  fastest: [number, number][];
}
export interface FaultView {
  /**
   * @minItems 2
   * @maxItems 2
   */
  move: [number, number];
  rule: string;
  message: string;
}
export interface Loss {
  /**
   * 0 for the choice of a start point.
   */
  round: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  origin: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  end: [number, number];
  /**
   * In rounds. Below 0 where a crash was quicker than braking; None if the car never got home.
   */
  cost: number | null;
  cause: "start" | "line" | "crash" | "ram" | "rammed" | "blocked" | "out";
}
