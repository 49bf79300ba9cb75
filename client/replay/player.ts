import { type Replay, REPLAY_EXTENSION } from '../../games/replay/format.ts';
import type { Timeline } from '../../games/replay/timeline.ts';
import type { VerifiedRun } from '../../games/replay/verify.ts';
import { openRaceView } from '../games/car-race/view.ts';
import { h, picture } from '../ui/dom.ts';
import { icon, type IconName } from '../ui/icons.ts';
import { onAbort } from '../ui/lifetime.ts';
import { ReplayClock } from './clock.ts';
import { t } from './strings.ts';
import { transport } from './transport.ts';
import { verdict } from './verdict.ts';

const FOLDER_ICON = '<svg viewBox="0 0 24 24"><path d="M3 19V5h7l2 3h9v11z"/></svg>';

export interface CheckedReplay {
  file: Uint8Array<ArrayBuffer>;
  /** If it came from this server. */
  id: string | undefined;
  replay: Replay;
  run: VerifiedRun;
  timeline: Timeline;
}

/** The race, and a bar under it with the verdict and the controls. */
export function showPlayer(
  root: HTMLElement,
  signal: AbortSignal,
  checked: CheckedReplay,
  pickFile: () => void,
): void {
  const { replay, run, timeline } = checked;
  const clock = new ReplayClock(timeline.lastTick);
  const deck = transport(clock, run.seat, signal);
  const onFollow = (seat: number) => (deck.followSeat = seat);
  const view = openRaceView({ root, signal, track: replay.track, onFollow });
  view?.onFrame(() => {
    clock.advance(performance.now());
    const cars = timeline.carsAt(clock.tick);
    deck.show(cars);
    const tick = replay.start.tick + clock.tick;
    return { tick, cars, followSeat: deck.followSeat, ownSeat: run.seat };
  });

  const open = h(
    'button',
    { ...iconButton(t.open), onclick: pickFile },
    picture(FOLDER_ICON, 'icon'),
  );
  const bar = root.appendChild(
    h(
      'section',
      { class: 'footer replay-bar', 'aria-label': t.controls },
      h('div', { class: 'replay-row' }, verdict(run), ...links(checked, signal), open),
      view && h('div', { class: 'replay-row replay-transport' }, ...deck.controls),
    ),
  );
  onAbort(signal, () => bar.remove());
}

const iconButton = (label: string) => ({ class: 'icon-button', title: label, 'aria-label': label });

function links({ file, id, run }: CheckedReplay, signal: AbortSignal): HTMLElement[] {
  const link = (name: IconName, label: string, href: string, download?: string) =>
    h('a', { ...iconButton(label), href, download }, icon(name));
  const href = URL.createObjectURL(new Blob([file], { type: 'application/octet-stream' }));
  onAbort(signal, () => URL.revokeObjectURL(href));
  const download = link(
    'download',
    t.download,
    href,
    `${run.name}-${run.score}m${REPLAY_EXTENSION}`,
  );
  if (!id || run.laps === 0) return [download];
  return [link('ghost', t.ghost, `/play/car_race?ghost=${encodeURIComponent(id)}`), download];
}
