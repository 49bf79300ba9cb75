import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { strings } from '../i18n/language.ts';
import { h } from '../ui/dom.ts';
import { onAbort } from '../ui/lifetime.ts';
import { openPanel } from '../ui/panel.ts';
import { Quality } from './quality.ts';
import './stage.css';

const t = strings({
  en: {
    noWebGl: 'This browser cannot draw the game',
    noWebGlAdvice:
      'The games need WebGL. Turn on hardware acceleration in the browser’s settings, or open this link in a recent Chrome, Edge, Firefox or Safari.',
    lost: 'The picture was lost',
    lostAdvice:
      'The browser took the graphics away from this page. They usually come back by themselves; if not, reload. Closing other tabs can help.',
    reload: 'Reload',
    lobby: 'Back to the lobby',
  },
  ja: {
    noWebGl: 'このブラウザではゲームを表示できません',
    noWebGlAdvice:
      'プレイにはWebGLが必要です。ブラウザの設定でハードウェアアクセラレーションを有効にするか、最新のChrome、Edge、Firefox、Safariでこのリンクを開いてください。',
    lost: '画面の描画が止まりました',
    lostAdvice:
      'ブラウザがこのページの描画を中断しました。通常は自動で復帰します。戻らないときは、ほかのタブを閉じて再読み込みしてください。',
    reload: '再読み込み',
    lobby: 'ロビーに戻る',
  },
});

/** After a stall, animations move on by no more than this. */
const LONGEST_STEP_SECONDS = 0.5;

/** Where a stage opens. A game's context and a replay's are both one. */
export interface StageSetting {
  root: HTMLElement;
  /** Disposes of the canvas, the engine and all that is in the scene. */
  signal: AbortSignal;
  /** Called once, after the first frame that shows the whole scene. */
  onDrawn?: () => void;
}

/** A canvas that fills `root`, and a right-handed scene that is drawn once it has a camera. */
export interface Stage {
  readonly scene: Scene;
  readonly canvas: HTMLCanvasElement;
  /** In CSS pixels, kept up to date. */
  readonly size: { readonly width: number; readonly height: number };
  /** Calls `update` before each frame, with the time since the last. */
  onFrame(update: (seconds: number) => void): void;
}

function createEngine(canvas: HTMLCanvasElement): Engine | undefined {
  Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
  try {
    return new Engine(canvas, true, { alpha: false, stencil: false, loseContextOnDispose: true });
  } catch (error) {
    console.warn(error);
  }
}

/** `label` is what the picture shows, for screen readers. Without WebGL it says so, and gives nothing. */
export function openStage(
  { root, signal, onDrawn }: StageSetting,
  label: string,
): Stage | undefined {
  const explain = (title: string, advice: string) =>
    openPanel({
      parent: root,
      signal,
      title,
      body: [h('p', {}, advice)],
      actions: [
        { label: t.reload, run: () => location.reload(), primary: true },
        { label: t.lobby, run: '/' },
      ],
    });

  const canvas = h('canvas', { class: 'stage-canvas', role: 'img', 'aria-label': label });
  const engine = createEngine(canvas);
  if (!engine) {
    explain(t.noWebGl, t.noWebGlAdvice);
    return;
  }
  engine.onContextLostObservable.add(() => {
    engine.onContextRestoredObservable.addOnce(explain(t.lost, t.lostAdvice).close);
  });

  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  // The page reads all input. Babylon would pick meshes on each pointer move, and take the focus.
  scene.detachControl();
  canvas.removeAttribute('tabindex');
  root.prepend(canvas);

  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  const resizes = new ResizeObserver(() => {
    size.width = canvas.clientWidth;
    size.height = canvas.clientHeight;
  });
  resizes.observe(canvas);

  const isSharpnessFixed = new URLSearchParams(location.search).get('quality') === 'full';
  const quality = new Quality();
  const updates: ((seconds: number) => void)[] = [];
  let hasDrawn = false;
  engine.runRenderLoop(() => {
    const frameMs = engine.getDeltaTime();
    const ratio = isSharpnessFixed
      ? devicePixelRatio
      : quality.afterFrame(frameMs, devicePixelRatio);
    // Resizing clears the canvas, so it happens only here, just before drawing.
    engine.setSize(Math.max(1, size.width * ratio), Math.max(1, size.height * ratio));
    for (const update of updates) update(Math.min(frameMs / 1000, LONGEST_STEP_SECONDS));
    if (!scene.activeCamera) return;
    // Shaders compile in the background, and a mesh is left out until its own is ready.
    const isFirstWhole = !hasDrawn && scene.isReady();
    scene.render();
    if (!isFirstWhole) return;
    hasDrawn = true;
    onDrawn?.();
  });

  onAbort(signal, () => {
    resizes.disconnect();
    engine.dispose();
    canvas.remove();
  });
  return { scene, canvas, size, onFrame: (update) => updates.push(update) };
}
