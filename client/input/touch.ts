import { Button } from '../../engine/buttons.ts';
import type { Vector } from '../../engine/input.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon, type IconName } from '../ui/icons.ts';
import { isTouchScreen } from './device.ts';
import { type Controls, type Held, NOTHING_HELD, together } from './layout.ts';
import { touchStick } from './touch-stick.ts';
import './touch.css';

type PadName = Extract<IconName, 'up' | 'down' | 'left' | 'right' | 'fire'>;

const LEFT_THUMB = { left: Button.LEFT, right: Button.RIGHT };
const RIGHT_THUMB = { down: Button.DOWN, up: Button.UP, fire: Button.FIRE };

/** The controls that the game uses. They show on a touch screen, or after the first touch. */
export function watchTouch(
  stage: HTMLElement,
  { pad: used, sticks, buttons }: Controls,
  signal: AbortSignal,
  report: (held: Held) => void,
): void {
  const pads = new Map<Element | null, Held>();
  const fingers = new Map<number, Held>();
  const pushes: Vector[] = [];

  function touchPad(name: string, face: Child, held: Partial<Held>) {
    const element = h('div', { class: 'touch-pad', 'data-pad': name }, face);
    pads.set(element, { ...NOTHING_HELD, ...held });
    return element;
  }

  function cluster(
    stickIndex: number,
    arrows: Partial<Record<PadName, number>>,
    more: Child[] = [],
  ) {
    const onPush = (push: Vector) => {
      pushes[stickIndex] = push;
      changed();
    };
    return h(
      'div',
      { class: 'touch-cluster' },
      ...Object.entries(arrows).map(
        ([name, pad]) => !!(used & pad) && touchPad(name, icon(name as PadName), { pad }),
      ),
      ...more,
      ...sticks.map(
        ({ label, index }) => index === stickIndex && touchStick(label, signal, onPush),
      ),
    );
  }

  function changed() {
    const held = [...fingers.values()];
    for (const [pad, each] of pads) pad?.classList.toggle('held', held.includes(each));
    report(together([...held, { ...NOTHING_HELD, sticks: pushes }]));
  }

  /** A thumb may slide from one pad to the next without lifting. */
  function track({ pointerId, clientX, clientY }: PointerEvent) {
    const under = pads.get(document.elementFromPoint(clientX, clientY));
    fingers.set(pointerId, under ?? fingers.get(pointerId) ?? NOTHING_HELD);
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
    cluster(0, LEFT_THUMB),
    cluster(
      1,
      RIGHT_THUMB,
      buttons.map(({ label, slot }) => touchPad('button', label, { slots: 1 << slot })),
    ),
  );
  stage.append(controls);
  stage.classList.toggle('touch', isTouchScreen());
  stage.addEventListener('pointerdown', reveal, { signal });
  addEventListener('pointerup', lift, { signal });
  addEventListener('pointercancel', lift, { signal });
  addEventListener('blur', liftAll, { signal });
}
