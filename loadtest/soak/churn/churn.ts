import { SEATS } from '../../../games/car-race/constants.ts';
import { Crowd } from '../../bots/crowd.ts';
import { PLAYERS } from '../../games/index.ts';
import { errorsOf, type ServerProcess, withServer } from '../../support/server-process.ts';
import type { Findings } from '../checks.ts';
import { Visitors, reserve } from './visitors.ts';
import { leftovers } from './leftovers.ts';
import { findingsOf, type Outcome } from './report.ts';

const HEAP_CAP_MB = 128;
const IP_LIMIT = 1000;
const REGULARS = 16;
const WARM_UP_SECONDS = 10;
const PROGRESS_MS = 15_000;

export interface ChurnSettings {
  seconds: number;
  visitors: number;
  seed: number;
}

async function seatBystanders(endpoint: string): Promise<Crowd> {
  const crowd = new Crowd({ endpoint, game: 'car_race', player: PLAYERS.car_race });
  await crowd.add('private');
  await crowd.grow(SEATS - 1, Infinity, { roomId: crowd.seats[0]?.room.roomId ?? '' });
  return crowd;
}

/** A seat that was never given back shows only when the address asks for all that it may have. */
async function unreturnedSeats(endpoint: URL): Promise<number> {
  let refused = 0;
  for (let seat = 0; seat < IP_LIMIT; seat++) {
    if (!(await reserve(endpoint, 'move_test'))) refused++;
  }
  return refused;
}

async function observe(server: ServerProcess, settings: ChurnSettings): Promise<Outcome> {
  const { seconds, visitors, seed } = settings;
  const dice = { seed };
  const cold = await server.ask('liveBytes');
  console.error('Warming up, so that what is loaded on first use does not pass for a leak…');
  await new Visitors(server.url, dice).run(WARM_UP_SECONDS, visitors, 0);
  const before = await leftovers(server);

  const bystanders = await seatBystanders(server.url.href);
  const churn = new Visitors(server.url, dice);
  const progress = setInterval(() => console.error(`${churn.drops} drops so far`), PROGRESS_MS);
  console.error(`Churning for ${seconds} s…`);
  const seen = await bystanders.measure(() => churn.run(seconds, visitors, REGULARS));
  clearInterval(progress);
  await bystanders.leave();

  console.error('Waiting for kept seats to run out…');
  return {
    churn,
    bystanders: { ...seen, drops: bystanders.tally.drops.list.length },
    cold,
    before,
    after: await leftovers(server),
    runs: churn.ledger.audit(server.data),
    unreturnedSeats: await unreturnedSeats(server.url),
    errors: errorsOf(server),
  };
}

/** Churns players through every game of one server, then checks that it kept nothing. */
export async function churnAndCheck(settings: ChurnSettings): Promise<Findings> {
  const options = {
    flags: ['--ip-limit', String(IP_LIMIT)],
    nodeFlags: [`--max-old-space-size=${HEAP_CAP_MB}`],
  };
  const outcome = await withServer(options, (server) => observe(server, settings));
  const heading = `Churn for ${settings.seconds} s, with the heap capped at ${HEAP_CAP_MB} MB.`;
  return findingsOf(heading, outcome);
}
