// For a game that has a replay format of its own to read, which no outside game has. Not public.
export { ByteReader, ByteWriter, crc32 } from '../bytes.ts';
export { occupant } from '../seats.ts';
export type { SimulationData } from '../simulation.ts';
export { checkName } from './plausible.ts';
export { Playback } from './playback.ts';
export { damaged, impossible, ReplayRefusal } from './refusal.ts';
export type { EventSource, Rename, Replay, TimedEvent } from './replay.ts';
