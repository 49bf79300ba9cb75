import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client } from 'colyseus.js';
import { startFleet, united } from '../support/fleet.ts';
import { startNginx } from '../support/nginx.ts';
import { describeWith } from '../support/programs.ts';
import { entered } from '../support/rooms.ts';
import { freePort } from '../support/server.ts';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function nginxFor(ports) {
  const nginx = await startNginx(await freePort(), ports);
  cleanUps.push(nginx.stop);
  return nginx;
}

describeWith('nginx', 'redis')('deploy/nginx.conf in front of four processes', () => {
  test('goes round one that hangs', async () => {
    const fleet = await startFleet();
    cleanUps.push(fleet.stop);
    const [hung, ...others] = await Promise.all([1, 2, 3, 4].map(() => fleet.add()));
    const nginx = await nginxFor([hung, ...others].map(({ port }) => port));
    hung.process.kill('SIGSTOP');
    await united(...others);

    const client = new Client(nginx.url);
    for (let round = 0; round < 20; round++) {
      await (await entered(client.create('move_test'))).leave();
      for (const path of ['/', '/api/rooms', '/api/online']) {
        expect((await fetch(nginx.url + path)).status).toBe(200);
      }
    }
    // Its fair share of the 80 requests is 20.
    const asked = nginx.timesAsked(hung.port);
    expect(asked).toBeGreaterThan(0);
    expect(asked).toBeLessThan(10);
  }, 120_000);
});

describeWith('nginx')('deploy/nginx.conf', () => {
  /** Stands for a process that gives each request this status, and echoes its body. */
  async function answering(status) {
    const server = createServer(async (request, response) => {
      response.writeHead(status).end(await text(request));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    cleanUps.push(() => server.close().closeAllConnections());
    return server.address()['port'];
  }

  async function answersOf(statuses, path, request = {}) {
    const { url } = await nginxFor(await Promise.all(statuses.map(answering)));
    const answers = new Set();
    for (let count = 0; count < 12; count++) {
      const response = await fetch(url + path, request);
      answers.add(`${response.status} ${await response.text()}`.trim());
    }
    return [...answers];
  }

  const join = ['/matchmake/create/car_race', { method: 'POST', body: 'options' }] as const;

  test('takes a join past processes that drain', async () => {
    expect(await answersOf([503, 503, 200, 503], ...join)).toEqual(['200 options']);
  });

  test('passes a refusal on whole when every process gives it, and holds it against none', async () => {
    expect(await answersOf([503, 503, 503, 503], ...join)).toEqual(['503 options']);
  });

  test('finds an asset that only one version has', async () => {
    expect(await answersOf([404, 404, 200, 404], '/assets/a.js')).toEqual(['200']);
    expect(await answersOf([404, 404], '/assets/a.js')).toEqual(['404']);
  });
});
