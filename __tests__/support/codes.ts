import { join } from 'node:path';
import Database from 'libsql';
import { asAdmin } from './operator.ts';
import { post } from './raw-client.ts';
import { until } from './wait.ts';

/** Resolves once the SQLite file in that folder holds the code, or no longer does. */
export async function untilStored({ data }, code, isStored = true) {
  const database = new Database(join(data, 'coinop.sqlite'), { timeout: 30_000 });
  const query = 'select code from room_codes where code = ?';
  try {
    await until(() => Boolean(database.prepare(query).get([code])) === isStored);
  } finally {
    database.close();
  }
}

/** Resolves once that process says that only the code is left of the room. */
export const untilOnlyKept = (server, code) =>
  until(async () => (await server.json(`/api/rooms/${code}`)).phase === 'empty');

export const closeAsOperator = (server, code) =>
  asAdmin(`${server.url}/monitor/api/room/call?roomId=${code}&method=disconnect`);

/** The first answer other than "try again", which a process gives while it cannot be sure. */
export const definiteAnswer = (server, path, options = {}) =>
  until(async () => {
    const reply = await post(server, path, options);
    return reply.reason !== 'unavailable' && reply;
  });
