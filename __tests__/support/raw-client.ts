import { once } from 'node:events';
import { connect } from 'node:net';
import { WebSocket } from 'ws';

export const JOIN_ACKNOWLEDGEMENT = Buffer.of(10);

/** A bare matchmaking request: the status and the parsed body. */
export async function post(server, path, body: unknown = {}, headers = {}) {
  const text = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
  const response = await fetch(`${server.url}/matchmake/${path}`, {
    method: 'POST',
    body: text,
    headers,
  });
  return { status: response.status, ...(await response.json()) };
}

/** A socket in a room that has been offered its join, and has not yet acknowledged it. */
export async function openRawSocket(server, path = 'create/car_race') {
  const { room, sessionId } = await post(server, path);
  const address = `ws://127.0.0.1:${server.port}/${room.processId}/${room.roomId}?sessionId=${sessionId}`;
  const socket = new WebSocket(address).on('error', () => {});
  const closed = new Promise<{ code: number; reason: string }>((resolve) =>
    socket.once('close', (code, reason) => resolve({ code, reason: String(reason) })),
  );
  await once(socket, 'message');
  return { socket, closed, roomId: room.roomId };
}

/** Writes bytes to the port, and resolves with whatever came back once the server hangs up. */
export function exchange(server, bytes) {
  return new Promise<string>((resolve) => {
    let reply = '';
    const socket = connect(server.port, '127.0.0.1', () => socket.write(bytes));
    socket.on('data', (chunk) => (reply += chunk));
    socket.on('error', () => {}).on('close', () => resolve(reply));
  });
}
