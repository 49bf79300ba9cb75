import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** A folder whose package.json has `"coinop": { "arcade": FILE }`. */
export interface Project {
  root: string;
  /** The module whose default export is made by `createArcade`. */
  arcadeFile: string;
}

/** By the nearest package.json, as npm finds a project. */
export function findProject(folder = process.cwd()): Project | undefined {
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) {
    return dirname(folder) === folder ? undefined : findProject(dirname(folder));
  }
  const text = new TextDecoder().decode(readFileSync(manifest));
  // Another program's package.json must not stop the built-in arcade, even if it is broken.
  if (!/"coinop"\s*:\s*\{/.test(text)) return;
  const { coinop } = parse(text, manifest);
  if (coinop === undefined) return;
  const arcadeFile = typeof coinop?.arcade === 'string' && resolve(folder, coinop.arcade);
  if (arcadeFile && existsSync(arcadeFile)) return { root: folder, arcadeFile };
  throw new Error(
    `In ${manifest}, "coinop" must name a file that exists: { "arcade": "src/arcade.ts" }.`,
  );
}

export function requireProject(): Project {
  const project = findProject();
  if (project) return project;
  throw new Error('This folder is no Coinop project. Make one with "coinop new DIR".');
}

function parse(text: string, path: string): { coinop?: { arcade?: unknown } | null } {
  try {
    return JSON.parse(text) as object;
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${(error as Error).message}`);
  }
}
