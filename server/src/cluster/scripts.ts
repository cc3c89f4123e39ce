// Every write to Redis is one of these, so that it and its check are one step.
//
//   nodes        the set of the ids of live relays
//   room:CODE    a hash: owner, game, version, header, seats, door, newest, state, stateFrame, lifeMs
//   frames:CODE  a stream of frames, by number
//   reporting    the set of the codes of rooms whose results somebody listens to
//
// These have a prefix of their own, which relays share even if their rooms have different formats:
//
//   node:ID      a relay's lease, which holds its listing. All its rooms and results are held under it.
//   result:ID    a hash: the owner and the body of a result that is not yet delivered
//   results      the set of those ids
//
// Each script is called with the two prefixes, the caller's id, a room's code and then its own arguments.

export const LEASE_MS = 2000;
/** As long as a seat is held, and the time between two checkpoints. */
const ROOM_MS = 65_000;
/** A room that may hold a result waits this long for a relay. */
const OWED_MS = 86_400_000;
/** Longer than the webhook goes on trying. */
const RESULT_MS = 4 * 86_400_000;
/** How many of those a relay looks at each time. */
const SAMPLE_SIZE = 200;
/** A code is kept for a relay that is about to open a room under it. */
const RESERVATION_MS = 5000;

const PREAMBLE = `
local prefix, resultsPrefix, me, code = unpack(ARGV)
local room, frames = prefix .. 'room:' .. code, prefix .. 'frames:' .. code
local reporting, results = prefix .. 'reporting', resultsPrefix .. 'results'
local function result(id) return resultsPrefix .. 'result:' .. id end
local function keepRoom()
  local lifeMs = redis.call('HGET', room, 'lifeMs')
  redis.call('PEXPIRE', room, lifeMs or ${ROOM_MS})
  redis.call('PEXPIRE', frames, lifeMs or ${ROOM_MS})
  if lifeMs then redis.call('PEXPIRE', reporting, lifeMs) end
end
local function lease(id) return resultsPrefix .. 'node:' .. id end
if redis.call('EXISTS', lease(me)) == 0 then return redis.error_reply('The lease of this relay has lapsed.') end
local owner = redis.call('HGET', room, 'owner')
`;

export const SCRIPTS = {
  /** Renews the lease, and returns the listing of every live relay. */
  renew: `${PREAMBLE}
    local nodes, listings = prefix .. 'nodes', {}
    redis.call('SET', lease(me), ARGV[5], 'PX', ${LEASE_MS})
    redis.call('SADD', nodes, me)
    redis.call('PEXPIRE', nodes, ${LEASE_MS})
    for _, id in ipairs(redis.call('SMEMBERS', nodes)) do
      local listing = redis.call('GET', lease(id))
      if listing then table.insert(listings, listing) else redis.call('SREM', nodes, id) end
    end
    return listings`,

  /**
   * Returns the room's owner. If it has no live owner, the caller becomes it and gets the
   * match, unless the caller names a live relay that should have it instead.
   */
  claim: `${PREAMBLE}
    local game, version, heir = unpack(ARGV, 5)
    local stored = redis.call('HMGET', room, 'game', 'version', 'header', 'seats', 'newest', 'state', 'stateFrame', 'door')
    if owner and redis.call('EXISTS', lease(owner)) == 1 then return { owner } end
    if heir ~= me and redis.call('EXISTS', lease(heir)) == 1 then return { heir } end
    if stored[1] ~= game or stored[2] ~= version then
      redis.call('DEL', room, frames)
      redis.call('HSET', room, 'owner', me)
      redis.call('PEXPIRE', room, ${RESERVATION_MS})
      return { me }
    end
    redis.call('HSET', room, 'owner', me)
    keepRoom()
    local log = {}
    for index, entry in ipairs(redis.call('XRANGE', frames, '-', '+')) do log[index] = entry[2][2] end
    return { me, stored[3], stored[4], stored[5], stored[6], stored[7], log, stored[8] }`,

  /** Returns 0 if another relay has the code. */
  create: `${PREAMBLE}
    local game, version, header, reports, newest, seats, door, state = unpack(ARGV, 5)
    if owner and owner ~= me then return 0 end
    redis.call('DEL', room, frames)
    redis.call('HSET', room, 'owner', me, 'game', game, 'version', version, 'header', header, 'seats', seats, 'newest', newest)
    if state then redis.call('HSET', room, 'door', door, 'state', state, 'stateFrame', newest) end
    if reports == '1' then
      redis.call('HSET', room, 'lifeMs', ${OWED_MS})
      redis.call('SADD', reporting, code)
    end
    keepRoom()
    return 1`,

  /** Returns 0 unless the caller owns the room and this is its next frame. That is what keeps one history. */
  append: `${PREAMBLE}
    local number, bytes, seats, firstKept, door, state, stateFrame = unpack(ARGV, 5)
    if owner ~= me or tonumber(redis.call('HGET', room, 'newest')) ~= number - 1 then return 0 end
    redis.call('XADD', frames, number, 'bytes', bytes)
    redis.call('HSET', room, 'newest', number)
    if seats then redis.call('HSET', room, 'seats', seats) end
    if door and door ~= '' then redis.call('HSET', room, 'door', door) end
    if state then redis.call('HSET', room, 'state', state, 'stateFrame', stateFrame) end
    if firstKept then
      redis.call('XTRIM', frames, 'MINID', firstKept)
      keepRoom()
    end
    return 1`,

  /** For a paused room, which has no frame to store them with. Returns 0 unless the caller owns it. */
  keep: `${PREAMBLE}
    local seats, door = unpack(ARGV, 5)
    if owner ~= me then return 0 end
    redis.call('HSET', room, 'seats', seats)
    if door ~= '' then redis.call('HSET', room, 'door', door) end
    keepRoom()
    return 1`,

  remove: `${PREAMBLE}
    if owner ~= me then return 1 end
    redis.call('DEL', room, frames)
    redis.call('SREM', reporting, code)
    return 1`,

  findOrphans: `${PREAMBLE}
    local orphans = {}
    for _, each in ipairs(redis.call('SRANDMEMBER', reporting, ${SAMPLE_SIZE})) do
      local stored = redis.call('HMGET', prefix .. 'room:' .. each, 'lifeMs', 'owner', 'game', 'version')
      if not stored[1] then redis.call('SREM', reporting, each)
      elseif redis.call('EXISTS', lease(stored[2])) == 0 then table.insert(orphans, { each, stored[3], stored[4] }) end
    end
    return orphans`,

  keepResult: `${PREAMBLE}
    redis.call('HSET', result(ARGV[5]), 'owner', me, 'body', ARGV[6])
    redis.call('PEXPIRE', result(ARGV[5]), ${RESULT_MS})
    redis.call('SADD', results, ARGV[5])
    return redis.call('PEXPIRE', results, ${RESULT_MS})`,

  forgetResult: `${PREAMBLE}
    redis.call('DEL', result(ARGV[5]))
    return redis.call('SREM', results, ARGV[5])`,

  adoptResults: `${PREAMBLE}
    local adopted = {}
    for _, id in ipairs(redis.call('SRANDMEMBER', results, ${SAMPLE_SIZE})) do
      local sender = redis.call('HGET', result(id), 'owner')
      if not sender then redis.call('SREM', results, id)
      elseif redis.call('EXISTS', lease(sender)) == 0 then
        redis.call('HSET', result(id), 'owner', me)
        table.insert(adopted, { id, redis.call('HGET', result(id), 'body') })
      end
    end
    return adopted`,
};
