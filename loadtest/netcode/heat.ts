import { setTimeout as sleep } from 'node:timers/promises';
import { openSession } from '../../client/net/open-session.ts';
import type { Destination } from '../../client/net/session.ts';
import { Button } from '../../engine/buttons.ts';
import { random, randomInt, type Seeded } from '../../engine/random.ts';
import type { CarRaceMessages } from '../../schema/car-race.ts';
import { DelayProxy } from '../delay-proxy.ts';
import type { Contest, RaceSession } from './contests.ts';
import { carOf, Driver } from './driver.ts';
import { Referee } from './referee.ts';
import type { Tally } from './tally.ts';

const DRIVERS_PER_ROOM = 4;
const FRAME_MS = 1000 / 60;
/** Long enough for the client to notice a silence, and for its back-off to reach its limit. */
const OUTAGE_MS = 3500;
const RECOVERY_LIMIT_MS = 8000;
const POLL_MS = 5;
/** Buttons that no driver holds together: they mark the first input to get through. */
const MARK = Button.DOWN | Button.LEFT | Button.RIGHT;

export interface Conditions {
  roundTripMs: number;
  jitterMs: number;
  predict: boolean;
  contest: Contest;
}

const enter = (
  { game, options }: Contest,
  endpoint: string,
  destination: Destination,
  spectate = false,
) =>
  openSession<RaceSession['state'], CarRaceMessages>({
    endpoint,
    games: [game],
    destination,
    options: { ...options, ranked: false, spectate },
  });

/** One private race: drivers behind a proxy each, and a spectator with no delay who sees the truth. */
export async function runHeat(
  server: URL,
  conditions: Conditions,
  seconds: number,
  tally: Tally,
  dice: Seeded,
): Promise<void> {
  const { contest, predict } = conditions;
  const racers: { proxy: DelayProxy; session: RaceSession }[] = [];
  let destination: Destination = { kind: 'private', game: contest.game.name };
  while (racers.length < DRIVERS_PER_ROOM) {
    const seed = randomInt(dice, 0, 0xffff_ffff);
    const proxy = await DelayProxy.start(Number(server.port), { ...conditions, seed });
    const session = await enter(contest, proxy.url, destination);
    destination = { kind: 'room', roomId: session.roomId };
    racers.push({ proxy, session });
  }
  const witness = await enter(contest, server.origin, destination, true);
  // A Grand Prix waits for its host.
  if (witness.state.phase === 'waiting') racers[0]?.session.send('ready');
  await waitFor(() => (witness.state.phase ?? 'playing') === 'playing');

  const drivers = racers.map(({ session }) => new Driver(session, contest, predict, tally));
  const referee = new Referee(drivers, contest, tally);
  const stopJudging = witness.onState((state) => referee.judge(state));
  const screen = setInterval(() => drivers.forEach((driver) => driver.drawAndDrive()), FRAME_MS);
  await sleep(seconds * 1000);
  clearInterval(screen);
  stopJudging();
  for (const driver of drivers) driver.stop();

  await Promise.all(
    racers.map(async ({ proxy, session }) => {
      for (const outage of ['cut', 'silence'] as const) {
        const isMarked = () => {
          const car = carOf(witness.state, session.sessionId);
          return car && !car.away && car.buttons === MARK;
        };
        session.setPacked(Button.DOWN);
        await waitFor(() => !isMarked());
        proxy[outage]();
        await sleep(OUTAGE_MS + random(dice) * 1000);
        // A run that ended in the outage leaves nothing to take control of.
        const hasCar = carOf(witness.state, session.sessionId) !== undefined;
        session.setPacked(MARK);
        proxy.restore();
        if (hasCar) tally.recoveriesMs[outage].push(await waitFor(isMarked));
      }
      session.leave();
      await proxy.close();
    }),
  );
  witness.leave();
}

/** Resolves with the time that it took, or with the limit. */
async function waitFor(check: () => unknown): Promise<number> {
  const startMs = performance.now();
  while (!check() && performance.now() - startMs < RECOVERY_LIMIT_MS) await sleep(POLL_MS);
  return performance.now() - startMs;
}
