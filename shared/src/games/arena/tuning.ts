// The tuning table: default, least, greatest. Durations are in seconds here, and in ticks in the rules.
import { choosable, setting } from '@lockstep-arena/shared';
import { map } from './map.ts';

const { acceleration, fixed, flag, int, oneOf, seconds, speed } = setting;

export const settings = {
  mode: choosable(oneOf('deathmatch', 'horde', 'teams')),
  /** Bots fill the round up to this many fighters. It replaces the lobby's own default. */
  bots: choosable(int(4, 0, 8)),
  /** The length of a deathmatch round. */
  roundTime: choosable(seconds(180, 5, 3600)),
  /** The score that ends a deathmatch round early. */
  scoreLimit: choosable(int(20, 1, 1000)),
  /** The kills that win a round for a team. */
  teamScoreLimit: choosable(int(30, 1, 1000)),
  /** The wave that a horde starts from. */
  wave: choosable(int(1, 1, 99)),
  /** Whether a horde offers upgrades between its waves. */
  upgrades: choosable(flag(true)),
  /** How long a result shows in a room without a lobby. It replaces the lobby's own default. */
  rematchTicks: seconds(10, 1, 60),

  runSpeed: speed(9, 1, 20),
  groundGrip: acceleration(90, 1, 900),
  airGrip: acceleration(40, 0, 900),
  gravity: acceleration(36, 10, 100),
  jumpSpeed: speed(13, 0, 30),
  padFlightTicks: seconds('1.1', '0.5', 3),
  /** How long pads ignore someone who has just landed from one, so that none can juggle them for ever. */
  padRestTicks: seconds('0.3', 0, 5),
  /** How long a tap waits for its action to become possible. */
  bufferTicks: seconds('0.2', '0.01', 1),

  dashSpeed: speed(26, 1, 60),
  dashTicks: seconds('0.2', '0.05', 1),
  dashCooldown: seconds('1.2', 0, 30),

  slashWindUpTicks: seconds('0.13', '0.01', 2),
  slashStrikeTicks: seconds('0.1', '0.01', 2),
  slashRecoveryTicks: seconds('0.23', '0.01', 2),
  slashCooldown: seconds('0.8', 0, 30),
  slashDamage: int(45, 0, 1000),
  slashReach: fixed('2.6', 1, 8),
  /** The whole width of the arc, in degrees. */
  slashArc: int(150, 10, 360),
  slashKnockback: speed(16, 0, 40),

  fireCooldown: seconds('0.2', '0.01', 5),
  shotSpeed: speed(36, 5, 600),
  shotTicks: seconds('0.7', '0.1', 3),
  shotDamage: int(14, 0, 1000),
  shotKnockback: speed(4, 0, 40),

  maxHealth: int(100, 1, 1000),
  /** How long a heavy blow stuns. */
  hurtTicks: seconds('0.2', '0.01', 2),
  respawnTicks: seconds(2, '0.1', 30),
  shieldTicks: seconds(2, 0, 10),

  healthPickup: int(50, 0, 1000),
  powerTicks: seconds(10, 1, 60),
  /** Power multiplies damage by this. */
  powerFactor: int(2, 1, 10),
  pickupWaitTicks: seconds(15, 1, 300),

  // A normal bot. bots/skills.ts has how the easy and the hard ones differ.
  botReactionTicks: seconds('0.4', 0, 5),
  /** How far a bot's aim sways to each side, in degrees. */
  botAimError: int(12, 0, 90),

  // The horde. Its shots burst, its slash goes all the way round, and a nova pickup clears a wide circle.
  blastRadius: fixed('1.6', 0, 8),
  powerBlastRadius: fixed(3, 0, 8),
  hordeSlashReach: fixed('3.5', 1, 8),
  novaRadius: fixed(11, 1, 30),
  novaDamage: int(150, 0, 1000),
  /** The speed of a fighter who pushes through monsters. */
  wadeSpeed: speed(3, 0, 20),
  reviveTicks: seconds('1.5', '0.1', 30),
  reviveRadius: fixed('2.5', 1, 10),
  /** How many times all the people may be down before a run is over. */
  lives: choosable(int(3, 1, 99)),
  /** A run ends once no person has done anything for this long. */
  idleTicks: choosable(seconds(30, 1, 3600)),
  restTicks: seconds(4, '0.1', 60),
  /** How much longer a rest lasts while a player has yet to pick an upgrade. */
  pickTicks: seconds(5, 0, 60),
  /** Wave n has `waveBase + waveStep × n + waveCurve × n²` monsters. */
  waveBase: int(40, 0, 100_000),
  waveStep: int(40, 0, 1000),
  waveCurve: int(4, 0, 100),
  /** The most on the field at once; the rest of a wave waits for room. */
  maxMonsters: int(3000, 1, 100_000),
  /** After this long with no kill, monsters rise underfoot. */
  lullTicks: seconds(20, 1, 600),
  riseTicks: seconds(1, '0.1', 5),
  strikeTicks: seconds('0.13', '0.01', 1),
  dyingTicks: seconds('0.33', '0.01', 2),

  swarmerHealth: int(10, 1, 10_000),
  swarmerSpeed: speed(5, 0, 10),
  swarmerDamage: int(5, 0, 1000),
  swarmerReach: fixed('1.4', 1, 8),
  swarmerWindUpTicks: seconds('0.33', '0.1', 5),
  swarmerRecoveryTicks: seconds('0.7', '0.1', 10),

  spitterHealth: int(25, 1, 10_000),
  spitterSpeed: speed(4, 0, 10),
  spitterDamage: int(8, 0, 1000),
  spitterReach: fixed(12, 1, 30),
  spitterWindUpTicks: seconds('0.8', '0.1', 5),
  spitterRecoveryTicks: seconds('2.5', '0.1', 10),
  spitSpeed: speed(11, 5, 60),

  bruteHealth: int(160, 1, 10_000),
  bruteSpeed: speed('3.5', 0, 10),
  bruteDamage: int(30, 0, 1000),
  /** The radius of the slam. */
  bruteReach: fixed('3.5', 1, 8),
  bruteWindUpTicks: seconds('0.9', '0.1', 5),
  bruteRecoveryTicks: seconds('1.2', '0.1', 10),

  ...map,
};
