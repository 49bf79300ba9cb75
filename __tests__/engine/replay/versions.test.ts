import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GAMES } from '../../../cli/games.ts';
import { FORMAT_VERSION } from '../../../engine/replay/format.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { ROOT } from '../../support/server.ts';

// If one of these fails, stored replays have stopped verifying. Never record a fixture again:
// see "Changing the rules" in docs/replays.md.
const FOLDER = join(ROOT, '__tests__/fixtures/replays');
const names = readdirSync(FOLDER).filter((name) => name.endsWith('.coinop'));
const expected = JSON.parse(readFileSync(join(FOLDER, 'expected.json'), 'utf8'));

test.each(names)('%s still verifies, to the bit', (name) => {
  const { summary, ...verified } = verifyReplay(readFileSync(join(FOLDER, name)), GAMES);
  expect({ ...verified, ...summary.facts, reason: verified.ending }).toMatchObject(expected[name]);
});

test('what rooms record today has a fixture', () => {
  for (const { name, version, options } of GAMES) {
    // The endless race's are named after their circuits alone.
    const onTrack = (track) => (name === 'car_race' ? track : `${name}-${track}`);
    for (const variant of options.track?.values.map(onTrack) ?? [name]) {
      const today = `format-${FORMAT_VERSION}-rules-${version}-${variant}-`;
      expect(names.filter((each) => each.startsWith(today))).not.toEqual([]);
    }
  }
  expect(Object.keys(expected).sort()).toEqual(names.sort());
});
