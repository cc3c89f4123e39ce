import { defineWords } from '@lockstep-arena/client';
import { english } from './en.ts';

export const words = defineWords(english, { zh: () => import('./zh.ts') });
