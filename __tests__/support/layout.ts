import { readFileSync } from 'node:fs';
import type { Frame, Page } from 'playwright-core';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** The serious and critical findings of axe-core on the page as it stands. */
export async function accessibilityFindings(page: Page | Frame) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    window['axe'].run({ resultTypes: ['violations'], preload: false }),
  );
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Text that sticks out of the window, its button or a box that hides it, out of scrolling's reach. */
export function cutOffText(page: Page | Frame) {
  return page.evaluate(() => {
    const SLACK_PX = 2;
    // Name tags follow their cars and ships off the screen.
    const ignore = '.visually-hidden, noscript, [aria-hidden]';
    const cut = document.documentElement.scrollWidth > innerWidth ? ['The page is too wide'] : [];
    const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { parentElement, textContent } = texts.currentNode;
      if (parentElement.closest(ignore) || !isShown(parentElement)) continue;
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const text = range.getBoundingClientRect();
      let scrolls = false;
      for (
        let box = parentElement;
        box !== document.body && text.width > 0;
        box = box.parentElement
      ) {
        const { overflowY, textOverflow } = getComputedStyle(box);
        // A name may end in an ellipsis. A figure may not.
        if (textOverflow === 'ellipsis') break;
        scrolls ||= overflowY === 'auto';
        if (overflowY === 'visible' && !box.matches('.button, .card, .panel, .page, .notices'))
          continue;
        const { left, right, top, bottom } = box.getBoundingClientRect();
        const sideways = Math.max(left - text.left, text.right - right);
        const upOrDown = scrolls ? 0 : Math.max(top - text.top, text.bottom - bottom);
        if (Math.max(sideways, upOrDown) > SLACK_PX) cut.push(textContent);
      }
    }
    return cut;
  });
}

/** Readouts and controls of a stage that cover each other or a flat field, or do not fit their place. */
export function collisions(page: Page | Frame) {
  return page.evaluate(() => {
    const SLACK_PX = 1;
    const LEAST_BODY_PX = 48;
    const LEAST_FIELD_PX = 190;
    const PARTS = `.hud > *, .toolbar > *, .touch-pad, .touch-stick, .notice, .watching, .debug, .flat-field, .view,
      .panel, .panel > h2, .panel-body, .actions > *, .footer :is(a, button, input, select, span, p)`;
    const MAY_COVER_FIELD = '.panel, .panel *, .notice, .hud.centre > *';

    const parts = [...document.querySelectorAll(PARTS)]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .map((element) => ({ element, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 1 && box.height > 1);
    const nameOf = ({ element }) => `${element.localName}.${element.className}`;
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;
    const sticksOut = (a, b) =>
      Math.max(b.left - a.left, b.top - a.top, a.right - b.right, a.bottom - b.bottom) > SLACK_PX;
    const mayCover = (a, b) =>
      a.contains(b) || (a.matches('.flat-field, .view') && b.matches(MAY_COVER_FIELD));

    const found = parts.length < 3 ? ['The stage is empty'] : [];
    for (const [index, part] of parts.entries()) {
      const { element, box } = part;
      const place = element.parentElement.closest('.hud, .notices, .panel, .stage');
      if (sticksOut(box, place.getBoundingClientRect())) found.push(`${nameOf(part)} sticks out`);
      const isSqueezed = element.matches('.panel-body')
        ? box.height < Math.min(LEAST_BODY_PX, element.scrollHeight - SLACK_PX)
        : element.matches('.flat-field, .view') && Math.min(box.width, box.height) < LEAST_FIELD_PX;
      if (isSqueezed) found.push(`${nameOf(part)} is squeezed to ${box.height} px`);
      for (const other of parts.slice(index + 1)) {
        if (mayCover(element, other.element) || mayCover(other.element, element)) continue;
        if (overlap(box, other.box)) found.push(`${nameOf(part)} meets ${nameOf(other)}`);
      }
    }
    return found;
  });
}
