// `npm run soak:ranked`. docs/matchmaking.md explains each check.
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { Button } from '../../engine/buttons.ts';
import { random } from '../../engine/random.ts';
import { wholeNumber } from '../../flags/values.ts';
import type { MatchOver } from '../../schema/messages.ts';
import { Bot } from '../bots/bot.ts';
import type { Player } from '../bots/seat.ts';
import { Tally } from '../bots/tally.ts';
import { paddlerWith } from '../games/paddle-duel.ts';
import { formatFindings, none } from '../soak/checks.ts';
import { startRedis } from '../soak/restart/local-fleet.ts';
import { startScratchPostgres } from '../store/scratch-postgres.ts';
import { freePort } from '../support/free-port.ts';
import { readMetrics } from '../support/metrics.ts';
import { errorsOf, type ServerProcess, startServer } from '../support/server-process.ts';
import { figure, hardware } from '../support/table.ts';
import { audit, type Entrant } from './audit.ts';

const TAKEOVER_SECONDS = 3;
const TAKEOVER_LOOKS = 200;
const LOOK_MS = 50;
const JOIN_EVERY_MS = 100;
const ATTENTION_SPAN_MS = 2000;

const { bots: botCount, seconds } = new Command('npm run soak:ranked --')
  .description(
    'Plays rated duels on two processes, kills the one that pairs, and checks the ratings.',
  )
  .option('--bots <number>', 'how many queue and play', wholeNumber(10, 1000), 200)
  .option('--seconds <number>', 'for how long', wholeNumber(60, 1200), 360)
  .parse()
  .opts<{ bots: number; seconds: number }>();

/** Its skill is the share of the time for which it looks at the ball. */
function playerFor({ skill, results }: Entrant): Player {
  let isAsleep = false;
  const paddler: Player = paddlerWith((buttons) => (isAsleep ? Button.UP : buttons));
  return {
    ...paddler,
    play(seat) {
      paddler.play(seat);
      seat.every(ATTENTION_SPAN_MS, () => (isAsleep = random(seat.mind) >= skill));
      for (const type of ['match_over', 'match_saved']) {
        seat.room.onMessage(type, (result: MatchOver) => results.set(result.matchId ?? '', result));
      }
    },
  };
}

const isPairing = async (server: ServerProcess) =>
  (await readMetrics(server)).get('coinop_queue_pairing') === 1;

async function secondsUntilPairing(server: ServerProcess): Promise<number> {
  const startMs = performance.now();
  for (let looks = 0; looks < TAKEOVER_LOOKS && !(await isPairing(server)); looks++) {
    await sleep(LOOK_MS);
  }
  return (performance.now() - startMs) / 1000;
}

async function playAndCheck(database: string, redis: string) {
  const start = (port: number) => {
    const joining = ['--redis', redis, '--public-address', `127.0.0.1:${port}`];
    return startServer({ port, flags: [...joining, '--database', database] });
  };
  const [first, second] = [await start(await freePort()), await start(await freePort())];
  const tally = new Tally();
  const players: { bot: Bot; entrant: Entrant }[] = [];
  for (let index = 0; index < botCount; index++) {
    // In no order of skill, or the first matches would all be between equals.
    const entrant = { skill: (index * Math.SQRT2) % 1, results: new Map<string, MatchOver>() };
    const endpoint = (index % 2 === 0 ? first : second).url.origin;
    const settings = { endpoint, game: 'paddle_duel', player: playerFor(entrant), tally };
    const bot = new Bot({ ...settings, options: { ranked: true } }, `Bot ${index + 1}`);
    players.push({ bot, entrant });
    await Promise.all([bot.join('queue'), sleep(JOIN_EVERY_MS)]);
  }

  await sleep((seconds * 1000) / 3);
  const [victim, survivor] = (await isPairing(first)) ? [first, second] : [second, first];
  await victim.stop('SIGKILL');
  const takeover = await secondsUntilPairing(survivor);
  const successor = await start(Number(victim.url.port));
  await sleep((seconds * 2000) / 3);

  const { p50, p95 } = tally.queueWaits.spread;
  const { seatsWhilePlaying } = tally;
  // The servers end the last matches, so that none is lost by leaving.
  await Promise.all([survivor, successor].map((server) => server.stop('SIGINT')));
  await Promise.all(players.map(({ bot }) => bot.leave()));
  const entrants = players.map(({ bot, entrant }) => ({ ...entrant, playerId: bot.playerId }));
  const { matchCount, checks } = await audit(database, entrants);
  const errors = [victim, survivor, successor].flatMap(errorsOf);
  checks.push(
    none('seats given to a bot in mid-match', seatsWhilePlaying),
    [`takeover, at most ${TAKEOVER_SECONDS} s`, figure(takeover, 1), takeover <= TAKEOVER_SECONDS],
    none('errors logged', errors.length),
  );
  const waits = `waited ${figure(p50 / 1000, 1)} s (p95 ${figure(p95 / 1000, 1)} s)`;
  const summary = `${botCount} bots finished ${figure(matchCount)} matches in ${seconds} s, and ${waits}.`;
  return { summary, checks, details: errors };
}

console.log(`${hardware()}.`);
const [postgres, redis] = [await startScratchPostgres(), await startRedis()];
const findings = await playAndCheck(await postgres.createDatabase(), redis.url).finally(() =>
  postgres.stop(),
);
console.log(`\n${formatFindings(findings)}`);
process.exit(findings.checks.every(([, , isMet]) => isMet) ? 0 : 1);
