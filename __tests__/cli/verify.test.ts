import { once } from 'node:events';
import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Button } from '../../engine/buttons.ts';
import { auditBoards } from '../../cli/audit/boards.ts';
import { download } from '../../cli/audit/read.ts';
import { BUILT_IN } from '../../cli/built-in.ts';
import { botReplay, forge, seedStore } from '../support/replays.ts';
import { freePort, scratchFolder, startServer } from '../support/server.ts';
import { until } from '../support/wait.ts';
import { coinop } from './run-cli.ts';

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));
const ada = botReplay({ ticks: 2400 });
const bob = botReplay({ name: 'ボブ' });

function saved(name: string, bytes: Uint8Array | string) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

/** A server that is not Coinop, and answers as it likes. */
async function impostor(answer, use: (url: URL) => Promise<unknown>) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await use(new URL(`http://127.0.0.1:${server.address().port}`));
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

test('an honest file exits 0 with its score, and a forged one 1 with the reason', async () => {
  const { score, bestLapMs } = ada.run;
  const honest = await coinop('verify', saved('my run.coinop', ada.file), '--json');
  expect(honest.code).toBe(0);
  expect(JSON.parse(honest.out)).toMatchObject({ valid: true, score, lapTimesMs: [bestLapMs] });

  const forged = saved(
    'forged',
    forge(bob.file, ({ claim }) => (claim.standings[0].scores.distance = 9999)),
  );
  const reason = `The replay does not check out: it gives its distance as 9999, but the inputs give ${bob.run.score}.`;
  const refused = await coinop('verify', '--json', forged);
  expect([refused.code, JSON.parse(refused.out)]).toEqual([
    1,
    { valid: false, error: 'false_claim', reason },
  ]);
});

test('a missing file and one of 2 GB each get one line', async () => {
  const huge = saved('huge', ada.file);
  truncateSync(huge, 2e9);
  const missing = join(folder, 'missing');
  expect(await Promise.all([coinop('verify', huge), coinop('verify', missing)])).toEqual([
    { code: 1, out: '', err: 'Not valid. The file is too large: a replay has at most 4 MiB.\n' },
    { code: 1, out: '', err: `Not valid. Cannot read ${missing}: there is no such file.\n` },
  ]);
});

test('a run driven on the real server verifies by its link, and so do the whole boards', async () => {
  const data = join(folder, 'data');
  await seedStore(data, [ada]);
  const server = await startServer({ data });
  try {
    const room = await server.client.joinOrCreate('car_race', { name: 'Live' });
    room.onMessage('*', () => {});
    room.sendBytes('input', Uint8Array.of(Button.UP));
    await until(() =>
      [...(room.state.cars?.values() ?? [])].some((car) => car.name === 'Live' && car.speed > 30),
    );
    await room.leave();
    const live = await until(async () => (await server.json('/api/leaderboards/distance'))[1]);

    const [one, all, ofPlayers] = await Promise.all([
      coinop('verify', ` ${server.url}/replay/${live.replayId} `),
      coinop('verify', `127.0.0.1:${server.port}`, '--json'),
      coinop('verify', server.url, '--by-player'),
    ]);
    expect(ofPlayers.out).toBe('Valid: 2 of 2 entries match their replays.\n');
    expect(one).toMatchObject({
      code: 0,
      out: `Valid: Live drove ${live.score} m on tsukuba. Laps: none.\n`,
    });
    expect([all.code, JSON.parse(all.out)]).toMatchObject([0, { valid: true, checked: 3 }]);
    expect(all.err).toMatch(/^\[1\/3\] distance #1, Ada, \d+ m: valid\n.*\n\[3\/3\] lap #1, Ada/);

    await seedStore(data, [{ ...bob, run: { ...bob.run, score: 99_999 } }]);
    const { code, err } = await coinop('verify', `${server.url}/boards/lap`);
    expect(code).toBe(1);
    expect(err).toContain(`distance #1, ボブ, 99999 m: Its replay gives ${bob.run.score}.`);
    expect(err).toContain('Not valid. 1 of 4 entries did not check out.');
  } finally {
    await server.stop();
  }
});

const audit = async (url) => auditBoards(url, await BUILT_IN.boardsOn(url), () => {});

test('each way for a board to lie is found, and an entry that has just left is passed over', async () => {
  const { score } = bob.run;
  const entries = [
    { name: 'Eve', replayId: 'a' },
    { replayId: 'b' },
    { replayId: 'b' },
    { replayId: null },
    { replayId: 'gone' },
    { replayId: 'c', score: score + 1 },
    { replayId: 'gone2', score: 1 },
  ].map((entry, index) => ({
    rank: index + 1,
    name: 'ボブ',
    score,
    at: '2026-01-01T00:00:00Z',
    ...entry,
  }));
  let reads = 0;
  const answer = ({ url }, response) => {
    // As the first release does.
    if (url.includes('/tracks')) response.writeHead(404).end();
    else if (url.endsWith('/lap')) response.end('[]');
    else if (url.endsWith('/distance'))
      response.end(JSON.stringify(entries.slice(0, reads++ ? -1 : undefined)));
    else response.writeHead(url.includes('gone') ? 404 : 200).end(bob.file);
  };
  await impostor(answer, async (url) => {
    expect((await audit(url)).map((entry) => entry.reason)).toEqual([
      'Its replay was played by ボブ.',
      undefined,
      'It has the same replay as an entry above it.',
      'It has no replay.',
      expect.stringMatching(/answered 404/),
      'It is out of order.',
    ]);
  });
});

test('a server that is away, is not Coinop, or never stops sending is refused', async () => {
  const away = new URL(`http://127.0.0.1:${await freePort()}`);
  await expect(download(away)).rejects.toThrow(/^Cannot fetch .*ECONNREFUSED/);
  await impostor(
    ({ url }, response) => response.end(url.includes('/tracks') ? '[]' : '<html>'),
    (url) => expect(audit(url)).rejects.toThrow('does not answer with a Coinop board'),
  );
  await impostor(
    (_, response) => response.end('<html>'),
    (url) => expect(audit(url)).rejects.toThrow('does not answer with a Coinop list of circuits'),
  );
  await impostor(
    (_, response) => response.write(Buffer.alloc(5_000_000)),
    (url) => expect(download(url)).rejects.toThrow('too large'),
  );
});
