import { remembered } from '../ui/remembered.ts';
import type { SeatKeeper } from './visit/ports.ts';

/** Pages of other versions read this too, so new words go at its end. */
const words = remembered('seat', 'sessionStorage');

/** Keeps a seat in this tab, so that a reload takes it up again. */
export const seatInThisTab: SeatKeeper = {
  get() {
    const [roomId, token, sessionId, access] = words.get()?.split(' ') ?? [];
    if (roomId && token) return { roomId, token, sessionId, isPrivate: access === 'private' };
  },
  set(seat) {
    const access = seat?.isPrivate ? 'private' : 'public';
    words.set(seat && [seat.roomId, seat.token, seat.sessionId, access].join(' '));
  },
};
