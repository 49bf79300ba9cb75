import { ByteReader, ByteWriter } from './bytes.ts';
import { DropIn } from './flows/drop-in.ts';
import type { Flow, FlowHost } from './flows/flow.ts';
import { Rounds, type RoundsState } from './flows/rounds.ts';
import { Series, type SeriesState } from './flows/series.ts';
import type { Game } from './game.ts';
import { InputQueue, type QueuedInputs } from './input-queue.ts';
import { type Finish, LivePlay, type LivePlayData } from './live-play.ts';
import { type Chosen, chooseOptions, contentsOf, type OptionValue } from './options.ts';
import { plainFromText, plainToText } from './plain-data.ts';
import type { Arrival, Player } from './player.ts';
import { randomSeed } from './random.ts';
import { BOT_NAME, type Occupant, occupant, type SeatEvent } from './seats.ts';

/** Raise it when `SavedMatch` changes: a match is restored only by the format that saved it. */
const SAVE_FORMAT = 3;

interface SavedMatch<World> {
  seed: number;
  options: Chosen;
  tick: number;
  movedOnTick: number;
  players: ((Omit<Player, 'inputs'> & { inputs: QueuedInputs }) | null)[];
  flow: unknown;
  live: LivePlayData<World>;
}

/**
 * One room's game, without sockets or a clock: who sits where, their inputs, the world and what
 * comes of it. It lasts through any number of runs or rematches. Players are named by session id.
 */
export class Match<World = unknown> implements FlowHost {
  /** The last tick that has passed, whether or not the world moved on it. */
  tick = 0;
  /** The last tick on which the world moved. */
  movedOnTick = -1;
  /** By seat. */
  players: (Player | null)[];
  live: LivePlay<World>;
  flow: Flow;
  hasNews = false;
  /** What has ended since this was last emptied. */
  readonly results: Finish[] = [];
  options: Chosen;

  constructor(
    readonly game: Game<World>,
    public seed: number,
    options?: Partial<Chosen>,
  ) {
    this.options = chooseOptions(game.options, options);
    this.players = new Array<null>(game.seats.max).fill(null);
    this.live = this.begin(false, this.options);
    this.flow = this.flowFrom(undefined);
  }

  /** Goes on from `save`, to the bit. Throws if that was another game, rules or format. */
  static restore<World>(game: Game<World>, bytes: Uint8Array): Match<World> {
    const reader = new ByteReader(bytes);
    const [savedAs, wanted] = [reader.text(), saveLabel(game)];
    if (savedAs !== wanted) throw new Error(`A match of ${savedAs} cannot go on as ${wanted}.`);
    const saved = plainFromText(reader.longText()) as SavedMatch<World>;
    const match = new Match(game, 0, saved.options);
    match.seed = saved.seed;
    match.tick = saved.tick;
    match.movedOnTick = saved.movedOnTick;
    match.players = saved.players.map(
      (each) => each && { ...each, inputs: new InputQueue(game.input.buttonMask, each.inputs) },
    );
    match.live = LivePlay.restore(game, saved.live, reader.bytes(reader.remaining));
    match.flow = match.flowFrom(saved.flow);
    return match;
  }

  /** All of it but `results`, which the caller takes first. */
  save(): Uint8Array {
    const { seed, options, tick, movedOnTick, flow, live } = this;
    const players = this.players.map((each) => each && { ...each, inputs: each.inputs.queued });
    const saved = { seed, options, tick, movedOnTick, players, flow: flow.state, live: live.data };
    const out = new ByteWriter();
    out.text(saveLabel(this.game));
    out.longText(plainToText(saved satisfies SavedMatch<World>));
    out.bytes(live.recorder.logged);
    return out.written();
  }

  get world(): World {
    return this.live.simulation.world;
  }

  /** -1 for someone without a seat. */
  seatOf(sessionId: string): number {
    return this.players.findIndex((player) => player?.sessionId === sessionId);
  }

  /** The person whom the world has in this seat, if they are still here. */
  playerIn(seat: number): Player | undefined {
    const player = this.players[seat];
    return player && player.sessionId === this.live.entrants[seat]?.sessionId ? player : undefined;
  }

  /** Returns the seat. Throws if none is free. */
  sit({ sessionId, playerId, userId, name, isRanked }: Arrival): number {
    const seat = this.game.seatFor?.(this.world) ?? this.players.indexOf(null);
    if (this.players[seat] !== null) throw new Error(`Seat ${seat} was given, and is not free.`);
    const inputs = new InputQueue(this.game.input.buttonMask);
    // Written out: V8 gives each object made by a spread a shape of its own, which slows every tick.
    const player = {
      sessionId,
      playerId,
      userId,
      name,
      isRanked,
      awayUntil: 0,
      commands: {},
      inputs,
      input: 0,
    };
    this.players[seat] = player;
    this.hasNews = true;
    this.flow.onSit(seat, player);
    return seat;
  }

  stand(sessionId: string): void {
    this.withPlayer(sessionId, (player, seat) => {
      this.players[seat] = null;
      this.flow.onStand(seat, player);
    });
  }

  /** `untilTick` is when they will lose the seat, or 0 now that they are back. */
  setAway(sessionId: string, untilTick: number): void {
    this.withPlayer(sessionId, (player, seat) => {
      const wasAway = player.awayUntil > 0;
      player.awayUntil = untilTick;
      if (wasAway === untilTick > 0) return;
      this.tellWorld({ type: wasAway ? 'back' : 'away', seat });
      this.flow.onPresence?.(seat, player);
    });
  }

  rename(sessionId: string, name: string): void {
    this.withPlayer(sessionId, (player, seat) => {
      player.name = name;
      this.tellWorld({ type: 'rename', seat, name });
    });
  }

  /** Throws unless the game declares this command with this value. */
  command(sessionId: string, command: string, value: OptionValue): void {
    if (!this.game.commands[command]?.values.includes(value)) {
      throw new RangeError(`The game has no command "${command}" with the value ${value}.`);
    }
    this.withPlayer(sessionId, (player, seat) => {
      player.commands[command] = value;
      this.tellWorld({ type: 'command', seat, command, value });
    });
  }

  /** Asks for the next match. */
  ready(sessionId: string): void {
    const seat = this.seatOf(sessionId);
    if (seat >= 0) this.flow.onReady?.(seat);
  }

  /** From `tick` on, they hold this packed input. */
  input(sessionId: string, packed: number, tick = this.tick + 1): void {
    this.players[this.seatOf(sessionId)]?.inputs.push(tick, this.game.input.clean(packed));
  }

  releaseInput(sessionId: string): void {
    this.players[this.seatOf(sessionId)]?.inputs.releaseAll();
  }

  /** Before everyone is stood up at once: runs will be scored, and a match will have no result. */
  abandon(): void {
    this.flow.onAbandon?.();
  }

  step(): void {
    this.tick++;
    for (const player of this.players) {
      if (!player) continue;
      const input = player.inputs.take(this.tick);
      player.input = player.awayUntil === 0 ? input : 0;
    }
    this.flow.step();
  }

  restart(withBots: boolean, options = this.options): void {
    this.live = this.begin(withBots, options);
    this.hasNews = true;
  }

  apply(event: SeatEvent): void {
    this.live.apply(event);
    this.collectResults();
  }

  advance(): void {
    this.movedOnTick = this.tick;
    this.live.step(this.players);
    this.collectResults();
  }

  collectResults(): void {
    if (this.live.simulation.outcomes.length === 0) return;
    for (const result of this.live.takeResults()) {
      this.results.push(result);
      this.flow.onResult(result);
    }
    this.hasNews = true;
  }

  private begin(withBots: boolean, options: Chosen): LivePlay<World> {
    const { game } = this;
    const seats = this.players.map((player, seat) => {
      if (player) return occupant(player.name, { commands: player.commands });
      return withBots ? botFor(game, seat, options) : null;
    });
    const contents = contentsOf(game.options, options);
    const start = { version: game.version, options, contents, seed: randomSeed(this), seats };
    return LivePlay.begin(game, start, this.players);
  }

  private flowFrom(saved: unknown): Flow {
    const { flow } = this.game;
    if (flow.kind === 'drop-in') return new DropIn(this);
    if (flow.series) return new Series(this, flow.series, saved as SeriesState | undefined);
    return new Rounds(this, flow, saved as RoundsState | undefined);
  }

  private withPlayer(sessionId: string, change: (player: Player, seat: number) => void): void {
    const seat = this.seatOf(sessionId);
    const player = this.players[seat];
    if (!player) return;
    this.hasNews = true;
    change(player, seat);
  }

  /** A world that is waiting or finished hears nothing: the next one starts from the players. */
  private tellWorld(event: SeatEvent): void {
    if (this.flow.isInPlay && this.playerIn(event.seat)) this.apply(event);
  }
}

function botFor(game: Game, seat: number, options: Chosen): Occupant | null {
  const name = game.botName ? game.botName(seat, options) : BOT_NAME;
  return game.seats.bots && name !== null ? occupant(name, { isBot: true }) : null;
}

/** A match can go on only in a game with the same label. */
export function saveLabel({ name, version }: Game): string {
  return `${name} (rules ${version}, format ${SAVE_FORMAT})`;
}
