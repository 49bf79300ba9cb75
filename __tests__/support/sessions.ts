import { openSession } from '../../client/net/open-session.ts';
import carRace from '../../games/car-race/game.ts';
import moveTest from '../../games/move-test/game.ts';
import paddleDuel from '../../games/paddle-duel/game.ts';
import spacewar from '../../games/spacewar/game.ts';
import { DelayProxy } from '../../loadtest/delay-proxy.ts';
import { until } from './wait.ts';

export const games = [carRace, spacewar, paddleDuel, moveTest];

/** Opens real sessions, each behind a proxy of its own, and closes them all at the end. */
export class Sessions {
  private readonly opened = [];

  async open(server, destination, options = {}, conditions = { roundTripMs: 40 }) {
    const proxy = await DelayProxy.start(server.port, conditions);
    const entry = { proxy, session: undefined, statuses: [] };
    this.opened.push(entry);
    entry.session = await openSession({ endpoint: proxy.url, games, destination, options });
    entry.session.onStatus((status) => entry.statuses.push(status));
    await until(() => entry.session.clock.synced);
    return entry;
  }

  async close() {
    for (const { session } of this.opened) session?.leave();
    await Promise.all(this.opened.map(({ proxy }) => proxy.close()));
  }
}

export const untilStatus = (session, kind) => until(() => session.status.kind === kind);

export async function afterTicks(session, count) {
  const last = session.state.tick + count;
  await until(() => session.state.tick >= last);
}
