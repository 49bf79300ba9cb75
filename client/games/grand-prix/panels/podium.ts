import type { GrandPrixState, RacerState } from '../../../../schema/grand-prix.ts';
import { formatLapTime } from '../../../i18n/format.ts';
import { type Child, h, setText } from '../../../ui/dom.ts';
import { openPanel } from '../../../ui/panel.ts';
import { circuitLabel } from '../../car-race/circuits.ts';
import { formatGap, t } from '../strings.ts';
import {
  askAsHost,
  cupOf,
  isHost,
  type OpenPanel,
  type PanelSetting,
  readyAction,
  secondsToNext,
  showAsked,
} from './setting.ts';

const NO_TIME = '–';

interface Row {
  name: string;
  /** Empty for a bot. */
  sessionId: string;
  figures: Child[];
}

function timeOf({ place, finishMs, gapMs, left }: RacerState): string {
  if (finishMs === 0) return left ? t.left : t.unfinished;
  return place === 1 ? formatLapTime(finishMs) : formatGap(gapMs, 3);
}

function raceRows({ cars }: GrandPrixState): Row[] {
  const order = [...cars.values()].sort((a, b) => a.place - b.place);
  const fastestMs = Math.min(...order.map(({ bestLapMs }) => bestLapMs || Infinity));
  return order.map((car) => {
    const { name, sessionId, bestLapMs } = car;
    const bestLap = bestLapMs > 0 ? formatLapTime(bestLapMs) : NO_TIME;
    return {
      name,
      sessionId,
      figures: [timeOf(car), bestLapMs === fastestMs ? h('strong', {}, bestLap) : bestLap],
    };
  });
}

function cupRows({ cupTable }: GrandPrixState): Row[] {
  return [...cupTable]
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([, { name, sessionId, gained, points }]) => ({
      name,
      sessionId,
      figures: [`+${gained}`, h('strong', {}, String(points))],
    }));
}

function table(caption: string, headings: string[], rows: Row[], ownSessionId: string) {
  const head = [t.columns.place, t.columns.driver, ...headings].map((heading, column) =>
    h('th', { scope: 'col' }, h('span', { class: column === 0 && 'visually-hidden' }, heading)),
  );
  const body = rows.map(({ name, sessionId, figures }, index) =>
    h(
      'tr',
      { class: sessionId === ownSessionId ? 'own' : sessionId === '' && 'bot' },
      h('td', {}, String(index + 1)),
      h('th', { scope: 'row' }, h('bdi', {}, name)),
      ...figures.map((figure) => h('td', {}, figure)),
    ),
  );
  return h(
    'table',
    { class: 'prix-table' },
    h('caption', {}, caption),
    h('thead', {}, h('tr', {}, ...head)),
    h('tbody', {}, ...body),
  );
}

/** The first three on their steps. The table says the same to a screen reader. */
function steps(rows: Row[]) {
  const step = ({ name }: Row, index: number) =>
    h('div', {}, h('bdi', {}, name), h('b', {}, String(index + 1)));
  return h('div', { class: 'prix-steps', 'aria-hidden': 'true' }, ...rows.slice(0, 3).map(step));
}

function titleOf(rows: Row[], ownSessionId: string): string {
  const place = rows.findIndex(({ sessionId }) => sessionId === ownSessionId) + 1;
  if (place === 0) return t.wins(rows[0]?.name ?? '');
  return place === 1 ? t.won : t.placed(place);
}

/** After a race: its result, and the cup's table if there is a cup. */
export function openPodium({ session, root, signal, afterMatch }: PanelSetting): OpenPanel {
  const { state, sessionId } = session;
  const [race, cup, { length: races }] = [raceRows(state), cupRows(state), cupOf(state)];
  const champion = races > 0 && state.cupPlayed === races ? cup[0] : undefined;
  const { time, bestLap, gained, points } = t.columns;
  const raceTable = table(t.result, [time, bestLap], race, sessionId);
  const cupTable =
    races > 0 && table(t.cupAfter(state.cupPlayed, races), [gained, points], cup, sessionId);
  const note = h('p', { class: 'prix-note' });
  const panel = openPanel({
    parent: root,
    signal,
    title: champion ? t.champion(champion.name) : titleOf(race, sessionId),
    wide: races > 0,
    followsPlay: true,
    body: [
      steps(champion ? cup : race),
      note,
      h(
        'div',
        { class: 'prix-columns' },
        ...(champion ? [cupTable, raceTable] : [raceTable, cupTable]),
      ),
    ],
    actions: afterMatch ?? [
      ...readyAction(session, champion ? t.cupAgain : races > 0 ? t.nextRace : t.again),
      ...(isHost(session) ? [{ label: t.change, run: () => askAsHost(session, {}) }] : []),
      { label: t.lobby, run: '/' },
    ],
  });
  panel.element.classList.add('prix-podium');
  // So that a keyboard can scroll it.
  panel.element.querySelector('.panel-body')?.setAttribute('tabindex', '0');

  function noteOf(now: GrandPrixState): string {
    if (afterMatch) return '';
    const circuit = circuitLabel(now.upcoming);
    if (!now.hosted) return t.nextIn(circuit, secondsToNext(now));
    const next = races > 0 && !champion ? [t.next(circuit)] : [];
    const guests = [...now.entrants].filter(([id]) => id !== now.host);
    const ready = guests.filter(([, guest]) => guest.ready).length;
    const toHost = guests.length > 0 ? [t.readyCount(ready, guests.length)] : [];
    return [...next, ...(isHost(session) ? toHost : [t.hostStarts])].join(' ');
  }

  return {
    panel,
    refresh(now) {
      setText(note, noteOf(now));
      showAsked(panel, session);
    },
  };
}
