import type { RunResult } from '../../../schema/car-race.ts';
import { formatLapTime, formatMetres, formatNumber } from '../../i18n/format.ts';
import { boardTable } from '../../ui/board.ts';
import { h } from '../../ui/dom.ts';
import { openPanel } from '../../ui/panel.ts';
import { DISTANCE_BOARD } from './boards.ts';
import { t } from './strings.ts';

export interface AfterRun {
  root: HTMLElement;
  signal: AbortSignal;
  raceAgain: () => void;
  followNext: () => void;
}

function figure(label: string, value: string, rank: number | null = null) {
  return h(
    'div',
    {},
    h('dt', { class: 'hud-label' }, label),
    h('dd', { class: 'hud-value' }, value),
    rank !== null && h('dd', { class: 'race-rank' }, t.rank(formatNumber(rank))),
  );
}

/** The result and the board. Closing it leaves the player watching. */
export function showGameOver(result: RunResult, { root, signal, raceAgain }: AfterRun) {
  const { score, rank, laps, bestLapMs, lapRank, saved, pending, replayId, matchId } = result;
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
        figure(t.distance, formatMetres(score), rank),
        figure(t.laps, formatNumber(laps)),
        bestLapMs !== null && figure(t.fastestLap, formatLapTime(bestLapMs), lapRank),
      ),
      !saved && h('p', { class: 'hint', role: 'status' }, pending ? t.saving : t.notSaved),
      h('h3', {}, DISTANCE_BOARD.title),
      h(
        'div',
        { class: 'race-board' },
        boardTable({ board: DISTANCE_BOARD, signal, ownReplayId: replayId }),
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
