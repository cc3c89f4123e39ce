import type { IUniform, Material } from 'three';

const DECLARATIONS = /* glsl */ `
uniform highp sampler2D clipTable;
attribute vec4 joints;
attribute vec4 jointWeights;
attribute float tintShare;
// Two lines of the table, and the weight of the second.
attribute vec3 lines;

mat3x4 jointAt(float joint, float line) {
  vec2 texel = 1.0 / vec2(textureSize(clipTable, 0));
  vec2 at = (vec2(3.0 * joint, line) + 0.5) * texel;
  vec2 across = vec2(texel.x, 0.0);
  return mat3x4(
    textureLod(clipTable, at, 0.0),
    textureLod(clipTable, at + across, 0.0),
    textureLod(clipTable, at + 2.0 * across, 0.0)
  );
}

mat3x4 skinAt(float line) {
  mat3x4 skin = jointWeights.x * jointAt(joints.x, line);
  for (int slot = 1; slot < 4; slot++)
    if (jointWeights[slot] > 0.0) skin += jointWeights[slot] * jointAt(joints[slot], line);
  return skin;
}

void main() {
  mat3x4 skin = skinAt(lines.x);
  if (lines.z > 0.0) skin += lines.z * (skinAt(lines.y) - skin);
`;

/** Has one of Three.js's own materials take each copy's pose from the table, and tint only what should be. */
export function posedBy<Kind extends Material>(clipTable: IUniform, material: Kind): Kind {
  material.onBeforeCompile = (shader) => {
    shader.uniforms.clipTable = clipTable;
    shader.vertexShader = shader.vertexShader
      .replace('void main() {', DECLARATIONS)
      .replace('#include <skinnormal_vertex>', 'objectNormal = vec4(objectNormal, 0.0) * skin;')
      .replace('#include <skinning_vertex>', 'transformed = vec4(transformed, 1.0) * skin;')
      .replace(
        '#include <color_vertex>',
        'vColor = vec4(color * mix(vec3(1.0), instanceColor, tintShare), 1.0);',
      );
  };
  return material;
}
