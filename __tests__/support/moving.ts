import { verifyReplay } from '../../engine/replay/verify.ts';
import { GAMES } from '../../cli/games.ts';
import { MOVED_CODE } from '../../schema/messages.ts';
import { metricsOf } from './operator.ts';
import { replayOf } from './players.ts';
import { entered } from './rooms.ts';
import { until } from './wait.ts';

/** As a released client does: it asks until it is let in, and a final refusal is the end. */
export function reconnected(player, server, enter = entered) {
  return until(() =>
    enter(server.client.reconnect(player.reconnectionToken)).catch((error) => {
      if ([4212, 4214].includes(error.code)) throw error;
    }),
  );
}

/** The same, once its room has moved. */
export async function followed(player, server, enter = entered) {
  expect(await until(() => player.closed)).toMatchObject({ code: MOVED_CODE });
  return reconnected(player, server, enter);
}

export const racesOn = async (server) => (await metricsOf(server))['coinop_rooms{game="car_race"}'];

/** The racer leaves. Theirs is then the one run in the store, and its replay is whole. */
export async function expectOneWholeRun(server, racer) {
  await racer.leave();
  const board = () => server.json('/api/leaderboards/distance');
  const [run, ...others] = await until(() => board().then((runs) => runs.length > 0 && runs));
  expect(others).toEqual([]);
  const { standings } = verifyReplay(new Uint8Array(await replayOf(server, run.replayId)), GAMES);
  expect(standings[0].scores.distance).toBe(run.score);
}
