export { REFEREE_WORKER } from './referee-process.ts';
