import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Colour, Vec } from './shape.ts';

export interface PaintOptions {
  /** Shades each face by its angle to the sun, and hides back faces. Without it, colours glow. */
  light?: { towardsSun: Vec; sun: Colour; shade: Colour };
  /** Half of a colour is lost to the haze at `halfwayUnits` from the camera. */
  haze?: { colour: Colour; halfwayUnits: number };
  /** Honours the colours' alpha: `mix` covers what is behind, and `add` brightens it. */
  blend?: 'mix' | 'add';
  /** Multiplies the alpha. Change it later with `material.setFloat('opacity', …)`. */
  opacity?: number;
}

const vertexSource = `
attribute vec3 position;
attribute vec4 color;
#ifdef LIGHT
attribute vec3 normal;
uniform vec3 towardsSun;
uniform vec3 sun;
uniform vec3 shade;
#endif
#ifdef INSTANCES
attribute vec4 world0;
attribute vec4 world1;
attribute vec4 world2;
attribute vec4 world3;
#else
uniform mat4 world;
#endif
uniform mat4 viewProjection;
uniform float opacity;
varying vec4 vColour;
varying float vDepth;

void main() {
#ifdef INSTANCES
  mat4 world = mat4(world0, world1, world2, world3);
#endif
  gl_Position = viewProjection * world * vec4(position, 1.0);
  vDepth = gl_Position.w;
  vColour = vec4(color.rgb, color.a * opacity);
#ifdef LIGHT
  vec3 facing = normalize((world * vec4(normal, 0.0)).xyz);
  vColour.rgb *= shade * (1.0 + 0.2 * facing.y) + sun * max(0.0, dot(facing, towardsSun));
#endif
}`;

const fragmentSource = `
varying vec4 vColour;
varying float vDepth;
uniform vec3 haze;
uniform float halfwayUnits;

void main() {
  gl_FragColor = vColour;
#ifdef HAZE
  float thickness = vDepth * vDepth / (halfwayUnits * halfwayUnits);
  gl_FragColor.rgb = mix(vColour.rgb, haze, thickness / (1.0 + thickness));
#endif
}`;

/** Draws a `Shape` in its own colours, at a fraction of a StandardMaterial's size and cost. */
export function paint(scene: Scene, options: PaintOptions = {}): ShaderMaterial {
  const { light, haze, blend, opacity = 1 } = options;
  const material = new ShaderMaterial(
    'paint',
    scene,
    { vertexSource, fragmentSource },
    {
      attributes: ['position', 'color', ...(light ? ['normal'] : [])],
      uniforms: ['world', 'viewProjection'],
      defines: [...(light ? ['LIGHT'] : []), ...(haze ? ['HAZE'] : [])],
      needAlphaBlending: blend !== undefined,
    },
  );
  material.setFloat('opacity', opacity);
  material.backFaceCulling = light !== undefined;
  if (blend === 'add') material.alphaMode = Constants.ALPHA_ADD;
  if (light) {
    material.setVector3('towardsSun', new Vector3(...light.towardsSun).normalize());
    material.setColor3('sun', Color3.FromHexString(light.sun));
    material.setColor3('shade', Color3.FromHexString(light.shade));
  }
  if (haze) {
    material.setColor3('haze', Color3.FromHexString(haze.colour));
    material.setFloat('halfwayUnits', haze.halfwayUnits);
  }
  return material;
}
