import { readFileSync } from 'node:fs';
import type { Game } from '../../../engine/game.ts';

const SOURCE = new URL('../../../../../template/src/game.ts', import.meta.url);
const ENGINE = new URL('../../../engine/index.js', import.meta.url);

export interface TemplateWorld {
  radius: number;
  discs: (Record<string, number | boolean> | null)[];
}

/** The game that `coinop new` writes. It is compiled here, since the build leaves it as source. */
export async function loadTemplateGame(): Promise<Game<TemplateWorld>> {
  const { transformWithOxc } = await import('vite');
  const source = readFileSync(SOURCE, 'utf8').replaceAll(`'coinop'`, JSON.stringify(ENGINE));
  const { code } = await transformWithOxc(source, 'game.ts');
  const module = `data:text/javascript,${encodeURIComponent(code)}`;
  return ((await import(module)) as { default: Game<TemplateWorld> }).default;
}
