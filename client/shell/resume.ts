import type { Session } from '../net/session.ts';
import { onAbort } from '../ui/lifetime.ts';
import { remembered } from '../ui/remembered.ts';

const seat = remembered('seat', 'sessionStorage');

/** Keeps the session's token in this tab, so that a reload takes up the same seat. */
export function keepSeat(session: Session, signal: AbortSignal): void {
  const save = () => seat.set(`${session.roomId} ${session.resumeToken}`);
  save();
  onAbort(signal, session.onStatus(save));
  onAbort(signal, forgetSeat);
}

export function forgetSeat(): void {
  seat.set(undefined);
}

/** The token of this tab's seat, if it had one in that room. */
export function keptSeatIn(roomId: string | undefined): string | undefined {
  const [keptRoomId, token] = seat.get()?.split(' ') ?? [];
  return keptRoomId === roomId ? token : undefined;
}
