import { schema, type SchemaType } from '@colyseus/schema';
import type { Bullet } from '../games/spacewar/bullet.ts';
import { BULLETS_PER_SHIP, type Side, SIDES } from '../games/spacewar/constants.ts';
import { bySide, type Match } from '../games/spacewar/match.ts';
import type { Ship } from '../games/spacewar/ship.ts';
import { DuellistState, DuelState, LAST_DUEL_FIELDS, writeDuel, writeDuellist } from './duel.ts';
import { fromWireAngle, fromWireLength, toWireAngle, toWireLength } from './units.ts';
import { type SetField, setField, setFields, type Wire } from './wire.ts';

/** An int16 then holds ±16 units a tick; the fastest bullet makes 10. */
const STEPS_PER_UNIT_OF_SPEED = 2048;

const MOTION = { x: 'uint16', y: 'uint16', vx: 'int16', vy: 'int16' } as const;
type Motion = Record<keyof typeof MOTION, number>;

/** Where and when a bullet was fired. `firedAt` is a tick of the round, or 0 in an unused slot. */
export const BulletState = schema({ firedAt: 'number', ...MOTION }, 'BulletState');
export type BulletState = SchemaType<typeof BulletState>;

export const ShipState = DuellistState.extends(
  {
    dead: 'boolean',
    ...MOTION,
    angle: 'uint16',
    buttons: 'uint8',
    thrustBeat: 'uint8',
    /** Slots that are written over: adding and deleting an entry would double a shot's bytes. */
    bullets: { map: BulletState },
  },
  'ShipState',
);
export type ShipState = SchemaType<typeof ShipState>;

export const SpacewarState = DuelState.extends(
  {
    ships: { map: ShipState },
    /** `tick` less this is the tick of the round. It moves on while the match is held. */
    roundOffset: 'uint32',
    /** The tick of the round on which a ship died, or 0. */
    deathAt: 'uint32',
    ...LAST_DUEL_FIELDS,
  },
  'SpacewarState',
);
export type SpacewarState = SchemaType<typeof SpacewarState>;

export function createSpacewarState(): SpacewarState {
  const state = new SpacewarState();
  for (const side of SIDES) {
    const ship = new ShipState();
    for (let slot = 0; slot < BULLETS_PER_SHIP; slot++) {
      ship.bullets.set(String(slot), new BulletState());
    }
    state.ships.set(side, ship);
  }
  return state;
}

export function shipState(state: SpacewarState, side: Side): ShipState {
  const ship = state.ships.get(side);
  if (!ship) throw new Error(`The state has no ${side}.`);
  return ship;
}

/** Undefined for a spectator. */
export function sideOfSession(state: SpacewarState, sessionId: string): Side | undefined {
  return SIDES.find((side) => shipState(state, side).sessionId === sessionId);
}

export function writeMatch(state: SpacewarState, match: Match, set = setField): void {
  setFields(set, state, { roundOffset: state.tick - match.tick, deathAt: match.deathAt });
  for (const side of SIDES) writeShip(shipState(state, side), match.ships[side], set);
}

/** The match as of `state.tick`, for prediction or for a bot. */
export function readMatch(state: SpacewarState): Match {
  const ships = bySide((side) => readShip(shipState(state, side), side));
  return { tick: state.tick - state.roundOffset, deathAt: state.deathAt, ships };
}

export const spacewarWire: Wire<Match, SpacewarState> = {
  State: SpacewarState,
  createWriter() {
    const state = createSpacewarState();
    return {
      state,
      write(match, set) {
        writeDuel(state, match, SIDES);
        SIDES.forEach((side, seat) => writeDuellist(shipState(state, side), match, seat));
        writeMatch(state, match.world, set);
      },
    };
  },
};

function writeShip(wire: ShipState, ship: Ship, set: SetField): void {
  const { dead, score, buttons, thrustBeat } = ship;
  const angle = toWireAngle(ship.angle);
  setFields(set, wire, { ...toWireMotion(ship), angle, dead, score, buttons, thrustBeat });
  wire.bullets.forEach((slot, key) => {
    const bullet = ship.bullets[Number(key)];
    set(slot, 'firedAt', bullet?.firedAt ?? 0);
    if (bullet) setFields(set, slot, toWireMotion(bullet));
  });
}

function readShip(wire: ShipState, side: Side): Ship {
  const { dead, score, buttons, thrustBeat } = wire;
  const angle = fromWireAngle(wire.angle);
  const bullets: Bullet[] = [...wire.bullets.values()]
    .filter((slot) => slot.firedAt > 0)
    .map((slot) => ({ firedAt: slot.firedAt, ...fromWireMotion(slot) }));
  return { side, ...fromWireMotion(wire), angle, dead, score, buttons, thrustBeat, bullets };
}

function toWireMotion({ x, y, vx, vy }: Motion): Motion {
  return {
    x: toWireLength(x, 'ships.x'),
    y: toWireLength(y, 'ships.y'),
    vx: Math.round(vx * STEPS_PER_UNIT_OF_SPEED),
    vy: Math.round(vy * STEPS_PER_UNIT_OF_SPEED),
  };
}

function fromWireMotion({ x, y, vx, vy }: Motion): Motion {
  return {
    x: fromWireLength(x),
    y: fromWireLength(y),
    vx: vx / STEPS_PER_UNIT_OF_SPEED,
    vy: vy / STEPS_PER_UNIT_OF_SPEED,
  };
}
