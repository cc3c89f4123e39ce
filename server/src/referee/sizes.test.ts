import { expect, test } from 'vitest';
import { readSettings } from '../config/settings.ts';
import { refereeSizes } from './sizes.ts';

test.each([
  { cores: 64, memoryMb: 512, environment: {}, expected: [1, 320] },
  { cores: 64, memoryMb: 256, environment: {}, expected: [1, 128] },
  { cores: 64, memoryMb: 1024, environment: {}, expected: [2, 416] },
  { cores: 64, memoryMb: 64_000, environment: {}, expected: [4, 1024] },
  { cores: 1, memoryMb: 64_000, environment: {}, expected: [1, 1024] },
  { cores: 8, memoryMb: 64_000, environment: { MEMORY_MB: '512' }, expected: [1, 320] },
  { cores: 8, memoryMb: 1024, environment: { REFEREES: '4' }, expected: [4, 208] },
  { cores: 8, memoryMb: 1024, environment: { REFEREE_MEMORY_MB: '600' }, expected: [1, 600] },
])(
  '$cores cores and $memoryMb MB, with $environment, give referees $expected',
  ({ environment, expected, ...machine }) => {
    const { maxCount, memoryMb } = refereeSizes(readSettings(environment), machine);
    expect([maxCount, memoryMb]).toEqual(expected);
  },
);
