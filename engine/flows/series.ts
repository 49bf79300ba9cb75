import { ticksIn } from '../game.ts';
import { itemAt } from '../item-at.ts';
import { chooseOptions, OptionError, type OptionValue } from '../options.ts';
import type { Player } from '../player.ts';
import type { MatchResult } from '../result.ts';
import { countMatch, type Cup, isDecided, MAX_CUP_MATCHES, newCup } from './cup.ts';
import type { SeriesSettings } from './declare.ts';
import type { Flow, FlowHost, Phase } from './flow.ts';
import { freshState, type RoundsState } from './rounds.ts';

// Whoever is sent to a public room plays within the countdown and the longer of the other two.
const COUNTDOWN_SECONDS = 4;
const GATHERING_SECONDS = 7;
const RESULT_SECONDS = 10;

export interface SeriesState extends RoundsState {
  /** A session id, or empty between two hosts. Null in a room that runs itself. */
  host: string | null;
  /** Without a host: the tick on which the next countdown begins, or 0. */
  nextAt: number;
  /** The value of the changing option for the next match that begins. */
  upcoming: OptionValue;
  cup: Cup | null;
}

/** What a host may change between two matches. */
export interface Plan {
  /** Those that are left out stay as they are. To give the changing one ends a cup. */
  options?: Record<string, unknown>;
  /** The value of the changing option for each match of a new cup. */
  cup?: readonly unknown[];
}

/** One match after another. No match waits for a player, and nobody can call one off. */
export class Series implements Flow {
  readonly lonePlayer = undefined;
  readonly state: SeriesState;

  constructor(
    private readonly match: FlowHost,
    private readonly settings: SeriesSettings,
    saved?: SeriesState,
  ) {
    // A saved match cannot go on where a value that it has planned is not offered.
    for (const value of saved ? [saved.upcoming, ...(saved.cup?.plan ?? [])] : []) {
      chooseOptions(match.game.options, { [settings.changing]: value });
    }
    const upcoming = match.options[settings.changing] ?? '';
    this.state = saved ?? {
      ...freshState('waiting', 0),
      host: null,
      nextAt: 0,
      upcoming,
      cup: null,
    };
  }

  get phase(): Phase {
    return this.state.phase;
  }

  get isInPlay(): boolean {
    return this.phase === 'countdown' || this.phase === 'playing';
  }

  get isBusy(): boolean {
    return this.isInPlay;
  }

  get botCount(): number {
    return this.match.live.botCount;
  }

  /** From the first call on, matches start only when `start` is called. */
  setHost(sessionId: string): void {
    this.state.host = sessionId;
    this.match.hasNews = true;
  }

  /** Between two matches. Throws an OptionError, and changes nothing, unless all of it is offered. */
  plan({ options = {}, cup }: Plan): void {
    const { match, state } = this;
    const { changing } = this.settings;
    const declared = match.game.options;
    const unknown = Object.keys(options).find((name) => !Object.hasOwn(declared, name));
    if (unknown !== undefined) {
      throw new OptionError(`The options are: ${Object.keys(declared).join(', ')}.`);
    }
    if (cup && (cup.length < 2 || cup.length > MAX_CUP_MATCHES)) {
      throw new OptionError(`A cup has from 2 to ${MAX_CUP_MATCHES} matches.`);
    }
    const chosen = chooseOptions(declared, { ...match.options, ...options });
    const values = cup?.map(
      (value) => chooseOptions(declared, { [changing]: value })[changing] ?? '',
    );

    match.options = chosen;
    if (values) state.cup = newCup(values);
    else if (changing in options) state.cup = null;
    this.chooseUpcoming();
    this.enter('waiting');
  }

  /** Between two matches. It does nothing if there is nobody to play, not even a bot. */
  start(): void {
    this.enter('waiting');
    if (!this.match.live.simulation.seats.some(Boolean)) return;
    this.state.startsAt = this.match.tick + ticksIn(this.match.game, COUNTDOWN_SECONDS);
    this.enter('countdown');
  }

  /** Until the world moves, a newcomer takes a bot's place. After that they are in the next match. */
  onSit(): void {
    const { state, match } = this;
    if (this.phase === 'waiting' || this.phase === 'countdown') this.lineUp();
    if (state.host !== null || this.phase !== 'waiting') return;
    state.nextAt ||= match.tick + ticksIn(match.game, GATHERING_SECONDS);
    if (match.players.every(Boolean)) this.start();
  }

  onStand(seat: number, { sessionId }: Player): void {
    const { state, match } = this;
    state.ready = state.ready.filter((each) => each !== seat);
    if (this.phase === 'playing') {
      if (match.live.entrants[seat]?.sessionId === sessionId) match.apply({ type: 'leave', seat });
    } else if (this.phase !== 'over') {
      if (match.players.some(Boolean)) this.lineUp();
      else this.enter('waiting');
    }
  }

  /** A host sees who is ready. Without one, the wait ends early once everyone is. */
  onReady(seat: number): void {
    const { state, match } = this;
    if (this.isInPlay || state.ready.includes(seat)) return;
    state.ready.push(seat);
    match.hasNews = true;
    const isEveryoneReady = state.ready.length === match.players.filter(Boolean).length;
    if (state.host === null && isEveryoneReady) this.start();
  }

  onResult({ standings }: MatchResult): void {
    const { state, match } = this;
    state.phase = 'over';
    state.winner = standings.find(({ place }) => place === 1)?.seat ?? null;
    if (state.cup) countMatch(state.cup, standings, this.settings.points);
    if (state.host !== null) return this.chooseUpcoming();
    const values: readonly OptionValue[] = match.game.options[this.settings.changing]?.values ?? [];
    state.upcoming = itemAt(values, (values.indexOf(state.upcoming) + 1) % values.length);
    state.nextAt = match.tick + ticksIn(match.game, RESULT_SECONDS);
  }

  /** Everyone leaves at once, so nobody has won. */
  onAbandon(): void {
    this.enter('waiting');
  }

  step(): void {
    const { match, state } = this;
    if (this.isInPlay && match.tick > state.startsAt) {
      match.hasNews ||= state.phase !== 'playing';
      state.phase = 'playing';
      match.advance();
    } else if (state.nextAt > 0 && match.tick >= state.nextAt) {
      if (match.players.some(Boolean)) this.start();
      else this.enter('waiting');
    }
  }

  private chooseUpcoming(): void {
    const { state, match } = this;
    const { cup } = state;
    const inCup = cup?.plan[cup.played % cup.plan.length];
    state.upcoming = inCup ?? match.options[this.settings.changing] ?? '';
  }

  private enter(phase: 'waiting' | 'countdown'): void {
    const { state } = this;
    if (state.cup && isDecided(state.cup)) state.cup = newCup(state.cup.plan);
    const ready = phase === 'waiting' ? state.ready : [];
    Object.assign(state, { phase, winner: null, nextAt: 0, ready });
    this.lineUp();
  }

  /** A new world, with whoever is here now. */
  private lineUp(): void {
    const { match, state } = this;
    match.restart(true, { ...match.options, [this.settings.changing]: state.upcoming });
    if (this.phase !== 'countdown') return;
    match.players.forEach((player, seat) => {
      if (player?.awayUntil) match.apply({ type: 'away', seat });
    });
  }
}
