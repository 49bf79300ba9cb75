import { TOKEN_SECONDS } from '../../../schema/players.ts';
import { tokensSignedBy } from '../../../server/players/tokens.ts';
import { RecentMap } from '../../../server/recent-map.ts';

const KEY = 'ab'.repeat(32);
const ADA = { id: 'ada', name: 'Ada', deviceId: 'phone' };

afterEach(() => jest.useRealTimers());

test('the process that signed a token and any other take it for equally long', async () => {
  jest.useFakeTimers({ now: 1_800_000_000_400 });
  const processes = await Promise.all([tokensSignedBy(KEY), tokensSignedBy(KEY)]);
  const token = await processes[0].sign(ADA);
  jest.advanceTimersByTime(TOKEN_SECONDS * 1000 - 401);
  for (const tokens of processes) {
    expect(await tokens.verify(token)).toEqual(ADA);
    expect(await tokens.verify('left by another app')).toBeUndefined();
    await expect(tokens.verify(token.slice(0, -2))).rejects.toThrow('is not valid');
  }
  jest.advanceTimersByTime(1);
  for (const tokens of processes) await expect(tokens.verify(token)).rejects.toThrow('has expired');
});

test('what is remembered is bounded, and the oldest goes first', () => {
  const recent = new RecentMap(2).set('a', 1).set('b', 2).set('c', 3);
  expect([...recent.keys()]).toEqual(['b', 'c']);
});
