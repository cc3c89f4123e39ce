// The view's side of the physics module. docs/physics.md describes it.
export { addColliders } from './colliders.ts';
export { predictCharacter } from './predict-character.ts';
