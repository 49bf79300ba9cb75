// How soon the server notices a silent link, and whether it ever imagines one. The clients are
// stock ones that send nothing, which is the hardest case: only their answers to pings are heard.
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type Room } from 'colyseus.js';
import { random, randomInt, type Seeded } from '../../engine/random.ts';
import { seatOfSession } from '../../schema/declared.ts';
import { MoveTestState } from '../../schema/move-test.ts';
import { DelayProxy, type LinkConditions } from '../delay-proxy.ts';
import { figure, table } from '../support/table.ts';
import { shareOfLapThatCostsALife } from './outage-cost.ts';

const FAR = { roundTripMs: 300, jitterMs: 50 };
const NEAR = { roundTripMs: 0, jitterMs: 0 };
/** They make ten minutes between them in 150 s. */
const QUIET_CLIENTS = 4;
const OUTAGE_MS = 1500;
const BETWEEN_OUTAGES_MS = 2500;
const STALLS = 3;
const STALL_MS = 2000;

export interface SilenceFigures {
  noticesMs: number[];
  quietMinutes: number;
  falseAlarms: number;
  alarmsFromStalls: number;
}

/** Resolves when the silence figures are in. `stall` is called only once `othersDone` has resolved. */
export async function measureSilence(
  server: URL,
  {
    seconds,
    dice,
    othersDone,
    stall,
  }: {
    seconds: number;
    dice: Seeded;
    othersDone: Promise<unknown>;
    stall: (ms: number) => Promise<void>;
  },
): Promise<SilenceFigures> {
  const witness = await new Client(server.origin).create(
    'move_test',
    { spectate: true },
    MoveTestState,
  );
  witness.onMessage('*', () => {});
  const enter = async (conditions: LinkConditions) => {
    const proxy = await DelayProxy.start(Number(server.port), {
      ...conditions,
      seed: randomInt(dice, 0, 0xffff_ffff),
    });
    const room = await new Client(proxy.url).joinById(witness.roomId, {}, MoveTestState);
    room.onMessage('*', () => {});
    return { proxy, room, alarmsAtMs: watchForAlarms(witness, room.sessionId) };
  };
  const quiet = await Promise.all(Array.from({ length: QUIET_CLIENTS }, () => enter(FAR)));
  const unlucky = await Promise.all([NEAR, FAR].map(enter));
  const countAlarms = (clients: typeof quiet) => clients.flatMap((each) => each.alarmsAtMs).length;

  const startMs = performance.now();
  const noticesMs: number[] = [];
  await Promise.all(
    unlucky.map(async ({ proxy, alarmsAtMs }) => {
      do {
        await sleep(BETWEEN_OUTAGES_MS + random(dice) * 500);
        const heldAtMs = performance.now();
        proxy.hold();
        await sleep(OUTAGE_MS);
        noticesMs.push((alarmsAtMs.find((atMs) => atMs > heldAtMs) ?? Infinity) - heldAtMs);
        proxy.restore();
      } while (performance.now() - startMs < seconds * 1000);
    }),
  );
  await othersDone;
  const quietMinutes = (QUIET_CLIENTS * (performance.now() - startMs)) / 60_000;
  const falseAlarms = countAlarms(quiet);

  const everyone = [...quiet, ...unlucky];
  const before = countAlarms(everyone);
  for (let count = 0; count < STALLS; count++) {
    await stall(STALL_MS);
    await sleep(1000);
  }
  const alarmsFromStalls = countAlarms(everyone) - before;
  await Promise.all([witness, ...everyone.map(({ room }) => room)].map((room) => room.leave()));
  await Promise.all(everyone.map(({ proxy }) => proxy.close()));
  return { noticesMs, quietMinutes, falseAlarms, alarmsFromStalls };
}

/** Grows by the time of each patch that newly shows this session as away. */
function watchForAlarms(witness: Room<MoveTestState>, sessionId: string): number[] {
  const alarmsAtMs: number[] = [];
  let wasAway = false;
  witness.onStateChange((state) => {
    const isAway = !!state.seats.get(String(seatOfSession(state, sessionId)))?.away;
    if (isAway && !wasAway) alarmsAtMs.push(performance.now());
    wasAway = isAway;
  });
  return alarmsAtMs;
}

export function silenceReport(figures: SilenceFigures): { text: string; missed: string[] } {
  const { noticesMs, quietMinutes, falseAlarms, alarmsFromStalls } = figures;
  const worstMs = Math.max(...noticesMs);
  const rows: [name: string, value: number, most: number][] = [
    [`silence noticed, worst of ${noticesMs.length}, ms`, worstMs, 750],
    ['share of the lap where that costs a life, %', 100 * shareOfLapThatCostsALife(worstMs), 10],
    [`false alarms in ${figure(quietMinutes)} minutes at 300 ± 50 ms`, falseAlarms, 0],
    [`false alarms from ${STALLS} stalls of the server`, alarmsFromStalls, 0],
  ];
  return {
    text: table(
      ['a silent link', 'at most', 'measured'],
      rows.map(([name, value, most]) => [name, figure(most), figure(value)]),
    ),
    missed: rows.filter(([, value, most]) => !(value <= most)).map(([name]) => name),
  };
}
