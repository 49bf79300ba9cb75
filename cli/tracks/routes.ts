import type { Router } from 'express';
import { boardVariantOf } from '../../engine/options.ts';
import type { Point } from '../../games/car-race/centre-line.ts';
import { TRACK_OPTION } from '../../games/car-race/circuit.ts';
import type { Track, TrackData } from '../../games/car-race/track.ts';
import { TRACKS } from '../../games/car-race/tracks/index.ts';
import { metresIn } from '../../games/car-race/units.ts';
import { plainWord } from '../../flags/values.ts';
import type { TrackDetails, TrackSummary } from '../../schema/car-race.ts';
import { sendError } from '../../server/http/errors.ts';
import type { Circuit } from './read.ts';

const OUTLINE_POINTS = 120;

interface Offered {
  data: TrackData;
  track: Track;
  shape?: string;
}

function detailsOf({ data: { id, name, look }, track, shape }: Offered): TrackDetails {
  const stride = Math.ceil(track.centre.length / OUTLINE_POINTS);
  const outline = track.centre
    .filter((_, index) => index % stride === 0)
    .map(([x, z]): Point => [Math.round(x), Math.round(z)]);
  const contents = shape === undefined ? undefined : { track: shape };
  const variant = boardVariantOf({ track: TRACK_OPTION }, { track: id }, contents);
  return { id, name, metres: metresIn(track.length), look, variant, outline };
}

export function addTrackRoutes(router: Router, circuits: readonly Circuit[]): void {
  const offered: Offered[] = [...TRACKS.map((track) => ({ data: track, track })), ...circuits];
  const details = offered.map(detailsOf);
  const summaries = details.map(({ id, name, metres }): TrackSummary => ({ id, name, metres }));
  router.get('/api/tracks', ({ query }, response) => {
    response.json('details' in query ? details : summaries);
  });
  router.get('/api/tracks/:id', ({ params }, response) => {
    const found = offered.find(({ data }) => data.id === plainWord(params.id));
    if (!found) return sendError(response, 404, 'There is no circuit with that id.');
    const { id, name, look, width, centre } = found.data;
    response.json({ id, name, look, width, centre });
  });
}
