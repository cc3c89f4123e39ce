// Simplified Chinese, as a language model translated it.
import type { Translation } from '@lockstep-arena/client';
import type { english } from './words.ts';

export default {
  dash: '冲撞',
  score: '得分',
  firstTo: (score) => `先得 ${score} 分`,
  task: '把对手推下去',
  pushedOut: (pusher, fallen) => [pusher, ' 推下了 ', fallen],
  fellOff: (fallen) => [fallen, ' 掉下去了'],
  wins: ' 获胜',
  winnerLeft: '获胜者已离开',
  nextRound: (seconds) => `${seconds} 秒后下一局`,
} satisfies Translation<typeof english>;
