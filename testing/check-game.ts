import { type Game, ticksIn } from '../engine/game.ts';
import { Match } from '../engine/match.ts';
import { allVariants } from '../engine/options.ts';
import { plainToText } from '../engine/plain-data.ts';
import { randomInt } from '../engine/random.ts';
import { verifyReplay } from '../engine/replay/verify.ts';
import type { MatchResult } from '../engine/result.ts';
import { declaredWire } from '../schema/declared.ts';
import { setField } from '../schema/wire.ts';
import { adviceOn, INEXACT_MATH } from './lint.ts';
import { type Crowd, unrulyTick } from './unruly.ts';

/** One in this many of a bot's looks is watched. */
const SAMPLED_LOOKS = 16;

/** What `checkGame` takes. */
export interface CheckOptions {
  /** How many rooms to play, each with another seed and the next variant. By default, 4. */
  rooms?: number;
  /** Of play in each. By default, 90. */
  seconds?: number;
  /** Of the first room. By default, 1. */
  seed?: number;
}

/**
 * Plays a game with unruly players, and throws unless it is deterministic, goes on to the bit when
 * saved and restored, keeps within its declared ranges, can be predicted from its declared state,
 * and has replays that verify. Returns the results that came of it.
 */
export function checkGame(
  game: Game,
  { rooms = 4, seconds = 90, seed = 1 }: CheckOptions = {},
): MatchResult[] {
  return Array.from({ length: rooms }, (_, room) => seed + room).flatMap((roomSeed) => {
    try {
      return withoutInexactMath(() =>
        checkRoom(watchingBot(game), roomSeed, ticksIn(game, seconds)),
      );
    } catch (cause) {
      const fault = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`The game "${game.name}" fails with seed ${roomSeed}. ${fault}`, { cause });
    }
  });
}

function checkRoom(game: Game, seed: number, ticks: number): MatchResult[] {
  const variants = allVariants(game.options);
  const open = () => new Match(game, seed, variants[seed % variants.length]);
  const newCrowd = (): Crowd => ({ seed, minds: [] });
  const restoreAt = randomInt({ seed }, 1, ticks);

  const [first, second] = [open(), open()];
  const [firstCrowd, secondCrowd] = [newCrowd(), newCrowd()];
  const checkClients = clientsOf(game);
  let restored: { match: Match; crowd: Crowd } | undefined;
  while (first.tick < ticks) {
    unrulyTick(first, firstCrowd);
    unrulyTick(second, secondCrowd);
    if (restored) unrulyTick(restored.match, restored.crowd);
    if (first.tick === restoreAt) {
      restored = { match: Match.restore(game, first.save()), crowd: structuredClone(firstCrowd) };
    }
    const isLookDue = first.tick % ticksIn(game, 1) === 0 || first.tick === ticks;
    checkClients(first, isLookDue);
    if (!isLookDue) continue;
    compare(
      first,
      second,
      'Two matches with the same seed and inputs',
      'Keep all state in the world, and use no clock.',
    );
    if (restored)
      compare(
        first,
        restored.match,
        'A match and its restored copy',
        'The world must be plain data, in which no object appears twice.',
      );
  }

  for (const player of first.players) if (player) first.stand(player.sessionId);
  for (const { replay } of first.results) if (replay) verifyReplay(replay, [game]);
  return first.results;
}

function compare(match: Match, other: Match, which: string, advice: string): void {
  const textOf = (each: Match) => new TextDecoder('latin1').decode(each.save());
  if (textOf(match) === textOf(other)) return;
  const path = firstDifference(match.world, other.world, 'world');
  throw new Error(`${which} differ by tick ${match.tick}${path ? `, in ${path}` : ''}. ${advice}`);
}

function firstDifference(a: unknown, b: unknown, path: string): string | undefined {
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object')
    return Object.is(a, b) ? undefined : path;
  const [these, those] = [a as Record<string, unknown>, b as Record<string, unknown>];
  return Object.keys({ ...these, ...those })
    .map((key) => firstDifference(these[key], those[key], `${path}.${key}`))
    .find(Boolean);
}

/** Does what a room and its clients do with the declared state. */
function clientsOf(game: Game): (match: Match, shouldPredict: boolean) => void {
  // A game with a wire of its own declares none.
  if (Object.keys(game.state).length === 0) return () => {};
  const wire = declaredWire(game);
  const writer = wire.createWriter();
  return (match, shouldPredict) => {
    writer.write(match, setField);
    if (!shouldPredict || match.flow.phase !== 'playing') return;
    writer.state.tick = match.tick;
    const prediction = wire.read(writer.state);
    try {
      prediction.step();
      const path = firstNaN(prediction.world, 'world');
      if (path) throw new Error(`${path} becomes NaN.`);
    } catch (cause) {
      const advice = 'Declare in `state` all that `step` reads.';
      throw new Error(`A client cannot predict it: ${(cause as Error).message} ${advice}`, {
        cause,
      });
    }
  };
}

function firstNaN(value: unknown, path: string): string | undefined {
  if (typeof value !== 'object' || !value) return Number.isNaN(value) ? path : undefined;
  return Object.entries(value)
    .map(([key, part]) => firstNaN(part, `${path}.${key}`))
    .find(Boolean);
}

/** A replay runs no bot, so it would miss whatever one did to the world. */
function watchingBot(game: Game): Game {
  let looks = 0;
  return {
    ...game,
    bot(world, seat, mind) {
      const before = looks++ % SAMPLED_LOOKS === 0 && plainToText(world);
      const input = game.bot(world, seat, mind);
      if (before && before !== plainToText(world)) {
        throw new Error('Its bot changes the world. A bot may keep notes only on its `mind`.');
      }
      return input;
    },
  };
}

/** In one engine these do repeat themselves, so only their use can be found out. */
function withoutInexactMath<Result>(work: () => Result): Result {
  const maths = Math as unknown as Record<string, unknown>;
  const real = Object.fromEntries(INEXACT_MATH.map((name) => [name, maths[name]]));
  for (const name of INEXACT_MATH) {
    maths[name] = () => {
      throw new Error(`It calls Math.${name}. ${adviceOn(name)}`);
    };
  }
  try {
    return work();
  } finally {
    Object.assign(maths, real);
  }
}
