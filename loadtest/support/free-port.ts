import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

// These ports lie below those that the system hands out, and each of Jest's workers has its own.
// So nothing takes one between the probe and the start of the program that is to listen there.
const PORTS_PER_WORKER = 3000;
const WORKERS = 7;
const FIRST_PORT = 11_000 + (Number(process.env.JEST_WORKER_ID ?? 0) % WORKERS) * PORTS_PER_WORKER;

let nextOffset = randomInt(PORTS_PER_WORKER);

/** A loopback port on which nothing listens. */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < PORTS_PER_WORKER; tries++) {
    const port = FIRST_PORT + (nextOffset++ % PORTS_PER_WORKER);
    const probe = createServer().listen(port, '127.0.0.1');
    if (!(await once(probe, 'listening').catch(() => false))) continue;
    await once(probe.close(), 'close');
    return port;
  }
  throw new Error(`No port is free from ${FIRST_PORT} on.`);
}
