import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { h } from '../ui/dom.ts';
import { onAbort } from '../ui/lifetime.ts';
import type { Drawing } from './drawing.ts';
import { paint } from './paint.ts';
import { NIGHT } from './palette.ts';
import { openStage, type Stage, type StageSetting } from './stage.ts';
import './flat.css';

export interface Field {
  /** What the picture shows, for screen readers. */
  label: string;
  /** In the game's units. */
  width: number;
  height: number;
}

/** A stage in a game's own units, with y pointing down. What lies outside the field is hidden. */
export interface FlatStage extends Stage {
  /** Lies exactly over the field, for text. */
  readonly field: HTMLElement;
  /** A mesh in front of those added before. Fade it with `visibility`; `add` makes it glow. */
  add(name: string, drawing: Drawing, blend?: 'mix' | 'add'): Mesh;
  /** Puts an element over a point of the field. Near a side it leans inwards, to stay whole. */
  pin(element: HTMLElement, x: number, y: number): void;
}

/** The page lays the field out (flat.css) and the camera follows. Nothing without WebGL. */
export function openFlatStage(
  setting: StageSetting,
  { label, width, height }: Field,
): FlatStage | undefined {
  const stage = openStage(setting, label);
  if (!stage) return;
  const { scene, canvas } = stage;
  scene.clearColor = Color4.FromHexString(NIGHT);

  const field = h('div', { class: 'flat-field' });
  field.style.setProperty('--aspect', String(width / height));
  const area = h('div', { class: 'flat-area' }, field);
  canvas.after(area);
  setting.root.classList.add('flat');

  const camera = new TargetCamera('camera', new Vector3(0, 0, -10), scene);
  camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
  camera.upVector.set(0, -1, 0);
  camera.setTarget(Vector3.Zero());
  const resizes = new ResizeObserver(() => {
    const [outer, inner] = [canvas.getBoundingClientRect(), field.getBoundingClientRect()];
    const unitsPerPixel = width / Math.max(1, inner.width);
    camera.orthoLeft = (outer.left - inner.left) * unitsPerPixel;
    camera.orthoRight = (outer.right - inner.left) * unitsPerPixel;
    camera.orthoTop = (inner.top - outer.top) * unitsPerPixel;
    camera.orthoBottom = (inner.top - outer.bottom) * unitsPerPixel;
  });
  resizes.observe(area);
  resizes.observe(canvas);
  onAbort(setting.signal, () => {
    resizes.disconnect();
    area.remove();
    setting.root.classList.remove('flat');
  });

  const paints = { mix: fadingPaint('mix'), add: fadingPaint('add') };
  function fadingPaint(blend: 'mix' | 'add') {
    const material = paint(scene, { blend });
    material.onBindObservable.add((mesh) =>
      material.getEffect().setFloat('opacity', mesh.visibility),
    );
    return material;
  }
  let layers = 0;

  return {
    ...stage,
    field,
    add(name, drawing, blend = 'mix') {
      const mesh = drawing.shape.toMesh(name, paints[blend]);
      mesh.alphaIndex = layers++;
      return mesh;
    },
    pin(element, x, y) {
      if (element.parentNode !== field) field.append(element);
      element.style.setProperty('--across', String(x / width));
      element.style.top = `${(100 * y) / height}%`;
    },
  };
}
