import type { Chosen } from '../../../engine/options.ts';
import type { RunResult } from '../../../schema/car-race.ts';
import type { BoardStanding } from '../../../schema/players.ts';
import { formatLapTime, formatMetres, formatNumber } from '../../i18n/format.ts';
import { boardTable } from '../../ui/board.ts';
import { h } from '../../ui/dom.ts';
import { openPanel } from '../../ui/panel.ts';
import { standingLines } from '../../ui/standing.ts';
import { DISTANCE_BOARD } from './boards.ts';
import { t } from './strings.ts';

const ROWS_AROUND_ME = 9;

export interface AfterRun {
  /** Of the room, for its board. */
  variant?: Partial<Chosen>;
  root: HTMLElement;
  signal: AbortSignal;
  raceAgain: () => void;
  followNext: () => void;
}

function figure(label: string, value: string, standing?: BoardStanding) {
  const lines = standing ? standingLines(standing) : [];
  return h(
    'div',
    {},
    h('dt', { class: 'hud-label' }, label),
    h('dd', { class: 'hud-value' }, value),
    ...lines.map((line) => h('dd', { class: 'race-rank' }, line)),
  );
}

/** The result and the board. Closing it leaves the player watching. */
export function showGameOver(result: RunResult, { root, signal, raceAgain, variant }: AfterRun) {
  const { score, laps, bestLapMs, boards, saved, pending, replayId, matchId } = result;
  // A server of version 0.1.0 sends no `matchId`, and keeps only the replays that are on a board.
  const watchId = saved ? (replayId ?? matchId) : null;
  const panel = openPanel({
    parent: root,
    signal,
    title: t.endings[result.reason],
    wide: true,
    followsPlay: true,
    dismissible: true,
    body: [
      h(
        'dl',
        { class: 'race-result' },
        figure(t.distance, formatMetres(score), boards?.distance),
        figure(t.laps, formatNumber(laps)),
        bestLapMs !== null && figure(t.fastestLap, formatLapTime(bestLapMs), boards?.lap),
      ),
      !saved && h('p', { class: 'hint', role: 'status' }, pending ? t.saving : t.notSaved),
      h('h3', {}, DISTANCE_BOARD.title),
      h(
        'div',
        { class: 'race-board' },
        boardTable({
          board: DISTANCE_BOARD,
          signal,
          variant,
          isAroundMe: !!boards,
          rows: ROWS_AROUND_ME,
        }),
      ),
    ],
    actions: [
      { label: t.raceAgain, run: raceAgain, primary: true },
      { label: t.watch, run: () => panel.close() },
      ...(watchId ? [{ label: t.replay, run: `/replay/${encodeURIComponent(watchId)}` }] : []),
    ],
  });
  panel.element.classList.add('race-over');
  return panel;
}

/** Stays out of the way while a player without a car watches. As a panel, any device can work it. */
export function showWatching({ root, signal, raceAgain, followNext }: AfterRun) {
  return openPanel({
    parent: root,
    signal,
    title: t.watching,
    docked: true,
    followsPlay: true,
    actions: [
      { label: t.raceAgain, run: raceAgain, primary: true },
      { label: t.nextCar, run: followNext },
    ],
  });
}
