// A project's server and page, built with the project's own Vite.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { InlineConfig } from 'vite';
import type { Arcade } from '../../server/arcade.ts';
import type { Project } from './find.ts';
import { pageConfig } from './page-config.ts';

const STAMP = '.built';
const ARCADE_MODULE = 'arcade.mjs';
/** A change to any of these, or to the arcade's own file, calls for a new build. */
const SOURCES = /^(src|public|index\.html|package(-lock)?\.json|vite\.config\.\w+)$/;

type Target = InlineConfig & { build: { outDir: string } };

export const loadVite = () =>
  import('vite').catch((error: Error) => {
    throw new Error(`Building needs Vite, which "npm install vite" adds. ${error.message}`);
  });

export function serverTarget({ root, arcadeFile }: Project): Target {
  return {
    root,
    logLevel: 'warn',
    publicDir: false,
    ssr: { external: ['coinop'] },
    build: {
      ssr: arcadeFile,
      outDir: join(root, 'dist/server'),
      sourcemap: true,
      rolldownOptions: { output: { entryFileNames: ARCADE_MODULE } },
    },
  };
}

/** Nothing for a project that is only a backend. */
export function pageTarget({ root }: Project): Target | undefined {
  if (!existsSync(join(root, 'index.html'))) return;
  const config = pageConfig();
  const outDir = join(root, 'dist/page');
  return { ...config, root, logLevel: 'warn', build: { ...config.build, outDir } };
}

export async function build(project: Project, target: Target): Promise<void> {
  const fingerprint = fingerprintOf(project);
  await (await loadVite()).build(target);
  writeFileSync(join(target.build.outDir, STAMP), fingerprint);
}

/** Resolves to the folder. By content, not by time, so that a copy of a build is still fresh. */
export async function buildIfNeeded(project: Project, target: Target): Promise<string> {
  const stamp = join(target.build.outDir, STAMP);
  const isFresh = existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprintOf(project);
  if (!isFresh) await build(project, target);
  return target.build.outDir;
}

/** As it was last built. */
export async function importArcade(project: Project): Promise<Arcade> {
  // So that an error in a game's rules names the line of its source.
  process.setSourceMapsEnabled(true);
  const built = pathToFileURL(join(serverTarget(project).build.outDir, ARCADE_MODULE));
  const { default: arcade } = (await import(built.href).catch((error: Error) => {
    throw new Error(`${project.arcadeFile} failed to load. ${error.stack ?? String(error)}`);
  })) as { default?: Partial<Arcade> };
  if (arcade?.games && arcade.listen) return arcade as Arcade;
  throw new Error(`${project.arcadeFile} must have "export default createArcade({ games })".`);
}

function fingerprintOf({ root, arcadeFile }: Project): string {
  const hash = createHash('sha256').update(readFileSync(arcadeFile));
  function add(path: string): void {
    const full = join(root, path);
    // An editor's lock file may be a link to nowhere.
    const stats = statSync(full, { throwIfNoEntry: false });
    if (stats?.isFile()) hash.update(`${path}\0`).update(readFileSync(full));
    if (stats?.isDirectory()) for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
  }
  readdirSync(root)
    .filter((name) => SOURCES.test(name))
    .sort()
    .forEach(add);
  return hash.digest('hex');
}
