// What can be refused without simulating, and so at once. A file's JSON may have any shape.
import { type Game, ticksIn, WORD } from '../game.ts';
import { type Choices, CONTENT_NAME } from '../options.ts';
import { isRecord } from '../plain-data.ts';
import type { Outcome } from '../result.ts';
import type { Occupant } from '../seats.ts';
import type { SimulationData, Start } from '../simulation.ts';
import { MAX_REPLAY_SECONDS } from './format.ts';
import { damaged, impossible, ReplayRefusal } from './refusal.ts';
import type { Replay } from './replay.ts';

/** The limit on a name in a room, which no file needs to pass. */
const MAX_NAME_LENGTH = 192;
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}]/u;

/** Such a name is also safe to print in a terminal. */
export const isPossibleName = (name: unknown): boolean =>
  typeof name === 'string' && name.length <= MAX_NAME_LENGTH && !UNPRINTABLE.test(name);

export function checkName(name: unknown): void {
  if (!isPossibleName(name)) throw impossible('a name that no player can have');
}

const START_KEYS: string[] = ['version', 'options', 'contents', 'seed', 'seats'];

const isCount = (value: number) => Number.isSafeInteger(value) && value >= 0;
const isWord = (value: unknown) => typeof value === 'string' && WORD.test(value);

export function checkPlausible(replay: Replay): void {
  const { game, claim, start, events } = replay;
  checkClaim(game, claim);
  if (
    !isCount(start.seed) ||
    !Array.isArray(start.seats) ||
    start.seats.length !== game.seats.max
  ) {
    throw damaged('its start is not that of this game');
  }
  for (const holder of start.seats) if (holder !== null) checkOccupant(game, holder);
  if (game.flow.kind === 'drop-in') checkWorld(game, start as SimulationData);
  else if (Object.keys(start).some((key) => !START_KEYS.includes(key))) {
    throw impossible('a match that does not start from the beginning');
  }
  checkOptions(game, start);

  if (game.flow.kind === 'drop-in' && !replay.isPlayerSeated) checkJoinsFirst(replay);

  const reader = events.copy();
  for (let next = reader.next(); next; next = reader.next()) {
    const { tick, event } = next;
    if (tick > claim.ticks) throw impossible('an event after the end');
    checkSeat(game, event.seat);
    if ('name' in event) checkName(event.name);
    if (event.type === 'input') checkInput(game, event.input);
  }
}

function checkClaim(game: Game, { ending, ticks, standings }: Outcome): void {
  if (!isWord(ending) || !isCount(ticks) || !Array.isArray(standings) || standings.length === 0)
    throw damaged('it claims no result');
  const limit = ticksIn(game, MAX_REPLAY_SECONDS);
  if (ticks > limit) throw impossible(`${ticks} ticks of play, when the limit is ${limit}`);
  for (const { seat, name, place, scores } of standings) {
    const isSound = ([word, score]: [string, number]) => isWord(word) && Number.isInteger(score);
    if (!isCount(seat) || !isCount(place) || !Object.entries(scores).every(isSound)) {
      throw damaged('its result is malformed');
    }
    checkSeat(game, seat);
    checkName(name);
  }
}

/** A value that comes with its content need not be one that the game offers today. */
function checkOptions(game: Game, { options, contents = {} }: Start): void {
  const offered = { ...game.options };
  for (const [name, content] of Object.entries(contents)) {
    const value = options[name];
    const isNamed = typeof value === 'string' && CONTENT_NAME.test(value);
    if (!game.options[name]?.contents || !isNamed || typeof content !== 'string') {
      throw damaged('its start is not that of this game');
    }
    offered[name] = { values: [value] };
  }
  const hasEveryOption = Object.keys(offered).every((name) => name in options);
  if (hasEveryOption && areOffered(offered, options)) return;
  throw new ReplayRefusal('unknown_game', 'The replay has options that this Coinop lacks.');
}

function checkOccupant(game: Game, { name, isBot, away, commands, sinceTick }: Occupant): void {
  checkName(name);
  const hasFlags = typeof isBot === 'boolean' && typeof away === 'boolean';
  if (hasFlags && isCount(sinceTick) && areOffered(game.commands, commands)) return;
  throw damaged('one of its seats is malformed');
}

function checkWorld(game: Game, start: SimulationData): void {
  if (!isCount(start.tick) || !Array.isArray(start.held) || start.held.length !== game.seats.max) {
    throw damaged('its start is not that of this game');
  }
  for (const input of start.held) checkInput(game, input);
  game.replays.checkStart?.(start);
}

/** So it is the rules that put the player in the world, and not the file. */
function checkJoinsFirst({ claim, start, events }: Replay): void {
  const { tick, event } = events.copy().next() ?? {};
  const isOwnJoin = tick === 0 && event?.type === 'join' && event.seat === claim.standings[0]?.seat;
  if (isOwnJoin && start.seats[event.seat] === null) return;
  throw impossible('a run that does not begin with its player joining');
}

function areOffered(offered: Choices, chosen: unknown): boolean {
  const isOffered = ([name, value]: [string, unknown]) =>
    Object.hasOwn(offered, name) && offered[name]?.values.some((each) => each === value);
  return isRecord(chosen) && Object.entries(chosen).every(isOffered);
}

function checkSeat({ seats }: Game, seat: number): void {
  if (seat >= seats.max) throw impossible(`seat ${seat} in a game of ${seats.max} seats`);
}

function checkInput(game: Game, input: number): void {
  if (game.input.clean(input) !== input) throw impossible('an input that no player can give');
}
