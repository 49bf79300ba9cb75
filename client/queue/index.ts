// Everything at `/ranked` and `/party`.
import { itemAt } from '../../engine/item-at.ts';
import { type Entries, findEntry } from '../shell/entries.ts';
import { showProblem } from '../shell/message-page.ts';
import type { Arrival } from '../shell/router.ts';
import { parseRoute, type QueueRoute } from '../shell/routes.ts';
import { currentWaiting, startWaiting } from './current.ts';
import { showParty, showPartyDoor } from './party-page.ts';
import './queue.css';
import { showRankedGames, showSearch } from './ranked-page.ts';

export function showQueuePage(
  entries: Entries,
  route: QueueRoute,
  { chosen }: Arrival,
  signal: AbortSignal,
): void {
  if (route.page === 'ranked') {
    const entry = findEntry(entries, route.game ?? '');
    if (route.game && !entry?.game.rated) return showProblem('unknown_game', signal);
    // Neither a link from outside nor the back button puts anyone in a rated match.
    const isWanted = chosen || currentWaiting()?.path === `/ranked/${route.game}`;
    return entry && isWanted
      ? showSearch(entries, entry, signal)
      : showRankedGames(entries, signal);
  }

  const { code } = route;
  const current = currentWaiting();
  const isInIt = current?.isParty && (!code || current.path === `/party/${code}`);
  if (current && isInIt) return showParty(entries, current, signal);
  const roomiest = entries.toSorted(
    ({ game: a }, { game: b }) => Number(b.rated) - Number(a.rated) || b.seats.max - a.seats.max,
  );
  const goal = code ? { code } : { newPartyFor: itemAt(roomiest, 0).game.name };
  const enter = () => showParty(entries, startWaiting(entries, goal), signal);
  if (chosen) enter();
  else showPartyDoor(code, signal, enter);
}

/** Takes up the search or the party that this tab had before a reload, by its page's path. */
export function resumeWaiting(entries: Entries, path: string): void {
  const route = parseRoute(path);
  if (route.page === 'ranked' && route.game) startWaiting(entries, { ticketFor: route.game });
  if (route.page === 'party' && route.code) startWaiting(entries, { code: route.code });
}
