import { sharedRead } from '../../../server/storage/shared-read.ts';
import {
  MAX_WAITING_BYTES,
  MAX_WAITING_RUNS,
  WriteQueue,
} from '../../../server/storage/write-queue.ts';
import { silentLog } from '../../support/replays.ts';
import { until } from '../../support/wait.ts';
import { aRun } from './fixtures.ts';

describe('the queue of runs', () => {
  test.each([
    ['runs', MAX_WAITING_RUNS, 1],
    ['bytes', 16, MAX_WAITING_BYTES / 16],
  ])('refuses at once past its limit of %s, and loses none before it', async (_, count, size) => {
    let isAway = true;
    const written: string[] = [];
    const queue = new WriteQueue(async (runs) => {
      if (isAway) throw new Error('away');
      return runs.map(({ id }) => ({ rank: written.push(id), lapRank: null, replayId: id }));
    }, silentLog);
    const replay = new Uint8Array(size);
    const runs = Array.from({ length: count }, () => aRun({ replay }));
    const saves = runs.map((run) => queue.add(run));
    await expect(queue.add(aRun({ replay }))).rejects.toThrow('Too many runs are waiting');

    isAway = false;
    const ids = runs.map((run) => run.id);
    expect((await Promise.all(saves)).map((stored) => stored.replayId)).toEqual(ids);
    expect(written).toEqual(ids);
    expect(await queue.add(aRun({ replay }))).toMatchObject({ rank: count + 1 });
  });

  test('logs an outage once, however often it tries', async () => {
    let tries = 0;
    const log = { ...silentLog, warn: jest.fn() };
    const queue = new WriteQueue(async () => {
      if (++tries < 4) throw new Error('away');
      return [{ rank: 1, lapRank: null, replayId: null }];
    }, log);
    await queue.add(aRun());
    expect(log.warn.mock.calls).toEqual([[{ cause: 'away' }, expect.any(String)]]);
  });
});

test('a flood of reads shares two queries, and none gets a result from before it asked', async () => {
  const answers: ((value: string) => void)[] = [];
  const read = sharedRead(() => new Promise<string>((answer) => answers.push(answer)));
  const early = Array.from({ length: 1000 }, read);
  await until(() => answers.length === 1);
  const late = Array.from({ length: 1000 }, read);
  answers[0]!('old');
  await until(() => answers.length === 2);
  answers[1]!('new');
  expect(new Set(await Promise.all(early))).toEqual(new Set(['old']));
  expect(new Set(await Promise.all(late))).toEqual(new Set(['new']));
  expect(answers).toHaveLength(2);
});
