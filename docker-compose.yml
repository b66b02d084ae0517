# Team mode: Neo4j, Redis and workers. docs/team.md says how to start it.
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD in .env, to 8 characters or more with no slash}"
      NEO4J_server_memory_heap_max__size: "${NEO4J_HEAP:-2g}"
      NEO4J_server_memory_pagecache_size: "${NEO4J_PAGE_CACHE:-1g}"
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - "127.0.0.1:${NEO4J_PORT:-7687}:7687"
      - "127.0.0.1:${NEO4J_BROWSER_PORT:-7474}:7474"
    volumes:
      - neo4j:/data
    healthcheck:
      # The image would take a variable called NEO4J_PASSWORD for a setting, so only this command has it.
      test: ["CMD-SHELL", 'NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell -u neo4j ''RETURN 1''']
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 60s
    stop_grace_period: 1m

  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - "${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env, to letters and digits}"
    environment:
      REDISCLI_AUTH: "${REDIS_PASSWORD}"
    ports:
      - "127.0.0.1:${REDIS_PORT:-6379}:6379"
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      retries: 5

  worker:
    build:
      context: .
      dockerfile: infra/Dockerfile
    command: ["worker"]
    # git's own children need something to reap them.
    init: true
    restart: unless-stopped
    deploy:
      replicas: ${VITAL_WORKERS:-2}
    environment:
      VITAL_STORE: neo4j://neo4j:7687
      VITAL_WORKSPACE: "${VITAL_WORKSPACE:-default}"
      VITAL_GIT_CREDENTIALS: "${VITAL_GIT_CREDENTIALS:-}"
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: "${NEO4J_PASSWORD}"
      REDIS_URL: "redis://:${REDIS_PASSWORD}@redis:6379"
    volumes:
      - clones:/var/cache/vital
    depends_on:
      neo4j:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "vital", "status"]
      interval: 1m
      timeout: 30s
      retries: 3
    # SIGTERM lets the jobs in hand finish.
    stop_grace_period: 10m

volumes:
  neo4j:
  redis:
  clones:
