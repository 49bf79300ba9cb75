import { after, childLifetime } from './lifetime.ts';

/** How long a player needs to see that the game has ended, and to stop. */
const REACTION_MS = 1000;
/** Presses that follow each other more closely than this are still meant for the game. */
const TAPPING_MS = 500;

/**
 * A result opens while its player is still tapping and holding keys, and often under a thumb.
 * This swallows every click on it, by any device, until they have stopped. Then it calls `onCalm`.
 */
export function ignoreLatePresses(
  element: HTMLElement,
  signal: AbortSignal,
  onCalm: () => void,
): void {
  const ignoring = childLifetime(signal);
  let waits = 0;
  function wait(ms: number) {
    waits++;
    after(ms, ignoring.signal, () => {
      if (--waits > 0) return;
      ignoring.abort();
      onCalm();
    });
  }
  function swallow(event: Event) {
    event.preventDefault();
    event.stopPropagation();
    wait(TAPPING_MS);
  }

  const options = { signal: ignoring.signal, capture: true };
  element.addEventListener('click', swallow, options);
  // Pressing a control would move the focus to it.
  element.addEventListener('mousedown', swallow, options);
  addEventListener('pointerdown', () => wait(TAPPING_MS), options);
  wait(REACTION_MS);
}
