# Build from the top of the checkout: docker build --file deploy/Dockerfile .

FROM python:3.11-slim AS build
RUN python -m venv /opt/beermat
COPY requirements/base.txt /source/requirements/
RUN /opt/beermat/bin/pip install --no-cache-dir --no-deps -r /source/requirements/base.txt
COPY . /source
RUN /opt/beermat/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 10001 beermat && install --directory --owner beermat --mode 700 /data
COPY --from=build /opt/beermat /opt/beermat
ENV PATH=/opt/beermat/bin:$PATH PYTHONUNBUFFERED=1 BEERMAT_DATA_DIR=/data
USER beermat
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["beermat", "serve", "--host", "0.0.0.0"]
