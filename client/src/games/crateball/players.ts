// The players' model, and which of its clips shows when.
import type { Predictions } from '@lockstep-arena/client';
import { addAnimatedModels, type Assets, type Pose } from '@lockstep-arena/client/assets';
import { toFloat } from '@lockstep-arena/shared';
import { type Player, PLAYER_HEIGHT } from '@lockstep-arena/shared/games/crateball/declaration.ts';
import type { Act } from '@lockstep-arena/shared/games/crateball/movement.ts';
import { COLORS, type PitchView } from './stadium.ts';

// For a model of your own, replace the file, and give the names that it has for these.
const MODEL = 'assets/player.glb';
const TINTED = ['Team'];
const CLIPS = {
  idle: 'Idle',
  run: 'Run',
  jump: 'Jump',
  dash: 'Dash',
  kick: 'Kick',
  win: 'Cheer',
  lose: 'Sulk',
};

/** A row's `y` is the middle of its body. */
const FEET = toFloat(PLAYER_HEIGHT) / 2;

/** Everyone stands, or else cheers or sulks over a goal or the result. */
function stand(view: PitchView, pose: Pose, { id, team }: Player): void {
  const { lobbyPhase, lobbyWinningTeam, cheerTicks } = view.state;
  const [ball] = view.rows('balls');
  // Out of step with the others.
  const seconds = pose.seconds + id * 0.37;
  const react = (happyTeam: number, weight: number): void =>
    pose.loop(team === happyTeam ? CLIPS.win : CLIPS.lose, seconds, weight);
  pose.loop(CLIPS.idle, seconds);
  if (lobbyPhase === 'results') react(lobbyWinningTeam, 1);
  else if (cheerTicks > 0)
    react(ball.x > 0 ? 0 : 1, pose.fadeIn(pose.secondsOf(view.settings.cheerTime - cheerTicks)));
}

function move({ settings, ticksPerSecond }: PitchView, pose: Pose, player: Player, ticksAhead: number): void {
  const { runSpeed, jumpSpeed, dashCooldown, dashTime, kickCooldown } = settings;
  const { id, y, vx, vy, vz, isGrounded, dashWait, kickWait } = player;
  pose.loop(CLIPS.run, pose.seconds + id * 0.37, Math.hypot(vx, vz) / toFloat(runSpeed));
  // The pose follows the arc, and fades near the floor.
  if (!isGrounded) pose.at(CLIPS.jump, 0.5 - vy / toFloat(2 * jumpSpeed), (y - FEET) / 0.6);
  pose.fadeSeconds = 0.08;
  if (dashWait > 0)
    pose.once(
      CLIPS.dash,
      pose.secondsOf(dashCooldown - dashWait, ticksAhead),
      (2 * dashTime) / ticksPerSecond,
    );
  if (kickWait > 0)
    pose.once(
      CLIPS.kick,
      pose.secondsOf(kickCooldown - kickWait, ticksAhead),
      Math.min(0.5, kickCooldown / ticksPerSecond),
    );
}

export function addPlayers(view: PitchView, assets: Assets, predicted: Readonly<Predictions<Act>>): void {
  const model = assets.model(MODEL, { height: 2.3, lift: -FEET, tinted: TINTED });
  addAnimatedModels(view, 'players', model, {
    tint: ({ team }) => COLORS[team],
    animate(pose, player) {
      stand(view, pose, player);
      if (view.state.lobbyPhase === 'playing')
        move(view, pose, player, (predicted.of(player.id) ?? view).ticksAhead);
    },
  });
}
