import { Client } from 'colyseus.js';
import { driving } from './operator.ts';
import { ADMIN_PASSWORD } from './server.ts';
import { until } from './wait.ts';

/** The answer's JSON, with its `status` beside it. A list is under `rows`. */
export async function call({ url }, request: string, body?, headers = {}) {
  const [method, path] = request.split(' ');
  const response = await fetch(url + path, { method, body: JSON.stringify(body), headers });
  const answer = await response.json();
  return { ...(Array.isArray(answer) ? { rows: answer } : answer), status: response.status };
}

export const bearer = (token) => ({ authorization: `Bearer ${token}` });
export const ADMIN = { authorization: `Basic ${btoa(`admin:${ADMIN_PASSWORD}`)}` };

/** `request` has a path under `/admin/api`. */
export const admin = (server, request, body?) =>
  call(server, request.replace(' /', ' /admin/api/'), body, ADMIN);

export function clientWith({ url }, token, headers = {}) {
  const client = new Client(url, { headers });
  client.auth.token = token;
  return client;
}

/** With a stock `client` that has the token, and `call` for the player's own routes. */
export async function newPlayer(server, name, headers = {}) {
  const player = await call(server, 'POST /api/players', { name }, headers);
  expect(player.status).toBe(201);
  return {
    ...player,
    client: clientWith(server, player.token, headers),
    call: (request, body?) => call(server, request, body, { ...bearer(player.token), ...headers }),
  };
}

/** Gives the latest of their profile's matches, once a racer who has just left has one more. */
export async function leaveAndStore(server, { id }, racer) {
  const recent = async () => (await server.json(`/api/players/${id}`)).recent ?? [];
  const before = (await recent()).length;
  await racer.leave();
  return until(() => recent().then((matches) => matches.length > before && matches[0]));
}

export const shortRun = async (server, player) =>
  leaveAndStore(server, player, await driving(player.client.create('car_race')));

export async function replayOf({ url }, id) {
  return Buffer.from(await (await fetch(`${url}/api/replays/${id}`)).arrayBuffer());
}
