// What a stopping process leaves in its data folder for the next. Processes may share the folder.
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { unlessGone } from '../storage/unsaved-file.ts';

const FILE_NAME = /^parked-.*\.json$/;

/** Every later release reads this shape, even if it cannot unpack what is in it. */
const fileShape = z.object({
  until: z.iso.datetime(),
  parked: z.array(
    z.object({
      name: z.string(),
      roomId: z.string(),
      version: z.int(),
      label: z.string(),
      packed: z.unknown(),
      /** To store if it is not resumed, as lines of a file of unsaved results. */
      results: z.array(z.string()),
    }),
  ),
});

export type ParkedFile = z.infer<typeof fileShape>;

/** Under another name until it is whole. Only its owner may read it, since it holds tokens. */
export async function writeParked(folder: string, content: ParkedFile): Promise<void> {
  const file = join(folder, `parked-${randomUUID()}.json`);
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(`${file}.part`, JSON.stringify(content), { mode: 0o600, flush: true });
    await rename(`${file}.part`, file);
  } finally {
    await rm(`${file}.part`, { force: true });
  }
}

export async function listParked(folder: string): Promise<string[]> {
  const names = (await unlessGone(readdir(folder))) ?? [];
  return names.filter((name) => FILE_NAME.test(name)).map((name) => join(folder, name));
}

/** Nothing if it has gone. Rejects if it is damaged. */
export async function readParked(file: string): Promise<ParkedFile | undefined> {
  const text = await unlessGone(readFile(file, 'utf8'));
  return text === undefined ? undefined : fileShape.parse(JSON.parse(text));
}

/** False if another process was quicker. */
export async function claimParked(file: string): Promise<boolean> {
  const claimed = `${file}.claimed`;
  const isOwn = await unlessGone(rename(file, claimed).then(() => true));
  if (isOwn) await rm(claimed);
  return isOwn ?? false;
}
