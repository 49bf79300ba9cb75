import { type Game, type MatchContext, ticksIn, WORD } from './game.ts';
import type { Chosen, Contents } from './options.ts';
import { hashPlain } from './plain-data.ts';
import type { Outcome, Placing, Scores } from './result.ts';
import { countRound, newTally, placeOf, type RoundTally } from './round-tally.ts';
import { type MatchEvent, type Occupant, occupant } from './seats.ts';

/** Between two rounds, the old world is shown for this long, and then the new one. */
const HALF_BREAK_SECONDS = 1;
const MAX_SCORE = 0x7fff_ffff;

/** All that a match starts from. */
export interface Start {
  version: number;
  options: Chosen;
  contents?: Contents;
  seed: number;
  seats: (Occupant | null)[];
}

/** A whole simulation, as plain data. */
export interface SimulationData<World = unknown> extends Start {
  tick: number;
  /** By seat, the packed inputs in force. */
  held: number[];
  tally: RoundTally;
  world: World;
}

/**
 * A world under its rules. What it does follows from its start and its events alone, so the room,
 * the verifier, the viewer and a client's prediction all use this one class.
 */
export class Simulation<World = unknown> implements MatchContext, SimulationData<World> {
  readonly version: number;
  readonly options: Chosen;
  readonly contents?: Contents;
  readonly seats: (Occupant | null)[];
  readonly held: number[];
  readonly tally: RoundTally;
  seed: number;
  tick: number;
  world: World;
  /** What has ended since this was last emptied. */
  readonly outcomes: Outcome[] = [];
  private readonly inputs: unknown[];

  /** Goes on from `data`, which it takes over. A mere `Start` gets a new world. */
  constructor(
    readonly game: Game<World>,
    data: Start & Partial<SimulationData<World>>,
  ) {
    this.version = data.version;
    this.options = data.options;
    this.contents = data.contents;
    this.seed = data.seed;
    this.seats = data.seats;
    this.tick = data.tick ?? 0;
    this.held = data.held ?? data.seats.map(() => 0);
    this.tally = data.tally ?? newTally(data.seats.length);
    this.inputs = this.held.map((packed) => game.input.unpack(packed));
    this.world = data.world ?? game.setup(this);
  }

  get wins(): readonly number[] {
    return this.tally.wins;
  }

  /** The world is that of a round that has ended. */
  get isRoundOver(): boolean {
    const hasEnded = this.game.flow.kind === 'rounds' && this.outcomes.length > 0;
    return hasEnded || this.tally.breakTicks > ticksIn(this.game, HALF_BREAK_SECONDS);
  }

  /** In a match of rounds, if it ended now. */
  placeOf(seat: number): number {
    return this.game.placeOf?.(this.world, seat) ?? placeOf(this.tally, this.takenSeats, seat);
  }

  /** Not a copy. */
  get data(): SimulationData<World> {
    const { version, options, contents, seed, seats, tick, held, tally, world } = this;
    return { version, options, contents, seed, seats, tick, held, tally, world };
  }

  get hash(): number {
    return hashPlain(this.data);
  }

  copy(): Simulation<World> {
    const copy = new Simulation(this.game, structuredClone(this.data));
    copy.outcomes.push(...this.outcomes);
    return copy;
  }

  /** Whether a room could have let this event happen now. */
  allows({ type, seat }: MatchEvent): boolean {
    if (type === 'join') return this.game.flow.kind === 'drop-in' && this.seats[seat] === null;
    // A bot plays on for someone who has left a match of rounds.
    return !!this.seats[seat] && (type === 'input' || !this.tally.leavers.includes(seat));
  }

  apply(event: MatchEvent): void {
    const { seat } = event;
    if (event.type === 'input') return this.hold(seat, event.input);
    if (event.type === 'join') this.seats[seat] = occupant(event.name, { sinceTick: this.tick });
    const holder = this.holderOf(seat);
    if (event.type === 'rename') holder.name = event.name;
    else if (event.type === 'command') holder.commands[event.command] = event.value;
    else holder.away = event.type === 'away';
    this.game.onEvent?.(this.world, event, this);
    if (event.type === 'leave') this.seeOff(seat);
  }

  step(): void {
    this.tick++;
    const { tally, game } = this;
    if (tally.breakTicks === 0) game.step(this.world, this.inputs, this);
    else if (--tally.breakTicks === ticksIn(game, HALF_BREAK_SECONDS))
      this.world = game.setup(this, this.world);
  }

  endRun(seat: number, ending: string, scores?: Scores): void {
    if (this.game.flow.kind !== 'drop-in') throw new Error('Only a drop-in game can call endRun.');
    if (!WORD.test(ending)) throw new RangeError('The ending of a run must be one word.');
    const ticks = this.tick - this.holderOf(seat).sinceTick;
    this.outcomes.push({ ending, ticks, standings: [this.placing(seat, 1, scores)] });
    this.seats[seat] = null;
    this.hold(seat, 0);
  }

  endRound({ places }: { places: readonly number[] }): void {
    const { flow } = this.game;
    if (flow.kind !== 'rounds') throw new Error('Only a game of rounds can call endRound.');
    if (this.tally.breakTicks > 0 || this.outcomes.length > 0) return;
    countRound(this.tally, this.takenSeats, places);
    if (Math.max(...this.wins) >= flow.firstTo) this.endMatch('won');
    else this.tally.breakTicks = 2 * ticksIn(this.game, HALF_BREAK_SECONDS);
  }

  private get takenSeats(): number[] {
    return this.seats.flatMap((holder, seat) => (holder ? [seat] : []));
  }

  private holderOf(seat: number): Occupant {
    const holder = this.seats[seat];
    if (!holder) throw new RangeError(`Nobody is in seat ${seat}.`);
    return holder;
  }

  private hold(seat: number, packed: number): void {
    this.held[seat] = packed;
    this.inputs[seat] = this.game.input.unpack(packed);
  }

  private seeOff(seat: number): void {
    if (this.game.flow.kind === 'drop-in') {
      // The rules may have ended the run themselves, on hearing of it.
      if (this.seats[seat]) this.endRun(seat, 'left');
      return;
    }
    this.tally.leavers.push(seat);
    const staying = this.takenSeats.filter((each) => !this.tally.leavers.includes(each));
    const goesOn = staying.length > 1 && staying.some((each) => !this.holderOf(each).isBot);
    if (!goesOn && this.outcomes.length === 0) this.endMatch('left');
  }

  private endMatch(ending: string): void {
    const standings = this.takenSeats.map((seat) => this.placing(seat, this.placeOf(seat)));
    this.outcomes.push({ ending, ticks: this.tick, standings });
  }

  private placing(seat: number, place: number, given?: Scores): Placing {
    const scores = given ?? this.game.scores?.(this.world, seat, this) ?? {};
    for (const [name, score] of Object.entries(scores)) {
      if (WORD.test(name) && Number.isInteger(score) && Math.abs(score) <= MAX_SCORE) continue;
      throw new RangeError(`The score "${name}" must be one word for a 32-bit whole number.`);
    }
    return { seat, name: this.holderOf(seat).name, place, scores };
  }
}
