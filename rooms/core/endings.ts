import { CloseCode, type RoomEnd } from '../../schema/messages.ts';
import { IDLE_SECONDS } from '../limits.ts';

/** How each ending closes the sockets. Clients reconnect after any code that they do not know. */
export const CLOSES: Record<RoomEnd, readonly [code: number, reason: string]> = {
  empty: [CloseCode.ROOM_CLOSED, 'Everyone has left.'],
  operator: [CloseCode.ROOM_CLOSED, 'An operator closed this room.'],
  idle: [CloseCode.ROOM_CLOSED, `Nobody has played here for ${IDLE_SECONDS / 60} minutes.`],
  reclaimed: [CloseCode.ROOM_CLOSED, 'Nobody was playing here, and the server needed the room.'],
  called_off: [CloseCode.ROOM_CLOSED, 'Someone did not come, so the match is called off.'],
  failed: [CloseCode.ROOM_FAILED, 'This room hit an error and was closed.'],
  stopping: [CloseCode.SERVER_STOPPING, 'The server is stopping.'],
};
