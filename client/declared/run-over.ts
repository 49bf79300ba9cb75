import { type DeclaredState, seatOfSession } from '../../schema/declared.ts';
import type { MatchOver } from '../../schema/messages.ts';
import type { GameContext, GameEntry } from '../games/game-client.ts';
import { formatNumber } from '../i18n/format.ts';
import { strings } from '../i18n/language.ts';
import type { Session } from '../net/session.ts';
import { replayPath } from '../ui/board.ts';
import { h } from '../ui/dom.ts';
import { childLifetime, onAbort } from '../ui/lifetime.ts';
import { openPanel } from '../ui/panel.ts';
import { carryCommandsOver } from './commands.ts';

const t = strings({
  en: { over: 'Game over', again: 'Play again', replay: 'Replay', lobby: 'Back to the lobby' },
  ja: { over: 'ゲームオーバー', again: 'もう一度', replay: 'リプレイ', lobby: 'ロビーに戻る' },
});

/** In a drop-in game: the scores of each run as it ends, until the player has a seat again. */
export function showEndsOfRuns(
  { labelOf = String }: GameEntry,
  { session, root, signal }: GameContext & { session: Session<DeclaredState> },
): void {
  let shown: AbortController | undefined;
  const hasSeat = () => seatOfSession(session.state, session.sessionId) !== undefined;
  let hadSeat = hasSeat();

  function playAgain() {
    session.send('ready');
    carryCommandsOver(session);
  }

  function show({ scores, replayId }: MatchOver) {
    shown?.abort();
    shown = childLifetime(signal);
    openPanel({
      parent: root,
      signal: shown.signal,
      title: t.over,
      body: Object.entries(scores).map(([name, score]) =>
        h('p', {}, `${labelOf(name)}: ${formatNumber(score)}`),
      ),
      actions: [
        { label: t.again, run: playAgain, primary: true },
        ...(replayId ? [{ label: t.replay, run: replayPath(replayId) }] : []),
        { label: t.lobby, run: '/' },
      ],
      followsPlay: true,
    });
  }

  onAbort(
    signal,
    session.onMessage('match_over', show),
    // By then the player may be on another run.
    session.onMessage('match_saved', (result) => hasSeat() || show(result)),
    session.onState(() => {
      if (hasSeat() && !hadSeat) shown?.abort();
      hadSeat = hasSeat();
    }),
  );
}
