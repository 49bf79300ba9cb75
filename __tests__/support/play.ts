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
  return page.evaluate(() => location.pathname.split('/')[3]);
}
