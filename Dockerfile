# docs/hosting.md says how to use it.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS runtime
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3 \
    && rm -rf /var/lib/apt/lists/*

FROM runtime AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN python3 -m venv /opt/paperrace \
    && /opt/paperrace/bin/pip install --no-cache-dir --only-binary :all: \
        --constraint /source/constraints.txt "/source[photo]"

FROM runtime
COPY --from=build /opt/paperrace /opt/paperrace
RUN useradd --uid 10001 --no-create-home paperrace && install -d -o paperrace -m 700 /data
USER 10001
ENV PATH=/opt/paperrace/bin:$PATH \
    PAPERRACE_HOST=0.0.0.0 \
    PAPERRACE_PORT=8000 \
    PAPERRACE_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=60s --timeout=30s --start-period=30s CMD ["python", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', os.environ['PAPERRACE_PORT']); c.request('GET', '/health'); r = c.getresponse(); print(r.read().decode()); exit(r.status != 200)"]
CMD ["paperrace", "serve"]
