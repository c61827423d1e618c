# From the top of the checkout: docker build --file docs/deploy/Dockerfile --tag commish .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY parsers parsers
COPY relay relay
COPY storage storage
RUN python -m venv /opt/commish \
    && /opt/commish/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.11-slim
COPY --from=build /opt/commish /opt/commish
ENV PATH=/opt/commish/bin:$PATH
RUN useradd --uid 10001 commish && install --directory --owner commish --mode 0700 /data
USER commish
WORKDIR /data
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=1m --start-period=2m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8765/health', timeout=10)"]
ENTRYPOINT ["commish"]
CMD ["run", "--log-format", "json"]
