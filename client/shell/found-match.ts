// Hands a match that the queue has found to the page of its room.
import type { SeatReservation } from '../../schema/queue.ts';
import { strings } from '../i18n/language.ts';
import type { Session } from '../net/session.ts';
import { onAbort } from '../ui/lifetime.ts';
import type { Action } from '../ui/panel.ts';
import { remembered } from '../ui/remembered.ts';
import { TO_LOBBY } from './page.ts';
import { navigate } from './router.ts';
import { roomPath } from './routes.ts';
import { isInMatch } from './visit/follow-room.ts';

const t = strings({
  en: { again: 'Search again', party: 'Back to the party' },
  ja: { again: 'もう一度さがす', party: 'パーティーに戻る' },
});

/** The path of this tab's search or party, so that a reload takes it up again. */
export const keptSearch = remembered('search', 'sessionStorage');
/** The code of the last room that the queue gave, and the path that leads back from it. */
const lastFound = remembered('found', 'sessionStorage');
let unused: SeatReservation | undefined;
let shown: Session | undefined;

export const pathOfSeat = ({ room }: SeatReservation): string =>
  roomPath({ game: room.name, roomId: room.roomId });

export function enterFoundMatch(seat: SeatReservation, wayBack: string): void {
  unused = seat;
  lastFound.set(`${seat.room.roomId} ${wayBack}`);
  navigate(pathOfSeat(seat));
}

/** A seat can be taken only once. */
export function takeFoundSeat(roomId?: string): SeatReservation | undefined {
  const seat = unused;
  unused = undefined;
  return seat?.room.roomId === roomId ? seat : undefined;
}

/** Call it as any room is shown. If the queue gave that room: what to offer after its match. */
export function noteRoom(session: Session, signal: AbortSignal): Action[] | undefined {
  const [roomId, wayBack = '/'] = lastFound.get()?.split(' ') ?? [];
  if (roomId !== session.roomId || session.spectating) return;
  shown = session;
  onAbort(signal, () => shown === session && (shown = undefined));
  const label = wayBack.startsWith('/party') ? t.party : t.again;
  return [{ label, run: wayBack, primary: true }, TO_LOBBY];
}

/** Leaving now would lose a match that the queue made. */
export const isInFoundMatch = (): boolean =>
  shown?.status.kind === 'connected' && shown.game.flow.kind === 'rounds' && isInMatch(shown);
