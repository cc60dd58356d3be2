# Untested: no test builds or runs this image.
#   docker build -t frazil .
#   docker run -e FRAZIL_PASSWORD=… -p 5544:5544 -p 9092:9092 -p 8544:8544 -v frazil:/data frazil

FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Pdistribution -Dmaven.test.skip --projects server --also-make package \
 && mkdir /opt/frazil \
 && tar -xzf server/target/frazil-*.tar.gz -C /opt/frazil --strip-components=1

FROM eclipse-temurin:17-jdk
COPY --from=build /opt/frazil /opt/frazil
RUN useradd --system frazil && install -d -o frazil -m 700 /data
USER frazil
# An address that is not loopback needs FRAZIL_PASSWORD. Kafka clients are told the name that reaches a published port.
ENV FRAZIL_DATA_DIR=/data FRAZIL_LISTEN=0.0.0.0 FRAZIL_ADVERTISED_HOST=localhost
VOLUME /data
EXPOSE 5544 9092 8544
ENTRYPOINT ["/opt/frazil/bin/frazil"]
CMD ["serve"]
