// Puts together all that the server needs to know its players and keep order among them.
import type { Logger } from 'pino';
import type { Attendees } from '../../rooms/hosted-room.ts';
import { cleanName, DEFAULT_NAME } from '../../schema/names.ts';
import type { Settings } from '../config.ts';
import type { Authenticate } from '../hooks.ts';
import { OrderWatch } from '../moderation/order-watch.ts';
import { Rules } from '../moderation/rules.ts';
import { RecentMap } from '../recent-map.ts';
import { Refusal } from '../refusal.ts';
import { causeOf } from '../storage/failures.ts';
import type { Store } from '../storage/store.ts';
import type { Calls } from '../storage/worker.ts';
import { Identities } from './identity.ts';
import { issuerFrom } from './issuer.ts';
import { isOffensive, type WordList } from './name-filter.ts';
import { type Tokens, tokensSignedBy } from './tokens.ts';

/** Past this many at once, calls are refused instead of piling up. */
const MAX_WAITING_CALLS = 512;
const NAMES_REMEMBERED = 4096;

export interface People {
  tokens: Tokens;
  identities: Identities;
  rules: Rules;
  orders: OrderWatch;
  /** A name as it may be shown, from one as it was typed. */
  allowName: (typed: string) => string;
  /** The store's calls. They reject with a `Refusal`, and at once while the database is away. */
  ask: Store['call'];
}

interface PeopleParts {
  store: Store;
  settings: Settings;
  words: WordList;
  authenticate?: Authenticate;
  /** Parties and tickets too. */
  rooms: () => Iterable<{ attendees: Attendees }>;
  log: Logger;
}

export async function peopleOf(parts: PeopleParts): Promise<People> {
  const { store, settings, words, authenticate, rooms, log } = parts;
  const rules = new Rules();
  const orders = new OrderWatch({ readNews: (seq) => store.call('news', seq), rules, rooms });
  const tokens = await tokensSignedBy(store.signingKey);
  const issuer = issuerFrom(settings, log);

  // The filter is slow, and a name meets it again at each join.
  const passed = new RecentMap<string, boolean>(NAMES_REMEMBERED);

  function allowName(typed: string): string {
    const name = cleanName(typed);
    if (!passed.has(name)) passed.set(name, !isOffensive(name, words));
    return passed.get(name) && !rules.hiddenNames.has(name) ? name : DEFAULT_NAME;
  }

  const identities = new Identities({ tokens, issuer, authenticate, rules, allowName, log });
  return { tokens, identities, rules, orders, allowName, ask: guardedCalls(store, orders, log) };
}

function guardedCalls(store: Store, orders: OrderWatch, log: Logger): Store['call'] {
  const away = () => new Refusal('unavailable', 'The database cannot answer just now. Try again.');
  let waiting = 0;
  const ask = async (call: keyof Calls, argument: never) => {
    if (orders.isDatabaseAway || waiting >= MAX_WAITING_CALLS) throw away();
    waiting++;
    try {
      return await store.call(call, argument);
    } catch (error) {
      log.warn({ call, cause: causeOf(error) }, 'The database did not answer a call.');
      throw away();
    } finally {
      waiting--;
    }
  };
  return ask as Store['call'];
}
