import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** The serious and critical findings of axe-core on the page as it stands. */
export async function accessibilityFindings(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    window['axe'].run({ resultTypes: ['violations'], preload: false }),
  );
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Text that sticks out of the window, its button or a box that hides it, out of scrolling's reach. */
export function cutOffText(page: Page) {
  return page.evaluate(() => {
    const SLACK_PX = 2;
    // Name tags follow their cars and ships off the screen.
    const ignore = '.visually-hidden, noscript, [aria-hidden]';
    const cut = document.documentElement.scrollWidth > innerWidth ? ['The page is too wide'] : [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { parentElement, textContent } = texts.currentNode;
      if (parentElement.closest(ignore) || !parentElement.checkVisibility()) continue;
      const range = document.createRange();
      range.selectNode(texts.currentNode);
      const text = range.getBoundingClientRect();
      let scrolls = false;
      for (
        let box = parentElement;
        box !== document.body && text.width > 0;
        box = box.parentElement
      ) {
        const { overflowY } = getComputedStyle(box);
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
