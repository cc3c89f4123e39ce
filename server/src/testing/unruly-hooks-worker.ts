import { answerHookCalls } from '../backend/hook-loop.ts';

answerHookCalls({
  filterChat({ text }) {
    if (text === 'block') for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    if (text === 'exit') process.exit();
    if (text === 'nothing') throw undefined;
    if (text === 'function') return (() => {}) as never;
    if (text === 'stray') void Promise.reject(new Error('a secret'));
    return `${process.env.GREETING} ${text}`;
  },
});
