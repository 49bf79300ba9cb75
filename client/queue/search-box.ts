import { banBox } from '../shell/ban.ts';
import { showProblem } from '../shell/message-page.ts';
import { problemInOneLine } from '../shell/problem-texts/index.ts';
import type { Problem } from '../shell/problems.ts';
import { withBase } from '../ui/address.ts';
import { h, setText } from '../ui/dom.ts';
import { actionButton } from '../ui/panel.ts';
import { notificationPermission } from './call.ts';
import { explainStop, outlookOf, progressLine, t } from './strings.ts';
import type { Waiting } from './waiting.ts';

function statusOf({ view, progress, problem, hasEnded }: Waiting): string {
  if (hasEnded || view?.status === 'idle') return '';
  if (!view) return problem ? problemInOneLine(problem) : t.connecting;
  return view.status === 'matched' ? t.found : progressLine(progress);
}

/** How a search is going, and what to do meanwhile. `hasBots` says whether a game can be practised. */
export function searchBox(waiting: Waiting, hasBots: (game: string) => boolean) {
  const status = h('p', { class: 'busy' });
  const outlook = h('p', { role: 'status' });
  const stop = h('p', { class: 'problem', role: 'alert' });
  const practise = actionButton({ label: t.practise, run: '/' });
  const askToNotify = () => void Notification.requestPermission().then(refresh);
  const notify = actionButton({ label: t.notify, run: askToNotify });
  const meanwhile = h(
    'div',
    { class: 'stack' },
    h('p', { class: 'hint' }, t.call),
    h('div', { class: 'actions' }, practise, notify),
  );

  function refresh() {
    const { view, progress, isSearching } = waiting;
    const lines = [
      [status, statusOf(waiting)],
      [outlook, isSearching && progress ? outlookOf(progress, view?.members.length ?? 1) : ''],
      [stop, explainStop(waiting.stop)],
    ] as const;
    for (const [line, text] of lines) {
      setText(line, text);
      line.hidden = !text;
    }
    meanwhile.hidden = !isSearching;
    practise.hidden = !view || !hasBots(view.game);
    practise.setAttribute('href', withBase(`/play/${view?.game}?private&practice`));
    notify.hidden = notificationPermission() !== 'default';
  }

  return {
    element: h('div', { class: 'stack search' }, status, outlook, stop, meanwhile),
    refresh,
  };
}

export function showEnd(problem: Problem, { ban }: Waiting, signal: AbortSignal): void {
  showProblem(ban ? 'banned' : problem, signal, { detail: ban && banBox(ban) });
}
