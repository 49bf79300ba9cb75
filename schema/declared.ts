// The whole wire of a game that declares its state.
import { type MapSchema, schema, type SchemaType } from '@colyseus/schema';
import { seriesOf } from '../engine/flows/declare.ts';
import type { Game } from '../engine/game.ts';
import { itemAt } from '../engine/item-at.ts';
import type { Match } from '../engine/match.ts';
import { type Choices, type Chosen, chooseOptions, contentsOf } from '../engine/options.ts';
import { newTally } from '../engine/round-tally.ts';
import { occupant } from '../engine/seats.ts';
import { Simulation } from '../engine/simulation.ts';
import { className, DeclaredFields } from './declared-fields.ts';
import { DuellistState, DuelState, LAST_DUEL_FIELDS, writeDuel, writeDuellist } from './duel.ts';
import { SERIES_FIELDS, type SeriesState, writeSeries } from './series.ts';
import { type SetField, setFields, type StateWriter, type TickedState, type Wire } from './wire.ts';

/** A seat that is taken. `score` is the rounds that it has won. */
export const SeatState = DuellistState.extends(
  {
    /** Packed, as last applied. In base 36, which is two bytes for a few buttons and holds all six. */
    input: 'string',
    /** By command, the last value given, as its place in the list. */
    commands: { map: 'uint8' },
    /** From 1, if the match ended now. 0 for a seat that is not in it. */
    place: 'uint8',
    /** Its player came in mid-match, and is in the next. `name` and `bot` are of whoever plays it now. */
    waits: 'boolean',
  },
  'SeatState',
);
export type SeatState = SchemaType<typeof SeatState>;

/** They follow the game's own fields. */
const SHARED_FIELDS = {
  /** Keyed by seat. */
  seats: { map: SeatState },
  /** By option, the value chosen, as its place in the list. */
  options: { map: 'uint8' },
  /** `tick` less this is the tick of the match. It moves on while the match is held. */
  tickOffset: 'uint32',
  /** Between two rounds, the tick on which the break ends. Else 0. */
  breakEnds: 'uint32',
} as const;

/** A game of rounds also has the fields of `DuelState`. */
export type DeclaredState = TickedState &
  Partial<Pick<DuelState, 'phase' | 'paused' | 'startsAt'>> & {
    seats: MapSchema<SeatState>;
    options: MapSchema<number>;
    tickOffset: number;
    breakEnds: number;
  };

export interface DeclaredWire<World> extends Wire<World, DeclaredState> {
  readonly game: Game<World>;
  /** The match as of `state.tick`. What the game does not declare is as `setup` leaves it. */
  read(state: DeclaredState): Simulation<World>;
}

const INPUT_RADIX = 36;
const ROUNDS_FIELDS = ['phase', 'winner', 'forfeited', 'paused', 'startsAt', 'awayUntil'];

/** A schema class is known to its base class for good, and goes into every handshake of its kin. */
const wiresByGame = new WeakMap<Game, DeclaredWire<unknown>>();

export function declaredWire<World>(game: Game<World>): DeclaredWire<World> {
  if (!wiresByGame.has(game)) wiresByGame.set(game, makeWire(game));
  return wiresByGame.get(game) as DeclaredWire<World>;
}

function makeWire<World>(game: Game<World>): DeclaredWire<World> {
  const isRounds = game.flow.kind === 'rounds';
  const isSeries = seriesOf(game) !== undefined;
  const shared = { ...SHARED_FIELDS, ...(isSeries && SERIES_FIELDS) };
  const taken = ['tick', ...Object.keys(shared), ...(isRounds ? ROUNDS_FIELDS : [])];
  const clash = taken.find((name) => name in game.state);
  if (clash)
    throw new Error(`The game "${game.name}" cannot declare "${clash}": its room has that.`);

  const fields = new DeclaredFields(game.state);
  const types = { ...fields.types, ...shared };
  const name = className(game.name);
  const State = (isRounds
    ? DuelState.extends({ ...types, ...LAST_DUEL_FIELDS }, name)
    : schema({ tick: 'uint32', ...types }, name)) as unknown as new () => DeclaredState;

  function createWriter(): StateWriter<World, DeclaredState> {
    const state = new State();
    const keys = Array.from({ length: game.seats.max }, (_, seat) => String(seat));
    return {
      state,
      write(match, set) {
        const { tick, tally, options } = match.live.simulation;
        if (isRounds) writeDuel(state as unknown as DuelState, match, keys);
        if (isSeries) writeSeries(state as unknown as SeriesState, match, set);
        fields.write(
          set,
          state,
          match.world as object,
          match.players.map((each) => each?.sessionId),
        );
        keys.forEach((key, seat) => writeSeat(set, state.seats, key, match, seat));
        writeChoices(state.options, game.options, options);
        set(state, 'tickOffset', match.tick - tick);
        set(state, 'breakEnds', tally.breakTicks && match.tick + tally.breakTicks);
      },
    };
  }

  function read(state: DeclaredState): Simulation<World> {
    const wires = Array.from({ length: game.seats.max }, (_, seat) =>
      state.seats.get(String(seat)),
    );
    const seats = wires.map((wire) => {
      if (!wire?.place) return null;
      const commands = readChoices(wire.commands, game.commands);
      return occupant(wire.name, { isBot: wire.bot, away: wire.away, commands });
    });
    const options = chooseOptions(game.options, readChoices(state.options, game.options));
    const simulation = new Simulation(game, {
      version: game.version,
      options,
      contents: contentsOf(game.options, options),
      // The room's chance is its secret, so a prediction that needs it is only a guess.
      seed: state.tick,
      seats,
      tick: state.tick - state.tickOffset,
      held: wires.map((wire) => parseInt(wire?.input ?? '0', INPUT_RADIX)),
      tally: {
        ...newTally(seats.length),
        wins: wires.map((wire) => wire?.score ?? 0),
        breakTicks: Math.max(0, state.breakEnds - state.tick),
      },
    });
    const sessionIds = wires.map((wire) => wire?.sessionId);
    Object.assign(simulation.world as object, fields.read(state, sessionIds));
    return simulation;
  }

  return { game, State, createWriter, read };
}

/** Undefined for a spectator, and for a player who waits for the next match. */
export function seatOfSession({ seats }: DeclaredState, sessionId: string): number | undefined {
  for (const [key, seat] of seats)
    if (seat.sessionId === sessionId && !seat.waits) return Number(key);
}

function writeSeat(
  set: SetField,
  seats: MapSchema<SeatState>,
  key: string,
  match: Match,
  seat: number,
): void {
  const { simulation } = match.live;
  const [inWorld, player] = [simulation.seats[seat], match.playerIn(seat)];
  if (!inWorld && !match.players[seat]) {
    if (seats.has(key)) seats.delete(key);
    return;
  }
  const wire = seats.get(key) ?? new SeatState();
  // A bot also plays on under the name of someone who has left.
  writeDuellist(wire, match, seat, player ?? inWorld ?? null);
  setFields(set, wire, {
    waits: !player && !!match.players[seat],
    place: inWorld ? simulation.placeOf(seat) : 0,
    score: itemAt(simulation.wins, seat),
    input: itemAt(simulation.held, seat).toString(INPUT_RADIX),
  });
  writeChoices(wire.commands, match.game.commands, (player ?? inWorld)?.commands ?? {});
  if (!seats.has(key)) seats.set(key, wire);
}

function writeChoices(map: MapSchema<number>, choices: Choices, chosen: Partial<Chosen>): void {
  for (const [name, { values }] of Object.entries(choices)) {
    const index = values.findIndex((value) => value === chosen[name]);
    if (index >= 0) map.set(name, index);
    else if (map.has(name)) map.delete(name);
  }
}

export function readChoices(map: MapSchema<number>, choices: Choices): Partial<Chosen> {
  return Object.fromEntries(
    Array.from(map, ([name, index]) => [name, choices[name]?.values[index]]),
  );
}
