// The template's game, served as a project would serve it.
import { parseArgs } from 'node:util';
import { createArcade } from '../../../server/arcade.ts';
import { OUT_OF_REACH } from '../workload.ts';
import { loadTemplateGame } from './game.ts';

const { data } = parseArgs({ options: { data: { type: 'string' } }, strict: false }).values;
const arcade = createArcade({ games: [await loadTemplateGame()] });
const { url } = await arcade.listen({ port: 0, data: String(data), ...OUT_OF_REACH });
console.log(`Play at ${url}`);
