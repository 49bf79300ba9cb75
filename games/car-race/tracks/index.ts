import { Track } from '../track.ts';
import { CORAL } from './coral.ts';
import { FROSTPEAK } from './frostpeak.ts';
import { MIRAGE } from './mirage.ts';
import { NEON } from './neon.ts';
import { TSUKUBA } from './tsukuba.ts';

/** The circuit that new rooms race on. */
export const DEFAULT_TRACK = new Track(TSUKUBA);

/** The built-in circuits, in the order in which a public Grand Prix visits them. */
export const TRACKS = [
  DEFAULT_TRACK,
  ...[NEON, MIRAGE, FROSTPEAK, CORAL].map((data) => new Track(data)),
];

export function findTrack(id: string): Track | undefined {
  return TRACKS.find((track) => track.id === id);
}
