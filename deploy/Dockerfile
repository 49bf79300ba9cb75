# From the root of the repository: docker build -f deploy/Dockerfile -t coinop .
FROM node:20-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:20-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
ENV NODE_ENV=production PORT=2567 COINOP_HOST=0.0.0.0 COINOP_DATA=/data COINOP_PARK_SECONDS=60
VOLUME /data
EXPOSE 2567
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}${process.env.COINOP_BASE_PATH ?? ''}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
# Node itself is process 1, so that SIGTERM reaches it and starts the drain.
ENTRYPOINT ["node", "dist/node/server/cli.js"]
CMD ["serve"]
