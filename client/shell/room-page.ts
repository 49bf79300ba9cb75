import { language, strings } from '../i18n/language.ts';
import type { Action } from '../ui/panel.ts';
import { type Entries, findEntry } from './entries.ts';
import { seatInThisTab } from './kept-seat.ts';
import { showLoading, showProblem } from './message-page.ts';
import { showNamePage } from './name-page.ts';
import { resultBox } from './result.ts';
import { notify } from './room-notices.ts';
import type { Arrival } from './router.ts';
import { parseQuery, type RoomRoute } from './routes.ts';
import { ownServer } from './server.ts';
import { showStay } from './stay.ts';
import type { Choices, VisitPage } from './visit/ports.ts';
import { Visit } from './visit/visit.ts';

const t = strings({
  en: { rejoin: 'Back to the room', newGame: 'New game', watch: 'Watch meanwhile' },
  ja: { rejoin: 'ルームに戻る', newGame: '新しく始める', watch: '観戦して待つ' },
});

function actionsFor(choices: Choices): Action[] {
  const offered = Object.entries(choices) as [keyof Choices, () => void][];
  return offered.map(([choice, run], index) => ({ label: t[choice], run, primary: index === 0 }));
}

function visitPage(query: URLSearchParams): VisitPage {
  return {
    notify,
    show(screen, entry, signal) {
      switch (screen.kind) {
        case 'loading':
          return showLoading(entry.title[language], signal);
        case 'name':
          return showNamePage(entry, screen.roomId, signal, screen.play);
        case 'problem': {
          const { problem, choices, isRetrying, watchResult } = screen;
          const detail = watchResult && resultBox(entry, watchResult, signal);
          return showProblem(problem, signal, { actions: actionsFor(choices), isRetrying, detail });
        }
        case 'stay':
          try {
            return showStay({ ...screen, entry, query, signal });
          } catch (error) {
            reportError(error);
            throw error;
          }
      }
    },
  };
}

/** Everything at `/play/…` and `/watch/…`. */
export function showRoom(
  entries: Entries,
  { game, roomId, spectate }: RoomRoute,
  { chosen }: Arrival,
  signal: AbortSignal,
): void {
  // With a code, the server knows the game better than the link does.
  const entry = findEntry(entries, game) ?? (roomId ? entries[0] : undefined);
  if (!entry) return showProblem('unknown_game', signal);
  const query = parseQuery(location.search);
  const isPrivate = query.has('private');
  query.delete('private');
  const ports = { server: ownServer(entries, query), page: visitPage(query), seat: seatInThisTab };
  void new Visit(ports, entries, entry, signal).start({ roomId, isPrivate, spectate, chosen });
}
