// The tests in this folder hold what version 0.1.0 made public. They import none of our source and
// spell out every value, so that no refactoring can move both sides at once. A release may add to
// what they and their fixtures list. If one fails, mend the product.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Room } from 'colyseus.js';
import { ADMIN_PASSWORD } from '../support/server.ts';
import { until } from '../support/wait.ts';

export const FIXTURES = join(__dirname, '../fixtures');

export const released = (name) =>
  JSON.parse(readFileSync(join(FIXTURES, 'released', `${name}.json`), 'utf8'));

/** A stock room, once its state has arrived, with its messages and its close code kept. */
export async function enter(joining: Promise<Room>) {
  const room = await joining;
  const messages = [];
  let closeCode;
  room.onMessage('*', (type, content) => messages.push({ type, content }));
  room.onLeave((code) => (closeCode = code));
  await until(() => room.state.tick !== undefined);
  const all = (type) => messages.filter((each) => each.type === type);
  return Object.assign(room, {
    all,
    first: async (type) => (await until(() => all(type)[0])).content,
    closeCode: () => until(() => closeCode),
    say: (type, ...bytes) => room.sendBytes(type, Uint8Array.from(bytes)),
    car: () => [...room.state.cars.values()].find((car) => car.sessionId === room.sessionId),
  });
}

export function getAsAdmin(server, path) {
  const authorization = `Basic ${btoa(`admin:${ADMIN_PASSWORD}`)}`;
  return fetch(server.url + path, { headers: { authorization } });
}

export async function matchmake(server, path, options: unknown = {}, headers = {}) {
  const request = { method: 'POST', body: JSON.stringify(options), headers };
  const response = await fetch(`${server.url}/matchmake/${path}`, request);
  return { status: response.status, ...(await response.json()) };
}
