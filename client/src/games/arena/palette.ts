// A sandstone ruin adrift at dusk. The ground is cool and dim, so that all that moves can be warm or bright.
import { seatColor } from '@lockstep-arena/client';
import { SEATS } from '@lockstep-arena/shared/games/arena/index.ts';
import { Color } from 'three';

export const PALETTE = {
  haze: new Color('#2b2350'),
  floor: new Color('#454f80'),
  terrace: new Color('#a88f86'),
  tower: new Color('#d2b391'),
  wall: new Color('#a2604f'),
  cover: new Color('#2f7f8c'),
  coverTop: new Color('#7cc4c0'),
  rock: new Color('#4b3f72'),
  lamp: new Color('#ffc46b'),
  pad: new Color('#4ff0ff'),

  armor: new Color('#f1f0f7'),
  joint: new Color('#262a45'),
  white: new Color('#ffffff'),

  swarmer: new Color('#d92f4e'),
  spitter: new Color('#86c232'),
  brute: new Color('#5b2a86'),
  bone: new Color('#f3dfc1'),
  eye: new Color('#ffe14d'),
  danger: new Color('#ff4430'),
  spit: new Color('#b6ff3c'),

  health: new Color('#4dff88'),
  power: new Color('#ffb020'),
  nova: new Color('#c77dff'),
} as const;

export const SEAT_COLORS = Array.from({ length: SEATS }, (_, seat) => new Color(seatColor(seat)));
