import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CloseCode } from '../../../schema/messages.ts';
import { expectOneWholeRun, followed } from '../../support/moving.ts';
import { driving, expectScoredAndStopped } from '../../support/operator.ts';
import { newPlayer } from '../../support/players.ts';
import { ticketOf, waitingIn } from '../../support/queue.ts';
import { carOf, entered, messageOf } from '../../support/rooms.ts';
import { scratchFolder, startServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

jest.setTimeout(180_000);

const parkedIn = (folder) => readdirSync(folder).filter((name) => name.startsWith('parked-'));

/** `body` gets a server with a racer and a duel under way, and a way to start the next. */
function withGames(body, flags = []) {
  return async () => {
    const data = scratchFolder();
    const servers = [];
    async function start() {
      servers.push(await startServer({ data, flags: ['--park-seconds', '600', ...flags] }));
      return servers.at(-1);
    }
    try {
      const server = await start();
      const host = await entered(server.client.create('spacewar'));
      const duel = [host, await entered(server.client.joinById(host.roomId))];
      await until(() => host.state.phase === 'playing');
      const racer = await driving(server.client.joinOrCreate('car_race'));
      await body({ server, racer, duel, start, data });
    } finally {
      await Promise.all(servers.map((server) => server.stop()));
      rmSync(data, { recursive: true, force: true });
    }
  };
}

async function park(server) {
  server.process.kill('SIGTERM');
  expect(await server.exited).toBe(0);
}

test.concurrent(
  'the next start resumes rooms and tickets, from the same tick',
  withGames(async ({ server, racer, duel, start, data }) => {
    const ticket = await ticketOf(await newPlayer(server, 'Ada'), 'paddle_duel');
    await messageOf(ticket, 'searching');
    await park(server);
    expect([racer.received('moving'), racer.received('run_over')]).toEqual([
      [{ seconds: 620 }],
      [],
    ]);

    const next = await start();
    const [back, host] = await Promise.all([racer, ...duel].map((each) => followed(each, next)));
    expect(back.state.tick).toBeGreaterThanOrEqual(racer.state.tick);
    expect(carOf(back)).toMatchObject({ drops: 0, startTick: carOf(racer).startTick });
    expect(host.state).toMatchObject({ phase: 'playing', paused: false });
    const searching = await messageOf(await followed(ticket, next, waitingIn), 'searching');
    expect(searching.waitedSeconds).toBeGreaterThanOrEqual(2);
    expect(parkedIn(data)).toEqual([]);
    await expectOneWholeRun(next, back);
  }),
);

test.concurrent.each([
  ['too late', 'kept only until', (text) => text.replace(/"until":"\d+/, '"until":"2001')],
  ['of other rules', 'cannot take them', (text) => text.replaceAll('(rules ', '(rules 9')],
])('a start that is %s scores the runs, voids the matches, and says so', (_, cause, change) =>
  withGames(async ({ server, racer, duel, start, data }) => {
    await park(server);
    const file = join(data, parkedIn(data)[0]);
    writeFileSync(file, change(readFileSync(file, 'utf8')));
    const next = await start();
    await expect(followed(racer, next)).rejects.toMatchObject({ code: 4212 });
    const resultOf = ({ sessionId }) => next.json(`/api/sessions/${sessionId}/result`);
    const { scores } = await until(() => resultOf(racer).then((each) => each.scores && each));
    expect(scores.distance).toBeGreaterThanOrEqual(carOf(racer).distance);
    expect(await resultOf(duel[0])).not.toHaveProperty('matchId');
    expect(next.output()).toMatch(new RegExp(`${cause}.*${racer.roomId}.*runs are scored`));
    expect((await entered(next.client.joinById(duel[0].roomId))).state.phase).toBe('waiting');
  })(),
);

test.concurrent(
  'a damaged file is kept and reported, and Ctrl-C parks nothing',
  withGames(async ({ server, racer, start, data }) => {
    server.process.kill('SIGINT');
    await expectScoredAndStopped(server, racer);
    writeFileSync(join(data, 'parked-cut.json'), '{"until":');
    expect((await start()).output()).toContain('A file of parked rooms cannot be read.');
    expect(parkedIn(data)).toEqual(['parked-cut.json.damaged']);
  }),
);

test.concurrent(
  'rooms drain if the file cannot be written',
  withGames(
    async ({ server, racer, data }) => {
      const aside = `${data}-aside`;
      renameSync(data, aside);
      writeFileSync(data, '');
      server.process.kill('SIGTERM');
      await messageOf(racer, 'draining');
      rmSync(data);
      renameSync(aside, data);
      expect(server.output()).toContain('The rooms could not be parked');
      server.process.kill('SIGINT');
      expect(await until(() => racer.closed)).toMatchObject({ code: CloseCode.SERVER_STOPPING });
      expect(racer.received('run_over')).toHaveLength(1);
    },
    ['--drain-seconds', '3600'],
  ),
);
