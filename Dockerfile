FROM node:22-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --omit=dev --ignore-scripts && npm run build

# The build bundles the relay whole, so the image needs no node_modules.
FROM node:22-slim
WORKDIR /app
ENV NODE_ENV=production
COPY --from=build /app/package.json ./
COPY --from=build /app/dist ./dist
# For lasting rooms, mount a volume here and set WORLD_STORE. The default folder, which would be lost, cannot be made.
RUN mkdir /data && chown node /data
USER node
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 3000}/healthz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
# Not through npm, so that SIGTERM reaches the relay.
CMD ["node", "dist/server/cli.js"]
