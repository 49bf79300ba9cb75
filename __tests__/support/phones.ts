import type { Browser, Page } from 'playwright-core';
import { screenshot } from './browser.ts';
import { accessibilityFindings, collisions, cutOffText } from './layout.ts';

/** What browsers' own bars leave of small phones, upright and sideways, and one desktop. */
const SIZES = ['320x568', '390x664', '667x331', '750x342', '802x293', '800x450', '1024x600'];

/** What gives away a string that is missing, or is in the other language. */
const OUT_OF_PLACE = {
  en: /undefined|NaN|\[object|[ぁ-ゖ]{3}/,
  ja: /undefined|NaN|\[object|[a-z]{2,} [a-z]{2,}/,
};

export interface Copy {
  name: string;
  language: string;
  styles: string[];
  body: string;
  isModal: boolean;
}

/** For `addInitScript`, where only the page's elements matter: the CPU draws next to nothing. */
export function drawNothing() {
  for (const name of ['Arrays', 'Elements', 'ArraysInstanced', 'ElementsInstanced']) {
    WebGL2RenderingContext.prototype[`draw${name}`] = () => (window['hasDrawn'] = true);
  }
  window.devicePixelRatio = 0.05;
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 200);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}

/** The page's elements at a moment when it shows `selector`. A game moves on; its copy does not. */
export async function copyOf(page: Page, name: string, selector: string): Promise<Copy> {
  const copy = await page.waitForFunction(
    (selector) =>
      document.querySelector(selector) && {
        language: document.documentElement.lang,
        styles: [...document.styleSheets].map(({ href }) => href),
        body: document.body.innerHTML,
        isModal: document.querySelector(':modal') !== null,
      },
    selector,
    { polling: 50 },
  );
  return { name, ...(await copy.jsonValue()) };
}

/**
 * Lays copies out in a frame of each size, with the page's own styles, and gives all that is wrong
 * with them. `alter` runs in each frame first, and is handed the copy's language.
 */
export async function faultsOnPhones(browser: Browser, copies: Copy[], alter?) {
  const styles = [...new Set(copies.flatMap((copy) => copy.styles))];
  // Frames outside the window are laid out, but not painted.
  const side = process.env.SCREENSHOTS ? 1900 : 1;
  const page = await browser.newPage({ viewport: { width: side, height: side } });
  page.setDefaultTimeout(120_000);
  const frameOf = (size) => {
    const [width, height] = size.split('x');
    return `<iframe name="${size}" width="${width}" height="${height}" src="/copy"></iframe>`;
  };
  const documents = {
    '/copies': SIZES.map(frameOf).join(''),
    '/copy': styles.map((href) => `<link rel="stylesheet" href="${href}">`).join(''),
  };
  for (const [path, markup] of Object.entries(documents)) {
    const body = `<!doctype html><title>Copies</title>${markup}`;
    await page.route(`**${path}`, (route) => route.fulfill({ contentType: 'text/html', body }));
  }
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(new URL('/copies', styles[0]).href);

  const faults = [];
  for (const copy of copies) {
    const note = (where, found) =>
      faults.push(...found.map((fault) => `${copy.name} (${copy.language}, ${where}): ${fault}`));
    async function inspectAt(size) {
      const frame = page.frame(size);
      await frame.evaluate(({ language, body, isModal }) => {
        document.documentElement.lang = language;
        document.body.innerHTML = body;
        const dialog = document.querySelector<HTMLDialogElement>('.panel:not(.covered)');
        if (isModal) dialog.close();
        if (isModal) dialog.showModal();
      }, copy);
      if (size === SIZES[0]) {
        note('axe', await accessibilityFindings(frame));
        note('text', OUT_OF_PLACE[copy.language].exec(await frame.innerText('body')) ?? []);
      }
      if (alter) await frame.evaluate(alter, copy.language);
      note(size, await collisions(frame));
      note(`${size}, cut off`, await cutOffText(frame));
    }
    await Promise.all(SIZES.map(inspectAt));
    await screenshot(page, `${copy.name}-${copy.language}`);
  }
  await page.close();
  return faults;
}
