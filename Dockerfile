FROM python:3.13-slim

# pg_dump, pg_restore and psql, for backups of PostgreSQL. They come from PostgreSQL's own
# repository, because Debian's refuse a server that is newer than they are.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-common \
    && /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y \
    && apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --system --uid 999 scorekeeper \
    && install --directory --owner scorekeeper --mode 700 /data /data/backups

USER scorekeeper
ENV SCOREKEEPER_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["scorekeeper"]
CMD ["serve", "--host", "0.0.0.0"]
