import type { Frame } from '../net/frame.ts';

/** Where a view draws. */
export interface ViewPlace {
  /** Empty, and as large as the picture may be. */
  element: HTMLElement;
  /** Aborted when the picture is no longer wanted: tie what you start to it. */
  signal: AbortSignal;
}

type Draw<World> = (frame: Frame<World>) => void;

/** Sets a renderer up, and returns what draws one frame. It may first load that renderer. */
export type View<World> = (place: ViewPlace) => Draw<World> | Promise<Draw<World>>;

/** The colour that the page gives each seat, unless a game has its own. They come round again. */
export const SEAT_COLOURS: readonly string[] = [
  '#ffc933',
  '#3fe0f0',
  '#ff5c8a',
  '#6bf09a',
  '#b79cff',
  '#ff9a4d',
  '#6fa8ff',
  '#f7f3ff',
];

/** The part of a world that is always in view, in its own units. y points down. */
interface Field {
  /** These two are the top left corner. By default, 0. */
  left?: number;
  top?: number;
  width: number;
  height: number;
}

/** A view on a 2D canvas. `draw` gets it cleared, in the world's units, and as sharp as the screen. */
export function canvasView<World>(
  { left = 0, top = 0, width, height }: Field,
  draw: (pen: CanvasRenderingContext2D, frame: Frame<World>) => void,
): (place: ViewPlace) => Draw<World> {
  return ({ element, signal }) => {
    const canvas = element.appendChild(document.createElement('canvas'));
    canvas.style.cssText = 'display: block; width: 100%; height: 100%; object-fit: contain';
    signal.addEventListener('abort', () => canvas.remove());
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;

    return (frame) => {
      const fit = Math.min(element.clientWidth / width, element.clientHeight / height);
      const scale = Math.max(fit * devicePixelRatio, 1 / Math.min(width, height));
      const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
      if (canvas.width !== across) canvas.width = across;
      if (canvas.height !== down) canvas.height = down;
      pen.save();
      pen.clearRect(0, 0, across, down);
      pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
      draw(pen, frame);
      pen.restore();
    };
  };
}
