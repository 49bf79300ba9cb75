import { ROOM_CODE_ALPHABET } from '../../../schema/room-code.ts';
import { REMEMBERED_MS } from '../../../server/guards/guesses.ts';
import { after, matchmakerWith } from '../../support/matchmaker.ts';

const LIMIT = 64;
const deadCode = (n) =>
  `AAAAAA${ROOM_CODE_ALPHABET[Math.floor(n / 20)]}${ROOM_CODE_ALPHABET[n % 20]}`;
const reasonsOf = async (count, ask) =>
  (await Promise.all(Array.from({ length: count }, (_, n) => ask(n)))).map((each) => each.reason);
const countOf = (reasons, reason) => reasons.filter((each) => each === reason).length;

let ask, invitations, room;
const watch = (code, address?) => ask('joinById', code, { spectate: true }, address);
const reconnect = (code, reconnectionToken) => ask('reconnect', code, { reconnectionToken });

beforeEach(async () => {
  jest.useFakeTimers();
  ({ ask, invitations } = matchmakerWith({ ipLimit: LIMIT }));
  room = await ask('create', 'arena', {}, 'teacher');
});
afterEach(() => jest.useRealTimers());

test('a dead link, however often it is tried, costs a school one guess', async () => {
  expect(new Set(await reasonsOf(150, () => watch(deadCode(0))))).toEqual(
    new Set(['unknown_room']),
  );
  await reasonsOf(LIMIT - 2, (n) => watch(deadCode(n + 1)));
  expect(await watch(room.roomId)).toBe(room);
});

test('nor do reconnections after a crash, and the joins that follow, lock it out', async () => {
  const reasons = await reasonsOf(LIMIT, (n) => reconnect(deadCode(n), 'lost'));
  reasons.push(...(await reasonsOf(LIMIT, (n) => reconnect(deadCode(n), 'lost'))));
  reasons.push(...(await reasonsOf(LIMIT, (n) => watch(deadCode(n)))));
  expect(new Set(reasons)).toEqual(new Set(['unknown_room']));
  expect(await watch(room.roomId)).toBe(room);
});

test('guesses are limited, even all at once, and then a right one is hidden too', async () => {
  const reasons = await reasonsOf(200, (n) => watch(n === 199 ? room.roomId : deadCode(n)));
  expect([countOf(reasons, 'unknown_room'), reasons.at(-1)]).toEqual([LIMIT, 'wrong_guesses']);
  expect((await watch(room.roomId)).message).toMatch(/60 wrong room codes a minute/);
  await expect(invitations.describe(room.roomId, 'school')).rejects.toMatchObject({ code: 429 });
  expect(await watch(room.roomId, 'another school')).toBe(room);
  await after(1000);
  expect(await watch(room.roomId)).toBe(room);
});

test('asking about a code is a guess like any other', async () => {
  await reasonsOf(LIMIT, (n) => invitations.describe(deadCode(n), 'school').catch((no) => no));
  expect((await watch(room.roomId)).reason).toBe('wrong_guesses');
});

test('a code that a classmate has used works while another guesses', async () => {
  await watch(room.roomId);
  expect(await reasonsOf(LIMIT + 1, (n) => watch(deadCode(n)))).toContain('wrong_guesses');
  expect(await watch(room.roomId)).toBe(room);
});

test('reconnecting is no way round the limit, and a right token always works', async () => {
  const reasons = await reasonsOf(100, (n) => reconnect(deadCode(n), 'wrong'));
  expect(countOf(reasons, 'unknown_room')).toBe(LIMIT);
  expect((await reconnect(room.roomId, 'wrong')).message).toMatch(/60 failed reconnections/);
  expect(await reconnect(room.roomId, 'right')).toBe(room);
});

test('old guesses cannot be kept free by repeating them', async () => {
  await watch(deadCode(0));
  await after(REMEMBERED_MS - 1);
  await watch(deadCode(0));
  await after(1);
  await reasonsOf(LIMIT, (n) => watch(deadCode(n + 1)));
  expect((await watch(deadCode(0))).reason).toBe('wrong_guesses');
});
