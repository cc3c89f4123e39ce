// Simplified Chinese, as a language model translated it.
import type { Translation } from '@lockstep-arena/client';
import type { english } from './words.ts';

export default {
  kick: '踢球',
  jump: '跳跃',
  dash: '冲刺',
  red: '红队',
  blue: '蓝队',
  firstTo: (goals) => `先进 ${goals} 球`,
  scores: (team) => `${team}进球！`,
  wins: (team) => `${team}获胜！`,
  draw: '平局',
  attacks: (team) => `${team}进攻`,
  task: (rival) => `把球踢进${rival}的球门`,
  teamSize: '每队人数',
  goalsToWin: '获胜球数',
  towerHeight: '木箱塔高度',
  goals: '进球',
  kicks: '踢球',
  winningGoal: '制胜球已进',
  timeIsUp: '时间到',
} satisfies Translation<typeof english>;
