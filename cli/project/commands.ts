import { Command } from 'commander';
import { localPath } from '../../flags/values.ts';
import { hostFlag, portFlag } from '../serve-flags.ts';
import { dataFlag } from '../store-flags.ts';
import type { DevFlags } from './dev.ts';
import { requireProject } from './find.ts';

export const newCommand = new Command('new')
  .description('write a project with a game of its own, named after the folder')
  .argument('<folder>', 'a new or empty folder', localPath)
  .action(async (folder: string) => {
    const { writeProject } = await import('./new.ts');
    const name = await writeProject(folder);
    const path = /^[\w./-]+$/.test(folder) ? folder : `'${folder.replaceAll("'", "'\\''")}'`;
    console.log(`Wrote the game "${name}". Its rules are in src/game.ts. To play it:\n`);
    console.log(`  cd ${path}\n  npm install\n  npm run dev`);
  });

export const devCommand = new Command('dev')
  .description('run a project, and reload its page and its server as their code changes')
  .addOption(portFlag())
  .addOption(hostFlag())
  .addOption(dataFlag())
  .action(async (flags: DevFlags) => (await import('./dev.ts')).develop(requireProject(), flags));

export const buildCommand = new Command('build')
  .description('build a project into dist/, so that it starts without Vite')
  .action(async () => {
    const project = requireProject();
    const { build, pageTarget, serverTarget } = await import('./build.ts');
    for (const target of [serverTarget(project), pageTarget(project)]) {
      if (target) await build(project, target);
    }
    console.log('Built dist/.');
  });
