# Replicas behind nginx. The settings go in .env, beside this file: see deploy/README.md.
name: backprop-playground

services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      STREAMLIT_SERVER_COOKIE_SECRET: ${COOKIE_SECRET:?put a random one in deploy/.env, as deploy/README.md shows}
      STREAMLIT_SERVER_BASE_URL_PATH: ${BASE_PATH:-}
    deploy:
      replicas: ${REPLICAS:-3}
    restart: unless-stopped

  proxy:
    image: nginx:stable
    user: nginx
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    tmpfs:
      - /tmp  # uploads pass through here, so keep them off the disk
    ports:
      - ${LISTEN:-80}:8080
    depends_on:
      app:
        condition: service_healthy
        restart: true  # nginx looks the replicas up only when it starts
    restart: unless-stopped
