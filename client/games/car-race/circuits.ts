// The circuits that this server has. The page knows the built-in ones without asking.
import type { Chosen } from '../../../engine/options.ts';
import type { Track } from '../../../games/car-race/track.ts';
import { DEFAULT_TRACK, TRACKS } from '../../../games/car-race/tracks/index.ts';
import { metresIn } from '../../../games/car-race/units.ts';
import { optionsQuery } from '../../../schema/api.ts';
import type { TrackDetails } from '../../../schema/car-race.ts';
import { fetchJson } from '../../ui/api.ts';

export type Circuit = Omit<TrackDetails, 'variant'>;

const circuitOf = ({ id, name, look, length, centre }: Track): Circuit => ({
  id,
  name,
  look,
  metres: metresIn(length),
  outline: [...centre],
});

let circuits: readonly Circuit[] = TRACKS.map(circuitOf);
let loading: Promise<void> | undefined;

export const knownCircuits = (): readonly Circuit[] => circuits;

/** Never rejects. After a failure, the next call asks again. */
export function loadCircuits(): Promise<void> {
  return (loading ??= fetchJson<TrackDetails[]>(
    '/api/tracks?details',
    new AbortController().signal,
  ).then(
    (served) => void (circuits = served),
    () => (loading = undefined),
  ));
}

/** Gives what `code` does once the circuits' names and looks are known too. */
export async function withCircuits<Code>(code: Promise<Code>): Promise<Code> {
  return (await Promise.all([code, loadCircuits()]))[0];
}

export const findCircuit = (id: string): Circuit | undefined =>
  circuits.find((each) => each.id === id);

/** A replay may be of a circuit that the server no longer has. Its id is then its name. */
export const describeTrack = (track: Track): Circuit => findCircuit(track.id) ?? circuitOf(track);

/** Where to race against the best lap of a replay that has these options. */
export function ghostPath(game: string, replayId: string, { track }: Partial<Chosen>): string {
  const isElsewhere = track !== undefined && track !== DEFAULT_TRACK.id;
  return `/play/${game}${optionsQuery({ ghost: replayId, ...(isElsewhere && { track }) })}`;
}

/** A circuit's name for its id. Any other word stays as it is. */
export const circuitLabel = (word: string): string => findCircuit(word)?.name ?? word;
