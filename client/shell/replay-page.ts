import { strings } from '../i18n/language.ts';
import { childLifetime } from '../ui/lifetime.ts';
import type { Entries } from './entries.ts';
import { showLoading, showProblem } from './message-page.ts';
import { TO_LOBBY } from './page.ts';
import { navigate } from './router.ts';
import { muteButton, showStage, toolbar, toolButton } from './stage.ts';

const t = strings({ en: { title: 'Replay' }, ja: { title: 'リプレイ' } });

export async function showReplay(
  entries: Entries,
  replayId: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const loading = childLifetime(signal);
  showLoading(t.title, loading.signal);
  const viewer = await import('../replay/index.ts').catch(() => undefined);
  loading.abort();
  if (signal.aborted) return;
  if (!viewer) return showProblem('not_loaded', signal);

  const root = showStage(t.title, signal);
  viewer.mountReplay({ root, signal, entries, replayId });
  root.append(
    toolbar(
      muteButton(),
      toolButton('home', TO_LOBBY.label, () => navigate('/')),
    ),
  );
}
