import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Options for `startServer` that give it the games of other-games.js. */
export const OTHER_ARCADE = {
  nodeFlags: ['--import', pathToFileURL(join(__dirname, 'other-games.js')).href],
};
