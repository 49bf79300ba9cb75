import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/server.ts';

/**
 * Does to a project what a page of the manual says. A `ts` block is the file that its first line
 * names. A `diff` block changes one, and each of its hunks must fit in exactly one place.
 */
export function follow(page: string, project: string) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8');
  for (const [, kind, heading, body] of text.matchAll(/^```(ts|diff)\n(.*)\n([^]*?)^```/gm)) {
    const name = /^(?:\/\/|---) (src\/\S+)$/.exec(heading)?.[1];
    if (!name) throw new Error(`A block of ${page} names no file: ${heading}`);
    const path = join(project, name);
    const hunks = body.split('@@\n');
    writeFileSync(path, kind === 'ts' ? body : hunks.reduce(patched, readFileSync(path, 'utf8')));
  }
}

function patched(code: string, hunk: string) {
  const without = (mark) =>
    hunk.replace(new RegExp(`^[${mark}].*\n`, 'gm'), '').replace(/^./gm, '');
  const [before, after] = [without('+'), without('-')];
  if (code.split(before).length !== 2) throw new Error(`This does not fit in one place:\n${hunk}`);
  return code.replace(before, () => after);
}
