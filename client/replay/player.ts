import { REPLAY_EXTENSION } from '../../engine/replay/format.ts';
import { link } from '../ui/address.ts';
import { h, picture } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { onAbort } from '../ui/lifetime.ts';
import type { CheckedReplay } from './check.ts';
import { ReplayClock } from './clock.ts';
import type { Caption, ReplayLook } from './look.ts';
import { t } from './strings.ts';
import { transport } from './transport.ts';
import { verdict } from './verdict.ts';

const FOLDER_ICON = '<svg viewBox="0 0 24 24"><path d="M3 19V5h7l2 3h9v11z"/></svg>';

export interface Showing extends CheckedReplay {
  look: ReplayLook;
  /** If it came from this server. */
  id: string | undefined;
}

/** The game, and a bar under it with the verdict and the controls. */
export function showPlayer(
  root: HTMLElement,
  signal: AbortSignal,
  showing: Showing,
  pickFile: () => void,
): void {
  const { replay, verified, scrubber, look } = showing;
  const clock = new ReplayClock(scrubber.lastTick, replay.game.tickMs);
  const controls = transport(clock, signal);
  function nextFrame() {
    clock.advance(performance.now());
    controls.refresh();
    const { tick, lastTick, isPlaying } = clock;
    return { ...scrubber.at(tick), isPlaying, isAtEnd: tick === lastTick };
  }
  const canDraw = look.draw({ root, signal, replay, nextFrame });

  const caption = look.caption(verified);
  const bar = h(
    'section',
    { class: 'footer replay-bar', 'aria-label': t.controls },
    h(
      'div',
      { class: 'replay-row' },
      verdict(verified, caption, root, signal),
      ...links(showing, caption, signal),
      h('button', { ...iconButton(t.open), onclick: pickFile }, picture(FOLDER_ICON, 'icon')),
    ),
    canDraw && h('div', { class: 'replay-row replay-transport' }, ...controls.elements),
  );
  root.append(bar);
  onAbort(signal, () => bar.remove());
}

const iconButton = (label: string) => ({ class: 'icon-button', title: label, 'aria-label': label });

function links(
  { file, id, verified }: Showing,
  { fileName, link: more }: Caption,
  signal: AbortSignal,
) {
  const href = URL.createObjectURL(new Blob([file], { type: 'application/octet-stream' }));
  onAbort(signal, () => URL.revokeObjectURL(href));
  const names = verified.standings.map(({ name }) => name);
  const download = (fileName ?? [verified.game, ...names].join('-')) + REPLAY_EXTENSION;
  return [
    id && more && link(more.addressOf(id), iconButton(more.label), icon(more.icon)),
    h('a', { ...iconButton(t.download), href, download }, icon('download')),
  ];
}
