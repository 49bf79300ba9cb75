import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { coinopIn } from '../cli/run-cli.ts';
import { ROOT, scratchFolder } from '../support/server.ts';

/** A project from `coinop new`, with this checkout linked in. Installing is for the package tests. */
export async function linkedProject(name = 'sumo') {
  const scratch = scratchFolder();
  const root = join(scratch, name);
  const { code, err } = await coinopIn({ env: {} }, 'new', root);
  if (code !== 0) throw new Error(err);
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(ROOT, join(root, 'node_modules/coinop'));
  return {
    root,
    coinop: (...words) => coinopIn({ cwd: root, env: {}, heapMb: 512 }, ...words),
    remove: () => rmSync(scratch, { recursive: true, force: true }),
  };
}

/** With the games, hooks and page of games/ in place of the template's. */
export async function projectWithOtherGames() {
  const project = await linkedProject();
  rmSync(join(project.root, 'src'), { recursive: true });
  cpSync(join(__dirname, 'games'), join(project.root, 'src'), { recursive: true });
  const { code, err } = await project.coinop('build');
  if (code !== 0) throw new Error(err);
  return project;
}
