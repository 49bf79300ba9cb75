import { useArcade } from '../../support/arcade.ts';
import { inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';

/** Keeps the page's first gain node, which is its master volume. */
function spyOnMasterGain() {
  window.GainNode = new Proxy(GainNode, {
    construct(Node, args) {
      const node = new Node(...args);
      window['master'] ??= node;
      return node;
    },
  });
}

describeWith('chromium')('sound', () => {
  const arcade = useArcade();

  test('waits for the first gesture, and remembers volume and mute', async () => {
    const { page } = await arcade.play('move_test');
    const masterGain = () => page.evaluate(() => window['master']?.gain.value);
    await page.keyboard.press('Escape');
    await page.getByLabel('Volume').fill('0.5');
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Mute' }).click();

    await page.addInitScript(spyOnMasterGain);
    await page.reload();
    await inGame(page);
    expect(await masterGain()).toBeUndefined();
    await page.keyboard.press('ArrowUp');
    expect(await masterGain()).toBe(0);
    await page.getByRole('button', { name: 'Mute', pressed: true }).click();
    expect(await masterGain()).toBe(0.25);
  });
});
