import type { Vector } from '../../engine/input.ts';
import { h } from '../ui/dom.ts';

/** A thumb at this share of the way to the rim pushes the stick fully. */
const FULL_PUSH = 0.7;

/** A stick on the screen. It follows the finger that touched it, wherever that goes. */
export function touchStick(
  label: string,
  signal: AbortSignal,
  report: (push: Vector) => void,
): HTMLElement {
  let finger: number | undefined;

  function push({ x, y }: Vector) {
    knob.style.translate = `${50 * x}% ${50 * y}%`;
    report({ x, y });
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent) {
    if (pointerId !== finger) return;
    const { left, top, width } = stick.getBoundingClientRect();
    const radius = width / 2;
    const [x, y] = [clientX - left - radius, clientY - top - radius];
    const reach = Math.max(radius * FULL_PUSH, Math.hypot(x, y));
    push({ x: x / reach, y: y / reach });
  }

  function lift(event: Event) {
    if (event instanceof PointerEvent && event.pointerId !== finger) return;
    finger = undefined;
    push({ x: 0, y: 0 });
  }

  function onpointerdown(event: PointerEvent) {
    // The pads round it must not take this finger for theirs.
    event.stopPropagation();
    finger = event.pointerId;
    follow(event);
  }

  const knob = h('div', { class: 'touch-knob' }, label);
  const stick = h('div', { class: 'touch-stick', onpointerdown }, knob);
  addEventListener('pointermove', follow, { signal });
  for (const type of ['pointerup', 'pointercancel', 'blur'])
    addEventListener(type, lift, { signal });
  return stick;
}
