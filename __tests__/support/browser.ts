import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { findProgram } from './programs.ts';
import { ROOT } from './server.ts';

export const launchChromium = () => chromium.launch(launchOptions());

/** A browser whose storage and cookies stay in that folder when it closes. */
export const launchWithProfile = (folder: string) =>
  chromium.launchPersistentContext(folder, { ...launchOptions(), locale: 'en-GB' });

function launchOptions() {
  return {
    executablePath: findProgram('chromium'),
    args: [
      // Software WebGL. With --disable-gpu instead, timers stall for seconds.
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      // Only WebGL then goes through it. Compositing the page that way too costs far more CPU.
      '--disable-gpu-compositing',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
    ],
  };
}

export interface PageOptions extends BrowserContextOptions {
  /** Called before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

/** A page in a profile of its own. `problems` collects errors and requests to other origins. */
export async function openPage(
  browser: Browser,
  url: string,
  { prepare, ...options }: PageOptions = {},
) {
  // Small, because every pixel is drawn by the CPU.
  const viewport = { width: 800, height: 500 };
  const context = await browser.newContext({ viewport, locale: 'en-GB', ...options });
  const page = await context.newPage();
  const problems: string[] = [];
  page.on('console', (entry) => entry.type() === 'error' && problems.push(entry.text()));
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('request', (request) => {
    const target = new URL(request.url());
    const isForeign = /^https?:$/.test(target.protocol) && target.origin !== new URL(url).origin;
    if (isForeign) problems.push(`Request to another origin: ${target}`);
  });
  await prepare?.(page);
  await page.goto(url);
  return { page, context, problems };
}

/** With SCREENSHOTS=1, saves the page to screenshots/<name>.png to be looked at. */
export async function screenshot(page: Page, name: string) {
  if (!process.env.SCREENSHOTS) return;
  mkdirSync(join(ROOT, 'screenshots'), { recursive: true });
  await page.screenshot({ path: join(ROOT, 'screenshots', `${name}.png`) });
}
