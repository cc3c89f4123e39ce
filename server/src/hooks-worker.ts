// The thread that the user's hooks run on.
import { answerHookCalls } from './backend/hook-loop.ts';
import { hooks } from './hooks.ts';

answerHookCalls(hooks);
