import { BATCH_MATCHES } from '../../../server/storage/match-record.ts';
import { keyedRead, sharedRead } from '../../../server/storage/shared-read.ts';
import {
  BadDataError,
  MAX_WAITING_BYTES,
  MAX_WAITING_RESULTS,
} from '../../../server/storage/write-queue.ts';
import { sleep, until } from '../../support/wait.ts';
import { aQueue, aRun, cleanUp, keptLog, manyRuns } from './fixtures.ts';

afterEach(cleanUp);

const stored = (matches) => matches.map(({ id }) => ({ replayId: id, ranks: [] }));

describe('the queue of results', () => {
  test('once its rate of writes is used up, gathers results, but holds up no full batch', async () => {
    const sizes = [];
    const write = async (matches) => sizes.push(matches.length) && stored(matches);
    let isUsedUp = false;
    const queue = aQueue(write, { writeRate: { take: () => !isUsedUp, msUntilNext: 1 } });
    for (const run of manyRuns(2, () => ({}))) await queue.add(run);

    isUsedUp = true;
    const [first, ...others] = manyRuns(BATCH_MATCHES + 3, () => ({}));
    const saves = [queue.add(first)];
    await sleep(20);
    expect(sizes).toEqual([1, 1]);
    saves.push(...others.map((run) => queue.add(run)));
    await saves[0];
    await sleep(20);
    expect(sizes).toEqual([1, 1, BATCH_MATCHES]);

    isUsedUp = false;
    await Promise.all(saves);
    expect(sizes).toEqual([1, 1, BATCH_MATCHES, 3]);
  });

  test.each([
    ['results', MAX_WAITING_RESULTS, 1, 10],
    ['bytes', 32, MAX_WAITING_BYTES / 32, 16],
  ])('refuses at once past its limit of %s, and loses none before it', async (_, ...sizes) => {
    const [count, bytes, batchCount] = sizes;
    let isAway = true;
    const batches = [];
    const queue = aQueue(async (matches) => {
      if (isAway) throw new Error('away');
      batches.push(matches.map((match) => match.id));
      return stored(matches);
    });
    const replay = new Uint8Array(bytes);
    const runs = manyRuns(count, () => ({ replay }));
    const saves = runs.map((run) => queue.add(run));
    await expect(queue.add(aRun({ replay }))).rejects.toThrow('Too many results are waiting');

    isAway = false;
    const ids = runs.map((run) => run.id);
    expect((await Promise.all(saves)).map((result) => result.replayId)).toEqual(ids);
    expect(batches.flat()).toEqual(ids);
    expect(batches).toHaveLength(batchCount);
    await queue.add(aRun({ replay }));
    expect(queue.lost).toBe(1);
  });

  test('logs an outage once, however often it tries', async () => {
    let tries = 0;
    const log = keptLog();
    const write = async (matches) => (++tries < 4 ? Promise.reject('away') : stored(matches));
    await aQueue(write, { log }).add(aRun());
    expect(log.lines).toMatchObject([{ level: 'warn', cause: 'away' }, { level: 'info' }]);
  });

  test('finds the one bad result of a full batch in few tries', async () => {
    const runs = manyRuns(1000);
    const write = jest.fn(async (matches) => {
      if (matches.includes(runs[700])) throw new BadDataError('bad');
      return stored(matches);
    });
    const queue = aQueue(write);
    const saves = await Promise.allSettled(runs.map((run) => queue.add(run)));
    expect(saves.flatMap(({ status }, index) => (status === 'rejected' ? index : []))).toEqual([
      700,
    ]);
    expect(write.mock.calls.length).toBeLessThan(25);
  });

  test('at the end, says "not stored" only of what is in neither the database nor a file', async () => {
    const log = keptLog();
    const write = jest.fn(() => new Promise(() => {}));
    const queue = aQueue(write, { log, defer: () => ({ count: 1, cause: 'disk full' }) });
    const [filed, sent, unsent] = manyRuns(3);
    const saves = [queue.add(filed), queue.add(sent)];
    await until(() => write.mock.calls.length === 1);
    saves.push(queue.add(unsent));
    queue.close();
    await Promise.allSettled(saves);
    const cause = expect.stringContaining('disk full');
    expect(log.lines).toMatchObject([
      { matchId: sent.id, cause, message: 'The database never confirmed a result.' },
      { matchId: unsent.id, cause, message: 'A result was not stored.' },
    ]);
    expect(queue.outcomes).toEqual(['deferred', 'refused', 'refused']);
    expect(queue.lost).toBe(2);
  });
});

test('reads of one key share a query, and too many keys at once are refused', async () => {
  const query = jest.fn(() => new Promise(() => {}));
  const read = keyedRead(query);
  for (let index = 0; index < 1000; index++) void read(String(index % 128));
  await expect(read('another')).rejects.toThrow('Too many reads');
  expect(query).toHaveBeenCalledTimes(128);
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
