import { type Board, type GameFacts, RATING_BOARD } from './facts.ts';
import type { StateFields } from './fields.ts';
import { type FlowChoice, seriesOf } from './flows/declare.ts';
import { type InputFields, InputFormat, type InputOf } from './input.ts';
import { type Choices, type Chosen, CONTENT_NAME, type Contents, oneOf } from './options.ts';
import type { Seeded } from './random.ts';
import type { ReplayHooks } from './replay/replay.ts';
import type { Scores } from './result.ts';
import type { Occupant, SeatEvent } from './seats.ts';

const MAX_SEATS = 64;
const MAX_TICKS_PER_SECOND = 120;
const JOIN_OPTIONS = ['name', 'spectate', 'ranked', 'redirect', 'private'];
const RESERVED_NAMES = ['queue', 'party'];
/** Of a game, a board, a score or an ending: safe in an address, a file and a terminal. */
export const WORD = /^[a-z][\w-]{0,31}$/i;

/** What the rules know of the match, and how they end it. For chance, pass it to `random`. */
export interface MatchContext<Options = Chosen, Commands = Chosen> extends Seeded {
  /** The version of the rules to play by: an old replay has an old one. */
  readonly version: number;
  readonly options: Options;
  /** By option, the content of its value, if any has one. A replay holds them. */
  readonly contents?: Contents;
  /** The tick being simulated, counted from the start of the match. */
  readonly tick: number;
  /** By seat; null for a vacant one. */
  readonly seats: readonly (Readonly<Occupant<Commands>> | null)[];
  /** By seat, the rounds won so far. */
  readonly wins: readonly number[];
  /** In a drop-in game: ends one player's run, and frees the seat. */
  endRun(seat: number, ending: string, scores?: Scores): void;
  /** In a game of rounds: ends the round. `places` is by seat, from 1; equal places tie. */
  endRound(result: { places: readonly number[] }): void;
}

/** A bot's own source of chance, on which it may also note plain data between two looks. */
export type Mind<Notes = object> = Seeded & Partial<Notes>;

/** A game's code. It may use only what it is given, so that it gives the same bits anywhere. */
export interface Rules<World, Input, Context = MatchContext> {
  /** A new world, as plain data. After a match's first round, it is shown how the last one ended. */
  setup(match: Context, lastRound?: World): World;
  /** One tick, in place. `inputs` is by seat. */
  step(world: World, inputs: readonly Input[], match: Context): void;
  /** Something has happened to a seat, between two ticks. */
  onEvent?(world: World, event: SeatEvent, match: Context): void;
  /** A seat's scores, when its run or match ends. */
  scores?(world: World, seat: number, match: Context): Scores;
  /** What a bot in this seat holds next. It must not change the world. */
  bot(world: World, seat: number, mind: Mind): Partial<Input>;
  /** In a game of rounds: a seat's place if the match ended now, instead of by the rounds won. */
  placeOf?(world: World, seat: number): number;
  /** In a game of rounds: the name of the bot that fills this empty seat, or null for no bot. */
  botName?(seat: number, options: Chosen): string | null;
  /** In a drop-in game: the vacant seat that a newcomer gets. By default, the first. */
  seatFor?(world: World): number | undefined;
  /** In a drop-in game: how many vacant seats the rules themselves play, for the operator. */
  countNpcs?(world: World): number;
}

/** What `defineGame` takes. docs/definition.md explains each part. */
export interface Definition<
  World,
  Fields extends InputFields,
  Options extends Choices,
  Commands extends Choices,
> extends Rules<World, InputOf<Fields>, MatchContext<Chosen<Options>, Chosen<Commands>>> {
  /** The room name: a letter, then letters, digits, `_` or `-`. */
  name: string;
  /** Of the rules. Raise it when the same inputs would give another match. */
  version: number;
  ticksPerSecond: number;
  /** Clients get news once in this many ticks, and predict the rest. By default, 1. */
  ticksPerPatch?: number;
  /** With `bots`, bots fill the empty seats of a game of rounds. */
  seats: { min: number; max: number; bots?: boolean };
  flow: FlowChoice;
  /** What a player can hold down. */
  input: Fields;
  /** A player's rare choices, such as a character or an emote. */
  commands?: Commands;
  /** Chosen for a room. Public rooms match on them. */
  options?: Options;
  /** The parts of the world that clients get. Declare all that `step` reads. */
  state?: StateFields;
  /** By the name of a score. */
  boards?: Record<string, Board>;
  /** Its places measure skill, so the queue's matches are rated. Only for a game of rounds. */
  rated?: boolean;
  /** A bot holds its input for this many ticks. */
  ticksPerBotLook?: number;
  replays?: ReplayHooks<World>;
}

/** A checked definition, with its defaults filled in. */
export interface Game<World = unknown, Input = unknown> extends GameFacts, Rules<World, Input> {
  readonly input: InputFormat<Input>;
  readonly state: StateFields;
  readonly ticksPerBotLook: number;
  readonly replays: ReplayHooks<World>;
}

/** Makes a game out of its rules and declarations. Throws if they cannot work. */
export function defineGame<
  World,
  Fields extends InputFields,
  Options extends Choices = Choices,
  Commands extends Choices = Choices,
>(definition: Definition<World, Fields, Options, Commands>): Game<World, InputOf<Fields>> {
  const { ticksPerSecond, input, ...given } = definition;
  const game = {
    ticksPerPatch: 1,
    ticksPerBotLook: 1,
    commands: {},
    options: {},
    state: {},
    boards: {},
    rated: false,
    replays: {},
    ...given,
    tickMs: 1000 / ticksPerSecond,
    input: new InputFormat<InputOf<Fields>>(input),
  };
  const fault = faultOf(game, ticksPerSecond);
  if (fault) throw new Error(`The game "${game.name}" cannot be defined: ${fault}.`);
  return game;
}

function faultOf(game: Game, ticksPerSecond: number): string | undefined {
  const isWhole = (value: number, low: number, high: number) =>
    Number.isInteger(value) && value >= low && value <= high;
  const { min, max } = game.seats;
  const wordFault =
    faultOfName(game.name) ?? Object.keys(game.boards).map(faultOfWord).find(Boolean);
  if (wordFault) return wordFault;
  const missing = (['setup', 'step', 'bot'] as const).find((part) => !game[part]);
  if (missing) return `it has no ${missing} function`;
  for (const [name, { values, contents = {} }] of Object.entries(game.options)) {
    const misnamed = Object.keys(contents).find((value) => !CONTENT_NAME.test(value));
    if (misnamed !== undefined) return `"${misnamed}" must be up to 32 letters, digits, _ or -`;
    if (JOIN_OPTIONS.includes(name)) return `every join has the option "${name}" already`;
    // A variant is the chosen values with slashes between them.
    if (values.some((value) => String(value).includes('/'))) return `a value of "${name}" has a /`;
  }
  if (game.rated && game.flow.kind !== 'rounds') return 'only a game of rounds can be rated';
  if (game.rated && RATING_BOARD in game.boards)
    return `its board "${RATING_BOARD}" is the server's`;
  const changing = seriesOf(game)?.changing;
  if (changing !== undefined && !Object.hasOwn(game.options, changing)) {
    return `its series changes "${changing}", which is not one of its options`;
  }
  if (!isWhole(game.version, 1, 0xffff)) return 'its version must be a whole number from 1';
  if (!(ticksPerSecond >= 1 && ticksPerSecond <= MAX_TICKS_PER_SECOND)) {
    return `ticksPerSecond must be from 1 to ${MAX_TICKS_PER_SECOND}`;
  }
  for (const count of ['ticksPerPatch', 'ticksPerBotLook'] as const) {
    if (!isWhole(game[count], 1, ticksPerSecond)) return `${count} must be from 1 tick to 1 second`;
  }
  if (!isWhole(min, 1, max) || !isWhole(max, 1, MAX_SEATS)) {
    return `its seats must have 1 ≤ min ≤ max ≤ ${MAX_SEATS}`;
  }
}

/** The same game with more values for an option that has `contents`, each with its content. */
export function withContents<World, Input>(
  game: Game<World, Input>,
  option: string,
  added: Contents,
): Game<World, Input> {
  const choice = game.options[option];
  if (!choice?.contents) throw new Error(`"${option}" is no option with contents.`);
  const { values } = oneOf(...choice.values, ...Object.keys(added));
  const contents = { ...choice.contents, ...added };
  return { ...game, options: { ...game.options, [option]: { ...choice, values, contents } } };
}

/** Throws unless these can be the games of one arcade. */
export function checkGames(games: readonly Game[]): void {
  // The types do not help someone who writes JavaScript.
  const isGame = (game: Partial<Game> | undefined) => typeof game?.tickMs === 'number';
  if (!games?.length || !games.every(isGame)) {
    throw new TypeError('`games` must list at least one game, each made by defineGame.');
  }
  const names = games.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new Error(`Two games are named "${twice}".`);
}

/** Why a game cannot have this name, if it cannot. */
export function faultOfName(name: string): string | undefined {
  if (RESERVED_NAMES.includes(name)) return `"${name}" is kept for a room of the matchmaker`;
  return faultOfWord(name);
}

function faultOfWord(word: string): string | undefined {
  if (typeof word === 'string' && WORD.test(word)) return;
  return `"${word}" must be a letter and then at most 31 letters, digits, _ or -`;
}

export function ticksIn(game: GameFacts, seconds: number): number {
  return Math.round((seconds * 1000) / game.tickMs);
}
