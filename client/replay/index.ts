import { ReplayRefusal } from '../../engine/replay/refusal.ts';
import type { GameEntry } from '../games/game-client.ts';
import { SERVER, withBase } from '../ui/address.ts';
import { h } from '../ui/dom.ts';
import { childLifetime } from '../ui/lifetime.ts';
import { type Action, openPanel } from '../ui/panel.ts';
import { checkReplay } from './check.ts';
import { filePicker } from './file-picker.ts';
import { fetchReplay, readFile, type ReplayFile } from './load.ts';
import { showPlayer } from './player.ts';
import './replay.css';
import { type Problem, t } from './strings.ts';

export interface ViewerContext {
  root: HTMLElement;
  signal: AbortSignal;
  /** The games whose replays it can show. */
  entries: readonly GameEntry[];
  /** Without one, the page asks for a file. */
  replayId?: string;
}

/** Where a replay comes from, and what to say and offer if it cannot be had. */
interface Source {
  read(signal: AbortSignal): Promise<ReplayFile | undefined>;
  failure: Problem;
  /** If it is on this server. */
  id?: string;
}

export function mountReplay({ root, signal, entries, replayId }: ViewerContext): void {
  const games = entries.map(({ game }) => game);
  let screen = childLifetime(signal);
  const picker = filePicker(root, signal, (file) => {
    // The address of a stored replay must not stand for another one.
    history.replaceState(history.state, '', withBase(`/replay${location.search}`));
    void show({ read: () => readFile(file), failure: 'unreadable' });
  });
  const pickFile = () => picker.click();

  function nextScreen() {
    screen.abort();
    screen = childLifetime(signal);
    return screen.signal;
  }

  function ask(title: string, text: string, first?: Action, detail?: string) {
    openPanel({
      parent: root,
      signal: nextScreen(),
      title,
      body: [h('p', {}, text), detail && h('p', { class: 'hint', lang: 'en' }, detail)],
      actions: [
        { label: t.open, run: pickFile, ...first, primary: true },
        { label: t.lobby, run: '/' },
      ],
    });
  }

  const refuse = (problem: Problem, first?: Action, detail?: string) =>
    ask(t.refused, t.problems[problem], first, detail);

  async function show(source: Source) {
    const checking = nextScreen();
    const progress = h('progress', { class: 'replay-progress', 'aria-label': t.checking });
    openPanel({ parent: root, signal: checking, title: t.checking, body: [progress] });
    let checked;
    try {
      const file = await source.read(checking);
      if (!file) return refuse('gone');
      checked = await checkReplay(file, games, checking, (share) => (progress.value = share));
    } catch (error) {
      if (checking.aborted) return;
      if (error instanceof ReplayRefusal) return refuse(error.code, undefined, error.message);
      const retry = { label: t.retry, run: () => void show(source) };
      return refuse(source.failure, source.id ? retry : undefined);
    }

    const entry = entries.find(({ game }) => game === checked.replay.game);
    const code = await entry?.loadReplay().catch(() => undefined);
    if (checking.aborted) return;
    // A browser may not try a failed import again until the page is reloaded.
    if (!code) return refuse('notLoaded', { label: t.retry, run: () => location.reload() });
    showPlayer(root, nextScreen(), { ...checked, look: code.look, id: source.id }, pickFile);
  }

  if (!replayId) return ask(t.openTitle, t.openHint);
  void show({
    read: (reading) => fetchReplay(SERVER, replayId, reading),
    failure: 'unreachable',
    id: replayId,
  });
}
