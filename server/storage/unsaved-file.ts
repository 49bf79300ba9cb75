// Results that the database had not confirmed when their process ended, one line of JSON each.
// Processes may share the folder. Storing a result twice is harmless, so they need no lock.
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { readdir, readFile, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { causeOf } from './failures.ts';
import { ID_PATTERN } from './ids.ts';
import type { MatchRecord } from './match-record.ts';

const FILE_NAME = /^unsaved-.*\.jsonl$/;
const newFile = (folder: string) => join(folder, `unsaved-${randomUUID()}.jsonl`);

const scores = z.record(z.string(), z.int());
const lineShape = z.object({
  id: z.string().regex(ID_PATTERN),
  at: z.iso.datetime(),
  startedAt: z.iso.datetime().optional(),
  game: z.string(),
  variant: z.string(),
  ending: z.string(),
  ticks: z.int(),
  standings: z.array(
    z.object({
      seat: z.int(),
      sessionId: z.string(),
      playerId: z.string().optional(),
      userId: z.string().optional(),
      name: z.string(),
      place: z.int(),
      scores,
      sortKeys: scores,
    }),
  ),
  appearances: z
    .array(z.object({ seat: z.int(), name: z.string(), playerId: z.string() }))
    .optional(),
  ratedSides: z.array(z.array(z.int())).optional(),
  replay: z
    .string()
    .transform((text) => new Uint8Array(Buffer.from(text, 'base64')))
    .nullable(),
});

export interface Written {
  file: string;
  /** How many from the front the file holds whole. */
  count: number;
  /** Why that is not all of them. */
  cause?: string;
}

/** It blocks, since the process is about to end. */
export function writeUnsaved(folder: string, matches: MatchRecord[]): Written {
  const file = newFile(folder);
  let count = 0;
  try {
    mkdirSync(folder, { recursive: true });
    const descriptor = openSync(file, 'wx');
    try {
      for (const match of matches) {
        writeFileSync(descriptor, `${lineOf(match)}\n`);
        count++;
      }
    } finally {
      fsyncSync(descriptor);
      closeSync(descriptor);
    }
  } catch (error) {
    return { file, count, cause: causeOf(error) };
  }
  // If another process has claimed it already, that one may have read only a part.
  return existsSync(file) ? { file, count } : writeUnsaved(folder, matches);
}

export async function listUnsaved(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names.filter((name) => FILE_NAME.test(name)).map((name) => join(folder, name));
}

export interface Claimed {
  /** Its new name, under which a later start finds it if this process does not finish. */
  file: string;
  matches: MatchRecord[];
  damagedLines: number;
}

/** Renames a file and reads it. Nothing if another process was quicker. */
export async function claimUnsaved(listed: string): Promise<Claimed | undefined> {
  const file = newFile(dirname(listed));
  const text = await unlessGone(rename(listed, file).then(() => readFile(file, 'utf8')));
  if (text === undefined) return;
  const lines = text.split('\n').flatMap((line) => line.trim() || []);
  const matches = lines.flatMap((line) => parseLine(line) ?? []);
  return { file, matches, damagedLines: lines.length - matches.length };
}

/** For work on a file that another process may claim at any moment. */
export async function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

export function lineOf(match: MatchRecord): string {
  const replay = match.replay && Buffer.from(match.replay).toString('base64');
  return JSON.stringify({ ...match, replay });
}

/** Nothing, if it is damaged. */
export function parseLine(line: string): MatchRecord | undefined {
  try {
    return lineShape.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
