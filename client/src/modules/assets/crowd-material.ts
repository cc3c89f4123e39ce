import { type Material, type Mesh, MeshDepthMaterial, MeshDistanceMaterial } from 'three';
import { type ClipTable, TABLE_WIDTH } from './clip-table.ts';

const START = /* glsl */ `
uniform highp sampler2D clipTable;
uniform ivec3 tableLayout;
attribute vec4 jointWeights;
// Whether it is tinted, whether it is skinned, and where its changes start and end in the table. Its joints come just before.
attribute vec4 traits;
// Two lines of the table, and the weight of the second.
attribute vec3 lines;

vec4 texelAt(int at) {
  return texelFetch(clipTable, ivec2(at % ${TABLE_WIDTH}, at / ${TABLE_WIDTH}), 0);
}

vec4 sampled(int column, float line) {
  int at = tableLayout.x + int(line) * tableLayout.y + column;
  return fract(line) > 0.0 ? mix(texelAt(at), texelAt(at + tableLayout.y), fract(line)) : texelAt(at);
}

vec4 posed(int column) {
  vec4 first = sampled(column, lines.x);
  return lines.z > 0.0 ? mix(first, sampled(column, lines.y), lines.z) : first;
}

// Three.js turns a skinned normal with its bones, and keeps any other square to its surface.
vec3 posedNormal(vec3 rest, mat3 skin) {
  if (traits.y > 0.0) return rest * skin;
  mat3 cofactors = mat3(cross(skin[1], skin[2]), cross(skin[2], skin[0]), cross(skin[0], skin[1]));
  return rest * cofactors * (dot(skin[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

void main() {
  vec4 joints = texelAt(int(traits.z) - 1);
  mat3x4 skin = mat3x4(0.0);
  for (int slot = 0; slot < 4; slot++) {
    int at = 3 * int(joints[slot]);
    if (jointWeights[slot] > 0.0) skin += jointWeights[slot] * mat3x4(posed(at), posed(at + 1), posed(at + 2));
  }
  vec3 placeChange = vec3(0.0);
  vec3 normalChange = vec3(0.0);
  vec4 colorChange = vec4(0.0);
  for (int at = int(traits.z); at < int(traits.w); at += 3) {
    vec4 change = texelAt(at);
    float weight = posed(tableLayout.z + int(change.w)).x;
    placeChange += weight * change.xyz;
    normalChange += weight * texelAt(at + 1).xyz;
    colorChange += weight * texelAt(at + 2);
  }
`;

const NORMAL = /* glsl */ `
  objectNormal = posedNormal(objectNormal + normalChange, mat3(skin));
  #ifdef USE_TANGENT
    objectTangent = objectTangent * mat3(skin);
  #endif
`;
const PLACE = 'transformed = vec4(transformed + placeChange, 1.0) * skin;';
const COLOR = 'vColor = (color + colorChange) * vec4(mix(vec3(1.0), instanceColor, traits.x), 1.0);';

/** Has one of Three.js's own materials take each copy's pose from the table, and tint only what should be. */
export function posedBy<Kind extends Material>(table: ClipTable, material: Kind, hasTangents = false): Kind {
  material.customProgramCacheKey = () => `crowd ${hasTangents}`;
  material.onBeforeCompile = (shader) => {
    // The joined geometry has them if any part does.
    shader.vertexTangents &&= hasTangents;
    Object.assign(shader.uniforms, table.uniforms);
    shader.vertexShader = shader.vertexShader
      .replace('void main() {', START)
      .replace('#include <skinnormal_vertex>', NORMAL)
      .replace('#include <skinning_vertex>', PLACE)
      .replace('#include <color_vertex>', COLOR);
  };
  return material;
}

/** Gives the mesh's shadow its poses, and returns the materials that do so. */
export function castShadows(mesh: Mesh, table: ClipTable): Material[] {
  const pairs = mesh.geometry.groups.map(() => ({
    customDepthMaterial: posedBy(table, new MeshDepthMaterial()),
    customDistanceMaterial: posedBy(table, new MeshDistanceMaterial()),
  }));
  // Three.js has one pair for all groups, and would cut every group's shadow out by the first one's picture.
  let group = 0;
  Object.assign(mesh, pairs[group]);
  mesh.onAfterShadow = () => Object.assign(mesh, pairs[(group = (group + 1) % pairs.length)]);
  return pairs.flatMap(Object.values);
}
