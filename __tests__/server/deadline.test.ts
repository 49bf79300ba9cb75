import { DEADLINE_MS, DeadlineError, withDeadline } from '../../server/deadline.ts';

test('a deadline passes when nothing answers', async () => {
  await expect(withDeadline(new Promise(() => {}), 100)).rejects.toBeInstanceOf(DeadlineError);
});

test('a stall here is not held against the other side, which may have stalled too', async () => {
  let answer;
  const asked = withDeadline(new Promise((resolve) => (answer = resolve)));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, DEADLINE_MS + 50);
  setTimeout(answer, 20, 'late');
  expect(await asked).toBe('late');
});
