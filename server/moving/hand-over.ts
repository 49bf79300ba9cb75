// One move, from the giver's side. docs/deploying.md says what becomes of it at each failure.
import { RECONNECT_SECONDS } from '../../schema/messages.ts';
import { sleep } from '../deadline.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { type Parcel, parcelOf, type Traveller } from './calls.ts';

const ASK_AGAIN_MS = 100;

/** `not_now`: it was not even frozen. */
export type Outcome = 'moved' | 'stayed' | 'not_now';

export interface Handing {
  fleet: Pick<Fleet, 'askMover' | 'neighbours'>;
  traveller: Traveller;
  takerId: string;
  /** False once it has closed. */
  isHere: () => boolean;
}

/** Rejects, and leaves it here, if its game cannot be saved. */
export async function handOver(handing: Handing): Promise<Outcome> {
  const { fleet, traveller, takerId, isHere } = handing;
  const { listing, moving } = traveller;
  const wanted = { name: listing.name, label: moving.label };
  const mayTake = await fleet.askMover(takerId, 'mayTake', wanted).catch(() => false);
  if (!mayTake || !isHere() || !moving.isSettled) return 'not_now';

  const parcel = await parcelOf(traveller).catch((error: unknown) => {
    moving.stay();
    throw error;
  });
  if (await isTaken(handing, parcel)) {
    moving.go(RECONNECT_SECONDS);
    return 'moved';
  }
  // Above the version that the taker was given, which it may have listed, or may yet try to.
  if (isHere()) moving.stay(parcel.version + 1);
  return 'stayed';
}

/** No answer is not a no: the room may be open over there. So it stays frozen until that is known. */
async function isTaken({ fleet, takerId, isHere }: Handing, parcel: Parcel): Promise<boolean> {
  for (; isHere(); await sleep(ASK_AGAIN_MS)) {
    const answer = await fleet.askMover(takerId, 'take', parcel).catch(() => undefined);
    if (answer !== undefined) return answer;
    if (await fleet.neighbours.hasGone(takerId)) break;
  }
  return false;
}
