import { rmSync } from 'node:fs';
import { Button } from '../../../engine/buttons.ts';
import { launchChromium, openPage } from '../../support/browser.ts';
import { copyOf, drawNothing, faultsOnPhones } from '../../support/phones.ts';
import { enterGame, inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { botReplay, seedStore } from '../../support/replays.ts';
import { entered } from '../../support/rooms.ts';
import { scratchFolder, startServer } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const DEADLINE_MS = 120_000;
/** Its size does not matter, since it is the copies that are measured. */
const TINY_PHONE = { viewport: { width: 240, height: 320 }, hasTouch: true, isMobile: true };
const LOCALES = { en: 'en-GB', ja: 'ja-JP' };
const LONGEST_NAMES = {
  en: ['WWWWWWWWWWWW', 'MMMMMMMMMMMM'],
  ja: ['寿限無寿限無五劫の擦切れ', '海砂利水魚の水行末雲来末'],
};

/** Runs in a copy: all that comes and goes is there at once, and each figure is at its longest. */
function crowd(language) {
  const { notices, callout } = {
    en: {
      notices: [
        'WWWWWWWWWWWW lost the connection again and has no pause left. Play goes on; they forfeit in 20 s.',
        'Connection lost. Reconnecting… (20 s)',
      ],
      callout: 'Distance record!',
    },
    ja: {
      notices: [
        '寿限無寿限無五劫の擦切れさんの接続がまた切れました。一時停止の上限に達したため続行します（不戦敗まで20秒）。',
        '接続が切れました。再接続しています…（残り20秒）',
      ],
      callout: '最長記録を更新！',
    },
  }[language];
  const set = (selector, markup) =>
    document.querySelectorAll(selector).forEach((each) => (each.innerHTML = markup));
  set('.notices', notices.map((text) => `<p class="notice">${text}</p>`).join(''));
  set('.race-callouts', `<p class="callout">${callout}</p>`);
  set('.duel-callouts', '<p class="callout">3</p>');
  set('.race-distance, .race-standings span', '112,345&nbsp;m');
  set('.race-total', '59:59.9');
  set('.race-last', '1:14.874');
  set('.race-kmh', '286');
}

describeWith('chromium')('the games on small phones', () => {
  const data = scratchFolder();
  let browser, server;

  beforeAll(async () => {
    await seedStore(data, [botReplay({ ticks: 2400, name: LONGEST_NAMES.ja[0] })]);
    [browser, server] = await Promise.all([launchChromium(), startServer({ data })]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), server.stop()]);
    rmSync(data, { recursive: true });
  });

  /** One phone in a room of its own, with its game drawn. */
  async function openGame(game, language) {
    async function prepare(page) {
      page.setDefaultTimeout(DEADLINE_MS);
      await page.addInitScript(drawNothing);
    }
    const phone = { ...TINY_PHONE, locale: LOCALES[language], prepare };
    const address = `${server.url}/play/${game}?private`;
    const opened = await openPage(browser, address, phone);
    const { page } = opened;
    await enterGame(page, LONGEST_NAMES[language][0]);
    // The readouts are empty until then.
    await until(() => page.evaluate(() => window['hasDrawn']), DEADLINE_MS);
    return opened;
  }

  /** Phones take turns at loading. All at once, a run could end before its page had drawn it. */
  let lastOpening: Promise<unknown> = Promise.resolve();

  /** `tour` takes one phone through the game's screens. */
  async function copiesOf(game, language, tour) {
    const opening = lastOpening.then(() => openGame(game, language));
    lastOpening = opening;
    const { page, context, problems } = await opening;
    const [, rivalName] = LONGEST_NAMES[language];
    const roomId = await inGame(page);
    const copies = [];
    const copy = async (screen, selector) =>
      copies.push(await copyOf(page, `${game}-${screen}`, selector));
    const addRival = () => entered(server.client.joinById(roomId, { name: rivalName }));
    const follow = (href) =>
      page.evaluate((href) => {
        document.body.appendChild(Object.assign(document.createElement('a'), { href })).click();
        document.querySelector('body > a').remove();
      }, href);
    await tour({ page, copy, addRival, follow, watchPath: `/watch/${game}/${roomId}` });
    expect(problems).toEqual([]);
    await context.close();
    return copies;
  }

  async function race({ page, copy, addRival, follow, watchPath }) {
    await copy('playing', '.race-ghost:not([hidden])');
    for (const key of ['ArrowUp', 'ArrowLeft']) await page.keyboard.down(key);
    await copy('result', '.race-over .own');
    const replayPath = await page.getAttribute('.actions a', 'href');
    const rival = await addRival();
    await page.keyboard.press('Escape');
    await copy('between-runs', '.docked');
    await follow(watchPath);
    await copy('watching', '.stage:has(.watching) .race-distance:not(:empty)');
    await rival.leave();
    await follow(replayPath);
    await copy('replay', '.replay-time:not(:empty)');
    await page.click('.replay-verdict');
    await copy('evidence', '.replay-evidence');
  }

  async function duel({ page, copy, addRival, follow, watchPath }) {
    await copy('waiting', '.panel .invite');
    const rival = await addRival();
    await copy('playing', '.stage:not(:has(.panel, .vacant)) .duel-score');
    rival.press(Button.UP | Button.RIGHT);
    await copy('result', '.duel-result');
    const replayPath = await page.getAttribute('.actions [href^="/replay"]', 'href');
    await page.keyboard.press('Escape');
    await copy('menu', ':modal');
    await follow(watchPath);
    await copy('watching-empty', '.stage:has(.watching) .vacant');
    rival.say('ready');
    await copy('watching', '.stage:has(.watching):not(:has(.panel))');
    await rival.leave();
    await follow(replayPath);
    await copy('replay', '.replay-time:not(:empty)');
  }

  async function walk({ page, copy, addRival, follow, watchPath }) {
    const rival = await addRival();
    await page.keyboard.press('F3');
    await copy('figures', '.stage:has(.name-tag) .debug:not([hidden])');
    await page.keyboard.press('F3');
    await copy('playing', '.debug[hidden]');
    await page.click('.toolbar > :nth-child(2)');
    await copy('invitation', '.invite');
    await follow(watchPath);
    await copy('watching', '.stage:has(.watching) .name-tag');
    await rival.leave();
  }

  test(
    'no two parts meet, no text is cut off, and axe finds nothing, in either language',
    async () => {
      const tours = { car_race: race, spacewar: duel, paddle_duel: duel, move_test: walk };
      // All at once, because most of it is waiting for games to end.
      const copies = await Promise.all(
        Object.keys(LOCALES).flatMap((language) =>
          Object.entries(tours).map(([game, tour]) => copiesOf(game, language, tour)),
        ),
      );
      expect(await faultsOnPhones(browser, copies.flat(), crowd)).toEqual([]);
    },
    3 * DEADLINE_MS,
  );
});
