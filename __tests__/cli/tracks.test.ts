import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Button } from 'coinop';
import { GAMES } from '../../cli/games.ts';
import { readTrackFolder } from '../../cli/tracks/read.ts';
import { withContents } from '../../engine/game.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import { shapeText } from '../../games/car-race/circuit.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import grandPrix from '../../games/grand-prix/game.ts';
import { shortCircuit, writeCircuit } from '../support/grand-prix.ts';
import { botMatch, forge } from '../support/replays.ts';
import { carOf, entered } from '../support/rooms.ts';
import { scratchFolder, startServer } from '../support/server.ts';
import { until } from '../support/wait.ts';
import { coinop } from './run-cli.ts';

let folder;
beforeEach(() => (folder = scratchFolder()));
afterEach(() => rmSync(folder, { recursive: true }));

const mine = (changes) => ({ ...shortCircuit('mine'), ...changes });
const zigzag = Array.from({ length: 9 }, (_, row) =>
  (row % 2 ? [900, 100] : [100, 900]).map((x) => [x, 100 + 90 * row]),
).flat();

describe('a folder of circuits', () => {
  test.each([
    [
      'crosses itself at x 30\\d, z 30\\d .by point \\d of "centre"',
      {
        centre: [
          [100, 100],
          [505, 505],
          [505, 100],
          [100, 505],
        ],
      },
    ],
    [
      'too near itself, with centre lines 2\\d units apart where they need 30, at x 300, z \\d+ .* and x 300',
      {
        centre: [
          [100, 100],
          [500, 100],
          [500, 300],
          [330, 300],
          [330, 200],
          [300, 120],
          [270, 200],
          [270, 300],
          [100, 300],
        ],
      },
    ],
    [
      'leaves the field, .* 15 to 1008, at x 1020, z 500 .by point 3 of "centre", .1020,500',
      {
        centre: [
          [100, 100],
          [900, 100],
          [1020, 500],
          [100, 500],
        ],
      },
    ],
    [
      'too long: a lap is \\d+ m, and passes the limit of 4000 m at x \\d+',
      { centre: [...zigzag, [950, 950], [50, 950], [50, 100]] },
    ],
    [
      'too short: a lap is 22 m',
      {
        centre: [
          [100, 100],
          [110, 100],
          [110, 110],
        ],
      },
    ],
    [
      'doubles back on itself at x 50\\d, z 10\\d',
      {
        centre: [
          [100, 100],
          [505, 100],
          [300, 101],
          [300, 400],
        ],
      },
    ],
    ['is 4 units wide, and must be from 12 to 40', { width: 4 }],
    ['"width" is missing', { width: undefined }],
    ['"width" must be a number, without quotes', { width: '20' }],
    [
      'z of point 2 of "centre" must be a number',
      {
        centre: [
          [1, 2],
          [3, null],
          [5, 6],
        ],
      },
    ],
    [
      'point 3 of "centre" must be .x, z.',
      {
        centre: [
          [1, 2],
          [3, 4],
          [5, 6, 7],
        ],
      },
    ],
    ['"look" must be one of dusk, desert, snow, city, coast', { look: 'moon' }],
    ['"id" must be a letter or digit', { id: 'a/b' }],
    ['a built-in circuit has the id "neon"', { id: 'Neon' }],
  ])('is refused, with the file and the place: %s', async (message, changes) => {
    const path = writeCircuit(folder, mine(changes), 'mine.json');
    const error = await readTrackFolder(folder).catch((thrown) => thrown);
    expect(error.message).toMatch(new RegExp(message));
    expect(error.message.startsWith(`${path}: `)).toBe(true);
  });

  test('names every file that is at fault, and the line of a slip in the JSON', async () => {
    writeCircuit(folder, '{\n  "width": 20\n  "centre": []\n}', 'a.json');
    for (const name of ['b.json', 'c.json']) writeCircuit(folder, mine(), name);
    const { message } = await readTrackFolder(folder).catch((thrown) => thrown);
    expect(message.split('\n')).toEqual([
      expect.stringMatching(/a\.json, line 3, column 3: it is not JSON/),
      expect.stringMatching(/c\.json: .*b\.json has the id "mine" too/),
    ]);
    await expect(readTrackFolder(join(folder, 'lost'))).rejects.toThrow(/lost: it does not exist/);
  });

  test('takes files as people save and edit them, and leaves others alone', async () => {
    const nudged = DEFAULT_TRACK.centre.map(([x, z], index) => [x, index === 30 ? z + 6 : z]);
    const square = [
      [200, 200],
      [600, 200],
      [600, 600],
      [200, 600],
      [200, 200],
    ];
    writeCircuit(
      folder,
      `\ufeff${JSON.stringify({ width: 20, centre: nudged }, null, '\t').replaceAll('\n', '\r\n')}`,
      'Nudged.JSON',
    );
    writeCircuit(
      folder,
      mine({
        id: ' 鈴鹿２ ',
        name: ' 鈴鹿\n東 ',
        look: 'Snow',
        width: 12,
        centre: square,
        note: 1,
      }),
      'b.json',
    );
    for (const name of ['._b.json', 'b.svg']) writeCircuit(folder, 'no circuit', name);
    expect((await readTrackFolder(folder)).map(({ data }) => data)).toMatchObject([
      { id: 'nudged', name: 'nudged' },
      { id: '鈴鹿2', name: '鈴鹿 東', look: 'snow' },
    ]);
  });
});

test('coinop track gives lap times and a drawing, or the fault with a ring round it', async () => {
  const good = await coinop('track', writeCircuit(folder, mine({ name: '<b>Mine</b> & yours' })));
  expect(good).toMatchObject({ code: 0, err: '' });
  expect(good.out).toMatch(
    /209 m.*\n.*without a crash: easy [\d.]+ s, medium [\d.]+ s, hard [\d.]+ s/,
  );
  const svg = readFileSync(join(folder, 'mine.svg'), 'utf8');
  expect(svg).toMatch(/^<svg .*<title>&#60;b&#62;Mine.*<polygon points="515,540 /s);
  expect(svg).not.toMatch(/<b>|<circle/);

  const eight = mine({
    centre: [
      [100, 100],
      [505, 505],
      [505, 100],
      [100, 505],
    ],
  });
  const bad = await coinop('track', writeCircuit(folder, eight), '--svg', join(folder, 'bad.svg'));
  expect(bad).toMatchObject({
    code: 1,
    err: expect.stringMatching(/mine\.json: the circuit crosses itself at/),
  });
  expect(readFileSync(join(folder, 'bad.svg'), 'utf8')).toMatch(/<circle cx="30\d/);

  const served = await coinop('serve', '--port', '0', '--data', folder, '--tracks', folder);
  expect(served).toMatchObject({ code: 1, err: bad.err });
});

test('an operator’s circuit is raced; changed, it has new boards, and its old replay verifies anywhere', async () => {
  const [tracks, data] = [join(folder, 'tracks'), join(folder, 'data')];
  mkdirSync(tracks);
  async function served(circuit, work) {
    writeCircuit(tracks, circuit);
    const server = await startServer({ data, flags: ['--tracks', tracks] });
    const board = (track) => server.json(`/api/leaderboards/car_race/distance?track=${track}`);
    return work(server, board).finally(() => server.stop());
  }

  const saved = await served(mine(), async (server, board) => {
    const listed = await server.json('/api/tracks');
    expect(listed.map(({ id }) => id)).toEqual([
      'tsukuba',
      'neon',
      'mirage',
      'frostpeak',
      'coral',
      'mine',
    ]);
    expect(listed.at(-1)).toEqual({ id: 'mine', name: 'The mine', metres: 209 });

    const host = await entered(server.client.create('grand_prix', { track: 'mine', laps: 1 }));
    expect(host.state.toJSON()).toMatchObject({ phase: 'waiting', track: 'mine', laps: 1 });
    host.say('ready');
    const racer = await entered(server.client.create('car_race', { track: ' Mine ', name: 'Ada' }));
    racer.press(Button.UP);
    await until(() => carOf(racer).lives < 5);
    racer.press(Button.UP | Button.LEFT);
    await until(
      () =>
        host.state.phase !== 'waiting' &&
        [...host.state.cars.values()].some((car) => car.finishMs > 0),
      90_000,
    );
    expect(carOf(host)).toMatchObject({ place: 7, finishMs: 0 });
    const { replayId } = await until(async () => (await board('mine'))[0], 90_000);
    expect([await board('mine'), await board('tsukuba')]).toMatchObject([
      [{ name: 'Ada', replayId }],
      [],
    ]);
    const replay = await fetch(`${server.url}/api/replays/${replayId}`);
    writeFileSync(join(folder, 'run.coinop'), Buffer.from(await replay.arrayBuffer()));
    expect((await coinop('verify', server.url)).out).toMatch(/^Valid: 1 of 1 /);
    return server.json('/api/tracks/mine');
  });

  await served({ ...saved, name: 'Renamed', look: 'city' }, async (_, board) =>
    expect(await board('mine')).toHaveLength(1),
  );
  await served({ ...saved, width: 26 }, async (_, board) =>
    expect(await board('mine')).toEqual([]),
  );
  expect((await coinop('verify', join(folder, 'run.coinop'))).out).toMatch(
    /^Valid: Ada drove \d+ m on mine@[\da-f]{8}\./,
  );
}, 180_000);

describe('a replay that holds its circuit', () => {
  const shape = shapeText(mine());
  const game = withContents(grandPrix, 'track', { mine: shape });
  const onMine = {
    ...game,
    options: { ...game.options, track: { ...game.options.track, values: ['mine'] } },
  };
  const { replay, variant } = botMatch(onMine);
  const verifyWith = (change) =>
    verifyReplay(
      forge(replay, ({ start }) => change(start)),
      GAMES,
    );

  test('cannot pass for one on a built-in circuit', () => {
    expect(verifyWith(() => {}).variant).toBe(variant);
    const asTsukuba = verifyWith((start) => {
      start.options.track = 'tsukuba';
      start.contents.track = shape.replace('mine', 'tsukuba');
    });
    expect(asTsukuba.variant).toMatch(/^tsukuba@/);
  });

  test.each([
    [
      'another shape',
      (start) => (start.contents.track = shape.replace('"width":24', '"width":25')),
      /does not check out/,
    ],
    ['no shape', (start) => delete start.contents, /options that this Coinop lacks/],
    [
      'an endless shape',
      (start) => (start.contents.track = shape.replace('[515,', '[1e99,')),
      /cannot be raced on/,
    ],
    [
      'a shape that is no JSON',
      (start) => (start.contents.track = '\u001b['),
      /data that its game cannot have/,
    ],
    ['an unprintable id', (start) => (start.options.track = '\u001b[2J'), /damaged/],
    ['a content for its laps', (start) => (start.contents.laps = shape), /damaged/],
  ])('is refused with %s', (_, change, message) => {
    expect(() => verifyWith(change)).toThrow(message);
  });
});
