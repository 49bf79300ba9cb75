// `npm run loadtest`.
import { runPanel } from '../loadtest/panel.ts';
import { BUILT_IN } from './built-in.ts';

await runPanel(BUILT_IN);
