import { Track } from '../track.ts';
import { TSUKUBA } from './tsukuba.ts';

/** The circuit that new rooms race on. */
export const DEFAULT_TRACK = new Track(TSUKUBA);

export const TRACKS = [DEFAULT_TRACK];

export function findTrack(id: string): Track | undefined {
  return TRACKS.find((track) => track.id === id);
}
