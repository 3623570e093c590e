FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /showdown ./cmd/showdown

# It has root certificates, a writable /tmp to spill to, and no shell.
FROM gcr.io/distroless/static:nonroot
COPY --from=build /showdown /usr/local/bin/showdown
USER 65532:65532
ENTRYPOINT ["showdown"]
