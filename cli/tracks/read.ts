// An operator's circuits, from their files.
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { z } from 'zod';
import { CONTENT_NAME } from '../../engine/options.ts';
import { plainWord } from '../../flags/values.ts';
import type { Point } from '../../games/car-race/centre-line.ts';
import { shapeText, trackOf } from '../../games/car-race/circuit.ts';
import { apart, shapeFaultOf, type TrackFault } from '../../games/car-race/shape-faults.ts';
import { LOOKS, type Track, type TrackData } from '../../games/car-race/track.ts';
import { findTrack } from '../../games/car-race/tracks/index.ts';
import type { BotLevel } from '../../games/grand-prix/race.ts';
import { testDrive } from '../../games/grand-prix/test-drive.ts';
import { causeOf } from '../../server/storage/failures.ts';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_CIRCUITS = 100;
const MAX_NAME_CHARACTERS = 40;

const coordinate = z.number({
  error: ({ input }) => `must be a number${typeof input === 'string' ? ', without quotes' : ''}`,
});
const fileShape = z.object(
  {
    id: z.string('must be text').transform(plainWord).optional(),
    name: z
      .string('must be text')
      .transform((name) =>
        name
          .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
          .trim()
          .normalize(),
      )
      .pipe(
        z.string().max(MAX_NAME_CHARACTERS, `must have at most ${MAX_NAME_CHARACTERS} characters`),
      )
      .nullish(),
    look: z
      .string('must be text')
      .transform(plainWord)
      .pipe(z.enum(LOOKS, `must be one of ${LOOKS.join(', ')}`))
      .nullish(),
    width: coordinate,
    centre: z
      .array(z.tuple([coordinate, coordinate], 'must be [x, z]'), 'must be a list of [x, z]')
      .min(3, 'must have at least 3 points'),
  },
  'must hold one object, with "id", "name", "width" and "centre"',
);

/** A circuit that has passed every check. */
export interface Circuit {
  data: TrackData;
  /** What rooms and replays hold of it. */
  shape: string;
  track: Track;
  lapTimesMs: Record<BotLevel, number>;
}

/** Throws, with the file and the place, unless it has the shape of `GET /api/tracks/:id`. */
export async function readTrackFile(path: string): Promise<TrackData> {
  const parsed = fileShape.safeParse(parseJson(path, await readText(path)), { reportInput: true });
  if (!parsed.success) throw new Error(`${path}: ${describeIssue(parsed.error.issues[0])}.`);
  const { id = plainWord(basename(path, extname(path))), name, look, width, centre } = parsed.data;
  if (!CONTENT_NAME.test(id)) {
    throw new Error(
      `${path}: "id" must be a letter or digit, and then up to 31 letters, digits, _ or -.`,
    );
  }
  return { id, name: name || id, ...(look && { look }), width, centre };
}

export function checkCircuit(data: TrackData): Circuit | TrackFault {
  const drawnFault = shapeFaultOf(data);
  if (drawnFault) return drawnFault;
  const shape = shapeText(data);
  const easedFault = shapeFaultOf(JSON.parse(shape) as TrackData);
  if (easedFault) return easedFault;
  const track = trackOf({ track: data.id, trackShape: shape });
  const drive = testDrive(track);
  return 'problem' in drive ? drive : { data, shape, track, lapTimesMs: drive };
}

export function describeFault(path: string, { centre }: TrackData, fault: TrackFault): string {
  const places = fault.places.map((place) => {
    const index = nearestIndex(centre, place);
    const [x, z] = place.map(Math.round);
    return `x ${x}, z ${z} (by point ${index + 1} of "centre", ${JSON.stringify(centre[index])})`;
  });
  return `${path}: the circuit ${fault.problem}${places.length > 0 ? ' at ' : ''}${places.join(' and ')}.`;
}

export const builtInClash = (path: string, id: string): string | undefined =>
  findTrack(id) && `${path}: a built-in circuit has the id "${id}". Give this one another "id".`;

/** Every `.json` file in it, by name. Throws, with a line for each file that is at fault. */
export async function readTrackFolder(folder: string): Promise<Circuit[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw cannotRead(`the folder of circuits, ${folder}`, error);
  });
  // Editors and macOS leave hidden files beside the real ones.
  const files = names.filter((name) => /^[^.].*\.json$/i.test(name)).sort();
  if (files.length > MAX_CIRCUITS) {
    throw new Error(`${folder} holds ${files.length} circuits, and the most is ${MAX_CIRCUITS}.`);
  }
  const pathsById = new Map<string, string>();
  const circuits: Circuit[] = [];
  const faults: string[] = [];
  for (const path of files.map((name) => join(folder, name))) {
    try {
      const data = await readTrackFile(path);
      const twin = pathsById.get(data.id);
      const clash = twin
        ? `${path}: ${twin} has the id "${data.id}" too.`
        : builtInClash(path, data.id);
      pathsById.set(data.id, path);
      const checked = checkCircuit(data);
      if ('problem' in checked) faults.push(describeFault(path, data, checked));
      else circuits.push(checked);
      if (clash) faults.push(clash);
    } catch (error) {
      faults.push(causeOf(error));
    }
  }
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return circuits;
}

async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error('a circuit has at most 1 MiB');
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (error) {
    throw cannotRead(path, error);
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it is not a folder',
  EISDIR: 'it is a folder',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8, so save it again as that',
};

function cannotRead(what: string, error: unknown): Error {
  const { code = '' } = error as NodeJS.ErrnoException;
  return new Error(`Cannot read ${what}: ${CAUSES[code] ?? causeOf(error)}.`);
}

function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [what = '', position] = causeOf(error).split(/ (?:in JSON )?at position (\d+)/);
    const lines = text.slice(0, Number(position)).split('\n');
    const place = position && `, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    throw new Error(
      `${path}${place ?? ''}: it is not JSON. ${what.replace(/[\s\p{Cc}]+/gu, ' ')}.`,
    );
  }
}

function describeIssue(issue: z.core.$ZodIssue | undefined): string {
  const [key, point, axis] = issue?.path ?? [];
  if (key === undefined) return `it ${issue?.message}`;
  const field = `"${String(key)}"`;
  if (point === undefined)
    return `${field} ${issue?.input === undefined ? 'is missing' : issue.message}`;
  const part = axis === undefined ? '' : `${'xz'[Number(axis)]} of `;
  return `${part}point ${Number(point) + 1} of ${field} ${issue?.message}`;
}

function nearestIndex(line: readonly Point[], place: Point): number {
  const gaps = line.map((point) => apart(point, place));
  return gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap)));
}
