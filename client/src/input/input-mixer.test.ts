import { flag, int, pulse } from '@lockstep-arena/shared';
import { expect, test } from 'vitest';
import { InputCodec } from '../../../shared/src/rules/input.ts';
import { InputMixer } from './input-mixer.ts';

function recorded(): { mixer: InputMixer; sent: object[] } {
  const fields = { move: int(-7, 7), fire: flag, jump: pulse };
  const codec = new InputCodec(fields);
  const sent: object[] = [];
  return { mixer: new InputMixer(fields, (input) => sent.push(codec.unpack(codec.pack(input)))), sent };
}

test("a view's field overrules the controls until it is given back, and leaves them the others", () => {
  const { mixer, sent } = recorded();
  mixer.fromView({ move: 3 });
  mixer.fromControls({ move: -7, fire: true });
  mixer.fromView({ move: undefined });
  expect(sent).toMatchObject([
    { move: 3, fire: false },
    { move: 3, fire: true },
    { move: -7, fire: true },
  ]);
});

test('a pulse is sent once, from either side', () => {
  const { mixer, sent } = recorded();
  mixer.fromView({ jump: true });
  mixer.fromControls({ jump: false });
  mixer.fromView({ jump: false });
  mixer.fromControls({ jump: true });
  mixer.fromView({ move: 1 });
  expect(sent.map(({ jump }) => jump)).toEqual([true, false, false, true, false]);
});

test('a bad value throws and is not kept, and nor is anything once the view lets go', () => {
  const { mixer, sent } = recorded();
  mixer.fromView({ fire: true });
  expect(() => mixer.fromView({ move: 0.5 })).toThrow('input.move');
  mixer.fromControls({});
  mixer.releaseView();
  mixer.fromControls({});
  expect(sent.slice(1)).toMatchObject([{ move: 0, fire: true }, { fire: false }]);
});
