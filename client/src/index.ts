// All that a game's client needs. docs/views.md describes it.
export { type Button, type Controls, type Intent } from './input/controls.ts';
export type { GameEntry } from './shell/game-entry.ts';
export { addCrowd, type Crowd } from './view/crowd.ts';
export { type ClientGame, defineClient } from './view/define-client.ts';
export { element, setText } from './view/dom.ts';
export { fixedCamera } from './view/fixed-camera.ts';
export { type FollowCamera, followCamera } from './view/follow-camera.ts';
export { addHeadline, clockText } from './view/headline.ts';
export type { Quality } from './view/host.ts';
export { addMeshes } from './view/meshes.ts';
export { addNamePlates } from './view/name-plates.ts';
export { predict, type Predicted } from './view/predict.ts';
export { addScoreboard } from './view/scoreboard.ts';
export { seatColor } from './view/seat-color.ts';
export { playSound, type Voice } from './view/sound.ts';
export { addSunlight } from './view/sunlight.ts';
export type { DrawnRow, Place, TableName, View } from './view/view.ts';
