// All that a game may import. The built-in games use nothing else either.
export { ALL_BUTTONS, Button } from './buttons.ts';
export { ByteReader, ByteWriter, crc32 } from './bytes.ts';
export { angle, fixed, flag, listOf, perSeat, text, whole } from './fields.ts';
export { dropIn, duel, rounds } from './flows/declare.ts';
export { defineGame, type Game, type MatchContext, type Mind } from './game.ts';
export { axis, button, pad, stick, type Vector } from './input.ts';
export { itemAt } from './item-at.ts';
export * from './maths.ts';
export { oneOf } from './options.ts';
export { random, randomInt, randomSeed, type Seeded } from './random.ts';
export { checkName } from './replay/plausible.ts';
export { Playback } from './replay/playback.ts';
export { damaged, impossible, ReplayRefusal } from './replay/refusal.ts';
export type { EventSource, Replay, ReplayHooks, TimedEvent } from './replay/replay.ts';
export type { Outcome, Scores } from './result.ts';
export { occupant, type SeatEvent } from './seats.ts';
export type { SimulationData } from './simulation.ts';
