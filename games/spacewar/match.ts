import { isHit, shipsTouch, touchesSun } from './collisions.ts';
import { RESPAWN_TICKS, type Side, SIDES, WINNING_SCORE } from './constants.ts';
import { createShip, flyShip, type Ship } from './ship.ts';

export interface Match {
  /** The last tick simulated, counted from the start of the round. */
  tick: number;
  /** The tick of the round's death, or 0 while both ships live. */
  deathAt: number;
  ships: Record<Side, Ship>;
}

export function bySide<Value>(make: (side: Side) => Value): Record<Side, Value> {
  return { wedge: make('wedge'), needle: make('needle') };
}

export function rivalOf(side: Side): Side {
  return side === 'wedge' ? 'needle' : 'wedge';
}

export function createMatch(): Match {
  return { tick: 0, deathAt: 0, ships: bySide((side) => createShip(side)) };
}

export function copyMatch(match: Match): Match {
  return { ...match, ships: bySide((side) => ({ ...match.ships[side] })) };
}

/** The part of a tick that a client may predict: all but deaths and points. */
export function moveMatch(match: Match, buttons: Record<Side, number>): void {
  match.tick++;
  for (const side of SIDES) flyShip(match.ships[side], buttons[side], match.tick);
  if (match.deathAt === 0 || match.tick < match.deathAt + RESPAWN_TICKS) return;
  match.tick = match.deathAt = 0;
  match.ships = bySide((side) => createShip(side, match.ships[side].score));
}

/** One tick. Returns the winner once there is one. */
export function stepMatch(match: Match, buttons: Record<Side, number>): Side | undefined {
  moveMatch(match, buttons);
  if (match.deathAt === 0) judge(match);
  return SIDES.find((side) => match.ships[side].score >= WINNING_SCORE);
}

function judge(match: Match): void {
  const { ships, tick } = match;
  const haveCollided = shipsTouch(ships.wedge, ships.needle);
  for (const side of SIDES) {
    const ship = ships[side];
    const isShot = ships[rivalOf(side)].bullets.some((bullet) => isHit(ship, bullet, tick));
    ship.dead = haveCollided || isShot || touchesSun(ship);
  }
  if (!ships.wedge.dead && !ships.needle.dead) return;
  match.deathAt = tick;
  for (const side of SIDES) if (!ships[side].dead) ships[side].score++;
}
