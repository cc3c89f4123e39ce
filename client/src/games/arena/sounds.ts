import { slide, tune, type Voice } from '@lockstep-arena/client';

export const SOUNDS = {
  fire: [slide('square', 880, 160, 0.13, 0.09), slide('noise', 4000, 900, 0.06, 0.14)],
  spit: [slide('sine', 220, 620, 0.14, 0.1)],
  impact: [slide('noise', 2200, 500, 0.09, 0.2)],
  jump: [slide('triangle', 240, 560, 0.16, 0.2)],
  land: [slide('sine', 140, 50, 0.12, 0.3)],
  launch: [slide('sawtooth', 120, 900, 0.45, 0.1), slide('noise', 400, 3000, 0.45, 0.2)],
  dash: [slide('noise', 500, 3500, 0.25, 0.45)],
  slash: [slide('noise', 900, 2400, 0.12, 0.15), slide('noise', 6000, 700, 0.2, 0.5, 0.11)],
  hurt: [slide('sawtooth', 240, 70, 0.18, 0.2)],
  hit: [slide('triangle', 1500, 1300, 0.07, 0.2)],
  killed: [slide('noise', 1400, 80, 0.6, 0.7), slide('sawtooth', 300, 40, 0.5, 0.2)],
  squash: [slide('noise', 900, 150, 0.18, 0.4), slide('sine', 190, 60, 0.14, 0.25)],
  boom: [slide('noise', 700, 50, 0.8, 0.8), slide('sine', 110, 30, 0.7, 0.6)],
  spawned: [slide('sine', 300, 1200, 0.35, 0.15)],
  pickedUp: tune('triangle', 0.06, 660, 880, 1320),
  start: tune('triangle', 0.13, 392, 392, 587),
  victory: tune('triangle', 0.12, 523, 659, 784, 1047),
  defeat: tune('triangle', 0.2, 392, 330, 262, 196),
} satisfies Record<string, Voice[]>;
