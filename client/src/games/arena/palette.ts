// A sandstone ruin adrift at dusk. The ground is cool and dim, so that all that moves can be warm or bright.
import { Color } from 'three';

export const PALETTE = {
  haze: new Color('#3a3166'),
  /** What sun and sky together shed on level ground. */
  daylight: new Color('#ecdfea'),
  floor: new Color('#5d6a92'),
  terrace: new Color('#cfb28c'),
  tower: new Color('#f0dcae'),
  wall: new Color('#bd7a62'),
  cover: new Color('#3f98a3'),
  coverTop: new Color('#8fd6cf'),
  shadow: new Color('#0b0820'),
  rock: new Color('#6a5a94'),
  weed: new Color('#4fb8a0'),
  lamp: new Color('#ffc46b'),
  pad: new Color('#4ff0ff'),

  armor: new Color('#f1f0f7'),
  joint: new Color('#3a3f60'),
  white: new Color('#ffffff'),

  swarmer: new Color('#e8414f'),
  spitter: new Color('#86c232'),
  brute: new Color('#9350d6'),
  bone: new Color('#f3dfc1'),
  eye: new Color('#ffe14d'),
  danger: new Color('#ff4430'),
  blast: new Color('#ff8a2a'),
  spit: new Color('#b6ff3c'),

  health: new Color('#4dff88'),
  power: new Color('#ffb020'),
  nova: new Color('#c77dff'),
} as const;
