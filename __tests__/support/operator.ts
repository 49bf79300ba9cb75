import { leaderboard } from '../../server/storage/version-1.ts';
import { Button } from '../../engine/buttons.ts';
import { CloseCode } from '../../schema/messages.ts';
import { openBuiltStore } from './replays.ts';
import { carOf, entered } from './rooms.ts';
import { ADMIN_PASSWORD } from './server.ts';
import { until } from './wait.ts';

/** A request with the admin's password, or with the one given. */
export function asAdmin(url: string, headers = {}, password = ADMIN_PASSWORD) {
  const authorization = `Basic ${Buffer.from(`admin:${password}`).toString('base64')}`;
  return fetch(url, { headers: { authorization, ...headers } });
}

/** Every sample of `/metrics`, keyed as it is written: `coinop_rooms{game="car_race"}`. */
export async function metricsOf({ url }: { url: string }): Promise<Record<string, number>> {
  const text = await (await asAdmin(`${url}/metrics`)).text();
  const samples = [...text.matchAll(/^([^#\s].*) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

/** A racer with a score to lose, who rolls on slowly so that the run lasts. */
export async function driving(joining) {
  const racer = await entered(joining);
  const isOver = () => racer.closed || racer.received('run_over').length > 0;
  racer.press(Button.UP);
  await until(() => carOf(racer)?.speed > 0 || isOver());
  racer.press(0);
  await until(() => carOf(racer)?.distance > 0 || isOver());
  return racer;
}

/** The server has exited, having told its one racer a score that is now in its database. */
export async function expectScoredAndStopped(server, racer, exitCode = 0) {
  expect(await server.exited).toBe(exitCode);
  expect(await until(() => racer.closed)).toMatchObject({ code: CloseCode.SERVER_STOPPING });
  const store = await openBuiltStore({ dataFolder: server.data });
  const board = await store.board(leaderboard('distance')).finally(() => store.close(10_000));
  expect(board).toMatchObject([{ score: racer.received('run_over')[0].score }]);
}
