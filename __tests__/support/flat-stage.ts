import type { Page } from 'playwright-core';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** What the screen shows, as `#rrggbb`, that far across and down a flat game's field (0 to 1). */
export async function colourAt(page: Page, across: number, down: number) {
  const field = await page.locator('.flat-field').boundingBox();
  // The pixel that holds the point. A screenshot would round to the next one.
  const [x, y] = [field.x + across * field.width, field.y + down * field.height].map(Math.floor);
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  const rgba = await page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...context.getImageData(0, 0, 1, 1).data];
  }, Array.from(png));
  return `#${Buffer.from(rgba.slice(0, 3)).toString('hex')}`;
}

/** Puts a finger on a touch pad, and leaves it there. */
export async function holdPad(page: Page, pad: string) {
  const { x, y, width, height } = await page.locator(`[data-pad=${pad}]`).boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
}
