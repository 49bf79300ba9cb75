import { Button } from '../../engine/buttons.ts';
import { h } from '../ui/dom.ts';
import { icon, type IconName } from '../ui/icons.ts';
import { isTouchScreen } from './device.ts';
import './touch.css';

type PadName = Extract<IconName, 'up' | 'down' | 'left' | 'right' | 'fire'>;

const LEFT_THUMB = { left: Button.LEFT, right: Button.RIGHT };
const RIGHT_THUMB = { down: Button.DOWN, up: Button.UP, fire: Button.FIRE };

/** Pads for the buttons in `used`. They show on a touch screen, or after the first touch. */
export function watchTouch(
  stage: HTMLElement,
  used: number,
  signal: AbortSignal,
  report: (buttons: number) => void,
): void {
  const pads = new Map<Element | null, number>();
  const fingers = new Map<number, number>();

  function cluster(buttons: Partial<Record<PadName, number>>) {
    const element = h('div', { class: 'touch-cluster' });
    for (const [name, button] of Object.entries(buttons)) {
      if (!(used & button)) continue;
      const pad = h('div', { class: 'touch-pad', 'data-pad': name }, icon(name as PadName));
      pads.set(element.appendChild(pad), button);
    }
    return element;
  }

  function changed() {
    const held = [...fingers.values()].reduce((all, button) => all | button, 0);
    for (const [pad, button] of pads) pad?.classList.toggle('held', (held & button) !== 0);
    report(held);
  }

  /** A thumb may slide from one pad to the next without lifting. */
  function track({ pointerId, clientX, clientY }: PointerEvent) {
    const under = pads.get(document.elementFromPoint(clientX, clientY));
    fingers.set(pointerId, under ?? fingers.get(pointerId) ?? 0);
    changed();
  }

  function lift({ pointerId }: PointerEvent) {
    if (fingers.delete(pointerId)) changed();
  }

  function liftAll() {
    fingers.clear();
    changed();
  }

  function reveal({ pointerType }: PointerEvent) {
    if (pointerType === 'touch') stage.classList.add('touch');
  }

  const controls = h(
    'div',
    {
      class: 'touch-controls',
      'aria-hidden': 'true',
      onpointerdown: track,
      onpointermove: (event) => fingers.has(event.pointerId) && track(event),
      oncontextmenu: (event) => event.preventDefault(),
    },
    cluster(LEFT_THUMB),
    cluster(RIGHT_THUMB),
  );
  stage.append(controls);
  stage.classList.toggle('touch', isTouchScreen());
  stage.addEventListener('pointerdown', reveal, { signal });
  addEventListener('pointerup', lift, { signal });
  addEventListener('pointercancel', lift, { signal });
  addEventListener('blur', liftAll, { signal });
}
