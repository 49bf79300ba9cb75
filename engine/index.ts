// `coinop`: all that a game may import. What is exported here is promised for good.
export { Button } from './buttons.ts';
export { angle, fixed, flag, listOf, perSeat, text, whole, type WorldOf } from './fields.ts';
export { dropIn, duel, rounds, series } from './flows/declare.ts';
export { defineGame, type Game, type MatchContext, type Mind } from './game.ts';
export { axis, button, pad, stick, type Vector } from './input.ts';
export { itemAt } from './item-at.ts';
export { atan2, clamp, cos, length, modulo, sin, TURN, wrapAngle, wrapSigned } from './maths.ts';
export { oneOf } from './options.ts';
export { random, randomInt, randomSeed, type Seeded } from './random.ts';
export type { Outcome, Scores } from './result.ts';
export type { SeatEvent } from './seats.ts';
