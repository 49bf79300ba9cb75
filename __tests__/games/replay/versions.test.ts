import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_TRACK } from '../../../games/car-race/tracks/index.ts';
import { FORMAT_VERSION, RULES_VERSION } from '../../../games/replay/format.ts';
import { verifyReplay } from '../../../games/replay/verify.ts';
import { ROOT } from '../../support/server.ts';

// If one of these fails, stored replays have stopped verifying. Never record a fixture again:
// see "Changing the rules or a circuit" in docs/replays.md.
const FOLDER = join(ROOT, '__tests__/fixtures/replays');
const names = readdirSync(FOLDER).filter((name) => name.endsWith('.coinop'));
const expected = JSON.parse(readFileSync(join(FOLDER, 'expected.json'), 'utf8'));

test.each(names)('%s still verifies, to the bit', (name) => {
  expect(verifyReplay(readFileSync(join(FOLDER, name)))).toMatchObject(expected[name]);
});

test('what rooms record today has a fixture', () => {
  const today = `format-${FORMAT_VERSION}-rules-${RULES_VERSION}-${DEFAULT_TRACK.id}-`;
  expect(names.filter((name) => name.startsWith(today))).not.toEqual([]);
  expect(Object.keys(expected).sort()).toEqual(names.sort());
});
