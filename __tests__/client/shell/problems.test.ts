import { en } from '../../../client/shell/problem-texts/en.ts';
import { ja } from '../../../client/shell/problem-texts/ja.ts';
import { problemOfEnd, problemOfRefusal } from '../../../client/shell/problems.ts';

test.each([
  [{ code: 503, reason: 'draining' }, /about to restart/],
  [{ code: 503, reason: 'server_full' }, /limit of rooms/],
  [{ code: 503, reason: 'unavailable' }, /not answering/],
  [{ code: 429, reason: 'wrong_guesses' }, /too many codes/],
  [{ code: 503, reason: 'from_a_newer_server' }, /does not know/],
  [{ code: 503, reason: 'constructor' }, /does not know/],
  [{ code: 429 }, /does not know/],
  [{ code: 4503 }, /about to restart/],
  [{ code: 4002 }, /cannot be reached/],
  [{}, /cannot be reached/],
])('the refusal %j says %s', (refusal, words) => {
  expect(en[problemOfRefusal(refusal)].text).toMatch(words);
});

test.each([
  [{ code: 4410, closing: 'operator' }, /operator closed/],
  [{ code: 4410, closing: 'idle' }, /Nobody had played/],
  [{ code: 4410, closing: 'reclaimed' }, /server was full/],
  [{ code: 4410, closing: 'from_a_newer_server' }, /^This room has closed/],
  [{ code: 4410 }, /^This room has closed/],
  [{ code: 4403 }, /operator disconnected/],
  [{ code: 4409 }, /another tab/],
  [{ code: 4429 }, /auto-fire/],
  [{ code: 4500 }, /went wrong on the server/],
  [{ code: 4503 }, /server stopped/],
  [{ code: 4408 }, /20 seconds/],
  [{ code: 4214, refusal: 'expired' }, /20 seconds/],
  [{ code: 4212, refusal: 'unknown_room' }, /closed while your connection/],
])('the end %j says %s', (end, words) => {
  expect(en[problemOfEnd(end)].text).toMatch(words);
});

test.each([en, ja])('no two problems are told in the same words', (texts) => {
  const told = Object.values(texts).map(({ title, text }) => title + text);
  expect(new Set(told).size).toBe(told.length);
});
