import { refuseIfTooLarge } from '../../games/replay/format.ts';
import { ReplayRefusal } from '../../games/replay/refusal.ts';
import { Timeline } from '../../games/replay/timeline.ts';
import { openReplay, verifySteps } from '../../games/replay/verify.ts';
import { h } from '../ui/dom.ts';
import { childLifetime } from '../ui/lifetime.ts';
import { openPanel } from '../ui/panel.ts';
import { inSlices } from './in-slices.ts';
import { fetchReplay } from './load.ts';
import { type CheckedReplay, showPlayer } from './player.ts';
import './replay.css';
import { type Problem, t } from './strings.ts';

export interface ReplayContext {
  root: HTMLElement;
  signal: AbortSignal;
  /** Without one, the page asks for a file. */
  replayId?: string;
}

export function mountReplay({ root, signal, replayId }: ReplayContext): void {
  let screen = childLifetime(signal);
  const picker = filePicker(root, signal, (file) => {
    // The address of a stored replay must not stand for another one.
    history.replaceState(history.state, '', '/replay');
    void show(() => readFile(file));
  });
  const pickFile = () => picker.click();

  function ask(title: string, text: string, more: { detail?: string; retry?: () => void } = {}) {
    const { detail, retry } = more;
    const first = retry ? { label: t.retry, run: retry } : { label: t.open, run: pickFile };
    openPanel({
      parent: root,
      signal: screen.signal,
      title,
      body: [h('p', {}, text), detail && h('p', { class: 'hint', lang: 'en' }, detail)],
      actions: [
        { ...first, primary: true },
        { label: t.boards, run: '/boards/distance' },
      ],
    });
  }

  async function show(read: () => Promise<Uint8Array<ArrayBuffer> | undefined>, id?: string) {
    screen.abort();
    const { signal: shown } = (screen = childLifetime(signal));
    const refuse = (problem: Problem, more = {}) => ask(t.refused, t.problems[problem], more);
    let checked;
    try {
      checked = await check(root, shown, read);
    } catch (error) {
      if (shown.aborted) return;
      if (error instanceof ReplayRefusal)
        return refuse(error.code as Problem, { detail: error.message });
      return id
        ? refuse('unreachable', { retry: () => void show(read, id) })
        : refuse('unreadable');
    }
    if (checked) showPlayer(root, shown, { ...checked, id }, pickFile);
    else refuse('gone');
  }

  if (replayId) void show(() => fetchReplay(replayId, screen.signal), replayId);
  else ask(t.openTitle, t.openHint);
}

/** Reads and re-simulates a replay behind a progress bar. None if there is no such replay. */
async function check(
  parent: HTMLElement,
  signal: AbortSignal,
  read: () => Promise<Uint8Array<ArrayBuffer> | undefined>,
): Promise<Omit<CheckedReplay, 'id'> | undefined> {
  const progress = h('progress', { class: 'replay-progress', 'aria-label': t.checking });
  const panel = openPanel({ parent, signal, title: t.checking, body: [progress] });
  try {
    const file = await read();
    if (!file) return;
    const replay = openReplay(file);
    const timeline = new Timeline();
    const run = await inSlices(verifySteps(replay), signal, {
      onStep: (playback) => timeline.observe(playback),
      onPause: () => (progress.value = timeline.lastTick / (replay.claim.ticks + 1)),
    });
    return { file, replay, run, timeline };
  } finally {
    panel.close();
  }
}

async function readFile(file: File): Promise<Uint8Array<ArrayBuffer>> {
  refuseIfTooLarge(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

/** A hidden file input. A file dropped anywhere on the page counts as picked too. */
function filePicker(root: HTMLElement, signal: AbortSignal, onFile: (file: File) => void) {
  const take = (files: FileList | null | undefined) => files?.[0] && onFile(files[0]);
  const input = h('input', {
    type: 'file',
    hidden: true,
    onchange: () => {
      take(input.files);
      // Otherwise picking the same file again would not count as a change.
      input.value = '';
    },
  });
  root.append(input);
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  addEventListener(
    'drop',
    (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files);
    },
    { signal },
  );
  return input;
}
