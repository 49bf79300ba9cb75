import { Button } from '../../../engine/buttons.ts';
import { humanCar, UNDRAWN, untilButtons, useArcade } from '../../support/arcade.ts';
import { screenshot } from '../../support/browser.ts';
import { inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { until } from '../../support/wait.ts';

const { UP, DOWN, LEFT, RIGHT } = Button;
const SMALL = { viewport: { width: 480, height: 320 } };

/** Chromium cannot emulate a gamepad, so the page is given an object of the standard layout. */
async function plugInGamepad(page) {
  await page.evaluate(() => {
    const pad = { id: 'Test pad', index: 1, mapping: 'standard', axes: [0, 0], buttons: [] };
    navigator.getGamepads = () => (window['onPolled']?.(), [null, pad]);
    window['pad'] = pad;
    dispatchEvent(new Event('gamepadconnected'));
  });
  const hold = (indices: number[], axes = [0, 0]) =>
    page.evaluate(
      ([indices, axes]) => {
        const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: indices.includes(i) }));
        Object.assign(window['pad'], { buttons, axes });
        return new Promise((resolve) => (window['onPolled'] = resolve));
      },
      [indices, axes],
    );
  return { hold, tap: (index) => hold([index]).then(() => hold([])) };
}

describeWith('chromium')('input devices', () => {
  const arcade = useArcade(UNDRAWN);

  test('keys count by position, never scroll, and are released with the focus', async () => {
    const { page, watcher } = await arcade.play('car_race', '', SMALL);
    const isTaken = (code, key) =>
      page.evaluate((init) => !document.body.dispatchEvent(new KeyboardEvent('keydown', init)), {
        code,
        key,
        bubbles: true,
        cancelable: true,
      });
    // On a French keyboard, Q is where A is on an English one.
    expect(await isTaken('KeyA', 'q')).toBe(true);
    expect(await isTaken('ArrowDown', 'ArrowDown')).toBe(true);
    expect(await isTaken('Space', ' ')).toBe(true);
    expect(await isTaken('KeyQ', 'a')).toBe(false);
    await untilButtons(watcher, LEFT | DOWN);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await untilButtons(watcher, 0);

    await page.keyboard.down('KeyD');
    await page.keyboard.down('ArrowRight');
    await page.keyboard.up('KeyD');
    await page.keyboard.down('KeyS');
    await untilButtons(watcher, RIGHT | DOWN);
    await page.keyboard.press('Escape');
    await untilButtons(watcher, 0);
  });

  test('typing a name, with an IME too, renames and never steers', async () => {
    const { page, watcher } = await arcade.play('car_race', 'Before', SMALL);
    const { heading } = humanCar(watcher);
    const devtools = await page.context().newCDPSession(page);
    const imeKey = (code) =>
      devtools.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        code,
        key: code,
        windowsVirtualKeyCode: 229,
      });

    await page.keyboard.press('Escape');
    await page.getByLabel('Your name').fill('');
    await page.keyboard.type('wad ');
    await imeKey('KeyW');
    await devtools.send('Input.imeSetComposition', {
      text: 'わだ',
      selectionStart: 2,
      selectionEnd: 2,
    });
    // These choose and cancel candidates: they must neither move the focus nor close the menu.
    await imeKey('ArrowDown');
    await imeKey('Escape');
    await devtools.send('Input.insertText', { text: '和田' });
    await page.keyboard.press('Enter');

    await until(() => humanCar(watcher).name === 'wad 和田');
    await page.keyboard.down('ArrowDown');
    await untilButtons(watcher, DOWN);
    expect(humanCar(watcher).toJSON()).toMatchObject({ heading, speed: 0, distance: 0 });
  });

  test('a race by touch steers and accelerates at once, upright and sideways', async () => {
    const portrait = { width: 390, height: 844 };
    const phone = { viewport: portrait, hasTouch: true, isMobile: true };
    const { page, watcher } = await arcade.play('car_race', 'Thumbs', phone);
    const devtools = await page.context().newCDPSession(page);
    async function touch(type, ...pads) {
      const boxes = await Promise.all(
        pads.map((pad) => page.locator(`[data-pad=${pad}]`).boundingBox()),
      );
      for (const { x, y, width, height } of boxes) {
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(64);
        expect(x + width).toBeLessThanOrEqual(page.viewportSize().width);
        expect(y + height).toBeLessThanOrEqual(page.viewportSize().height);
      }
      const touchPoints = boxes.map(({ x, y }, id) => ({ id, x: x + 35, y: y + 35 }));
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    }

    await touch('touchStart', 'up', 'left');
    await untilButtons(watcher, UP | LEFT);
    await touch('touchMove', 'up', 'right');
    await untilButtons(watcher, UP | RIGHT);
    await until(() => humanCar(watcher).distance > 0);
    await screenshot(page, 'touch-portrait');
    await touch('touchEnd');
    await untilButtons(watcher, 0);

    await page.setViewportSize({ width: portrait.height, height: portrait.width });
    await touch('touchStart', 'down', 'left');
    await untilButtons(watcher, DOWN | LEFT);
    await screenshot(page, 'touch-landscape');
    expect(await page.locator('[data-pad=fire]').count()).toBe(0);
  });

  test('a gamepad alone goes from the lobby to a race and back', async () => {
    const [A, BRAKE, THROTTLE, START, DPAD_DOWN, DPAD_RIGHT] = [0, 6, 7, 9, 13, 15];
    const page = await arcade.open('/', SMALL);
    const pad = await plugInGamepad(page);
    await pad.tap(DPAD_DOWN);
    await pad.tap(DPAD_RIGHT);
    expect(await page.getAttribute(':focus', 'href')).toBe('/play/car_race?private');
    await pad.tap(A);
    const roomId = await inGame(page);
    const watcher = await arcade.join(arcade.server.client.joinById(roomId, { spectate: true }));

    await pad.hold([BRAKE], [0.9, -0.2]);
    await untilButtons(watcher, DOWN | RIGHT);
    await pad.hold([THROTTLE], [-0.9, 0.4]);
    await untilButtons(watcher, UP | LEFT);
    await pad.hold([], [0.1, 0]);
    await untilButtons(watcher, 0);

    await pad.tap(START);
    await pad.tap(DPAD_RIGHT);
    await pad.tap(A);
    await page.waitForSelector('.cabinets');
    await until(() => !humanCar(watcher));
  });
});
