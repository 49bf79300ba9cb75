// The session's handling of a bad link, on a virtual clock and with sockets that the tests play.
import { Link, reserveSeat } from '../../../client/net/link.ts';
import { openSession } from '../../../client/net/open-session.ts';
import { SessionError, UNREACHABLE } from '../../../client/net/session.ts';
import { oneOf } from '../../../engine/options.ts';
import { decodeInput } from '../../../schema/input.ts';
import { CloseCode, RefusalCode } from '../../../schema/messages.ts';

jest.mock('../../../client/net/link.ts', () => ({ Link: jest.fn(), reserveSeat: jest.fn() }));

const GAME = {
  name: 'game',
  tickMs: 50,
  ticksPerPatch: 2,
  input: { bytes: 2, pack: ({ x, y }) => x + 256 * y },
  commands: { emote: oneOf('wave', 'bow'), car: oneOf('red', 'blue') },
};
const RESERVATION = { room: { name: 'game' } };
const pass = (ms = 0) => jest.advanceTimersByTimeAsync(ms);

let sockets;
/** Answers the latest request for a seat. */
let request;

class FakeSocket {
  state = { tick: 0 };
  resumeToken = 'ROOM:token';
  isAbandoned = false;
  sent = [];
  listener;
  accept;
  ready = new Promise((resolve) => (this.accept = resolve));
  constructor(readonly isLoading) {}
  listen = (listener) => (this.listener = listener);
  send = (type, bytes) => this.sent.push({ type, bytes });
  abandon = () => (this.isAbandoned = true);
  leave = this.abandon;

  get buttons() {
    const inputs = this.sent.filter(({ type }) => type === 'input');
    return inputs.map(({ bytes }) => decodeInput(bytes, GAME.input.bytes).input);
  }
}

beforeEach(() => {
  jest.useFakeTimers();
  sockets = [];
  jest.mocked(Link).mockImplementation((_endpoint, _reservation, flags) => {
    sockets.push(new FakeSocket(flags.loading));
    return sockets.at(-1);
  });
  jest.mocked(reserveSeat).mockImplementation(
    (_request, signal) =>
      new Promise((resolve, reject) => {
        request = { resolve, reject };
        signal.addEventListener('abort', () => reject(new SessionError(UNREACHABLE, 'Away.')));
      }),
  );
});
afterEach(() => jest.useRealTimers());

async function grantSeat() {
  request.resolve(RESERVATION);
  await pass();
  return sockets.at(-1);
}

async function open(destination = { kind: 'public', game: 'game' }) {
  const opening = openSession({ endpoint: '', games: [GAME], destination, options: {} });
  const socket = await grantSeat();
  socket.accept();
  return { session: await opening, socket };
}

test('an input is sent at the width that its game declares', async () => {
  const { session, socket } = await open();
  session.setInput({ x: 3, y: 200 });
  expect([...socket.sent.at(-1).bytes]).toEqual([3, 200]);
});

test('a stick that never rests is sent at most 40 times a second, and its last position too', async () => {
  const { session, socket } = await open();
  for (let x = 1; x <= 250; x++) {
    session.setInput({ x, y: 0 });
    await pass(2);
  }
  await pass(25);
  const sent = socket.sent.filter(({ type }) => type === 'input').map(({ bytes }) => bytes[0]);
  expect([sent.length, sent[0], sent.at(-1)]).toEqual([21, 1, 250]);
});

test('the last of each command outlasts an outage', async () => {
  const { session, socket } = await open();
  await pass(3000);
  session.command('emote', 'wave');
  session.command('car', 'red');
  session.command('emote', 'bow');
  socket.listener.frame(1);
  const commands = socket.sent.filter(({ type }) => type === 'command');
  expect(commands.map(({ bytes }) => bytes.join())).toEqual(['0,1', '1,0']);
  expect(() => session.command('emote', 'sneer')).toThrow('no command');
});

test('a short silence is noticed, and asks for no other socket', async () => {
  const { session, socket } = await open();
  await pass(600);
  expect(session.stats.isSilent).toBe(false);
  await pass(400);
  expect([session.stats.isSilent, session.status.kind]).toEqual([true, 'connected']);
  socket.listener.frame(1);
  await pass(100);
  expect(session.stats.isSilent).toBe(false);
});

test('a silent socket that comes back to life carries on at once', async () => {
  const { session, socket } = await open();
  session.setPacked(1);
  await pass(5000);
  expect(session.status.kind).toBe('reconnecting');
  session.setPacked(0);
  session.send('ready');

  socket.listener.frame(1);
  expect(session.status.kind).toBe('connected');
  expect(socket.buttons).toEqual([1, 0]);
  expect(socket.sent.at(-1).type).toBe('ready');
  jest.mocked(reserveSeat).mockClear();
  await grantSeat();
  await pass(1000);
  expect(reserveSeat).not.toHaveBeenCalled();
  expect([sockets.length, socket.isAbandoned, session.status.kind]).toEqual([
    1,
    false,
    'connected',
  ]);
});

test('a new socket that is on its way takes over, whatever the old one does', async () => {
  const { session, socket: old } = await open();
  session.setPacked(1);
  await pass(3000);
  const next = await grantSeat();
  old.listener.frame(1);
  old.listener.closed(CloseCode.REPLACED, '');
  expect(session.status.kind).toBe('reconnecting');
  next.accept();
  await pass();
  expect([session.status.kind, old.isAbandoned, next.buttons]).toEqual(['connected', true, [1]]);
});

test('gives up after counting down the time for which a seat is kept', async () => {
  const { session, socket } = await open();
  const statuses = [];
  session.onStatus((status) => statuses.push(status));
  socket.listener.closed(1006, '');
  await pass(20_100);
  expect(statuses.pop()).toMatchObject({ code: RefusalCode.EXPIRED, refusal: 'expired' });
  expect(statuses.map(({ secondsLeft }) => secondsLeft)).toEqual(
    Array.from({ length: 20 }, (_, passed) => 20 - passed),
  );
  expect(jest.getTimerCount()).toBe(0);
});

test('its end has the cause that the room gave', async () => {
  const { session, socket } = await open();
  socket.listener.message('closing', { cause: 'idle' });
  socket.listener.closed(CloseCode.ROOM_CLOSED, 'Closed.');
  expect(session.status).toMatchObject({ kind: 'closed', code: 4410, closing: 'idle' });
});

describe('after a reload', () => {
  const RESUME = { kind: 'resume', token: 'ROOM:token' };

  test.each([0, 1])('the buttons (%i) are sent only once the game is drawn', async (buttons) => {
    const { session, socket } = await open(RESUME);
    session.setPacked(buttons);
    expect([socket.isLoading, socket.buttons]).toEqual([true, []]);
    session.finishLoading();
    session.finishLoading();
    expect(socket.buttons).toEqual([buttons]);
  });

  test('a game that is never drawn gets its buttons when the server stops waiting', async () => {
    const { session, socket } = await open(RESUME);
    session.setPacked(1);
    for (let second = 0; second < 8; second++) {
      expect(socket.buttons).toEqual([]);
      socket.listener.frame(1);
      await pass(1000);
    }
    expect(socket.buttons).toEqual([1]);
  });

  test('a socket that opened while loading is told if the game was drawn meanwhile', async () => {
    const { session, socket } = await open(RESUME);
    socket.listener.closed(1006, '');
    const next = await grantSeat();
    session.finishLoading();
    next.accept();
    await pass();
    expect([next.isLoading, next.buttons]).toEqual([true, [0]]);
  });
});
