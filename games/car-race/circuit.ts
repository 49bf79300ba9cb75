// Which circuit a race is on. An operator's own travels with the race, as the content of its option.
import { type MatchContext, oneOf } from '../../engine/index.ts';
import { easeKinks } from './centre-line.ts';
import { shapeFaultOf } from './shape-faults.ts';
import { SEGMENT_UNITS, Track, type TrackData } from './track.ts';
import { DEFAULT_TRACK, findTrack, TRACKS } from './tracks/index.ts';

/** More than an option has values, so that a server builds each of its circuits once. */
const MAX_REMEMBERED = 300;

export const TRACK_OPTION = {
  ...oneOf(DEFAULT_TRACK.id, ...TRACKS.slice(1).map(({ id }) => id)),
  contents: {},
};

/** The part of a world that says where it is. */
export interface OnCircuit {
  track: string;
  trackFingerprint: number;
  /** From `shapeText`, for a circuit that is not built in. */
  trackShape?: string;
}

/** All of a circuit that affects a race. So a new name or look keeps its records. */
export function shapeText({ id, width, centre }: TrackData): string {
  return JSON.stringify({ id, width, centre: easeKinks(centre, SEGMENT_UNITS) });
}

export function circuitOf({ options, contents }: Pick<MatchContext, 'options' | 'contents'>) {
  const named = { track: String(options.track), ...(contents && { trackShape: contents.track }) };
  return { ...named, trackFingerprint: trackOf(named).fingerprint } satisfies OnCircuit;
}

export function trackOf({ track: id, trackShape }: Omit<OnCircuit, 'trackFingerprint'>): Track {
  const track = trackShape ? trackFromText(trackShape) : findTrack(id);
  if (track?.id !== id) throw new Error(`There is no circuit "${id}".`);
  return track;
}

const tracksByText = new Map<string, Track>();

/** The text may come from a replay file, so it is checked like any circuit. */
function trackFromText(text: string): Track {
  const known = tracksByText.get(text);
  if (known) return known;
  const { id, width, centre } = JSON.parse(text) as TrackData;
  const data = { id, name: id, width, centre };
  if (shapeFaultOf(data)) throw new RangeError('a circuit that cannot be raced on');
  if (tracksByText.size >= MAX_REMEMBERED) tracksByText.clear();
  const track = new Track(data);
  tracksByText.set(text, track);
  return track;
}
