import type { Controls } from '@lockstep-arena/client';
import { angleToAim, FULL_MOVE, type Input } from '@lockstep-arena/shared/games/arena/index.ts';
import { words } from './words.ts';

export const controls: Controls<Input, 'fire' | 'slash' | 'jump' | 'dash'> = {
  hasAim: true,
  buttons: {
    fire: { label: words.fire, mouse: 'left', keys: ['KeyF', 'KeyJ'], gamepad: ['RT'], isOnAimStick: true },
    slash: { label: words.slash, mouse: 'right', keys: ['KeyE', 'KeyK'], gamepad: ['RB', 'X'] },
    jump: { label: words.jump, keys: ['Space'], gamepad: ['LB', 'A'] },
    dash: { label: words.dash, keys: ['ShiftLeft', 'ShiftRight'], gamepad: ['LT', 'B'] },
  },
  toInput: ({ move, aim, held, tapped }) => ({
    moveX: Math.round(move.x * FULL_MOVE),
    moveZ: Math.round(move.z * FULL_MOVE),
    aim: angleToAim(aim),
    fire: held.fire,
    shoot: tapped.fire,
    jump: tapped.jump,
    dash: tapped.dash,
    slash: tapped.slash,
  }),
};
