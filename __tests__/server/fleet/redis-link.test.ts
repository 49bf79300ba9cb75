import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { RedisLink } from '../../../server/fleet/redis-link.ts';
import { startRedis } from '../../support/fleet.ts';
import { asAdmin, metricsOf } from '../../support/operator.ts';
import { describeWith, findProgram } from '../../support/programs.ts';
import { entered } from '../../support/rooms.ts';
import { freePort, ROOT, scratchFolder, startServer } from '../../support/server.ts';

/** The rule that the manual tells operators to use. */
const RIGHTS = /ACL SETUSER coinop on >\S+ ([^`]*)/
  .exec(readFileSync(join(ROOT, 'docs/fleet.md'), 'utf8'))[1]
  .trim()
  .split(/\s+/);

describeWith('redis', 'openssl')('connecting to Redis', () => {
  let redis;
  beforeAll(async () => (redis = await startRedis()));
  afterAll(() => redis.down());

  async function userWith(rights, url = redis.url) {
    await redis.command('ACL', 'SETUSER', 'coinop', 'reset', 'on', '>secret', ...rights);
    return url.replace('//', '//coinop:secret@');
  }
  const refusalOf = (url) => RedisLink.open(url, console).catch((error) => error.message);

  // ioredis does without INFO, and selects a database only if the URL names one.
  const needed = RIGHTS.filter((right) => !['+info', '+select'].includes(right));
  test.each(needed)('fails without %s, and leaves nothing behind', async (right) => {
    const message = await refusalOf(await userWith(RIGHTS.filter((each) => each !== right)));
    expect(message).toMatch(/^Cannot use Redis at 127.0.0.1:\d+: it refuses [A-Z]+/);
    expect(message).not.toContain('secret');
    if (right.startsWith('&')) expect(message).toContain(`PUBLISH on ${right.slice(1, -1)}`);
    expect(await redis.command('EXISTS', 'roomcaches', 'coinop:processes')).toBe(0);
  });

  test('fails if Redis is out of memory', async () => {
    await redis.command('CONFIG', 'SET', 'maxmemory', '1');
    const message = await refusalOf(redis.url);
    await redis.command('CONFIG', 'SET', 'maxmemory', '0');
    expect(message).toMatch(/it refuses SET .*OOM/);
  });

  test("works with the manual's rights, through a TLS proxy that needs the host's name", async () => {
    const folder = scratchFolder();
    const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
    const request =
      'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost';
    execFileSync(findProgram('openssl'), [...request.split(' '), '-keyout', key, '-out', cert], {
      stdio: 'ignore',
    });
    const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) => {
      if (socket.servername !== 'localhost') return socket.destroy();
      const behind = connect(Number(new URL(redis.url).port), '127.0.0.1');
      for (const end of [socket, behind]) end.on('error', () => {});
      socket.on('close', () => behind.destroy());
      socket.pipe(behind).pipe(socket);
    });
    await once(proxy.listen(0, 'localhost'), 'listening');

    let server;
    try {
      const url = await userWith(RIGHTS, `rediss://localhost:${proxy.address().port}/1`);
      await redis.command('ACL', 'LOG', 'RESET');
      const port = await freePort();
      const flags = ['--redis', url, '--public-address', `127.0.0.1:${port}`];
      server = await startServer({ port, flags, env: { NODE_EXTRA_CA_CERTS: cert } });
      const { roomId } = await entered(server.client.joinOrCreate('move_test'));
      expect((await asAdmin(`${server.url}/monitor/api/room?roomId=${roomId}`)).status).toBe(200);
      expect((await metricsOf(server)).coinop_redis_up).toBe(1);
      server.process.kill('SIGINT');
      await server.exited;
      expect(await redis.command('ACL', 'LOG')).toEqual([]);
    } finally {
      await server?.stop();
      proxy.close();
      rmSync(folder, { recursive: true });
    }
  });
});
