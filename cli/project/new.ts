import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { create as createTarball } from 'tar';
import { faultOfName } from '../../engine/game.ts';

const PACKAGE_ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const TARBALL = 'vendor/coinop.tgz';
/** As the template has them. */
const PLACEHOLDERS = /my_game|My game/g;

/** Resolves to the game's name. Unless it succeeds, the folder stays as it was. */
export async function writeProject(folder: string): Promise<string> {
  const name = basename(resolve(folder)).normalize('NFKC').trim().replace(/\s+/g, '_');
  const fault = faultOfName(name);
  if (fault) throw new Error(`A game is named after its folder, and ${fault}.`);
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) throw new Error(`${folder} is a file. Name a new folder.`);
  if (stats && readdirSync(folder).length > 0) {
    throw new Error(`${folder} is not empty. Name a new folder: nothing was written.`);
  }

  const scratch = mkdtempSync(join(tmpdir(), 'coinop-new-'));
  const draft = join(scratch, 'project');
  try {
    cpSync(join(PACKAGE_ROOT, 'template'), draft, { recursive: true });
    fillIn(draft, name);
    await packCoinop(join(draft, TARBALL), scratch);
    cpSync(draft, folder, { recursive: true, force: false, errorOnExist: true });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return name;
}

function fillIn(project: string, name: string): void {
  const title = name
    .replace(/[_-]+/g, ' ')
    .replace(/^./, (first) => first.toUpperCase())
    .trim();
  for (const entry of readdirSync(project, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    // npm allows no capitals in the name of a package.
    const word = entry.name === 'package.json' ? name.toLowerCase() : name;
    const fill = (placeholder: string) => (placeholder === 'my_game' ? word : title);
    writeFileSync(path, readFileSync(path, 'utf8').replace(PLACEHOLDERS, fill));
  }
  // npm would leave a file of this name out of our package.
  renameSync(join(project, 'gitignore'), join(project, '.gitignore'));
}

/** This very Coinop. In a registry, its name may be someone else's. */
async function packCoinop(file: string, scratch: string): Promise<void> {
  const text = readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8');
  const manifest = JSON.parse(text) as { files: string[] };
  const copy = join(scratch, 'package');
  for (const path of manifest.files)
    cpSync(join(PACKAGE_ROOT, path), join(copy, path), { recursive: true });
  // It is built already, and has no source to build from.
  const built = { ...manifest, scripts: undefined, devDependencies: undefined };
  writeFileSync(join(copy, 'package.json'), JSON.stringify(built, null, 2));
  mkdirSync(dirname(file));
  await createTarball({ file, gzip: true, portable: true, cwd: scratch }, ['package']);
}
