import type { Page } from 'playwright-core';

/** Goes through the name form that a link to a game opens on, and waits for the game. */
export async function enterGame(page: Page, name = '') {
  await page.fill('input[name=name]', name);
  await page.press('input[name=name]', 'Enter');
  await inGame(page);
}

/** Waits for a game's screen, and gives its room's id. */
export async function inGame(page: Page) {
  await page.locator('.stage.playing').waitFor();
  return page.evaluate(() => location.pathname.split('/').at(-1));
}

/** A panel that follows play ignores keys and clicks at first. */
export function untilPanelListens(page: Page) {
  return page.locator('.panel > .actions:not([aria-disabled])').waitFor();
}

/**
 * Runs in the page. As a thumb that is late would, it clicks every action of each panel in the
 * moment that it opens, and presses the arrows. Gives the labels of what it has clicked.
 */
export function pressEachPanelAsItOpens() {
  const clicked = [];
  const seen = new WeakSet();
  const stage = document.querySelector('.stage');
  new MutationObserver(() => {
    const panel = stage.querySelector('.panel:not(:modal, .docked)');
    if (!panel || seen.has(panel)) return;
    seen.add(panel);
    for (const action of panel.querySelectorAll<HTMLElement>('.actions > *')) {
      action.click();
      clicked.push(action.textContent);
    }
    for (const type of ['keydown', 'keyup']) {
      const init = { code: 'ArrowRight', bubbles: true, cancelable: true };
      document.activeElement.dispatchEvent(new KeyboardEvent(type, init));
    }
  }).observe(stage, { childList: true });
  return clicked;
}
