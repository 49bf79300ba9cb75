import type { Game, Mind } from './game.ts';
import { boardVariantOf } from './options.ts';
import type { Arrival, Player } from './player.ts';
import { randomSeed } from './random.ts';
import { Recorder, type RecorderData } from './replay/recorder.ts';
import type { Appearance, MatchResult } from './result.ts';
import type { MatchEvent } from './seats.ts';
import { Simulation, type SimulationData, type Start } from './simulation.ts';

/** Whose result a seat's will be. It outlasts a player who leaves a match of rounds. */
type Entrant = Omit<Arrival, 'name'>;

const entrantOf = ({ sessionId, playerId, userId, isRanked }: Player): Entrant => ({
  sessionId,
  playerId,
  userId,
  isRanked,
});

export interface Finish extends MatchResult {
  rankedSeats: number[];
  /** The same for this run or match however it ends, also in a copy of its room. */
  key: string;
}

/** All of a live play but its recorder's log, as plain data. */
export interface LivePlayData<World> {
  simulation: SimulationData<World>;
  recorder: RecorderData;
  entrants: (Entrant | null)[];
  minds: Mind[];
  firstSeed: number;
}

/** A simulation as it is played for the first time: with people, bots and a recorder. */
export class LivePlay<World> {
  private constructor(
    readonly simulation: Simulation<World>,
    readonly recorder: Recorder,
    /** By seat. Null for a bot or a vacant seat. */
    readonly entrants: (Entrant | null)[],
    private readonly minds: Mind[],
    private readonly firstSeed: number,
  ) {}

  /** With `players` in the seats that `start` gives them. */
  static begin<World>(game: Game<World>, start: Start, players: readonly (Player | null)[]) {
    const simulation = new Simulation(game, structuredClone(start));
    const recorder = new Recorder(simulation);
    const entrants = players.map((each) => each && entrantOf(each));
    // Not the simulation's own chance, which must not depend on whether bots are playing.
    const chance = { seed: ~start.seed };
    const minds = players.map(() => ({ seed: randomSeed(chance) }));
    const live = new LivePlay(simulation, recorder, entrants, minds, start.seed);
    if (players.some((player) => player?.isRanked)) recorder.beginMatch(start, live.appearances);
    return live;
  }

  static restore<World>(game: Game<World>, data: LivePlayData<World>, log: Uint8Array) {
    const simulation = new Simulation(game, data.simulation);
    const recorder = new Recorder(simulation, data.recorder, log);
    return new LivePlay(simulation, recorder, data.entrants, data.minds, data.firstSeed);
  }

  get data(): LivePlayData<World> {
    const { simulation, recorder, entrants, minds, firstSeed } = this;
    return { simulation: simulation.data, recorder: recorder.data, entrants, minds, firstSeed };
  }

  get botCount(): number {
    return this.simulation.seats.filter((holder) => holder?.isBot).length;
  }

  join(seat: number, player: Player): void {
    const event = { type: 'join', seat, name: player.name } as const;
    this.entrants[seat] = entrantOf(player);
    this.recorder.record(event);
    if (player.isRanked) this.recorder.beginRun(event, this.appearances);
    this.noteName(seat, player.name);
    this.simulation.apply(event);
  }

  apply(event: MatchEvent): void {
    this.recorder.record(event);
    if (event.type === 'rename') this.noteName(event.seat, event.name);
    this.simulation.apply(event);
  }

  /** One tick. Bots' inputs are recorded like anyone's, so checking a replay runs no bot. */
  step(players: readonly (Player | null)[]): void {
    const { game, seats, held, tally } = this.simulation;
    const mayHaveBots = game.flow.kind === 'rounds';
    for (let seat = 0; seat < seats.length; seat++) {
      const holder = seats[seat];
      if (!holder) continue;
      const isBot = mayHaveBots && (holder.isBot || tally.leavers.includes(seat));
      const input = isBot ? this.botInput(seat) : (players[seat]?.input ?? 0);
      if (input !== held[seat]) this.apply({ type: 'input', seat, input });
    }
    this.simulation.step();
  }

  /** What has ended. Call it after each join, event and step, since a replay ends right there. */
  takeResults(): Finish[] {
    const { game, options, contents, outcomes, tick } = this.simulation;
    return outcomes.splice(0).map((outcome) => ({
      ...outcome,
      game: game.name,
      variant: boardVariantOf(game.options, options, contents),
      standings: outcome.standings.map((each) => {
        const { sessionId = '', playerId, userId } = this.entrants[each.seat] ?? {};
        return { ...each, sessionId, ...(playerId && { playerId }), ...(userId && { userId }) };
      }),
      ...this.recorder.finish(outcome),
      rankedSeats: outcome.standings
        .map(({ seat }) => seat)
        .filter((seat) => this.entrants[seat]?.isRanked),
      key: [
        this.firstSeed,
        tick - outcome.ticks,
        ...outcome.standings.map(({ seat }) => this.entrants[seat]?.sessionId),
      ].join('/'),
    }));
  }

  /** The known players who are in the world now. */
  private get appearances(): Appearance[] {
    return this.simulation.seats.flatMap((holder, seat) => {
      const playerId = this.entrants[seat]?.playerId;
      return holder && playerId ? { seat, name: holder.name, playerId } : [];
    });
  }

  private noteName(seat: number, name: string): void {
    const playerId = this.entrants[seat]?.playerId;
    if (playerId) this.recorder.noteAppearance({ seat, name, playerId });
  }

  private botInput(seat: number): number {
    const { game, world, tick, held } = this.simulation;
    const mind = this.minds[seat];
    if (!mind || !game.seats.bots) return 0;
    if (tick % game.ticksPerBotLook !== 0) return held[seat] ?? 0;
    return game.input.pack(game.bot(world, seat, mind));
  }
}
