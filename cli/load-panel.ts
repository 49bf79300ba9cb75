// `npm run loadtest`.
import { runPanel } from '../loadtest/panel.ts';
import { PLAYABLE } from './playable.ts';

await runPanel(PLAYABLE);
