import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { DelayProxy } from '../../loadtest/delay-proxy.ts';
import { sleep, until } from '../support/wait.ts';

const echo = createServer((socket) => socket.on('error', () => {}).pipe(socket));
let proxy: DelayProxy;
beforeAll(() => once(echo.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => once(echo.close(), 'close'));
beforeEach(async () => {
  proxy = await DelayProxy.start((echo.address() as AddressInfo).port, {
    roundTripMs: 60,
    jitterMs: 20,
  });
});
afterEach(() => proxy.close());

function dial() {
  const socket = connect({
    port: Number(new URL(proxy.url).port),
    host: '127.0.0.1',
    noDelay: true,
  });
  const call = { socket, heard: '' };
  socket.on('data', (chunk) => (call.heard += chunk)).on('error', () => {});
  return call;
}

async function expectEcho(call, text) {
  call.socket.write(text);
  await until(() => call.heard.endsWith(text));
}

test('delays bytes and keeps them in order', async () => {
  const call = dial();
  const startMs = performance.now();
  const firstEchoMs = once(call.socket, 'data').then(() => performance.now());
  const letters = 'abcdefghijklmnopqrstuvwxyz';
  for (const letter of letters) {
    call.socket.write(letter);
    await sleep(1);
  }
  await until(() => call.heard.length === letters.length);
  expect(call.heard).toBe(letters);
  expect((await firstEchoMs) - startMs).toBeGreaterThanOrEqual(40);
});

test('a cut closes old and new connections until it is restored', async () => {
  const old = dial();
  await expectEcho(old, 'a');
  proxy.cut();
  const refused = dial();
  await until(() => old.socket.closed && refused.socket.closed);
  proxy.restore();
  await expectEcho(dial(), 'b');
});

test('silence loses a connection for good without closing it', async () => {
  const old = dial();
  await expectEcho(old, 'a');
  proxy.silence();
  proxy.restore();
  old.socket.write('b');
  const fresh = dial();
  for (const text of ['c', 'd']) await expectEcho(fresh, text);
  expect([old.heard, old.socket.closed]).toEqual(['a', false]);
});
