import type { Phase } from '../engine/flows/flow.ts';
import { roundsStateOf } from '../engine/flows/rounds.ts';
import { type Game, type Mind, ticksIn } from '../engine/game.ts';
import { Match } from '../engine/match.ts';
import type { Chosen, OptionValue } from '../engine/options.ts';
import { randomSeed } from '../engine/random.ts';
import type { MatchResult } from '../engine/result.ts';
import { declaredWire } from '../schema/declared.ts';
import { setField } from '../schema/wire.ts';
import { RECONNECT_SECONDS } from '../schema/messages.ts';

const DEFAULT_LIMIT_SECONDS = 600;

/** What `startMatch` takes. */
export interface MatchOptions {
  /** Their names. They get the seats from 0, unless the game has `seatFor`. By default, one. */
  players?: readonly string[];
  options?: Partial<Chosen>;
  /** The same seed gives the same chance. By default, 1. */
  seed?: number;
}

/** A room's match on a virtual clock. It throws as soon as a value leaves its declared range. */
export interface TestMatch<World, Input> {
  /** The real one, which a test may arrange as it likes. Each round has a new one. */
  readonly world: World;
  readonly phase: Phase;
  /** By seat, the rounds won so far. */
  readonly wins: readonly number[];
  /** Each match or run that has ended, with its replay. */
  readonly results: readonly MatchResult[];
  /** Returns the newcomer's seat. */
  join(name: string): number;
  leave(seat: number): void;
  /** From the next tick on. */
  hold(seat: number, input: Partial<Input>): void;
  /** The game's own bot plays this seat, until `hold` is called for it. */
  autoplay(seat: number): void;
  command(seat: number, name: string, value: OptionValue): void;
  /** Asks for the next match. */
  ready(seat: number): void;
  /** Drops the player's connection, or brings it back. */
  setAway(seat: number, isAway: boolean): void;
  /** By default, one tick. */
  step(ticks?: number): void;
  /** Returns the seconds that it took. Throws after `limitSeconds` of play, by default 600. */
  runUntil(isDone: () => unknown, limitSeconds?: number): number;
}

/** Seats the players and skips the countdown, so that the next step is the first of the match. */
export function startMatch<World, Input>(
  game: Game<World, Input>,
  { players = ['Player'], options, seed = 1 }: MatchOptions = {},
): TestMatch<World, Input> {
  const test = new VirtualMatch(game, seed, options);
  const seats = players.map((name) => test.join(name));
  for (const seat of seats) test.ready(seat);
  test.skipCountdown();
  return test;
}

class VirtualMatch<World, Input> implements TestMatch<World, Input> {
  private readonly match: Match<World>;
  private readonly writer;
  private readonly minds = new Map<string, Mind>();
  private readonly dice;
  private arrivals = 0;

  constructor(
    private readonly game: Game<World, Input>,
    seed: number,
    options?: Partial<Chosen>,
  ) {
    this.match = new Match(game, seed, options);
    this.writer = declaredWire(game).createWriter();
    this.dice = { seed: ~seed };
  }

  get world(): World {
    return this.match.world;
  }

  get phase(): Phase {
    return this.match.flow.phase;
  }

  get wins(): readonly number[] {
    return this.match.live.simulation.wins;
  }

  get results(): readonly MatchResult[] {
    return this.match.results;
  }

  join(name: string): number {
    if (!this.match.players.includes(null)) throw new Error(`No seat is free for ${name}.`);
    return this.match.sit({ sessionId: `player${++this.arrivals}`, name, isRanked: true });
  }

  leave(seat: number): void {
    this.match.stand(this.idIn(seat));
  }

  hold(seat: number, input: Partial<Input>): void {
    this.minds.delete(this.idIn(seat));
    this.match.input(this.idIn(seat), this.game.input.pack(input));
  }

  autoplay(seat: number): void {
    this.minds.set(this.idIn(seat), { seed: randomSeed(this.dice) });
  }

  command(seat: number, name: string, value: OptionValue): void {
    this.match.command(this.idIn(seat), name, value);
  }

  ready(seat: number): void {
    this.match.ready(this.idIn(seat));
  }

  setAway(seat: number, isAway: boolean): void {
    this.match.setAway(
      this.idIn(seat),
      isAway ? this.match.tick + ticksIn(this.game, RECONNECT_SECONDS) : 0,
    );
  }

  step(ticks = 1): void {
    const { match } = this;
    for (let left = ticks; left > 0; left--) {
      for (const [sessionId, mind] of this.minds) letBotPlay(match, match.seatOf(sessionId), mind);
      match.step();
      this.writer.write(match, setField);
    }
  }

  runUntil(isDone: () => unknown, limitSeconds = DEFAULT_LIMIT_SECONDS): number {
    let ticks = 0;
    for (; !isDone(); ticks++) {
      if (ticks >= ticksIn(this.game, limitSeconds)) {
        throw new Error(`Still false after ${limitSeconds} s of play: ${String(isDone)}`);
      }
      this.step();
    }
    return (ticks * this.game.tickMs) / 1000;
  }

  skipCountdown(): void {
    const rounds = roundsStateOf(this.match);
    if (rounds?.phase === 'countdown') this.step(rounds.startsAt - this.match.tick);
  }

  private idIn(seat: number): string {
    const player = this.match.players[seat];
    if (!player) throw new RangeError(`No player is in seat ${seat}.`);
    return player.sessionId;
  }
}

/** Gives the player in this seat the input that the game's bot would hold, if it is due to look. */
export function letBotPlay(match: Match, seat: number, mind: Mind): void {
  const { game, flow, tick, world } = match;
  const player = match.playerIn(seat);
  if (!player || !flow.isInPlay || tick % game.ticksPerBotLook !== 0) return;
  match.input(player.sessionId, game.input.pack(game.bot(world, seat, mind)));
}
