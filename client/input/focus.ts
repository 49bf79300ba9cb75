import { Button } from '../../engine/buttons.ts';

const FOCUSABLE = 'a[href], button:enabled, input:enabled, select:enabled';
/** How much worse it is for a control to lie off to the side than further ahead. */
const SIDEWAYS_PENALTY = 3;

const gapBetween = (from: number, to: number, otherFrom: number, otherTo: number) =>
  Math.max(0, otherFrom - to, from - otherTo);

/** How far `to` lies from `from` in the direction, or Infinity if it does not lie that way. */
function distance(from: DOMRect, to: DOMRect, direction: number) {
  const isVertical = (direction & (Button.UP | Button.DOWN)) !== 0;
  const [near, far] = direction & (Button.UP | Button.LEFT) ? [to, from] : [from, to];
  const ahead = isVertical ? far.top - near.bottom : far.left - near.right;
  const aside = isVertical
    ? gapBetween(from.left, from.right, to.left, to.right)
    : gapBetween(from.top, from.bottom, to.top, to.bottom);
  return ahead < -1 ? Infinity : ahead + aside * SIDEWAYS_PENALTY;
}

export function focusedIn(scope: HTMLElement): HTMLElement | undefined {
  const { activeElement } = document;
  const isInside = activeElement instanceof HTMLElement && scope.contains(activeElement);
  return isInside && activeElement.matches(FOCUSABLE) ? activeElement : undefined;
}

const controlsIn = (scope: HTMLElement) =>
  [...scope.querySelectorAll<HTMLElement>(FOCUSABLE)].filter((each) => each.offsetWidth > 0);

/** What confirming takes when nothing has the focus. */
export function defaultIn(scope: HTMLElement): HTMLElement | undefined {
  return scope.querySelector<HTMLElement>('.primary') ?? controlsIn(scope)[0];
}

/** Focuses the nearest control in a direction, given as a `Button` bit. */
export function moveFocus(scope: HTMLElement, direction: number): void {
  const from = focusedIn(scope)?.getBoundingClientRect();
  if (!from) return defaultIn(scope)?.focus();
  let best = { control: undefined as HTMLElement | undefined, distance: Infinity };
  for (const control of controlsIn(scope)) {
    const candidate = distance(from, control.getBoundingClientRect(), direction);
    if (candidate < best.distance) best = { control, distance: candidate };
  }
  best.control?.focus();
}
