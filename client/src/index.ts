// All that a game's client needs. docs/views.md describes it.
export { limitLength } from './dom.ts';
export type { Inspected } from './inspected.ts';
export type { MatchChoice, MenuPage } from './page-hooks.ts';
export type { GameEntry, GamePage } from './shell/loading/game-entry.ts';
export { onFilePicked, saveFile, unlessItFails } from './files.ts';
export * from './view/public.ts';
export {
  currentLanguage,
  defineWords,
  listOf,
  loadWords,
  plural,
  type Translation,
} from './words/catalogue.ts';
export type { KitTranslation } from './words/index.ts';

export { addAnnouncer, addBanner, type Announcement } from './view/helpers/banner.ts';
export { addCrowd, type Crowd } from './view/helpers/crowd.ts';
export { addFeed, type FeedPart } from './view/helpers/feed.ts';
export { fixedCamera } from './view/helpers/fixed-camera.ts';
export { type FollowCamera, followCamera } from './view/helpers/follow-camera.ts';
export { addHeadline } from './view/helpers/headline.ts';
export { addMeshes } from './view/helpers/meshes.ts';
export { addNamePlates } from './view/helpers/name-plates.ts';
export { offerShoulderView } from './view/helpers/offer-shoulder-view.ts';
export { predict, type Predicted, type Predictions } from './view/helpers/predict.ts';
export { addScoreboard } from './view/helpers/scoreboard.ts';
export { heardFrom, playSound, slide, tune, type Voice } from './view/helpers/sound.ts';
export { addSunlight } from './view/helpers/sunlight.ts';
